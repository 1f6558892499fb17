"""GGPoker and its skins."""

import re
from functools import lru_cache
from typing import Any

from handlab.formats.inference.buy_ins import price_from_name
from handlab.formats.inference.implied_facts import spent
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import read_cards
from handlab.formats.rooms.stars_style import StarsStyleReader, winnings
from handlab.model.events import Event
from handlab.model.hand import Limit, Stakes
from handlab.model.house import HouseRules
from handlab.model.money import CURRENCIES, UNSTATED, Money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament

HOUSE = HouseRules(max_rake_percent=10, fees_fall_unevenly=True, folds_absent_all_ins=True)

# A tournament's name runs straight into its game, so the longer endings come first.
_GAMES: dict[str, tuple[str, Limit, Limit | None]] = {
    "AoF Hold'em No Limit": ("holdem", "NL", None),
    "AoF Omaha No Limit": ("omaha", "NL", None),
    "Hold'em No Limit": ("holdem", "NL", None),
    "ShortDeck No Limit": ("short_deck", "NL", None),
    "Omaha (NL postflop)": ("omaha", "PL", "NL"),
    "Omaha No Limit": ("omaha", "NL", None),
    "Omaha Pot Limit": ("omaha", "PL", None),
    "Omaha5 Pot Limit": ("omaha5", "PL", None),
    "PLO-5": ("omaha5", "PL", None),
    "PLO-6": ("omaha6", "PL", None),
    "PLO": ("omaha", "PL", None),
}
_HERO = "Hero"
_CASH_OUT = re.compile(r"(EV Cashout|Cashout Risk) \(\D?(\d[^)]*)\)")


@lru_cache(maxsize=256)
def _game(title: str) -> tuple[str, tuple[str, Limit, Limit | None]]:
    """Split a title into what precedes the game, and the game."""
    for ending, game in _GAMES.items():
        if title == ending or title.endswith(f" {ending}"):
            return title.removesuffix(ending).strip(), game
    raise Fault("unsupported", f"handlab does not play {title}")


class GGPoker(StarsStyleReader):
    site = "ggpoker"
    house = HOUSE
    grammar = Grammar("ggpoker")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        # Those whose Bet & Muck stands, and where it is among the events.
        self.mucking: dict[str, int] = {}
        # A name for each choice to cash out; and what each player was paid, or paid, for them.
        self.cashing_out: list[str] = []
        self.cash_outs: dict[str, list[Money]] = {}

    def on_cash_header(self, symbol: str | None, **header: Any) -> None:
        self.hand.currency = CURRENCIES.get(symbol or "", UNSTATED)
        self._begin(**header)
        self.hand.fast = self.hand.hand_id.startswith("RC")

    def on_tournament_header(self, event: str, symbol: str | None, **header: Any) -> None:
        tournament = Tournament(event)
        self.set_tournament(tournament)
        tournament.name = self._begin(**header)
        price_from_name(self.hand)

    def _begin(
        self, id: str, title: str, low: str, high: str | None, ante: str | None, time: str
    ) -> str:
        hand = self.hand
        hand.hand_id = id
        self.set_time(time)
        name, (hand.game, hand.limit, hand.later_limit) = _game(title)
        # One prefix covers several games, each with a counter of its own.
        hand.id_scope = hand.game
        hand.stakes = Stakes(
            read_money(low) if high else 0, read_money(high or low), read_money(ante or "0")
        )
        return name

    on_table = StarsStyleReader.set_table

    def on_seat(self, number: str, name: str, stack: str) -> None:
        # Opponents' aliases do not last, so none of them is tracked as a person.
        self.seat(int(number), name, read_money(stack), name != _HERO)

    on_missed_blind = StarsStyleReader.post_dead

    def on_straddle(self, player: str, amount: str, all_in: str | None) -> None:
        self.straddle_to(player, amount, all_in)

    def on_cash_drop(self, amount: str) -> None:
        self.add("drop", amount=read_money(amount))

    def on_dealt(self, player: str, cards: str, old: str | None = None) -> None:
        if self.hand.game == "holdem" and len(read_cards(cards)) == 3 and self._is_flip():
            raise Fault("unsupported", "handlab does not play the flip stage of Flip & Go")
        super().on_dealt(player, cards)
        self.size_omaha(cards)

    def _is_flip(self) -> bool:
        return bool(self.hand.tournament and "Flip" in (self.hand.tournament.name or ""))

    def on_bet_and_muck(self, player: str, amount: str, to: str | None, all_in: str | None) -> None:
        if to:
            self.on_raise(player, amount, to, all_in)
        else:
            self.on_bet(player, amount, all_in)
        if not all_in:
            self.mucking[player] = len(self.events)

    def on_muck_fold(self, player: str) -> None:
        raised = self.bets.get(player, 0) < self.largest_bet()
        if not raised or spent(self.events)[player] == self._stack(player):
            # There is nothing to fold to: the bet was called, and the cards are mucked unseen.
            self.add("muck", player)
        elif player not in self.mucking:
            self.add("fold", player)

    def _stack(self, player: str) -> Money | None:
        return self.seats[player].stack if player in self.seats else None

    def on_cashes_out(self, player: str) -> None:
        self.cashing_out.append(player)

    def on_pays(self, player: str, amount: str) -> None:
        self.cash_outs.setdefault(player, []).append(-read_money(amount))
        self._insure(player, -read_money(amount), "cash_out")

    def on_receives(self, player: str, amount: str) -> None:
        self.cash_outs.setdefault(player, []).append(read_money(amount))
        self._insure(player, read_money(amount), "cash_out")

    def on_premium(self, player: str, amount: str) -> None:
        self._insure(player, -read_money(amount))

    def on_compensation(self, player: str, amount: str) -> None:
        self._insure(player, read_money(amount))

    def _insure(self, player: str, amount: Money, detail: str = "") -> None:
        self.events.append(Event("insurance", self.line, player, amount, detail=detail))

    def on_total(
        self,
        pot: str,
        rake: str | None,
        jackpot: str | None = None,
        bingo: str | None = None,
        fortune: str | None = None,
        tax: str | None = None,
    ) -> None:
        super().on_total(pot, rake)
        claims = self.hand.claims
        claims.fees = sum([read_money(fee) for fee in (jackpot, bingo, fortune) if fee])
        # The tax is printed in hands that were not charged it, too.
        if tax and (due := read_money(tax)):
            kept = read_money(pot) - sum(self.collected.values())
            if kept == (claims.rake or 0) + claims.fees + due:
                claims.fees += due

    def on_seat_folded(
        self, player: str, bought: str | None = None, received: str | None = None
    ) -> None:
        self.summary_seats += 1
        if bought or received:
            self.add("promotion", player, read_money(received or "0") - read_money(bought or "0"))

    def on_seat_result(
        self, player: str, bought: str | None, received: str | None, cards: str | None, results: str
    ) -> None:
        self.on_seat_folded(player, bought, received)
        if cards:
            self.add("reveal", player, cards=read_cards(cards))
        # After a cash-out the summary mixes the payment up with the pot.
        if "Cashout" not in results:
            self.check_summary_winnings(player, sum(winnings(results)))
        if "Cashout" in results or player in self.cash_outs:
            self._check_cash_out(player, results)

    def _check_cash_out(self, player: str, results: str) -> None:
        """The payment is outside the pot, so only the summary can bear it out."""
        paid = self.cash_outs.get(player, [])
        printed = [
            read_money(amount) if kind == "EV Cashout" else -read_money(amount)
            for kind, amount in _CASH_OUT.findall(results)
        ]
        if paid and printed and not any(printed):
            # Some exports sum up every cash-out as $0.
            self.hand.derived.append("cash-out unchecked")
            return
        if self.cashing_out.count(player) == 1 and len({each > 0 for each in paid}) == 1:
            agree = sum(paid) == sum(printed)
        else:
            # Older exports, and hands with several cash-outs, may sum them up in another way.
            agree = any(paid) == any(printed)
        if not agree:
            self.doubt("mismatch", f"the summary and the play differ on {player}'s cash-out")

    def finish(self) -> None:
        super().finish()
        if _HERO in self.seats:
            self.hand.hero = _HERO
        if self.hand.tournament:
            self._take_blinds_from_posts()
        for player, index in sorted(self.mucking.items(), key=lambda each: -each[1]):
            self._fold_if_raised(player, index)

    def _take_blinds_from_posts(self) -> None:
        """As the blinds go up, the header can name the next level a hand early."""
        stakes = self.hand.stakes
        posts = {e.detail: e for e in self.events if e.kind == "post" and not e.all_in}
        if "small_blind" in posts and "big_blind" in posts:
            small, big = posts["small_blind"].amount or 0, posts["big_blind"].amount or 0
            if (
                0 < small < stakes.small_blind
                and big * stakes.small_blind == small * stakes.big_blind
            ):
                stakes.small_blind, stakes.big_blind = small, big
                self.hand.derived.append("blinds")

    def _fold_if_raised(self, player: str, start: int) -> None:
        """Whoever is raised after a Bet & Muck is out at their next turn, with no line for it."""
        numbers = {name: seat.number for name, seat in self.seats.items()}
        last = None
        at = start
        for event in self.events[start:]:
            if event.kind not in ("fold", "call", "raise") or event.player not in numbers:
                break
            if event.player == player:
                return
            if last is not None and _comes_between(last, numbers[player], numbers[event.player]):
                break
            if last is not None or event.kind == "raise":
                last = numbers[event.player]
            at += 1
        if last is not None:
            self.events.insert(at, Event("fold", self.events[at - 1].line, player, derived=True))


def _comes_between(first: int, seat: int, last: int) -> bool:
    """Whether the turn passes `seat` on its way clockwise from `first` to `last`."""
    return first < seat < last if first < last else seat > first or seat < last


FORMATS = (GGPoker.format("ggpoker", "GGPoker"),)
