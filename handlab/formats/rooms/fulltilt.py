"""Full Tilt, until it moved to PokerStars' software in 2016."""

import re
from typing import Any

from handlab.formats.inference.implied_facts import spent
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.months import month_number
from handlab.formats.parsing.reader import read_cards
from handlab.formats.rooms.plain_style import PlainStyleReader
from handlab.model.events import Event
from handlab.model.hand import Limit
from handlab.model.house import HouseRules
from handlab.model.money import CENT, CURRENCIES, ONE, PLAY_MONEY, Money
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
_SCALES = {"K": 10**3, "M": 10**6, "B": 10**9}
# From these big blinds up, pots are split in larger chips than a cent.
_CHIPS = ((40 * CENT, 5 * CENT), (50 * ONE, 50 * CENT))
_PRICE = re.compile(r"([$€£]?)(\d[\d,.]*)(?: \+ [$€£]?(\d[\d,.]*))? ")
# The parts of the grammar's GAME.
_CAP_LIMIT_TITLE = re.compile(
    rf"(?:\D?(?P<cap>\d.*?) )?(?:Cap |CAP )?(?P<limit>{'|'.join(_LIMITS)}) (?P<title>.+)"
)
_SIZE = re.compile(r"(\d\d?) max")


def _game(title: str) -> str | None:
    base, hi_lo, _ = title.replace("Hi/Lo", "H/L").partition(" H/L")
    game = _GAMES.get(base.removesuffix(" Hi"))
    return f"{game}_hilo" if game and hi_lo else game


def _stake(text: str | None) -> Money:
    """Read "1,500" or "50K"."""
    return read_money(text.rstrip("KMB")) * _SCALES.get(text[-1], 1) if text else 0


def _event(id: str, name: str) -> Tournament:
    """A name may begin with the price, or with a guarantee, which is none."""
    event = Tournament(id, name, knockout="KO" in name.split() or "Knockout" in name)
    if "Freeroll" in name:
        event.buy_in = event.prize_part = event.fee = 0
    elif found := _PRICE.match(name):
        symbol, first, fee = found.groups()
        event.currency = PLAY_MONEY if "Play Money" in name else CURRENCIES.get(symbol)
        if event.currency and fee:
            event.buy_in, event.fee = read_money(first) + read_money(fee), read_money(fee)
            event.prize_part = None if event.knockout else read_money(first)
        elif event.currency and ("Sit & Go" in name or "Matrix" in name):
            event.buy_in = read_money(first)
    return event


class FullTilt(PlainStyleReader):
    site = "fulltilt"
    house = HOUSE
    grammar = Grammar("fulltilt")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.runs = 1
        self.summary_folds: list[str] = []

    def on_cash_header(self, symbol: str | None, **header: Any) -> None:
        hand = self.hand
        hand.currency = CURRENCIES.get(symbol or "", PLAY_MONEY)
        if hand.currency == PLAY_MONEY:
            hand.kind, hand.chip = "play", ONE
        self._begin(**header)

    def on_tournament_header(
        self, name: str, event: str, symbol: str | None, **header: Any
    ) -> None:
        self.set_tournament(_event(event, name))
        self.hand.fast = "Rush" in name
        self._begin(**header)

    def _begin(
        self,
        id: str,
        table: str,
        notes: str | None,
        game_before: str | None,
        low: str,
        high: str,
        ante: str | None,
        game_after: str | None,
        time: str,
        eastern_time: str | None,
        partial: str | None,
    ) -> None:
        hand = self.hand
        hand.hand_id, hand.table = id, table
        size = _SIZE.search(notes or "")
        hand.table_size = int(size[1]) if size else 2 if "heads up" in (notes or "") else None
        self._set_time(eastern_time or time)
        game = _CAP_LIMIT_TITLE.fullmatch(game_before or game_after or "")
        if not game:
            raise Fault("unreadable", "the header names no game")
        title = game["title"]
        self.set_game(title, _game(title), _LIMITS[game["limit"]], _stake(low), _stake(high))
        hand.stakes.ante, hand.stakes.cap = _stake(ante), _stake(game["cap"])
        if partial:
            raise Fault("incomplete", "the room marks this hand as partial")

    def _set_time(self, when: str) -> None:
        """Read "20:15:02 CET - 2012/03/09" or "20:15 ET - Fri, March 9, 2012"."""
        time, zone, _, date = when.split(" ", 3)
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

    def on_sits_out(self, name: str) -> None:
        self.mark_away(name)

    def on_joins(self, name: str) -> None:
        self.bystanders.add(name)

    def on_live_post(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "extra", read_money(amount), bool(all_in))

    on_dead_post = PlainStyleReader.post_dead

    def on_button(self, button: str) -> None:
        self.hand.button = int(button)

    def on_hole_cards(self) -> None:
        if not self.seats:
            raise Fault("incomplete", "the seats and stacks are missing", self.source.line + 1)

    on_first_street = on_hole_cards

    def on_street(self, run: str | None, old: str | None, cards: str) -> None:
        self.runs = max(self.runs, int(run or 1))
        if not old and len(first := self._boards.get(0, ())) == 1:
            # Courchevel's flop leaves out the card that was turned before it.
            old = first[0]
        super().on_street(run, old, cards)

    def on_next_street(self, cards: str | None = None) -> None:
        self.streets += 1
        self.street(read_cards(cards or ""))

    def on_throw_away(self, player: str, cards: str | None) -> None:
        if cards:
            self.add("discard", player, cards=read_cards(cards))

    def on_bet(self, player: str, amount: str, all_in: str | None) -> None:
        super().on_bet(player, amount, all_in)
        self._note_cap(player, all_in)

    def on_raise_to(self, player: str, to: str, all_in: str | None) -> None:
        self.raise_to(player, read_money(to), bool(all_in))
        self._note_cap(player, all_in)

    def on_call(self, player: str, amount: str, all_in: str | None) -> None:
        super().on_call(player, amount, all_in)
        self._note_cap(player, all_in)

    def _note_cap(self, player: str, all_in: str | None) -> None:
        """Headers from 2013 on do not give the cap."""
        if all_in and all_in.endswith("capped") and not self.hand.stakes.cap:
            self.hand.stakes.cap = spent(self.events)[player]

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

    def _list_in_summary(self, player: str) -> None:
        if player not in self.seats:
            raise Fault("unreadable", f"unknown line in the summary: {player}")
        super()._list_in_summary(player)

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
