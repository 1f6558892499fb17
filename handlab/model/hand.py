"""A hand as its file tells it: facts, events and the room's claims. Nothing here is checked yet."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from handlab.model.events import Event
from handlab.model.house import HouseRules
from handlab.model.money import CENT, UNSTATED, Money
from handlab.model.problem import Fault
from handlab.model.tournament import Finish, Tournament

Limit = Literal["NL", "PL", "FL"]
TableKind = Literal["cash", "tournament", "play"]


@dataclass(slots=True)
class Seat:
    """Seat numbers rise clockwise. Names are as printed, and unique within the hand."""

    number: int
    name: str
    # Before any post. None where the file does not say.
    stack: Money | None
    # Who this is from hand to hand at this site. None for an anonymous or per-hand name.
    person: str | None
    dealt_in: bool = True
    bounty: Money | None = None


@dataclass(slots=True)
class Stakes:
    """0 where the game has no such bet. Fixed limit needs `small_bet` and `big_bet`."""

    small_blind: Money = 0
    big_blind: Money = 0
    ante: Money = 0
    bring_in: Money = 0
    # At no-limit and pot-limit, the smallest bet where that is not the big blind.
    small_bet: Money = 0
    big_bet: Money = 0
    # The most that one player can put into the hand.
    cap: Money = 0


@dataclass(slots=True)
class Claims:
    """What the room says of the result, beside its `return` and `award` events."""

    # False where the format has no awards, so that the replay pays the pots itself.
    awards: bool = True
    # Gross: with rake, fees and house money.
    pot: Money | None = None
    # None: not printed, so it is whatever the awards leave over.
    rake: Money | None = None
    # Jackpot and other drops, taken from the pot beside the rake.
    fees: Money = 0
    # The whole of each board, where the file repeats it in a summary.
    boards: list[tuple[str, ...]] = field(default_factory=list)
    # Final stacks, where the file gives them.
    stacks: dict[str, Money] = field(default_factory=dict)
    line: int = 0


@dataclass(slots=True)
class Hand:
    """One hand. With a `fault` it holds only what was read before the fault."""

    site: str
    line: int
    house: HouseRules
    hand_id: str = ""
    # What else it takes to make the id unique at this site. It must come from the header, so
    # that a cut-off copy has the same. None: the id cannot be trusted, and the text is the key.
    id_scope: str | None = ""
    # In UTC. `time_assumed` if neither the file nor the user gave a zone.
    time: datetime | None = None
    time_text: str = ""
    time_assumed: bool = False
    game: str = ""
    limit: Limit = "NL"
    # Where later streets differ from the first, as in Omaha played no-limit after the flop.
    later_limit: Limit | None = None
    kind: TableKind = "cash"
    # Of the amounts on the table: an ISO code, or `CHIPS`, `PLAY_MONEY` or `UNSTATED`.
    currency: str = UNSTATED
    # The smallest amount into which a pot is split.
    chip: Money = CENT
    stakes: Stakes = field(default_factory=Stakes)
    table: str = ""
    table_size: int | None = None
    # A fast-fold pool, where the table changes with every hand.
    fast: bool = False
    simulated: bool = False
    # Read from a text that bears the note of `handlab export`.
    exported: bool = field(default=False, compare=False)
    # A seat number; the seat may be empty. None: the last seat.
    button: int | None = None
    seats: list[Seat] = field(default_factory=list)
    hero: str | None = None
    # Who was sitting out at the deal, or let their time run out, where the file tells it.
    away: tuple[str, ...] = field(default=(), compare=False)
    events: list[Event] = field(default_factory=list)
    claims: Claims = field(default_factory=Claims)
    tournament: Tournament | None = None
    finishes: list[Finish] = field(default_factory=list)
    fault: Fault | None = None
    # What the reader worked out or chose that no single event shows, such as "buy-in".
    derived: list[str] = field(default_factory=list)

    @property
    def win_rate_unit(self) -> Money:
        """The big blind, else the small bet of a fixed-limit game. 0 if there is neither."""
        return self.stakes.big_blind or (self.stakes.small_bet if self.limit == "FL" else 0)
