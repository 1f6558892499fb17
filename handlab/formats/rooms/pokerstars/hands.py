"""PokerStars, and the apps and converters that write its format."""

from dataclasses import replace
from functools import lru_cache
from math import gcd
from typing import Any
from urllib.parse import parse_qsl

from handlab.formats.inference.stakes import fill_stud_bets
from handlab.formats.interchange import note
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.reader import cards, whole
from handlab.formats.rooms.stars_style import StarsStyleReader
from handlab.games.catalog import GAMES
from handlab.model.events import Event
from handlab.model.hand import Limit
from handlab.model.house import HouseRules
from handlab.model.money import CENT, CURRENCIES, ONE, PLAY_MONEY, Money, money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Finish, Tournament

HOUSE = HouseRules(
    folds_absent_all_ins=True,
    raise_over_last_full_bet=True,
    uncapped_heads_up="always",
    short_raise=("next_multiple",),
    showing_ties=("seat", "suit"),
)
# Hands from before 2008, trackers' exports and converters do not always print an uncalled bet.
_LOOSE_HOUSE = replace(HOUSE, uncalled=("silent", "in_pot"), walk_returns_whole_blind=True)

_SITES = {"pokerbros": "pokerbros", "pokermaster": "pokermaster", "full tilt": "fulltilt"}
_GAMES = {
    "hold'em": "holdem",
    "split hold'em": "holdem",
    "showtime hold'em": "holdem",
    "deep water hold'em": "holdem",
    "all-in poker": "holdem",
    "6+ hold'em": "short_deck",
    "omaha": "omaha",
    "split omaha": "omaha",
    "showtime omaha": "omaha",
    "5 card omaha": "omaha5",
    "6 card omaha": "omaha6",
    "courchevel": "courchevel",
    "7 card stud": "stud",
    "razz": "razz",
    "5 card draw": "five_card_draw",
    "single draw 2-7 lowball": "deuce_seven_single_draw",
    "triple draw 2-7 lowball": "deuce_seven_triple_draw",
    "badugi": "badugi",
}
_LIMITS: dict[str, tuple[Limit, Limit | None]] = {
    " pot limit pre-flop, no limit post-flop": ("PL", "NL"),
    " no limit": ("NL", None),
    " pot limit": ("PL", None),
    " fixed limit": ("FL", None),
    " limit": ("FL", None),
}


@lru_cache(maxsize=256)
def _game(title: str) -> tuple[str, Limit, Limit | None]:
    # A mixed game names the one being played in brackets.
    name = title.rpartition("(")[2].rstrip(")").lower().replace("\xa0", " ")
    for ending, limits in _LIMITS.items():
        if name.endswith(ending):
            base, hi_lo, _ = name.removesuffix(ending).partition(" hi/lo")
            game = _GAMES.get(base, "") + ("_hilo" if hi_lo else "")
            if game in GAMES:
                return game, *limits
            break
    raise Fault("unsupported", f"handlab does not play {title}")


@lru_cache(maxsize=256)
def _price(text: str | None, unit: str | None) -> tuple[Any, ...]:
    """Read "$4+$4+$1" as the currency, the whole buy-in, and its prize, bounty and fee."""
    if not text:
        return ()
    if text.lower() == "freeroll":
        return None, 0, 0, 0, 0
    currency = unit or CURRENCIES.get(text[0], PLAY_MONEY)
    prize, *rest = (money(part.lstrip("".join(CURRENCIES))) for part in text.split("+"))
    bounty, fee = [0, 0, *rest][-2:]
    return currency, prize + bounty + fee, prize, bounty, fee


@lru_cache(maxsize=256)
def _amounts(texts: tuple[str | None, ...]) -> list[Money]:
    return [money(text) if text else 0 for text in texts]


def _prize(text: str | None) -> Money | None:
    return money(text.replace(" ", "")) if text else None


class PokerStars(StarsStyleReader):
    site = "pokerstars"
    house = HOUSE
    grammar = Grammar("pokerstars")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.year = 0
        self.has_small_blind = False
        # Moved to the table too late to be dealt in.
        self.out_of_hand: set[str] = set()
        # A converter's output for an anonymous room, which has no time zone.
        self.converted = False
        self.cashed_out: set[str] = set()
        # Each bounty's winner, the words that name the loser, and its line.
        self.knockouts: list[tuple[str, str, int]] = []
        self.note: note.Note = {}

    def on_cash_header(
        self, brand: str, pool: str | None, word: str, id: str, game: str, *rest: str | None
    ) -> None:
        self._identify(brand, pool, word, id, *rest[6:])
        hand = self.hand
        symbol, code = rest[0], rest[5]
        hand.currency = code or CURRENCIES.get(symbol or "", PLAY_MONEY)
        if hand.currency == PLAY_MONEY:
            hand.kind, hand.chip = "play", ONE
        self._set_game(game, *rest[1:5])
        if hand.stakes.small_blind % ONE or hand.stakes.big_blind % ONE:
            # Other rooms' play money, once exported, may have cents.
            hand.chip = CENT

    def on_tournament_header(
        self, brand: str, pool: str | None, word: str, id: str, zoom: str | None, number: str,
        buy_in: str | None, unit: str | None, game: str, *rest: str | None,
    ) -> None:  # fmt: skip
        self._identify(brand, pool or zoom, word, id, *rest[6:])
        self.set_tournament(Tournament(number, None, *_price(buy_in, unit)))
        self._set_game(game, *rest[1:5])

    def _identify(
        self, brand: str, pool: str | None, word: str, id: str, *when: str | None
    ) -> None:
        hand = self.hand
        local, zone, eastern, eastern_zone = when
        hand.site = _SITES.get(brand.lower(), self.site)
        hand.hand_id = id
        hand.fast = bool(pool) and pool != " Home Game"
        self.set_time(eastern or local or "", eastern_zone or zone)
        self.year = whole((local or "")[:4])
        if word != "Hand" or (eastern_zone or zone) != "ET" or self.year < 2008:
            hand.house = _LOOSE_HOUSE
        if not zone:
            self.converted = True
            # Its ids are another room's.
            hand.id_scope = "converted"

    def _set_game(self, title: str, *amounts: str | None) -> None:
        game, limit, self.hand.later_limit = _game(title)
        low, high, ante, cap = _amounts(amounts)
        # One amount alone is a button blind.
        self.set_game(title, game, limit, low if high else 0, high or low)
        self.hand.stakes.ante, self.hand.stakes.cap = ante, cap

    def on_table(self, name: str, size: str | None, play: str | None, button: str | None) -> None:
        hand = self.hand
        hand.table = name
        hand.table_size = whole(size) if size else None
        hand.button = whole(button) if button else None
        # At first, only the table's name showed that it was Zoom.
        hand.fast = hand.fast or (self.year < 2014 and " Zoom " in name)
        if play and hand.kind == "cash":
            hand.kind, hand.currency = "play", PLAY_MONEY

    def on_seat(
        self, number: str, name: str, stack: str, bounty: str | None, out: str | None
    ) -> None:
        seat = self.seat(whole(number), name, money(stack), self.converted)
        if bounty:
            seat.bounty = money(bounty)
        if out:
            self.sitting_out.add(name)
            if "out of hand" in out:
                self.out_of_hand.add(name)

    def on_sits_out(self, name: str) -> None:
        if name in self.seats:
            self.sitting_out.add(name)

    def on_small_blind(self, player: str, amount: str, all_in: str | None) -> None:
        posted = money(amount)
        if not self.has_small_blind and not self.bets:
            self.has_small_blind = True
            stakes = self.hand.stakes
            if not stakes.small_blind:
                stakes.small_blind = max(posted, stakes.big_blind // 2) if all_in else posted
            self.post(player, "small_blind", posted, bool(all_in))
        elif self.converted:
            self.post(player, "extra", posted, bool(all_in))
        else:
            self.post(player, "extra", 0, bool(all_in), dead=posted)

    def on_big_blind(self, player: str, amount: str, all_in: str | None) -> None:
        # The club apps print a straddle as a bigger big blind.
        if self.hand.site != self.site and money(amount) > self.hand.stakes.big_blind:
            self.on_straddle(player, amount, all_in)
        else:
            self.post(player, "big_blind", money(amount), bool(all_in))

    def on_both_blinds(self, player: str, amount: str, all_in: str | None) -> None:
        live = min(money(amount), self.hand.stakes.big_blind)
        self.post(player, "extra", live, bool(all_in), dead=money(amount) - live)

    def on_straddle(self, player: str, amount: str, all_in: str | None) -> None:
        self.straddle_to(player, amount, all_in)

    def on_dealt(self, player: str, text: str, more: str | None = None) -> None:
        super().on_dealt(player, text, more)
        if self.hand.site != self.site:
            self.size_omaha(text)

    on_dealt_more = on_dealt

    def on_discard(self, player: str, count: str, text: str | None) -> None:
        self._begin_single_draw()
        super().on_discard(player, count, text)

    def on_stand_pat(self, player: str, held: str | None) -> None:
        self._begin_single_draw()
        super().on_stand_pat(player, held)

    def _begin_single_draw(self) -> None:
        # It has no heading.
        if not self.streets:
            self.on_next_street()

    def fits(self, player: str, rise: Money, total: Money) -> bool:
        # Converters print the chips added, or the total twice.
        converted = self.hand.house is _LOOSE_HOUSE and total - rise in (0, self.bets.get(player))
        return converted or super().fits(player, rise, total)

    def on_cash_out(self, player: str, amount: str, fee: str | None) -> None:
        self.cashed_out.add(player)
        self.events.append(
            Event("cash_out", self.line, player, money(amount), dead=money(fee or "0"))
        )

    def on_bounty(self, player: str, amount: str, victim: str) -> None:
        self.knockouts.append((player, victim, self.line))
        self.add("bounty", player, money(amount))

    def on_split_bounty(self, names: str, amount: str) -> None:
        winners = [name for name in self.seats if f", {name}, " in f", {names}, "]
        for name in winners:
            share = money(amount) // len(winners)
            self.events.append(Event("bounty", self.line, name, share, derived=True))

    def on_rebuy(self, player: str, amount: str) -> None:
        self.add("rebuy", player, money(amount))

    def on_finish(self, player: str, place: str | None, prize: str | None) -> None:
        # A place with no prize beside it is unpaid; with no place, nothing is known yet.
        paid = _prize(prize) or (0 if place else None)
        self.hand.finishes.append(Finish(player, int(place) if place else None, paid))

    def on_victory(self, player: str, prize: str | None) -> None:
        self.hand.finishes.append(Finish(player, 1, _prize(prize)))

    def on_ticket(self, player: str, ticket: str | None, entry: str | None) -> None:
        finishes = self.hand.finishes
        if not any(finish.player == player for finish in finishes):
            finishes.append(Finish(player))
        next(finish for finish in finishes if finish.player == player).ticket = ticket or entry

    def on_export_note(self, text: str) -> None:
        self.note = dict(parse_qsl(text, keep_blank_values=True))

    def on_seat_folded(self, player: str) -> None:
        self.summary_seats += 1
        # A tournament deals to those who sit out, so a missing fold must not pass for absence.
        if self.sitting_out and self.hand.tournament and player not in self.out_of_hand:
            self.sitting_out.discard(player)

    def on_seat_won(self, player: str, amount: str) -> None:
        self.summary_seats += 1
        if money(amount) != self.collected.get(player):
            self.check_summary_winnings(player, f"won {amount}")

    def on_seat_showed(
        self, player: str, verb: str, text: str | None, result: str | None, cashed_out: str | None
    ) -> None:
        self.summary_seats += 1
        self.add("muck" if verb == "mucked" else "reveal", player, cards=cards(text or ""))
        if player in self.cashed_out:
            return
        if cashed_out or (result and "cashed out" in result):
            self.doubt("mismatch", f"the summary has {player} cash out, but no line pays it")
        self.check_summary_winnings(player, result or "")

    def _check_bounties(self) -> None:
        paid = set()
        for player, victim, line in self.knockouts:
            self.line = line
            if player not in self.collected:
                self.doubt("mismatch", f"{player} wins a bounty, but none of the pot")
            elif (player, victim) in paid:
                self.doubt("mismatch", f"{player} wins the same bounty twice")
            paid.add((player, victim))

    def finish(self) -> None:
        super().finish()
        # An exported hand's own room may not have said whose bounty it was.
        if self.knockouts and not self.note:
            self._check_bounties()
        if self.family == "stud":
            fill_stud_bets(self.hand)
        if self.year < 2012 and len(self.collected) > 1 and self.hand.kind == "cash":
            # Pots were split in the table's own chips, which could be worth more than a cent.
            self.hand.chip = gcd(self.hand.stakes.small_blind, 100 * CENT, *self.collected.values())
        if self.note:
            note.follow(self.note, self.hand, self.line)


FORMATS = (PokerStars.format("pokerstars", "PokerStars"),)
