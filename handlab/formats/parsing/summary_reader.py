"""What the readers of tournament summaries share."""

import re
from typing import ClassVar, NamedTuple

from handlab.formats.format import Format
from handlab.formats.parsing.clock import to_utc
from handlab.formats.parsing.game_titles import game_and_limit
from handlab.formats.parsing.grammar import Grammar
from handlab.model.money import CURRENCIES, PLAY_MONEY, BadAmount, Money, money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Finish, Summary, Tournament

_NUMBER = r"\d[\d,.]{0,24}"
_UNIT = r"[A-Z]{0,2}[$€£₹¥₮]|[A-Z]{3,4}|SC"
_SUM = re.compile(rf"(?:({_UNIT}) ?)?({_NUMBER}) ?([$€])?(?: ({_UNIT}))?")
_FACE_VALUE = re.compile(rf"[$€£₹¥₮]{_NUMBER}|{_NUMBER}€")
# No grouping leaves one or two digits after a comma.
_DECIMAL_COMMA = re.compile(r"[\d.]{1,24},\d\d?")


class Sum(NamedTuple):
    amount: Money
    currency: str


def read_sum(text: str) -> Sum | None:
    """Read "$4.50", "4,50€", "USD 3,180.00" or "100 FPP". A bare number is play money."""
    found = _SUM.fullmatch(text.strip())
    if not found:
        return None
    before, number, after, code = found.groups()
    if _DECIMAL_COMMA.fullmatch(number):
        number = number.replace(".", "").replace(",", ".")
    unit = code or before or after or PLAY_MONEY
    # Tournament and cash game dollars are spent as dollars.
    return Sum(money(number), CURRENCIES.get(unit[-1] if unit in ("T$", "C$") else unit, unit))


def read_price(text: str) -> tuple[list[Money], str]:
    """The parts of "$4.50/$0.50 USD" or "3€ + 3€ + 1€", and their currency."""
    read = [read_sum(part) for part in re.split(r"[/+]", text)]
    parts = [part for part in read if part]
    if len(parts) < len(read) or len(parts) > 3:
        raise BadAmount(f"{text!r} is not a price")
    named = [part.currency for part in parts if part.currency != PLAY_MONEY]
    return [part.amount for part in parts], named[-1] if named else PLAY_MONEY


class SummaryReader:
    """Builds one `Summary` from a grammar's lines. A room adds its `on_<terminal>` methods."""

    site: ClassVar[str]
    grammar: ClassVar[Grammar]
    # A summary has no seat list.
    seats = ()

    def __init__(self, source: Source) -> None:
        self.source = source
        self.line = source.line
        self.tournament = Tournament("")
        self.summary = Summary(self.site, source.line, self.tournament)

    @classmethod
    def format(cls, room: str) -> Format:
        id, grammar = f"{cls.site}_summary", cls.grammar
        return Format(id, room, grammar.start, cls.read, markers=grammar.markers, summary=True)

    @classmethod
    def read(cls, source: Source) -> Summary:
        reader = cls(source)
        try:
            cls.grammar.read(source.text, source.line, reader)
            reader.finish()
        except BadAmount as error:
            reader.summary.fault = Fault("unreadable", str(error), reader.line)
        except Fault as fault:
            message = fault.message.replace("the hand is", "the summary is", 1)
            reader.summary.fault = Fault(fault.verdict, message, fault.line or reader.line)
        return reader.summary

    def finish(self) -> None:
        """Called after the last line, for what only the whole summary tells."""

    def on_entrants(self, count: str) -> None:
        self.tournament.entrants = int(count.replace(",", ""))

    def on_freeroll(self) -> None:
        self.tournament.buy_in = self.tournament.prize_part = self.tournament.fee = 0

    def on_pool(self, prize: str) -> None:
        self.tournament.prize_pool = self.cash(prize)

    def on_started(self, time: str, zone: str | None = None) -> None:
        fields = tuple(map(int, re.findall(r"\d+", time)))
        self.summary.time, self.summary.time_assumed = to_utc(fields, zone, self.source.tz)

    def set_game(self, title: str) -> None:
        self.summary.game, self.summary.limit = game_and_limit(title)

    def set_price(self, text: str, *orders: tuple[str, ...]) -> None:
        """Take the buy-in. Of `orders`, the one as long as the price names its parts."""
        parts, self.tournament.currency = read_price(text)
        self.tournament.buy_in = sum(parts)
        for order in orders:
            if len(order) == len(parts):
                for name, part in zip(order, parts, strict=True):
                    setattr(self.tournament, name, part)
        self.tournament.knockout = bool(self.tournament.bounty_part)

    def cash(self, text: str) -> Money | None:
        """The amount, if `text` is a sum in the tournament's currency. A freeroll takes any."""
        found = read_sum(text)
        if found and not self.tournament.buy_in and self.tournament.currency in (None, PLAY_MONEY):
            self.tournament.currency = found.currency
        return found.amount if found and found.currency == self.tournament.currency else None

    def award(self, finish: Finish, text: str) -> None:
        """Add cash or a ticket. A sum in another currency cannot be added, so it stays in words."""
        cash = self.cash(text)
        finish.prize = (finish.prize or 0) + (cash or 0)
        if cash is None:
            finish.ticket = f"{finish.ticket} + {text}" if finish.ticket else text
            # In an event's name, a sum may as well be its guarantee as its price.
            face = _FACE_VALUE.search(text)
            if face and re.search(r"(?i)\b(?:ticket|entry)\b", text):
                worth = self.cash(face[0].rstrip(".,"))
                if worth is not None:
                    finish.ticket_value = (finish.ticket_value or 0) + worth
