"""PokerStars tournament summaries, which list every entry but do not name the hero."""

from typing import NamedTuple

from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.summary_reader import SummaryReader, read_price
from handlab.model.money import BadAmount, Money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import LARGEST_SPIN, Finish

_SITES = {"PokerStars": "pokerstars", "Full Tilt": "fulltilt", "Run It Once Poker": "runitonce"}
_PLAYING = "still playing"
_QUALIFIED = "(qualified for the target tournament)"


class _PlaceLine(NamedTuple):
    place: int
    name: str
    result: str | None


class PokerStarsSummary(SummaryReader):
    site = "pokerstars"
    grammar = Grammar("pokerstars_summary")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.standings: list[_PlaceLine] = []
        self.addressee: str | None = None
        self.out = False
        self.place: int | None = None
        self.credited: str | None = None
        self.target_price: Money | None = None

    def on_header(self, room: str, event: str, game: str) -> None:
        self.summary.site = _SITES[room]
        self.tournament.id = event
        self.set_game(game)
        if self.summary.game is None:
            # The summary gives no name. That of a mix, such as 8-Game, is the next best thing.
            self.tournament.name = game

    def on_satellite(self) -> None:
        self.tournament.format = "satellite"

    on_tickets = on_satellite

    def on_buy_in(self, price: str) -> None:
        self.set_price(price, ("prize_part", "fee"), ("prize_part", "bounty_part", "fee"))

    def on_pool(self, prize: str) -> None:
        super().on_pool(prize)
        if "ticket" in prize.lower():
            self.on_satellite()

    def on_target(self, price: str | None) -> None:
        self.on_satellite()
        if price:
            parts, currency = read_price(price)
            self.target_price = sum(parts) if currency == self.tournament.currency else None

    def on_standing(self, place: str, name: str, result: str | None) -> None:
        self.standings.append(_PlaceLine(int(place), name, result))

    on_bare_standing = on_standing

    def on_dear(self, name: str) -> None:
        self.addressee = name

    def on_finished(self, place: str | None, award: str | None) -> None:
        self.out, self.place, self.credited = True, int(place) if place else None, award

    def on_re_entries(self, count: str) -> None:
        self.summary.re_entries = int(count)

    def on_rebuys(self, rebuys: str | None, add_ons: str | None, total: str) -> None:
        self.summary.rebuys = int(rebuys or 0) + int(add_ons or 0)
        self.summary.rebuy_cost = self._total(total)

    def on_bounties(self, total: str) -> None:
        self.summary.bounties = self._total(total)
        self.tournament.knockout = True

    def on_watched(self) -> None:
        self.summary.played = False

    def finish(self) -> None:
        if not self.out and len(self.standings) < (self.tournament.entrants or 0):
            raise Fault("incomplete", "the summary is cut off after this line")
        self._look_for_bounties()
        if not self.out or self.place is not None:
            # While late registration is open, the list's places are provisional.
            listed = map(self._finish, self.standings)
            self.summary.standings = [each for each in listed if each.place]
        hero = self._hero()
        unlisted = self._unlisted_finish(hero or "")
        if hero is None and unlisted.place is None and unlisted.prize is None:
            self.summary.hero_known = False
            self.summary.finishes = [self._finish(each) for each in self.standings]
            return
        own = [each for each in self.standings if each.name == hero]
        self.summary.finishes = [self._finish(each) for each in own]
        if not own:
            self.summary.finishes = [unlisted]
        elif self.out and self.place is None:
            for finish in self.summary.finishes:
                finish.place = None

    def _hero(self) -> str | None:
        named = (each.name for each in self.standings if each.name in self.source.heroes)
        placed = (
            each.name
            for each in self.standings
            if each.place == self.place and each.result != _PLAYING
        )
        return next(placed, None) or next(named, None) or self.addressee

    def _finish(self, standing: _PlaceLine) -> Finish:
        if standing.result == _PLAYING:
            # Those still playing are listed by name, so the number is no place.
            return Finish(standing.name)
        finish = Finish(standing.name, standing.place, 0)
        cash, qualified, _ = (standing.result or "").partition(_QUALIFIED)
        if cash.strip():
            self.award(finish, cash.strip())
        if qualified:
            finish.ticket, finish.ticket_value = "the target tournament", self.target_price
        return finish

    def _unlisted_finish(self, name: str) -> Finish:
        finish = Finish(name, self.place)
        anyone_paid = any(each.result not in (None, _PLAYING) for each in self.standings)
        if self.credited:
            self.award(finish, self.credited)
        elif self.out and self.standings and not anyone_paid:
            finish.prize = 0
        return finish

    def _look_for_bounties(self) -> None:
        """A price in two parts may hide a bounty in the first. The pool then falls short."""
        event = self.tournament
        if event.knockout or not (event.prize_pool and event.prize_part and event.entrants):
            return
        short = event.prize_pool * 10 < event.prize_part * event.entrants * 9
        # A spin's pool is drawn by lot, and says nothing of bounties.
        if short and event.entrants > LARGEST_SPIN:
            event.knockout, event.prize_part = True, None

    def _total(self, text: str) -> Money:
        total = self.cash(text)
        if total is None:
            raise BadAmount(f"{text!r} is not a sum in the tournament's currency")
        return total


FORMATS = [PokerStarsSummary.format("PokerStars")]
