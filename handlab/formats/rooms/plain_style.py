"""Reads rooms that lay a hand out as PokerStars does, but put no colon after a name."""

from handlab.formats.inference.implied_facts import last_line
from handlab.formats.inference.stakes import fill_stud_bets
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import Reader, read_cards
from handlab.formats.rooms.stars_style import StarsStyleReader
from handlab.model.events import Event
from handlab.model.money import Money
from handlab.model.problem import Fault
from handlab.model.source import Source


class PlainStyleReader(StarsStyleReader):
    """What Winamax, WPN and Full Tilt share: unmarked sit-outs, and a summary that pays."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        # The name in each of the summary's seat lines.
        self.in_summary: list[str] = []
        # By player: what the summary's lines give them in all, and the last of those lines.
        self.summary_wins: dict[str, tuple[Money, int]] = {}

    def on_seat(self, number: str, name: str, stack: str) -> None:
        self.seat(int(number), name, read_money(stack))
        # Not everyone who sits out, or has just been moved to the table, is marked.
        self.sitting_out.add(name)

    def on_small_blind(self, player: str, amount: str, all_in: str | None) -> None:
        posted, stakes = read_money(amount), self.hand.stakes
        if not stakes.small_blind:
            # A fixed-limit header does not give it.
            stakes.small_blind = max(posted, stakes.big_blind // 2) if all_in else posted
        self.post(player, "small_blind", posted, bool(all_in))

    def on_seat_folded(self, player: str) -> None:
        self._list_in_summary(player)
        # Whoever the summary has fold was dealt in, even with no line for the fold.
        self.sitting_out.discard(player)

    def on_seat_idle(self, player: str, note: str | None = None) -> None:
        self.in_summary.append(player)

    def on_seat_result(self, player: str, cards: str | None, amount: str | None) -> None:
        self._list_in_summary(player)
        if cards:
            self.add("reveal", player, cards=read_cards(cards))
        so_far, _ = self.summary_wins.get(player, (0, 0))
        self.summary_wins[player] = so_far + read_money(amount or "0"), self.line

    def _list_in_summary(self, player: str) -> None:
        if player not in self.seats:
            self.doubt("illegal", f"{player} is in the summary, but not in this hand")
        self.in_summary.append(player)

    def settle_summary(self) -> None:
        """Hold the summary against the lines that pay the pot. With none, it stands for them."""
        for player, (won, line) in self.summary_wins.items():
            self.line = line
            if self.collected:
                self.check_summary_winnings(player, won)
            elif won:
                self.events.append(Event("award", line, player, won, derived=True))

    def due_in_summary(self) -> set[str]:
        """Those who have a line in a whole summary."""
        return {name for name, seat in self.seats.items() if seat.dealt_in}

    def finish(self) -> None:
        Reader.finish(self)
        self.settle_summary()
        if self.family == "stud":
            fill_stud_bets(self.hand)
        hand = self.hand
        if len(self.dealt_to) == 1:
            hand.hero = self.dealt_to[0]
        self.check_ending()
        self.find_bomb_pot()
        if missing := self.due_in_summary().difference(self.in_summary):
            self._explain_missing(min(missing))

    def _explain_missing(self, player: str) -> None:
        """A summary that lacks a player was cut off, unless it has someone else in their place."""
        winners = {name for name, (won, _) in self.summary_wins.items() if won}
        pays_another = bool(self.collected and winners.difference(self.collected))
        if not pays_another and len(set(self.in_summary)) == len(self.in_summary):
            raise Fault("incomplete", "the summary is cut off at this line", last_line(self.source))
        self.doubt("mismatch", f"the summary leaves out {player}")
