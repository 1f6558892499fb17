"""The tests of the deal, room by room."""

from collections.abc import Iterator

import pandas as pd

from handlab.analysis.records import Record, records
from handlab.display import tables
from handlab.display.tables import Table
from handlab.text import spelling


def _count(value: float) -> str:
    return spelling.number(value, 1 if value < 1000 else 0).removesuffix(".0")


_COLUMNS = (
    tables.text("Test", "test"),
    tables.whole("Hands", "hands"),
    tables.text("Counted", "counted"),
    tables.whole("Seen", "observed", _count),
    tables.whole("Expected", "expected", _count),
    tables.whole("p", "p_value", lambda p: f"{p:.3f}".replace("0.000", "<0.001")),
    tables.text("Finding", "finding"),
)


def fairness(frame: pd.DataFrame) -> Iterator[Table | str]:
    rooms: dict[str, list[Record]] = {}
    for row in records(frame):
        rooms.setdefault(", ".join(filter(None, (row.get("owner"), row["site"]))), []).append(row)
    for title, rows in rooms.items():
        made = [row for row in rows if row["p_value"] is not None]
        untested = [row["test"] for row in rows if row["p_value"] is None]
        note = f"Too few hands for: {', '.join(untested)}." if untested else ""
        if made:
            yield tables.table_of(_COLUMNS, made, note, title=title)
        else:
            yield f"{title}: too few hands to test."
