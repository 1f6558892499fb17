"""CoinPoker: the export with hidden names, and those that are worded like PokerStars."""

import re
from datetime import timedelta

from handlab.formats.inference.implied_facts import spent
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.reader import cards
from handlab.formats.rooms.stars_style import StarsStyleReader
from handlab.model.events import Event
from handlab.model.hand import Limit, Stakes
from handlab.model.house import HouseRules
from handlab.model.money import Money, money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament

HOUSE = HouseRules()

# The export that names games so hides the opponents' names.
_ANONYMOUS_GAMES: dict[str, tuple[str, Limit]] = {
    "NLH": ("holdem", "NL"),
    "PLO": ("omaha", "PL"),
    "PLO 4": ("omaha", "PL"),
    "PLO 5": ("omaha5", "PL"),
    "PLO 6": ("omaha6", "PL"),
}
_GAMES: dict[str, tuple[str, Limit]] = _ANONYMOUS_GAMES | {
    "Hold'em No Limit": ("holdem", "NL"),
    "Omaha Pot Limit": ("omaha", "PL"),
    "5 Card Omaha Pot Limit": ("omaha5", "PL"),
    "6 Card Omaha Pot Limit": ("omaha6", "PL"),
}
_HERO = "Hero"
_AMOUNTS = re.compile(r"(?:won|collected) \(₮?(\d[\d,]*(?:\.\d+)?)\)")


def _shares(amount: Money, ways: int, chip: Money) -> list[Money]:
    """Equal parts in whole chips. The first gets what is left over."""
    parts = [amount // ways // chip * chip for _ in range(ways)]
    return [amount - sum(parts[1:]), *parts[1:]][:ways]


class CoinPoker(StarsStyleReader):
    site = "coinpoker"
    house = HOUSE
    grammar = Grammar("coinpoker")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.anonymous = self.bomb_pot = False
        self.splash: Money = 0
        # For each board, who collects what, in the file's order.
        self.awards: list[list[tuple[str, Money]]] = []
        self.cashed_out: dict[str, Money] = {}

    def on_header(
        self, id: str, event: str | None, title: str, low: str, high: str, ante: str | None,
        time: str, zone: str | None,
    ) -> None:  # fmt: skip
        hand = self.hand
        hand.hand_id, hand.currency = id, "USDT"
        self._set_time(time, zone)
        if event:
            # The tournament's name runs straight into its game.
            game = max((each for each in _GAMES if title.endswith(each)), key=len, default=title)
            self._set_event(event, title.removesuffix(game).strip())
            title = game
        name = title.removesuffix(" BombPot")
        if name not in _GAMES:
            raise Fault("unsupported", f"handlab does not play {title}")
        hand.game, hand.limit = _GAMES[name]
        self.anonymous, self.bomb_pot = name in _ANONYMOUS_GAMES, name != title
        hand.stakes = Stakes(money(low), money(high), 0 if self.bomb_pot else money(ante or "0"))

    def _set_time(self, time: str, zone: str | None) -> None:
        if not zone or zone[0] not in "+-":
            self.set_time(time, zone)
            return
        self.set_time(time, "UTC")
        offset = timedelta(hours=int(zone[1:3]), minutes=int(zone[3:].lstrip(":") or 0))
        assert self.hand.time
        self.hand.time += offset if zone[0] == "-" else -offset
        self.hand.time_text = f"{time} {zone}"

    on_table = StarsStyleReader.set_table

    def on_tournament(self, name: str, id: str, size: str, button: str) -> None:
        self._set_event(id, name)
        self.on_table(id, size, button)

    def _set_event(self, id: str, name: str) -> None:
        # An amount in the name may be the price or the prize, so neither is taken from it.
        self.set_tournament(Tournament(id, name or None, "USDT", knockout="PKO" in name))

    def on_seat(self, number: str, name: str, stack: str, out: str | None) -> None:
        self.seat(int(number), name, money(stack), self.anonymous and name != _HERO)
        if out:
            self.sitting_out.add(name)

    def on_ante(self, player: str, amount: str, all_in: str | None) -> None:
        if self.bomb_pot:
            self.post(player, "bomb", 0, bool(all_in), dead=money(amount))
        else:
            super().on_ante(player, amount, all_in)

    def on_sits_out(self, name: str) -> None:
        if name in self.seats:
            self.sitting_out.add(name)

    on_dead_blind = StarsStyleReader.post_dead

    def on_auto_big_blind(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "extra", money(amount), bool(all_in))

    def on_straddle(self, player: str, amount: str, all_in: str | None) -> None:
        self.straddle_to(player, amount, all_in)

    def on_splash(self, amount: str) -> None:
        self.splash += money(amount)
        self.add("drop", amount=money(amount))

    def on_push(self, player: str, amount: str) -> None:
        self.wager(player, money(amount), all_in=True)

    def on_raise_all_in(self, player: str, amount: str) -> None:
        """The line does not say what its one amount is, so the stack decides."""
        stack = self.seats[player].stack if player in self.seats else None
        added = (stack or 0) - spent(self.events)[player]
        total = self.bets.get(player, 0) + added
        if money(amount) not in (added, total, total - self.largest_bet()):
            self.doubt("illegal", f"{player} is all-in for {amount}, which is not what they have")
        self.raise_to(player, total, all_in=True)

    def fits(self, player: str, rise: Money, total: Money) -> bool:
        # An all-in for less than the call can be printed as a raise by nothing.
        return (not rise and total <= self.largest_bet()) or super().fits(player, rise, total)

    def on_return(self, player: str, amount: str) -> None:
        self.on_uncalled(amount, player)

    def on_showdown(self) -> None:
        self.awards.append([])

    def on_collected(self, player: str, amount: str) -> None:
        super().on_collected(player, amount)
        self.awards = self.awards or [[]]
        self.awards[-1].append((player, money(amount)))

    def on_cash_out(self, player: str, amount: str, fee: str | None) -> None:
        # The line is repeated for each pot.
        if self.cashed_out.get(player) != money(amount):
            self.cashed_out[player] = money(amount)
            self.events.append(
                Event("cash_out", self.line, player, money(amount), dead=money(fee or "0"))
            )

    def on_total(self, pot: str, rake: str | None, splash_fee: str | None = None) -> None:
        claims = self.hand.claims
        claims.pot, claims.line = money(pot), self.line
        claims.rake, claims.fees = money(rake or "0"), money(splash_fee or "0")
        if self.splash:
            self._award_splash()

    def _award_splash(self) -> None:
        """No line pays the splash. It goes with the main pot, which is the first to be paid."""
        chip = self.hand.chip
        for awards, part in zip(
            self.awards, _shares(self.splash, len(self.awards), chip), strict=True
        ):
            winners: list[str] = []
            for player, amount in awards:
                if player in winners or abs(amount - awards[0][1]) > chip:
                    break
                winners.append(player)
            for player, share in zip(winners, _shares(part, len(winners), chip), strict=True):
                self.events.append(Event("award", self.line, player, share, derived=True))

    def on_board(self, text: str) -> None:
        if text:
            super().on_board(text)

    def on_seat_result(self, player: str, text: str | None, result: str | None) -> None:
        self.summary_seats += 1
        if text:
            self.add("reveal", player, cards=cards(text))
        # Of several pots won, it may give just one.
        awards = {amount for board in self.awards for name, amount in board if name == player}
        printed = [money(amount) for amount in _AMOUNTS.findall(result or "")]
        if player not in self.cashed_out and not (printed and set(printed) <= awards):
            self.check_summary_winnings(player, result or "")

    def finish(self) -> None:
        super().finish()
        if self.anonymous and _HERO in self.seats:
            self.hand.hero = _HERO


FORMATS = (CoinPoker.format("coinpoker", "CoinPoker"),)
