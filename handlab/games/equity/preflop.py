"""A few hold'em hands before the flop: the commonest all-in, so it has a shorter way.

As in `flop`, boards are counted by pattern of ranks and then corrected for flushes. But with two
cards each the correction is a plain sum, and no list of endings is needed. With three or four of a
suit on the board, the highest hole card among the flushes wins, unless somebody else is above a
flush by rank alone or there is a straight flush. With five, only the cards of that suit matter.
"""

from collections.abc import Sequence
from functools import reduce
from math import comb
from operator import add, sub

import numpy as np
from numpy.typing import NDArray

from handlab.games.equity import flushes
from handlab.games.equity.groups import Groups
from handlab.games.equity.ranked import Scale
from handlab.games.equity.showdowns import Equity, equities_from

# Each player doubles the results to count, and beyond this `flop` is quicker.
MOST_PLAYERS = 5


class Deal:
    """Cards come as four masks of ranks, one a suit. `gone` is all that cannot be dealt."""

    def __init__(self, scale: Scale, hands: Sequence[Sequence[int]], gone: Sequence[int]) -> None:
        self._scale, self._hands, self._gone = scale, hands, gone
        self._groups = Groups(gone)

    def equities(self, contenders: Sequence[int]) -> tuple[Equity, ...]:
        """For a pot between these players, in the same order."""
        hands = [self._hands[player] for player in contenders]
        # A result has a bit for each winner. Its label has this bit too if they beat a flush.
        beats_flush = 1 << len(hands)
        labels = self._labels(hands)
        mixed, *of_suits = self._groups.count(labels, 2 * beats_flush)
        # The boards that give each result.
        tally: list[float] = [*map(add, mixed[:beats_flush], mixed[beats_flush:])]
        label_of = labels.tobytes()

        for suit, gone in enumerate(self._gone):
            bits = {hand[suit]: 1 << i for i, hand in enumerate(hands) if hand[suit]}
            shared, won, partly_suited = flushes.in_suit(self._scale, tuple(sorted(bits)), gone)
            tally[-1] += shared
            for hole, boards in won.items():
                tally[bits[hole]] += boards
            for cards, leader, straight_flushes, paired in partly_suited:
                # The leader takes the boards on which no hand beats a flush, and for a moment those
                # with a straight flush, which then go to whoever has it.
                taken = of_suits[2 * suit + cards - 3][:beats_flush]
                for board, others in paired:
                    if label_of[board] >= beats_flush:
                        taken[label_of[board] - beats_flush] += self._ways_outside(suit, others)
                tally = [*map(sub, tally, taken)]
                tally[bits[leader]] += sum(taken)
                for hole, sets in straight_flushes.items():
                    if sets and hole != leader:
                        boards = sets * comb(self._cards_outside(suit), 5 - cards)
                        tally[bits[leader]] -= boards
                        tally[bits[hole]] += boards
        return equities_from([pair for pair in enumerate(tally) if pair[1]], len(hands))

    def _labels(self, hands: Sequence[Sequence[int]]) -> NDArray[np.uint8]:
        """For each of `patterns(5)`, flushes aside."""
        values = [self._scale.offsuit(hand, False) for hand in hands]
        best = reduce(np.maximum, values)
        labels: NDArray[np.uint8] = (best > self._scale.ace_high_flush).view(np.uint8)
        for own in reversed(values):
            labels += labels
            labels += (own == best).view(np.uint8)
        return labels

    def _cards_outside(self, suit: int) -> int:
        """The cards left in the other suits."""
        return 39 - sum(map(int.bit_count, self._gone)) + self._gone[suit].bit_count()

    def _ways_outside(self, suit: int, ranks: list[int]) -> int:
        """The ways to deal one or two cards of these ranks from the other suits."""
        suits_gone, other_suits = self._groups.suits_gone, ~(1 << suit)
        left = 3 - (suits_gone[ranks[0]] & other_suits).bit_count()
        if len(ranks) == 1:
            return left
        if ranks[0] == ranks[1]:
            return comb(left, 2)
        return left * (3 - (suits_gone[ranks[1]] & other_suits).bit_count())
