"""Run It Once Poker."""

from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.reader import cards
from handlab.formats.rooms.stars_style import StarsStyleReader
from handlab.model.hand import Stakes
from handlab.model.house import HouseRules
from handlab.model.money import money
from handlab.model.tournament import Tournament


class RunItOnce(StarsStyleReader):
    site = "runitonce"
    # A walk's uncalled half blind stays in the pot.
    house = HouseRules(uncalled=("in_pot",))
    grammar = Grammar("runitonce")

    def on_header(
        self, id: str, number: str | None, prize: str, fee: str, name: str | None,
        game: str, small: str, big: str, time: str,
    ) -> None:  # fmt: skip
        hand = self.hand
        hand.hand_id, hand.currency = id, "EUR"
        hand.game, hand.limit = ("holdem", "NL") if game.startswith("Hold") else ("omaha", "PL")
        hand.stakes = Stakes(money(small), money(big))
        self.set_time(time, "UTC")
        if number:
            parts = money(prize), money(fee)
            self.set_tournament(Tournament(number, name, "EUR", sum(parts), parts[0], 0, parts[1]))

    on_table = StarsStyleReader.set_table

    def on_seat(self, number: str, name: str, stack: str, hero: str | None) -> None:
        # Everyone gets a new alias at each table.
        self.seat(int(number), name, money(stack), anonymous=not hero)
        if hero:
            self.hand.hero = name

    def on_splash(self, amount: str) -> None:
        self.add("drop", amount=money(amount))

    def on_seat_result(self, player: str, verb: str, text: str | None, result: str) -> None:
        self.summary_seats += 1
        self.add("muck" if verb == "mucked" else "reveal", player, cards=cards(text or ""))
        self.check_summary_winnings(player, result)


FORMATS = (RunItOnce.format("runitonce", "Run It Once"),)
