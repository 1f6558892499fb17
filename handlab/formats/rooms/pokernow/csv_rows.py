"""The rows of a PokerNow log, as the site writes them or as a spreadsheet saves them again."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

COLUMNS = "entry,at,order"

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:")
_NEXT_SEAT = re.compile(r'(?<=\d\)) \| (?=#\d|")')


class Entry(NamedTuple):
    text: str
    # The lines of its row.
    first: int
    last: int
    at: str
    order: str


def entries(text: str, first_line: int, columns: str) -> list[Entry]:
    """Oldest first, with one entry for each seat of a "Player stacks" row."""
    delimiter = max(",;\t", key=columns.count)
    step = -1 if columns.lstrip('"').startswith("order") else 1
    rows = [_entry(*row, delimiter, step) for row in _rows(text, first_line)]
    orders = [(len(row.order), row.order) for row in rows if row.order.isdecimal()]
    if not orders or orders[0] >= orders[-1]:
        rows.reverse()
    if len(orders) == len(rows):
        rows.sort(key=lambda row: (len(row.order), row.order))
    found = []
    for row in rows:
        if row.text.startswith("Player"):
            found += [row._replace(text=seat) for seat in _NEXT_SEAT.split(row.text)]
        else:
            found.append(row)
    return found


def _rows(text: str, first_line: int) -> Iterator[tuple[str, int, int]]:
    """Each row with its first and last line. An unclosed quote spoils no row but its own."""
    held: list[str] = []
    first = last = first_line
    for number, line in enumerate(text.split("\n"), first_line):
        if not (line := line.strip()):
            continue
        odd_quotes = line.count('"') % 2
        if held and not odd_quotes and _MOMENT.search(line):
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


def _entry(row: str, first: int, last: int, delimiter: str, step: int) -> Entry:
    with suppress(csv.Error, ValueError):
        cells = next(csv.reader((row,), delimiter=delimiter, skipinitialspace=True))
        entry, at, order = map(str.strip, cells[:3][::step])
        if entry and at:
            return Entry(entry, first, last, at, order)
    # The grammar knows no such entry, and will name it.
    return Entry(f"? {row}", first, last, "", "")
