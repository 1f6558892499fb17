"""The `files` table: which files were imported, so that an unchanged one is not read again."""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

from handlab.model.problem import Problem
from handlab.store import record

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


def table(owner: str, files: Iterable[SeenFile]) -> pa.Table:
    rows = [(owner, *file[:-1], [_problem(each) for each in file.problems]) for file in files]
    return record.table(rows, SCHEMA)


def _problem(problem: Problem) -> tuple[object, ...]:
    return tuple(record.storable((problem.file, problem.line, problem.kind, problem.message)))


def files(rows: pa.Table) -> list[SeenFile]:
    columns = (rows[name].to_pylist() for name in SeenFile._fields)
    return [
        SeenFile(key, sign, tuple(heroes), tz, hands, summaries, tuple(Problem(**p) for p in found))
        for key, sign, heroes, tz, hands, summaries, found in zip(*columns, strict=True)
    ]


def problems(rows: pa.Table) -> list[Problem]:
    return [Problem(**each) for found in rows["problems"].to_pylist() for each in found]


def stale(rows: pa.Table) -> pa.Table:
    """The same files, each to be read again when it is next imported."""
    return rows.set_column(SCHEMA.names.index("signature"), "signature", pa.repeat("", len(rows)))
