import random
from fractions import Fraction
from itertools import permutations

import pytest

from handlab.model.problem import HandlabError
from handlab.strategy.icm import icm


def by_every_order(stacks, payouts):
    """The model as it is defined, in exact fractions."""
    values = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks)), min(len(payouts), len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, payouts, strict=False):
            values[player] += chance * prize
    return [float(value) for value in values]


def test_heads_up_the_difference_between_the_prizes_goes_by_chips():
    assert list(icm([3000, 1000], [70, 30]).value) == pytest.approx([60, 40], abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_a_sum_over_every_order_of_finish(seed):
    draw = random.Random(seed)
    stacks = [draw.randint(1, 10 ** draw.randint(1, 7)) for _ in range(draw.randint(2, 7))]
    payouts = sorted((draw.randint(1, 1000) for _ in range(draw.randint(1, 7))), reverse=True)
    assert list(icm(stacks, payouts).value) == pytest.approx(
        by_every_order(stacks, payouts), abs=1e-8
    )


def test_in_a_large_field_a_leader_among_equal_stacks_gets_what_arithmetic_says():
    payouts = [1000 / place for place in range(1, 41)]
    expected, still_in = 0, 1
    for taken, prize in enumerate(payouts):
        wins = 30 / (30 + 199 - taken)
        expected += still_in * wins * prize
        still_in *= 1 - wins
    values = icm([30] + [1] * 199, payouts).value
    assert values[0] == pytest.approx(expected, rel=1e-9)
    assert values.sum() == pytest.approx(sum(payouts), rel=1e-9)


def test_players_without_chips_share_the_last_places():
    table = icm({"Ann": 0, "Bo": 100, "Cy": 0}, [50, 30, 20])
    assert dict(zip(table.player, table.value.round(9), strict=True)) == {
        "Ann": 25,
        "Bo": 50,
        "Cy": 25,
    }


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [
        ([1], [1]),
        ([1, -1], [1]),
        ([0, 0], [1]),
        ([1, 2], []),
        ([1, "x"], [1]),
        ([1, float("nan")], [1]),
        ([1] * 501, [1]),
    ],
)
def test_nonsense_is_refused(stacks, payouts):
    with pytest.raises(HandlabError):
        icm(stacks, payouts)
