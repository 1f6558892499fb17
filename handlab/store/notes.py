"""The `notes` table: the user's own data, which no import or rebuild changes."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa

from handlab.store.arrow_columns import from_rows

SCHEMA = pa.schema(
    [
        ("owner", pa.string()),
        ("kind", pa.string()),
        ("subject", pa.string()),
        ("name", pa.string()),
        # JSON, so that a new kind of note needs no new format version.
        ("value", pa.string()),
        ("time", pa.timestamp("us", "UTC")),
    ]
)


@dataclass(frozen=True)
class Note:
    """A note, tag, goal or setting. There is at most one for each `key`."""

    owner: str
    kind: str
    # What it is about. Where that is a `hand_key`, it follows the hand if the key ever changes.
    subject: str = ""
    name: str = ""
    # Anything that JSON can hold.
    value: Any = None
    time: datetime = field(default_factory=lambda: datetime.now(UTC), compare=False)

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.owner, self.kind, self.subject, self.name


def table(notes: Iterable[Note]) -> pa.Table:
    rows = [vars(note) | {"value": json.dumps(note.value, allow_nan=False)} for note in notes]
    return from_rows(rows, SCHEMA)


def notes(rows: pa.Table) -> list[Note]:
    return [Note(**row | {"value": json.loads(row["value"])}) for row in rows.to_pylist()]
