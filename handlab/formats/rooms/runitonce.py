"""Run It Once Poker."""

from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import read_cards
from handlab.formats.rooms.stars_style import StarsStyleReader
from handlab.model.hand import Stakes
from handlab.model.house import HouseRules
from handlab.model.tournament import Tournament


class RunItOnce(StarsStyleReader):
    site = "runitonce"
    # A walk's uncalled half blind stays in the pot.
    house = HouseRules(uncalled=("in_pot",))
    grammar = Grammar("runitonce")

    def on_header(
        self,
        id: str,
        event: str | None,
        name: str | None,
        amount: str,
        fee: str,
        game: str,
        low: str,
        high: str,
        time: str,
    ) -> None:
        hand = self.hand
        hand.hand_id, hand.currency = id, "EUR"
        hand.game, hand.limit = ("holdem", "NL") if game.startswith("Hold") else ("omaha", "PL")
        hand.stakes = Stakes(read_money(low), read_money(high))
        self.set_time(time, "UTC")
        if event:
            prize, kept = read_money(amount), read_money(fee)
            self.set_tournament(
                Tournament(
                    event, name, "EUR", prize + kept, prize_part=prize, bounty_part=0, fee=kept
                )
            )

    on_table = StarsStyleReader.set_table

    def on_seat(self, number: str, name: str, stack: str, hero: str | None) -> None:
        # Everyone gets a new alias at each table.
        self.seat(int(number), name, read_money(stack), anonymous=not hero)
        if hero:
            self.hand.hero = name

    def on_splash(self, amount: str) -> None:
        self.add("drop", amount=read_money(amount))

    def on_seat_result(self, player: str, verb: str, cards: str | None, amount: str | None) -> None:
        self.summary_seats += 1
        self.add("muck" if verb == "mucked" else "reveal", player, cards=read_cards(cards or ""))
        self.check_summary_winnings(player, read_money(amount or "0"))


FORMATS = (RunItOnce.format("runitonce", "Run It Once"),)
