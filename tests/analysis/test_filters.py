"""Each filter picks the hands that it should, the same in Python and as a flag."""

import re
from datetime import date

import pytest

from handlab import HandlabError
from handlab.analysis.filters.definition import Section
from handlab.analysis.filters.names import FILTERS, GROUPS, flags, group_filters
from handlab.store.notes import Note
from tests.analysis.hands import hand, lab_of

DAY = 24 * 60
HANDS = [
    # Monday evening. 1: steals. 2: flops a set out of position, and check-raises.
    hand("BTN r5", "BTN", id=1, cards={"BTN": "Ah Kh"}),
    hand("CO r6, BB c / CO b4, BB r16, CO c / BB b45", "BB", id=2, minute=1, cards={"BB": "7c 7d"}),
    # Two hours later. 3: kings lose to a set, all-in preflop. 4: a limped pot with a flush draw.
    hand("CO r6, BTN r30, CO c", "BTN", id=3, minute=120, stacks={"BTN": 30}, board="Qh 7s 2h Js 3h"),
    hand("UTG c, CO c / BB b3, CO c", id=4, minute=121, cards={"CO": "9h 8h"}, board="Ah 2h 2s Jc 3h"),
    # Saturday, in euros. 5: both play the board. 6: folds under the gun.
    hand("CO r6, BB r20, CO r50, BB c", id=5, minute=5 * DAY, symbol="€", board="As Ks Qs Js Ts"),
    hand("", "UTG", id=6, minute=5 * DAY + 1, symbol="€"),
    # April. 7: doubles through with a side pot. 8: the hero only watches.
    hand("CO r20, BTN c, BB c / BB b30, BTN c", id=7, minute=31 * DAY, stacks={"CO": 20}, cards={"CO": "Ac Ad"}),
    hand("CO r6", None, id=8, minute=31 * DAY + 1),
]  # fmt: skip

CHOICES = [
    ("owner", "me", "12345678"),
    ("player", "Cora", "12368"),
    ("pool", True, "12345678"),
    ("site", "pokerstars", "12345678"),
    ("site", "Winamax", ""),
    ("game", "Hold'em", "12345678"),
    ("game", "razz", ""),
    ("game", "NLHE", "12345678"),
    ("game", "Texas hold'em,PLO", "12345678"),
    ("game", "LHE", ""),
    ("site", "PokerStars.eu", "12345678"),
    ("limit", "pot-limit", ""),
    ("kind", "cash", "12345678"),
    ("currency", "€", "56"),
    ("stakes", "1/2", "12345678"),
    ("stakes", "€1/€2", "56"),
    ("stakes", "NL200", "12345678"),
    ("stakes", "0.5/1,NL50", ""),
    ("tournament", "1", ""),
    ("table_size", "2-6", "12345678"),
    ("dealt_in", "7+", ""),
    ("since", date(2026, 3, 7), "5678"),
    ("since", "2026-03-02T23:00+01:00", "345678"),
    ("until", "2026-03-07", "123456"),
    ("until", "2026-03", "123456"),
    ("date", "2026-03-02,2026-04", "123478"),
    ("weekday", "sat", "56"),
    ("weekday", "Sat-Mon", "123456"),
    ("hour", 22, "34"),
    ("hour", "22-2", "34"),
    ("hour", (23, 20), "125678"),
    ("date", "2026-03-03..2026.03.31", "56"),
    ("stakes", "1,00/2,00", "12345678"),
    ("stakes", "nl 200", "12345678"),
    ("stakes", "1.000/2.000", ""),
    ("effective_stack", "<15,5", "37"),
    ("pot_size", "1,000+", ""),
    ("hand", "#2", "2"),
    ("showdown", False, "126"),
    ("session", "last", "7"),
    ("session", "2-3", "3456"),
    ("position", ["BTN", "big blind"], "123"),
    ("seats_from_button", 1, "457"),
    ("effective_stack", "<15", "7"),
    ("effective_stack", (15, 40), "3"),
    ("cards", "KK+,AKs", "137"),
    ("cards", "9h8h", "4"),
    ("cards", "AAxx,77**", "27"),
    ("flop", "paired ace high", "4"),
    ("flop", "monotone,paired", "45"),
    ("flop", ["two-tone", "unpaired"], "237"),
    ("holding", "set", "25"),
    ("holding", ["flop:flush-draw", "river:flush"], "4"),
    ("holding", "turn:flush", ""),
    ("holding", "playing the board", "5"),
    ("pot_type", "3bet,4-bet", "35"),
    ("pot_type", "limped,walk", "46"),
    ("multiway", True, "47"),
    ("multiway", False, "235"),
    ("in_position", True, "45"),
    ("in_position", False, "2"),
    ("reached", "turn", "23457"),
    ("reached", "showdown", "3457"),
    ("line", "c/xr/b", "2"),
    ("line", "*/c", "4"),
    ("line", "r/", "137"),
    ("line", "check-raise", "2"),
    ("line", "turn:bet", "2"),
    ("line", "flop:bet", ""),
    ("bet_size", "turn:100+", "2"),
    ("bet_size", "flop:0-1000", ""),
    ("facing_size", "30-40", "2"),
    ("hit", "3-bet", "3"),
    ("hit", ["rfi", "four_bet"], "5"),
    ("missed", "rfi", "6"),
    ("chance", "three_bet", "23"),
    ("pot_size", "50+", "57"),
    ("outcome", "won", "12457"),
    ("outcome", "lost", "3"),
    ("outcome", "all-in", "37"),
    ("outcome", "bad beat", "3"),
    ("outcome", "double through", "7"),
    ("outcome", "split-pot", "5"),
    ("outcome", "side pot", "7"),
    ("outcome", "scoop,quartered,drawing dead,suck-out,cash-out", ""),
    ("verdict", "verified", "12345678"),
    ("hand", ["2", "4"], "24"),
    ("tag", "Review", "2"),
    ("note", "too big", "2"),
    ("player_tag", "fish", "1236"),
    ("player_note", "calls", "1236"),
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = lab_of(tmp_path_factory.mktemp("filters"), *HANDS)
    [key] = lab.where(hand=2).keys()
    lab.store.put_notes(
        [
            Note("me", "hand_tag", key, "review"),
            Note("me", "hand_note", key, value="Too big on the turn"),
            Note("me", "player_tag", "pokerstars:Cora", "fish"),
            Note("me", "player_note", "pokerstars:Cora", value="Calls down light"),
        ]
    )
    return lab


def ids(selection):
    return "".join(selection.hands.hand_id)


@pytest.mark.parametrize(("name", "value", "expected"), CHOICES)
def test_a_filter(lab, name, value, expected):
    assert ids(lab.where(**{name: value})) == expected


def test_every_filter_is_tried():
    """Those that a feature adds in a module of its own are tried with that feature."""
    elsewhere = {name for name, each in FILTERS.items() if each.section in (Section.DECISION, Section.TOURNAMENT)}  # fmt: skip
    elsewhere |= {"rate", "session_gap", "player_type", "home_game"}
    assert {name for name, _, _ in CHOICES} | elsewhere == set(FILTERS)


@pytest.mark.slow
def test_the_flags_choose_the_same_hands(lab, cli):
    for name, value, expected in CHOICES:
        if isinstance(value, bool | list | tuple) or name in ("player", "session"):
            run = cli("hands", *flags(name, value), "--store", lab.store.path, "--format", "json")
            assert "".join(sorted({row["hand_id"] for row in run.json})) == expected


def test_filters_chain_and_leave_the_first_selection_as_it_was(lab):
    late = lab.where(position="CO,BTN")
    assert ids(late.where(position="BTN,BB").where(room="PokerStars", since=None)) == "13"
    assert ids(late) == "13457"


def test_a_longer_gap_joins_sessions(lab):
    assert ids(lab.where(session=1, session_gap=120)) == "1234"


def test_a_tag_narrows_the_pool_to_those_players(lab):
    assert set(lab.where(pool=True, player_tag="fish").results("player").player) == {"Cora"}


@pytest.mark.parametrize("group", GROUPS)
def test_groups_add_up_to_the_total(lab, group):
    table = lab.where(currency="USD").stats("vpip", "wtsd", by=group)
    assert group in table
    assert table[["hands", "vpip_n", "wtsd_n"]].sum().tolist() == [5, 5, 4]
    assert table.net.sum() == 3 + 23 - 30 + 8 + 41


@pytest.mark.parametrize("group", ["stakes", "effective_stack", "pot_size", "cards", "flop", "pot_type", "date"])  # fmt: skip
def test_a_groups_label_is_a_filter_for_its_hands(lab, group):
    dollars = lab.where(currency="USD")
    for label, hands in dollars.stats("vpip", by=group).dropna(subset=group)[[group, "hands"]].to_numpy():  # fmt: skip
        assert dollars.where(**{group: label}).coverage().hands == hands


def test_groups_come_in_the_order_that_players_expect(lab):
    everyone = lab.where(pool=True, currency="USD")
    assert everyone.stats("vpip", by="position").position.tolist() == ["UTG", "HJ", "CO", "BTN", "SB", "BB"]  # fmt: skip
    assert lab.where(currency="USD").stats("vpip", by="pot_size").pot_size.tolist() == ["<5", "5-10", "20-40", "40-80"]  # fmt: skip


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        ({"postion": "BTN"}, "did you mean 'position'"),
        ({"position": "BTM"}, "did you mean 'BTN'"),
        ({"game": "omha"}, "did you mean 'omaha'"),
        ({"site": "PokerStras"}, "did you mean 'pokerstars'"),
        ({"owner": "mee"}, "did you mean 'me'"),
        ({"player": "Corra"}, "did you mean 'Cora'"),
        ({"hit": "tree_bet"}, "did you mean 'three_bet'"),
        ({"holding": "top pear"}, "did you mean 'top pair'"),
        ({"holding": "trun:set"}, "did you mean 'turn'"),
        ({"tag": "reveiw"}, "did you mean 'review'"),
        ({"line": "check-rase"}, "did you mean 'raise'"),
        ({"kind": "zzz"}, "choose from cash, tournament, play"),
        ({"kind": "spin"}, "try tournament_format='spin'$"),
        ({"game": "spin"}, "try tournament_format='spin'$"),
        ({"action": "all-in"}, "try outcome='all-in'$"),
        ({"facing": "flat bet"}, "choose from nothing, limp"),
        ({"position": "MP"}, r"'MP'; see `handlab.explain\('position'\)`"),
        ({"hit": "cbet"}, "'cbet_flop' or 'cbet_turn' or 'cbet_river'"),
        ({"hit": "winrate"}, "'winrate'; see"),
        ({"heads_up": True}, "multiway=False"),
        ({"since": "2026-02-30"}, "takes a date"),
        ({"effective_stack": "deep"}, "takes a range"),
        ({"effective_stack": "40-20"}, "smaller number first"),
        ({"cards": "AKx"}, "not a hand or range"),
        ({"multiway": "no"}, "True or False"),
        ({"rate": "EUR=0USD"}, "such as EUR=1.08USD"),
        ({"rate": "chips=1USD"}, "no rate"),
        ({"rate": ["EUR=1USD", "USD=1GBP"]}, "in one currency"),
        ({"player": "Cora", "pool": True}, "either"),
    ],
)
def test_a_mistake_is_refused_with_advice(lab, mistake, advice):
    with pytest.raises(HandlabError, match=advice):
        lab.where(**mistake)


def test_decisions_are_those_that_the_filters_choose(lab):
    calls = lab.where(street="flop", action="call").decisions("strength")
    assert calls[["hand_id", "amount", "strength"]].to_numpy().tolist() == [["4", 3, "draw"]]
    assert not any("whole hands" in note or "first chosen" in note for note in calls.attrs["notes"])
    assert len(lab.where(hand="4").decisions()) == 4


def test_a_row_of_a_year_and_a_month_leads_to_the_month(lab):
    table = lab.where(currency="USD").stats(["vpip", "pfr"], by=["year", "month", "day"])
    row = table.iloc[0].to_dict()
    assert (row["year"], row["month"], row["date"], row["hands"]) == ("2026", "2026-03", "2026-03-02", 4)  # fmt: skip
    assert group_filters(row, ["year", "month"]) == {"date": "2026-03"}


def test_an_empty_result_names_the_filter_that_emptied_it(lab):
    table = lab.where(position="BTN", currency="EUR", cards="AA").stats("vpip")
    assert table.empty
    assert "left after currency='EUR'; there were 2 before it. Those have: USD." in repr(table)


def test_a_students_hands_do_not_pass_for_your_own(tmp_path):
    lab_of(tmp_path, hand("BTN r5", "BTN"))
    lab = lab_of(tmp_path, hand("BTN r5", "BTN", symbol="€"), owner="ben")
    said = "All of these hands are from ben's files."
    euros = lab.where(currency="EUR")
    assert said in euros.stats("vpip").attrs["notes"]
    assert said in euros.spots().attrs["notes"]
    for plain in (lab, lab.where(currency="USD"), euros.where(owner="ben")):
        assert "'s files" not in " ".join(plain.stats("vpip").attrs["notes"])


def test_a_decimal_comma_in_stakes(tmp_path):
    small = re.sub(r"\$2\b", "$0.10", re.sub(r"\$1\b", "$0.05", hand("")))
    lab = lab_of(tmp_path, small, hand(""))
    assert lab.where(stakes="0,05/0,10").hands.stakes.tolist() == ["$0.05/$0.10"]
    assert len(lab.where(stakes="0,05/0,10,1/2").hands) == 2


@pytest.mark.parametrize(
    ("filters", "by", "said"),
    [
        ({"line": "river:call"}, None, "leaves out check-calls"),
        ({"street": "flop"}, None, "Results are for whole hands"),
        ({"holding": "set"}, None, "on any street"),
        ({"reached": "river"}, "holding", "made hand on the flop"),
        ({}, "bet_size", "first bet after the flop"),
    ],
)
def test_what_is_easy_to_mistake_is_said_in_words_with_the_way_to_spots(lab, filters, by, said):
    notes = lab.where(**filters).stats("vpip", by=by).attrs["notes"]
    assert any(said in note and "spots" in note for note in notes)


def test_a_plain_filter_needs_no_caution(lab):
    assert "spots" not in repr(lab.where(position="BTN").stats("vpip", by="pot_type"))
