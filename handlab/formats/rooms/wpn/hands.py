"""The Winning Poker Network (Americas Cardroom and its skins) since mid-2019."""

from dataclasses import replace
from typing import Any

from handlab.formats.inference.implied_facts import spent
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import read_cards
from handlab.formats.rooms.plain_style import PlainStyleReader
from handlab.model.hand import Limit
from handlab.model.house import HouseRules
from handlab.model.money import CURRENCIES, PLAY_MONEY, spell
from handlab.model.source import Source
from handlab.model.tournament import Tournament

HOUSE = HouseRules(
    straddle_sets_minimum=False, trips_beat_straight=True, showing_ties=("seat", "suit")
)
# A walk has no line for the uncalled bet.
_WALK = replace(HOUSE, uncalled=("in_pot",))

_GAMES = {
    "Holdem": "holdem",
    "Six Plus Holdem": "short_deck",
    "6+ Holdem": "short_deck",
    "Omaha": "omaha",
    "Omaha H/L": "omaha_hilo",
    "5Card Omaha": "omaha5",
    "5 Card Omaha": "omaha5",
    "5Card Omaha H/L": "omaha5_hilo",
    "7Stud": "stud",
    "7Stud H/L": "stud_hilo",
}
_LIMITS: dict[str, Limit] = {"No": "NL", "Pot": "PL", "Fixed": "FL"}


class WPN(PlainStyleReader):
    site = "wpn"
    house = HOUSE
    grammar = Grammar("wpn")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.runs = 1

    def on_cash_header(self, symbol: str | None, **header: Any) -> None:
        hand = self.hand
        hand.currency, hand.kind = (CURRENCIES[symbol], "cash") if symbol else (PLAY_MONEY, "play")
        self._begin(**header)

    def on_tournament_header(
        self, name: str | None, event: str, symbol: str | None, **header: Any
    ) -> None:
        self.set_tournament(Tournament(event, name))
        self._begin(**header)

    def _begin(
        self,
        id: str,
        title: str,
        limit: str,
        low: str,
        high: str,
        ante: str | None,
        time: str,
        zone: str | None,
    ) -> None:
        self.hand.hand_id = id
        self.set_time(time, zone)
        self.set_game(title, _GAMES.get(title), _LIMITS[limit], read_money(low), read_money(high))
        self.hand.stakes.ante = read_money(ante or "0")

    def on_table(
        self, quoted: str | None, table: str | None, size: str, button: str | None
    ) -> None:
        hand = self.hand
        hand.table, hand.table_size = table or quoted or "", int(size)
        hand.button = int(button) if button else None
        hand.fast = hand.table.startswith("Blitz")

    def on_live_post(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "extra", read_money(amount), bool(all_in))

    def on_dead_post(self, player: str, amount: str, all_in: str | None) -> None:
        posted, blind = read_money(amount), self.hand.stakes.big_blind
        live = blind if posted > blind else 0
        self.post(player, "extra", live, bool(all_in), dead=posted - live)

    def on_straddle(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "straddle", read_money(amount), bool(all_in))

    def on_street(self, run: str | None, old: str | None, cards: str) -> None:
        self.runs = max(self.runs, int(run or 1))
        super().on_street(run, old, cards)

    def on_raise(self, player: str, by: str, to: str, all_in: str | None) -> None:
        if read_money(to) - read_money(by) != self.bets.get(player, 0):
            had = spell(self.bets.get(player, 0), self.hand.currency)
            self.doubt("illegal", f"{player} adds {by} to make {to}, but had {had} in")
        self.raise_to(player, read_money(to), bool(all_in))

    def on_caps(self, player: str, amount: str, all_in: str | None) -> None:
        self.wager(player, read_money(amount), bool(all_in))
        # No header gives the cap.
        self.hand.stakes.cap = self.hand.stakes.cap or spent(self.events)[player]

    def on_total(self, pot: str, rake: str | None, fee: str | None = None) -> None:
        claims = self.hand.claims
        claims.rake, claims.fees = read_money(rake or "0"), read_money(fee or "0")
        claims.pot, claims.line = read_money(pot) + claims.rake + claims.fees, self.line
        if not any(event.kind in ("return", "call", "raise") for event in self.events):
            self.hand.house = _WALK

    def on_board(self, cards: str) -> None:
        # Each run has a summary of its own.
        self.in_summary.clear()
        super().on_board(cards)

    def on_seat_folded(self, player: str, cards: str | None = None) -> None:
        super().on_seat_folded(player)
        if cards:
            self.add("reveal", player, cards=read_cards(cards))

    def on_seat_result(
        self, player: str, cards: str | None, amount: str | None, cashed_out: str | None = None
    ) -> None:
        super().on_seat_result(player, cards, amount)
        if cashed_out and player not in self.cashed_out:
            self.doubt("mismatch", f"the summary has {player} cash out, but no line pays it")

    def settle_summary(self) -> None:
        # The summaries of two runs do not add up to what is paid.
        if self.runs == 1:
            for player in self.cashed_out:
                self.summary_wins.pop(player, None)
            super().settle_summary()

    def finish(self) -> None:
        if len(self.hand.claims.boards) < self.runs > 1:
            self.in_summary.clear()
        super().finish()


FORMATS = (WPN.format("wpn", "WPN"),)
