"""The parts of a table, with every figure already spelled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from handlab.analysis.filters.names import flag_words
from handlab.analysis.records import Record
from handlab.text.shell import command_line

if TYPE_CHECKING:
    import pandas as pd

Filters = Sequence[tuple[str, object]]
# What to give `where`, beside a result's own filters, for the hands behind a row or a figure.
Narrowing = Mapping[str, object]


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
    # CSS classes. A terminal puts brackets round what is "few".
    look: str = ""
    # In small type below.
    under: str = ""
    # The stat or figure that a click explains, and what it then says of this one.
    about: str = ""
    detail: str = ""
    # Rows of cards, which a page draws after the text.
    cards: Sequence[Sequence[str]] = ()
    # Where this figure has fewer hands than its row, as a stat has only its hits.
    filters: Narrowing | None = None
    # The address that a served page leads to from here.
    link: str = ""


class Column(NamedTuple):
    heading: str
    cell: Callable[[Record], Cell]
    # "text" or "prose"; figures have none.
    look: str = ""
    hint: str = ""
    # A terminal has no small type: it shows `Cell.under` only in a column with this heading.
    beside: str = ""


class Row(NamedTuple):
    cells: list[Cell]
    # What `handlab hands` needs, beside the table's own flags, to list this row's hands.
    flags: str | None = None
    # The element that holds its replayer.
    hand: str = ""
    # None where no filter can say which hands the row has.
    filters: Narrowing | None = None


@dataclass
class Table:
    columns: Sequence[Column]
    rows: list[Row] = field(default_factory=list)
    total: Row | None = None
    flags: str = ""
    note: str = ""
    title: str = ""
    # How many of the first columns name a row. A narrow terminal repeats them in each block.
    keys: int = 1

    def row(
        self,
        record: Record,
        flags: str | None = None,
        hand: str = "",
        filters: Narrowing | None = None,
    ) -> Row:
        return Row([column.cell(record) for column in self.columns], flags, hand, filters)


# How a result is shown to people: as tables and paragraphs, in order.
Layout = Callable[["pd.DataFrame"], Iterable[Table | str]]


def table_of(
    columns: Sequence[Column],
    rows: Iterable[Record],
    note: str = "",
    *,
    title: str = "",
    keys: int = 1,
    filters: Callable[[Record], Narrowing | None] = lambda _: None,
) -> Table:
    table = Table(columns, note=note, title=title, keys=keys)
    table.rows = [table.row(record, filters=filters(record)) for record in rows]
    return table


def as_flags(filters: Filters, **instead: object) -> str:
    """A flag given twice means either value, so a narrower one must replace it. None drops it."""
    steps = [step for step in filters if step[0] not in instead]
    steps += [step for step in instead.items() if step[1] is not None]
    return command_line(flag_words(steps))
