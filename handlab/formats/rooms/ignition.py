"""Ignition, Bovada and Bodog, which name players for their positions and show all their cards."""

import re
from dataclasses import replace
from typing import Any

from handlab.formats.inference.button_and_streets import insert_streets
from handlab.formats.inference.implied_facts import last_line
from handlab.formats.inference.stakes import fill_blinds, fill_stud_bets
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import Reader, read_cards
from handlab.model.cards import Cards
from handlab.model.events import Event
from handlab.model.hand import Limit
from handlab.model.house import HouseRules
from handlab.model.money import CURRENCIES, PLAY_MONEY, Money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Finish, Tournament

HOUSE = HouseRules(
    max_rake_percent=5,
    short_raise=("rounds_up", "next_multiple"),
    showing_ties=("seat", "suit"),
    folds_absent_all_ins=True,
)
# On a walk the big blind's own chips are usually left in the pot.
_WALK_HOUSE = replace(HOUSE, uncalled=("in_pot",))

# Each game with the limit that it has in a tournament whose header gives only the speed.
_GAMES: dict[str, tuple[str, Limit]] = {
    "HOLDEM": ("holdem", "NL"),
    "OMAHA": ("omaha", "PL"),
    "OMAHA HiLo": ("omaha_hilo", "PL"),
    "7CARD": ("stud", "FL"),
    "7CARD HiLo": ("stud_hilo", "FL"),
}
_LIMITS: dict[str, Limit] = {
    "No Limit": "NL", "Pot Limit": "PL", "Fixed Limit": "FL", "Limit": "FL"
}  # fmt: skip
# HH20240309-201502 - 7 - MTT - Early Bird - $5-$0.50 - HOLDEM - NL -Tourney No.55.txt
_PRICE = r"\$(\d{1,3}(?:,?\d{3})?(?:\.\d\d?)?)"
_FILE_NAME = re.compile(rf"(?:MTT|STT|SNG) - (?:(.{{1,150}}?) - )?(?:TT)?{_PRICE}-{_PRICE} -")
_FILE_ID = re.compile(r"Tourney No\.([\w-]{1,24})")


def _tournament(id: str, file: str) -> Tournament:
    """Most hands do not give the price, but the name that the client gave their file does."""
    name = re.split(r"[/\\]", file)[-1]
    found, named = _FILE_NAME.search(name), _FILE_ID.search(name)
    if not found or (named and named[1] != id):
        return Tournament(id)
    title, stake, fee = found[1], read_money(found[2]), read_money(found[3])
    knockout = any(word in (title or "").lower() for word in ("knockout", "bounty", "pko"))
    prize, bounty = (None, None) if knockout else (stake, 0)
    return Tournament(id, title, "USD", stake + fee, prize, bounty, fee, knockout=knockout)


class Ignition(Reader):
    site = "ignition"
    house = HOUSE
    grammar = Grammar("ignition")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.stud = False
        self.started = False
        self.streets = 0
        self.likely_blinds = (0, 0)
        self.dealt: dict[str, Cards] = {}
        self.community: Cards = ()
        # Each showdown line's number, player and cards.
        self.best_fives: list[tuple[int, str, Cards]] = []
        # By line: what each all-in added.
        self.all_ins: dict[int, Money] = {}
        self.won: dict[str, Money] = {}
        self.in_summary: set[str] = set()

    def on_cash_header(self, pool: str, **header: Any) -> None:
        self.hand.fast = pool != "TBL"
        self._begin(**header)

    def on_tournament_header(
        self, event: str, symbol: str | None, low: str, high: str, **header: Any
    ) -> None:
        # Tournament hands have a counter of their own, which runs through the cash games' numbers.
        self.hand.id_scope = event
        self.set_tournament(_tournament(event, self.source.file))
        # Only likely: at a change of level the header is ahead of the posts.
        self.likely_blinds = read_money(low), read_money(high)
        self._begin(**header)

    def _begin(
        self, id: str, table: str, game: str, limit: str, time: str, zone: str | None
    ) -> None:
        hand = self.hand
        hand.hand_id, hand.table = id, table
        self.set_time(time, zone)
        if game not in _GAMES:
            raise Fault("unsupported", f"handlab does not play {game}")
        hand.game, usual = _GAMES[game]
        hand.limit = _LIMITS.get(limit, "FL" if " - FL -" in self.source.file else usual)
        self.stud = hand.game.startswith("stud")

    def on_table_info(self, low: str, high: str, amount: str | None, fee: str | None) -> None:
        self.likely_blinds = read_money(low), read_money(high)
        if (tournament := self.hand.tournament) and amount and fee:
            tournament.currency, tournament.fee = "USD", read_money(fee)
            tournament.buy_in = read_money(amount) + read_money(fee)

    def on_seat(
        self, number: str, player: str, me: str | None, symbol: str | None, amount: str
    ) -> None:
        hand = self.hand
        seat = self.seat(int(number), player, read_money(amount), anonymous=True)
        self.sitting_out.add(player)
        if me:
            hand.hero, seat.person = player, "Hero"
        if not hand.tournament:
            hand.currency = CURRENCIES.get(symbol or "", PLAY_MONEY)
            hand.kind = "cash" if symbol else "play"

    def on_stud_seat(self, number: str, me: str | None, symbol: str | None, amount: str) -> None:
        self.on_seat(number, f"Seat+{number}", me, symbol, amount)

    def on_button(self, button: str | None) -> None:
        if button and not self.hand.tournament:
            self.hand.button = int(button)

    def on_ante(self, player: str, amount: str) -> None:
        self.post(player, "ante", read_money(amount))

    def on_small_blind(self, player: str, amount: str) -> None:
        self.post(player, "small_blind", read_money(amount))

    def on_big_blind(self, player: str, amount: str) -> None:
        if self.stud:
            self.on_bring_in(player, amount)
        else:
            self.post(player, "big_blind", read_money(amount))

    def on_post(self, player: str, dead: str | None, amount: str) -> None:
        live = posted = read_money(amount)
        if dead:
            live = min(posted, self.bets.get("Big Blind", posted))
        self.post(player, "extra", live, dead=posted - live)

    def on_bring_in(self, player: str, amount: str) -> None:
        self.bring_in(player, read_money(amount))

    def on_first_street(self) -> None:
        self.started = True
        self._name_all_in_posts()
        if self.stud:
            return
        numbers = [seat.number for seat in self.hand.seats]
        if self.hand.tournament and (numbers != sorted(numbers) or numbers[-1] > 9):
            # These are entry numbers, but the players are listed in their order at the table.
            for number, seat in enumerate(self.hand.seats, 1):
                seat.number = number
            self.hand.derived.append("seat numbers")
        if dealer := self.seats.get("Dealer"):
            self.hand.button = dealer.number
        elif blind := self.seats.get("Small Blind") or self.seats.get("Big Blind"):
            self.hand.button = self.hand.button or blind.number - 1

    def _name_all_in_posts(self) -> None:
        """A post of a player's last chips is printed only as "All-in"."""
        anted = {event.player for event in self.events if event.detail == "ante"}
        roles = {"Big Blind": "big_blind", "Small Blind": "small_blind"}
        if all(event.detail != "small_blind" for event in self.events):
            roles.setdefault("Dealer", "extra" if "Small Blind" in self.seats else "small_blind")
        for event in self.events:
            if event.kind == "post" and event.all_in:
                if self.stud or (anted and event.player not in anted):
                    event.detail = "ante"
                    self.bets.pop(event.player, None)
                    anted.add(event.player)
                else:
                    event.detail = roles.get(event.player, "extra")

    def on_dealt(self, player: str, cards: str) -> None:
        new = read_cards(cards)
        held = self.dealt[player] = self.dealt.get(player, ()) + new
        if not self.stud:
            self.deal(player, new)
            return
        if len(held) - 3 > self.streets:
            # Older stud hands have no headings.
            self.on_stud_street()
        if self.streets < 4:
            self.deal(player, new[:-1], new[-1:])
        else:
            self.deal(player, new)

    def on_stud_street(self) -> None:
        self.streets += 1
        self.street()

    def on_street(self, old: str | None, cards: str) -> None:
        if read_cards(old or "") != self.community:
            self.doubt("illegal", f"the board was [{' '.join(self.community)}], not [{old}]")
        self.on_old_street(cards)

    def on_old_street(self, cards: str) -> None:
        self.streets += 1
        self.community += read_cards(cards)
        self.street(read_cards(cards))

    def on_fold(self, player: str, cards: str | None) -> None:
        self.events.append(Event("fold", self.line, player))
        self._reveal(player, cards)

    def on_check(self, player: str) -> None:
        self.events.append(Event("check", self.line, player))

    def on_call(self, player: str, amount: str) -> None:
        self.call(player, read_money(amount))

    def on_bet(self, player: str, amount: str) -> None:
        if any(self.bets.values()) and (self.streets or not (self.stud or self._is_from_2012())):
            self.doubt("illegal", f"{player} bets, but there is already a bet to raise")
        self.raise_to(player, read_money(amount))

    def on_raise(self, player: str, all_in: str | None, amount: str, to: str | None) -> None:
        # Before August 2012 there is one amount, the total.
        total, before = read_money(to or amount), self.bets.get(player, 0)
        if to and total != before + read_money(amount):
            had = spell(before, self.hand.currency)
            self.doubt("illegal", f"{player} raises {amount} to {to}, but had put in {had}")
        self.raise_to(player, total, bool(all_in))

    def on_all_in(self, player: str, amount: str) -> None:
        if not self.started:
            self.post(player, "extra", read_money(amount), all_in=True)
        elif self.stud and not self.streets and not self.bets:
            self.bring_in(player, read_money(amount), all_in=True)
        else:
            self.all_ins[self.line] = read_money(amount)
            self.wager(player, read_money(amount), all_in=True)

    def on_uncalled(self, player: str, amount: str) -> None:
        self.add("return", player, read_money(amount))

    def on_showdown(self, player: str, cards: str | None) -> None:
        """The cards are the best five, with those from the board; there are none after a walk."""
        if cards:
            self.add("show", player, cards=self.dealt.get(player, ()))
            self.best_fives.append((self.line, player, read_cards(cards)))

    def on_muck(self, player: str, cards: str | None) -> None:
        self.add("muck", player, cards=read_cards(cards or ""))

    def on_no_show(self, player: str, cards: str | None) -> None:
        self._reveal(player, cards)

    def _reveal(self, player: str, text: str | None) -> None:
        if text and read_cards(text) != self.dealt.get(player):
            self.add("reveal", player, cards=read_cards(text))

    def on_win(self, player: str, amount: str) -> None:
        self.won[player] = self.won.get(player, 0) + read_money(amount)
        self.add("award", player, read_money(amount))

    def on_bounty(self, player: str, amount: str) -> None:
        if self.hand.tournament:
            self.hand.tournament.knockout = True
        self.note_prize_currency("$")
        self.add("bounty", player, read_money(amount))

    def on_rebuy(self, player: str, kind: str) -> None:
        # The line gives the chips bought, and not their price.
        for _ in range(2 if kind == "Double rebuys" else 1):
            self.add("rebuy", player)

    def on_ranking(self, player: str, place: str) -> None:
        self._finish_of(player).place = int(place)

    def on_prize(self, player: str, amount: str) -> None:
        if self.hand.tournament:
            self.hand.tournament.currency = "USD"
        self._finish_of(player).prize = read_money(amount)

    def on_ticket(self, player: str, ticket: str) -> None:
        self._finish_of(player).ticket = ticket

    def _finish_of(self, player: str) -> Finish:
        finishes = self.hand.finishes
        if all(finish.player != player for finish in finishes):
            finishes.append(Finish(player, prize=0))
        return next(finish for finish in finishes if finish.player == player)

    def on_summary(self) -> None:
        if not self.started:
            raise Fault("cancelled", "the room called the hand off")

    def on_total(self, pot: str, rake: str | None) -> None:
        claims = self.hand.claims
        claims.pot, claims.rake, claims.line = (
            read_money(pot),
            read_money(rake) if rake else None,
            self.line,
        )

    def on_board(self, cards: str) -> None:
        if cards.strip():
            self.hand.claims.boards.append(read_cards(cards))

    def on_seat_folded(self, number: str, player: str | None) -> None:
        self.on_seat_result(number, player, None, None, None)

    def on_seat_low(self, number: str, player: str | None, low_half: str, cards: str) -> None:
        self.on_seat_result(number, player, None, cards, low_half)

    def on_seat_result(
        self,
        number: str,
        player: str | None,
        amount: str | None,
        cards: str | None,
        low_half: str | None,
    ) -> None:
        player = player or f"Seat+{number}"
        self.in_summary.add(player)
        self._reveal(player, cards)
        listed = read_money(amount or "0") + read_money(low_half or "0")
        if listed != (won := self.won.get(player, 0)):
            said, due = spell(listed, self.hand.currency), spell(won, self.hand.currency)
            self.doubt("mismatch", f"the summary has {player} win {said}, not {due}")

    def finish(self) -> None:
        hand = self.hand
        self.sitting_out -= self.in_summary
        super().finish()
        # Zone Poker often leaves the summary empty.
        empty = hand.fast and hand.claims.pot is None
        missing = any(seat.dealt_in and seat.name not in self.in_summary for seat in hand.seats)
        if missing and not empty:
            message = "the summary is cut off after this line"
            raise Fault("incomplete", message, last_line(self.source))
        if self.stud:
            fill_stud_bets(hand)
        else:
            fill_blinds(hand, self.likely_blinds)
        if hand.claims.boards and not self.streets and self._is_from_2012():
            self.community = hand.claims.boards[0]
            insert_streets(hand, self.community, self.all_ins)
        if not any(event.kind in ("raise", "street") for event in self.events):
            hand.house = _WALK_HOUSE
        self._check_best_fives()

    def _is_from_2012(self) -> bool:
        """For some months of that year, only the summary gave the board."""
        return self.hand.time_text.startswith("2012")

    def _check_best_fives(self) -> None:
        for line, player, best in self.best_fives:
            held = self.dealt.get(player)
            if held and (strange := set(best) - {*held, *self.community}):
                self.line = line
                self.doubt("illegal", f"{player} shows {min(strange)}, but was not dealt it")


FORMATS = (Ignition.format("ignition", "Ignition"),)
