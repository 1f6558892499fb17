"""GGPoker tournament summaries, which give one sum for the prize and the bounties."""

from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.summary_reader import SummaryReader
from handlab.model.tournament import Finish


class GGPokerSummary(SummaryReader):
    site = "ggpoker"
    grammar = Grammar("ggpoker_summary")

    def on_header(self, event: str, name: str, game: str) -> None:
        self.tournament.id, self.tournament.name = event, name
        self.set_game(game)

    def on_buy_in(self, price: str) -> None:
        self.set_price(price, ("prize_part", "fee"), ("prize_part", "fee", "bounty_part"))
        self.summary.bounties_in_prize = self.tournament.knockout

    def on_standing(self, place: str, name: str, prize: str) -> None:
        finish = Finish(name, int(place))
        for part in prize.split(" + "):
            self.award(finish, part)
        self.summary.finishes.append(finish)

    def on_received(self, re_entries: str | None) -> None:
        self.summary.re_entries = int(re_entries or 0)

    def on_advanced(self, re_entries: str | None) -> None:
        self.on_received(re_entries)
        # The entry plays on in the next day's event, so it has no result yet.
        self.summary.finishes = [Finish(each.player) for each in self.summary.finishes]


FORMATS = [GGPokerSummary.format("GGPoker")]
