"""CoinPoker: the export with hidden names, and those that are worded like PokerStars."""

from datetime import timedelta

from handlab.formats.inference.buy_ins import price_from_name
from handlab.formats.inference.cash_outs import with_unmarked_cash_outs
from handlab.formats.inference.implied_facts import spent
from handlab.formats.inference.readings import Reading, choose
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import read_cards
from handlab.formats.rooms.stars_style import StarsStyleReader, winnings
from handlab.model.events import Event, Post
from handlab.model.hand import Hand, Limit, Stakes
from handlab.model.house import HouseRules
from handlab.model.money import Money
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
# The part of a hand's worth that the room pays for it. Some exports print that as if it were won.
_CASH_OUT_PRICE = (0.96, 1.0)


def _shares(amount: Money, ways: int, chip: Money) -> list[Money]:
    """Equal parts in whole chips. The first gets what is left over."""
    parts = [amount // ways // chip * chip for _ in range(ways)]
    return [amount - sum(parts[1:]), *parts[1:]][:ways]


class CoinPoker(StarsStyleReader):
    site = "coinpoker"
    house = HOUSE
    grammar = Grammar("coinpoker")
    # After a post in these words, the player's "raises to" counts only the chips added since.
    posts_left_out: tuple[str, ...] = ("AUTOBB",)

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.anonymous = self.bomb_pot = False
        self.splash: Money = 0
        # For each board, who collects what, in the file's order.
        self.awards: list[list[tuple[str, Money]]] = []
        # By player: a post before the flop that the totals of their raises leave out.
        self.left_out: dict[str, Money] = {}
        self.has_straddle = False

    @classmethod
    def read(cls, source: Source) -> Hand:
        reader = cls(source)
        hand = reader.read_all()
        readings = []
        if reader.has_straddle:
            readings.append(Reading("raise total", _StraddlesLeftOut(source).read_all))
        if reader.anonymous and any(event.all_in for event in hand.events):
            readings.append(
                Reading("cash-out", lambda: with_unmarked_cash_outs(hand, _CASH_OUT_PRICE))
            )
        return choose(hand, readings, when=("illegal", "mismatch"))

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
        hand.stakes = Stakes(
            read_money(low), read_money(high), 0 if self.bomb_pot else read_money(ante or "0")
        )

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

    def on_tournament(self, name: str, event: str, size: str, button: str) -> None:
        self._set_event(event, name)
        self.on_table(event, size, button)

    def _set_event(self, id: str, name: str) -> None:
        self.set_tournament(Tournament(id, name or None, "USDT"))
        price_from_name(self.hand)

    def on_seat(self, number: str, name: str, stack: str, out: str | None) -> None:
        self.seat(int(number), name, read_money(stack), self.anonymous and name != _HERO)
        if out:
            self.sitting_out.add(name)

    def on_ante(self, player: str, amount: str, all_in: str | None) -> None:
        if self.bomb_pot:
            self.post(player, "bomb", 0, bool(all_in), dead=read_money(amount))
        else:
            super().on_ante(player, amount, all_in)

    def on_small_blind(self, player: str, amount: str, all_in: str | None) -> None:
        self._blind(player, "small_blind", read_money(amount), bool(all_in))

    def on_big_blind(self, player: str, amount: str, all_in: str | None) -> None:
        self._blind(player, "big_blind", read_money(amount), bool(all_in))

    def _blind(self, player: str, role: Post, amount: Money, all_in: bool) -> None:
        """A full blind is printed even for someone whose last chip went on the ante."""
        is_broke = any(event.all_in and event.player == player for event in self.events)
        self.post(player, role, 0 if is_broke else amount, all_in)
        self.events[-1].derived = is_broke

    def on_sits_out(self, name: str) -> None:
        self.mark_away(name)

    on_dead_blind = StarsStyleReader.post_dead

    def on_auto_big_blind(self, player: str, verb: str, amount: str, all_in: str | None) -> None:
        self.post(player, "extra", read_money(amount), bool(all_in))
        if verb in self.posts_left_out:
            self.left_out[player] = read_money(amount)

    def on_straddle(self, player: str, verb: str, amount: str, all_in: str | None) -> None:
        self.has_straddle = True
        self.straddle_to(player, amount, all_in)
        if verb in self.posts_left_out:
            self.left_out[player] = self.events[-1].amount or 0

    def on_splash(self, amount: str) -> None:
        self.splash += read_money(amount)
        self.add("drop", amount=read_money(amount))

    def on_street(self, run: str | None, old: str | None, cards: str) -> None:
        self.left_out = {}
        super().on_street(run, old, cards)

    def on_raise(self, player: str, by: str, to: str, all_in: str | None) -> None:
        super().on_raise(player, by, to, all_in)
        if post := self.left_out.get(player):
            self.bets[player] += post
            self.events[-1].amount = self.bets[player]
            self.hand.derived.append("raise total")

    def on_push(self, player: str, amount: str) -> None:
        self.wager(player, read_money(amount), all_in=True)

    def on_raise_all_in(self, player: str, amount: str) -> None:
        """The line does not say what its one amount is, so the stack decides."""
        stack = self.seats[player].stack if player in self.seats else None
        added = (stack or 0) - spent(self.events)[player]
        total = self.bets.get(player, 0) + added
        if read_money(amount) not in (added, total, total - self.largest_bet()):
            self.doubt("illegal", f"{player} is all-in for {amount}, which is not what they have")
        self.raise_to(player, total, all_in=True)

    def fits(self, player: str, rise: Money, total: Money) -> bool:
        # An all-in for less than the call can be printed as a raise by nothing.
        if not rise and total <= self.largest_bet():
            return True
        printed = [bet - self.left_out.get(name, 0) for name, bet in self.bets.items()]
        return total - rise == max(printed, default=0) or super().fits(player, rise, total)

    def on_return(self, player: str, amount: str) -> None:
        self.on_uncalled(player, amount)

    def on_showdown(self) -> None:
        self.awards.append([])

    def on_collected(self, player: str, amount: str) -> None:
        super().on_collected(player, amount)
        self.awards = self.awards or [[]]
        self.awards[-1].append((player, read_money(amount)))

    def on_cash_out(self, player: str, amount: str, fee: str | None) -> None:
        # The line is repeated for each pot.
        if self.cashed_out.get(player) != read_money(amount):
            super().on_cash_out(player, amount, fee)

    def on_total(self, pot: str, rake: str | None, fee: str | None = None) -> None:
        claims = self.hand.claims
        claims.pot, claims.line = read_money(pot), self.line
        claims.rake, claims.fees = read_money(rake or "0"), read_money(fee or "0")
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

    def on_board(self, cards: str) -> None:
        if cards:
            super().on_board(cards)

    def on_seat_result(self, player: str, cards: str | None, results: str | None) -> None:
        self.summary_seats += 1
        if cards:
            self.add("reveal", player, cards=read_cards(cards))
        # Of several pots won, it may give just one.
        awards = {amount for board in self.awards for name, amount in board if name == player}
        printed = winnings(results)
        if player not in self.cashed_out and not (printed and set(printed) <= awards):
            self.check_summary_winnings(player, sum(printed))

    def finish(self) -> None:
        super().finish()
        if self.anonymous and _HERO in self.seats:
            self.hand.hero = _HERO


class _StraddlesLeftOut(CoinPoker):
    posts_left_out = ("AUTOBB", "STRADDLE")


FORMATS = (CoinPoker.format("coinpoker", "CoinPoker"),)
