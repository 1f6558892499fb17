"""Every turn that a push/fold game can come to, and every way in which it can end."""

from typing import NamedTuple

import numpy as np

from handlab.strategy.setup import MOST_ALL_IN, Setup


class Turn(NamedTuple):
    """Players go by their place in the order of play, from 0."""

    player: int
    # Those before them who went all-in. The others folded.
    all_in: tuple[int, ...]


def has_room(setup: Setup, turn: Turn) -> bool:
    """Once the most are all-in, the rest fold. Room is kept for those who posted all they had."""
    return len(turn.all_in) + sum(setup.posted_all[turn.player + 1 :]) < MOST_ALL_IN


def has_choice(setup: Setup, turn: Turn) -> bool:
    """A player who has no chips left, or nothing to call, stays in without deciding."""
    playable = setup.playable
    rivals = [*(playable[each] for each in turn.all_in), *playable[turn.player + 1 :]]
    return not setup.posted_all[turn.player] and max(rivals, default=0) > setup.blinds[turn.player]


def effective_stack(setup: Setup, turn: Turn) -> float:
    """The player's stack or, if less, the largest among those who are in or still to act."""
    rivals = [*(setup.stacks[each] for each in turn.all_in), *setup.stacks[turn.player + 1 :]]
    return min(setup.stacks[turn.player], max(rivals, default=0))


class Tree:
    """A *choice* is a number: `i` is a fold at turn `i`, and `len(turns) + i` an all-in there."""

    def __init__(self, setup: Setup) -> None:
        self.players = len(setup.stacks)
        self.turns: list[Turn] = []
        # Who is in at each ending.
        self.endings: list[tuple[int, ...]] = [()]
        for player in range(self.players):
            grown = []
            for turn in (Turn(player, all_in) for all_in in self.endings):
                if not has_room(setup, turn) or has_choice(setup, turn):
                    grown.append(turn.all_in)
                if has_room(setup, turn):
                    grown.append((*turn.all_in, player))
                    self.turns.append(turn)
            self.endings = grown
        self.is_decision = np.array([has_choice(setup, turn) for turn in self.turns])

        numbers = {turn: number for number, turn in enumerate(self.turns)}
        # For each ending and player, the choice that they made; -1 if they had no turn.
        self.choices = np.full((len(self.endings), self.players), -1)
        for made, all_in in zip(self.choices, self.endings, strict=True):
            for player in range(self.players):
                turn = Turn(player, tuple(each for each in all_in if each < player))
                if turn in numbers:
                    made[player] = numbers[turn] + len(numbers) * (player in all_in)
        # For each ending, the players who are in, filled up with -1.
        self.contenders = np.array([(*each, -1, -1)[:MOST_ALL_IN] for each in self.endings])
