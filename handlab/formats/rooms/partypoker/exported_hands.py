"""The hands that partypoker sends by mail or exports, which end in every player's balance."""

from dataclasses import replace

from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import local_money
from handlab.formats.rooms.partypoker.shared_lines import HOUSE, PartyStyleReader, listed_cards
from handlab.model.money import CURRENCIES, Money
from handlab.model.source import Source
from handlab.model.tournament import Tournament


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
        self, low: str, high: str, fast: str | None, game: str, limit: str, number: str | None,
        symbol: str | None, first: str | None, second: str | None, third: str | None, when: str,
    ) -> None:  # fmt: skip
        self.hand.fast = bool(fast)
        self.likely_blinds = local_money(low), local_money(high)
        if number:
            parts = [local_money(part) for part in (first, second, third) if part]
            event = Tournament(number, currency=CURRENCIES.get(symbol or ""), knockout=bool(third))
            event.buy_in = sum(parts) if parts else None
            if len(parts) == 2:
                event.prize_part, event.fee = parts
            self.set_tournament(event)
        self.set_game(game, limit, when)

    def on_table(self, name: str, money: str, button: str) -> None:
        self.set_table(name, money)
        self.hand.button = int(button)

    def on_seat(self, number: str, name: str, symbol: str | None, stack: str) -> None:
        self.add_seat(int(number), name, local_money(stack))
        if symbol and self.hand.kind == "cash":
            self.hand.currency = CURRENCIES[symbol]

    def on_raise(self, player: str, added: str, to: str) -> None:
        total = local_money(to)
        if total != self.bets.get(player, 0) + local_money(added):
            self.doubt("illegal", f"{player} raises {added} to {to}, which does not add up")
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

    def on_pots(self, pots: str, rake: str | None) -> None:
        claims = self.hand.claims
        claims.rake, claims.line = local_money(rake or "0"), self.line
        # "$30 Side Pot 1: $18": each pot is net of rake.
        amounts = pots.split()[::4]
        claims.pot = claims.rake + sum(map(local_money, amounts))

    def on_board(self, text: str) -> None:
        self.hand.claims.boards.append(listed_cards(text))

    def on_balance(
        self, player: str, balance: str, out: str | None, bet: str | None, collected: str | None,
        shown: str | None,
    ) -> None:  # fmt: skip
        stacks, ending = self.hand.claims.stacks, local_money(balance)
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
            self.sitting_out.add(player)
        if shown:
            self.add("show", player, cards=listed_cards(shown))
        # A cash-out's payment is shown as collected, but does not come from the pot.
        if won := local_money(collected or "0") - self.cashed_out.get(player, 0):
            self.add("award", player, won)

    def finish(self) -> None:
        self.sitting_out &= self.seats.keys()
        super().finish()
        if self.balances < len(self.seats):
            raise self.cut_off()
        self.fill_stakes()


FORMATS = (PartyExport.format("partypoker_export", "partypoker"),)
