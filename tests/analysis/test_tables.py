"""The frames that users get, and whose play a result is about."""

import subprocess
import sys
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest

import handlab
from handlab.analysis.query import scan
from handlab.store import arrow_columns, tables
from tests.analysis.hands import hand, lab_of

RAKED = hand("UTG c, CO r8, UTG c / UTG b10, CO r30, UTG c", id=1, rake=3, stacks={"UTG": 60})
ILLEGAL = hand("CO r6", id=2, minute=1).replace("raises $4 to $6", "raises $1 to $3")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return lab_of(tmp_path_factory.mktemp("tables"), ILLEGAL, RAKED, problems=1)


def test_hands_has_every_verdict_in_time_order(lab):
    hands = lab.hands
    assert hands.verdict.tolist() == ["verified", "illegal"]
    first = hands.iloc[0]
    assert (first.owner, first.site, first.game, first["limit"], first.kind) == ("me", "pokerstars", "holdem", "NL", "cash")  # fmt: skip
    assert (first.currency, first.big_blind, first.pot, first.rake) == ("USD", 2.0, 79.0, 3.0)
    assert first.time == pd.Timestamp("2026-03-02 20:00", tz="UTC")
    assert pd.isna(hands.pot[1])
    assert lab.problems[["hand_id", "kind", "line"]].to_numpy().tolist() == [["2", "illegal", 15]]
    assert lab.stats().attrs["notes"][0] == "1 hand counted; 1 left out of stats (1 illegal)."


def test_seats_has_everyone_in_the_hands_that_count(lab):
    seats = lab.where(position="CO").seats.set_index("position")
    assert seats.net.to_dict() == {"SB": -1, "BB": -2, "UTG": -38, "HJ": 0, "CO": 38, "BTN": 0}
    hero, caller = seats.loc["CO"], seats.loc["UTG"]
    assert (hero.player, hero.player_key, hero.is_hero, hero.cards) == ("Mia", "me", True, "Qc Qd")
    assert (hero.net_bb, hero.cashout, hero.ev_net, hero["stack"]) == (19, 0, 38, 200)
    assert (caller.player_key, caller.effective_stack) == ("pokerstars:Ugo", 60)
    assert pd.isna(seats.cards["SB"])


def test_actions_tell_what_the_player_faced(lab):
    actions = lab.actions
    assert actions.step.tolist() == list(range(len(actions)))
    [raised] = actions.query("street == 'flop' and is_hero").to_dict("records")
    expected = {
        "action": "raise",
        "amount": 30,
        "pot": 29,
        "to_call": 10,
        "response": "call",
        "stack": 192,
        "effective_stack": 52,
        "players": 2,
        "in_position": True,
        "raises": 1,
        "faced_position": "UTG",
        "faced_size": 10 / 19,
        "initiative": "self",
    }
    assert {name: raised[name] for name in expected} == expected


def test_side_pots_and_all_in_adjusted_results(tmp_path):
    # Six cards are in hands and four on the board. Two of the other 42 are queens.
    script = "CO c, BTN c, SB f / / CO b18, BTN r50, BB c"
    lab = lab_of(tmp_path, hand(script, stacks={"CO": 20, "BTN": 52}, board="2h 7s Th Js Qh"))
    pots = lab.pots
    assert pots.amount.tolist() == [61, 64]
    assert [list(each) for each in pots.winners] == [["Mia"], ["Bo"]]
    row = lab.stats(intervals=True).iloc[0]
    assert (row.net, row.all_ins, row.all_ins_priced) == (41, 1, 1)
    assert row.ev_net == pytest.approx(61 * 2 / 42 - 20, abs=1e-3)
    assert lab.seats.ev_net.sum() == pytest.approx(0)


def test_two_owners_with_one_screen_name_stay_apart(tmp_path):
    lab_of(tmp_path, hand("CO r6", id=1), owner="ann")
    lab = lab_of(tmp_path, hand("CO r6", id=1), hand(""), owner="ben")
    for selection in (lab, lab.where(player="Mia")):
        assert selection.stats("vpip")[["owner", "hands", "vpip"]].to_numpy().tolist() == [["ann", 1, 100], ["ben", 2, 50]]  # fmt: skip
    assert "owner" not in lab.where(owner="ann").stats()
    with pytest.raises(handlab.HandlabError, match="2 hands have that id"):
        lab.hand(1)
    assert "Mia" in str(lab.where(owner="ben").hand(1))


def test_an_owners_screen_names_are_one_hero(tmp_path):
    lab = lab_of(tmp_path, hand("CO r6"), hand("").replace("Mia", "Mimi"))
    assert lab.stats().hands.tolist() == [2]
    assert lab.stats(by="player").player.tolist() == ["Mia", "Mimi"]
    assert lab.where(player="Mimi").stats().vpip.tolist() == [0]


def test_hands_with_no_hero_are_studied_by_player(tmp_path):
    lab = lab_of(tmp_path, hand("CO r6", None), hand("BTN r6", None))
    assert lab.stats().empty
    assert "player=" in lab.stats().attrs["notes"][0]
    assert (len(lab.hands), len(lab.seats), len(lab.keys())) == (2, 12, 2)
    assert lab.where(player="Cora").stats().rfi.tolist() == [50]
    assert lab.where(pool=True).stats()[["hands", "net"]].to_numpy().tolist() == [[12, 0]]


def test_currencies_stand_side_by_side_or_convert(tmp_path):
    lab = lab_of(tmp_path, hand("CO r6"), hand("CO r6", symbol="€"))
    assert lab.stats()[["currency", "net"]].to_numpy().tolist() == [["EUR", 3], ["USD", 3]]
    converted = lab.where(rate="EUR=1.5USD")
    assert converted.stats()[["net", "ev_net", "bb100", "ev_bb100"]].to_numpy().tolist() == [[7.5, 7.5, 150, 150]]  # fmt: skip
    assert converted.hands.big_blind.tolist() == [2, 3]


@pytest.mark.slow
def test_counts_add_up_across_many_scans(tmp_path, monkeypatch):
    for minute in range(9):
        lab = lab_of(tmp_path, hand("CO r6, BB c / CO b8", minute=-minute), hand("", "BTN"), owner=f"o{minute}")  # fmt: skip
    at_once = lab.stats(by="position", intervals=True), lab.actions, lab.sessions(), lab.players()
    monkeypatch.setattr(scan, "_HANDS_IN_A_SCAN", 0)
    in_steps = lab.stats(by="position", intervals=True), lab.actions, lab.sessions(), lab.players()
    for one, other in zip(at_once, in_steps, strict=True):
        pd.testing.assert_frame_equal(one, other)


def test_a_selection_sees_what_is_added_later(tmp_path):
    button = handlab.open(tmp_path / "store").where(position="BTN")
    assert button.hands.empty
    assert "vpip_n" in button.stats()
    lab_of(tmp_path, hand("", "BTN"))
    assert button.stats().hands.tolist() == [1]


def test_amounts_are_exact_decimals_in_the_store():
    units = {"net": [12_345, -1, None, 3 * 10**16]}
    stored = arrow_columns.from_columns(units, pa.schema([("net", arrow_columns.AMOUNT)]))["net"]
    assert stored.to_pylist() == [Decimal("1.2345"), Decimal("-0.0001"), None, Decimal(3 * 10**12)]
    assert arrow_columns.strings(["Zoë", None, "", "\udcff"]).to_pylist() == ["Zoë", None, "", "?"]


def test_a_table_that_is_not_as_declared_is_refused(lab):
    pots = lab.store.snapshot().read("pots")
    tables.check("pots", pots)
    with pytest.raises(ValueError, match="declared schema"):
        tables.check("pots", pots.drop_columns("fees"))
    with pytest.raises(ValueError, match="missing values"):
        tables.check("pots", pots.set_column(0, pots.field(0), pa.nulls(len(pots), pa.string())))


@pytest.mark.slow
def test_importing_handlab_loads_nothing_heavy():
    code = "import handlab, sys; print(*{'pandas', 'numpy', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
    assert all(callable(getattr(handlab, name)) for name in handlab.__all__)
