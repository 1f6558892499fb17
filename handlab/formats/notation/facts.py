"""Reads the lines above the play: the game, the players, the time and so on."""

from dataclasses import replace
from datetime import timedelta
from difflib import get_close_matches

from handlab.formats.interchange.venues import SIMULATED
from handlab.formats.notation import words
from handlab.formats.notation.house import STANDARD, read_rules
from handlab.formats.notation.terms import Terms, currency, read_terms
from handlab.formats.parsing.clock import zone
from handlab.formats.parsing.reader import Reader
from handlab.model.hand import Seat
from handlab.model.money import CHIPS, ONE, PLAY_MONEY, UNSTATED
from handlab.model.problem import Fault, HandlabError
from handlab.model.source import Source
from handlab.model.tournament import Tournament

LIVE = "live"
TOURNAMENT_AMOUNTS = {
    "buy-in _": "buy_in",
    "prize part _": "prize_part",
    "bounty part _": "bounty_part",
    "fee _": "fee",
    "prize pool _": "prize_pool",
}
_TOURNAMENT_KEYS = {words.key(phrase): field for phrase, field in TOURNAMENT_AMOUNTS.items()}
_TOURNAMENT_PHRASES = (*TOURNAMENT_AMOUNTS, "_ entrants", "knockout", 'called "..."', "in CAD")
_SEAT_PHRASES = ("sitting out", "bounty _", "anonymous", 'known as "..."')
_NO_PLAYERS = "the players are missing; list them first, as in `Players: Ann 200, Bob 150`"


class FactReader(Reader):
    site = LIVE
    house = STANDARD
    terms: Terms

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.hand.id_scope = None
        self.hero_is_stated = False
        # These may come before the players do, so they wait: the line, and the name as written.
        self._hero: tuple[int, str] | None = None
        self._button: tuple[int, str] | None = None
        self._rules: list[str] = []
        self._stack_currency: str | None = None

    def who(self, text: str) -> str:
        """The seated player whom `text` names, in whatever case."""
        if text in self.seats and text[0] != '"':
            return text
        name = words.name(text)
        if name in self.seats:
            return name
        alike = [each for each in self.seats if each.casefold() == name.casefold()]
        if len(alike) == 1:
            return alike[0]
        if not self.seats:
            raise Fault("unreadable", _NO_PLAYERS)
        near = alike or get_close_matches(name, list(self.seats), 1)
        remedy = f"did you mean {near[0]}?" if near else f"the players are {', '.join(self.seats)}"
        if any(name.casefold().startswith(f"{each.casefold()} ") for each in self.seats):
            remedy = "write one action to a line, and put quotes round a name that ends in a number"
        raise Fault("unreadable", f"nobody at the table is called `{name}`; {remedy}")

    def anyone(self, text: str) -> str:
        """As `who`, but a name in quotes may be that of someone at another table."""
        return words.name(text) if text.startswith('"') else self.who(text)

    def on_header(self, simulated: str | None, label: str | None, phrases: str) -> None:
        hand = self.hand
        hand.hand_id = words.name(label or "")
        if simulated:
            hand.simulated, hand.site = True, SIMULATED
        self.terms = terms = read_terms(phrases)
        hand.game, hand.limit, hand.later_limit = terms.game.id, terms.limit, terms.later_limit
        hand.stakes = replace(terms.stakes)
        hand.kind = terms.kind or "cash"

    def on_players(self, phrases: str) -> None:
        for item in words.items(phrases):
            self._seat(max((seat.number for seat in self.hand.seats), default=0) + 1, item)

    def on_seat(self, number: str, phrases: str) -> None:
        first, *others = words.items(phrases) or [""]
        if not first:
            raise Fault("unreadable", "the seat has no player; leave out an empty seat")
        seat = self._seat(int(number), first)
        for item in others:
            match words.phrase(item):
                case "sitting out", _:
                    seat.dealt_in = False
                case "bounty _", [value]:
                    seat.bounty = words.amount(value)
                case "anonymous", _:
                    seat.person = None
                case "known as _", [value]:
                    seat.person = words.name(value)
                case _:
                    raise words.unknown(item, "said of a seat", _SEAT_PHRASES)

    def _seat(self, number: int, item: str) -> Seat:
        name, stack = words.name_and_stack(item)
        if name in self.seats:
            remedy = 'give each their own name, in quotes if it ends in a number: "Player 2"'
            raise Fault("unreadable", f"two players are called {name}; {remedy}")
        if stack and not self._stack_currency:
            self._stack_currency = words.currency_of(stack)
        return self.seat(number, name, words.amount(stack) if stack else None)

    def on_button(self, seat: str | None, name: str) -> None:
        if seat:
            self.hand.button = words.count(name)
        else:
            self._button = self.line, name

    def on_hero(self, name: str) -> None:
        self.hero_is_stated = True
        self._hero = None if name.lower() == words.NOBODY else (self.line, name)

    def on_time(self, time: str, place: str | None) -> None:
        digits = time.replace("-", " ").replace(":", " ").replace("T", " ").split()
        fields = (*map(int, digits), 0, 0, 0)[:6]
        self.set_time(time, "UTC" if place else None, fields)
        hand = self.hand
        if not place or place == "UTC":
            return
        assert hand.time
        hand.time_text = f"{time} {place}"
        if place[0] in "+-":
            hand.time -= timedelta(hours=int(place[:3]), minutes=int(place[0] + place[4:]))
            return
        try:
            hand.time -= zone(place).utcoffset(hand.time.replace(tzinfo=None)) or timedelta()
        except HandlabError as error:
            raise Fault("unreadable", str(error)) from None

    def on_table(self, phrases: str) -> None:
        hand = self.hand
        for place, item in enumerate(words.items(phrases)):
            match words.phrase(item):
                case "_ seats", [value]:
                    hand.table_size = words.count(value)
                case "fast fold", _:
                    hand.fast = True
                case _ if not place:
                    hand.table = words.name(item)
                case _:
                    raise words.unknown(item, "said of a table", ("_ seats", "fast-fold"))

    def on_site(self, name: str) -> None:
        self.hand.site = words.name(name)

    def on_id(self, phrases: str) -> None:
        hand = self.hand
        first, *others = words.items(phrases) or [""]
        hand.hand_id, hand.id_scope = words.name(first), ""
        for item in others:
            match words.phrase(item):
                case "within _", [value]:
                    hand.id_scope = words.name(value)
                case _:
                    raise words.unknown(item, "said of an id", ('within "..."',))

    def on_rules(self, phrases: str) -> None:
        self._rules.append(phrases)
        self.hand.house = read_rules(", ".join(self._rules))

    def on_tournament(self, phrases: str) -> None:
        first, *others = words.items(phrases) or [""]
        if words.phrase(first)[0] in _TOURNAMENT_KEYS:
            remedy = "begin with its name, as in `Tournament: March freezeout, buy-in $20`"
            raise Fault("unreadable", f"the tournament has no name; {remedy}")
        event = self.hand.tournament = Tournament(words.name(first))
        self.hand.kind = "tournament"
        for item in others:
            match words.phrase(item):
                case _ if unit := currency(item):
                    event.currency = unit
                case "play money", _:
                    event.currency = PLAY_MONEY
                case key, [value] if key in _TOURNAMENT_KEYS:
                    setattr(event, _TOURNAMENT_KEYS[key], words.amount(value))
                    event.currency = event.currency or words.currency_of(value)
                case "_ entrants", [value]:
                    event.entrants = words.count(value)
                case "knockout", _:
                    event.knockout = True
                case "called _", [value]:
                    event.name = words.name(value)
                case _:
                    raise words.unknown(item, "said of a tournament", _TOURNAMENT_PHRASES)

    def settle_facts(self) -> None:
        """Work out what several lines tell together."""
        hand, terms = self.hand, self.terms
        if not self.seats:
            raise Fault("incomplete", _NO_PLAYERS)
        if hand.kind == "tournament":
            hand.currency = terms.currency or CHIPS
        else:
            hand.currency = terms.currency or self._stack_currency or UNSTATED
        hand.chip = terms.chip or (hand.chip if hand.kind == "cash" else ONE)
        if self._hero:
            self.line, name = self._hero
            hand.hero = self.who(name)
        if self._button:
            self.line, name = self._button
            hand.button = self.seats[self.who(name)].number
