"""PokerNow's JSON download: one object, with a list of hands whose events go by number."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cache
from typing import Any, ClassVar

from handlab.formats.format import Format, Piece
from handlab.formats.interchange.fields import Fields
from handlab.formats.rooms.pokernow.context import Context
from handlab.formats.rooms.pokernow.freezeouts import with_tournament
from handlab.formats.rooms.pokernow.play import PokerNowReader
from handlab.model.cards import KNOWN_CARDS, Cards
from handlab.model.events import Post
from handlab.model.hand import Limit
from handlab.model.money import CENT, Money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source

_GAMES: dict[str, tuple[str, Limit]] = {
    "th": ("holdem", "NL"),
    "omaha": ("omaha", "PL"),
    "plo8": ("omaha_hilo", "PL"),
    "plo5": ("omaha5", "PL"),
    "plo5hl": ("omaha5_hilo", "PL"),
}
# The events that post a live blind. 4 is a big blind that was missed.
_BLINDS: dict[int | None, Post] = {2: "big_blind", 3: "small_blind", 4: "extra", 6: "straddle"}
_MARKERS = ('"generatedAt"', '"playerId"', '"gameId"', '"hands"')
# These find the parts of a file that is damaged or cut off, which `json` cannot.
_HANDS = re.compile(r'"hands"\s*:\s*\[')
_HAND = re.compile(r'\{\s*"id"\s*:\s*"(\w{1,40})"\s*,\s*"handVersion"')
_BETWEEN_HANDS = re.compile(r"[\s,]*")
_EVENT = re.compile(r'"payload"\s*:')
_ID = r'"{}"\s*:\s*"([\w-]{{1,40}})"'


@cache
def start() -> re.Pattern[str]:
    """From the first key to the list of hands, if its first hand has one of PokerNow's keys.

    The list may itself come first, in a file that another program has saved.
    """
    return re.compile(
        r'(?:\{ ?)?"(?:generatedAt|playerId|gameId)"[^\[{]{0,500}"hands"\s{0,9}:\s{0,9}\['
        r'(?=\s{0,200}(?:\]|\{[^\[]{0,900}"(?:handVersion|bombPot)"))'
        r'|(?:\{ ?)?"hands"\s{0,9}:\s{0,9}\[(?=[\s\S]{0,3000}?"payload"\s{0,9}:)'
    )


def split(text: str) -> Iterator[Piece]:
    """The hands. Raises `Fault` afterwards if the list does not end."""
    viewer, game = (re.search(_ID.format(key), text) for key in ("playerId", "gameId"))
    context = str(Context(viewers=[viewer[1]] if viewer else [], game=game[1] if game else ""))
    hands = _HANDS.search(text)
    at = hands.end() if hands else len(text)
    pieces, line, counted = [], 1, 0
    while (at := _skip(text, at)) < len(text) and text[at] != "]":
        end = _end_of_hand(text, at)
        line += text.count("\n", counted, at)
        pieces.append(Piece(line, text[at:end].rstrip() + "\n", context))
        counted, at = at, end
    yield from with_tournament(pieces, PokerNowJson.read)
    if not pieces:
        raise Fault("unreadable", "this PokerNow download has no hands")
    last_line = text.rstrip().count("\n") + 1
    if at == len(text) and _is_json(pieces[-1].text):
        raise Fault("incomplete", "the download is cut off after this hand", last_line)
    if _EVENT.search(text, at):
        raise Fault("incomplete", "there are events after the end of the list of hands", line)


def _skip(text: str, at: int) -> int:
    between = _BETWEEN_HANDS.match(text, at)
    return between.end() if between else at


def _end_of_hand(text: str, at: int) -> int:
    """A hand that is not JSON runs up to the next, so that it costs no other."""
    following = _HAND.search(text, at + 1)
    end = following.start() if following else len(text)
    try:
        return at + json.JSONDecoder().raw_decode(text[at:end])[1]
    except (ValueError, RecursionError):
        return end


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


class PokerNowJson(PokerNowReader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.in_cents = False
        self.by_number: dict[int, str] = {}

    def scan(self) -> None:
        fields = self._parsed()
        self._read_facts(fields)
        held = self._read_players(fields)
        viewer = self.names.get("".join(self.context.viewers))
        if viewer and held[viewer]:
            self.deal(viewer, held[viewer])
        lines = self._event_lines()
        for item in fields.items("events"):
            self.line = next(lines, self.line)
            event = self._object("payload", self._object("events", item).values.get("payload"))
            number = event.count("type")
            if number not in self._EVENTS:
                raise Fault("unreadable", f"unknown event, of type {number}")
            self._EVENTS[number](self, event)
        for player, cards in held.items():
            if cards and player != viewer:
                self.add("reveal", player, cards=cards)

    def _parsed(self) -> Fields:
        text = self.source.text
        if id := _HAND.match(text):
            # So that a whole copy can take the place of a damaged one.
            self.hand.hand_id = id[1]
        try:
            return self._object("hands", json.loads(text, parse_float=Decimal))
        except json.JSONDecodeError as error:
            last = text.rstrip().count("\n")
            self.line += min(error.lineno - 1, last)
            if error.lineno > last and text.count("{") > text.count("}"):
                raise Fault("incomplete", "the hand is cut off here") from None
            raise Fault("unreadable", f"not JSON: {error.msg}") from None
        except (ValueError, ArithmeticError, RecursionError):
            raise Fault("unreadable", "a number is too large or a list too deep") from None

    def _object(self, key: str, value: object) -> Fields:
        if not isinstance(value, dict):
            raise Fault("unreadable", f"`{key}` must hold objects")
        return Fields(value, self.line)

    def _event_lines(self) -> Iterator[int]:
        line, at, text = self.source.line, 0, self.source.text
        for found in _EVENT.finditer(text):
            line += text.count("\n", at, found.start())
            at = found.start()
            yield line

    def _read_facts(self, fields: Fields) -> None:
        hand = self.hand
        hand.hand_id, hand.table = fields.text("id"), self.context.game
        try:
            since_1970 = timedelta(milliseconds=float(fields.values["startedAt"]))
            moment = datetime(1970, 1, 1, tzinfo=UTC) + since_1970
        except (KeyError, TypeError, ValueError, OverflowError):
            raise fields.wrong("startedAt", "must be a time in milliseconds") from None
        self.set_moment(moment, moment.isoformat(timespec="milliseconds").replace("+00:00", "Z"))
        if (game := fields.text("gameType")) not in _GAMES:
            raise Fault("unsupported", f"unknown game type {game[:30]!r}; import the CSV log")
        hand.game, hand.limit = _GAMES[game]
        self.in_cents = fields.flag("cents")
        if self.in_cents:
            hand.chip = CENT
        hand.stakes.small_blind = self._amount(fields, "smallBlind")
        hand.stakes.big_blind = self._amount(fields, "bigBlind")

    def _read_players(self, fields: Fields) -> dict[str, Cards]:
        """Seat them. Returns the cards that the viewer saw of each, in the hand or after it."""
        players = [self._object("players", item) for item in fields.items("players")]
        held = {}
        for player in sorted(players, key=lambda each: each.count("seat") or 0):
            number, id = player.count("seat"), player.text("id")
            if not (number and id and player.has("stack")):
                raise Fault("unreadable", "a player needs a `seat`, an `id` and a `stack`")
            seat = self.take_seat(number, player.text("name"), id, self._amount(player, "stack"))
            self.by_number[number] = seat.name
            held[seat.name] = _cards(player, "hand")
        if fields.count("dealerSeat") in self.by_number:
            self.hand.button = fields.count("dealerSeat")
        return held

    def _amount(self, fields: Fields, key: str = "value") -> Money:
        return self._scaled(fields.amount(key))

    def _scaled(self, amount: Money) -> Money:
        return amount // 100 if self.in_cents else amount

    def _player(self, event: Fields) -> str:
        return self._in_seat(event.count("seat"))

    def _in_seat(self, number: int | None) -> str:
        """An empty seat gets a name too, for the replay to report."""
        return self.by_number.get(number or 0, f"seat {number}")

    def _chips(self, event: Fields) -> tuple[str, Money, bool]:
        """Who puts in how much, and whether that is all they have."""
        if not event.has("value"):
            raise event.wrong("value", "is missing")
        return self._player(event), self._amount(event), event.flag("allIn")

    def _ante(self, event: Fields) -> None:
        player, amount, all_in = self._chips(event)
        if event.flag("bombPot"):
            self.post(player, "bomb", 0, all_in, dead=amount)
        else:
            self.post(player, "ante", amount, all_in)

    def _blind(self, event: Fields) -> None:
        player, total, all_in = self._chips(event)
        self.blind_to(player, _BLINDS[event.count("type")], total, all_in)

    def _missed_small_blind(self, event: Fields) -> None:
        player, amount, all_in = self._chips(event)
        self.post(player, "extra", 0, all_in, dead=amount)

    def _call(self, event: Fields) -> None:
        player, total, all_in = self._chips(event)
        if event.flag("bombPot"):
            self.post(player, "bomb", 0, all_in, dead=total)
        elif self.largest_bet():
            self.call_to(player, total, all_in)
        else:
            # With nothing to call, the call button bets the minimum.
            self.raise_to(player, total, all_in)

    def _raise(self, event: Fields) -> None:
        self.raise_or_call(*self._chips(event))

    def _check(self, event: Fields) -> None:
        self.add("check", self._player(event))

    def _fold(self, event: Fields) -> None:
        self.add("fold", self._player(event))

    def _board(self, event: Fields) -> None:
        if (run := event.count("run")) not in (1, 2):
            raise event.wrong("run", "must be 1 or 2")
        self.board(run - 1, _cards(event, "cards"))

    def _show(self, event: Fields) -> None:
        self.add("show", self._player(event), cards=_cards(event, "cards"))

    def _uncalled(self, event: Fields) -> None:
        self.add("return", self._player(event), self._amount(event))

    def _win(self, event: Fields) -> None:
        if cards := _cards(event, "cards"):
            self.add("reveal", self._player(event), cards=cards)
        self.add("award", self._player(event), self._amount(event))

    def _bounties(self, event: Fields) -> None:
        balance = 0
        for key, sign in (("paidBounties", -1), ("receivedBounties", 1)):
            for pair in event.items(key):
                if not (isinstance(pair, list) and len(pair) == 2):
                    raise event.wrong(key, "must hold pairs of a seat and an amount")
                seat, amount = event.as_count(key, pair[0]), event.as_amount(key, pair[1])
                self.side_bet(self._in_seat(seat), sign * self._scaled(amount))
                balance += sign * self._scaled(amount)
        if balance:
            self.doubt("mismatch", f"bounties paid and received differ by {spell(abs(balance))}")

    def _notice(self, event: Fields) -> None:
        """The vote on running it twice, or the end of the betting. Neither moves a chip."""

    # PokerNow documents none of these numbers.
    _EVENTS: ClassVar[dict[int | None, Callable[[Any, Fields], None]]] = {
        0: _check,
        1: _ante,
        **dict.fromkeys(_BLINDS, _blind),
        5: _missed_small_blind,
        7: _call,
        8: _raise,
        9: _board,
        10: _win,
        11: _fold,
        12: _show,
        14: _notice,
        15: _notice,
        16: _uncalled,
        18: _bounties,
    }


def _cards(fields: Fields, key: str) -> Cards:
    """Without the nulls that stand for cards which were not shown."""
    cards = tuple(fields.as_text(key, card) for card in fields.items(key) if card is not None)
    if not KNOWN_CARDS.issuperset(cards):
        raise fields.wrong(key, 'must hold cards, such as "As"')
    return cards


FORMATS = (
    Format("pokernow_json", "PokerNow", start, PokerNowJson.read, split, markers=lambda: _MARKERS),
)
