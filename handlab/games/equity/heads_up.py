"""Two hold'em hands before the flop: the commonest all-in, so it has a shorter way.

As in `flop`, boards are counted by pattern of ranks and then corrected for flushes. But with two
players of two cards each the correction is a plain sum, and no list of endings is needed. A player
with a flush cannot also have a full house, so a lone flush wins unless the other hand is above a
flush by rank alone, and two flushes are settled by the cards of that suit.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from handlab.games.equity.ranked import Scale
from handlab.games.equity.showdowns import Equity
from handlab.games.equity.tables import (
    Indices,
    Values,
    cards_left,
    patterns,
    ranks_of,
    suited,
    whole_boards,
)

Scores = NDArray[np.float64]

# A board scores 1 where the first player wins, and this where they tie. It is more than there
# are boards, so that one sum counts both.
_TIE = 1 << 22


def preflop(
    scale: Scale, first: Sequence[int], second: Sequence[int], gone: Sequence[int]
) -> tuple[Equity, Equity]:
    """Cards come as four masks of ranks, one a suit. `gone` is all that cannot be dealt."""
    duel = _Duel(scale, first, second)
    in_deck = [cards_left(mask) for mask in gone]
    left = sum(in_deck[1:], in_deck[0])
    total = _dot(duel.by_rank, patterns(5).ways(left).astype(float))
    for own, other, out, of_suit in zip(first, second, gone, in_deck, strict=True):
        total += duel.flush_change(own, other, out, left - of_suit)
    ties, wins = divmod(round(total), _TIE)
    deals = comb(52 - sum(map(int.bit_count, gone)), 5)
    return _equity(wins, ties, deals), _equity(deals - wins - ties, ties, deals)


class _Duel:
    """The first player's score on each pattern of ranks, and what flushes make of it."""

    def __init__(self, scale: Scale, first: Sequence[int], second: Sequence[int]) -> None:
        self._scale = scale
        ours = scale.on_boards(False)[tuple(ranks_of(first))]
        theirs = scale.on_boards(False)[tuple(ranks_of(second))]
        self.by_rank = _score(ours, theirs)
        # Whether they win where only they (True), or only the other, has an ordinary flush.
        self._wins = {True: theirs <= scale.ace_high_flush, False: ours > scale.ace_high_flush}
        self._changes: dict[tuple[bool | None, int], Scores] = {}

    def flush_change(self, own: int, other: int, gone: int, others_left: Indices) -> float:
        """What one suit adds to the total score, given each player's ranks in it."""
        fewest, most = sorted((own.bit_count(), other.bit_count()))
        # Five of a suit are a flush for both, and leave no room for other cards.
        total = _both_flush(self._scale, own, other, gone, 5)
        total += _dot(self._change(None, 5)[0], _free(gone, 5))
        for count in range(5 - most, 5):
            ways = (others_left if count == 4 else patterns(2).ways(others_left)).astype(float)
            if count + fewest >= 5:
                ours = None
                total += _both_flush(self._scale, own, other, gone, count) * ways.sum()
            else:
                ours = own.bit_count() == most
                total += self._straight_flush_change(
                    ours, own if ours else other, gone, count, ways
                )
            total += _dot(np.einsum("rm,r->m", self._change(ours, count), ways), _free(gone, count))
        return total

    def _change(self, ours: bool | None, count: int) -> Scores:
        """On each of `whole_boards`, by whose flush it is. None is both, which is scored apart."""
        if (ours, count) not in self._changes:
            change = -self.by_rank if ours is None else self._wins[ours] - self.by_rank
            self._changes[ours, count] = change.take(whole_boards(count))
        return self._changes[ours, count]

    def _straight_flush_change(
        self, ours: bool, hole: int, gone: int, count: int, ways: Scores
    ) -> float:
        """A straight flush wins even against the hands that beat an ordinary flush."""
        missed = self._wins[ours].take(_straight_flushes(self._scale, hole, gone, count)) != ours
        return _dot(missed.sum(axis=1, dtype=float), ways) * (1 if ours else -1)


def _dot(first: Scores, second: Scores) -> float:
    # Not `np.dot`, which may start a pool of threads in every import worker.
    return float(np.einsum("i,i", first, second))


def _equity(wins: int, ties: int, deals: int) -> Equity:
    return Equity((wins + ties / 2) / deals, wins / deals, ties / deals, 0.0)


def _score(ours: Values, theirs: Values) -> Scores:
    scores: Scores = (ours > theirs) + (ours == theirs) * float(_TIE)
    return scores


@lru_cache(maxsize=1 << 9)
def _free(gone: int, count: int) -> Scores:
    """1 for each set of so many cards of a suit that can still be dealt."""
    return np.where(suited(count)[0] & gone, 0.0, 1.0)


@lru_cache(maxsize=1 << 13)
def _both_flush(scale: Scale, own: int, other: int, gone: int, count: int) -> float:
    """The score over all sets of so many board cards of a suit in which both have a flush."""
    masks = suited(count)[0]
    masks = masks[masks & gone == 0]
    return float(_score(scale.flushes[masks | own], scale.flushes[masks | other]).sum())


@lru_cache(maxsize=1 << 11)
def _straight_flushes(scale: Scale, own: int, gone: int, count: int) -> Indices:
    """The columns of `whole_boards` that make one with these hole cards."""
    masks = suited(count)[0]
    made = (masks & gone == 0) & (scale.flushes[masks | own] > scale.ace_high_flush)
    return whole_boards(count).compress(made, axis=1)
