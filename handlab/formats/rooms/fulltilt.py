"""Full Tilt, until it moved to PokerStars' software in 2016."""

import re
from typing import NamedTuple

from handlab.formats.inference.implied_facts import is_torn, spent
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.months import month_number
from handlab.formats.parsing.reader import cards
from handlab.formats.rooms.plain_style import PlainStyleReader
from handlab.model.events import Event
from handlab.model.hand import Limit
from handlab.model.house import HouseRules
from handlab.model.money import CENT, CURRENCIES, ONE, PLAY_MONEY, Money, money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament

HOUSE = HouseRules(uncalled=("silent",), short_raise=("whole_bet",), showing_ties=("seat", "suit"))

_GAMES = {
    "Hold'em": "holdem",
    "Irish": "irish",
    "Omaha": "omaha",
    "5 Card Omaha": "omaha5",
    "6 Card Omaha": "omaha6",
    "Courchevel": "courchevel",
    "Stud": "stud",
    "7 Card Stud": "stud",
    "5 Card Stud": "five_card_stud",
    "Razz": "razz",
    "5 Card Draw": "five_card_draw",
    "2-7 Single Draw": "deuce_seven_single_draw",
    "2-7 Triple Draw": "deuce_seven_triple_draw",
    "A-5 Triple Draw": "ace_five_triple_draw",
    "Badugi": "badugi",
}
_LIMITS: dict[str, Limit] = {
    "No Limit": "NL", "NL": "NL", "Pot Limit": "PL", "PL": "PL", "Limit": "FL", "FL": "FL"
}  # fmt: skip
_RUNS = {"1": "FIRST", "2": "SECOND"}
_SCALES = {"K": 10**3, "M": 10**6, "B": 10**9}
# From these big blinds up, pots are split in larger chips than a cent.
_CHIPS = ((40 * CENT, 5 * CENT), (50 * ONE, 50 * CENT))
_PRICE = re.compile(r"([$€£]?)(\d[\d,.]*)(?: \+ [$€£]?(\d[\d,.]*))? ")
_SIZE = re.compile(r"(\d\d?) max")


class _Terms(NamedTuple):
    """What a header says after the table."""

    # Cap, limit and title.
    game: tuple[str, ...]
    symbol: str
    # Low, high and ante.
    stakes: tuple[str, ...]
    # Time, zone and date.
    when: tuple[str, ...]
    partial: bool


def _terms(fields: tuple[str, ...]) -> _Terms:
    """The game stands before or after the stakes. A second time is New York's, and is preferred."""
    before, symbol, stakes, after = fields[:3], fields[3], fields[4:7], fields[7:10]
    local, eastern, partial = fields[10:13], fields[13:16], fields[16]
    game, when = before if any(before) else after, eastern if any(eastern) else local
    return _Terms(game, symbol, stakes, when, bool(partial))


def _game(title: str) -> str | None:
    base, hi_lo, _ = title.replace("Hi/Lo", "H/L").partition(" H/L")
    game = _GAMES.get(base.removesuffix(" Hi"))
    return f"{game}_hilo" if game and hi_lo else game


def _stake(text: str | None) -> Money:
    """Read "1,500" or "50K"."""
    return money(text.rstrip("KMB")) * _SCALES.get(text[-1], 1) if text else 0


def _event(id: str, name: str) -> Tournament:
    """A name may begin with the price, or with a guarantee, which is none."""
    event = Tournament(id, name, knockout="KO" in name.split() or "Knockout" in name)
    if "Freeroll" in name:
        event.buy_in = event.prize_part = event.fee = 0
    elif found := _PRICE.match(name):
        symbol, first, fee = found.groups()
        event.currency = PLAY_MONEY if "Play Money" in name else CURRENCIES.get(symbol)
        if event.currency and fee:
            event.buy_in, event.fee = money(first) + money(fee), money(fee)
            event.prize_part = None if event.knockout else money(first)
        elif event.currency and ("Sit & Go" in name or "Matrix" in name):
            event.buy_in = money(first)
    return event


class FullTilt(PlainStyleReader):
    site = "fulltilt"
    house = HOUSE
    grammar = Grammar("fulltilt")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.runs = 1
        self.summary_folds: list[str] = []

    def on_cash_header(self, id: str, table: str, notes: str | None, *rest: str) -> None:
        hand, terms = self.hand, _terms(rest)
        hand.currency = CURRENCIES.get(terms.symbol, PLAY_MONEY)
        if hand.currency == PLAY_MONEY:
            hand.kind, hand.chip = "play", ONE
        self._begin(id, table, notes or "", terms)

    def on_tournament_header(
        self, id: str, name: str, number: str, table: str, notes: str | None, *rest: str
    ) -> None:
        self.set_tournament(_event(number, name))
        self.hand.fast = "Rush" in name
        self._begin(id, table, notes or "", _terms(rest))

    def _begin(self, id: str, table: str, notes: str, terms: _Terms) -> None:
        hand = self.hand
        hand.hand_id, hand.table = id, table
        size = _SIZE.search(notes)
        hand.table_size = int(size[1]) if size else 2 if "heads up" in notes else None
        self._set_time(*terms.when)
        cap, limit, title = terms.game
        if not title:
            raise Fault("unreadable", "the header names no game")
        low, high, ante = map(_stake, terms.stakes)
        self.set_game(title, _game(title), _LIMITS[limit], low, high)
        hand.stakes.ante, hand.stakes.cap = ante, _stake(cap)
        if terms.partial:
            raise Fault("incomplete", "the room marks this hand as partial")

    def _set_time(self, time: str, zone: str, date: str) -> None:
        if date[0].isdigit():
            year, month, day = map(int, date.split("/"))
        else:
            _, name, *numbers = date.replace(",", "").split()
            month = month_number(name)
            day, year = map(int, numbers)
        clock = (*map(int, time.split(":")), 0)[:3]
        self.set_time(f"{date} {time}", zone, (year, month, day, *clock))

    def on_seats(self, size: str) -> None:
        self.hand.table_size = int(size)

    def on_live_post(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "extra", money(amount), bool(all_in))

    on_dead_post = PlainStyleReader.post_dead

    def on_button(self, number: str) -> None:
        self.hand.button = int(number)

    def on_hole_cards(self) -> None:
        if not self.seats:
            raise Fault("incomplete", "the seats and stacks are missing", self.source.line + 1)

    on_first_street = on_hole_cards

    def on_street(self, run: str | None, before: str | None, text: str) -> None:
        self.runs = max(self.runs, int(run or 1))
        if not before and len(first := self._boards.get(0, ())) == 1:
            # Courchevel's flop leaves out the card that was turned before it.
            before = first[0]
        super().on_street(_RUNS.get(run or ""), before, text)

    def on_next_street(self, shared: str | None = None) -> None:
        self.streets += 1
        self.street(cards(shared or ""))

    def on_throw_away(self, player: str, text: str | None) -> None:
        if text:
            self.add("discard", player, cards=cards(text))

    def on_bet(self, player: str, amount: str, all_in: str | None) -> None:
        super().on_bet(player, amount, all_in)
        self._note_cap(player, all_in)

    def on_raise_to(self, player: str, to: str, all_in: str | None) -> None:
        self.raise_to(player, money(to), bool(all_in))
        self._note_cap(player, all_in)

    def on_call(self, player: str, amount: str, all_in: str | None) -> None:
        super().on_call(player, amount, all_in)
        self._note_cap(player, all_in)

    def _note_cap(self, player: str, all_in: str | None) -> None:
        """Headers from 2013 on do not give the cap."""
        if all_in and all_in.endswith("capped") and not self.hand.stakes.cap:
            self.hand.stakes.cap = spent(self.events)[player]

    def on_player_chat(self, player: str) -> None:
        """A line that begins like one of the room's own is chat only from a player of that name."""
        if player not in self.seats:
            if is_torn(self.source, self.line):
                raise Fault("incomplete", "the hand is cut off in this line")
            raise Fault("unreadable", f"unknown line that begins with {player}:")

    def on_no_deal(self) -> None:
        self.on_hole_cards()
        self.on_cancelled()

    def on_run_summary(self) -> None:
        self.in_summary.clear()

    def on_seat_folded(self, player: str) -> None:
        super().on_seat_folded(player)
        self.summary_folds.append(player)

    def on_seat_side_pot(self, player: str, amount: str) -> None:
        self.on_seat_result(player, None, amount)

    def finish(self) -> None:
        if len(self.hand.claims.boards) < self.runs > 1:
            self.in_summary.clear()
        if not self.collected:
            self._restore_ending()
        super().finish()
        stakes = self.hand.stakes
        for least, chip in _CHIPS if self.hand.kind == "cash" else ():
            is_whole = not any(won % chip for won in self.collected.values())
            if (stakes.big_blind or stakes.small_bet) >= least and is_whole:
                self.hand.chip = chip

    def _restore_ending(self) -> None:
        """With the line for the win, the client can lose the last fold or the last cards."""
        claims = self.hand.claims
        folded = {event.player for event in self.events if event.kind == "fold"}
        missing = [player for player in self.summary_folds if player not in folded]
        dealt = len(self._boards.get(0, ()))
        if len(missing) == 1:
            self.events.append(Event("fold", claims.line, missing[0], derived=True))
        elif len(claims.boards) == 1 and dealt >= 3:
            for card in claims.boards[0][dealt:]:
                self.events.append(Event("street", claims.line, cards=(card,), derived=True))


FORMATS = (FullTilt.format("fulltilt", "Full Tilt"),)
