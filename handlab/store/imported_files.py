"""The `files` table: which files were imported, so that an unchanged one is not read again."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

import pyarrow as pa

from handlab.model.problem import Problem
from handlab.store.arrow_columns import Row, from_rows

_PROBLEM = pa.struct(
    [("file", pa.string()), ("line", pa.int64()), ("kind", pa.string()), ("message", pa.string())]
)
SCHEMA = pa.schema(
    [
        ("owner", pa.string()),
        ("key", pa.string()),
        ("signature", pa.string()),
        ("heroes", pa.list_(pa.string())),
        ("tz", pa.string()),
        ("hands", pa.int64()),
        ("summaries", pa.int64()),
        ("ledgers", pa.int64()),
        ("problems", pa.list_(_PROBLEM)),
    ]
)


class SeenFile(NamedTuple):
    """A file as it was last read."""

    key: str
    # Empty for a file that is to be read again even if unchanged.
    signature: str
    heroes: tuple[str, ...]
    tz: str | None
    hands: int
    summaries: int
    # Those of the file as a whole; a hand's own are in the record.
    problems: tuple[Problem, ...]
    # Those of the summaries that are a home game's ledger.
    ledgers: int = 0


def table(owner: str, files: Iterable[SeenFile]) -> pa.Table:
    rows = [
        file._asdict() | {"owner": owner, "problems": list(map(asdict, file.problems))}
        for file in files
    ]
    return from_rows(rows, SCHEMA)


def files(rows: pa.Table) -> list[SeenFile]:
    return [_file(**row) for row in rows.drop_columns("owner").to_pylist()]


def _file(heroes: list[str], problems: list[Row], **rest: Any) -> SeenFile:
    found = tuple(Problem(**each) for each in problems)
    return SeenFile(heroes=tuple(heroes), problems=found, **rest)


def problems(rows: pa.Table) -> list[Problem]:
    return [Problem(**each) for found in rows["problems"].to_pylist() for each in found]


def stale(rows: pa.Table) -> pa.Table:
    """The same files, each to be read again when it is next imported."""
    return rows.set_column(SCHEMA.names.index("signature"), "signature", pa.repeat("", len(rows)))
