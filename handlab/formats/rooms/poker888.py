"""888poker and its skins, once called Pacific Poker and Cassava."""

import re

from handlab.formats.format import Format
from handlab.formats.inference.cut_off_awards import require_awards
from handlab.formats.inference.implied_facts import last_line, place_button
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.parsing.local_spellings import (
    card_language,
    currency_in,
    local_cards,
    local_money,
)
from handlab.formats.parsing.reader import Reader
from handlab.model.cards import Cards
from handlab.model.events import Event
from handlab.model.hand import Limit, Stakes
from handlab.model.house import HouseRules
from handlab.model.money import CENT, PLAY_MONEY, UNSTATED, Money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Tournament

HOUSE = HouseRules(uncalled=("silent", "in_award"), max_rake_percent=10)

_GAMES = {"Holdem": "holdem", "Omaha": "omaha", "OmahaHL": "omaha_hilo"}
_LIMITS: dict[str, Limit] = {"No": "NL", "Pot": "PL", "Fix": "FL"}
_FREE = ("free", "gratis", "gratuit", "grátis", "kostenlos", "бесплатно")
_REGION = re.compile(r"\.(?!com\b)([a-z-]+)")
_IN_BRACKETS = re.compile(r"\[ (\w[\w, ]{1,60}) \]")


def _price(id: str, text: str, real: bool) -> Tournament:
    """Read "$4.50 + $0.50": prize and fee. Any other number of parts gives only the total."""
    if text.lower() in _FREE:
        return Tournament(id, buy_in=0, prize_part=0, bounty_part=0, fee=0)
    parts = text.split("+")
    if len(parts) > 3 or not all(part.strip("$€£ ")[:1].isdigit() for part in parts):
        return Tournament(id)
    amounts = [local_money(part) for part in parts]
    event = Tournament(id, None, currency_in(text) if real else PLAY_MONEY, sum(amounts))
    if len(amounts) == 2:
        event.prize_part, event.fee = amounts
    return event


def _language(text: str) -> str:
    """The language of a file's cards, which one hand may have too few to show."""
    return card_language(", ".join(set(_IN_BRACKETS.findall(text))).split(", "))


def _is_before_the_deal(event: Event) -> bool:
    return event.kind in ("post", "fold") and event.detail != "big_blind"


class Poker888(Reader):
    site = "888poker"
    house = HOUSE
    grammar = Grammar("poker888")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.region = ""
        self.dealt_to: list[str] = []
        self.is_dealt = self.is_second_run = False
        # The first board's cards, by street.
        self.first_run: dict[str, Cards] = {}

    def _cards(self, text: str) -> Cards:
        return local_cards(text, self.source.context or _language(self.source.text))

    def on_game_number(self, id: str) -> None:
        self.hand.hand_id = id

    def on_title(self, brand: str, id: str) -> None:
        self.hand.hand_id, self.hand.fast = id, "Snap" in brand
        region = _REGION.search(brand)
        self.region = region[1] if region else ""

    def on_stakes(self, low: str, high: str, limit: str, title: str, time: str | None) -> None:
        hand = self.hand
        if time:
            day, month, year, *clock = map(int, time.replace(":", " ").split())
            self.set_time(time, fields=(year, month, day, *clock))
        if title not in _GAMES:
            raise Fault("unsupported", f"handlab does not play {title}")
        hand.game, hand.limit = _GAMES[title], _LIMITS[limit]
        hand.currency = currency_in(high) or UNSTATED
        blind = local_money(high)
        # When a BLAST runs out of time, everyone antes all they have, and the stakes are garbage.
        hand.stakes = Stakes(local_money(low) if blind else 0, blind)
        if hand.limit == "FL":
            hand.stakes.small_bet, hand.stakes.big_bet = blind, 2 * blind

    def on_table(self, table: str, size: str | None, kind: str) -> None:
        if kind != "Real Money":
            self.hand.kind, self.hand.currency = "play", PLAY_MONEY
        self._set_table(table, size, table)

    def on_tournament(
        self, event: str, price: str, table: str | None, size: str | None, kind: str
    ) -> None:
        self.set_tournament(_price(event, price, kind == "Real Money"))
        self._set_table(f"{event} {table}" if table else event, size, event)

    def _set_table(self, name: str, size: str | None, scope: str) -> None:
        hand = self.hand
        hand.table, hand.table_size = name, int(size) if size else None
        # The same numbers come round again every few years, and some countries have their own.
        hand.id_scope = f"{self.region} {scope}".strip()

    def on_button(self, button: str) -> None:
        self.hand.button = int(button)

    def on_seat(self, number: str, name: str, stack: str) -> None:
        if not name and name in self.seats:
            raise Fault("unreadable", "two players have no name, so their actions are mixed up")
        self.seat(int(number), name, local_money(stack), anonymous=not name)

    def on_ante(self, player: str, amount: str) -> None:
        self.post(player, "ante", local_money(amount))

    def on_small_blind(self, player: str, amount: str) -> None:
        posted, stakes = local_money(amount), self.hand.stakes
        if stakes.big_blind == 2 * stakes.small_blind + CENT and not self._is_all_in(
            player, posted
        ):
            # The header halves an odd big blind, whatever the small blind really is.
            stakes.small_blind = posted
        self.post(player, "small_blind", posted)

    def _is_all_in(self, player: str, posted: Money) -> bool:
        return player in self.seats and self.seats[player].stack == posted

    def on_big_blind(self, player: str, amount: str) -> None:
        self.post(player, "big_blind", local_money(amount))

    def on_dead_blind(self, player: str, dead: str, live: str) -> None:
        self.post(player, "extra", local_money(live), dead=local_money(dead))

    def on_straddle(self, player: str, amount: str) -> None:
        self.post(player, "straddle", local_money(amount))

    def on_down_cards(self) -> None:
        """Whoever folds before the deal has turned down a post, and sits out."""
        self.is_dealt = True
        posted = {event.player for event in self.events if event.kind == "post"}
        for fold in [event for event in self.events if event.kind == "fold"]:
            if fold.player in posted:
                fold.detail = "early"
            elif fold.player in self.seats:
                self.events.remove(fold)
                self.maybe_out.add(fold.player)

    def on_dealt(self, player: str, cards: str) -> None:
        self.dealt_to.append(player)
        self.deal(player, self._cards(cards))

    def on_runout(self, run: str) -> None:
        self.is_second_run = run == "Second"

    def on_street(self, street: str, cards: str) -> None:
        new = self._cards(cards)
        if not self.is_second_run:
            self.first_run[street] = new
            self.street(new)
        elif new != self.first_run.get(street) or self.events[-1].kind == "board":
            # A second run may begin by repeating the streets that it shares.
            self.board(1, new)

    def on_fold(self, player: str) -> None:
        self.add("fold", player)

    def on_check(self, player: str) -> None:
        self.add("check", player)

    def on_call(self, player: str, amount: str) -> None:
        self.call(player, local_money(amount))

    def on_bet(self, player: str, amount: str) -> None:
        self.raise_to(player, self.bets.get(player, 0) + local_money(amount))

    def on_summary(self) -> None:
        if not self.is_dealt and all(_is_before_the_deal(event) for event in self.events):
            raise Fault("cancelled", "the room called the hand off")

    def on_show(self, player: str, cards: str) -> None:
        self.add("show", player, cards=self._cards(cards))

    def on_muck(self, player: str, cards: str | None) -> None:
        # A hand that loses the main pot is called mucked even where it wins a side pot.
        self.add("reveal" if cards else "muck", player, cards=self._cards(cards or ""))

    def on_collected(self, player: str, amount: str) -> None:
        self.add("award", player, local_money(amount))

    on_runout_collected = on_collected

    def finish(self) -> None:
        super().finish()
        place_button(self.hand)
        require_awards(self.hand, last_line(self.source))
        if len(self.dealt_to) == 1:
            self.hand.hero = self.dealt_to[0]


FORMATS = (
    Format(
        "888poker",
        "888poker",
        Poker888.grammar.start,
        Poker888.read,
        context=_language,
        markers=Poker888.grammar.markers,
    ),
)
