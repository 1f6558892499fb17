"""Tournaments, as hands and summaries tell of them. None means that the file does not say."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from handlab.model.money import Money
from handlab.model.problem import Fault

TournamentFormat = Literal["sit-and-go", "spin", "multi-table", "satellite", "freeroll"]

# The most players in a spin, whose prize pool is drawn by lot.
LARGEST_SPIN = 8


@dataclass(slots=True)
class Tournament:
    """The event and the price of one entry, in `currency`."""

    id: str
    name: str | None = None
    currency: str | None = None
    # The whole price, and its parts where the file gives them.
    buy_in: Money | None = None
    prize_part: Money | None = None
    bounty_part: Money | None = None
    fee: Money | None = None
    entrants: int | None = None
    prize_pool: Money | None = None
    # There are bounties, though `bounty_part` may not be given.
    knockout: bool = False
    # Only where the file says it outright. The analysis works out the rest.
    format: TournamentFormat | None = None


@dataclass(slots=True)
class Finish:
    """How one entry ended. `prize` is cash, and 0 for an unpaid finish; a ticket is not cash."""

    player: str
    place: int | None = None
    prize: Money | None = None
    ticket: str | None = None
    ticket_value: Money | None = None


@dataclass(slots=True)
class Summary:
    """A room's tournament summary, reduced to the hero's part in it."""

    site: str
    line: int
    tournament: Tournament
    time: datetime | None = None
    time_assumed: bool = False
    finishes: list[Finish] = field(default_factory=list)
    # Everyone who is out, where the room lists the field.
    standings: list[Finish] = field(default_factory=list)
    # An id from the catalogue, and "NL", "PL" or "FL". None for a mix of games.
    game: str | None = None
    limit: str | None = None
    fault: Fault | None = None
    # Where the file does not say who the hero is, `finishes` are everyone's.
    hero_known: bool = True
    # False where the room says that the reader only watched.
    played: bool = True
    # Tells the hero's entries apart where each has a summary of its own. Else empty.
    entry: str = ""
    re_entries: int = 0
    # Re-buys and add-ons, and what they cost together.
    rebuys: int = 0
    rebuy_cost: Money = 0
    # Won for knockouts, beside the prize.
    bounties: Money | None = None
    # The room gives one sum for the prize and the bounties.
    bounties_in_prize: bool = False
