"""A PokerNow log as a whole: its rows' order, what lies between hands, and freezeouts."""

import csv
import io
import random
from dataclasses import replace

import pytest

from handlab.files import sources_in
from handlab.formats.rooms.pokernow.context import Context
from handlab.formats.rooms.pokernow.stored_logs import with_tournaments
from handlab.model.problem import Problem
from tests.corpus import MORE, needs_corpus
from tests.home.games import Night
from tests.rooms.playing import nets, play, play_all, play_files
from tests.rooms.pokernow.test_hands import ANN, BLINDS, BO, CY, SEATS, hand, log, showdown, walk

ENTERS = f"The player {ANN} is in the tournament with a stack of 200."


def rows_of(text):
    """Newest first. As at the site, the rows that open a hand share one moment."""
    _, *rows = csv.reader(io.StringIO(text))
    for earlier, row in zip(rows[::-1], rows[-2::-1], strict=False):
        if row[0].startswith(("Player stacks", "Your hand")) or "posts" in row[0]:
            row[1] = earlier[1]
    return rows


def saved(rows, heading=("entry", "at", "order"), delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(filter(None, [heading, *rows]))
    return text.getvalue()


def results(text):
    assert not problems(text)
    return [
        (each.hand.hand_id, each.verdict, each.hand.time, each.hand.tournament, nets(each))
        for each in play_all(text)
    ]


def problems(text):
    return [each for each in sources_in(text) if isinstance(each, Problem)]


SORTS = {
    "as downloaded": list,
    "oldest first": lambda rows: rows[::-1],
    "by time": lambda rows: sorted(rows, key=lambda row: row[1]),
    "by time, latest first": lambda rows: sorted(rows, key=lambda row: row[1])[::-1],
}


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("order", ["1.7E+14", "1,71E+14", "171000000000000", ""])
def test_a_log_that_a_spreadsheet_has_sorted_and_rounded(sort, order):
    rows = rows_of(log([ENTERS, walk(1), showdown(2), walk(3)]))
    rounded = [[entry, at, order] for entry, at, _ in SORTS[sort](rows)]
    assert results(saved(rounded)) == results(saved(rows))


def test_rows_in_any_order_and_columns_too():
    rows = rows_of(log([walk(1), showdown(2), walk(3)]))
    mixed = [[at, order, entry] for entry, at, order in random.Random(1).sample(rows, len(rows))]
    assert results(saved(mixed, ("At", "Order", "Entry"))) == results(saved(rows))


def test_rounding_does_not_merge_two_tournaments():
    first = [[e, at, "1.7E+14"] for e, at, _ in rows_of(log([ENTERS, walk(1)]))]
    second = [[e, at.replace("03-09", "03-16"), order] for e, at, order in first]
    assert len({play(saved(rows)).hand.tournament.id for rows in (first, second)}) == 2


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("last", ["", f"{CY} shows a 7♣.", f"The player {BO} requested a seat."])
def test_a_log_with_no_heading_row(delimiter, last):
    rows = rows_of(log([showdown(1), walk(2), last]))
    assert results(saved(rows, None, delimiter)) == results(saved(rows))


@pytest.mark.parametrize("text", [showdown(1), walk(1, "Your hand is 7♣, 2♦")])
def test_suits_that_were_lost_in_saving_are_named(text):
    [outcome] = play_all(log([text]).encode("cp1252", "replace"))
    assert (outcome.verdict, "UTF-8" in outcome.fault.message) == ("unreadable", True)


def test_suits_that_were_garbled_in_saving_are_read():
    text = log([showdown(1)])
    assert results(text.encode().decode("cp1252")) == results(text)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("entry", ["The house takes a fee of 5.", "Flop:  [2♣, 7♦, 10♥]", SEATS])
def test_an_unknown_row_between_hands_is_reported_and_costs_no_hand(place, entry):
    entries = [walk(1), walk(2)]
    text = log([*entries[:place], entry, *entries[place:]])
    [problem] = problems(text)
    assert entry[:12] in text.split("\n")[problem.line - 1]
    assert [each.verdict for each in play_all(text)] == ["verified", "verified"]


def test_an_unknown_row_about_a_player_spoils_the_hand_before_it():
    play(log([walk(1), f"{ANN} receives cashback of 5"]), "unreadable")


@pytest.mark.parametrize("after", ["Pair, A's", "7♦)", "T20:00:20.000Z", "Z,1020"])
def test_no_part_of_a_row_takes_an_unknown_tail(after):
    text = log([showdown(1)])
    assert after in text
    play(text.replace(after, f"{after} and pays a fee of 5", 1), "unreadable")


def test_the_wording_of_mid_2020():
    queued = f"WARNING: the admin queued the stack change for the player {BO} to 50 in the next hand."  # fmt: skip
    text = log([walk(1, queued, game="(Texas Hold'em)"), "Undealt cards: 4♠, 9♦, 6♣ []"])
    assert (play(text).hand.limit, problems(text)) == ("NL", [])


@pytest.mark.parametrize("joins", [True, False])
def test_a_listed_player_who_joins_only_afterwards_was_not_dealt_in(joins):
    play_ = f"{BLINDS}\n{ANN} folds\n{BO} folds\nUncalled bet of 1 returned to {CY}"
    text = hand(f"{play_}\n{CY} collected 2 from pot", seats=f'{SEATS} | #4 "Di @ d4" (200)')
    notice = 'The player "Di @ d4" joined the game with a stack of 200.' * joins
    outcome = play(log([text, notice]), "verified" if joins else "illegal")
    assert not joins or (len(outcome.players), outcome.derived) == (3, ["sitting out"])


def kinds(night):
    return {each.hand.kind for each in play_all(night.log())}


def test_a_game_with_rising_blinds_that_is_played_to_the_end_is_a_tournament():
    night = Night(Ann=200, Bo=200, Cy=200).pot("Ann", Bo=200)
    assert kinds(night) == {"cash"}
    hands = [each.hand for each in play_all(night.blinds(4).pot("Ann", Cy=200).log())]
    assert {(each.kind, each.tournament.entrants) for each in hands} == {("tournament", 3)}
    places = [(finish.player, finish.place) for each in hands for finish in each.finishes]
    assert places == [("Bo", 3), ("Ann", 1), ("Cy", 2)]


@pytest.mark.parametrize(("rises", "top_up", "kind"), [(2, 0, "cash"), (3, 0, "tournament"), (3, 50, "cash")])  # fmt: skip
def test_an_unfinished_game_is_one_only_with_a_schedule_and_no_top_ups(rises, top_up, kind):
    night = Night(Ann=200, Bo=200).pot("Ann", Bo=10)
    night.stacks["Bo"] += top_up
    for level in range(rises):
        night.blinds(4 + 2 * level).pot("Bo", Ann=10)
    assert kinds(night) == {kind}


def test_a_game_that_starts_with_unequal_stacks_is_cash():
    assert kinds(Night(Ann=200, Bo=100).pot("Ann", Bo=10).blinds(4).pot("Ann", Bo=90)) == {"cash"}


@pytest.mark.slow
@needs_corpus
def test_the_real_log_of_2020_is_usable_but_for_its_own_faults():
    played = [each for _, each in play_files(MORE / "pokernow")]
    at_fault = {
        "63": "a player's fold is logged twice",
        "65": "the big blind left, and no fold is logged",
    }
    assert len(played) == 110
    assert {each.hand.hand_id for each in played if not each.counted} == set(at_fault)


@pytest.mark.parametrize("stored_id", ["", "1.7E+14"])
def test_a_freezeout_that_an_earlier_release_stored_is_put_right(stored_id):
    night = Night(Ann=200, Bo=200, Cy=200).pot("Ann", Bo=200).blinds(4).pot("Ann", Cy=200)
    fresh = list(sources_in(night.log()))
    old = {"tournament": stored_id, "entrants": None, "places": {}}
    stored = [replace(s, context=str(replace(Context.read(s.context), **old))) for s in fresh]
    assert stored != fresh
    assert list(with_tournaments(stored)) == fresh
