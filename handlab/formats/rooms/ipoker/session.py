"""An iPoker session as a whole: where each hand lies, and the header that they all need."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from handlab.formats.format import Piece
from handlab.formats.parsing.local_spellings import currency_in, local_money
from handlab.model.hand import Limit
from handlab.model.money import BadAmount, Money
from handlab.model.problem import Fault
from handlab.model.tournament import Finish, Tournament

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# Some clients export a session under <root>, with no code.
START = re.compile(r"<session sessioncode=|<root>(?=\s{0,40}<general>[\s\S]{0,600}?<gametype>)")
ANONYMOUS = re.compile(r"Player \d\d?")

_GAME = re.compile(r"<game\s")
_END = "</game>"
_SESSION_END = re.compile(r"</(?:session|root)>")
# The client does not escape "&", and no entity of a file's own is ever expanded.
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
_AMOUNT = re.compile(r"\d(?:[\d.,' ]{0,24}\d)?")
_TABLE_NUMBER = re.compile(r"\d{7,24}")
# Omaha PL €0.50/€1. The limit is abbreviated in the client's language.
_GAME_TYPE = re.compile(
    r"(?:(?P<game>.{1,60}?) )?"
    r"(?:(?P<NL>NL|SL|БЛ|No [Ll]imit)|(?P<PL>PL|LP|ПЛ|Pot [Ll]imit)|(?P<FL>F?L|Л|(?:Fixed )?Limit))"
    r"(?: (?P<low>[^/]{1,24})/(?P<high>.{1,24}?)(?: Ante .{1,24})?)?"
)
_LIMITS: tuple[Limit, ...] = ("NL", "PL", "FL")


def parse(text: str, recover: bool = False) -> "Element":
    """Raises `Fault` with a line counted from the start of `text`."""
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        recover=recover,
    )
    try:
        text = _BARE_AMPERSAND.sub("&amp;", text.replace("&euro;", "€"))
        data = text.encode("utf-8", "replace")
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Fault("unreadable", f"the XML is damaged: {error.msg}", error.lineno or 1) from None
    if root is None:
        raise Fault("unreadable", "the XML is damaged", 1)
    return root


# This cache saves about 6% of an import of iPoker hands.
@lru_cache(maxsize=1 << 14)
def amount(text: str) -> Money:
    """Read "€1,50" or "RSD 12 500": a number with its currency on either side."""
    found = _AMOUNT.search(text)
    around = text.replace(found[0], "", 1) if found else ""
    if not found or len(around) > 5 or any(each in "-0123456789" for each in around):
        raise BadAmount(f"{text[:30]!r} is not an amount")
    return local_money(found[0])


def split(text: str) -> Iterator[Piece]:
    """Cut at the opening tags, so that a missing closing tag costs no hand but its own."""
    starts = [found.start() for found in _GAME.finditer(text)]
    if not starts:
        raise Fault("unreadable", "this iPoker session has no hands")
    root = parse(text[: starts[0]], recover=True)
    header = {str(each.tag): (each.text or "").strip() for each in root.iterfind("general/*")}
    header["sessioncode"] = root.get("sessioncode", "")
    pieces = list(_pieces(text, starts))
    if '"Player ' in text and f'"{header.get("nickname")}"' not in text:
        header["nickname"] = _anonymous_hero(pieces) or header.get("nickname", "")
    context = json.dumps(header)
    # The session's re-buys are told once, with its first hand.
    yield pieces[0]._replace(context=json.dumps(header | {"first": "yes"}))
    for piece in pieces[1:]:
        yield piece._replace(context=context)


def _pieces(text: str, starts: list[int]) -> Iterator[Piece]:
    header, _, rest = text[: starts[0]].partition("</general>")
    yield from _remains(rest, 1 + header.count("\n"))
    line = 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        game, closed, rest = text[start:end].partition(_END)
        yield Piece(line, game + closed if closed else _within_session(game))
        yield from _remains(rest, line + game.count("\n"))
        line += text.count("\n", start, end)


def _remains(between_hands: str, line: int) -> Iterator[Piece]:
    """What is left of a hand whose opening tag is damaged."""
    if "<action" in between_hands or "<player " in between_hands:
        yield Piece(line, _within_session(between_hands))


def _within_session(text: str) -> str:
    return _SESSION_END.split(text, maxsplit=1)[0].rstrip()


def _anonymous_hero(pieces: list[Piece]) -> str:
    """At an anonymous table, the player whose cards are known even when they fold, if any."""
    votes: Counter[str] = Counter()
    for piece in pieces:
        with suppress(Fault):
            game = parse(piece.text)
            folded = {each.get("player") for each in game.iterfind("round/action[@type='0']")}
            for cards in game.iterfind("round/cards[@type='Pocket']"):
                name = cards.get("player", "")
                if name in folded and "X" not in (cards.text or "X").upper():
                    votes[name] += 1
    return max(votes, key=votes.__getitem__, default="")


@dataclass(frozen=True)
class Session:
    """The fields of a session's <general>."""

    fields: dict[str, str]

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def game_type(self) -> tuple[str, Limit, Money, Money]:
        """The game's name, which may be empty, its limit, and two stakes, which may be 0."""
        if not self["gametype"]:
            raise Fault("unreadable", "the session's header does not give the game")
        found = _GAME_TYPE.fullmatch(self["gametype"])
        if not found:
            raise Fault("unsupported", f"handlab does not play {self['gametype'][:100]}")
        limit = next(each for each in _LIMITS if found[each])
        return found["game"] or "", limit, amount(found["low"] or "0"), amount(found["high"] or "0")

    def table_number(self) -> str:
        numbers = _TABLE_NUMBER.findall(self["tablename"])
        return str(numbers[-1]) if numbers else ""

    def table_currency(self) -> str:
        """<currency> comes last, as it can be the account's."""
        return self["tablecurrency"] or currency_in(self["gametype"]) or self["currency"]

    def tournament(self) -> Tournament | None:
        if not (self["tournamentcode"] or self["tournamentname"] or self["buyin"]):
            return None
        id = self["tournamentcode"] or self.table_number() or self["sessioncode"]
        symbol = currency_in(self["totalbuyin"] + self["buyin"])
        currency = self["tournamentcurrency"] or symbol or self["currency"] or None
        event = Tournament(id, self["tournamentname"] or None, currency)
        event.prize_pool = _stated(self["rewarddrawn"])
        # A ticket or points stand in the place of the parts, but the total gives their worth.
        parts = [_stated(part) for part in self["buyin"].split("+") if "Pts" not in part]
        paid = sorted(part for part in parts if part)
        event.buy_in = sum(paid) if paid else _stated(self["totalbuyin"])
        # The parts come in any order. The fee is the least; a third is a bounty or a jackpot.
        if len(paid) > 1:
            event.fee = paid[0]
        if len(paid) == 2:
            event.prize_part, event.bounty_part = paid[1], 0
        elif len(paid) == 3 and paid[1] == paid[2]:
            event.prize_part, event.bounty_part, event.knockout = paid[1], paid[2], True
        return event

    def rebuy_cost(self, event: Tournament) -> Money:
        """What the hero paid beyond one entry."""
        return max((_stated(self["totalbuyin"]) or 0) - (event.buy_in or 0), 0)

    def finish(self) -> Finish | None:
        """The hero's. Until there is one, the place is 0 or missing."""
        place = self["place"]
        if not (place.isdecimal() and len(place) < 10 and int(place)):
            return None
        return Finish(self["nickname"], int(place), _stated(self["win"]))


@lru_cache(maxsize=16)
def session(context: str) -> Session:
    return Session(json.loads(context or "{}"))


def _stated(text: str) -> Money | None:
    try:
        return amount(text.strip())
    except BadAmount:
        return None
