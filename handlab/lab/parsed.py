"""`handlab.read`: the hands of files, one at a time, without a store."""

import os
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from handlab.display.hand.view import HandView
from handlab.files import AnyPath, sources, sources_in
from handlab.formats.export.payouts import pot_payouts
from handlab.formats.parsing import clock
from handlab.formats.registry import formats
from handlab.model.cards import Cards
from handlab.model.money import Money, plain
from handlab.model.problem import HandlabError, Problem
from handlab.model.source import Source
from handlab.rules.steps import Step
from handlab.text.escaping import printable


class ParsedEvent(NamedTuple):
    """One thing that happened. docs/reading.md lists the kinds, and what `amount` is for each."""

    kind: str
    player: str | None
    amount: Decimal | None
    line: int
    street: str
    cards: Cards
    detail: str | None
    all_in: bool
    # The file does not print it; it follows from what the file does print.
    derived: bool


class ParsedPot(NamedTuple):
    """The main pot or a side pot, before rake and fees."""

    amount: Decimal
    # Its part of the rake and fees.
    fees: Decimal
    contenders: tuple[str, ...]
    winners: tuple[str, ...]


class ParsedHand(HandView):
    """A hand of any verdict. One that does not count has no `pots` and no `nets`."""

    @property
    def hand_id(self) -> str | None:
        return self._hand.hand_id or None

    @property
    def site(self) -> str:
        return self._hand.site

    @property
    def time(self) -> datetime | None:
        """In UTC."""
        return self._hand.time

    @property
    def game(self) -> str | None:
        return self._hand.game or None

    @property
    def currency(self) -> str:
        """Of every amount but a bounty or a re-buy: an ISO code, `chips`, `play` or `unstated`."""
        return self._hand.currency

    @property
    def hero(self) -> str | None:
        return self._hand.hero

    @property
    def stacks(self) -> dict[str, Decimal | None]:
        """Of the players who were dealt in, before any post."""
        return {seat.name: _maybe(seat.stack) for seat in self._hand.seats if seat.dealt_in}

    @property
    def derived(self) -> list[str]:
        """What the file leaves out and was worked out, and which of several readings was taken."""
        return list(self.outcome.derived)

    @cached_property
    def events(self) -> list[ParsedEvent]:
        """In order, and the same whatever the room's wording. They end at any fault."""
        return [_event(step) for step in self._steps]

    @property
    def pots(self) -> list[ParsedPot]:
        """The main pot first."""
        return [
            ParsedPot(
                amount=_decimal(pot.amount),
                fees=_decimal(pot.fees),
                contenders=tuple(player.name for player in pot.contenders),
                winners=tuple(player.name for player in pot.contenders if paid.get(player)),
            )
            for pot, paid in zip(self.outcome.pots, pot_payouts(self.outcome), strict=False)
        ]

    @property
    def nets(self) -> dict[str, Decimal | None]:
        """What each player won or lost, after rake. None where the file hides who won."""
        return {player.name: _maybe(player.net) for player in self.outcome.players}


class ParsedHands(Iterator[ParsedHand]):
    """What `read` gives. `problems` and `summaries` grow as it is gone through."""

    def __init__(self, found: Iterator[Source | Problem]) -> None:
        self._found = found
        # Those of whole files, and of text that is in no hand. A hand's own is its `problem`.
        self.problems: list[Problem] = []
        # How many tournament summaries were passed over.
        self.summaries = 0

    def __next__(self) -> ParsedHand:
        for each in self._found:
            if isinstance(each, Problem):
                self.problems.append(each)
                warnings.warn(printable(str(each)), stacklevel=2)
            elif formats()[each.format].summary:
                self.summaries += 1
            else:
                return ParsedHand(each)
        raise StopIteration

    def __repr__(self) -> str:
        return "<hands, read as they are asked for: use a `for` loop, `next` or `list`>"


def read(
    paths: AnyPath | Iterable[AnyPath] | None = None,
    *,
    text: str | None = None,
    hero: str | Iterable[str] = (),
    tz: str | None = None,
) -> ParsedHands:
    """The hands in files, folders and zips, or in pasted `text`, one at a time. Nothing is stored.

    A bad hand comes too, with its `verdict` and `problem`. A file without hands gives a warning.
    """
    heroes = (hero,) if isinstance(hero, str) else tuple(hero)
    if tz:
        clock.zone(tz)
    if text is not None and paths is None:
        return ParsedHands(sources_in(text, heroes=heroes, tz=tz))
    if text is not None or paths is None:
        raise HandlabError("give either paths or `text=`")
    if isinstance(paths, str) and "\n" in paths and not os.path.lexists(paths):
        raise HandlabError("this is no path; give pasted hands as `text=`")
    return ParsedHands(sources(paths, heroes, tz))


def _event(step: Step) -> ParsedEvent:
    event = step.event
    return ParsedEvent(
        kind=event.kind,
        player=event.player or None,
        amount=_maybe(step.added if event.kind == "post" else event.amount),
        line=event.line,
        street=step.street_name,
        cards=event.cards + event.up,
        detail=event.detail or None,
        all_in=event.all_in,
        derived=event.derived,
    )


def _decimal(amount: Money) -> Decimal:
    return Decimal(plain(amount))


def _maybe(amount: Money | None) -> Decimal | None:
    return None if amount is None else _decimal(amount)
