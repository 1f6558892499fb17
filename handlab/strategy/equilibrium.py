"""Finds the ranges from which no player gains by deviating, by regret matching.

Rounds are played with rough gains. Now and then the fine gains of the ranges so far are worked
out, and the rounds that follow add the difference. So the ranges settle where the fine gains
balance, at little more than the cost of the rough ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handlab.games.ranges import CLASSES
from handlab.strategy.all_in_odds import ANY_TWO, Floats
from handlab.strategy.gains import Gains
from handlab.strategy.payoffs import payoffs
from handlab.strategy.setup import Setup
from handlab.strategy.tree import Tree, Turn, effective_stack

# Raise this when answers come to differ, so that those which stores have kept are not used.
METHOD = 1
# In big blinds. Beyond this, nobody plays by folding or going all-in.
DEEP = 25
SIMPLER_GAME = (
    "This is the equilibrium of a simpler game, in which each player folds or goes all-in, against"
    " opponents who play it perfectly."
)

# The rounds after which the fine gains are worked out.
_LOOKS = (20, 70, 140, 240, 400, 640, 1000, 1600, 2500)
# By players: the move between two looks at which gains count as settled, and the most rounds.
_EFFORT = {2: (0.001, 2500), 3: (0.008, 1600), 4: (0.02, 640), 5: (0.02, 640)}
_EFFORT_AT_LARGER_TABLES = (0.03, 400)
_TRACE = 0.05


class Answer(NamedTuple):
    """For one turn. The arrays have a value for each of the 169 `CLASSES`."""

    # How often the hand goes all-in, from 0 to 1.
    goes_in: Floats
    # What that gains over folding, in big blinds or their average worth in prizes.
    gains: Floats
    # How far off a gain may be.
    error: float

    @property
    def percent(self) -> float:
        """Of all 1,326 hands."""
        return round(100 * float(self.goes_in @ ANY_TWO), 3)

    @property
    def shares(self) -> dict[str, float]:
        return dict(zip(CLASSES, self.goes_in.tolist(), strict=True))


def solve(setup: Setup) -> dict[Turn, Answer]:
    """For every turn at which there is a decision. The gains are those of the ranges as given."""
    tree = Tree(setup)
    gains = Gains(tree, payoffs(setup, tree))
    watched = _worth_waiting_for(setup, tree)
    settled, most_rounds = _EFFORT.get(tree.players, _EFFORT_AT_LARGER_TABLES)

    play = _Play(gains, tree.is_decision)
    found: Floats = np.zeros_like(play.average)
    for rounds in _LOOKS:
        play.on(rounds)
        ranges = _tidied(play.average, gains.rough(play.average) + play.correction)
        before, found = found, gains.fine(ranges)
        play.correction = found - gains.rough(ranges)
        # A large gain may move more, since it decides nothing.
        moved = (abs(found - before) / (1 + abs(found))).max(axis=1)
        if moved[watched].max(initial=0) < settled or rounds >= most_rounds:
            break
    return {
        turn: Answer(ranges[i], found[i], round(_error(setup, turn) + float(moved[i]), 3))
        for i, turn in enumerate(tree.turns)
        if tree.is_decision[i]
    }


def _worth_waiting_for(setup: Setup, tree: Tree) -> NDArray[np.bool_]:
    """Calls of two all-ins follow from the rest. Deep stacks settle slowly among themselves, and
    matter only where nobody is short."""
    usual = tree.is_decision & [len(turn.all_in) < 2 for turn in tree.turns]
    short = usual & [effective_stack(setup, turn) <= DEEP for turn in tree.turns]
    watched: NDArray[np.bool_] = short if short.any() else usual
    return watched


class _Play:
    """Regret matching in which the last round counts twice, and early rounds fade."""

    def __init__(self, gains: Gains, is_decision: NDArray[np.bool_]) -> None:
        self._gains, self._rounds = gains, 0
        self._ranges = np.ones((len(is_decision), len(CLASSES)), np.float32)
        self._ranges[is_decision] = 0.5
        self._can_fold = is_decision[:, None].astype(np.float32)
        # For going all-in, and for folding.
        self._regrets = np.zeros((2, *self._ranges.shape), np.float32)
        self.average = self._ranges.copy()
        # What the fine gains have over the rough ones.
        self.correction: Floats = np.zeros_like(self._ranges)

    def on(self, until: int) -> None:
        ranges, regrets, latest = self._ranges, self._regrets, np.empty_like(self._regrets)
        for number in range(self._rounds + 1, until + 1):
            gain = (self._gains.rough(ranges) + self.correction) * self._can_fold
            np.multiply(ranges, -gain, out=latest[1])
            np.add(gain, latest[1], out=latest[0])
            regrets += latest
            np.maximum(regrets, 0, out=regrets)
            regrets *= 1 - 1 / (1 + number**1.5)
            to_go_in, to_fold = np.maximum(regrets + latest, 0)
            ranges = 1 - to_fold / (to_go_in + to_fold + 1e-20)
            self.average += (ranges - self.average) * (5 / (number + 4))
        self._ranges, self._rounds = ranges, until


def _tidied(average: Floats, gains: Floats) -> Floats:
    """To a percent, and without the traces that early rounds leave in hands that are no mix."""
    never, always = (average < _TRACE) & (gains < -0.002), (average > 1 - _TRACE) & (gains > 0.002)
    return np.select([never, always], [np.float32(0), np.float32(1)], average.round(2))


def _error(setup: Setup, turn: Turn) -> float:
    """As `benchmarks/pushfold.py dealt` measures it. It grows with each fold before the first
    all-in, since what folded hands leave in the deck is only estimated."""
    if len(setup.stacks) == 2:
        return 0.02
    folds = min((*turn.all_in, turn.player))
    error = 0.05 + folds * (0.015 if len(turn.all_in) < 2 else 0.04)
    return error * max(1, effective_stack(setup, turn) / 15)
