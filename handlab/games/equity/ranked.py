"""The rankings as arrays, built on first use.

Only five-card hands are ranked; larger hands take the best of their fives.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import combinations

import numpy as np

from handlab.games.equity import fives
from handlab.games.equity.tables import (
    KEY_COUNT,
    RANK_KEYS,
    Indices,
    Values,
    patterns,
    ranks_in,
    ranks_of,
    suited,
)
from handlab.games.game import Ranking
from handlab.games.rankings import ALL_RANKS

_AKQJ9 = 0b1111010000000
_ALL_MASKS = np.arange(1 << 13)


class Scale:
    """One ranking, for many hands at once."""

    def __init__(self, side: Ranking, trips_beat_straight: bool) -> None:
        offsuit, flushes = fives.strengths(side, trips_beat_straight)
        places = np.unique(np.concatenate([[0], offsuit, flushes]), return_inverse=True)[1][1:]
        self.has_flushes = bool(flushes.any())
        self._offsuit: Values = np.zeros(KEY_COUNT, np.int16)
        self._offsuit[patterns(5).keys] = places[: len(offsuit)]
        self._five_suited: Values = np.zeros(1 << 13, np.int16)
        self._five_suited[suited(5)[0]] = places[len(offsuit) :]
        # The best flush in each set of ranks of one suit.
        self.flushes = _best_subset(self._five_suited)
        self.ace_high_flush = int(self.flushes[_AKQJ9])

        self._on_boards = cache(self._rank_boards)
        self._flushes_with_two = cache(self._rank_flushes)

    def best(self, cards: Indices) -> Values:
        """The best five of each column of cards, which are numbered as in `DECK`."""
        keys = RANK_KEYS[cards >> 2]
        best = np.zeros(cards.shape[1], np.int16)
        for five in combinations(keys, 5):
            np.maximum(best, self._offsuit[sum(five)], out=best)
        if self.has_flushes:
            held = (np.int64(1) << 13 * (cards & 3) + (cards >> 2)).sum(axis=0)
            for suit in range(4):
                np.maximum(best, self.flushes[held >> 13 * suit & ALL_RANKS], out=best)
        return best

    def offsuit(self, hand: Sequence[int], must_use_two: bool) -> Values:
        """What a hand's four masks of ranks make with each of `patterns(5)`, flushes aside."""
        rows = self._on_boards(must_use_two)
        return reduce(np.maximum, [rows[two] for two in set(combinations(ranks_of(hand), 2))])

    def flush(self, own: int, must_use_two: bool, on_board: Indices) -> Values:
        """The flush that a hand's ranks in a suit make with each set of the board's."""
        if not must_use_two:
            return self.flushes.take(on_board | own)
        best = np.zeros(len(on_board), np.int16)
        for first, second in combinations(ranks_in(own), 2):
            best = np.maximum(best, self._flushes_with_two(1 << first | 1 << second)[on_board])
        return best

    def _rank_boards(self, must_use_both: bool) -> dict[tuple[int, ...], Values]:
        """What two hole ranks, lower first, make with each of `patterns(5)`, flushes aside."""
        # The board grows a card at a time, with a row for each board and a column for each hole.
        holes = patterns(2)
        best = self._offsuit[patterns(3).keys[:, None] + holes.keys]
        best = _one_card_more(best, 4)
        if not must_use_both:
            with_one = self._offsuit[patterns(4).keys[:, None] + RANK_KEYS]
            for rank in holes.ranks:
                np.maximum(best, with_one.take(rank, axis=1), out=best)
        best = _one_card_more(best, 5)
        if not must_use_both:
            np.maximum(best, self._offsuit[patterns(5).keys[:, None]], out=best)
        return dict(zip(map(tuple, holes.ranks.T.tolist()), best.T.copy(), strict=True))

    def _rank_flushes(self, hole: int) -> Values:
        """The best flush of both these ranks and three from each set of board ranks."""
        return _best_subset(self._five_suited[_ALL_MASKS | hole] * (_ALL_MASKS & hole == 0))


@cache
def scale(side: Ranking, trips_beat_straight: bool) -> Scale:
    return Scale(side, trips_beat_straight)


def _one_card_more(values: Values, size: int) -> Values:
    """For each of `patterns(size)`, the best of the rows for its patterns of one card less."""
    boards = patterns(size)
    first, *others = patterns(size - 1).numbers[boards.keys - RANK_KEYS[boards.ranks]]
    best: Values = values.take(first, axis=0)
    for rows in others:
        np.maximum(best, values.take(rows, axis=0), out=best)
    return best


def _best_subset(values: Values) -> Values:
    """For each set of ranks, the best value among its subsets."""
    best = values.copy()
    for rank in range(13):
        halves = best.reshape(-1, 2, 1 << rank)
        np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return best
