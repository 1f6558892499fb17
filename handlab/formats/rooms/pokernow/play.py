"""What PokerNow's two downloads, the CSV log and the JSON hands, mean alike."""

from datetime import datetime

from handlab.formats.inference.button_and_streets import place_dead_button
from handlab.formats.inference.stakes import fill_blinds
from handlab.formats.parsing.reader import Reader
from handlab.formats.rooms.pokernow.context import Context
from handlab.model.events import Event, Kind, Post
from handlab.model.hand import Seat
from handlab.model.house import HouseRules
from handlab.model.money import ONE, Money, spell
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Finish, Tournament

HOUSE = HouseRules(straddle_sets_minimum=False)


class PokerNowReader(Reader):
    """PokerNow gives every live amount as the player's total for the street."""

    site = "pokernow"
    house = HOUSE

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.context = Context.read(source.context)
        self.hand.chip = ONE
        self.hand.claims.rake = 0
        # The seats' names, by the id that a player ends the game with.
        self.names: dict[str, str] = {}
        if self.context.tournament:
            event = Tournament(self.context.tournament, entrants=self.context.entrants)
            # Only a game that one table saw from start to end has known entrants.
            event.format = "sit-and-go" if event.entrants else None
            self.set_tournament(event)

    def set_moment(self, moment: datetime, printed: str) -> None:
        self.set_time(printed, "UTC", tuple(moment.timetuple()[:6]))
        self.hand.time_text = printed

    def take_seat(self, number: int, name: str, id: str, stack: Money) -> Seat:
        hand, person = self.hand, self.context.ids.get(id, id)
        seat = self.seat(number, f"{name} @ {id}" if name in self.seats else name, stack)
        seat.person, self.names[person] = person, seat.name
        if self.context.viewers == [person]:
            hand.hero = hand.hero or seat.name
        if self._is_named_hero(name, person):
            hand.hero = seat.name
        if person in self.context.places:
            hand.finishes.append(Finish(seat.name, self.context.places[person]))
        return seat

    def _is_named_hero(self, name: str, person: str) -> bool:
        """By any name or id that the player has in the log, or as it prints them: "Mia @ x1Y"."""
        names = self.context.names.get(person, [name])
        for given in self.source.heroes:
            id = given.rpartition(" @ ")[2]
            if given in names or self.context.ids.get(id, id) == person:
                return True
        return False

    def blind_to(self, player: str, role: Post, total: Money, all_in: bool) -> None:
        added = total - self.bets.get(player, 0)
        if added < 0:
            raise Fault("unreadable", f"{player} posts {spell(total)}, less than their blind")
        self.post(player, role, added, all_in)

    def call_to(self, player: str, total: Money, all_in: bool) -> None:
        self.call(player, max(total - self.bets.get(player, 0), 0), all_in)

    def raise_or_call(self, player: str, total: Money, all_in: bool) -> None:
        if total == self.largest_bet() and any(event.all_in for event in self.events):
            # Facing an all-in, the raise button only calls, and is still logged as a raise.
            self.call_to(player, total, all_in)
        else:
            # Logs too old for hand ids also say "all in" of a bet that covers everyone else.
            self.raise_to(player, total, all_in and not self.hand.id_scope)

    def side_bet(self, player: str, won: Money) -> None:
        """A 7-2 bounty or a Nit penalty, which goes from stack to stack."""
        kind: Kind = "insurance" if player in self.seats else "promotion"
        self.events.append(Event(kind, self.line, player, won, detail="side_bet"))

    def finish(self) -> None:
        self.sitting_out = {self.names[id] for id in self.context.waiting if id in self.names}
        super().finish()
        if not all(seat.dealt_in for seat in self.hand.seats):
            self.hand.derived.append("sitting out")
        small, big = self.context.blinds
        fill_blinds(self.hand, (small, big))
        place_dead_button(self.hand)
