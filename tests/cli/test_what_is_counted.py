"""An answer says what it is about, wherever that could be taken for something else."""

import pytest

import handlab
from handlab.analysis.views import swings


def steal(terms, cards, *facts):
    play = [f"Ann has {cards}", "Bob raises to 6", "Ann raises to 18", "Bob folds", ""]
    return "\n".join([f"Hand: {terms}", *facts, "Players: Ann 200, Bob 200", *play])


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    hands = [
        steal("NLH $1/$2", "As Ad"),
        steal("PLO $1/$2", "As Ad Ks Kd"),
        steal("NLH 1/2", "Ks Kd", "Tournament: March, buy-in $20"),
    ]
    (folder / "hands.txt").write_text("\n".join(hands), encoding="utf-8")
    assert not handlab.open(folder / "store").add(folder / "hands.txt", jobs=1).problems
    return folder / "store"


@pytest.fixture
def run(cli, store):
    return lambda *words: cli(*words, "--store", store)


@pytest.mark.parametrize("command", ["stats", "spots", "redline"])
@pytest.mark.slow
def test_a_figure_of_several_games_says_so(run, command):
    assert "This mixes games (holdem, omaha); --game" in run(command).err
    # Cash Omaha and tournament hold'em are in tables of their own.
    assert "mixes" not in run(command, "--cards", "KK").err
    if command != "redline":
        assert "mixes" not in run(command, "--by", "game").err


def test_a_lone_table_in_chips_says_so(run):
    assert run("stats", "--kind", "tournament").out.startswith("tournaments, chips\n")
    assert run("stats", "--kind", "cash").out.startswith("2 hands")


def test_by_player_is_not_taken_for_everyone(run):
    assert "hero's names" in run("stats", "--by", "player").err
    assert "hero's names" not in run("stats", "--by", "player", "--pool").err


def test_hands_that_go_by_the_pot_show_it(run):
    assert run("hands", "--sort", "pot", "--kind", "cash").out.splitlines()[2].endswith("$12.00")


@pytest.mark.parametrize("command", ["ledger", "nights"])
def test_an_empty_book_names_the_filter(run, command):
    assert "after --game razz; there were 3" in run(command, "--game", "razz").err


@pytest.mark.parametrize(("ev_high", "by_luck"), [(5, True), (-5, False), (None, False)])
def test_a_loss_that_all_in_luck_may_explain(ev_high, by_luck):
    row = {"hands": 2000, "bb100": -40, "bb100_low": -70, "bb100_high": -10, "p_value": 0.004}
    row |= {"ev_bb100_low": ev_high and ev_high - 60, "ev_bb100_high": ev_high}
    row |= {"hands_needed": 450_000, "kind": "tournament"}
    row |= dict.fromkeys(["worst_downswing_bb", "current_downswing_bb", "longest_break_even"], 900)
    verdict, _ = swings.reading(row)
    assert verdict.startswith("The sample points to a losing player")
    assert ("all-in luck" in verdict) == by_luck
    assert verdict.endswith("not in prize money.")
