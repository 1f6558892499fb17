"""Reads the lines of `partypoker_parts.lark`, for both of partypoker's formats."""

import re

from handlab.formats.inference.implied_facts import has_the_small_blind, last_line
from handlab.formats.inference.stakes import fill_blinds, fill_stud_bets
from handlab.formats.parsing.local_spellings import local_money
from handlab.formats.parsing.months import month_number
from handlab.formats.parsing.reader import Reader, read_cards
from handlab.model.cards import Cards
from handlab.model.events import Event
from handlab.model.hand import Limit
from handlab.model.house import HouseRules
from handlab.model.money import CENT, PLAY_MONEY, Money
from handlab.model.problem import Fault
from handlab.model.source import Source

HOUSE = HouseRules(
    uncalled=("in_award", "silent"),
    max_rake_percent=8,
    raise_over_all_ins=True,
    short_raise=("half_bet", "whole_bet", "next_multiple", "rounds_up"),
    showing_ties=("seat", "suit"),
    trips_beat_straight=True,
)
# The names at anonymous tables and in exports, which are given afresh in every hand.
ALIAS = re.compile(r"Player\d\d?")

_GAMES = {
    "holdem": "holdem",
    "short deck": "short_deck",
    "short deck holdem": "short_deck",
    "omaha": "omaha",
    "omaha hi-lo": "omaha_hilo",
    "5 card omaha": "omaha5",
    "7 card stud": "stud",
    "7 card stud hi-lo": "stud_hilo",
}
_LIMITS: dict[str | None, Limit] = {"NL": "NL", "PL": "PL"}
_WORDS = re.compile(r"[^\s,]+")


def listed_cards(text: str) -> Cards:
    """Read "As, Kd"."""
    return read_cards(text.replace(",", " "))


class PartyStyleReader(Reader):
    site = "partypoker"
    house = HOUSE

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.stud = False
        self.streets = 0
        self.dealt_to: set[str] = set()
        self.likely_blinds = (0, 0)

    def set_game(self, title: str, limit: str | None, when: str) -> None:
        """`when` is "Friday, March 9, 20:15:02 CET 2012", with or without the zone."""
        hand = self.hand
        _, month, day, clock, *zone, year = _WORDS.findall(when)
        fields = (int(year), month_number(month), int(day), *map(int, clock.split(":")))
        self.set_time(when, zone[0] if zone else None, fields)
        hand.time_text = when
        name = title.strip().lower().replace("'", "").replace("/", "-")
        name = name.removeprefix("texas ").removesuffix(" hi")
        if name not in _GAMES:
            raise Fault("unsupported", f"handlab does not play {title}")
        hand.game, hand.limit = _GAMES[name], _LIMITS.get(limit, "FL")
        self.stud = "stud" in name

    def set_table(self, name: str, kind: str) -> None:
        hand = self.hand
        hand.table = name
        if kind == "Play" and hand.tournament:
            hand.tournament.currency = PLAY_MONEY
        elif kind == "Play":
            hand.kind, hand.currency = "play", PLAY_MONEY

    def add_seat(self, number: int, name: str, stack: Money | None) -> None:
        self.seat(number, name, stack, anonymous=bool(ALIAS.fullmatch(name)))
        if stack and stack % self.hand.chip:
            self.hand.chip = CENT

    def actor(self, name: str) -> str:
        """The seat's name for whoever a line says has acted."""
        return name

    def on_player_count(self, size: str | None) -> None:
        self.hand.table_size = int(size) if size else None

    def on_sits_out(self, name: str) -> None:
        self.mark_away(name)

    def on_ante(self, player: str, amount: str) -> None:
        self.post(player, "ante", local_money(amount))

    def on_blind(self, player: str, role: str, amount: str) -> None:
        posted = local_money(amount)
        if role == "big blind + dead":
            live = min(posted, self.hand.stakes.big_blind or self.largest_bet() or posted)
            self.post(player, "extra", live, dead=posted - live)
        elif role == "small blind":
            # A second small blind is a newcomer's, and live.
            newcomer = (
                self.bets and player not in self.bets and not has_the_small_blind(self.hand, player)
            )
            self.post(player, "extra" if newcomer else "small_blind", posted)
        elif role == "big blind":
            self.post(player, "big_blind", posted)
        else:
            self.post(player, "straddle" if role == "straddle" else "button_blind", posted)

    def on_dealt(self, player: str, cards: str) -> None:
        dealt = listed_cards(cards)
        # A converter that prints everyone's cards has no hero.
        self.dealt_to.add(player)
        self.hand.hero = player if len(self.dealt_to) == 1 else None
        if self.stud and self.streets < 4:
            self.deal(player, dealt[:-1], dealt[-1:])
        else:
            self.deal(player, dealt)

    def on_street(self, cards: str) -> None:
        self.streets += 1
        self.street(listed_cards(cards))

    def on_stud_street(self) -> None:
        self.streets += 1
        self.street()

    def on_bring_in(self, player: str, amount: str) -> None:
        self.bring_in(self.actor(player), local_money(amount))

    def on_fold(self, player: str, full_stop: str | None) -> None:
        player = self.actor(player)
        self.events.append(Event("fold", self.line, player))

    def on_check(self, player: str, full_stop: str | None) -> None:
        player = self.actor(player)
        self.events.append(Event("check", self.line, player))

    def on_call(self, player: str, amount: str) -> None:
        self.call(self.actor(player), local_money(amount))

    def on_bet(self, player: str, amount: str) -> None:
        player = self.actor(player)
        if self.streets and any(self.bets.values()):
            self.doubt("illegal", f"{player} bets, but there is already a bet to raise")
        self.raise_to(player, self.bets.get(player, 0) + local_money(amount))

    def fill_stakes(self) -> None:
        if self.stud:
            self.hand.button = None
            fill_stud_bets(self.hand)
        else:
            fill_blinds(self.hand, self.likely_blinds)

    def cut_off(self) -> Fault:
        return Fault("incomplete", "the hand is cut off after this line", last_line(self.source))
