"""What commands print: data to stdout, messages to stderr, and a history's text only as text."""

import csv
import json
import math
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from handlab.cli.columns import lay_out
from handlab.text.escaping import printable, spreadsheet_safe

if TYPE_CHECKING:
    import pandas as pd

# By column: a format spec such as "+.1f", or a function from a value to its text.
Styles = Mapping[str, str | Callable[[Any], str]]


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def say(message: str) -> None:
    """A message for the user, which is no part of the data."""
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr, flush=True)


def write(text: str) -> None:
    """Data that is already laid out in lines."""
    print(*map(printable, text.split("\n")), sep="\n")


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
        _write_table(names, list(rows), styles or {}, keep)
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
    return spreadsheet_safe(value) if isinstance(value, str) else value


def _write_table(
    names: Sequence[str], rows: list[Sequence[object]], styles: Styles, keep: int
) -> None:
    columns, to_right = [], []
    for index, name in enumerate(names):
        values = [row[index] for row in rows]
        style = styles.get(name)
        columns.append([printable(name), *(_table_cell(value, style) for value in values)])
        to_right.append(any(_is_number(value) for value in values))
    width = shutil.get_terminal_size().columns
    sys.stdout.writelines(f"{line}\n" for line in lay_out(columns, to_right, width, keep))


def _is_number(value: object) -> bool:
    return type(_plain(value)) in (int, float)


def _table_cell(value: Any, style: str | Callable[[Any], str] | None) -> str:
    plain = _plain(value)
    if plain is None:
        return "-"
    if style:
        text = format(value, style) if isinstance(style, str) else style(value)
    elif isinstance(value, datetime):
        text = f"{value:%Y-%m-%d %H:%M}"
    elif isinstance(value, timedelta):
        text = "{}:{:02}".format(*divmod(round(plain / 60), 60))
    elif isinstance(plain, bool):
        text = "yes" if plain else "no"
    elif isinstance(plain, int):
        text = f"{plain:,}"
    elif isinstance(plain, float):
        text = f"{plain:z,.2f}"
    else:
        text = " ".join(map(str, plain)) if isinstance(plain, list) else str(plain)
    return printable(text).replace("\t", " ")
