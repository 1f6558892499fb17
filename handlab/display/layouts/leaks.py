"""Leaks: the findings, and all that was compared."""

from collections.abc import Iterator, Sequence

import pandas as pd

from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import STATS
from handlab.coaching.leaks.differences import IS_CLOSE
from handlab.coaching.leaks.findings import LOSES
from handlab.display import tables
from handlab.display.tables import Cell, Column, Table


def leaks(frame: pd.DataFrame) -> Iterator[Table | str]:
    """For a page or a cell. The terminal has its own list, with commands to paste."""
    columns = [
        tables.text("#", "rank"),
        tables.text("Finding", "finding", look="prose"),
        tables.text("For example", "examples", ", ".join, look="prose"),
    ]
    for owner, rows in tables.sections(records(frame), ["owner"]):
        if verdict := nothing_found(rows):
            yield f"{owner}: " * bool(owner) + verdict
        if findings := [row for row in rows if row["finding"]]:
            ranked = ({**row, "rank": rank} for rank, row in enumerate(findings, 1))
            yield tables.table_of(columns, ranked, title=owner, filters=lambda r: r["filters"])


def nothing_found(rows: Sequence[Record]) -> str:
    """What to say first where no finding is a fault."""
    if any(row["finding"] and not row["harmless"] for row in rows):
        return ""
    if any(row["finding"] for row in rows):
        return "No clear leak."
    tested = any(row["answer"] == IS_CLOSE for row in rows)
    return "No clear difference." if tested else "No finding: too few hands to compare."


def compared(rows: Sequence[Record]) -> Iterator[Table]:
    def spot(row: Record) -> Cell:
        label = STATS[row["stat"]].label if row["stat"] in STATS else row["stat"]
        return Cell(", ".join(filter(None, (label, row["spot"]))))

    def baseline(row: Record) -> Cell:
        return Cell(row["target"]) if row["target"] else tables.number("", "baseline").cell(row)

    columns = [
        Column("Spot", spot, "text"),
        tables.whole("Chances", "chances"),
        tables.number("Rate", "rate"),
        Column("Baseline", baseline),
        tables.span("Gap, 95%", "difference", 0, signed=True),
        tables.text("Answer", "answer"),
    ]
    if habits := [row for row in rows if row["answer"] != LOSES]:
        yield tables.table_of(columns, habits)
