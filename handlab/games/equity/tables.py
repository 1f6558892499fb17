"""The ways that cards can fall, as arrays built on first use.

Ranks are numbered from 0 for the deuce, and a set of them is a 13-bit mask.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain, combinations, combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
# Places in a ranking, from 1 for the worst hand. 0 is no hand: no flush, or no low.
Values = NDArray[np.int16]

# The five-card hands, suits aside, all have different sums of these.
RANK_KEYS = np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415], np.intp)
KEY_COUNT = 5 * int(RANK_KEYS[-1]) + 1

_ALL_RANKS = np.arange(13)


class Patterns:
    """Every way that some cards can fall by rank: for five cards there are 6,175."""

    def __init__(self, size: int) -> None:
        ranks = columns(combinations_with_replacement(range(13), size), size)
        self.ranks = ranks if size < 5 else ranks.compress(ranks[0] != ranks[4], axis=1)
        self.keys: Indices = RANK_KEYS[self.ranks].sum(axis=0)

    @cached_property
    def counts(self) -> NDArray[np.int8]:
        """A row for each rank: its cards in each pattern."""
        same = self.ranks == _ALL_RANKS[:, None, None]
        counts: NDArray[np.int8] = same.sum(axis=1, dtype=np.int8)
        return counts

    @cached_property
    def pairs(self) -> NDArray[np.int8]:
        """In how many ways two cards of each pattern match. That tells its shape: 3 is trips."""
        pairs: NDArray[np.int8] = (self.counts * (self.counts - 1) // 2).sum(axis=0, dtype=np.int8)
        return pairs

    @cached_property
    def numbers(self) -> NDArray[np.int16]:
        """From the key of a pattern to its place."""
        numbers = np.zeros(len(self.ranks) * RANK_KEYS[-1] + 1, np.int16)
        numbers[self.keys] = np.arange(len(self.keys))
        return numbers

    @cached_property
    def _ways(self) -> NDArray[np.int16]:
        choose = np.array([[comb(left, taken) for taken in range(5)] for left in range(5)])
        return np.stack([choose.astype(np.int16).take(taken, axis=1) for taken in self.counts])

    def ways(self, left: Indices) -> NDArray[np.int16]:
        """In how many ways each pattern can be dealt, given the cards left of each rank."""
        ways: NDArray[np.int16] = self._ways[_ALL_RANKS, left].prod(axis=0, dtype=np.int16)
        return ways


@cache
def patterns(size: int) -> Patterns:
    return Patterns(size)


@cache
def suited(size: int) -> tuple[Indices, Indices]:
    """The mask and the key of every set of so many cards of one suit."""
    ranks = columns(combinations(range(13), size), size)
    return (1 << ranks).sum(axis=0), RANK_KEYS[ranks].sum(axis=0)


@cache
def whole_boards(suited_cards: int) -> Indices:
    """`boards` where all five cards are still to come."""
    return boards(0, suited_cards, 5 - suited_cards)


def boards(known_key: int, suited_cards: int, others: int) -> Indices:
    """Places in `patterns(5)`: a row a pattern of the others, a column a suited set."""
    keys = patterns(others).keys[:, None] + suited(suited_cards)[1] + known_key
    return patterns(5).numbers.take(keys).astype(np.intp)


def columns(sets: Iterable[tuple[int, ...]], size: int) -> Indices:
    """A column for each set of so many numbers. Of no numbers there is one set."""
    if not size:
        return np.zeros((0, 1), np.intp)
    return np.fromiter(chain.from_iterable(sets), np.intp).reshape(-1, size).T.copy()


def with_known(known: Sequence[int], cards: Indices) -> Indices:
    """Add the same cards to every column."""
    return np.concatenate([np.array(known, np.intp)[:, None].repeat(cards.shape[1], axis=1), cards])


def ranks_of(masks: Sequence[int]) -> list[int]:
    """Lowest first, and as often as they occur."""
    return sorted([rank for mask in masks for rank in ranks_in(mask)])


@cache
def ranks_in(mask: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(13) if mask >> rank & 1)


@cache
def cards_left(gone: int) -> Indices:
    """1 for each rank of a suit that is not gone."""
    return ~gone >> _ALL_RANKS & 1
