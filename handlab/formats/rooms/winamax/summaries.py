"""Winamax tournament summaries: one for each of the hero's entries."""

import re

from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.summary_reader import SummaryReader, read_price, read_sum
from handlab.model.money import PLAY_MONEY, Money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Finish, TournamentFormat

# "tt" is a scheduled tournament, and "wys" (win your seat) pays a ticket for a stack of chips.
_FORMATS: dict[str, TournamentFormat] = {
    "tt": "multi-table",
    "qualifier": "satellite",
    "wys": "satellite",
}
_GAME_OF_A_LEVEL = re.compile(r":([a-z][a-z\d-]{0,40}?-limit)")


class WinamaxSummary(SummaryReader):
    site = "winamax"
    grammar = Grammar("winamax_summary")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.result = Finish("")
        self.costs: dict[str, Money] = {}

    def on_header(self, name: str, event: str) -> None:
        self.tournament.id, self.tournament.name = event, name.replace("\\€", "€")

    def on_hero(self, name: str) -> None:
        self.result.player = name

    def on_buy_in(self, price: str) -> None:
        self.set_price(price, ("prize_part", "fee"), ("prize_part", "bounty_part", "fee"))

    def on_no_price(self, free: str | None) -> None:
        if free:
            self.on_freeroll()

    def on_cost(self, what: str, price: str) -> None:
        self.costs[what.lower()] = sum(read_price(price)[0])

    def on_bought(self, what: str, count: str) -> None:
        if int(count) and what not in self.costs:
            raise Fault("unreadable", f"the summary does not give the cost of a {what}")
        self.summary.rebuys += int(count)
        self.summary.rebuy_cost += int(count) * self.costs.get(what, 0)

    def on_mode(self, mode: str | None) -> None:
        self.tournament.format = _FORMATS.get(mode or "", self.tournament.format)

    def on_type(self, mode: str | None, kind: str) -> None:
        self.on_mode(mode)
        self.tournament.format = _FORMATS.get(kind, self.tournament.format)
        self.tournament.knockout |= kind == "knockout"

    def on_levels(self, levels: str) -> None:
        games = set(_GAME_OF_A_LEVEL.findall(levels))
        if len(games) == 1:
            self.set_game(games.pop())

    def on_played(self, duration: str) -> None:
        self.summary.entry = duration or "0s"

    def on_finished(self, place: str | None) -> None:
        if place:
            self.result.place, self.result.prize = int(place), 0
        self.summary.finishes.append(self.result)

    def on_won(self, prize: str) -> None:
        for part in prize.split(" + "):
            amount = part.removeprefix("Bounty ")
            found = read_sum(amount)
            if found and found.currency == PLAY_MONEY != self.tournament.currency:
                raise Fault("incomplete", f"the summary is cut off in this line: You won {prize}")
            if amount != part and found:
                self.summary.bounties = found.amount
            else:
                self.award(self.result, part)

    def finish(self) -> None:
        event = self.tournament
        if event.bounty_part:
            # Summaries that itemise the bounty in the price also tell of those won.
            self.summary.bounties = self.summary.bounties or 0
        elif event.knockout:
            # The first part holds the bounty, or the price leaves it out altogether. The fee is
            # about a tenth of the whole price, which tells the two apart.
            if event.buy_in and event.fee and event.fee * 8 > event.buy_in:
                event.buy_in = None
            else:
                event.prize_part = None


FORMATS = [WinamaxSummary.format("Winamax")]
