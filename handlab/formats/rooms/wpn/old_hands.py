"""The Winning Poker Network (Americas Cardroom and its skins) up to mid-2019.

These files name no currency, betting structure or tournament, so the reader works them out.
"""

import re
from collections import Counter

from handlab.formats.inference.implied_facts import spent
from handlab.formats.inference.stakes import fill_stud_bets
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import local_cards
from handlab.formats.parsing.reader import Reader
from handlab.formats.rooms.wpn.hands import HOUSE
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN, Card
from handlab.model.events import Post
from handlab.model.hand import Stakes
from handlab.model.money import PLAY_MONEY, Money, money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament

_GAMES = {
    "Hold'em": "holdem",
    "Six Plus Hold'em": "short_deck",
    "Omaha": "omaha",
    "Omaha HiLow": "omaha_hilo",
    "Seven Cards Stud": "stud",
    "Seven Cards Stud HiLow": "stud_hilo",
}
_TOURNAMENT_FILE = re.compile(r" T(\d{1,20})-G\d[^/\\]*$")
_TOURNAMENT_TABLE = re.compile(r"(.*), Table \d+")


class OldWPN(Reader):
    site = "wpn"
    house = HOUSE
    grammar = Grammar("wpn_old")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        # The network began its numbers again in 2019.
        self.hand.id_scope = "before 2019"
        self.streets = 0
        # Each player's cards on this street, which come one to a line.
        self.received: dict[str, list[Card]] = {}
        self.board_so_far: tuple[Card, ...] = ()
        self.heroes: list[str] = []
        self.spent: Counter[str] = Counter()

    def on_started(self, time: str) -> None:
        self.set_time(time)

    def on_header(
        self, id: str, low: str, high: str, table: str, title: str, size: str | None
    ) -> None:
        hand = self.hand
        hand.hand_id, hand.table, hand.table_size = id, table, int(size) if size else None
        if title not in _GAMES:
            raise Fault("unsupported", f"handlab does not play {title}")
        hand.game = _GAMES[title]
        hand.stakes = Stakes(money(low), money(high))
        if GAMES[hand.game].family == "stud":
            self._fix_limit()
        elif hand.game.startswith("omaha"):
            hand.limit = "PL"
        in_name = _TOURNAMENT_FILE.search(self.source.file)
        named = _TOURNAMENT_TABLE.fullmatch(table)
        if named or not table:
            name = named[1] if named else None
            self.set_tournament(Tournament(in_name[1] if in_name else "", name))
        elif table.startswith("PM "):
            hand.kind, hand.currency = "play", PLAY_MONEY
        elif size:
            # Only converters give the table's size, and their hands are from other rooms.
            hand.id_scope = "converted"
        else:
            hand.currency = "USD"

    def _fix_limit(self) -> None:
        """The header's stakes turn out to be the bets."""
        hand = self.hand
        low, high = hand.stakes.small_blind, hand.stakes.big_blind
        blind = 0 if GAMES[hand.game].family == "stud" else low
        hand.limit, hand.stakes = "FL", Stakes(blind // 2, blind, hand.stakes.ante, 0, low, high)

    def on_button(self, number: str) -> None:
        self.hand.button = int(number)

    def on_seat(self, number: str, name: str, stack: str) -> None:
        seat = self.seat(int(number), name, money(stack), anonymous=not name)
        text = self.source.text
        if "Player  " in text and f"Player {name} " not in text:
            # The client can lose a newcomer's name from every line but this one.
            self.seats[""] = seat
        # Those who are dealt in have a line for each card.
        self.sitting_out.add(name)

    def on_ante(self, player: str, amount: str) -> None:
        self.post(player, "ante", money(amount))

    def on_small_blind(self, player: str, amount: str) -> None:
        self._blind(player, "small_blind", money(amount))

    def on_big_blind(self, player: str, amount: str) -> None:
        self._blind(player, "big_blind", money(amount))

    def _blind(self, player: str, role: Post, amount: Money) -> None:
        self.post(player, role, amount)
        hand, seat = self.hand, self.seats.get(player)
        stakes = hand.stakes
        due = stakes.small_blind if role == "small_blind" else stakes.big_blind
        if amount == due or not seat or seat.stack == spent(self.events)[player]:
            return
        half = amount < due if role == "small_blind" else 2 * amount == due
        if hand.limit != "FL" and half and stakes.big_blind == 2 * stakes.small_blind:
            self._fix_limit()
        if hand.limit == "FL" and role == "small_blind":
            hand.stakes.small_blind = amount

    def on_live_post(self, player: str, amount: str) -> None:
        self.post(player, "extra", money(amount))

    def on_dead_post(self, player: str, amount: str) -> None:
        self.post(player, "extra", 0, dead=money(amount))

    def on_straddle(self, player: str, amount: str) -> None:
        self.post(player, "straddle", money(amount))

    def on_card_unseen(self, player: str) -> None:
        self._receive(player, UNKNOWN)

    def on_card_seen(self, player: str, text: str) -> None:
        for card in local_cards(text):
            self._receive(player, card)

    def _receive(self, player: str, card: Card) -> None:
        if player in self.seats:
            self.sitting_out.discard(self.seats[player].name)
        street = GAMES[self.hand.game].streets[: self.streets + 1][-1]
        held = self.received.setdefault(player, [])
        held.append(card)
        if len(held) >= street.down + street.up and held.count(UNKNOWN) < len(held):
            self.deal(player, tuple(held[: street.down]), tuple(held[street.down :]))
            if not self.streets and held[0] != UNKNOWN:
                self.heroes.append(player)

    def on_street(self, before: str | None, text: str) -> None:
        if local_cards(before or "") != self.board_so_far:
            was = " ".join(self.board_so_far)
            self.doubt("illegal", f"the board was [{was}], not [{before or ''}]")
        self.board_so_far += local_cards(text)
        self.street(local_cards(text))

    def on_next_street(self) -> None:
        # The heading names the street that has just ended.
        self.streets += 1
        self.received = {}
        self.street()

    def on_fold(self, player: str) -> None:
        self.add("fold", player)

    def on_check(self, player: str) -> None:
        self.add("check", player)

    def on_call(self, player: str, amount: str) -> None:
        self.call(player, money(amount))

    def on_bet(self, player: str, amount: str) -> None:
        self._find_limit(player, money(amount))
        self.raise_to(player, self.bets.get(player, 0) + money(amount))

    def _find_limit(self, player: str, added: Money) -> None:
        """Omaha hi-lo had no-limit tables too, which show only in a bet of more than the pot."""
        if self.hand.game == "omaha_hilo" and self.hand.limit == "PL":
            to_call = self.largest_bet() - self.bets.get(player, 0)
            if added > spent(self.events).total() + 2 * to_call:
                self.hand.limit = "NL"

    def on_all_in(self, player: str, amount: str) -> None:
        self._find_limit(player, money(amount))
        self.wager(player, money(amount), all_in=True)

    def on_caps(self, player: str, amount: str) -> None:
        self._find_limit(player, money(amount))
        self.wager(player, money(amount))
        self.hand.stakes.cap = self.hand.stakes.cap or spent(self.events)[player]

    def on_bring_in(self, player: str, amount: str) -> None:
        self.bring_in(player, money(amount))

    def on_protected(self, player: str) -> None:
        self.add("protect", player)

    def on_uncalled(self, amount: str, player: str) -> None:
        self.add("return", player, money(amount))

    def on_muck(self, player: str) -> None:
        self.add("muck", player)

    def on_pot(self, pot: str, rake: str | None, jackpot: str | None) -> None:
        if not money(pot) and not self.received:
            raise Fault("cancelled", "the room called the hand off")
        claims = self.hand.claims
        claims.rake, claims.fees = money(rake or "0"), money(jackpot or "0")
        claims.pot, claims.line = money(pot) + claims.rake + claims.fees, self.line
        self.spent = spent(self.events)

    def on_board(self, text: str) -> None:
        self.hand.claims.boards.append(local_cards(text))

    def on_result(
        self, player: str, verb: str | None, text: str | None, bets: str, collects: str,
        result: str, net: str,
    ) -> None:  # fmt: skip
        if text:
            self.add("show" if verb == "shows" else "reveal", player, cards=local_cards(text))
        won = money(collects)
        if won:
            self.add("award", player, won)
        if self.hand.id_scope == "converted":
            # Converters fill in nothing but what is collected.
            return
        if money(bets) != self.spent[player]:
            ours = spell(self.spent[player], self.hand.currency)
            self.doubt(
                "mismatch", f"the summary has {player} bet {bets}; the actions make it {ours}"
            )
        elif won - money(bets) != (money(net) if result == "Wins" else -money(net)):
            self.doubt("mismatch", f"{player}'s result is not {collects} less {bets}")

    def finish(self) -> None:
        if nameless := self.seats.get(""):
            for event in self.events:
                if not event.player and event.kind != "street":
                    event.player = nameless.name
        super().finish()
        if GAMES[self.hand.game].family == "stud":
            fill_stud_bets(self.hand)
        if len(self.heroes) == 1 and self.heroes[0] in self.seats:
            self.hand.hero = self.seats[self.heroes[0]].name


FORMATS = (OldWPN.format("wpn_old", "WPN"),)
