"""Winamax."""

import re
from typing import Any

from handlab.formats.inference.implied_facts import clockwise, place_button, spent
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import local_money, read_money
from handlab.formats.parsing.reader import read_cards
from handlab.formats.rooms.plain_style import PlainStyleReader
from handlab.model.hand import Limit
from handlab.model.house import HouseRules
from handlab.model.money import CENT, ONE, PLAY_MONEY, Money
from handlab.model.source import Source
from handlab.model.tournament import Tournament

HOUSE = HouseRules(uncalled=("in_pot",), raise_over_all_ins=True, showing_ties=("seat", "suit"))

_GAMES = {
    "Holdem": "holdem",
    "Omaha": "omaha",
    "Omaha Hi/Lo": "omaha_hilo",
    "Omaha8": "omaha_hilo",
    "5 Card Omaha": "omaha5",
    "Omaha5": "omaha5",
    "5 Card Omaha Hi/Lo": "omaha5_hilo",
    "7-Card Stud": "stud",
    "7stud": "stud",
    "7-Card Stud Hi/Lo": "stud_hilo",
    "7stud8": "stud_hilo",
    "Razz": "razz",
    "2-7 Triple Draw": "deuce_seven_triple_draw",
    "Lowball27": "deuce_seven_triple_draw",
}
_LIMITS: dict[str, Limit] = {"no": "NL", "pot": "PL", "fixed": "FL"}
_FAST_POOLS = ("go fast", "hold-up", "escape")
_ANONYMOUS = re.compile(r"Incognito ?\d+")


def _price(name: str, text: str) -> Tournament:
    """Read "2,25€ + 2,25€ + 0,50€": prize, bounty and fee. A ticket's price is not given."""
    if text in ("Free", "Gratuit", "Freeroll"):
        return Tournament("", name, buy_in=0, prize_part=0, bounty_part=0, fee=0)
    parts = text.replace("-", "+").split("+")
    if len(parts) > 3 or not all(part.strip()[:1].isdigit() for part in parts):
        return Tournament("", name)
    prize, *rest = map(local_money, parts)
    if not rest:
        return Tournament("", name, buy_in=prize)
    bounty, fee = [0, *rest][-2:]
    return Tournament("", name, None, prize + bounty + fee, prize, bounty, fee, knockout=bounty > 0)


class Winamax(PlainStyleReader):
    site = "winamax"
    house = HOUSE
    grammar = Grammar("winamax")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        # Dead small blinds, which the room counts in a raise before the flop.
        self.dead: dict[str, Money] = {}
        self.brought_in: dict[str, Money] = {}

    def on_cash_header(self, pool: str, **header: Any) -> None:
        self.hand.fast = pool.lower() in _FAST_POOLS
        self._begin(**header)

    def on_tournament_header(self, name: str, price: str, **header: Any) -> None:
        self.set_tournament(_price(name.replace("\\€", "€"), price))
        self._begin(**header)

    def _begin(
        self,
        id: str,
        title: str,
        limit: str,
        ante: str | None,
        symbol: str | None,
        low: str,
        high: str,
        time: str,
        zone: str | None,
    ) -> None:
        self.hand.hand_id = id
        self.set_time(time, zone)
        self.set_game(title, _GAMES.get(title), _LIMITS[limit], read_money(low), read_money(high))
        self.hand.stakes.ante = read_money(ante or "0")

    def on_table(
        self, table: str, event: str | None, size: str, kind: str, button: str | None
    ) -> None:
        hand = self.hand
        hand.table, hand.table_size = table, int(size)
        hand.button = int(button or 0) or None
        # Exports leave the symbol out.
        currency = "EUR" if kind == "real" else PLAY_MONEY
        if hand.tournament:
            hand.tournament.id, hand.tournament.currency = event or table, currency
        else:
            hand.currency, hand.kind = currency, "cash" if kind == "real" else "play"

    def on_seat(self, number: str, name: str, stack: str, amount: str | None = None) -> None:
        seat, event = self.seat(int(number), name, read_money(stack)), self.hand.tournament
        # Nothing marks who sits out, and since 2013 the summary leaves out those who folded.
        self.maybe_out.add(name)
        if _ANONYMOUS.fullmatch(name):
            seat.person = None
        if event and amount:
            seat.bounty = read_money(amount)
            if not event.knockout:
                # The first part of the price holds the bounty.
                event.knockout, event.prize_part, event.bounty_part = True, None, None

    def on_drop(self, amount: str) -> None:
        self.add("drop", amount=read_money(amount))

    def on_denies(self, player: str) -> None:
        if player not in self.seats:
            self.doubt("illegal", f"{player} is not in this hand")
        self.mark_away(player)

    def on_missed_small_blind(self, player: str, amount: str, all_in: str | None) -> None:
        # Now and then this line holds both blinds, and the next has a big blind of nothing.
        posted, stakes = read_money(amount), self.hand.stakes
        live = stakes.big_blind if posted > stakes.big_blind else 0
        self.dead[player] = posted - live
        self.post(player, "extra", live, bool(all_in), dead=posted - live)

    def on_missed_big_blind(self, player: str, amount: str, all_in: str | None) -> None:
        if read_money(amount):
            self.post(player, "extra", read_money(amount), bool(all_in))

    def on_post_as_raise(self, player: str, by: str, to: str) -> None:
        self.post(player, "extra", read_money(to) - read_money(by))

    def on_straddle(self, player: str, amount: str, all_in: str | None) -> None:
        self.straddle_to(player, amount, all_in)

    def on_first_street(self) -> None:
        if self.hand.kind != "tournament":
            self._find_small_blind()

    def _find_small_blind(self) -> None:
        """A post out of position is sometimes printed in place of the small blind."""
        posts = {event.detail: event for event in reversed(self.events)}
        small, big, button = posts.get("small_blind"), posts.get("big_blind"), self.hand.button
        order = [seat.name for seat in clockwise(self.hand, button) if seat.stack]
        if not (small and big and button and small.player in order and big.player in order):
            return
        before_big = order[: order.index(big.player)]
        if small.player in before_big or self.seats[small.player].number == button:
            return
        if not before_big and small.player != order[-1]:
            small.detail = "extra"
        elif len(before_big) == 1:
            amount = small.amount or 0
            small.detail, small.amount, small.dead = "extra", 0, amount
            self.bets[small.player] -= amount
            self.dead[small.player] = amount
            self.post(before_big[0], "small_blind", amount)
            self.events[-1].derived = True

    def on_board_cards(self, old: str | None, cards: str) -> None:
        self.dead = {}
        self.on_street(None, old, cards)

    def on_next_street(self) -> None:
        self.dead, self.brought_in = {}, {}
        super().on_next_street()

    def on_bring_in(self, player: str, amount: str, all_in: str | None) -> None:
        self.brought_in[player] = read_money(amount)
        super().on_bring_in(player, amount, all_in)

    def on_bet(self, player: str, amount: str, all_in: str | None) -> None:
        if self.bets.get(player) and self.bets[player] == self.largest_bet():
            # Until 2011, a raise by the big blind was a bet of the chips added.
            self.raise_to(player, self.bets[player] + read_money(amount), bool(all_in))
        else:
            super().on_bet(player, amount, all_in)

    def on_raise(
        self, player: str, by: str, to: str, all_in: str | None, minus: str | None = None
    ) -> None:
        total = read_money(to)
        over = total + read_money(by) if minus else total - read_money(by)
        dead = self.dead.get(player, 0)
        if over != max(self.bets.values(), default=0) and over not in self._other_bets():
            self.doubt(
                "illegal", f"{player} raises {minus or ''}{by} to {to}, which does not fit the bet"
            )
        # The total can leave out the player's own bring-in.
        if player in self.brought_in and total % (self.hand.stakes.small_bet or CENT):
            total += self.brought_in[player]
        self.raise_to(player, total - dead, bool(all_in))

    def _other_bets(self) -> set[Money]:
        """What else than the largest bet a raise may be printed as being over."""
        with_dead = {self.bets.get(player, 0) + dead for player, dead in self.dead.items()}
        short_blinds = {e.amount or 0 for e in self.events if e.all_in and e.detail == "big_blind"}
        completion = {0} if self.brought_in else set()
        return {self.largest_bet(), *with_dead, *short_blinds, *completion}

    def on_pot(self, pot: str, scale: str | None, rake: str | None) -> None:
        claims = self.hand.claims
        claims.rake, claims.line = read_money(rake or "0"), self.line
        if not scale:
            claims.pot = read_money(pot) + claims.rake
            return
        unit = 1000 if scale == "k" else 1_000_000
        # It is rounded to two decimals.
        if abs(read_money(pot) * unit - sum(self.collected.values())) > unit * CENT:
            self.doubt("mismatch", f"the pot is given as {pot}{scale}, which is not what is won")

    def on_seat_folded(self, player: str) -> None:
        super().on_seat_folded(player)
        self.maybe_out.discard(player)

    def on_seat_mucked(self, player: str, cards: str | None) -> None:
        self.on_seat_result(player, None, None)
        self.add("muck", player, cards=read_cards(cards or ""))

    def on_summary(self) -> None:
        if self.hand.tournament and self.collected:
            self._take_off_rounding()

    def _take_off_rounding(self) -> None:
        """Early tournaments had half chips, and rounded them up in what was collected."""
        put_in = spent(self.events)
        if sum(self.collected.values()) - put_in.total() == ONE // 2:
            player = max(self.collected, key=put_in.__getitem__)
            award = next(e for e in self.events if e.kind == "award" and e.player == player)
            award.amount, award.derived = (award.amount or 0) - ONE // 2, True

    def due_in_summary(self) -> set[str]:
        # Since 2013 it leaves out those who folded.
        return set(self.collected)

    def finish(self) -> None:
        super().finish()
        place_button(self.hand)


FORMATS = (Winamax.format("winamax", "Winamax"),)
