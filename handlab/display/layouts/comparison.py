"""Two periods side by side."""

from collections.abc import Iterator

import pandas as pd

from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import CORE, STATS
from handlab.analysis.views.comparison import WIN_RATES, Period
from handlab.display import tables
from handlab.display.tables import Cell, Column, Table
from handlab.display.tables.sectioning import narrowing
from handlab.text import spelling


def comparison(frame: pd.DataFrame, *, every: bool = False) -> Iterator[Table]:
    """What moved and the usual stats, or `every` row."""
    first, second = frame.attrs["periods"]
    columns = [
        Column("Stat", lambda row: Cell(_label(row["stat"]), about=row["stat"]), "text"),
        _in_period(first, "a"),
        _in_period(second, "b"),
        Column("Change", _change),
        tables.span("95% interval", "change", signed=True),
        Column("Moved", _moved, "text"),
    ]
    for title, rows in tables.sections(records(frame)):
        usual = (*WIN_RATES, *CORE)
        shown = [row for row in rows if every or row["moved"] or row["stat"] in usual]
        yield tables.table_of(columns, shown or rows, title=title)


def _label(id: str) -> str:
    return WIN_RATES.get(id) or STATS[id].label


def _places(row: Record) -> int:
    return 2 if row["stat"] in STATS and STATS[row["stat"]].ratio else 1


def _in_period(period: Period, name: str) -> Column:
    def cell(row: Record) -> Cell:
        is_money = row["stat"] in WIN_RATES
        return tables.figure(
            row[name],
            spelling.number(row[name], _places(row), signed=is_money),
            under=f"{row[f'{name}_n']:,}",
            filters={
                **narrowing(row),
                **period.filters,
                **({} if is_money else {"hit": row["stat"]}),
            },
        )

    return Column(period.name, cell, beside="of")


def _change(row: Record) -> Cell:
    return tables.figure(row["change"], spelling.number(row["change"], _places(row), signed=True))


def _moved(row: Record) -> Cell:
    if row["p_value"] is None:
        return Cell("too few", look="quiet")
    if not row["moved"]:
        return Cell("no", look="quiet")
    # A ratio with no misses has no value, and is larger than any that has one.
    rose = row["b"] is None or (row["a"] is not None and row["b"] > row["a"])
    return Cell("up" if rose else "down")
