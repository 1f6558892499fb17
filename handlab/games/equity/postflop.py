"""The run-outs of a board with at most two cards to come: few enough to visit each."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from handlab.games.equity.ranked import Scale
from handlab.games.equity.showdowns import Showdowns
from handlab.games.equity.tables import RANK_KEYS, Indices, columns, patterns, ranks_of
from handlab.games.rankings import ALL_RANKS

_RANK_KEYS: list[int] = RANK_KEYS.tolist()


def run_outs(
    scales: Sequence[Scale],
    must_use_two: bool,
    hands: Sequence[Sequence[int]],
    board: Sequence[int],
    gone: Sequence[int],
) -> Showdowns:
    """Cards come as four masks of ranks, one a suit. `gone` is all that cannot be dealt."""
    board_ranks = ranks_of(board)
    to_come = 5 - len(board_ranks)
    cards, keys, suits = _draws(to_come)
    boards = patterns(5).numbers.take(keys + sum(map(_RANK_KEYS.__getitem__, board_ranks)))
    boards = boards.astype(np.intp)
    sides = [
        np.array([scale.offsuit(hand, must_use_two).take(boards) for hand in hands])
        for scale in scales
    ]
    for suit, on_board in enumerate(board):
        # A flush takes at least three cards of the board, and the rest from the hand.
        if (most := on_board.bit_count() + to_come) >= 3:
            for hand, high in zip(hands, sides[0], strict=True):
                if most + hand[suit].bit_count() >= 5:
                    flush = scales[0].flush(hand[suit], must_use_two, suits[suit] | on_board)
                    np.maximum(high, flush, out=high)
    out = sum(mask << 13 * suit for suit, mask in enumerate(gone))
    return Showdowns(sides, (cards & out == 0).astype(float))


@cache
def _draws(count: int) -> tuple[Indices, Indices, Indices]:
    """Every set of so many cards: as 13 bits a suit, its key, and a row of masks for each suit."""
    drawn = columns(combinations(range(52), count), count)
    cards = (1 << drawn).sum(axis=0)
    suits = np.array([cards >> 13 * suit & ALL_RANKS for suit in range(4)])
    return cards, RANK_KEYS[drawn % 13].sum(axis=0), suits
