"""A PokerNow log as a whole: where each hand lies, and what one hand cannot tell."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from handlab.formats.format import Piece
from handlab.formats.rooms.pokernow.context import Context
from handlab.formats.rooms.pokernow.csv_rows import (
    Entry,
    entries,
    heading_for,
    heading_of,
    moment_of,
)
from handlab.formats.rooms.pokernow.entry_parts import SURVEY, pattern, seats_in, symbol_cards
from handlab.formats.rooms.pokernow.freezeouts import tournament_id
from handlab.model.cards import Cards
from handlab.model.money import BadAmount, Money, money
from handlab.model.problem import Fault

LOST_SUITS = (
    "the cards lost their suits when the file was saved; import it as PokerNow gave it, "
    'or save that file as "CSV UTF-8"'
)


class Log(NamedTuple):
    # Oldest first.
    hands: list[Piece]
    # What is wrong with the rows that are in no hand.
    fault: Fault | None


@dataclass
class _HandSpan:
    """One hand's entries, by index, and what they show of the players."""

    first: int
    last: int
    blinds: tuple[Money, Money] = (0, 0)
    ended: bool = True
    # What `last` was when an entry came that cannot follow a hand's end.
    before_strays: int | None = None
    seated: list[str] = field(default_factory=list)
    joined_later: list[str] = field(default_factory=list)
    own_cards: Cards = ()
    shown: list[tuple[str, Cards]] = field(default_factory=list)


class _Survey:
    """Listens to the log's entries. `line` is the index of the one at hand."""

    seats = ()

    def __init__(self) -> None:
        self.line = 0
        self.spans: list[_HandSpan] = []
        # The span being read. One that is not in `spans` is no hand.
        self.span = _HandSpan(0, 0)
        self.blinds = {"small blind": 0, "big blind": 0}
        self.new_ids: dict[str, str] = {}
        self.names: list[tuple[str, str]] = []
        self.tournament: int | None = None
        # The last entry of each hand that has no start.
        self.headless: list[int] = []
        # Every entry that is no notice, and so must turn out to be in a hand.
        self.telling: list[int] = []

    def on_starting(self) -> None:
        blinds = self.blinds["small blind"], self.blinds["big blind"]
        self.span = _HandSpan(self.line, self.line, blinds, ended=False)
        self.spans.append(self.span)

    on_damaged_start = on_starting

    def on_ending(self) -> None:
        if self.span.ended:
            self.headless.append(self.line)
            # The stray entries were those of the hand that has no start.
            self.span.last = self.span.before_strays or self.span.last
            self.span = _HandSpan(self.line, self.line)
        else:
            self.span.last, self.span.ended = self.line, True

    def on_stacks(self, seats: str) -> None:
        if self.span.ended:
            # The hand's start is lost, and what follows is not the last hand's.
            self.span = _HandSpan(self.line, self.line)
            self.telling.append(self.line)
        for seat in seats_in(seats):
            self.span.seated.append(seat.id)
            self.names.append((seat.id, seat.name))

    def on_your_hand(self, cards: str) -> None:
        if self.span.ended:
            self.on_other()
        else:
            self.span.own_cards = symbol_cards(cards)

    def on_blind(self, role: str, amount: str, all_in: str | None) -> None:
        self.on_by_a_player()
        if not all_in:
            self.on_new_stakes(role, amount)

    def on_new_stakes(self, role: str, amount: str) -> None:
        with suppress(BadAmount):
            self.blinds[role] = money(amount)

    def on_show(self, id: str, cards: str) -> None:
        self.span.shown.append((id, symbol_cards(cards)))
        self.on_side_bet()

    def on_side_bet(self) -> None:
        """Like a show, it may follow the hand's end."""
        self.span.last = self.line
        self.telling.append(self.line)

    on_side_bet_won = on_side_bet

    def on_by_a_player(self) -> None:
        self.on_other()
        self.span.last = self.line

    def on_other(self) -> None:
        if self.span.ended:
            self.span.before_strays = self.span.before_strays or self.span.last
            self.telling.append(self.line)

    def on_joins(self, id: str) -> None:
        if self.span.ended and id in self.span.seated:
            self.span.joined_later.append(id)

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


def cut_log(text: str) -> Log:
    lines = text.split("\n")
    if heading := heading_of(lines[0]):
        found = entries("\n".join(lines[1:]), 2, heading)
    else:
        heading = heading_for(lines[0])
        found = entries(text, 1, heading)
    survey = _Survey()
    SURVEY.read("".join(f"{entry.text}\n" for entry in found), 0, survey)
    names: dict[str, set[str]] = {}
    for id, name in survey.names:
        names.setdefault(survey.person(id), set()).add(name)
    start = None if survey.tournament is None else moment_of(found[survey.tournament].at)
    starts = [span.first for span in survey.spans] + [len(found)]
    hands = []
    outside = set(survey.telling)
    for span, following, viewers in zip(survey.spans, starts[1:], _viewers(survey), strict=True):
        end = span.last + 1 if span.ended else following
        outside.difference_update(range(span.first, end))
        people = {survey.person(id) for id in span.seated}
        context = Context(
            blinds=span.blinds,
            viewers=viewers,
            ids={old: new for old, new in survey.new_ids.items() if new in people},
            names={id: sorted(names[id]) for id in sorted(people) if len(names[id]) > 1},
            tournament=tournament_id(start) if start else "",
            columns=heading,
            waiting=[survey.person(id) for id in span.joined_later],
        )
        hands.append(_piece(lines, found[span.first : end], context))
    return Log(hands, _fault_outside(found, survey, outside))


def _piece(lines: Sequence[str], own: Sequence[Entry], context: Context) -> Piece:
    """Sorting can put other hands' rows among a hand's own. Those are left blank."""
    numbers = {number for entry in own for number in range(entry.first, entry.last + 1)}
    top, bottom = min(numbers), max(numbers)
    kept = (lines[number - 1] if number in numbers else "" for number in range(top, bottom + 1))
    return Piece(top, "\n".join(kept) + "\n", str(context))


def _fault_outside(found: Sequence[Entry], survey: _Survey, outside: set[int]) -> Fault | None:
    """One problem tells of every row that is neither in a hand nor a known notice."""
    complaints = []
    for end in survey.headless:
        begin = max((span.last for span in survey.spans if span.last < end), default=-1)
        outside.difference_update(range(begin + 1, end))
        message = "the hand that ends here has no start; a download stops at 20,000 rows"
        complaints.append((found[end].first, message))
    for entry in (found[index] for index in sorted(outside)):
        if not entry.at and not any(map(str.isdigit, entry.text)):
            # It is no row, and has no amount: the letter around the log.
            continue
        lost = pattern("LOST_SUITS").fullmatch(entry.text)
        message = LOST_SUITS if lost else f"unknown row between hands: {entry.text[:200]}"
        complaints.append((entry.first, message))
    if not complaints:
        return None if survey.spans else Fault("unreadable", "this PokerNow log has no hands")
    (line, message), *others = complaints
    if others:
        more = ", ".join(str(line) for line, _ in others[:10]) + (", ..." * (len(others) > 10))
        message += f" (also in no hand: line {more})"
    return Fault("incomplete", message, line)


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
