"""Who has the best flush in one suit, among hold'em hands with the whole board to come.

A player goes by their hole: the mask of the ranks that they hold in the suit.
"""

from functools import cache, lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handlab.games.equity.ranked import Scale
from handlab.games.equity.tables import Values, patterns, suited, whole_boards

# A place in `patterns(5)`, and the ranks of its cards that are not of the suit.
Board = tuple[int, list[int]]


class PartlySuited(NamedTuple):
    """The boards with exactly so many cards of the suit, three or four."""

    cards: int
    # The best of the flushes, as long as none is straight.
    leader: int
    # For each hole, with how many sets of those cards it wins by a straight flush.
    straight_flushes: dict[int, int]
    # The boards with a straight flush and a pair, where another hand may beat a plain flush.
    paired: list[Board]


class Flushes(NamedTuple):
    # Of the boards all of this suit, how many everybody shares, and how many each hole wins.
    shared: int
    won: dict[int, int]
    partly_suited: list[PartlySuited]


@lru_cache(maxsize=1 << 11)
def in_suit(scale: Scale, holes: tuple[int, ...], gone: int) -> Flushes:
    masks = suited(5)[0]
    masks = masks[masks & gone == 0]
    won = _wins([scale.flushes.take(masks | hole) for hole in holes], scale.flushes.take(masks))
    counts = [int(np.count_nonzero(boards)) for boards in won]
    partly_suited = [
        _partly_suited(scale, enough, gone, cards)
        for cards in (3, 4)
        if (enough := [hole for hole in holes if hole.bit_count() + cards >= 5])
    ]
    return Flushes(len(masks) - sum(counts), dict(zip(holes, counts, strict=True)), partly_suited)


def _partly_suited(scale: Scale, holes: list[int], gone: int, cards: int) -> PartlySuited:
    masks = suited(cards)[0]
    free = (masks & gone == 0).nonzero()[0]
    masks = masks.take(free)
    won = _wins([scale.flushes.take(masks | hole) for hole in holes], scale.ace_high_flush)
    sets = [free[boards].tolist() for boards in won]
    paired = [board for numbers in sets for number in numbers for board in _paired(cards, number)]
    return PartlySuited(cards, max(holes), dict(zip(holes, map(len, sets), strict=True)), paired)


def _wins(values: list[Values], to_beat: Values | int) -> list[NDArray[np.bool_]]:
    """Where each is the best, and beats that. No two tie, as each plays a card of its own."""
    best = reduce(np.maximum, values, to_beat + 1)
    return [own == best for own in values]


@cache
def _paired(cards: int, number: int) -> list[Board]:
    """The boards with a pair that hold this one of `suited(cards)`."""
    boards = whole_boards(cards)[:, number]
    (paired,) = patterns(5).pairs.take(boards).nonzero()
    others = patterns(5 - cards).ranks.T[paired]
    return list(zip(boards[paired].tolist(), others.tolist(), strict=True))
