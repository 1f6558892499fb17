"""What commands print: data to stdout, messages to stderr, and a history's text only as text."""

import csv
import json
import math
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from handlab.display import tables
from handlab.display.tables import Column, Layout, Table
from handlab.text.escaping import printable, spreadsheet_safe

if TYPE_CHECKING:
    import pandas as pd

# By column: a format spec such as "+.1f", or a function from a value to its text.
Styles = Mapping[str, str | Callable[[Any], str]]
_WIDEST_PROSE = 100


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def _width() -> int:
    """The terminal's. A file or a pipe gets the 100 columns that the tables are made to fit."""
    return shutil.get_terminal_size((100, 24)).columns


def say(message: str) -> None:
    """A message for the user, which is no part of the data."""
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr, flush=True)


def write(text: str) -> None:
    """Data that is already laid out in lines."""
    print(*map(printable, text.split("\n")), sep="\n")


def say_notes(notes: Iterable[str]) -> None:
    """Below a result: what it leaves out."""
    sys.stdout.flush()
    width = _width() if sys.stderr.isatty() else sys.maxsize
    for note in notes:
        say(textwrap.fill(note, width, break_on_hyphens=False, break_long_words=False))


def write_prose(paragraphs: Iterable[str]) -> None:
    width = min(_width(), _WIDEST_PROSE)
    for each in paragraphs:
        write(textwrap.fill(each, width, break_on_hyphens=False))


def write_blocks(blocks: Iterable[Table | str]) -> None:
    """Tables and paragraphs, with an empty line before and after each table."""
    from handlab.display.tables import terminal

    before: Table | str | None = None
    for block in blocks:
        if before is not None and Table in (type(before), type(block)):
            write("")
        if isinstance(block, str):
            write_prose([block])
        else:
            write(terminal.as_text(block, _width()))
            write_prose(filter(None, [block.note]))
        before = block


def show_result(frame: "pd.DataFrame", format: Format, layout: Layout, *hints: str) -> None:
    """A result and its notes. `layout` and the `hints` on reading it are for people only."""
    notes = list(frame.attrs.get("notes", ()))
    if format != Format.TABLE:
        show(frame, format)
    elif len(frame):
        write_blocks(layout(frame))
        notes += hints
    say_notes(notes)


def write_json(data: object) -> None:
    """Not rounded, and with null for whatever is missing or infinite."""
    print(json.dumps(_plain(data), indent=2, allow_nan=False))


def show(
    frame: "pd.DataFrame", format: Format, *, styles: Styles | None = None, keep: int = 1
) -> None:
    """Print a DataFrame. A named index counts as its first columns. See `show_rows`."""
    if any(name is not None for name in frame.index.names):
        keep = max(keep, frame.index.nlevels)
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), None)
    names = [str(name) for name in frame.columns]
    show_rows(names, cells.itertuples(index=False, name=None), format, styles=styles, keep=keep)


def show_rows(
    names: Sequence[str],
    rows: Iterable[Sequence[object]],
    format: Format,
    *,
    styles: Styles | None = None,
    keep: int = 1,
) -> None:
    """Print rows. Only a table is styled; if too wide, it is cut into blocks of columns.

    Each block repeats the first `keep` columns.
    """
    if format == Format.TABLE:
        write_blocks([_plain_table(names, rows, styles or {}, keep)])
    elif format == Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(spreadsheet_safe, names))
        writer.writerows(map(_csv_cell, row) for row in rows)
    else:
        sys.stdout.writelines(_json_list(dict(zip(names, row, strict=True)) for row in rows))


def _json_list(items: Iterable[object]) -> Iterator[str]:
    """One item a line, so that a million rows need not be one string."""
    yield "["
    count = 0
    for count, item in enumerate(items, 1):
        yield ("\n  " if count == 1 else ",\n  ") + json.dumps(_plain(item), allow_nan=False)
    yield "\n]\n" if count else "]\n"


def _plain(value: Any) -> Any:
    """The value in JSON's own types. A length of time becomes seconds."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    match value:
        case None | bool() | int() | str():
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case date():
            return value.isoformat()
        case timedelta():
            return value.total_seconds()
        case Mapping():
            return {str(key): _plain(each) for key, each in value.items()}
        case list() | tuple():
            return [_plain(each) for each in value]
    return str(value)


def _csv_cell(value: object) -> object:
    value = _plain(value)
    if isinstance(value, list):
        value = " ".join(map(str, value))
    elif isinstance(value, dict):
        value = json.dumps(value, ensure_ascii=False)
    return spreadsheet_safe(value) if isinstance(value, str) else value


def _plain_table(
    names: Sequence[str], rows: Iterable[Sequence[object]], styles: Styles, keep: int
) -> Table:
    def column(name: str) -> Column:
        usual = tables.plain(name, found)
        if not (style := styles.get(name)):
            return usual
        spell = f"{{:{style}}}".format if isinstance(style, str) else style
        return tables.text(name, name, spell, usual.look)

    found = [dict(zip(names, row, strict=True)) for row in rows]
    return tables.table_of([column(name) for name in names], found, keys=keep)
