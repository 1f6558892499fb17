"""Stats over all the real hands: figures counted without handlab, and what must always hold."""

import random
import re
from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from scipy.stats import fisher_exact

import handlab
from handlab.analysis.filters.names import FILTERS, GROUPS, SPLIT, group_filters
from handlab.analysis.records import records
from handlab.analysis.stats.catalog import STATS
from tests.analysis.manual import differ_by_design
from tests.corpus import CORPUS, needs_corpus

pytestmark = [needs_corpus, pytest.mark.slow]

# Counted by plain line arithmetic, with no rules engine.
COLUMNS = ("vpip", "pfr", "rfi", "three_bet", "fold_to_three_bet", "cbet_flop", "wtsd")
FIGURES = {
    "ggpoker/rush-2025": (14_544, 13.05, 1.6997, [(3627, 14_113), (2286, 14_107), (1728, 7743), (498, 5516), (141, 402), (375, 784), (713, 2418)]),
    "pokerstars/zoom-2021": (2859, 1.34, 2.3435, [(612, 2796), (457, 2790), (390, 1522), (36, 1018), (49, 69), (141, 179), (104, 408)]),
    "pokerstars/pluribus": (10_000, -70_864, -7.0864, [(2641, 9835), (1766, 9835), (1408, 5235), (298, 4105), (151, 304), (448, 835), (576, 1880)]),
}  # fmt: skip


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Each of the sets above has an owner of its own."""
    lab = handlab.open(tmp_path_factory.mktemp("corpus"))
    for name in FIGURES:
        lab.add(CORPUS / name, owner=name)
    lab.add([each for each in CORPUS.glob("*/*/") if f"{each.parent.name}/{each.name}" not in FIGURES], owner="rest")  # fmt: skip
    return lab


@pytest.mark.parametrize("name", FIGURES)
def test_the_figures_come_out(lab, name):
    hands, net, bb100, counts = FIGURES[name]
    own = lab.where(owner=name)
    if not own.coverage().hands:
        # A set with no hero is about the player who is in every hand.
        own = own.where(player=own.players().player[0])
    [row] = own.stats(*COLUMNS, intervals=True).to_dict("records")
    assert (row["hands"], row["net"], round(row["bb100"], 4)) == (hands, net, bb100)
    assert [(row[f"{id}_hits"], row[f"{id}_n"]) for id in COLUMNS] == counts


def test_cash_outs_are_part_of_the_net(lab):
    results = lab.where(owner="ggpoker/rush-2025").results("cashout")
    assert results.cashout.sum() == pytest.approx(-2.29)


def test_a_hands_nets_and_fees_are_the_money_from_outside(lab):
    seats = lab.seats
    sums = seats.groupby("hand_key")[["net", "ev_net", "cashout"]].sum()
    gaps = seats[["net", "ev_net"]].isna().groupby(seats.hand_key).any()
    hands = lab.where(verdict="verified,unverified").hands.set_index("hand_key").loc[sums.index]
    balance = sums.net + hands.rake + hands.fees - hands.house_money - sums.cashout
    assert len(sums) > 50_000
    assert balance[~gaps.net].abs().max() < 1e-4
    assert (sums.ev_net - (sums.net - sums.cashout))[~gaps.any(axis=1) & (sums.cashout == 0)].abs().max() < 1e-4  # fmt: skip


def test_hits_never_exceed_chances_and_groups_add_up(lab):
    pool = lab.where(pool=True)
    counts = ["hands", *(f"{id}_{what}" for id in STATS for what in ("hits", "n"))]
    total = pool.stats(intervals=True)
    by_seat = pool.stats(by=["position", "game", "pot_type"], intervals=True)
    assert by_seat[counts].sum().equals(total[counts].sum())
    for id, stat in STATS.items():
        assert total[f"{id}_hits"].sum() > 0
        assert stat.ratio or (by_seat[f"{id}_hits"] <= by_seat[f"{id}_n"]).all()
    assert np.allclose(total.showdown_net + total.non_showdown_net, total.net, equal_nan=True)


def test_every_chance_that_is_a_decision_is_a_row_of_actions(lab):
    heroes = lab.where(owner="pokerstars/zoom-2021")
    actions = heroes.actions.set_index(["hand_key", "step"])
    for id in (id for id, stat in STATS.items() if stat.rows == "actions"):
        chances = heroes.chances(id).set_index(["hand_key", "step"])
        names = ["player", "action", "line"]
        assert chances[names].to_numpy().tolist() == actions.loc[chances.index, names].to_numpy().tolist()  # fmt: skip


def _read_whole_hand(actions):
    """Chances, as (stat, hit), found by watching every player instead of from one player's rows."""
    streets = {street: list(rows) for street, rows in groupby(actions, lambda row: row.street)}
    out = set()
    aggressor = cbettor = checked_back = None
    for street in ("preflop", "flop", "turn", "river"):
        rows = streets.get(street, [])
        bettors, acted, kind = [], [], None
        for row in rows:
            bet = row.action in ("bet", "raise")
            names = []
            if street != "preflop" and not bettors:
                if row.player == cbettor:
                    names.append("cbet")
                elif aggressor not in (None, row.player) and aggressor not in out:
                    names.append("float" if aggressor in acted else "donk")
                elif checked_back not in (None, row.player, *acted, *out):
                    names.append("probe")
                kind = names[0] if names and bet else None
                yield from ((f"{name}_{street}", bet) for name in names if row.can_raise)
            elif len(bettors) == 1 and kind == "cbet":
                yield f"fold_to_cbet_{street}", row.action == "fold"
            acted.append(row.player)
            bettors += [row.player] * bet
            if row.all_in or row.action == "fold":
                out.add(row.player)
        checked_back = None if bettors else cbettor
        aggressor = bettors[-1] if bettors else None
        cbettor = (
            aggressor if street == "preflop" or (kind == "cbet" and len(bettors) == 1) else None
        )


def test_one_players_rows_give_what_watching_the_whole_table_does(lab):
    flops = lab.where(owner="rest", game="holdem,omaha", pot_size="20+")
    watched = Counter()
    for _, actions in groupby(flops.actions.itertuples(), lambda row: row.hand_key):
        watched.update(_read_whole_hand(actions))
    ids = sorted({id for id, _ in watched})
    ours = sum(each.stats(*ids, intervals=True).sum(numeric_only=True) for each in (flops, flops.where(pool=True)))  # fmt: skip
    assert len(ids) == 14
    assert {id: (ours[f"{id}_hits"], ours[f"{id}_n"]) for id in ids} == {
        id: (watched[id, True], watched[id, True] + watched[id, False]) for id in ids
    }


@pytest.mark.parametrize("group", GROUPS)
def test_filtering_on_a_value_gives_that_values_row(lab, group):
    """By the filter of the same name, unless the manual says otherwise, and by a row's link."""
    # As the manual says, `cards` and `player` agree only for two hole cards, and for opponents.
    narrower = {
        "cards": {"game": "holdem"},
        "player": {"owner": "pokerstars/zoom-2021", "pool": True},
        "player_type": {"pool": True},
    }
    lab = lab.where(**{"owner": "rest", **narrower.get(group, {})})
    rows = [row for row in records(lab.stats("vpip", "wtsd", by=group)) if row[group] is not None]
    assert rows
    for row in random.Random(group).sample(rows, min(3, len(rows))):
        ways = [group_filters(row, [group])]
        if group in FILTERS and group not in differ_by_design():
            ways.append({name: row[name] for name in (*SPLIT, group) if name in row})
        for filters in {repr(each): each for each in ways if each}.values():
            [alone] = records(lab.where(**filters).stats("vpip", "wtsd"))
            assert alone == pytest.approx({name: row[name] for name in alone}), filters


def test_the_change_from_august_to_september_is_what_the_text_says(lab):
    counts = Counter()
    for file in (CORPUS / "ggpoker/rush-2025").glob("*.txt"):
        for text in file.read_text(encoding="utf-8-sig").split("Poker Hand #")[1:]:
            preflop = re.split(r"\*\*\* (?:FIRST FLOP|FLOP|SHOWDOWN)", text)[0]
            if done := re.findall(r"^Hero: (folds|checks|calls|raises)", preflop, re.M):
                month = re.search(r" - 2025/(\d\d)/", text)[1]
                counts[month, bool({"calls", "raises"} & {*done})] += 1
    table = [[counts[month, True], counts[month, False]] for month in ("08", "09")]
    compared = lab.where(owner="ggpoker/rush-2025").compare("August", "September")
    [moved] = records(compared[compared.moved])
    assert (moved["stat"], moved["a_n"], moved["b_n"]) == ("vpip", *map(sum, table))
    assert [moved["a"], moved["b"]] == pytest.approx([100 * yes / (yes + no) for yes, no in table])
    assert moved["p_value"] == pytest.approx(2 * fisher_exact(table, alternative="less").pvalue)
