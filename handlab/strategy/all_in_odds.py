"""How each of the 169 hands fares all-in before the flop, against one range or two.

`scripts/all_in_odds.py` makes the table. Between two hands it is exact. Between three it would
have 63 million numbers, so an opponent's range is first reduced to a few coordinates.

A range here is the share that each class has in it. The table's chances are those of a result
*and* of no two hands needing the same card, so they hold the card removal too.
"""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handlab.games.ranges import CLASSES, class_combos
from handlab.model.cards import RANKS
from handlab.strategy.orders import ORDERS, relabelled

# All in single precision.
Floats = NDArray[np.floating[Any]]
Numbers = NDArray[np.intp]

ANY_TWO: Floats = np.array([len(class_combos(name)) for name in CLASSES], np.float32) / 1326
# How many cards of each rank each class has.
RANK_COUNTS: Floats = np.array([[name.count(r) for r in RANKS] for name in CLASSES], np.float32)
# The chance that any two cards are apart from two others.
APART = 1225 / 1326
# Three hands may be all but impossible together, as when each is a pair of aces.
_HARDLY_APART = 1e-3
# Folds move an equity by a few points. More comes only from the wild ranges of early rounds.
_MOST_SHIFT = 0.1


class TwoWay(NamedTuple):
    """Each has a row for the opponent's class and a column for the player's own."""

    win: Floats
    tie: Floats
    lose: Floats

    @property
    def apart(self) -> Floats:
        return self.win + self.tie + self.lose


@cache
def two_way() -> TwoWay:
    lose, tie = _stored("two_way")
    return TwoWay(np.ascontiguousarray(lose.T), tie, lose)


def three_way(ranges: Floats, seconds: Numbers, thirds: Numbers) -> Floats:
    """For each pair of rows of `ranges` and each own hand, the share of each of the `ORDERS`."""
    table = _reduced()
    coordinates = ranges @ table.basis
    chances = _expanded(table.orders, coordinates, seconds, coordinates[thirds])
    shares: Floats = chances / np.maximum(chances.sum(axis=2, keepdims=True), _HARDLY_APART)
    return shares


def shift_in_equity(rivals: Floats, left: Floats, rival: Numbers, deck: Numbers) -> Floats:
    """For each row of `rivals` with a row of `left`: what each own hand's equity against that
    range gains, if the deck has so many cards of each rank more than usual."""
    table = _reduced()
    # The third hand is one that would leave such a deck.
    tilts = ANY_TWO * (RANK_COUNTS - ANY_TWO @ RANK_COUNTS).T
    third = ANY_TWO - left @ np.linalg.pinv(tilts @ RANK_COUNTS, rtol=1e-3) @ tilts
    thirds = np.vstack([third[deck], np.tile(ANY_TWO, (len(rivals), 1))]) @ table.basis
    asked = np.append(rival, np.arange(len(rivals)))
    sums = _expanded(table.equity, rivals @ table.basis, asked, thirds)
    equity = sums[:, :, 0] / np.maximum(sums[:, :, 1], _HARDLY_APART)
    shift: Floats = (equity[: len(rival)] - equity[len(rival) + rival]).clip(
        -_MOST_SHIFT, _MOST_SHIFT
    )
    return shift


def _expanded(core: Floats, seconds: Floats, second: Numbers, thirds: Floats) -> Floats:
    """For each row of `thirds`, with the row of `seconds` that `second` names."""
    # This product is the dear one, and many pairs share it.
    distinct, numbers = np.unique(second, return_inverse=True)
    halves = (seconds[distinct] @ core.reshape(len(core), -1)).reshape(len(distinct), len(core), -1)
    found = np.empty((len(second), halves.shape[2]), np.float32)
    for number, half in enumerate(halves):
        found[numbers == number] = thirds[numbers == number] @ half
    return found.reshape(len(second), *core.shape[2:])


class _Reduced(NamedTuple):
    # From a range to its coordinates.
    basis: Floats
    # By a coordinate of the second range, one of the third, and the own hand: each order's chance,
    orders: Floats
    # and the share won from the second hand, with the chance of any order.
    equity: Floats


@cache
def _reduced() -> _Reduced:
    """The core is stored in whole steps, and only half of it: the opponents can change places."""
    basis, half = _stored("basis"), _stored("core") * _stored("step")
    size = basis.shape[1]
    core = np.empty((size, size, len(CLASSES), len(ORDERS)), np.float32)
    rows, columns = np.triu_indices(size)
    core[columns, rows] = half.take(relabelled((0, 2, 1)), axis=2)
    core[rows, columns] = half
    share = (1 + np.sign(ORDERS[:, 1] - ORDERS[:, 0])) / 2
    summing = np.stack([share, np.ones(len(ORDERS))], axis=1).astype(np.float32)
    equity = core.reshape(-1, len(ORDERS)) @ summing
    return _Reduced(basis, core, equity.reshape(*core.shape[:3], 2))


def _stored(name: str) -> Floats:
    with (files(__package__) / "all_in_odds.npz").open("rb") as file, np.load(file) as table:
        found: Floats = table[name].astype(np.float32)
        return found
