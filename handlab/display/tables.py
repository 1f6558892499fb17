"""Tables of figures for a page. `parts.html` draws them."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handlab.analysis.filters.names import flags
from handlab.analysis.records import Record
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.stats.definition import FEW_CHANCES
from handlab.text import spelling
from handlab.text.counts import count

Filters = Sequence[tuple[str, object]]

# A win rate on fewer hands is set in grey italics, as is a stat on few chances.
FEW_HANDS = 500


class Headline(NamedTuple):
    """A figure in large type."""

    label: str
    value: str
    remarks: Sequence[str] = ()
    look: str = ""
    unit: str = ""


class Cell(NamedTuple):
    text: str
    # None for text, which sorts as it reads.
    sort: float | None = None
    look: str = ""
    # In small type below.
    under: str = ""
    # The stat or figure that a click explains, and what it then says of this one.
    about: str = ""
    detail: str = ""
    # Rows of cards, drawn in place of the text.
    cards: Sequence[Sequence[str]] = ()


class Column(NamedTuple):
    heading: str
    cell: Callable[[Record], Cell]
    # "text" or "prose"; figures have none.
    look: str = ""
    hint: str = ""


class Row(NamedTuple):
    cells: list[Cell]
    # What `handlab hands` needs, beside the table's own flags, to list this row's hands.
    flags: str | None = None
    # The element that holds its replayer.
    hand: str = ""


@dataclass
class Table:
    columns: Sequence[Column]
    rows: list[Row] = field(default_factory=list)
    total: Row | None = None
    flags: str = ""
    note: str = ""

    def row(self, record: Record, flags: str | None = None, hand: str = "") -> Row:
        return Row([column.cell(record) for column in self.columns], flags, hand)


def table_of(columns: Sequence[Column], rows: Iterable[Record], note: str = "") -> Table:
    table = Table(columns, note=note)
    table.rows = [table.row(record) for record in rows]
    return table


def as_flags(filters: Filters, **instead: object) -> str:
    """A flag given twice means either value, so a narrower one must replace it. None drops it."""
    steps = [step for step in filters if step[0] not in instead]
    steps += [step for step in instead.items() if step[1] is not None]
    return shlex.join(word for name, value in steps for word in flags(name, value))


def tone(value: float | None) -> str:
    if value is None or not round(value, 4):
        return ""
    return "won" if value > 0 else "lost"


def figure(value: float | None, text: str, **more: Any) -> Cell:
    return Cell(text, float("nan") if value is None else value, **more)


def text(heading: str, name: str, spell: Callable[[Any], str] = str, look: str = "text") -> Column:
    return Column(
        heading, lambda r: Cell(spelling.MISSING if r[name] is None else spell(r[name])), look
    )


def time(heading: str, name: str) -> Column:
    return text(heading, name, lambda moment: f"{moment:%Y-%m-%d %H:%M}")


def whole(heading: str, name: str, spell: Callable[[Any], str] = spelling.number) -> Column:
    return Column(heading, lambda row: figure(row[name], spell(row[name])))


def price(heading: str, name: str, currency: str) -> Column:
    return whole(heading, name, lambda value: spelling.amount(value, currency))


def result(heading: str, name: str, currency: str, about: str = "") -> Column:
    def cell(row: Record) -> Cell:
        spelled = spelling.amount(row[name], currency, signed=True)
        return figure(row[name], spelled, look=tone(row[name]), about=about)

    return Column(heading, cell)


def win_rate(heading: str, name: str) -> Column:
    """With half of its 95% interval below."""

    def cell(row: Record) -> Cell:
        rate, high = row[name], row.get(f"{name}_high")
        return figure(
            rate,
            spelling.number(rate, 1, signed=True),
            look="thin" if row["hands"] < FEW_HANDS else tone(rate),
            under="" if high is None else f"±{spelling.number(high - rate)}",
            about=name,
            detail=". ".join(filter(None, (count(row["hands"], "hand"), interval(row, name)))),
        )

    return Column(heading, cell)


def stat_column(stat: Stat) -> Column:
    return Column(stat.label, lambda row: stat_cell(row, stat), hint=stat.doc)


def stat_cell(row: Record, stat: Stat) -> Cell:
    """With its chances below. A ratio's chances are its misses."""
    value, n = row[stat.id], row[f"{stat.id}_n"]
    if value is None:
        return figure(None, spelling.MISSING, look="quiet")
    hits = round(value * n / (1 if stat.ratio else 100))
    sample = f"{hits:,} to {n:,}" if stat.ratio else f"{hits:,} of {count(n, 'chance')}"
    return figure(
        value,
        spelling.number(value, 2 if stat.ratio else 1),
        look="thin" if n < FEW_CHANCES else "",
        under=f"{n:,}",
        about=stat.id,
        detail=". ".join(filter(None, (sample, interval(row, stat.id)))),
    )


def interval(row: Record, name: str) -> str:
    low, high = row.get(f"{name}_low"), row.get(f"{name}_high")
    if low is None or high is None:
        return ""
    return f"95% interval {spelling.number(low, 1)} to {spelling.number(high, 1)}"
