"""The solver's parts, against arithmetic, exact equities and hands dealt out at random."""

from importlib.resources import files
from itertools import product

import numpy as np
import pytest

from benchmarks import dealing_out
from benchmarks.dealing_out import Dealer, Game
from handlab.games import rankings
from handlab.games.catalog import GAMES
from handlab.games.equity import equities
from handlab.games.ranges import CLASSES, class_combos
from handlab.strategy.all_in_odds import ANY_TWO, APART, three_way, two_way
from handlab.strategy.equilibrium import solve
from handlab.strategy.orders import ORDERS
from handlab.strategy.payoffs import payoffs
from handlab.strategy.setup import Setup
from handlab.strategy.tree import Tree


def setup_of(stacks, ante=0.0, dead=0.0, prizes=()):
    others = (0.0,) * (len(stacks) - 2)
    blinds = (*others, min(0.5, stacks[-2] - ante), min(1.0, stacks[-1] - ante))
    return Setup(tuple(stacks), blinds, (ante,) * len(stacks), (*others, 0.0, dead), prizes)


def result(setup, all_in, places):
    tree = Tree(setup)
    return payoffs(setup, tree)[tree.endings.index(all_in), ORDERS.tolist().index(places)]


def test_side_pots_and_an_uncalled_bet():
    setup = setup_of([4, 10, 25])
    # The main pot is 12, the side pot 12, and 15 come back.
    assert result(setup, (0, 1, 2), [0, 1, 2]) == pytest.approx([8, 2, -10])
    assert result(setup, (0, 1, 2), [0, 1, 0]) == pytest.approx([2, -10, 8])
    assert result(setup, (0, 1, 2), [0, 0, 0]) == pytest.approx([0, 0, 0])


def test_a_big_blind_ante_is_dead_money_in_the_main_pot():
    setup = setup_of([2, 10, 10], dead=1.0)
    assert result(setup, (0, 2), [0, 1, 2]) == pytest.approx([3.5, -0.5, -3])
    # The big blind has 9 to match, so the small blind is left with 1.
    assert result(setup, (1, 2), [1, 0, 2]) == pytest.approx([0, -9, 9])


def test_of_two_who_go_out_together_the_larger_stack_is_paid():
    setup = setup_of([5, 10, 15], prizes=(65.0, 35.0, 0.0))
    first, second = (result(setup, (0, 1, 2), order) for order in ([1, 2, 0], [0, 0, 0]))
    before = np.array([5, 10, 15]) / 30 * 65 + np.array([1 / 4, 2 / 5, 7 / 20]) * 35
    assert second == pytest.approx([0, 0, 0], abs=1e-9)
    assert first * 100 / 30 == pytest.approx([0, 35, 65] - before)


@pytest.mark.parametrize("prizes", [(), (50.0, 30.0, 20.0, 0.0, 0.0)])
def test_every_ending_is_settled_as_a_plain_loop_settles_it(prizes):
    game = Game([7.3, 7.3, 2.1, 12, 8.3], ante=0.1, bb_ante=1, payouts=prizes)
    setup = setup_of(game.stacks, 0.1, 1.0, prizes)
    tree = Tree(setup)
    start = list(dealing_out.icm(dict(enumerate(game.stacks)), prizes).values())
    for all_in, by_order in zip(tree.endings, payoffs(setup, tree), strict=True):
        for places, found, player in zip(ORDERS, by_order, [*range(5)] * 3, strict=False):
            after = dealing_out.result(game, dict(zip(all_in, -places, strict=False)), player)
            change = after - (start if prizes else game.stacks)[player]
            assert found[player] * game.worth == pytest.approx(change, abs=1e-6)


def mean_equity(*names):
    """Of the first class, exactly."""
    first, *others = map(class_combos, names)
    deals = [each for each in product(first[:1], *others) if len({*sum(each, ())}) == 2 * len(each)]
    return np.mean([equities(GAMES["holdem"], hands)[0] for hands in deals])


@pytest.mark.parametrize(("own", "other"), [("AA", "KK"), ("AKs", "AKo"), ("72o", "A7s")])
def test_the_table_has_exact_equities_between_two(own, other):
    win, tie, lose = (each[CLASSES.index(other), CLASSES.index(own)] for each in two_way())
    assert (win + tie / 2) / (win + tie + lose) == pytest.approx(mean_equity(own, other), abs=1e-6)
    assert ANY_TWO @ two_way().apart == pytest.approx(APART, abs=1e-6)


@pytest.mark.parametrize("hands", [("76s", "AA", "KK"), ("AQs", "QQ", "AKo"), ("K5s", "AA", "AA")])
def test_the_reduced_table_is_close_between_three(hands):
    own, *others = map(CLASSES.index, hands)
    ranges = np.eye(169, dtype=np.float32)[others]
    (orders,) = three_way(ranges, np.array([0]), np.array([1]))
    share = (ORDERS[:, 0] == 0) / (ORDERS == 0).sum(axis=1)
    assert orders[own] @ share == pytest.approx(mean_equity(*hands), abs=0.004)


def test_the_table_is_at_most_two_megabytes():
    assert len((files("handlab.strategy") / "all_in_odds.npz").read_bytes()) <= 2_000_000


@pytest.mark.parametrize(
    "setup",
    [
        setup_of([10, 10, 0.4]),
        setup_of([0.1, 8, 8, 8], ante=0.1),
        setup_of([2] * 6),
        setup_of([30, 3, 3, 30], prizes=(1.0, 1.0, 1.0, 0.0)),
    ],
)
def test_odd_tables_come_to_an_equilibrium(setup):
    for answer in solve(setup).values():
        missed = answer.gains.clip(0) - answer.gains * answer.goes_in
        assert missed @ ANY_TWO < 0.005


@pytest.mark.slow
@pytest.mark.parametrize("game", [Game([6, 4, 8], ante=0.1), Game([8, 5, 7], payouts=[65, 35])])
def test_gains_agree_with_hands_dealt_out_at_random(game, monkeypatch):
    # eval7, which the benchmark ranks by, needs a compiler on some systems.
    monkeypatch.setattr(dealing_out, "evaluate", rankings.high)
    dealer, hands = Dealer(game, game.solve()), ["AA", "A5s", "KJo", "55", "87s", "72o"]
    assert len(dealer.rows) == 6
    for turn, row in dealer.rows.items():
        found = dealer.gains(*turn, hands, 400_000)
        assert [row.gain[each] for each in hands] == pytest.approx(
            found.gain, abs=0.05 * game.worth
        )
