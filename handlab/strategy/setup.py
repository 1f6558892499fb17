"""All that settles a push/fold game: the stacks, the forced bets and the prizes."""

from dataclasses import dataclass
from functools import cached_property

MOST_PLAYERS = 9
MOST_ALL_IN = 3


@dataclass(frozen=True)
class Setup:
    """Amounts are in big blinds, with one for each player from the first to act to the last."""

    # Before any post.
    stacks: tuple[float, ...]
    # What each has really posted: live, as their own ante, and as an ante for the whole table.
    blinds: tuple[float, ...]
    antes: tuple[float, ...]
    dead: tuple[float, ...]
    # From first place down, one for each player. With none, the game is played for chips.
    prizes: tuple[float, ...] = ()

    @cached_property
    def playable(self) -> list[float]:
        """What each can bet, their blind included."""
        posted = zip(self.stacks, self.antes, self.dead, strict=True)
        return [round(stack - ante - dead, 9) for stack, ante, dead in posted]

    @cached_property
    def posted_all(self) -> list[bool]:
        """Who is all-in before the cards are dealt."""
        posted = zip(self.playable, self.blinds, strict=True)
        return [chips <= round(blind, 9) for chips, blind in posted]

    @property
    def is_crowded(self) -> bool:
        """Those who are all-in by their posts leave no room for both a push and a call."""
        posted = sum(self.posted_all)
        return min(2, len(self.stacks) - posted) > MOST_ALL_IN - posted

    @property
    def big_blind_worth(self) -> float:
        """In prize money: the prizes that are still at stake, over all the chips. Else 1."""
        if not self.prizes:
            return 1.0
        return (sum(self.prizes) - len(self.prizes) * min(self.prizes)) / sum(self.stacks)
