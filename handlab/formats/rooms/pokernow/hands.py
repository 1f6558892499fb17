"""PokerNow's log, a CSV file with the newest row first."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from handlab.formats.format import Format, Piece
from handlab.formats.rooms.pokernow.csv_rows import entries, moment_of
from handlab.formats.rooms.pokernow.entry_parts import HAND, players_in, seats_in, symbol_cards
from handlab.formats.rooms.pokernow.freezeouts import with_tournament
from handlab.formats.rooms.pokernow.log import LOST_SUITS, cut_log
from handlab.formats.rooms.pokernow.play import HOUSE, PokerNowReader
from handlab.model.cards import Cards
from handlab.model.events import Post
from handlab.model.hand import Hand, Limit
from handlab.model.money import CENT, money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source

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
_GAME_IN_FILE_NAME = re.compile(r"poker_now_log_([\w-]{1,40})")


class PokerNow(PokerNowReader):
    """While it reads, `line` counts entries; `read` then turns each into its line in the file."""

    grammar = HAND

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.entries = entries(source.text, source.line, self.context.columns)
        self.number = ""
        self.dealer: str | None = None
        self.boards: list[Cards] = [(), ()]
        self.side_bets_won: Counter[str] = Counter()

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
        self, number: str, hand_id: str | None, title: str | None, id: str | None
    ) -> None:
        hand, entry = self.hand, self.entries[self.line - 1]
        hand.line, self.number, self.dealer = entry.first, number, id
        if not (moment := moment_of(entry.at)):
            raise Fault(
                "unreadable",
                f"{entry.at} is not a time as PokerNow writes it (2024-03-09T20:15:02Z);"
                " import the log as it was downloaded",
            )
        self.set_moment(moment, entry.at)
        # Numbers restart with each game, so without an id it takes the time to tell two apart.
        hand.hand_id, hand.id_scope = (hand_id, "") if hand_id else (number, str(hand.time))
        if game := _GAME_IN_FILE_NAME.search(self.source.file):
            hand.table = game[1]
        hand.game, hand.limit = _game_and_limit(title)

    def on_stacks(self, seats: str) -> None:
        for place, each in enumerate(seats_in(seats), 1):
            seat = self.take_seat(int(each.number or place), each.name, each.id, money(each.amount))
            if "." in each.amount:
                self.hand.chip = CENT
            if each.id == self.dealer:
                self.hand.button = seat.number

    def _who(self, name: str, id: str) -> str:
        """The seat's name. A stranger's comes back in full, for the replay to report."""
        return self.names.get(self.context.ids.get(id, id)) or f"{name} @ {id}"

    def on_lost_suits(self) -> None:
        raise Fault("unreadable", LOST_SUITS)

    def on_your_hand(self, cards: str) -> None:
        viewers = [self.names.get(id) for id in self.context.viewers]
        # With no hero, nothing says whose cards these are.
        viewer = viewers[0] if len(viewers) == 1 else self.hand.hero
        if viewer and viewer in viewers:
            self.deal(viewer, symbol_cards(cards))

    def on_ante(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        self.post(self._who(name, id), "ante", money(amount), bool(all_in))

    def on_blind(self, name: str, id: str, role: str, amount: str, all_in: str | None) -> None:
        self.blind_to(self._who(name, id), _ROLES.get(role, "extra"), money(amount), bool(all_in))

    def on_dead_blind(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        self.post(self._who(name, id), "extra", 0, bool(all_in), dead=money(amount))

    def on_bomb(
        self, name: str, id: str, amount: str, all_in: str | None, all_in_after: str | None
    ) -> None:
        self.post(self._who(name, id), "bomb", 0, bool(all_in or all_in_after), dead=money(amount))

    def on_street(self, second: str | None, before: str | None, cards: str) -> None:
        number, earlier = int(bool(second)), symbol_cards(before or "")
        # A second run starts from some of the first board.
        known = self.boards[number] or self.boards[0][: len(earlier)]
        if earlier != known:
            self.doubt("illegal", f"the board was [{' '.join(known)}], not [{' '.join(earlier)}]")
        self.boards[number] = earlier + symbol_cards(cards)
        self.board(number, symbol_cards(cards))

    def on_fold(self, name: str, id: str) -> None:
        self.add("fold", self._who(name, id))

    def on_check(self, name: str, id: str) -> None:
        self.add("check", self._who(name, id))

    def on_call(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        self.call_to(self._who(name, id), money(amount), bool(all_in))

    def on_bet(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        if any(self.bets.values()):
            self.doubt("illegal", f"{name} bets, but there is already a bet to raise")
        self.on_raise(name, id, amount, all_in)

    def on_raise(self, name: str, id: str, amount: str, all_in: str | None) -> None:
        self.raise_or_call(self._who(name, id), money(amount), bool(all_in))

    def on_uncalled(self, name: str, id: str, amount: str) -> None:
        self.add("return", self._who(name, id), money(amount))

    def on_show(self, name: str, id: str, cards: str) -> None:
        self.add("show", self._who(name, id), cards=symbol_cards(cards))

    def on_win(
        self, name: str, id: str, verb: str, amount: str, listed: str | None, cards: str | None
    ) -> None:
        player = self._who(name, id)
        if verb != "collected":
            self.hand.house = _OLD_HOUSE
        if cards and listed == "hand":
            self.add("show", player, cards=symbol_cards(cards))
        elif cards:
            self._reveal_combination(player, symbol_cards(cards))
        self.add("award", player, money(amount))

    def _reveal_combination(self, player: str, best_five: Cards) -> None:
        """Those of the winning cards that are not on the board are the winner's own."""
        shared = {*self.boards[0], *self.boards[1]}
        own = tuple(dict.fromkeys(card for card in best_five if card not in shared))
        others = (e for e in self.events if e.kind == "show" and e.player != player)
        if owner := next((e.player for e in others if own and {*own} <= {*e.cards}), None):
            self.doubt("mismatch", f"{player} is paid for the hand that {owner} showed")
        else:
            self.add("reveal", player, cards=own)

    def on_side_bet(self, name: str, id: str, amount: str, each: str | None, payees: str) -> None:
        winners = [self._who(*player) for player in players_in(payees)]
        share = money(amount) if each else money(amount) // len(winners)
        self.side_bet(self._who(name, id), -share * len(winners))
        for winner in winners:
            self.side_bet(winner, share)
            self.side_bets_won[winner] += share

    def on_side_bet_won(self, name: str, id: str, amount: str) -> None:
        paid = self.side_bets_won[self._who(name, id)]
        if paid != money(amount):
            self.doubt("mismatch", f"{name} collects {amount}, but was paid {spell(paid)}")

    def on_ending(self, number: str) -> None:
        if number != self.number:
            raise Fault("incomplete", f"hand #{self.number} is cut off; this ends hand #{number}")


def _game_and_limit(title: str | None) -> tuple[str, Limit]:
    name = (title or "Texas Hold'em").replace("(", "").replace(")", "")
    if name == "Texas Hold'em":
        # In 2020 there was no other game, and no other limit.
        return "holdem", "NL"
    limit, _, game = name.removesuffix(" 8 or Better").partition(" Limit ")
    if limit not in _LIMITS or game not in _GAMES:
        raise Fault("unsupported", f"handlab does not play {name}")
    return _GAMES[game], _LIMITS[limit]


def split(text: str) -> Iterator[Piece]:
    """The hands, oldest first. Raises `Fault` afterwards if some rows are in none of them."""
    log = cut_log(text)
    yield from with_tournament(log.hands, PokerNow.read)
    if log.fault:
        raise log.fault


FORMATS = (Format("pokernow", "PokerNow", HAND.start, PokerNow.read, split, markers=HAND.markers),)
