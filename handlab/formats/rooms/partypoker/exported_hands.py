"""The hands that partypoker sends by mail or exports, which end in every player's balance."""

from dataclasses import replace
from string import ascii_letters

from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import currency_in, local_money
from handlab.formats.rooms.partypoker.shared_lines import HOUSE, PartyStyleReader, listed_cards
from handlab.model.money import CURRENCIES, Money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament


def _priced(id: str, price: str | None) -> Tournament:
    """Read "$4.5 + $0.5" as prize and fee. Of three parts, one is a bounty."""
    parts = (
        [local_money(part.rstrip(f"{ascii_letters} ")) for part in price.split("+")]
        if price
        else []
    )
    event = Tournament(id, currency=currency_in(price or ""), knockout=len(parts) == 3)
    event.buy_in = sum(parts) if parts else None
    if len(parts) == 2:
        event.prize_part, event.fee = parts
    return event


class PartyExport(PartyStyleReader):
    house = replace(HOUSE, uncalled=("in_award",))
    grammar = Grammar("partypoker_export")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.cashed_out: dict[str, Money] = {}
        self.balances = 0

    def on_header(self, id: str) -> None:
        self.hand.hand_id = id

    def on_game(
        self,
        low: str,
        high: str | None,
        fast: str | None,
        game: str,
        limit: str,
        event: str | None,
        price: str | None,
        time: str,
    ) -> None:
        self.hand.fast = bool(fast)
        self.likely_blinds = local_money(low), local_money(high or low)
        if event:
            self.set_tournament(_priced(event, price))
        self.set_game(game, limit, time)

    def on_table(self, table: str, kind: str, button: str) -> None:
        self.set_table(table, kind)
        self.hand.button = int(button)

    def on_seat(self, number: str, name: str, symbol: str | None, amount: str) -> None:
        self.add_seat(int(number), name, local_money(amount))
        if symbol and self.hand.kind == "cash":
            self.hand.currency = CURRENCIES[symbol]

    def on_raise(self, player: str, amount: str, to: str) -> None:
        total = local_money(to)
        if total != self.bets.get(player, 0) + local_money(amount):
            self.doubt("illegal", f"{player} raises {amount} to {to}, which does not add up")
        self.raise_to(player, total)

    def on_is_all_in(self, player: str) -> None:
        for event in reversed(self.events):
            if event.player == player and event.amount:
                event.all_in = True
                return
        self.doubt("illegal", f"{player} is called all-in, but has put nothing in")

    def on_cash_out(self, player: str, amount: str) -> None:
        self.cashed_out[player] = local_money(amount)
        self.add("cash_out", player, local_money(amount))

    def on_new_pot(self, names: str) -> None:
        if not names.rstrip(",. ").endswith(tuple(name.rstrip(",. ") for name in self.seats)):
            raise Fault("unreadable", f"a pot is made for someone who is not seated: {names[-80:]}")

    def on_pots(self, pots: str, rake: str | None) -> None:
        claims = self.hand.claims
        claims.rake, claims.line = local_money(rake or "0"), self.line
        # "$30 Side Pot 1: $18": each pot is net of rake.
        amounts = (part.partition("Side Pot")[0] for part in pots.split(":"))
        claims.pot = claims.rake + sum(map(local_money, amounts))

    def on_board(self, cards: str) -> None:
        self.hand.claims.boards.append(listed_cards(cards))

    def on_balance(
        self,
        player: str,
        stack: str,
        out: str | None,
        bet: str | None,
        collected: str | None,
        cards: str | None,
    ) -> None:
        stacks, ending = self.hand.claims.stacks, local_money(stack)
        if player in stacks:
            self.doubt("mismatch", f"{player} has two balances")
        if not ending and bet and collected:
            # An all-in winner's balance can be from before the pot was paid.
            seat = self.seats.get(player)
            if seat and seat.stack == local_money(bet):
                ending = local_money(collected)
        stacks[player] = ending
        self.balances += 1
        if out:
            self.mark_away(player)
        if cards:
            self.add("show", player, cards=listed_cards(cards))
        # A cash-out's payment is cards as collected, but does not come from the pot.
        if won := local_money(collected or "0") - self.cashed_out.get(player, 0):
            self.add("award", player, won)

    def finish(self) -> None:
        super().finish()
        if self.balances < len(self.seats):
            raise self.cut_off()
        self.fill_stakes()


FORMATS = (PartyExport.format("partypoker_export", "partypoker"),)
