"""A PokerNow log as a whole: where each hand lies, and what one hand cannot tell."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import lru_cache

from handlab.formats.format import Piece
from handlab.formats.parsing.grammar import Grammar
from handlab.formats.rooms.pokernow.csv_rows import COLUMNS, entries
from handlab.model.cards import Cards
from handlab.model.money import BadAmount, Money, money
from handlab.model.problem import Fault

_SURVEY = Grammar("pokernow_log")
_SUITS = str.maketrans("♣♦♥♠", "cdhs", ",\ufe0f")


@dataclass
class Context:
    """What the rest of the log adds to one hand."""

    # The blinds in force, for when a post is short or missing.
    blinds: tuple[Money, Money] = (0, 0)
    # Those whose cards "Your hand is" could be.
    viewers: list[str] = field(default_factory=list)
    # Each id that is later changed, to the last one.
    ids: dict[str, str] = field(default_factory=dict)
    # The other names under which a player appears, by id.
    names: dict[str, list[str]] = field(default_factory=dict)
    tournament: str = ""
    # The log's first line.
    columns: str = COLUMNS


@lru_cache(maxsize=1 << 12)
def symbol_cards(text: str) -> Cards:
    """Read "10♥, K♠"."""
    return tuple(text.translate(_SUITS).replace("10", "T").split())


@dataclass
class _Span:
    """One hand's entries, by index, and what they show of the players."""

    first: int
    last: int
    blinds: list[Money]
    ended: bool = False
    # What `last` was when an entry came that cannot follow a hand's end.
    before_strays: int | None = None
    seated: list[str] = field(default_factory=list)
    own_cards: Cards = ()
    shown: list[tuple[str, Cards]] = field(default_factory=list)


class _Survey:
    seats = ()

    def __init__(self) -> None:
        self.line = 0
        self.spans: list[_Span] = []
        # Stands for whatever comes before the first hand.
        self.span = _Span(0, 0, [0, 0], ended=True)
        self.blinds = [0, 0]
        self.new_ids: dict[str, str] = {}
        self.names: list[tuple[str, str]] = []
        self.tournament: int | None = None
        # The last entry of each hand that has no start.
        self.headless: list[int] = []

    def on_starting(self, *fields: str | None) -> None:
        self.span = _Span(self.line, self.line, self.blinds.copy())
        self.spans.append(self.span)

    on_damaged_start = on_starting

    def on_ending(self, number: str) -> None:
        if self.span.ended:
            self.headless.append(self.line)
            # The stray entries were those of the hand that has no start.
            self.span.last = self.span.before_strays or self.span.last
            self.span = _Span(self.line, self.line, [0, 0], ended=True)
        else:
            self.span.last, self.span.ended = self.line, True

    def on_stack(self, number: str | None, name: str, id: str, stack: str) -> None:
        if self.span.ended:
            # The hand's start is lost, and what follows is not the last hand's.
            self.span = _Span(self.line, self.line, [0, 0], ended=True)
        self.span.seated.append(id)
        self.names.append((id, name))

    def on_your_hand(self, text: str) -> None:
        self.span.own_cards = symbol_cards(text)

    def on_blind(self, name: str, id: str, role: str, amount: str, all_in: str | None) -> None:
        if not all_in:
            self.on_new_stakes(role, amount, amount)

    def on_new_stakes(self, role: str, old: str, new: str) -> None:
        if role in ("small blind", "big blind"):
            with suppress(BadAmount):
                self.blinds[role == "big blind"] = money(new)

    def on_show(self, name: str, id: str, text: str) -> None:
        self.span.shown.append((id, symbol_cards(text)))
        self.span.last = self.line

    def on_side_bet(self, *fields: str | None) -> None:
        self.span.last = self.line

    on_side_bet_won = on_side_bet

    def on_left_for_the_hand(self, entry: str) -> None:
        # Between hands, only what a player does can belong to the last one.
        span = self.span
        if span.ended and entry.startswith(('"', "Flop", "Turn", "River", "Uncalled")):
            span.before_strays = span.before_strays or span.last
        if entry.startswith('"'):
            span.last = self.line

    def on_new_id(self, old: str, new: str) -> None:
        for each, latest in self.new_ids.items():
            if latest == old:
                self.new_ids[each] = new
        self.new_ids[old] = new

    def on_enters_tournament(self) -> None:
        if self.tournament is None:
            self.tournament = self.line

    def person(self, id: str) -> str:
        return self.new_ids.get(id, id)


def split(text: str) -> Iterator[Piece]:
    """The hands, oldest first. Raises `Fault` afterwards if there are remains of another."""
    lines = text.split("\n")
    found = entries("\n".join(lines[1:]), 2, lines[0])
    survey = _Survey()
    _SURVEY.read("\n".join(entry.text for entry in found), 0, survey)
    names: dict[str, set[str]] = {}
    for id, name in survey.names:
        names.setdefault(survey.person(id), set()).add(name)
    # A log has no id of its own, so a tournament is known by the moment of its first entry.
    tournament = "" if survey.tournament is None else found[survey.tournament].order
    starts = [span.first for span in survey.spans] + [len(found)]
    for span, following, viewers in zip(survey.spans, starts[1:], _viewers(survey), strict=True):
        own = found[span.first : span.last + 1 if span.ended else following]
        people = {survey.person(id) for id in span.seated}
        context = Context(
            (span.blinds[0], span.blinds[1]),
            viewers,
            {old: new for old, new in survey.new_ids.items() if new in people},
            {id: sorted(names[id]) for id in sorted(people) if len(names[id]) > 1},
            tournament,
            lines[0],
        )
        top, bottom = min(each.first for each in own), max(each.last for each in own)
        yield Piece(top, "\n".join(lines[top - 1 : bottom]) + "\n", json.dumps(asdict(context)))
    if survey.headless:
        message = "the hand that ends here has no start; a download stops at 20,000 rows"
        raise Fault("incomplete", message, found[survey.headless[0]].first)
    if not survey.spans:
        raise Fault("unreadable", "this PokerNow log has no hands")


def _viewers(survey: _Survey) -> Iterator[list[str]]:
    """For each hand, who may have downloaded the log: one player, where the cards prove it."""
    matches: Counter[str] = Counter()
    ruled_out: set[str] = set()
    any_cards = any(span.own_cards for span in survey.spans)
    for span in survey.spans:
        if not span.own_cards:
            ruled_out.update(map(survey.person, span.seated if any_cards else ()))
            continue
        for id, cards in span.shown:
            if set(cards) <= set(span.own_cards):
                matches[survey.person(id)] += 1
            else:
                ruled_out.add(survey.person(id))
    for span in survey.spans:
        seated = [survey.person(id) for id in span.seated]
        best = max(seated, key=matches.__getitem__, default="")
        if matches[best]:
            yield [best]
        else:
            yield [id for id in seated if span.own_cards and id not in ruled_out]
