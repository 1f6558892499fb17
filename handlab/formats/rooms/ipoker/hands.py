"""The iPoker network, whose clients write each session as one XML document."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, cast

from handlab.formats.format import Format
from handlab.formats.inference.button_and_streets import place_dead_button
from handlab.formats.inference.implied_facts import has_the_small_blind, last_line
from handlab.formats.inference.readings import is_sound
from handlab.formats.inference.stakes import fill_blinds, fill_stud_bets
from handlab.formats.parsing.months import month_number
from handlab.formats.parsing.reader import Reader
from handlab.formats.rooms.ipoker.session import ANONYMOUS, START, amount, parse, session, split
from handlab.model.cards import RANKS, SUITS, UNKNOWN, Cards
from handlab.model.events import Event
from handlab.model.house import HouseRules
from handlab.model.money import CENT, PLAY_MONEY, UNSTATED, BadAmount, Money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

HOUSE = HouseRules(
    uncalled=("silent", "in_award"),
    max_rake_percent=8,
    short_raise=("rounds_up", "next_multiple"),
    showing_ties=("seat", "suit"),
    trips_beat_straight=True,
)
# Up to about 2017 a player's `win` usually includes their uncalled bet.
_OLD_HOUSE = replace(HOUSE, uncalled=("in_award", "silent"))

_GAMES = {
    "holdem": "holdem",
    "six plus holdem": "short_deck",
    "omaha": "omaha",
    "7 card stud": "stud",
    "5 card stud": "five_card_stud",
    "razz": "razz",
}
_BY_POCKET = {2: "holdem", 4: "omaha", 5: "omaha5", 6: "omaha6"}
_CARDS = {"X": UNKNOWN} | {
    suit.upper() + spelling: rank + suit
    for suit in SUITS
    for spelling, rank in [*zip(RANKS, RANKS, strict=True), ("10", "T")]
}
_DATE = re.compile(
    r"(\d{1,4})[-./ ](\d\d?|[^\W\d]{3,9})\.?[-./ ](\d{1,4})[ T](\d\d?):(\d\d)(?::(\d\d))?( [AP]M)?"
)
_CLOCK = re.compile(r"<startdate>[^<:]{1,30}:(\d\d(?::\d\d)?)")
_ACTION_NUMBER = re.compile(r'<action\b[^<>]{0,400}? no="(\d{1,9})"')
_STREETS = ("Flop", "Turn", "River")
_GAME_CODE = re.compile(r'<game gamecode="(\d{1,24})"')


@lru_cache(maxsize=1 << 12)
def _cards(text: str) -> Cards:
    """Read "H10 SA X": suit first, and X for a hidden card."""
    for each in text.split():
        if each.upper() not in _CARDS:
            raise Fault("unreadable", f"{each[:30]} is not a card")
    return tuple(_CARDS[each] for each in text.upper().split())


def _number(element: "Element", name: str) -> int:
    text = element.get(name, "")
    if not (text.isdecimal() and len(text) < 10):
        raise Fault("unreadable", f"<{element.tag!s}> has no number for {name}")
    return int(text)


class IPoker(Reader):
    site = "ipoker"
    house = HOUSE

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.session = session(source.context)
        self.stud = False
        self.likely_blinds = (0, 0)
        self.players: dict[str, Element] = {}
        self.put_in: dict[str, Money] = {}
        self.known_cards: set[str] = set()

    def scan(self) -> None:
        text = self.source.text
        if found := _GAME_CODE.match(text):
            # Each country's pool counts for itself, and a client can give two hands one code.
            # The hour is left out, as it depends on the client's zone.
            clock = _CLOCK.search(text)
            self.hand.hand_id = found[1]
            self.hand.id_scope = f"{self.session.table_number()} {clock[1] if clock else ''}"
        if not found or text.endswith("</game>"):
            self._read(text)
            return
        # The hand may be whole but for its closing tags. Only its replay can tell.
        open_round = text.rfind("<round ") > text.rfind("</round>")
        with suppress(Fault):
            self._read(text[: text.rfind(">") + 1] + "</round>" * open_round + "</game>")
            # Actions can be listed by player, so that the cut takes one from the middle.
            numbers = sorted(map(int, _ACTION_NUMBER.findall(text[: text.rfind(">")])))
            gapless = all(b - a <= 1 for a, b in pairwise(numbers))
            if gapless and is_sound(self.hand):
                self.hand.derived.append("closing tags")
                return
        self.line = last_line(self.source)
        raise Fault("incomplete", "the hand is cut off after this line")

    def _read(self, text: str) -> None:
        try:
            game = parse(text)
        except Fault as fault:
            fault.line += self.source.line - 1
            raise
        if not self.hand.hand_id:
            raise Fault("unreadable", "the hand has no game code")
        try:
            self._identify(game)
            for element in self._children(game, "general", "round"):
                if element.tag == "general":
                    self._general(element)
                else:
                    self._round(element)
            self._settle()
        except BadAmount as error:
            raise Fault("unreadable", str(error)) from None

    def _at(self, element: "Element") -> None:
        self.line = self.source.line + cast(int, element.sourceline) - 1

    def _children(self, parent: "Element", *tags: str) -> list["Element"]:
        """All that `parent` holds, which may be nothing but these tags, if any are given."""
        children = list(parent)
        for element in (parent, *children):
            stray = (element.text if element is parent else element.tail) or ""
            if stray.strip():
                self._at(element)
                self.line += stray.count("\n", 0, len(stray) - len(stray.lstrip()))
                raise Fault("unreadable", f"unknown line: {stray.strip()[:200]}")
            if tags and element is not parent and element.tag not in tags:
                self._at(element)
                raise Fault("unreadable", f"unknown element: <{element.tag!s:.200}>")
        return children

    def _identify(self, game: "Element") -> None:
        hand, header = self.hand, self.session
        hand.table = header["tablename"]
        hand.table_size = int(size) if (size := header["tablesize"][:2]).isdecimal() else None
        if tournament := header.tournament():
            self.set_tournament(tournament)
            hand.finishes += filter(None, [header.finish()])
            if header["first"] and (cost := header.rebuy_cost(tournament)):
                self.events.append(
                    Event("rebuy", self.line, header["nickname"], cost, derived=True)
                )
        elif header["mode"] == "fun":
            hand.kind, hand.currency = "play", PLAY_MONEY
        else:
            hand.currency = header.table_currency() or UNSTATED
        title, hand.limit, low, high = header.game_type()
        hand.game = _game(title, game)
        self.stud = "stud" in hand.game or hand.game == "razz"
        if hand.limit != "FL":
            hand.stakes.small_blind, hand.stakes.big_blind = low, high
        elif self.stud:
            hand.stakes.small_bet, hand.stakes.big_bet = low, high
        else:
            # These are the bets, but in some archives the blinds.
            self.likely_blinds = low // 2, low

    def _general(self, general: "Element") -> None:
        for element in self._children(general):
            self._at(element)
            text = (element.text or "").strip()
            if element.tag == "startdate":
                self._set_date(text)
            elif element.tag == "players":
                for player in self._children(element, "player"):
                    self._player(player)
            elif element.tag == "smallblind" and text:
                self.likely_blinds = amount(text), self.likely_blinds[1]
            elif element.tag == "bigblind" and text:
                self.likely_blinds = self.likely_blinds[0], amount(text)

    def _set_date(self, text: str) -> None:
        found = _DATE.fullmatch(text)
        if not found:
            raise Fault("unreadable", f"no such date or time: {text[:50]}")
        first, middle, last, hour, minute, second, half = found.groups()
        year, day = map(int, (first, last) if len(first) == 4 else (last, first))
        month = int(middle) if middle.isdecimal() else month_number(middle)
        if month > 12 or (half and len(first) < 4 and middle.isdecimal()):
            # Only an American client puts the month first.
            month, day = day, month
        hours = int(hour) % 12 + 12 * (half == " PM") if half else int(hour)
        self.set_time(text, None, (year, month, day, hours, int(minute), int(second or 0)))
        if year < 2018 and self.session["uncalled_bet_enabled"] != "true":
            self.hand.house = _OLD_HOUSE

    def _player(self, player: "Element") -> None:
        self._at(player)
        hand, name, number = self.hand, player.get("name", ""), _number(player, "seat")
        if player.get("dealer") == "1":
            hand.button = number
        if not name:
            # An empty seat.
            return
        stack = amount(player.get("chips", ""))
        seat = self.seat(number, name, stack, anonymous=bool(ANONYMOUS.fullmatch(name)))
        seat.dealt_in = False
        self.players[name] = player
        if stack % hand.chip:
            hand.chip = CENT
        if name == self.session["nickname"]:
            hand.hero = name
        for knockout in self._children(player, "knockout"):
            self._at(knockout)
            self.add("bounty", name, amount(knockout.get("tobalance", "")))
            if hand.tournament:
                hand.tournament.knockout = True

    def _round(self, round: "Element") -> None:
        self._at(round)
        number = _number(round, "no")
        elements = self._children(round, "cards", "action")
        dealt = [each for each in elements if each.tag == "cards"]
        if self.stud and number > 2 and all(each.get("player") for each in dealt):
            self.street()
        for element in sorted(dealt, key=lambda each: each.get("board", "")):
            self._at(element)
            self._deal(element, number)
        actions = []
        for element in elements:
            if element.tag == "action":
                self._at(element)
                actions.append((_number(element, "no"), self.line, element))
        for _, self.line, element in sorted(actions, key=lambda action: action[0]):
            self._act(element, number)

    def _deal(self, element: "Element", round: int) -> None:
        name, cards = element.get("player"), _cards(element.text or "")
        if not name:
            second, street = element.get("board") == "board2", element.get("type")
            dealt = sum(event.kind == "street" for event in self.events)
            if not (second or self.stud) and street in _STREETS[dealt + 1 :]:
                self.doubt("illegal", f"the {_STREETS[dealt].lower()} is missing")
            self.board(int(second), cards)
            return
        self._takes_part(name)
        if cards and UNKNOWN not in cards and (not self.stud or round == 2):
            self.known_cards.add(name)
        if self.stud and round < 6:
            self.deal(name, cards[:-1], cards[-1:])
        elif cards.count(UNKNOWN) < len(cards):
            self.deal(name, cards)

    def _takes_part(self, name: str) -> None:
        if seat := self.seats.get(name):
            seat.dealt_in = True

    def _act(self, element: "Element", round: int) -> None:
        name, kind, text = element.get("player", ""), element.get("type"), element.get("sum", "")
        if kind == "7" and text == "DP":
            self.add("protect", name)
            return
        chips = amount(text)
        if kind in ("0", "4", "8", "9") and chips:
            raise Fault("unreadable", f"an action of type {kind} has the amount {text}")
        if kind in ("8", "9"):
            # Notices that a player sits out, or waits for the big blind.
            return
        added = chips - self.bets.get(name, 0) if kind == "23" else chips
        self.put_in[name] = self.put_in.get(name, 0) + added
        if kind == "15":
            self.post(name, "ante", chips)
            return
        self._takes_part(name)
        if kind in ("0", "4"):
            self.events.append(Event("fold" if kind == "0" else "check", self.line, name))
        elif kind in ("1", "2"):
            self._blind(name, kind == "2", chips)
        elif kind == "3":
            self.call(name, chips)
        elif kind == "16":
            self.bring_in(name, chips)
        elif kind in ("5", "6", "23"):
            self.raise_to(name, self.bets.get(name, 0) + added)
        elif kind == "7":
            self.wager(name, chips, all_in=True)
        else:
            raise Fault("unreadable", f"unknown action of type {kind!s:.30}")

    def _blind(self, name: str, big: bool, chips: Money) -> None:
        posted = {event.detail: event.amount or 0 for event in reversed(self.events)}
        full = self.hand.stakes.big_blind or max(posted.get("big_blind", 0), self.likely_blinds[1])
        is_newcomer = self.bets and name not in self.bets
        if not big and is_newcomer and not has_the_small_blind(self.hand, name):
            self.post(name, "extra", 0, dead=chips)
        elif not big:
            self.post(name, "small_blind", chips)
        elif "big_blind" in posted and chips > full:
            self.post(name, "extra", full, dead=chips - full)
        else:
            self.post(name, "big_blind", chips)

    def _settle(self) -> None:
        hand = self.hand
        for event in self.events:
            seat = self.seats.get(event.player)
            if event.detail == "ante" and seat and not seat.dealt_in:
                if event.amount == seat.stack:
                    seat.dealt_in = True
                else:
                    # They paid the ante and then sat out: it stays in the pot, as nobody's.
                    event.kind, event.detail = "drop", ""
        if self.stud:
            fill_stud_bets(hand)
        else:
            fill_blinds(hand, self.likely_blinds)
            place_dead_button(hand)
        self._show_down()
        hand.claims.awards = any("win" in player.attrib for player in self.players.values())
        for name, player in self.players.items():
            self._at(player)
            self._check_bet(name, player.get("bet"))
            won = amount(player.get("win", "0"))
            by_board = [player.get(board) for board in ("board1win", "board2win")]
            if any(by_board) and sum(amount(each or "0") for each in by_board) != won:
                self.doubt("mismatch", f"what {name} wins on each board does not add up")
            if won % hand.chip:
                hand.chip = CENT
            if won:
                hand.claims.line = self.line
                self.add("award", name, won)

    def _show_down(self) -> None:
        """An opponent's cards are in the file only if they were turned over."""
        folded = {event.player for event in self.events if event.kind == "fold"}
        left = [name for name, seat in self.seats.items() if seat.dealt_in and name not in folded]
        for name in left if len(left) > 1 else ():
            if name in self.known_cards:
                self.events.append(Event("show", self.line, name, derived=True))

    def _check_bet(self, name: str, stated: str | None) -> None:
        """`bet` repeats what the player put in, with or without an uncalled bet."""
        ours = self.put_in.get(name, 0)
        if stated is None or amount(stated) == ours:
            return
        matched = max((put for other, put in self.put_in.items() if other != name), default=0)
        # Some clients count a raiser's posts twice, or leave out an ante.
        posts = [e.amount or 0 for e in self.events if e.kind == "post" and e.player == name]
        slips = (*posts, sum(posts), -self.hand.stakes.ante)
        if amount(stated) != min(ours, matched) and amount(stated) - ours not in slips:
            put_in = spell(ours, self.hand.currency)
            self.doubt("mismatch", f"{name} is said to bet {stated}; the actions make it {put_in}")


def _game(title: str, game: "Element") -> str:
    """Where the title gives no game, or just Omaha, the number of hole cards tells."""
    plain = re.sub("['/-]", "", title.lower()).removeprefix("texas ")
    name, hi_lo, _ = plain.partition(" hilo")
    id = "omaha" if "omaha" in name else _GAMES.get(name)
    if id == "omaha" or not name or name.startswith("lh "):
        pocket = game.findtext("round/cards[@type='Pocket']") or ""
        id = _BY_POCKET.get(len(pocket.split()), id or "holdem")
    if id is None or (hi_lo and not id.startswith(("omaha", "stud"))):
        raise Fault("unsupported", f"handlab does not play {title}")
    return id + "_hilo" * bool(hi_lo)


FORMATS = (
    Format(
        "ipoker",
        "iPoker",
        lambda: START,
        IPoker.read,
        split,
        markers=lambda: ("<session ", "<root>"),
    ),
)
