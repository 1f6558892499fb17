"""The Winning Poker Network (Americas Cardroom and its skins) up to mid-2019.

These files name no currency, betting structure or tournament, so the reader works them out.
"""

import re
from collections import Counter

from handlab.formats.inference.implied_facts import clockwise, spent
from handlab.formats.inference.stakes import fill_stud_bets
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import local_cards, read_money
from handlab.formats.parsing.reader import Reader
from handlab.formats.rooms.wpn.hands import HOUSE
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN, Card
from handlab.model.events import Event, Post
from handlab.model.hand import Stakes
from handlab.model.money import CENT, PLAY_MONEY, Money, spell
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
# Until the summary got its "JP fee", these tables took their drop with no line for it.
_JACKPOT_TABLE = re.compile(r"\bJP\b|jackpot|beast", re.IGNORECASE)
_JACKPOT_DROP = 25 * CENT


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
        hand.stakes = Stakes(read_money(low), read_money(high))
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

    def on_button(self, button: str) -> None:
        self.hand.button = int(button)

    def on_seat(self, number: str, name: str, stack: str) -> None:
        seat = self.seat(int(number), name, read_money(stack), anonymous=not name)
        text = self.source.text
        if "Player  " in text and f"Player {name} " not in text:
            # The client can lose a newcomer's name from every line but this one.
            self.seats[""] = seat
        # Those who are dealt in have a line for each card.
        self.sitting_out.add(name)

    def on_ante(self, player: str, amount: str) -> None:
        self.post(player, "ante", read_money(amount))

    def on_small_blind(self, player: str, amount: str) -> None:
        self._blind(player, "small_blind", read_money(amount))

    def on_big_blind(self, player: str, amount: str) -> None:
        self._blind(player, "big_blind", read_money(amount))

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
        self.post(player, "extra", read_money(amount))

    def on_dead_post(self, player: str, amount: str) -> None:
        self.post(player, "extra", 0, dead=read_money(amount))

    def on_straddle(self, player: str, amount: str) -> None:
        self.post(player, "straddle", read_money(amount))

    def on_card_unseen(self, player: str) -> None:
        self._receive(player, UNKNOWN)

    def on_card_seen(self, player: str, cards: str) -> None:
        for card in local_cards(cards):
            self._receive(player, card)

    def _receive(self, player: str, card: Card) -> None:
        if not (self.received or self.streets):
            self._name_all_in_posts()
        if player in self.seats:
            self.sitting_out.discard(self.seats[player].name)
        street = GAMES[self.hand.game].streets[: self.streets + 1][-1]
        held = self.received.setdefault(player, [])
        held.append(card)
        if len(held) >= street.down + street.up and held.count(UNKNOWN) < len(held):
            self.deal(player, tuple(held[: street.down]), tuple(held[street.down :]))
            if not self.streets and held[0] != UNKNOWN:
                self.heroes.append(player)

    def on_street(self, old: str | None, cards: str) -> None:
        if local_cards(old or "") != self.board_so_far:
            was = " ".join(self.board_so_far)
            self.doubt("illegal", f"the board was [{was}], not [{old or ''}]")
        self.board_so_far += local_cards(cards)
        self.street(local_cards(cards))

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
        self.call(player, read_money(amount))

    def on_bet(self, player: str, amount: str) -> None:
        self._find_limit(player, read_money(amount))
        self.raise_to(player, self.bets.get(player, 0) + read_money(amount))

    def _find_limit(self, player: str, added: Money) -> None:
        """Omaha hi-lo had no-limit tables too, which show only in a bet of more than the pot."""
        if self.hand.game == "omaha_hilo" and self.hand.limit == "PL":
            to_call = self.largest_bet() - self.bets.get(player, 0)
            if added > spent(self.events).total() + 2 * to_call:
                self.hand.limit = "NL"

    def on_all_in(self, player: str, amount: str) -> None:
        if not self.received:
            self.post(player, "extra", read_money(amount), all_in=True)
            return
        self._find_limit(player, read_money(amount))
        self.wager(player, read_money(amount), all_in=True)

    def _name_all_in_posts(self) -> None:
        """Before the deal, a post of someone's last chips is printed only as "allin"."""
        for at, post in enumerate(self.events):
            if post.all_in:
                post.detail, post.derived = self._role_of(post.player, self.events[:at]), True
                if post.detail == "ante":
                    self.bets.pop(post.player, None)

    def _role_of(self, player: str, earlier: list[Event]) -> Post:
        anted = {event.player for event in self.events if event.detail == "ante"}
        if GAMES[self.hand.game].family == "stud" or (anted and player not in anted):
            return "ante"
        posted = {event.detail for event in earlier}
        if "big_blind" in posted:
            return "extra"
        order = [seat.name for seat in clockwise(self.hand, self.hand.button) if seat.stack]
        # Heads-up, the button has the small blind.
        is_first = order[-1:] == [player] if len(order) == 2 else order[:1] == [player]
        big_follows = any(event.detail == "big_blind" for event in self.events)
        is_small = "small_blind" not in posted and (is_first or big_follows)
        return "small_blind" if is_small else "big_blind"

    def on_caps(self, player: str, amount: str) -> None:
        self._find_limit(player, read_money(amount))
        self.wager(player, read_money(amount))
        self.hand.stakes.cap = self.hand.stakes.cap or spent(self.events)[player]

    def on_bring_in(self, player: str, amount: str) -> None:
        self.bring_in(player, read_money(amount))

    def on_protected(self, player: str) -> None:
        self.add("protect", player)

    def on_uncalled(self, player: str, amount: str) -> None:
        self.add("return", player, read_money(amount))

    def on_muck(self, player: str) -> None:
        self.add("muck", player)

    def on_pot(self, pot: str, rake: str | None, fee: str | None) -> None:
        if not read_money(pot) and not self.received:
            raise Fault("cancelled", "the room called the hand off")
        claims = self.hand.claims
        self.spent = spent(self.events)
        claims.rake, claims.fees = read_money(rake or "0"), read_money(fee or "0")
        unexplained = self.spent.total() - read_money(pot) - claims.rake
        if not fee and unexplained == _JACKPOT_DROP and _JACKPOT_TABLE.search(self.hand.table):
            claims.fees = _JACKPOT_DROP
            self.hand.derived.append("jackpot drop")
        claims.pot, claims.line = read_money(pot) + claims.rake + claims.fees, self.line

    def on_board(self, cards: str) -> None:
        self.hand.claims.boards.append(local_cards(cards))

    def on_result(
        self, player: str, verb: str | None, cards: str | None, bets: str, collects: str,
        result: str, net: str,
    ) -> None:  # fmt: skip
        if cards:
            self.add("show" if verb == "shows" else "reveal", player, cards=local_cards(cards))
        won = read_money(collects)
        if won:
            self.add("award", player, won)
        if self.hand.id_scope == "converted":
            # Converters fill in nothing but what is collected.
            return
        if read_money(bets) != self.spent[player]:
            ours = spell(self.spent[player], self.hand.currency)
            self.doubt(
                "mismatch", f"the summary has {player} bet {bets}; the actions make it {ours}"
            )
        elif won - read_money(bets) != (read_money(net) if result == "Wins" else -read_money(net)):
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
