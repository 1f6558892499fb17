"""What every room's reader builds on: from matched lines to a `Hand`."""

import re
from functools import lru_cache
from typing import ClassVar

from handlab.formats.format import Format
from handlab.formats.parsing.clock import to_utc
from handlab.formats.parsing.grammar import Grammar
from handlab.model.cards import KNOWN_CARDS, RANKS, UNKNOWN, Cards
from handlab.model.events import Event, Kind, Post
from handlab.model.hand import Hand, Seat
from handlab.model.house import HouseRules
from handlab.model.money import CHIPS, CURRENCIES, ONE, Money
from handlab.model.problem import Fault, Verdict
from handlab.model.source import Source
from handlab.model.tournament import Tournament

_DIGITS = re.compile(r"\d+")
_IN_THE_HAND = frozenset(("post", "deal", "fold", "check", "call", "bet", "raise", "bring_in"))

# For seats and dates, which come again and again. A look-up is quicker than `int`.
whole = lru_cache(maxsize=1 << 9)(int)


class Reader:
    """Builds one hand. A subclass has an `on_<terminal>` method for each line that matters.

    It keeps each player's total for the street, so that any dialect of amounts can be turned
    into the one meaning that events have.
    """

    site: ClassVar[str]
    house: ClassVar[HouseRules]
    grammar: ClassVar[Grammar]

    def __init__(self, source: Source) -> None:
        self.source = source
        self.line = source.line
        self.hand = Hand(self.site, source.line, self.house)
        self.events = self.hand.events
        self.seats: dict[str, Seat] = {}
        # Live chips put in on this street.
        self.bets: dict[str, Money] = {}
        # Seats that are dealt in only if they turn out to post, act or get cards: those that
        # the file marks as away, and those of rooms that may leave the mark out.
        self.sitting_out: set[str] = set()
        self.maybe_out: set[str] = set()
        # Not in the seat list, but seen to come or go, so that they may chat.
        self.bystanders: set[str] = set()

    @classmethod
    def format(cls, id: str, room: str) -> Format:
        return Format(id, room, cls.grammar.start, cls.read, markers=cls.grammar.markers)

    @classmethod
    def read(cls, source: Source) -> Hand:
        return cls(source).read_all()

    def read_all(self) -> Hand:
        """Never raises for bad input: the hand carries the fault."""
        try:
            self.scan()
            self.finish()
        except Fault as fault:
            fault.line = fault.line or self.line
            self.hand.fault = fault.with_traceback(None)
        return self.hand

    def scan(self) -> None:
        self.grammar.read(self.source.text, self.source.line, self)

    def finish(self) -> None:
        """Called after the last line. Fills in what only the whole hand can tell."""
        if self.sitting_out or self.maybe_out:
            playing = {event.player for event in self.events if event.kind in _IN_THE_HAND}
            for name in (self.sitting_out | self.maybe_out) - playing:
                self.seats[name].dealt_in = False
            if any(self.seats[name].stack for name in self.maybe_out - self.sitting_out - playing):
                # It looks just the same if the line of their fold was lost.
                self.hand.derived.append("sitting out")

    def doubt(self, verdict: Verdict, message: str) -> None:
        """Note that the file contradicts itself ("illegal" or "mismatch"), and read on.

        The replay reports this unless it finds an earlier cause.
        """
        self.hand.fault = self.hand.fault or Fault(verdict, message, self.line)

    def set_time(self, text: str, zone: str | None = None, fields: tuple[int, ...] = ()) -> None:
        """`text` is as printed. Give `fields` unless it is six numbers from year to second."""
        fields = fields or (*map(whole, _DIGITS.findall(text)), 0)[:6]
        hand = self.hand
        hand.time, hand.time_assumed = to_utc(fields, zone, self.source.tz)
        hand.time_text = f"{text} {zone}" if zone else text

    def set_tournament(self, tournament: Tournament) -> None:
        hand = self.hand
        hand.tournament, hand.kind, hand.currency, hand.chip = tournament, "tournament", CHIPS, ONE

    def note_prize_currency(self, symbol: str | None) -> None:
        """A freeroll's header names no currency, but its prizes and bounties do."""
        if (event := self.hand.tournament) and not event.currency:
            event.currency = CURRENCIES.get(symbol or "")

    def seat(self, number: int, name: str, stack: Money | None, anonymous: bool = False) -> Seat:
        if name in self.seats:
            raise Fault("unreadable", f"two players are called {name}")
        seat = self.seats[name] = Seat(number, name, stack, None if anonymous else name)
        self.hand.seats.append(seat)
        return seat

    def mark_away(self, name: str) -> None:
        (self.sitting_out if name in self.seats else self.bystanders).add(name)

    def post(
        self, player: str, role: Post, amount: Money, all_in: bool = False, dead: Money = 0
    ) -> None:
        """`amount` is the live part, or the ante."""
        if role == "ante":
            # Few headers give the ante, and a short stack may post less.
            stakes = self.hand.stakes
            if amount > stakes.ante:
                stakes.ante = amount
        elif role != "table_ante":
            self.bets[player] = self.bets.get(player, 0) + amount
        self.events.append(Event("post", self.line, player, amount, all_in, (), (), dead, role))

    def street(self, cards: Cards = ()) -> None:
        self.bets = {}
        self.events.append(Event("street", self.line, "", None, False, cards))

    def board(self, number: int, cards: Cards) -> None:
        """New cards for board `number`, from 0. The first board's cards begin a street."""
        if number:
            self.events.append(Event("board", self.line, cards=cards, board=number))
        else:
            self.street(cards)

    def deal(self, player: str, down: Cards = (), up: Cards = ()) -> None:
        self.events.append(Event("deal", self.line, player, None, False, down, up))

    def bring_in(self, player: str, amount: Money, all_in: bool = False) -> None:
        stakes = self.hand.stakes
        # Few headers give it. `stakes.fill_stud_bets` corrects one that was all-in.
        stakes.bring_in = stakes.bring_in or amount
        self.bets[player] = amount
        self.events.append(Event("bring_in", self.line, player, amount, all_in))

    def call(self, player: str, added: Money, all_in: bool = False) -> None:
        self.bets[player] = self.bets.get(player, 0) + added
        self.events.append(Event("call", self.line, player, added, all_in))

    def raise_to(self, player: str, total: Money, all_in: bool = False) -> None:
        """A bet or a raise, by the player's total for the street."""
        self.bets[player] = total
        self.events.append(Event("raise", self.line, player, total, all_in))

    def wager(self, player: str, added: Money, all_in: bool = False) -> None:
        """Chips added, where the room does not say whether they call, bet or raise."""
        total = self.bets.get(player, 0) + added
        if total > self.largest_bet():
            self.raise_to(player, total, all_in)
        else:
            self.call(player, added, all_in)

    def largest_bet(self) -> Money:
        """The amount to match on this street, counting a short big blind as a full one."""
        largest = max(self.bets.values(), default=0)
        if 0 < largest < self.hand.stakes.big_blind and all(
            e.kind != "street" for e in self.events
        ):
            return self.hand.stakes.big_blind
        return largest

    def add(
        self, kind: Kind, player: str = "", amount: Money | None = None, cards: Cards = ()
    ) -> None:
        """Any other event: a fold, check, draw, show, muck, return, award and so on."""
        self.events.append(Event(kind, self.line, player, amount, False, cards))


def read_cards(text: str) -> Cards:
    """Read "As Kd". Anything else in a card's place, such as "XX", is an unseen card."""
    words = text.split()
    if KNOWN_CARDS.issuperset(words):
        return tuple(words)
    return tuple(card if card[0] in RANKS else UNKNOWN for card in words)
