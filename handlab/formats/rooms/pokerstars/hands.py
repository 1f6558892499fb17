"""PokerStars, and the apps and converters that write its format."""

from dataclasses import replace
from math import gcd
from typing import Any
from urllib.parse import parse_qsl

from handlab.formats.inference.implied_facts import has_the_small_blind, place_button
from handlab.formats.inference.readings import Reading, choose
from handlab.formats.inference.stakes import fill_stud_bets
from handlab.formats.interchange import note
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import read_money
from handlab.formats.parsing.reader import read_cards, whole
from handlab.formats.rooms.pokerstars.header import priced, site_named, variant_named
from handlab.formats.rooms.stars_style import StarsStyleReader, winnings
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.house import HouseRules
from handlab.model.money import CENT, CURRENCIES, ONE, PLAY_MONEY, Money
from handlab.model.source import Source
from handlab.model.tournament import Finish

HOUSE = HouseRules(
    folds_absent_all_ins=True,
    raise_over_last_full_bet=True,
    uncapped_heads_up="always",
    short_raise=("next_multiple",),
    showing_ties=("seat", "suit"),
)
# Hands from before 2008, trackers' exports and converters do not always print an uncalled bet.
_LOOSE_HOUSE = replace(HOUSE, uncalled=("silent", "in_pot"), walk_returns_whole_blind=True)

# PokerNow's own rules, for the hands that converters make of its logs.
_POKERNOW_HOUSE = replace(_LOOSE_HOUSE, straddle_sets_minimum=False)
_POKERNOW_TABLES = ("PNLogConverter", "Poker Now")


def _prize(text: str | None) -> Money | None:
    return read_money(text.replace(" .", ".")) if text else None


class PokerStars(StarsStyleReader):
    site = "pokerstars"
    house = HOUSE
    grammar = Grammar("pokerstars")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.year = 0
        # Written under another room's or an app's name.
        self.is_club = False
        # Moved to the table too late to be dealt in.
        self.out_of_hand: set[str] = set()
        # A converter's output for an anonymous room, which has no time zone.
        self.converted = False
        # Each bounty's winner, the words that name the loser, and its line.
        self.knockouts: list[tuple[str, str, int]] = []
        self.note: note.Note = {}

    @classmethod
    def read(cls, source: Source) -> Hand:
        reader = cls(source)
        hand = reader.read_all()
        if reader.is_club and any(event.detail == "straddle" for event in hand.events):
            house = replace(hand.house, post_behind_straddle_acts_last=True)
            reading = Reading("first to act", lambda: replace(hand, house=house))
            return choose(hand, [reading], when=["illegal"])
        return hand

    def on_cash_header(self, symbol: str | None, code: str | None, **header: Any) -> None:
        hand = self.hand
        hand.currency = code or CURRENCIES.get(symbol or "", PLAY_MONEY)
        if hand.currency == PLAY_MONEY:
            hand.kind, hand.chip = "play", ONE
        self._begin(**header)
        if hand.stakes.small_blind % ONE or hand.stakes.big_blind % ONE:
            # Other rooms' play money, once exported, may have cents.
            hand.chip = CENT

    def on_tournament_header(
        self, event: str, buy_in: str | None, unit: str | None, zoom: str | None, **header: Any
    ) -> None:
        self.set_tournament(priced(event, buy_in, unit))
        self.hand.fast = bool(zoom)
        self._begin(**header)

    def _begin(
        self,
        brand: str,
        pool: str | None,
        word: str,
        id: str,
        game: str,
        low: str,
        high: str | None,
        ante: str | None,
        cap: str | None,
        time: str,
        zone: str | None,
        eastern_time: str | None,
        eastern_zone: str | None,
        **currency: str | None,
    ) -> None:
        hand = self.hand
        hand.site, hand.hand_id = site_named(brand), id
        self.is_club = hand.site != self.site
        hand.fast = hand.fast or pool in (" Zoom", " Rush")
        self.set_time(eastern_time or time, eastern_zone or zone)
        self.year = whole(time[:4])
        if word != "Hand" or (eastern_zone or zone) != "ET" or self.year < 2008:
            hand.house = _LOOSE_HOUSE
        if not zone:
            self.converted = True
            # Its ids are another room's.
            hand.id_scope = "converted"
        variant = variant_named(game)
        # One amount alone is a button blind.
        small, big = read_money(low) if high else 0, read_money(high or low)
        self.set_game(game, variant.game, variant.limit, small, big)
        hand.later_limit = variant.later_limit
        hand.stakes.ante, hand.stakes.cap = read_money(ante or "0"), read_money(cap or "0")

    def on_table(self, table: str, size: str | None, play: str | None, button: str | None) -> None:
        hand = self.hand
        hand.table = table
        hand.table_size = int(size) if size else None
        hand.button = int(button) if button else None
        # At first, only the table's name showed that it was Zoom.
        hand.fast = hand.fast or (self.year < 2014 and " Zoom " in table)
        if play and hand.kind == "cash":
            hand.kind, hand.currency = "play", PLAY_MONEY
        if table in _POKERNOW_TABLES:
            # The converters make up the ids.
            hand.site, hand.house, hand.id_scope = "pokernow", _POKERNOW_HOUSE, "converted"
            self.is_club = True

    def on_seat(
        self,
        number: str,
        name: str,
        stack: str,
        amount: str | None,
        symbol: str | None,
        out: str | None,
    ) -> None:
        seat = self.seat(whole(number), name, read_money(stack), self.converted)
        if amount:
            seat.bounty = read_money(amount)
            self.note_prize_currency(symbol)
        if out:
            self.sitting_out.add(name)
            self.hand.away += (name,)
            if "out of hand" in out:
                self.out_of_hand.add(name)

    def on_sits_out(self, name: str) -> None:
        self.mark_away(name)

    def on_timed_out(self, name: str) -> None:
        self.hand.away += (name,)

    def on_ante(self, player: str, amount: str, all_in: str | None) -> None:
        if self.hand.table == "Poker Now" and self.bets:
            # That converter's word for a missed small blind.
            self.post_dead(player, amount, all_in)
        else:
            self.post(player, "ante", read_money(amount), bool(all_in))

    def on_small_blind(self, player: str, amount: str, all_in: str | None) -> None:
        posted = read_money(amount)
        if not self.bets or has_the_small_blind(self.hand, player):
            stakes = self.hand.stakes
            if not stakes.small_blind:
                stakes.small_blind = max(posted, stakes.big_blind // 2) if all_in else posted
            self.post(player, "small_blind", posted, bool(all_in))
        elif self.converted:
            self.post(player, "extra", posted, bool(all_in))
        else:
            self.post_dead(player, amount, all_in)

    def on_big_blind(self, player: str, amount: str, all_in: str | None) -> None:
        # The club apps print a straddle as a bigger big blind.
        if self.is_club and read_money(amount) > self.hand.stakes.big_blind:
            self.on_straddle(player, amount, all_in)
        else:
            self.post(player, "big_blind", read_money(amount), bool(all_in))

    def on_both_blinds(self, player: str, amount: str, all_in: str | None) -> None:
        live = min(read_money(amount), self.hand.stakes.big_blind)
        self.post(player, "extra", live, bool(all_in), dead=read_money(amount) - live)

    def on_straddle(self, player: str, amount: str, all_in: str | None) -> None:
        self.straddle_to(player, amount, all_in)

    def on_raked_street(self, run: str | None, old: str | None, cards: str) -> None:
        self.on_street(run, old, cards)

    def on_converted_street(self, second: str | None, old: str | None, cards: str) -> None:
        self.on_street("SECOND" if second else None, old, cards)

    def on_dealt(self, player: str, cards: str, old: str | None = None) -> None:
        super().on_dealt(player, cards, old)
        if self.is_club:
            self.size_omaha(cards)

    on_dealt_more = on_dealt

    def on_discard(self, player: str, count: str, cards: str | None) -> None:
        self._begin_single_draw()
        super().on_discard(player, count, cards)

    def on_stand_pat(self, player: str, cards: str | None) -> None:
        self._begin_single_draw()
        super().on_stand_pat(player, cards)

    def _begin_single_draw(self) -> None:
        # It has no heading.
        if not self.streets:
            self.on_next_street()

    def fits(self, player: str, rise: Money, total: Money) -> bool:
        # Converters print the chips added, or the total twice.
        converted = self.hand.house is not HOUSE and total - rise in (0, self.bets.get(player))
        return converted or super().fits(player, rise, total)

    def on_bounty(self, name: str, amount: str, symbol: str | None, loser: str) -> None:
        self.note_prize_currency(symbol)
        self.knockouts.append((name, loser, self.line))
        self.add("bounty", name, read_money(amount))

    def on_split_bounty(self, names: str, amount: str, symbol: str | None, loser: str) -> None:
        self.note_prize_currency(symbol)
        winners = [name for name in self.seats if f", {name}, " in f", {names}, "]
        for name in winners:
            self.knockouts.append((name, loser, self.line))
            share = read_money(amount) // len(winners)
            self.events.append(Event("bounty", self.line, name, share, derived=True))

    def on_rebuy(self, name: str, amount: str, symbol: str | None) -> None:
        self.note_prize_currency(symbol)
        self.add("rebuy", name, read_money(amount))

    def on_finish(
        self, name: str, place: str | None, prize: str | None, symbol: str | None
    ) -> None:
        self.note_prize_currency(symbol)
        # A place with no prize beside it is unpaid; with no place, nothing is known yet.
        paid = _prize(prize) or (0 if place else None)
        self.hand.finishes.append(Finish(name, int(place) if place else None, paid))

    def on_victory(self, name: str, prize: str | None, symbol: str | None) -> None:
        self.note_prize_currency(symbol)
        self.hand.finishes.append(Finish(name, 1, _prize(prize)))

    def on_ticket(self, name: str, ticket: str | None, entry: str | None) -> None:
        finishes = self.hand.finishes
        if not any(finish.player == name for finish in finishes):
            finishes.append(Finish(name))
        next(finish for finish in finishes if finish.player == name).ticket = ticket or entry

    def on_export_note(self, text: str) -> None:
        self.note = dict(parse_qsl(text, keep_blank_values=True))

    def on_seat_folded(self, player: str, cards: str | None = None) -> None:
        self.summary_seats += 1
        # A tournament deals to those who sit out, so a missing fold must not pass for absence.
        if self.sitting_out and self.hand.tournament and player not in self.out_of_hand:
            self.sitting_out.discard(player)
        if cards:
            self.add("reveal", player, cards=read_cards(cards))

    def on_seat_won(self, player: str, amount: str, results: str | None, cards: str | None) -> None:
        self.summary_seats += 1
        self.check_summary_winnings(player, read_money(amount) + sum(winnings(results)))
        if cards:
            self.add("reveal", player, cards=read_cards(cards))

    def on_seat_showed(
        self, player: str, verb: str, cards: str | None, results: str | None, cashed_out: str | None
    ) -> None:
        self.summary_seats += 1
        if verb == "showed" and cards and not results and self.is_club:
            self._show_instead_of_muck(player, cards)
            return
        self.add("muck" if verb == "mucked" else "reveal", player, cards=read_cards(cards or ""))
        if player in self.cashed_out:
            return
        if cashed_out:
            self.doubt("mismatch", f"the summary has {player} cash out, but no line pays it")
        self.check_summary_winnings(player, sum(winnings(results)))

    def _show_instead_of_muck(self, player: str, cards: str) -> None:
        """A club app has every opponent muck, even the winner, and gives their cards only here."""
        self.events[:] = [e for e in self.events if (e.kind, e.player) != ("muck", player)]
        self.add("show", player, cards=read_cards(cards))

    def _check_bounties(self) -> None:
        paid = set()
        for player, loser, line in self.knockouts:
            self.line = line
            if player not in self.collected:
                self.doubt("mismatch", f"{player} wins a bounty, but none of the pot")
            elif (player, loser) in paid:
                self.doubt("mismatch", f"{player} wins the same bounty twice")
            elif not loser.endswith(tuple(self.seats)):
                self.doubt("mismatch", f"{player} wins a bounty for {loser}, who is not seated")
            paid.add((player, loser))

    def finish(self) -> None:
        super().finish()
        # An exported hand's own room may not have said whose bounty it was.
        if self.knockouts and not self.note:
            self._check_bounties()
        if self.family == "stud":
            fill_stud_bets(self.hand)
        if self.hand.site == "pokernow":
            # The converters only guess where a dead button is.
            place_button(self.hand)
        is_split = len(self.collected) > 1 and self.hand.kind == "cash"
        if is_split and (self.year < 2012 or self.is_club):
            # Pots are split in the table's own chips, which can be worth more than a cent.
            self.hand.chip = gcd(self.hand.stakes.small_blind, 100 * CENT, *self.collected.values())
        if self.note:
            note.follow(self.note, self.hand, self.line)


FORMATS = (PokerStars.format("pokerstars", "PokerStars"),)
