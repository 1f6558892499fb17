"""PokerNow, whose log is a CSV file with the newest row first."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime

from handlab.formats.format import Format
from handlab.formats.inference.button_and_streets import place_dead_button
from handlab.formats.inference.stakes import fill_blinds
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.reader import Reader
from handlab.formats.rooms.pokernow.csv_rows import entries
from handlab.formats.rooms.pokernow.log import Context, split, symbol_cards
from handlab.model.cards import Cards
from handlab.model.events import Post
from handlab.model.hand import Hand, Limit
from handlab.model.house import HouseRules
from handlab.model.money import CENT, ONE, Money, money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament

HOUSE = HouseRules(straddle_sets_minimum=False)
# Logs from 2020, which say "gained" or "wins", have no line for an uncalled bet.
_OLD_HOUSE = replace(HOUSE, uncalled=("in_award", "silent"))

_GAMES = {
    "Texas Hold'em": "holdem",
    "Omaha Hi": "omaha",
    "Omaha Hi/Lo": "omaha_hilo",
    "Omaha 5 Hi": "omaha5",
    "Omaha 5 Hi/Lo": "omaha5_hilo",
}
_LIMITS: dict[str, Limit] = {"No": "NL", "Pot": "PL"}
_ROLES: dict[str, Post] = {
    "small blind": "small_blind",
    "big blind": "big_blind",
    "straddle": "straddle",
}
_GAME_ID = re.compile(r"poker_now_log_([\w-]{1,40})")


class PokerNow(Reader):
    """While it reads, `line` counts entries; `read` then turns each into its line in the file."""

    site = "pokernow"
    house = HOUSE
    grammar = Grammar("pokernow")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.context = Context(**json.loads(source.context or "{}"))
        self.entries = entries(source.text, source.line, self.context.columns)
        self.hand.chip = ONE
        self.hand.claims.rake = 0
        self.number = ""
        self.dealer: str | None = None
        # By the id that a player ends the log with.
        self.names: dict[str, str] = {}
        self.boards: list[Cards] = [(), ()]
        self.side_bets: dict[str, Money] = {}

    @classmethod
    def read(cls, source: Source) -> Hand:
        reader = cls(source)
        hand = reader.read_all()
        lines = [source.line, *(entry.first for entry in reader.entries)]
        for each in (*hand.events, *([hand.fault] if hand.fault else ())):
            each.line = lines[min(each.line, len(lines) - 1)]
        return hand

    def scan(self) -> None:
        self.grammar.read("".join(f"{entry.text}\n" for entry in self.entries), 1, self)

    def on_starting(
        self, number: str, id: str | None, title: str | None, name: str | None, dealer: str | None
    ) -> None:
        hand, entry = self.hand, self.entries[self.line - 1]
        hand.line, self.number, self.dealer = entry.first, number, dealer
        self._set_moment(entry.at)
        # Numbers restart with each game, so without an id it takes the time to tell two apart.
        hand.hand_id, hand.id_scope = (id, "") if id else (number, str(hand.time))
        if game_id := _GAME_ID.search(self.source.file):
            hand.table = game_id[1]
        if self.context.tournament:
            self.set_tournament(Tournament(self.context.tournament))
        # The first logs name no game, as there was only one.
        title = (title or "No Limit Texas Hold'em").replace("(", "").replace(")", "")
        limit, _, game = title.removesuffix(" 8 or Better").partition(" Limit ")
        if limit not in _LIMITS or game not in _GAMES:
            raise Fault("unsupported", f"handlab does not play {title}")
        hand.game, hand.limit = _GAMES[game], _LIMITS[limit]

    def _set_moment(self, text: str) -> None:
        try:
            moment = datetime.fromisoformat(text)
            moment = moment.astimezone(UTC) if moment.tzinfo else moment
        except (ValueError, OverflowError):
            raise Fault("unreadable", f"no such date or time: {text[:50]}") from None
        self.set_time(text, "UTC", tuple(moment.timetuple()[:6]))
        self.hand.time_text = text

    def on_stack(self, number: str | None, name: str, id: str, stack: str) -> None:
        hand, person = self.hand, self.context.ids.get(id, id)
        place = int(number) if number else len(hand.seats) + 1
        seat = self.seat(place, f"{name} @ {id}" if name in self.seats else name, money(stack))
        seat.person, self.names[person] = person, seat.name
        if "." in stack:
            hand.chip = CENT
        if id == self.dealer:
            hand.button = place
        if self.context.viewers == [person]:
            hand.hero = hand.hero or seat.name
        if self._is_named_hero(name, person):
            hand.hero = seat.name

    def _is_named_hero(self, name: str, person: str) -> bool:
        """By any name or id that the player has in the log, or as it prints them: "Mia @ x1Y"."""
        names = self.context.names.get(person, [name])
        for given in self.source.heroes:
            _, id = _name_and_id(given)
            if given in names or self.context.ids.get(id, id) == person:
                return True
        return False

    def _who(self, name: str, id: str) -> str:
        """The seat's name. A stranger's comes back in full, for the replay to report."""
        return self.names.get(self.context.ids.get(id, id)) or f"{name} @ {id}"

    def on_your_hand(self, text: str) -> None:
        viewers = [self.names.get(id) for id in self.context.viewers]
        # With no hero, nothing says whose cards these are.
        viewer = viewers[0] if len(viewers) == 1 else self.hand.hero
        if viewer and viewer in viewers:
            self.deal(viewer, symbol_cards(text))

    def on_ante(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        self.post(self._who(name, id), "ante", money(amount), bool(all_in))

    def on_blind(self, name: str, id: str, role: str, amount: str, all_in: str | None) -> None:
        player = self._who(name, id)
        added = money(amount) - self.bets.get(player, 0)
        if added < 0:
            raise Fault("unreadable", f"{player} posts {amount}, which is less than their blind")
        self.post(player, _ROLES.get(role, "extra"), added, bool(all_in))

    def on_dead_blind(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        self.post(self._who(name, id), "extra", 0, bool(all_in), dead=money(amount))

    def on_bomb(self, name: str, id: str, amount: str, *all_in: str | None) -> None:
        self.post(self._who(name, id), "bomb", 0, any(all_in), dead=money(amount))

    def on_street(self, second: str | None, before: str | None, text: str) -> None:
        number, earlier = int(bool(second)), symbol_cards(before or "")
        # A second run starts from some of the first board.
        known = self.boards[number] or self.boards[0][: len(earlier)]
        if earlier != known:
            self.doubt("illegal", f"the board was [{' '.join(known)}], not [{' '.join(earlier)}]")
        self.boards[number] = earlier + symbol_cards(text)
        self.board(number, symbol_cards(text))

    def on_fold(self, name: str, id: str) -> None:
        self.add("fold", self._who(name, id))

    def on_check(self, name: str, id: str) -> None:
        self.add("check", self._who(name, id))

    def on_call(self, name: str, id: str, to: str, all_in: str | None) -> None:
        player = self._who(name, id)
        self.call(player, max(money(to) - self.bets.get(player, 0), 0), bool(all_in))

    def on_bet(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        if any(self.bets.values()):
            self.doubt("illegal", f"{name} bets, but there is already a bet to raise")
        self.on_raise(name, id, amount, all_in)

    def on_raise(self, name: str, id: str, to: str, all_in: str | None) -> None:
        if money(to) == self.largest_bet() and any(event.all_in for event in self.events):
            # Facing an all-in, the raise button only calls, and is still logged as a raise.
            self.on_call(name, id, to, all_in)
        else:
            # Logs too old for hand ids also say "all in" of a bet that covers everyone else.
            self.raise_to(self._who(name, id), money(to), bool(all_in) and not self.hand.id_scope)

    def on_uncalled(self, amount: str, name: str, id: str) -> None:
        self.add("return", self._who(name, id), money(amount))

    def on_show(self, name: str, id: str, text: str) -> None:
        self.add("show", self._who(name, id), cards=symbol_cards(text))

    def on_win(
        self, name: str, id: str, verb: str, amount: str, listed: str | None, text: str | None
    ) -> None:
        player = self._who(name, id)
        if verb != "collected":
            self.hand.house = _OLD_HOUSE
        if text and listed == "hand":
            self.add("show", player, cards=symbol_cards(text))
        elif text:
            # The combination is made of board cards and the winner's own.
            shared = {*self.boards[0], *self.boards[1]}
            own = tuple(dict.fromkeys(card for card in symbol_cards(text) if card not in shared))
            others = (e for e in self.events if e.kind == "show" and e.player != player)
            if owner := next((e.player for e in others if own and {*own} <= {*e.cards}), None):
                self.doubt("mismatch", f"{player} is paid for the hand that {owner} showed")
            else:
                self.add("reveal", player, cards=own)
        self.add("award", player, money(amount))

    def on_side_bet(self, name: str, id: str, amount: str, each: str | None, to: str) -> None:
        """A 7-2 bounty or a Nit penalty, which goes from stack to stack."""
        payees = [self._who(name, id) for name, id in map(_name_and_id, to[1:-1].split('", "'))]
        share = money(amount) if each else money(amount) // len(payees)
        self._transfer(self._who(name, id), -share * len(payees))
        for payee in payees:
            self._transfer(payee, share)

    def _transfer(self, player: str, amount: Money) -> None:
        self.side_bets[player] = self.side_bets.get(player, 0) + amount
        self.add("insurance" if player in self.seats else "promotion", player, amount)

    def on_side_bet_won(self, name: str, id: str, amount: str) -> None:
        paid = self.side_bets.get(self._who(name, id), 0)
        if paid != money(amount):
            self.doubt("mismatch", f"{name} collects {amount}, but was paid {spell(paid)}")

    def on_ending(self, number: str) -> None:
        if number != self.number:
            raise Fault("incomplete", f"hand #{self.number} is cut off; this ends hand #{number}")

    def finish(self) -> None:
        hand = self.hand
        small, big = self.context.blinds
        fill_blinds(hand, (small, big))
        place_dead_button(hand)


def _name_and_id(text: str) -> tuple[str, str]:
    name, _, id = text.rpartition(" @ ")
    return name, id


FORMATS = (Format("pokernow", "PokerNow", PokerNow.grammar.start, PokerNow.read, split),)
