"""`handlab fairness`."""

from functools import partial

from handlab.analysis.filters.names import BLIND_FILTERS
from handlab.analysis.records import Record, records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, say_notes, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, show, write
from handlab.cli.sheets import Cell, Figure

_KEY = (
    "Where a test counts many things, the one furthest off is shown. p is how often a fair deal is"
    " this far off in that one test. The finding allows for the number of tests made."
)


@app.command()
@partial(with_filters, listed=BLIND_FILTERS)
def fairness(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """Is it rigged? Test your cards and all-in luck against a perfect shuffle.

    Each room is tested apart. A fair deal is called unusual at most 1 time in 20, over all the
    tests together. Filters on cards, play or results are refused, as they would bias the tests.
    """
    from handlab.analysis.fairness.audit import fairness

    table = fairness(select(store, filters).query)
    *notes, conclusion = table.attrs["notes"]
    if format != Format.TABLE:
        show(table, format)
        say_notes([*notes, conclusion])
        return
    rooms: dict[str, list[Record]] = {}
    for row in records(table):
        rooms.setdefault(", ".join(filter(None, (row.get("owner"), row["site"]))), []).append(row)
    for title, rows in rooms.items():
        _write_room(title, rows)
        write("")
    sheets.write_prose([conclusion])
    say_notes([_KEY, *notes] if table["p_value"].notna().any() else notes)


def _write_room(title: str, rows: list[Record]) -> None:
    made = [row for row in rows if row["p_value"] is not None]
    if not made:
        write(f"{title}: too few hands to test.")
        return
    layout: dict[str, Cell] = {
        "Test": "test",
        "Hands": "hands",
        "Counted": "counted",
        "Seen": _count("observed"),
        "Expected": _count("expected"),
        "p": lambda row: Figure(f"{row['p_value']:.3f}".replace("0.000", "<0.001")),
        "Finding": "finding",
    }
    write(title)
    sheets.write_table(made, layout)
    if untested := [row["test"] for row in rows if row["p_value"] is None]:
        sheets.write_prose([f"Too few hands for: {', '.join(untested)}."])


def _count(column: str) -> Cell:
    return lambda row: Figure(
        f"{row[column]:,.{1 if row[column] < 1000 else 0}f}".removesuffix(".0")
    )
