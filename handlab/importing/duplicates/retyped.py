"""Notices a typed hand that was corrected in its file after it was imported.

Without an id, the corrected hand has another key, so both count. Which of them is right is not
ours to guess, since a file's name may be used again for other hands: the new one gets a warning.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from handlab.importing.duplicates.copies import place
from handlab.model.problem import COUNTED
from handlab.store import record
from handlab.store.snapshot import Part, where

_NOTATION = "handlab"
# The least share of their lines that two versions of a hand have in common.
_ALIKE = 0.6

_Row = dict[str, Any]


def warn(batches: Sequence[dict[str, pa.Table]], earlier: Sequence[Part]) -> None:
    """Give a `conflict` to each new typed hand that resembles one now gone from its file."""
    typed = [batch for batch in batches if earlier and "hands" in batch and _has_typed(batch)]
    if not typed:
        return
    present = pa.concat_tables(batch["record"].select(["hand_key", "file"]) for batch in batches)
    gone = defaultdict(list)
    for old in _gone(present, earlier):
        gone[_slot(old)].append(old)
    for batch in typed if gone else ():
        rows = batch["record"].to_pylist()
        for new in filter(_is_typed, rows):
            if match := next((old for old in gone[_slot(new)] if _alike(old, new)), None):
                new["problem_kind"], new["problem_line"] = "conflict", new["line"]
                new["problem_message"] = (
                    f"this looks like a correction of hand {match['hand_key']}, imported from line"
                    f" {match['line']}, and now both count; see docs/notation.md"
                )
        batch["record"] = pa.Table.from_pylist(rows, record.SCHEMA)


def _has_typed(batch: dict[str, pa.Table]) -> bool:
    notation = _NOTATION in batch["record"]["format"].unique().to_pylist()
    return notation and False in batch["hands"]["simulated"].unique().to_pylist()


def _is_typed(row: _Row) -> bool:
    return row["format"] == _NOTATION and row["in_use"] and row["verdict"] in COUNTED


def _gone(present: pa.Table, parts: Sequence[Part]) -> Iterator[_Row]:
    """The stored typed hands of the same files that are not among the present ones."""
    names = {_name(file) for file in present["file"].unique().to_pylist()}
    for part in parts:
        index = part.read("record", ["hand_key", "file", "format"])
        files = [file for file in index["file"].unique().to_pylist() if _name(file) in names]
        typed = pc.and_(
            pc.is_in(index["file"], pa.array(files, pa.string())),
            pc.is_in(index["format"], pa.array([_NOTATION])),
        )
        missing = pc.invert(pc.is_in(index["hand_key"], present["hand_key"].combine_chunks()))
        if rows := where(pc.and_(typed, missing)):
            yield from filter(_is_typed, part.record(rows, record.SCHEMA.names).to_pylist())


def _name(file: str) -> str:
    return place(file, 0)[0]


def _slot(row: _Row) -> tuple[object, ...]:
    """What a correction is taken to leave alone: the file, and the hand's label and time."""
    return _name(row["file"]), row["hand_id"], row["time"]


def _alike(old: _Row, new: _Row) -> bool:
    a, b = ({*filter(None, map(str.strip, row["text"].split("\n")))} for row in (old, new))
    return len(a & b) >= _ALIKE * max(len(a), len(b))
