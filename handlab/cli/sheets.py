"""Results as a player wants to read them in a terminal. CSV and JSON get the plain figures."""

import math
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from handlab.analysis.filters.names import SPLIT
from handlab.analysis.records import Record, records
from handlab.analysis.stats.definition import FEW_CHANCES
from handlab.cli.filters import say_notes
from handlab.cli.output import Format, show, show_rows, write
from handlab.model.money import CHIPS, PLAY_MONEY, SYMBOLS, UNSTATED

if TYPE_CHECKING:
    import pandas as pd

# The column that a cell shows, or a function that makes it.
Cell = str | Callable[[Record], object]
# By heading.
Layout = Mapping[str, Cell]

FEW_NOTE = f"A figure in brackets rests on under {FEW_CHANCES} chances."


class Figure(float):
    """A number with its spelling, so that a table sets it to the right."""

    text: str

    def __new__(cls, text: str) -> "Figure":
        figure = super().__new__(cls)
        figure.text = text
        return figure


def figure(value: float | None, spec: str = ",.1f") -> Figure | None:
    return None if value is None or not math.isfinite(value) else Figure(format(value, spec))


def signed(column: str) -> Callable[[Record], Figure | None]:
    return lambda row: figure(row[column], "+z,.1f")


def amount(column: str, sign: str = "+") -> Callable[[Record], Figure | None]:
    """Money to the cent, and chips whole."""

    def cell(row: Record) -> Figure | None:
        value, currency = row[column], row["currency"]
        if value is None:
            return None
        whole = currency in (CHIPS, PLAY_MONEY) and (abs(value) >= 100 or value == round(value))
        digits = f"{abs(value):,.{0 if whole else 2}f}"
        mark = "" if not digits.strip("0.") else "-" if value < 0 else sign
        return Figure(mark + SYMBOLS.get(currency, "") + digits)

    return cell


def margin(column: str) -> Callable[[Record], Figure | None]:
    """Half of a win rate's 95% interval."""
    high = f"{column}_high"
    return lambda row: None if row[high] is None else Figure(f"±{row[high] - row[column]:,.0f}")


def interval(column: str, spec: str = ".1f") -> Callable[[Record], Figure | None]:
    def cell(row: Record) -> Figure | None:
        low, high = row[f"{column}_low"], row[f"{column}_high"]
        return None if low is None or high is None else Figure(f"{low:{spec}} to {high:{spec}}")

    return cell


def rate(stat: str, spec: str = ".1f") -> Callable[[Record], Figure | None]:
    def cell(row: Record) -> Figure | None:
        if row[stat] is None:
            return None
        text = format(row[stat], spec)
        return Figure(f"({text})" if row[f"{stat}_n"] < FEW_CHANCES else text)

    return cell


def sections(rows: Sequence[Record], split: Sequence[str] = SPLIT) -> Iterator[list[Record]]:
    """The rows of each owner, kind and currency. Where there are several, each gets a title."""
    found: dict[tuple[str, ...], list[Record]] = {}
    for row in rows:
        found.setdefault(tuple(row[name] for name in split), []).append(row)
    owners = len({row["owner"] for row in rows}) > 1
    for number, section in enumerate(found.values()):
        if len(found) > 1:
            write("\n" * bool(number) + title(section[0], owners, split))
        yield section


def title(row: Record, with_owner: bool, split: Sequence[str] = SPLIT) -> str:
    words = [row["owner"]] if with_owner and "owner" in split else []
    if "kind" in split:
        words.append({"tournament": "tournaments", "play": "play money"}.get(row["kind"], "cash"))
    if "currency" in split and row["currency"] != PLAY_MONEY:
        words.append("currency not stated" if row["currency"] == UNSTATED else row["currency"])
    return ", ".join(words)


def cells(row: Record, layout: Layout) -> Record:
    return {
        name: row[cell] if isinstance(cell, str) else cell(row) for name, cell in layout.items()
    }


def write_cells(lines: Sequence[Record], keep: int = 1) -> None:
    """At least one line, each by heading."""
    figures = {
        name: lambda cell: cell.text
        for line in lines
        for name, cell in line.items()
        if isinstance(cell, Figure)
    }
    rows = [list(line.values()) for line in lines]
    show_rows(list(lines[0]), rows, Format.TABLE, styles=figures, keep=keep)


def write_table(rows: Sequence[Record], layout: Layout, keep: int = 1) -> None:
    write_cells([cells(row, layout) for row in rows], keep)


def write_result(frame: "pd.DataFrame", format: Format, layout: Layout, *notes: str) -> None:
    """A table for each owner, kind and currency, and then what was left out."""
    if format != Format.TABLE:
        show(frame, format)
        notes = ()
    else:
        for rows in sections(records(frame)):
            write_table(rows, layout)
    say_notes([*frame.attrs["notes"], *(notes if len(frame) else ())])


def heading(name: str) -> str:
    return name.replace("_", " ").capitalize()


def write_prose(paragraphs: Iterable[str]) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    for each in paragraphs:
        write(textwrap.fill(each, width, break_on_hyphens=False))
