"""The Poker Hand History format: TOML, with one hand to a .phh file or to a table of a .phhs."""

import datetime
import re
from collections import defaultdict
from decimal import Decimal
from functools import partial

from handlab.formats.format import Format
from handlab.formats.inference.implied_facts import last_line
from handlab.formats.inference.readings import Reading, choose
from handlab.formats.interchange import note
from handlab.formats.interchange.fields import MOST_PLAYERS, distinct_names, smallest_chip
from handlab.formats.interchange.venues import ANY_HOUSE, SIMULATED, site_of
from handlab.formats.parsing import clock
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.reader import Reader
from handlab.formats.phh import document
from handlab.formats.phh.document import Document
from handlab.formats.phh.posts import ForcedBets
from handlab.formats.phh.result import add_result, is_unknown
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN, Card, Cards
from handlab.model.events import Event
from handlab.model.hand import Hand, Limit
from handlab.model.money import CHIPS, CURRENCIES, UNSTATED, Money
from handlab.model.problem import Fault, HandlabError
from handlab.model.source import Source

VARIANTS: dict[str, tuple[str, Limit]] = {
    "NT": ("holdem", "NL"),
    "FT": ("holdem", "FL"),
    "NS": ("short_deck", "NL"),
    "PO": ("omaha", "PL"),
    "FO/8": ("omaha_hilo", "FL"),
    "F7S": ("stud", "FL"),
    "F7S/8": ("stud_hilo", "FL"),
    "FR": ("razz", "FL"),
    "N2L1D": ("deuce_seven_single_draw", "NL"),
    "F2L3D": ("deuce_seven_triple_draw", "FL"),
    "FB": ("badugi", "FL"),
}
_TOURNAMENT = re.compile(r"(?i)tournament|championship|main event|event #\d")


def _cards(text: str) -> Cards:
    """A card of which only the rank or the suit is known counts as unseen."""
    pairs = (text[at : at + 2] for at in range(0, len(text), 2))
    return tuple(UNKNOWN if "?" in card else card for card in pairs)


class PHH(Reader):
    site = "phh"
    house = ANY_HOUSE
    grammar = Grammar("phh")
    short_posts_are_dead = False

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.hand.id_scope = None
        self.hand.claims.awards = False
        self.family = "flop"
        self.street_index = 0
        self.held: defaultdict[str, list[Card]] = defaultdict(list)
        # Cards may be dealt one at a time, so each deal stays open until the next street.
        self.deals: dict[str, Event] = {}
        self.open_board: Event | None = None
        self.have_drawn: set[str] = set()

    def scan(self) -> None:
        self.fields = fields = Document(self.source.text, self.source.line)
        self._read_facts()
        self._read_game()
        self._read_players()
        if note.KEY in fields.values:
            note.follow(fields.values[note.KEY], self.hand, fields.line_of(note.KEY))
        self._read_forced_bets()
        self._read_actions()

    def finish(self) -> None:
        hand = self.hand
        amounts = [seat.stack or 0 for seat in hand.seats] + [e.amount or 0 for e in self.events]
        hand.chip = smallest_chip(amounts, whole=hand.kind != "cash")
        add_result(hand, self.fields)

    def _read_facts(self) -> None:
        hand, fields = self.hand, self.fields
        hand.hand_id = fields.text("hand")
        hand.site = site_of(fields.text("venue")) or self.site
        hand.simulated = hand.site == SIMULATED
        hand.table = fields.text("table")
        hand.table_size = fields.count("seat_count") or None
        symbol = fields.text("currency_symbol")
        hand.currency = fields.text("currency").upper() or CURRENCIES.get(symbol, UNSTATED)
        # PHH has no field that says so.
        if fields.has("level") or (
            hand.currency == UNSTATED and _TOURNAMENT.search(fields.text("event"))
        ):
            hand.kind, hand.currency = "tournament", CHIPS
        self._read_time()

    def _read_time(self) -> None:
        hand, fields = self.hand, self.fields
        year, month, day = map(fields.count, ("year", "month", "day"))
        if year is None or month is None or day is None:
            return
        time = self._time_of_day()
        label = fields.text("time_zone_abbreviation")
        is_local = time is None or all(map(fields.has, ("city", "region", "country")))
        zone = fields.text("time_zone")
        try:
            clock.zone(zone or "UTC")
        except HandlabError:
            zone, is_local = "", True
        at = time or datetime.time()
        self.line = fields.line_of("day")
        hand.time, hand.time_assumed = clock.to_utc(
            (year, month, day, at.hour, at.minute, at.second),
            None if zone else label or (None if is_local else "UTC"),
            zone or self.source.tz,
        )
        hand.time_text = f"{year}-{month:02}-{day:02} {time or ''} {zone or label}".strip()

    def _time_of_day(self) -> datetime.time | None:
        time = self.fields.values.get("time") or None
        try:
            if time is None or isinstance(time, datetime.time):
                return time
            return datetime.time.fromisoformat(self.fields.text("time"))
        except ValueError:
            raise self.fields.wrong("time", "must be a time of day, such as 20:15:00") from None

    def _read_game(self) -> None:
        hand, fields = self.hand, self.fields
        self._require("variant")
        variant = fields.text("variant")
        if variant not in VARIANTS:
            message = f"handlab does not know the PHH variant {variant[:20]!r}"
            raise Fault("unsupported", message, fields.line_of("variant"))
        hand.game, hand.limit = VARIANTS[variant]
        self.family = GAMES[hand.game].family
        bets = ("small_bet", "big_bet") if hand.limit == "FL" else ("min_bet",)
        opening = "bring_in" if self.family == "stud" else "blinds_or_straddles"
        self._require("antes", opening, *bets, "starting_stacks", "actions")

    def _require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.fields.values:
                if "actions" in self.fields.values:
                    raise Fault("unreadable", f"`{key}` is missing", self.source.line)
                last = last_line(self.source)
                raise Fault("incomplete", "the hand is cut off before its `actions`", last)

    def _read_players(self) -> None:
        fields = self.fields
        stacks = [
            None if is_unknown(value) else fields.as_amount("starting_stacks", value)
            for value in fields.items("starting_stacks")
        ]
        count = len(stacks)
        if not 2 <= count <= MOST_PLAYERS:
            raise fields.wrong("starting_stacks", f"must have 2 to {MOST_PLAYERS} entries")
        names = [fields.as_text("players", each) for each in self._each("players", count)]
        numbers = [fields.as_count("seats", each) for each in self._each("seats", count)]
        turns = sum(a >= b for a, b in zip(numbers, numbers[1:] + numbers[:1], strict=True))
        if turns != 1:
            # The order of play is that of the arrays, whatever the seats' numbers.
            numbers = list(range(1, count + 1))
        people = distinct_names(names or [""] * count)
        for number, (name, person), stack in zip(numbers, people, stacks, strict=True):
            self.seat(number, name, stack, anonymous=person is None)
        if self.family != "stud" or numbers[-1] != max(numbers):
            self.hand.button = numbers[-1]

    def _each(self, key: str, count: int) -> list[object]:
        values = self.fields.items(key)
        if values and len(values) != count:
            raise self.fields.wrong(key, f"has {len(values)} entries for {count} players")
        return values

    def _due(self, key: str, signed: bool = False) -> list[Money]:
        """Short arrays and a single ante are not in the specification, but PokerKit takes them."""
        fields, count = self.fields, len(self.seats)
        value = fields.values[key]
        if key == "antes" and not isinstance(value, list):
            return [fields.amount(key)] * count
        due = [fields.as_amount(key, each, signed) for each in fields.items(key)]
        if any(due[count:]):
            raise fields.wrong(key, f"has {len(due)} entries for {count} players")
        return (due + [0] * count)[:count]

    def _read_forced_bets(self) -> None:
        fields, stakes = self.fields, self.hand.stakes
        fixed = self.hand.limit == "FL"
        least = fields.amount("small_bet" if fixed else "min_bet")
        forced = ForcedBets(self.hand)
        trimmed = fields.flag("ante_trimming_status")
        forced.antes(self._due("antes"), trimmed, fields.line_of("antes"))
        if self.family == "stud":
            stakes.bring_in = fields.amount("bring_in")
        else:
            key = "blinds_or_straddles"
            due = self._due(key, signed=True)
            forced.blinds(due, least, fields.line_of(key), self.short_posts_are_dead)
        if fixed:
            stakes.small_bet, stakes.big_bet = least, fields.amount("big_bet")
        elif least != stakes.big_blind:
            stakes.small_bet = least

    def _read_actions(self) -> None:
        fields = self.fields
        actions = fields.items("actions")
        if not all(isinstance(action, str) for action in actions):
            raise fields.wrong("actions", "must be a list of strings")
        text = "".join(" ".join(action.partition("#")[0].split()) + "\n" for action in actions)
        # The grammar counts entries from 1; the file's own lines are put in afterwards.
        lines = [0, *fields.action_lines(), fields.line_of("actions")]
        posts = len(self.events)
        try:
            self.grammar.read(text, 1, self)
        except Fault as fault:
            fault.line = lines[fault.line]
            fault.message = fault.message.replace("unknown line", "unknown action")
            raise
        finally:
            for event in self.events[posts:]:
                event.line = lines[event.line]

    def _player(self, number: str) -> str:
        seats = self.hand.seats
        if not 1 <= int(number) <= len(seats):
            raise Fault("unreadable", f"there is no p{number} among {len(seats)} players")
        return seats[int(number) - 1].name

    def _next_street(self, cards: Cards = ()) -> None:
        self.street_index += 1
        self.deals, self.have_drawn = {}, set()
        self.street(cards)

    def on_deal_hole(self, number: str, cards: str) -> None:
        player = self._player(number)
        held = self.held[player]
        if self.family != "stud":
            self._open_deal(player).cards += _cards(cards)
            held += _cards(cards)
            return
        for card in _cards(cards):
            if len(held) - 2 > self.street_index:
                self._next_street()
            deal = self._open_deal(player)
            if 2 <= len(held) <= 5:
                deal.up += (card,)
            else:
                deal.cards += (card,)
            held.append(card)

    def _open_deal(self, player: str) -> Event:
        if player not in self.deals:
            self.deal(player)
            self.deals[player] = self.events[-1]
        return self.deals[player]

    def on_deal_board(self, cards: str) -> None:
        board = self.open_board
        if board and board is self.events[-1] and self.street_index == 1 and len(board.cards) < 3:
            board.cards += _cards(cards)
        else:
            self._next_street(_cards(cards))
            self.open_board = self.events[-1]

    def on_bring_in(self, number: str) -> None:
        self.add("bring_in", self._player(number))

    def on_fold(self, number: str) -> None:
        self.add("fold", self._player(number))

    def on_check_or_call(self, number: str) -> None:
        self.add("call", self._player(number))

    def on_bet_or_raise(self, number: str, total: str) -> None:
        try:
            amount = self.fields.as_amount("cbr", Decimal(total))
        except Fault as fault:
            raise Fault(fault.verdict, fault.message) from None
        self.add("raise", self._player(number), amount)

    def on_draw(self, number: str, cards: str | None) -> None:
        player = self._player(number)
        if self.family == "draw" and (not self.street_index or player in self.have_drawn):
            self._next_street()
        self.have_drawn.add(player)
        thrown = _cards(cards or "")
        # After an unseen discard, it is not known which cards were kept.
        kept = [] if UNKNOWN in thrown else self.held[player]
        self.held[player] = [card for card in kept if card not in thrown]
        self.add("draw", player, cards=thrown)

    def on_show(self, number: str, cards: str | None) -> None:
        player = self._player(number)
        shown = _cards(cards) if cards else self.held[player]
        # `sm ????` neither shows a hand nor gives it up.
        if known := tuple(card for card in shown if card != UNKNOWN):
            self.add("show", player, cards=known)

    def on_muck(self, number: str) -> None:
        self.add("muck", self._player(number))


class _WithDeadPosts(PHH):
    short_posts_are_dead = True


def read(source: Source) -> Hand:
    """PHH has no dead blind, so converters write one as a live post. Only the result can tell."""
    hand = PHH.read(source)
    posts = (event.amount or 0 for event in hand.events if event.detail == "extra")
    if not any(post < hand.stakes.big_blind for post in posts):
        return hand
    dead = Reading("dead posts", partial(_WithDeadPosts.read, source))
    return choose(hand, [dead], when=["mismatch"])


FORMATS = (
    Format(
        "phh",
        "PHH",
        PHH.grammar.start,
        read,
        split=document.split,
        gist=document.gist,
        goes_on=document.goes_on,
        markers=lambda: ("\n[", "="),
    ),
)
