"""partypoker's own files, and the converters that write their format."""

import re
from contextlib import suppress
from functools import partial
from itertools import combinations, takewhile
from string import ascii_uppercase

from handlab.formats.inference.cut_off_awards import require_awards
from handlab.formats.inference.implied_facts import (
    ahead_of_blinds,
    clockwise,
    last_line,
    place_button,
    spent,
)
from handlab.formats.inference.late_seats import seat_latecomer
from handlab.formats.inference.readings import Reading, choose, is_wrongly_paid
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import currency_in, local_money
from handlab.formats.rooms.partypoker.shared_lines import ALIAS, PartyStyleReader, listed_cards
from handlab.model.events import Event, Post
from handlab.model.hand import Hand
from handlab.model.money import CURRENCIES, ONE, UNSTATED, BadAmount, Money
from handlab.model.source import Source
from handlab.model.tournament import Finish, Tournament

_UNITS = (" USD", " EUR", " GBP", " chips")
_HALF_LINE = Grammar("partypoker", "half")
# Early Bird (77) Table #3
_EVENT_NAME = re.compile(r"(.*?) *\(\d{1,24}\) Table #\d{1,9}")


class PartyPoker(PartyStyleReader):
    grammar = Grammar("partypoker")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.joined: set[str] = set()
        self.latecomers: list[str] = []
        # At an anonymous table the actions may use real names: from each to its seat's name.
        self.aliases: dict[str, str] = {}
        # Anonymous players who are taken to be sitting out, which no line says.
        self.passed_over: tuple[str, ...] = ()
        self.acted: list[str] = []
        self.unprinted_posts: list[Event] = []
        # One converter ends each action with a full stop, and has ways of its own.
        self.full_stops = False

    @classmethod
    def read(cls, source: Source) -> Hand:
        reader = cls(source)
        hand = reader.read_all()
        if reader.aliases:
            posted = {event.player for event in hand.events if event.kind == "post"}
            idle = [name for name in reader.seats if ALIAS.fullmatch(name) and name not in posted]
            choices = (*combinations(idle[:9], 1), *combinations(idle[:9], 2))
            read = partial(cls._read_passing_over, source)
            hand = choose(hand, [Reading("sitting out", partial(read, each)) for each in choices])
            hand.derived.append("names")
        # Nothing marks a hand's end, so a torn last line may have been followed by more wins.
        torn = not source.text.rstrip(" \t").endswith(("\n", ".", *_UNITS))
        if torn and is_wrongly_paid(hand):
            hand.fault = reader.cut_off()
        return hand

    @classmethod
    def _read_passing_over(cls, source: Source, names: tuple[str, ...]) -> Hand:
        reader = cls(source)
        reader.passed_over = names
        return reader.read_all()

    def scan(self) -> None:
        text = self.source.text
        if text.endswith(_UNITS) and " wins " in text.rpartition("\n")[2]:
            # An editor may have taken the last line's end, but the unit shows that it is whole.
            text += "\n"
        self.grammar.read(text, self.source.line, self)

    def on_header(self, id: str, other_room: str | None) -> None:
        self.hand.hand_id = id
        if other_room:
            # Converters give every hand the same id.
            self.hand.id_scope = None

    def on_cash_game(
        self,
        symbol: str | None,
        low: str,
        high: str | None,
        code: str | None,
        fast: str | None,
        limit: str | None,
        game: str,
        time: str,
    ) -> None:
        hand = self.hand
        hand.currency, hand.fast = code or CURRENCIES.get(symbol or "", UNSTATED), bool(fast)
        self.set_game(game, limit, time)
        if high:
            self._set_stakes(local_money(low), local_money(high), are_bets=hand.limit == "FL")
            # Short deck's two amounts are the ante and the button's blind.
            if hand.limit != "FL" and hand.game != "short_deck" and not self.stud:
                hand.stakes.small_blind, hand.stakes.big_blind = self.likely_blinds

    def on_tournament_game(
        self,
        fast: str | None,
        limit: str | None,
        game: str,
        symbol: str | None,
        price: str | None,
        code: str | None,
        fee: str | None,
        event: str | None,
        time: str,
    ) -> None:
        tournament = Tournament(event or "", currency=code or CURRENCIES.get(symbol or ""))
        if price:
            tournament.buy_in = local_money(price) + local_money(fee or "0")
        if price and fee:
            tournament.prize_part, tournament.fee = local_money(price), local_money(fee)
        self.set_tournament(tournament)
        self.hand.fast = bool(fast)
        self.set_game(game, limit, time)

    def _set_stakes(self, low: Money, high: Money, are_bets: bool) -> None:
        self.likely_blinds = (low // 2, low) if are_bets else (low, high)
        if are_bets:
            self.hand.stakes.small_bet, self.hand.stakes.big_bet = low, high

    def on_table(self, table: str, kind: str) -> None:
        self.set_table(table, kind)
        if event := self.hand.tournament:
            event.id = event.id or table.partition(" ")[0]
            if found := _EVENT_NAME.fullmatch(table):
                event.name = found[1] or None
            if event.buy_in is None and "Freeroll" in table:
                event.buy_in = 0

    def on_button(self, button: str) -> None:
        self.hand.button = int(button)

    def on_seat(self, number: str, name: str, stack: str) -> None:
        # Someone who is still buying chips is listed with none, and may yet play.
        self.add_seat(int(number), name, local_money(stack) or None)
        if not self.hand.tournament:
            self.maybe_out.add(name)

    def on_level(self, event: str) -> None:
        if self.hand.tournament:
            self.hand.tournament.id = event

    def on_blinds(self, word: str, low: str, high: str, ante: str | None) -> None:
        self._set_stakes(local_money(low), local_money(high), are_bets=word == "Stakes")
        stakes = self.hand.stakes
        stakes.ante = local_money(ante or "0")
        if all(seat.stack == ONE for seat in self.hand.seats):
            # A first hand can list one chip each, before the stacks are given out.
            for seat in self.hand.seats:
                seat.stack = None
        if not self.stud:
            stakes.small_blind, stakes.big_blind = self.likely_blinds

    def on_joins(self, name: str) -> None:
        self.joined.add(name)
        self.bystanders.add(name)

    def on_moves(self, name: str) -> None:
        self.bystanders.add(name)

    def on_blind(self, player: str, role: str, amount: str) -> None:
        self.on_joins(player)
        super().on_blind(player, role, amount)

    def actor(self, name: str) -> str:
        if name not in self.seats and name not in self.aliases:
            self._place_stranger(name)
            self.bystanders.add(name)
        player = self.aliases.get(name, name)
        if not self.acted:
            self._post_unprinted_blinds(player)
        self.acted.append(player)
        return player

    def _place_stranger(self, name: str) -> None:
        """An unlisted name is the anonymous player whose turn it is, or else a latecomer."""
        if self.streets or name in self.latecomers:
            return
        big_blinds = [event.player for event in self.events if event.detail == "big_blind"]
        before = [*big_blinds[:1], *self.acted]
        anonymous = not self.hand.tournament and name not in self.joined
        if anonymous and before and (previous := self.seats.get(before[-1])):
            waiting = (seat.name for seat in clockwise(self.hand, previous.number))
            due = next((each for each in waiting if each not in self.passed_over), "")
            if ALIAS.fullmatch(due) and due not in self.acted:
                self.aliases[name] = due
                return
        self.latecomers.append(name)

    def _post_unprinted_blinds(self, first_to_act: str | None) -> None:
        """Older tournaments print no blinds."""
        stakes = self.hand.stakes
        if self.bets or not stakes.big_blind:
            return
        # Someone just moved in between the button and the blinds waits a hand, and gets no line.
        lines = [line.strip() for line in self.source.text.split("\n")]
        order = [
            seat
            for seat in clockwise(self.hand, self.hand.button)
            if any(line.startswith(f"{seat.name} ") for line in lines)
        ]
        left = {seat.name: seat.stack or stakes.big_blind + stakes.ante for seat in order}
        if len(left) < 2:
            return
        for event in self.events:
            if event.detail == "ante" and event.player in left:
                left[event.player] -= event.amount or 0
        first, second, *others = left
        blinds: dict[Post, tuple[str, Money]] = {
            "small_blind": (first if others else second, stakes.small_blind),
            "big_blind": (second if others else first, stakes.big_blind),
        }
        if first_to_act == second and any(left[name] > 0 for name in others):
            # The small blind is dead.
            blinds = {"big_blind": (first, stakes.big_blind)}
        for role, (name, due) in blinds.items():
            if left[name] > 0:
                self._derive_post(name, role, min(due, left[name]))

    def _derive_post(self, player: str, role: Post, amount: Money) -> Event:
        self.post(player, role, amount)
        event = self.events.pop()
        event.derived = True
        self.events.insert(sum(each.kind == "post" for each in self.events), event)
        return event

    def on_street(self, cards: str) -> None:
        if not self.acted and not self.streets:
            self._post_unprinted_blinds(None)
        super().on_street(cards)

    def on_fold(self, player: str, full_stop: str | None) -> None:
        self.full_stops |= bool(full_stop)
        super().on_fold(player, full_stop)

    def on_check(self, player: str, full_stop: str | None) -> None:
        unraised = not self.streets and all(event.kind != "raise" for event in self.events)
        if full_stop and unraised and player not in self.bets and not self.hand.tournament:
            # That converter leaves out a newcomer's post.
            self.unprinted_posts.append(self._derive_post(player, "extra", self.largest_bet()))
        super().on_check(player, full_stop)

    def on_raise(self, player: str, amount: str) -> None:
        player = self.actor(player)
        self.raise_to(player, self.bets.get(player, 0) + local_money(amount))

    def on_all_in(self, player: str, amount: str) -> None:
        player = self.actor(player)
        if self.stud and not self.streets and not self.bets:
            self.bring_in(player, local_money(amount), all_in=True)
        else:
            self.wager(player, local_money(amount), all_in=True)

    def on_show(self, player: str, verb: str, cards: str) -> None:
        player = self.aliases.get(player, player)
        self.add("show" if verb == "shows" else "reveal", player, cards=listed_cards(cards))

    def on_no_show(self, player: str) -> None:
        """Printed for a winner who was not called, and by some converters for everyone."""
        if player not in (*self.seats, *self.aliases, *self.joined):
            self.doubt("illegal", f"{player} is not in this hand")

    def on_win(self, player: str, amount: str) -> None:
        self.add("award", self.aliases.get(player, player), local_money(amount))

    def on_run_on(self, first: str, second: str) -> None:
        for half in (first, second):
            _HALF_LINE.read(half + "\n", self.line, self)

    def on_finish(self, name: str, place: str, prize: str | None) -> None:
        if f"Player {name}" in self.seats:
            name = f"Player {name}"
        self.bystanders.add(name)
        finish = Finish(name, int("".join(filter(str.isdecimal, place))[:9]), 0, prize)
        with suppress(BadAmount):
            # Anything but an amount is a ticket.
            finish.prize, finish.ticket = self._cash(prize or "0"), None
        self.hand.finishes.append(finish)

    def on_knockout(self, player: str, bounty: str) -> None:
        if self.hand.tournament:
            self.hand.tournament.knockout = True
        self.add("bounty", player, self._cash(bounty))

    def _cash(self, text: str) -> Money:
        """Read "$30 USD", which also tells a freeroll's currency."""
        amount = local_money(text.rstrip(ascii_uppercase))
        if event := self.hand.tournament:
            event.currency = event.currency or currency_in(text)
        return amount

    def finish(self) -> None:
        hand = self.hand
        self.maybe_out.update(ahead_of_blinds(hand))
        super().finish()
        if hand.tournament:
            self._mark_early_folds()
        awards = [event.amount or 0 for event in self.events if event.kind == "award"]
        if not awards:
            raise self.cut_off()
        self._seat_latecomers()
        if self.full_stops and not hand.tournament:
            # Its button is a seat behind.
            place_button(hand)
        self.fill_stakes()
        for post in self.unprinted_posts:
            # A returning player also pays a dead small blind, which shows only in the win.
            if sum(awards) > spent(self.events).total():
                post.dead = self.hand.stakes.small_blind
        antes = [event for event in self.events if event.detail == "ante"]
        if len(antes) == 1 and (self.stud or hand.game == "short_deck"):
            self.line = antes[0].line
            self.doubt("illegal", f"only {antes[0].player} posts the ante")
        require_awards(hand, last_line(self.source))

    def _mark_early_folds(self) -> None:
        """Older tournaments fold everyone who is away as soon as the cards are dealt."""
        big_blind = next((e.player for e in self.events if e.detail == "big_blind"), "")
        if big_blind not in self.seats:
            return
        actions = (event for event in self.events if event.kind not in ("post", "deal"))
        folds = list(takewhile(lambda event: event.kind == "fold", actions))
        put_in = spent(event for event in self.events if event.kind == "post")
        in_turn = (
            seat.name
            for seat in clockwise(self.hand, self.seats[big_blind].number)
            if seat.dealt_in and seat.stack != put_in[seat.name]
        )
        if any(fold.player != due for fold, due in zip(folds, in_turn, strict=False)):
            for fold in folds:
                fold.detail = "early"
            self.hand.derived.append("early folds")

    def _seat_latecomers(self) -> None:
        # With a listed player unheard from, a name from nowhere is likelier a damaged line.
        all_heard = all(seat.dealt_in for seat in self.hand.seats)
        posters = [event.player for event in self.events if event.kind == "post"]
        for name in dict.fromkeys([*posters, *self.latecomers]):
            if name not in self.seats and (name in self.joined or all_heard):
                seat_latecomer(self.hand, name, None if ALIAS.fullmatch(name) else name)


FORMATS = (PartyPoker.format("partypoker", "partypoker"),)
