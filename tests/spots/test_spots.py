"""Figures are in big blinds of $2, and are worked out by hand in the comments."""

import shlex
from collections import defaultdict
from pathlib import Path

import pytest
from scipy import stats

import handlab
from handlab import HandlabError
from handlab.analysis.filters.decision_filters import ACTIONS
from handlab.analysis.records import records
from handlab.analysis.spots.decisions import chosen_decisions
from handlab.games.catalog import GAMES
from tests.analysis.hands import hand, lab_of
from tests.corpus import CORPUS, needs_corpus

TO_THE_RIVER = "CO r6, BB c / / /"
ACES, FLUSH_DRAW = {"BB": "Ac Ad"}, {"BB": "Ah 5h"}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Mia is the big blind, on 2h 7s Th Js 3h. The pot is $13 on the river."""
    return lab_of(
        tmp_path_factory.mktemp("spots"),
        hand(f"{TO_THE_RIVER} CO b10, BB c", "BB", id=1, cards=ACES),
        hand(f"{TO_THE_RIVER} CO b10, BB c", "BB", id=2),
        hand(f"{TO_THE_RIVER} CO b4, BB c", "BB", id=3),
        hand(f"{TO_THE_RIVER} CO b10", "BB", id=4),
        hand("BTN r6, BB c / BTN b4, BB c / / BB b21", "BB", id=5, cards=FLUSH_DRAW),
        hand("BTN r6, BB r20, BTN c / BB b10, BTN r30", "BB", id=6),
        hand("UTG c, BB x / BB b2", "BB", id=7),
        hand("CO r6, BB c / / / CO b10, BB r40, CO c", "CO", id=8, cards=FLUSH_DRAW),
    )


@pytest.fixture(scope="module")
def every_game():
    return handlab.load(Path(__file__).parents[2] / "sample_histories" / "games", jobs=1)


def by_action(table):
    return {row["action"]: row for row in records(table)}


def ids(selection):
    return sorted(map(int, selection.hands["hand_id"]))


def test_a_call_is_worth_what_it_wins_less_what_it_costs(lab):
    rows = by_action(lab.where(position="BB", street="river", facing="bet").spots())
    # One call wins the $23 that was there; two lose $10 and $4.
    profits = [11.5, -5, -2]
    interval = stats.t.interval(0.95, 2, 1.5, stats.sem(profits))
    call, fold = rows["call"], rows["fold"]
    assert (call["decisions"], call["share"], call["profit_bb"]) == (3, 75, 1.5)
    assert (call["profit_bb_low"], call["profit_bb_high"]) == pytest.approx(interval)
    assert (fold["profit_bb"], fold["group_profit_bb"]) == (0, 4.5 / 4)
    assert (call["folds"], call["seen"], call["invested_bb"]) == (None, 100, 3)


def test_a_grouped_table_totals_each_action_and_says_how_to_list_a_row(lab, cli):
    run = cli("spots", "--position", "BB", "--street", "river", "--facing", "bet", "--by", "facing_size", "--store", lab.store.path)  # fmt: skip
    assert ["All", "call", "3", "(+1.50)"] in [line.split() for line in run.out.splitlines()]
    command = run.err.partition("hands: handlab ")[2]
    assert [row["hand_id"] for row in cli(*shlex.split(command), "--format", "json").json] == ["1", "2"]  # fmt: skip


def test_an_all_in_has_its_adjusted_profit_beside_the_real_one(tmp_path):
    flip = {"BB": "Ac Kc", "CO": "Ad Kd"}
    hands = [hand("CO r200, BB c", "BB", cards=flip, board="2c 7c Tc Js 3h"), hand("CO r200", "BB")]
    table = lab_of(tmp_path, *hands).spots(by="vs")
    call = by_action(table)["call"]
    # The call of 99 wins the 101.5 that is there, and is worth half of 200.5 less the 99.
    assert (call["profit_bb"], call["ev_profit_bb"]) == pytest.approx((101.5, 1.25))
    assert "+1.25" in table._repr_html_()


def test_one_hand_is_one_draw_however_many_decisions_it_has(lab):
    (row,) = records(lab.where(hand=["1", "2"], action="check").spots())
    assert (row["decisions"], row["profit_bb"]) == (6, 3.25)
    assert row["profit_bb_high"] == pytest.approx(stats.t.interval(0.95, 1, 3.25, 8.25)[1])


def test_a_bet_shows_how_often_it_wins_at_once_and_how_often_it_must(lab):
    (row,) = records(lab.where(street="flop", action="bet").spots())
    # $10 into $41 was raised, and $2 into $5 won.
    assert (row["folds"], row["break_even"]) == (50, pytest.approx(50 * (10 / 51 + 2 / 7)))


def test_chips_that_nobody_can_match_are_not_at_risk(tmp_path):
    lab = lab_of(tmp_path, hand("CO r6, BB c / CO b194", stacks={"BB": 19}))
    assert lab.where(action="bet").spots()["break_even"].item() == 50


def test_frequency_is_of_the_chances_and_stands_beside_the_pools(lab):
    (row,) = records(lab.where(street="river", action="call").spots())
    # Mia could call five times. The others could twice: one folded and one raised.
    assert (row["share"], row["frequency"], row["chances"]) == (100, 80, 5)
    assert (row["pool_frequency"], row["pool_chances"]) == (0, 2)


def test_a_player_is_no_part_of_their_own_pool(lab):
    (row,) = records(lab.where(player="Bea", street="river", action="raise").spots())
    assert (row["frequency"], row["pool_frequency"], row["pool_chances"]) == (100, 0, 1)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"street": "river", "action": "call"}, [1, 2, 3, 8]),
        ({"street": "flop", "action": "call"}, [5]),
        ({"facing": "limp"}, [7]),
        ({"street": "preflop", "facing": "raise", "vs": "button"}, [5, 6]),
        ({"street": "flop", "facing": "raise"}, [6]),
        ({"street": "flop", "role": "raiser"}, [6, 8]),
        ({"street": "flop", "role": "limper"}, [7]),
        ({"role": "caller", "action": "bet"}, [5]),
        ({"street": "preflop", "facing": "nothing", "vs": "none"}, [8]),
        ({"strength": "draw"}, [5]),
        ({"strength": "premium"}, [1, 8]),
        ({"response": "raise"}, [6, 8]),
        # Of whole hands, as released: a flush on any street.
        ({"street": "flop", "holding": "flush"}, [5]),
        ({"street": "flop", "holding": "flush", "at_decision": True}, []),
        ({"street": "river", "holding": "flop:flush draw", "at_decision": True}, [5]),
        ({"facing_size": "25-40", "action": "call", "at_decision": True}, [3, 5]),
    ],
)
def test_the_filters_are_all_about_one_decision(lab, filters, expected):
    assert ids(lab.where(**filters)) == expected


def test_a_second_raise_before_the_flop_is_a_3_bet(tmp_path):
    lab = lab_of(tmp_path, hand("UTG r6, HJ c, CO r20, UTG r50, HJ f, CO r120, UTG c", None))
    faced = lab.where(pool=True).decisions("facing", "role").query("street == 'preflop'")
    faced = faced[faced["position"].isin(["UTG", "HJ", "CO"])].fillna({"role": ""})
    assert list(zip(faced["facing"], faced["role"], strict=True)) == [
        *[("nothing", ""), ("raise", ""), ("raise", "")],
        *[("3-bet", "raiser"), ("4-bet", "caller"), ("4-bet", "raiser"), ("4-bet", "raiser")],
    ]


def test_the_holding_is_that_of_the_street(lab):
    own = lab.where(hand="5")
    table = own.spots(by=["street", "holding"]).dropna(subset="holding")
    assert dict(zip(table["street"], table["holding"], strict=True)) == {"flop": "no pair", "turn": "no pair", "river": "flush"}  # fmt: skip
    (row,) = records(own.stats("vpip", by="turn_holding,river_holding,flop_high,flop_connected"))
    assert list(row.values())[:4] == ["no pair", "flush", "ten-high", "disconnected"]


def test_whole_hands_are_grouped_by_their_first_chosen_decision(lab):
    table = lab.where(facing="raise").stats("vpip", by="vs")
    assert dict(zip(table["vs"], table["hands"], strict=True)) == {"CO": 4, "BTN": 2, "BB": 1}


@pytest.mark.parametrize("by", ["street,facing,role,vs", "holding,bet_size", "facing_size,strength", "in_position,multiway,position"])  # fmt: skip
@pytest.mark.slow
def test_every_row_leads_to_its_decisions(lab, by):
    table = lab.spots(by=by)
    assert table["decisions"].sum() == len(lab.decisions())
    for row in records(table)[::3]:
        assert len(chosen_decisions(lab.where(**row["filters"]).query)) == row["decisions"]


def test_a_row_by_a_later_holding_leads_to_its_earlier_decisions(lab):
    (row,) = records(lab.where(hand="5", action="call").spots(by="river_holding"))
    assert len(chosen_decisions(lab.where(**row["filters"]).query)) == row["decisions"] == 2


def test_the_flags_of_a_row_list_its_hands(lab, cli):
    store = ("--store", lab.store.path, "--format", "json")
    rows = cli("spots", "--street", "river", "--action", "call,fold", "--by", "facing_size", *store).json  # fmt: skip
    (row,) = [each for each in rows if (each["facing_size"], each["action"]) == ("60-80", "call")]
    assert [each["hand_id"] for each in cli("hands", *shlex.split(row["flags"]), *store).json] == ["1", "2"]  # fmt: skip


def test_opponents_grouped_by_their_cards_get_no_profit(lab):
    table = lab.where(pool=True, street="river", action="bet").spots(by="holding")
    # The cutoff's queens were called three times, and once were not.
    assert table[["decisions", "seen"]].to_numpy().tolist() == [[3, 75], [1, 75]]
    assert table[["profit_bb", "ev_profit_bb", "profit_bb_low", "folds"]].isna().all(axis=None)
    assert "seen in 3 of 4 decisions" in table.attrs["notes"][-1]
    assert lab.where(pool=True, cards="QQ").spots()["profit_bb"].isna().all()


def test_hindsight_is_pointed_out(lab):
    assert "Caution" in lab.where(outcome="won").spots().attrs["notes"][-1]
    assert "Caution" in lab.spots(by="flop_high").attrs["notes"][-1]
    assert "Caution" not in lab.where(street="turn").spots(by="flop_high").attrs["notes"][-1]


def test_a_range_is_of_the_hands_seen_and_says_how_many_were(lab):
    table = lab.where(pool=True, street="river", action=["bet", "raise"]).ranges()
    rows = [(r["action"], r["bet_size"], r["decisions"], round(r["seen"]), r["good"], r["monster"]) for r in records(table)]  # fmt: skip
    assert rows == [("bet", "30-40", 1, 100, 100, 0), ("bet", "60-80", 3, 67, 100, 0), ("raise", "80-110", 1, 100, 0, 100)]  # fmt: skip
    assert lab.where(action="call").ranges().attrs["by"] == ["street", "action", "facing_size"]
    with pytest.raises(HandlabError, match="a column for each strength"):
        lab.ranges(by="strength")


def test_the_red_line_adds_up_and_leads_to_its_hands(lab):
    table = lab.redline()
    own = {(row["street"], row["ending"]): row for row in records(table) if row["hands"]}
    assert {key: row["net_bb"] for key, row in own.items()} == {
        ("flop", "folded to a raise"): -15,
        ("flop", "bet, and all folded"): 1.5,
        ("river", "folded to a bet"): -3,
        ("river", "bet, and all folded"): 5.5,
        (None, "showdown"): 8.5 - 8 - 5 - 23,
    }
    assert table["bb100"].sum() == pytest.approx(lab.stats("vpip")["bb100"].item())
    assert table["pool_bb100"].sum() == pytest.approx(lab.where(pool=True).stats("vpip")["bb100"].item())  # fmt: skip
    assert [ids(lab.where(**row["filters"])) for row in own.values()] == [[6], [7], [4], [5], [1, 2, 3, 8]]  # fmt: skip


def test_the_red_line_names_only_a_gap_that_is_beyond_chance(lab, tmp_path, cli):
    assert "No row differs" in " ".join(cli("redline", "--store", lab.store.path).out.split())
    gives_up = lab_of(tmp_path, *(hand("CO r6, BB c / CO b8", "BB") for _ in range(20)))
    said = " ".join(cli("redline", "--store", gives_up.store.path).out.split())
    assert 'below the pool, beyond chance, is "flop: folded to a bet", by 300.0.' in said


@pytest.mark.parametrize("command", ["spots", "ranges", "redline"])
@pytest.mark.slow
def test_each_is_printed_and_drawn_and_says_why_it_is_empty(lab, cli, command):
    run = cli(command, "--store", lab.store.path)
    assert (run.code, "──" in run.out) == (0, True)
    assert "<table" in getattr(lab, command)()._repr_html_()
    run = cli(command, "--store", lab.store.path, "--vs", "SB")
    assert (run.code, run.out) == (0, "")
    assert "No hand that counts is left after --vs SB" in run.err


@pytest.mark.slow
def test_every_game_has_its_decisions_counted_once(every_game):
    lab = every_game
    everyone = [lab, lab.where(pool=True)]
    for by in ("game,street,facing,role", "holding,strength,vs,bet_size,in_position,flop_high"):
        assert sum(each.spots(by=by)["decisions"].sum() for each in everyone) == len(lab.actions)
    assert lab.ranges()["decisions"].sum() == len(lab.decisions())
    assert lab.redline()["hands"].sum() == lab.results()["net_bb"].count()
    stud = lab.where(game="razz", street="5th").spots()
    assert stud["profit_bb"].notna().all() and len(stud)


@pytest.mark.slow
def test_in_every_game_the_profit_is_the_last_stack_less_the_one_before(every_game):
    expected, counted = defaultdict(list), every_game.where(effective_stack="0+")
    for key, game, bb in counted.hands[["hand_key", "game", "bb"]].dropna().to_numpy():
        told = every_game.hand(key).to_dict()
        (hero,) = [seat for seat in told["seats"] if seat["player"] == told["hero"]]
        stack = hero["stack"]
        for step in (step for step in told["steps"] if step["player"] == told["hero"]):
            if step["action"] in ACTIONS:
                expected[game, step["action"]].append((hero["stack"] + hero["net"] - stack) / bb)
            stack = step["stack"]
    rows = records(counted.spots(by="game").dropna(subset="profit_bb"))
    found = {(row["game"], row["action"]): row["profit_bb"] for row in rows}
    assert found == pytest.approx({key: sum(each) / len(each) for key, each in expected.items()})
    assert {game for game, _ in found} == set(GAMES) - {"holdem_bonus"}


@pytest.mark.slow
def test_with_no_blind_or_bring_in_the_first_chips_are_a_bet(every_game):
    for game, street, faced in [("up_down_river", "deal", "bet"), ("high_chicago", "3rd", "raise")]:
        calls = every_game.where(game=game, street=street, action="call").spots(by="facing")
        assert calls["facing"].tolist() == [faced]


@pytest.mark.slow
@needs_corpus
def test_real_hands_agree_with_a_count_by_line_arithmetic():
    lab = handlab.load(CORPUS / "ggpoker" / "rush-2025", jobs=1)
    for filters, decisions, profit in [
        ({"street": "river", "action": "call"}, 139, 8.6043),
        ({"street": "river", "action": "bet"}, 296, 19.4973),
        ({"street": "flop", "action": "raise"}, 122, 7.7516),
        ({"street": "preflop", "action": "call"}, 1680, 1.2354),
        ({"street": "river", "action": "raise", "pool": True}, 97, 25.2866),
    ]:
        (row,) = records(lab.where(**filters).spots())
        assert (row["decisions"], round(row["profit_bb"], 4)) == (decisions, profit)
    (cbets,) = records(lab.where(street="flop", role="raiser", action="bet").spots())
    assert (cbets["decisions"], cbets["chances"]) == (375, 784)
    for by in ("street,facing,role,vs", "holding,bet_size,flop_high,flop_connected"):
        both = (lab.spots(by=by), lab.where(pool=True).spots(by=by))
        assert sum(table["decisions"].sum() for table in both) == len(lab.actions)
