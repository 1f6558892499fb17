"""Deals one hand of any game. Every event goes through the rules as it is made."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from random import Random

from handlab.games import points
from handlab.model.cards import UNKNOWN, Card, Cards
from handlab.model.events import Event, Kind
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.rules.outcome import Outcome, Player
from handlab.rules.replay import replay
from handlab.rules.settlement import settle
from handlab.rules.table import Table
from handlab.simulation.bot import Bot


class Dealer:
    """Plays out `hand`, whose only events so far are its posts.

    `deck` is top card first, and no card is burned. The events tell the face-down cards of the
    `known` players as they are dealt, and everyone else's only at the showdown.
    """

    def __init__(
        self,
        hand: Hand,
        deck: Sequence[Card],
        seat_bot: Callable[[str, Table], Bot],
        known: Collection[str],
        random: Random,
    ) -> None:
        self.hand = hand
        self.table = Table(hand)
        self.bots = {player: seat_bot(player.name, self.table) for player in self.table.players}
        self.known = known
        self.random = random
        self.stub = list(reversed(deck))
        self.muck: list[Card] = []

    def play(self, rake: Callable[[Table], Money] | None = None) -> Outcome:
        table = self.table
        for event in self.hand.events:
            table.apply(event)
        self._deal_players()
        if table.street.board:
            self._tell("board", cards=self._take(table.street.board))
        self._bet()
        while table.more_streets:
            self._before_next_street()
            self._next_street()
            self._bet()
        if table.betting.live > 1:
            self._showdown()
        table.finish()
        self.hand.claims.awards = False
        self.hand.claims.rake = rake(table) if rake else 0
        return settle(table)

    def _tell(
        self, kind: Kind, name: str = "", amount: Money | None = None, cards: Cards = (),
        up: Cards = (), detail: str = "",
    ) -> None:  # fmt: skip
        events = self.hand.events
        events.append(Event(kind, len(events) + 1, name, amount, False, cards, up, 0, detail))
        self.table.apply(events[-1])

    def _take(self, count: int) -> Cards:
        taken = []
        for _ in range(count):
            if not self.stub:
                self.stub, self.muck = self.random.sample(self.muck, len(self.muck)), []
            taken.append(self.stub.pop())
        return tuple(taken)

    def _live(self) -> list[Player]:
        return [player for player in self.table.players if not player.folded]

    def _seen(self, player: Player, cards: Sequence[Card]) -> Cards:
        return tuple(cards) if player.name in self.known else (UNKNOWN,) * len(cards)

    def _deal_players(self) -> None:
        street, live = self.table.street, self._live()
        rolled = bool(street.up) and self.hand.house.roll_your_own
        # One card at a time round the table, which matters when the shuffle is poor.
        dealt = self._take((street.down + street.up) * len(live))
        for at, player in enumerate(live):
            bot, cards = self.bots[player], dealt[at :: len(live)]
            face_down = len(cards) if rolled else street.down
            if len(player.up) > len(bot.up) + street.up:
                # They have paid to get this one face up.
                face_down = 0
            down, up = cards[:face_down], cards[face_down:]
            bot.down += down
            bot.up += up
            if up or player.name in self.known:
                self._tell("deal", player.name, None, down * (player.name in self.known), up)
        for player in live if rolled else ():
            bot = self.bots[player]
            bot.up.append(bot.down.pop(self.random.randrange(len(bot.down))))
            self._tell("expose", player.name, cards=(bot.up[-1],))

    def _bet(self) -> None:
        while options := self.table.options():
            name, bot = options.player.name, self.bots[options.player]
            kind, to = bot.act(options)
            if kind == "raise":
                self._tell("raise" if self.table.betting.bet else "bet", name, to)
            elif options.bring_in is not None:
                self._tell("bring_in", name, options.bring_in)
            elif kind == "fold":
                self.muck += bot.down
                self._tell("fold", name)
            elif options.to_call:
                self._tell("call", name, options.to_call)
            else:
                self._tell("check", name)

    def _before_next_street(self) -> None:
        table, fee = self.table, self.hand.house.face_up_fee
        if table.street.discard:
            for player in self._live():
                self._tell("discard", player.name, cards=self._seen(player, self._throw(player)))
        if fee is not None and table.index == len(table.game.streets) - 2:
            for player in self._live():
                if player.stack >= fee and not player.all_in and self.bots[player].buys_up():
                    self._tell("buy_up", player.name, fee)

    def _throw(self, player: Player) -> list[Card]:
        bot = self.bots[player]
        kept = bot.keeps()
        thrown = [card for card in bot.down if card not in kept]
        bot.down = list(kept)
        return thrown

    def _next_street(self) -> None:
        table, live = self.table, self._live()
        street = table.game.streets[min(table.index + 1, len(table.game.streets) - 1)]
        if street.down and len(self.stub) < len(live):
            self._tell("street", cards=self._take(1))
            return
        self._tell("street", cards=self._take(street.board + street.kill))
        if street.down or street.up:
            self._deal_players()
        while table.exchanges.waiting:
            (self._draw if street.draw else self._offer_card)(table.exchanges.waiting[0])

    def _draw(self, player: Player) -> None:
        thrown = self._throw(player)
        self._tell("draw", player.name, cards=self._seen(player, thrown))
        drawn = self._take(len(thrown))
        self.muck += thrown
        self.bots[player].down += drawn
        if drawn and player.name in self.known:
            self._tell("deal", player.name, cards=drawn)

    def _offer_card(self, player: Player) -> None:
        bot = self.bots[player]
        if not bot.hits():
            self._tell("pass", player.name)
            return
        bot.up += self._take(1)
        self._tell("hit", player.name, up=(bot.up[-1],))
        if points.is_bust(self.table.game, bot.down + bot.up):
            self._tell("fold", player.name, detail="bust")

    def _showdown(self) -> None:
        live = self._live()
        for player in live if self.table.game.targets else ():
            self._tell("declare", player.name, detail=self.bots[player].declares())
        for player in live:
            self._tell("show", player.name, cards=tuple(self.bots[player].down))


def seen_by(outcome: Outcome, hero: str) -> Outcome:
    """A hand that was dealt with several known players, as one of them would write it down."""
    events = []
    for event in outcome.hand.events:
        if event.player != hero and event.kind in ("draw", "discard"):
            event = replace(event, cards=(UNKNOWN,) * len(event.cards))
        elif event.player != hero and event.kind == "deal":
            if not event.up:
                continue
            event = replace(event, cards=())
        events.append(event)
    return replay(replace(outcome.hand, hero=hero, events=events))
