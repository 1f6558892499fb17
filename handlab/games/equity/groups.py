"""How many five-card boards there are of each pattern of ranks, worked out for groups of patterns.

Ranks of which no card is gone are all alike. So patterns can be dealt in the same ways if they have
the same shape and hold each of the other ranks equally often: with four cards gone, 6,175 patterns
fall into fewer than 200 groups.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import pairwise
from math import comb
from operator import or_

import numpy as np
from numpy.typing import NDArray

from handlab.games.equity.tables import RANK_KEYS, Indices, patterns, ranks_in

# `Patterns.pairs` is below this.
_SHAPES = 7
# Ways to deal are counted apart by how many cards of one suit they hold: as the digits of a number,
# lowest for none, each of so many bits. Multiplying two such numbers combines their deals.
_BITS = 11
_DIGIT = (1 << _BITS) - 1


class Groups:
    """The boards that can still be dealt. `gone` is four masks of ranks, one a suit."""

    def __init__(self, gone: Sequence[int]) -> None:
        # For each rank, a bit for each suit.
        self.suits_gone = suits_gone = [0] * 13
        for suit, mask in enumerate(gone):
            for rank in ranks_in(mask):
                suits_gone[rank] |= 1 << suit
        # In this order, deals that differ only in which rank is which share their ways.
        ranks = sorted(ranks_in(reduce(or_, gone)), key=suits_gone.__getitem__)
        self._groups = _numbering(len(ranks))[0].take(_keys(ranks))
        self._ways = _ways(tuple(map(suits_gone.__getitem__, ranks)))

    def count(self, labels: NDArray[np.uint8], kinds: int) -> list[list[float]]:
        """Given a label below `kinds` for each of `patterns(5)`, the boards that have each label.

        The first row has all boards but those of a single suit. Two rows for each suit follow: the
        boards with exactly three of it, and with exactly four.
        """
        size = self._ways.shape[1]
        cells = labels.astype(np.int32)
        cells *= size
        cells += self._groups
        in_groups = np.bincount(cells, minlength=kinds * size).reshape(kinds, size)
        # Not a matrix product, which may start a pool of threads in every import worker.
        counts: list[list[float]] = np.einsum(
            "rg,kg->rk", self._ways, in_groups.astype(np.float32)
        ).tolist()
        return counts


def _keys(ranks: Sequence[int]) -> NDArray[np.int32]:
    """For each pattern, a number that tells its shape and how often it holds each of the ranks."""
    keys = patterns(5).pairs.astype(np.int32)
    # A thirteenth rank has the cards that the others leave.
    for place, rank in enumerate(ranks[:12]):
        keys += _part_of_key(place, rank)
    return keys


@cache
def _part_of_key(place: int, rank: int) -> NDArray[np.int32]:
    part: NDArray[np.int32] = patterns(5).counts[rank] * np.int32(_SHAPES * RANK_KEYS[place + 1])
    return part


@cache
def _numbering(ranks: int) -> tuple[NDArray[np.int32], Indices, Indices]:
    """With cards gone from so many ranks: the group for each key, the cards of those ranks in each
    group, and the ways to deal the rest of it."""
    keys, examples = np.unique(_keys(range(ranks)), return_index=True)
    groups = np.zeros(keys[-1] + 1, np.int32)
    groups[keys] = np.arange(len(keys))
    counts = patterns(5).counts[:, examples].astype(np.intp)
    return groups, counts[:ranks], _ways_of_rank(0).take(counts[ranks:], axis=1).prod(axis=1)


@lru_cache(maxsize=1 << 8)
def _ways(suits_gone: tuple[int, ...]) -> NDArray[np.float32]:
    """For one pattern of each group, the rows of `Groups.count`."""
    _, counts, ways = _numbering(len(suits_gone))
    for suits, taken in zip(suits_gone, counts, strict=True):
        ways = ways * _ways_of_rank(suits).take(taken, axis=1)
    # There are fewer than 2**24 boards, so single precision counts them exactly.
    rows = np.empty((9, ways.shape[1]), np.float32)
    # As with nines in decimal, this remainder is the sum of the digits.
    rows[0] = ways[0] % _DIGIT - (ways >> 5 * _BITS).sum(axis=0)
    rows[1::2] = ways >> 3 * _BITS & _DIGIT
    rows[2::2] = ways >> 4 * _BITS & _DIGIT
    return rows


@cache
def _ways_of_rank(suits_gone: int) -> Indices:
    """A row for each suit, and a column for each number of cards of the rank to deal."""
    rows = []
    for suit in range(4):
        is_left = ~suits_gone >> suit & 1
        others = 4 - suits_gone.bit_count() - is_left
        without = [comb(others, taken) for taken in range(5)]
        rows.append([1, *(more + (is_left * less << _BITS) for less, more in pairwise(without))])
    return np.array(rows, np.int64)
