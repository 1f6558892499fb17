"""Every run-out of a board with many cards to come, counted instead of visited.

Without a flush only ranks matter, so the 1.7 million boards of a preflop all-in come down to 6,175
patterns of ranks, each with a weight. A flush needs three board cards of a suit, which only one
suit can have. So, suit by suit, the boards that give anybody a flush are taken out of those
weights and listed apart: by the ranks in that suit, and the pattern of the two or fewer others.
"""

from collections.abc import Sequence

import numpy as np

from handlab.games.equity.ranked import Scale
from handlab.games.equity.showdowns import Showdowns
from handlab.games.equity.tables import (
    RANK_KEYS,
    Indices,
    boards,
    cards_left,
    patterns,
    ranks_of,
    suited,
    whole_boards,
)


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
    board_key = int(RANK_KEYS[board_ranks].sum())
    in_deck = np.array([cards_left(mask) for mask in gone])
    left = in_deck.sum(axis=0)
    offsuit = [np.array([scale.offsuit(hand, must_use_two) for hand in hands]) for scale in scales]

    plain = np.zeros(len(patterns(5).keys))
    np.add.at(
        plain, _boards(board_key, 0, to_come)[:, 0], patterns(to_come).ways(left).astype(float)
    )
    numbers, weights, highs = [], [], []
    for suit in range(4):
        own = [hand[suit] for hand in hands]
        for count in _flush_counts(must_use_two, own, board[suit], to_come):
            masks = suited(count)[0]
            free = (masks & gone[suit] == 0).nonzero()[0]
            dealt = _boards(board_key, count, to_come - count).take(free, axis=1)
            on_board = masks[free] | board[suit]
            flushes = np.array([scales[0].flush(mask, must_use_two, on_board) for mask in own])
            high = np.maximum(offsuit[0].take(dealt, axis=1), flushes[:, None])
            ways = patterns(to_come - count).ways(left - in_deck[suit])
            numbers.append(dealt.ravel())
            weights.append(ways.astype(float).repeat(len(free)))
            highs.append(high.reshape(len(hands), -1))
            plain -= np.bincount(numbers[-1], weights[-1], len(plain))

    possible = plain.nonzero()[0]
    high = np.concatenate([offsuit[0].take(possible, axis=1), *highs], axis=1)
    lows = [low.take(np.concatenate([possible, *numbers]), axis=1) for low in offsuit[1:]]
    return Showdowns([high, *lows], np.concatenate([plain[possible], *weights]))


def _flush_counts(must_use_two: bool, own: list[int], on_board: int, to_come: int) -> range:
    """How many more cards of a suit must come for anybody to hold a flush."""
    most = min(max(map(int.bit_count, own)), 2)
    if must_use_two and most < 2:
        return range(0)
    return range(max(5 - most - on_board.bit_count(), 0), to_come + 1)


def _boards(board_key: int, suited_cards: int, others: int) -> Indices:
    if suited_cards + others == 5:
        return whole_boards(suited_cards)
    return boards(board_key, suited_cards, others)
