"""What a game is made of."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from handlab.model.cards import RANKS, SUITS

Family = Literal["flop", "stud", "draw", "points", "house"]
Ranking = Literal[
    "high",
    "short_deck",
    "ace_five",
    "eight_or_better",
    "deuce_seven",
    "badugi",
    "high_spade",
    "low_hole_wild",
    "low_target",
    "high_target",
]
Opener = Literal[
    "blinds",  # left of the last blind or straddle; with none, left of the dealer
    "left",  # left of the dealer
    "bring_in",  # the worst card showing
    "showing",  # the best hand showing
    "points",  # the most points showing
]


@dataclass(frozen=True, slots=True)
class Street:
    """Cards are dealt or changed, and a betting round follows."""

    name: str
    down: int = 0
    up: int = 0
    board: int = 0
    # Cards turned that put their rank out of play.
    kill: int = 0
    draw: bool = False
    # Cards that each player must throw away before the next street.
    discard: int = 0
    # Each player may take a card. The street comes round again until all pass.
    hits: bool = False
    opener: Opener = "left"
    big_bet: bool = False


@dataclass(frozen=True)
class Game:
    """A game is a value: `replace(HOLDEM, must_use=2, ...)` is most of Omaha."""

    id: str
    name: str
    family: Family
    streets: tuple[Street, ...]
    # A pot is split evenly between these, among those for which somebody qualifies. The first
    # gets the odd chip.
    sides: tuple[Ranking, ...]
    max_players: int
    # The rules in a few sentences, for `handlab games ID`.
    rules: str
    # Exactly this many hole cards play; None for any.
    must_use: int | None = None
    ranks: str = RANKS
    # An open pair on the second street allows the big bet.
    open_pair_big_bet: bool = False
    # Points games: the low and high totals, in half points, and whether going over is bust.
    targets: tuple[int, int] | None = None
    busts: bool = False

    @cached_property
    def deck(self) -> frozenset[str]:
        return frozenset(rank + suit for rank in self.ranks for suit in SUITS)

    @cached_property
    def board_size(self) -> int:
        return sum(street.board for street in self.streets)

    @cached_property
    def hole_cards(self) -> int:
        """The cards that a player starts with, face down or up."""
        return self.streets[0].down + self.streets[0].up
