"""The rows of a PokerNow log, as the site writes them or as a spreadsheet saves them again."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from handlab.formats.rooms.pokernow.entry_parts import pattern

_COLUMNS = ("entry", "at", "order")
# What the suits become when UTF-8 is opened as Windows' Western encoding. Spades end in a space.
_GARBLED_SUITS = {"â™£": "♣", "â™¦": "♦", "â™¥": "♥", "â™ ": "♠"}


class Entry(NamedTuple):
    text: str
    # The lines of its row.
    first: int
    last: int
    # Both empty in a row that is damaged.
    at: str
    order: str


def heading_of(first_line: str) -> str | None:
    """The line itself if it is a heading row."""
    return first_line if {*_COLUMNS} <= {*_names(first_line)} else None


def heading_for(first_row: str) -> str:
    """The heading that a log without one would have had."""
    at = pattern("AT").search(first_row)
    return (first_row[: at.start()].rstrip('"')[-1:] if at else ",").join(_COLUMNS)


def entries(text: str, first_line: int, heading: str) -> list[Entry]:
    """Oldest first."""
    names = _names(heading)
    places = [names.index(name) for name in _COLUMNS]
    delimiter = delimiter_of(heading)
    rows = (row for row in _rows(text, first_line) if row[0].strip(f'{delimiter}" '))
    return _in_order([_entry(*row, delimiter, places) for row in rows])


def moment_of(text: str) -> datetime | None:
    """In UTC, which is PokerNow's zone."""
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def delimiter_of(heading: str) -> str:
    return max(",;\t|", key=heading.count)


@lru_cache(maxsize=8)
def _names(heading: str) -> list[str]:
    return [name.strip(' "').lower() for name in heading.split(delimiter_of(heading))]


def _rows(text: str, first_line: int) -> Iterator[tuple[str, int, int]]:
    """Each row with its first and last line. An unclosed quote spoils no row but its own."""
    held: list[str] = []
    first = last = first_line
    for number, line in enumerate(text.split("\n"), first_line):
        if not (line := line.strip()):
            continue
        odd_quotes = line.count('"') % 2
        if held and not odd_quotes and pattern("AT").search(line):
            yield " ".join(held), first, last
            held = []
        if not held:
            first = number
        last = number
        if bool(held) == bool(odd_quotes):
            yield " ".join([*held, line]), first, last
            held = []
        else:
            held.append(line)
    if held:
        yield " ".join(held), first, last


def _entry(row: str, first: int, last: int, delimiter: str, places: Sequence[int]) -> Entry:
    if "â™" in row:
        for garbled, suit in _GARBLED_SUITS.items():
            row = row.replace(garbled, suit)
    with suppress(csv.Error, IndexError):
        cells = next(csv.reader((row,), delimiter=delimiter, skipinitialspace=True))
        entry, at, order = [cells[place].strip() for place in places]
        if entry and pattern("AT").fullmatch(at) and pattern("ORDER").fullmatch(order):
            return Entry(entry, first, last, at, order)
    # The grammar knows no such entry, and will name it.
    return Entry(f"? {row}", first, last, "", "")


def _in_order(rows: list[Entry]) -> list[Entry]:
    """By `order`, or by time where a spreadsheet has rounded that."""
    sound = [row for row in rows if row.at]
    keys: dict[int, float]
    if len({row.order for row in sound if row.order.isdecimal()}) == len(sound):
        keys = {row.first: int(row.order) for row in sound}
        backwards = not sound or keys[sound[0].first] > keys[sound[-1].first]
    else:
        moments = {row.first: moment_of(row.at) for row in sound}
        keys = {line: moment.timestamp() for line, moment in moments.items() if moment}
        backwards = _ties_run_backwards(rows)
    if backwards:
        rows.reverse()
    # A damaged row stays behind its neighbour.
    key = next((keys[row.first] for row in rows if row.first in keys), 0)
    for row in rows:
        key = keys.setdefault(row.first, key)
    return sorted(rows, key=lambda row: keys[row.first])


def _ties_run_backwards(rows: Sequence[Entry]) -> bool:
    """A hand's start and its stacks are written at one moment, and the start comes first."""
    starts, stacks = pattern("STARTING"), pattern("STACKS")
    marks = [row for row in rows if starts.fullmatch(row.text) or stacks.fullmatch(row.text)]
    # The last two, unless the download's limit has cut one of them away.
    for pair in (marks[-2:], marks[:2]):
        if len(pair) == 2 and pair[0].at == pair[1].at:
            return not starts.fullmatch(pair[0].text)
    return not marks or not starts.fullmatch(marks[0].text)
