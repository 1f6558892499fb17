"""How leaks and goals draw themselves in a notebook, once this is imported."""

from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import STATS
from handlab.coaching.goals import Goals
from handlab.coaching.leaks.findings import DIFFERS, Leaks
from handlab.display import tables
from handlab.display.notebook import cell
from handlab.display.page import render
from handlab.display.tables import Cell, Column
from handlab.model.drawn import as_html
from handlab.text import spelling


@as_html.register
def _leaks(frame: Leaks) -> str:
    rows = records(frame)
    columns = [
        *_naming(rows),
        _rate("Rate", "rate", "chances"),
        Column("Baseline", lambda row: Cell(row["target"] or spelling.number(row["baseline"], 1))),
        _gap("Difference", "difference"),
        tables.text("Answer", "answer"),
    ]
    return cell(
        render(
            "leaks.html",
            findings=[row for row in rows if row["answer"] == DIFFERS],
            table=tables.table_of(columns, rows),
            notes=frame.attrs.get("notes", ()),
        )
    )


@as_html.register
def _goals(frame: Goals) -> str:
    rows = records(frame)
    columns = [
        *_naming(rows),
        tables.text("Target", "target"),
        tables.text("Start", "start", lambda start: f"{start:%Y-%m-%d}"),
        *(_rate(name.capitalize(), name, f"{name}_n") for name in ("before", "after")),
        _gap("Change", "change"),
        tables.text("Did it work?", "summary", look="prose"),
    ]
    note = " ".join(frame.attrs.get("notes", ())) or "Below each figure is its 95% interval."
    return cell(render("table.html", table=tables.table_of(columns, rows, note)))


def _naming(rows: list[Record]) -> list[Column]:
    def stat(row: Record) -> Cell:
        label = STATS[row["stat"]].label if row["stat"] in STATS else row["stat"]
        return Cell(label, under=row["spot"])

    owners = len({row["owner"] for row in rows}) > 1
    return [*[tables.text("Owner", "owner")] * owners, Column("Stat", stat, "text")]


def _rate(heading: str, name: str, chances: str) -> Column:
    def shown(row: Record) -> Cell:
        if row[name] is None:
            return Cell(spelling.MISSING)
        return Cell(f"{row[name]:.1f}% of {row[chances]:,}", under=_interval(row, name))

    return Column(heading, shown)


def _gap(heading: str, name: str) -> Column:
    return Column(
        heading,
        lambda row: Cell(spelling.number(row[name], 1, signed=True), under=_interval(row, name)),
    )


def _interval(row: Record, name: str) -> str:
    ends = [row.get(f"{name}_{end}") for end in ("low", "high")]
    return "" if None in ends else " to ".join(spelling.number(end, 1) for end in ends)
