"""Reads the lines of `stars_style.lark`, for PokerStars and the rooms that copy its wording."""

import re
from itertools import takewhile

from handlab.formats.inference.implied_facts import is_torn, last_line
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import Reader, read_cards
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN, Cards
from handlab.model.events import Event
from handlab.model.hand import Limit, Stakes
from handlab.model.money import CENT, ONE, Money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source

_RUNS = {None: 0, "FIRST": 0, "1": 0, "SECOND": 1, "2": 1, "THIRD": 2}
_BETTING = frozenset(("post", "fold", "check", "call", "raise"))
_WINNINGS = re.compile(r"(?:won|collected) \(\D?(\d[^)]*)\)")


def winnings(results: str | None) -> list[Money]:
    """The amounts in the grammar's RESULTS: "and won ($5) with ..., and won ($3) with ..."."""
    return [read_money(amount) for amount in _WINNINGS.findall(results or "")]


class StarsStyleReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.family = "flop"
        # Headings passed in a stud or draw game.
        self.streets = 0
        # Those whose hole cards the file gives as they are dealt.
        self.dealt_to: list[str] = []
        self.collected: dict[str, Money] = {}
        self.cashed_out: dict[str, Money] = {}
        self.summary_seats = 0
        self._boards: dict[int, Cards] = {}

    def set_game(self, title: str, game: str | None, limit: Limit, low: Money, high: Money) -> None:
        """`low` and `high` are the blinds, or at fixed limit the bets."""
        if game not in GAMES:
            raise Fault("unsupported", f"handlab does not play {title}")
        hand = self.hand
        hand.game, hand.limit, self.family = game, limit, GAMES[game].family
        if limit == "FL":
            blind = 0 if self.family == "stud" else low
            hand.stakes = Stakes(big_blind=blind, small_bet=low, big_bet=high)
        else:
            hand.stakes = Stakes(low, high)

    def set_table(self, table: str, size: str, button: str) -> None:
        hand = self.hand
        hand.table, hand.table_size, hand.button = table, int(size), int(button)

    def on_ante(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "ante", read_money(amount), bool(all_in))

    def on_small_blind(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "small_blind", read_money(amount), bool(all_in))

    def on_big_blind(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "big_blind", read_money(amount), bool(all_in))

    def on_button_blind(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "button_blind", read_money(amount), bool(all_in))

    def post_dead(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "extra", 0, bool(all_in), dead=read_money(amount))

    def straddle_to(self, player: str, amount: str, all_in: str | None) -> None:
        self.post(player, "straddle", read_money(amount) - self.bets.get(player, 0), bool(all_in))

    def on_bring_in(self, player: str, amount: str, all_in: str | None) -> None:
        self.bring_in(player, read_money(amount), bool(all_in))

    def on_next_street(self) -> None:
        self.streets += 1
        self.street()

    def on_dealt(self, player: str, cards: str, old: str | None = None) -> None:
        """`old` is what the player already holds."""
        held, new = read_cards(old) if old else (), read_cards(cards)
        if self.streets:
            if held:
                self.add("reveal", player, cards=held)
            if self.family == "stud" and GAMES[self.hand.game].streets[: self.streets + 1][-1].up:
                self.deal(player, up=new)
            else:
                self.deal(player, new)
            return
        down, up = held + new, new[-1:] if self.family == "stud" else ()
        down = down[: len(down) - len(up)]
        if down and down[0] != UNKNOWN:
            self.dealt_to.append(player)
        self.deal(player, down, up)

    def size_omaha(self, dealt: str) -> None:
        """Some headers say only "Omaha", whatever the number of cards."""
        if self.hand.game == "omaha" and (game := f"omaha{len(read_cards(dealt))}") in GAMES:
            self.hand.game = game

    def on_discard(self, player: str, count: str, cards: str | None) -> None:
        if cards and len(read_cards(cards)) != int(count):
            self.doubt("illegal", f"{player} discards {count}, but the cards are [{cards}]")
        self.add("draw", player, cards=read_cards(cards) if cards else (UNKNOWN,) * int(count))

    def on_stand_pat(self, player: str, cards: str | None) -> None:
        self.add("draw", player)
        if cards:
            self.add("reveal", player, cards=read_cards(cards))

    def on_street(self, run: str | None, old: str | None, cards: str) -> None:
        number, new = _RUNS[run], read_cards(cards)
        before = read_cards(old.replace("] [", " ")) if old else ()
        first = self._boards.get(0, ())
        # A further run starts from some of the first board.
        known = self._boards.get(number, first[: len(before)])
        if len(known) == 1 and new[:1] == known:
            # Courchevel's flop may repeat the card that was turned before it.
            before, new = known, new[1:]
        if before != known and sorted(before) != sorted(known):
            self.doubt("illegal", f"the board was [{' '.join(known)}], not [{' '.join(before)}]")
        self._boards[number] = before + new
        self.board(number, new)

    def on_first_flop_card(self, cards: str) -> None:
        self._boards[0] = read_cards(cards)
        self.add("board", cards=read_cards(cards))

    def on_fold(self, player: str, cards: str | None) -> None:
        self.events.append(Event("fold", self.line, player))
        if cards:
            self.add("reveal", player, cards=read_cards(cards))

    def on_check(self, player: str) -> None:
        self.events.append(Event("check", self.line, player))

    def on_call(self, player: str, amount: str, all_in: str | None) -> None:
        self.call(player, read_money(amount), all_in is not None)

    def on_bet(self, player: str, amount: str, all_in: str | None) -> None:
        if self.bets and any(self.bets.values()):
            self.doubt("illegal", f"{player} bets, but there is already a bet to raise")
        self.raise_to(player, read_money(amount), all_in is not None)

    def on_raise(self, player: str, by: str, to: str, all_in: str | None) -> None:
        total, rise = read_money(to), read_money(by)
        if total - rise != max(self.bets.values(), default=0) and not self.fits(
            player, rise, total
        ):
            was = spell(self.largest_bet(), self.hand.currency)
            self.doubt("illegal", f"{player} raises {by} to {to}, but the bet was {was}")
        self.raise_to(player, total, all_in is not None)

    def fits(self, player: str, rise: Money, total: Money) -> bool:
        """Whether `raises <rise> to <total>` has another meaning than over the largest bet made."""
        return total - rise == self.largest_bet()

    def on_uncalled(self, player: str, amount: str) -> None:
        self.events.append(Event("return", self.line, player, read_money(amount)))

    def on_show(self, player: str, cards: str) -> None:
        self.add("show", player, cards=read_cards(cards))

    def on_muck(self, player: str) -> None:
        self.add("muck", player)

    def on_collected(self, player: str, amount: str) -> None:
        won = read_money(amount)
        if won % self.hand.chip:
            # Some tournaments split a chip rather than give it to one side.
            self.hand.chip = CENT if self.hand.chip == ONE else 1
        self.collected[player] = self.collected.get(player, 0) + won
        self.events.append(Event("award", self.line, player, won))

    def on_cash_out(self, player: str, amount: str, fee: str | None) -> None:
        if self.cashed_out.get(player) == read_money(amount):
            self.doubt("mismatch", f"{player} is paid the same cash-out twice")
        paid = self.cashed_out[player] = read_money(amount)
        self.events.append(Event("cash_out", self.line, player, paid, dead=read_money(fee or "0")))

    def on_cancelled(self) -> None:
        raise Fault("cancelled", "the room called the hand off")

    def on_board(self, cards: str) -> None:
        self.hand.claims.boards.append(read_cards(cards))

    def on_seat_folded(self, player: str) -> None:
        self.summary_seats += 1

    def on_seat_idle(self, player: str, note: str | None = None) -> None:
        # With nothing after the name, only the seat list shows that this is a name at all.
        if not note and player not in self.seats:
            raise Fault("unreadable", f"unknown line in the summary: {player}")
        self.summary_seats += 1

    def on_total(self, pot: str, rake: str | None) -> None:
        claims = self.hand.claims
        claims.pot, claims.line = read_money(pot), self.line
        claims.rake = read_money(rake) if rake else None

    def check_summary_winnings(self, player: str, won: Money) -> None:
        """The summary repeats what each player won."""
        paid = self.collected.get(player, 0)
        if won != paid and (won or not self.is_all_face_up):
            said, due = spell(won, self.hand.currency), spell(paid, self.hand.currency)
            self.doubt("mismatch", f"the summary has {player} win {said}, not {due}")

    @property
    def is_all_face_up(self) -> bool:
        """A converter's output. Its summary may skip seats, or say "lost" of a split pot."""
        return len(self.dealt_to) == len(self.seats)

    def find_bomb_pot(self) -> None:
        """At a cash table, antes with no blinds and no betting before the flop are a bomb pot."""
        hand = self.hand
        if not hand.stakes.ante or hand.kind == "tournament" or self.family != "flop":
            return
        first_round = list(takewhile(lambda event: event.kind != "street", self.events))
        if any(e.kind in _BETTING and e.detail != "ante" and not e.dead for e in first_round):
            return
        hand.stakes.ante = 0
        for event in first_round:
            if event.detail == "ante":
                event.detail, event.amount, event.dead = "bomb", 0, event.amount or 0

    def check_ending(self) -> None:
        """A last line that lost its end may still fit the grammar, and only seem wrong."""
        if self.hand.fault and is_torn(self.source, self.hand.fault.line):
            raise Fault("incomplete", "the summary is cut off in this line", self.hand.fault.line)

    def finish(self) -> None:
        super().finish()
        self.check_ending()
        self.find_bomb_pot()
        hand = self.hand
        # A converter that prints everyone's cards has no hero.
        if len(self.dealt_to) == 1 and hand.hero is None:
            hand.hero = self.dealt_to[0]
        listed = self.summary_seats
        if self.is_all_face_up:
            return
        if listed < len(hand.seats) and listed < sum(seat.dealt_in for seat in hand.seats):
            raise Fault("incomplete", "the summary is cut off at this line", last_line(self.source))
