"""Finds the rows of the record, new or stored, that may be texts of one hand."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from handlab.importing.duplicates import copies
from handlab.importing.duplicates.copies import UNFINISHED, Copy, Place, copies_in, file_name
from handlab.store.arrow_columns import strings
from handlab.store.snapshot import Part, where

# By row of the record.
Copies = dict[int, Copy]

_INDEX = ["file", "line", "verdict", "is_summary", "hand_id"]


class Search:
    def __init__(self, new: pa.Table, corrected: Collection[str]) -> None:
        """`corrected` are the keys of stored hands that new ones with other keys correct."""
        self._new = new
        self._keys = pa.concat_arrays([*new["hand_key"].chunks, strings(list(corrected))])
        self._ids = sorted(new["hand_id"].to_pylist())
        self._any_key = bool(corrected)
        self._stub_places = set(_places(new, _stubs(new)).values())

    def in_part(self, part: Part) -> Copies:
        """The stored rows that share a key with a new row, or a place where one is unfinished."""
        rows: set[int] = set()
        if self._may_share_keys(part):
            rows.update(where(pc.is_in(part.read("record", ["hand_key"])["hand_key"], self._keys)))
        if self._stub_places or part.entry.summaries or any(map(part.verdicts.get, UNFINISHED)):
            index = part.read("record", _INDEX)
            shared = _at(self._new, set(_places(index, _stubs(index)).values())).values()
            rows.update(_at(index, self._stub_places.union(shared)))
        numbers = sorted(rows)
        if not numbers:
            return {}
        return dict(zip(numbers, copies_in(part.record(numbers, copies.COLUMNS)), strict=True))

    def in_new(self, stored: Sequence[Copy]) -> Copies:
        """The new rows that meet one of these stored rows, or one another."""
        keys = {copy.source.corrected_by or copy.hand_key for copy in stored}
        counts = self._new["hand_key"].value_counts()
        keys.update(counts.field("values").filter(pc.greater(counts.field("counts"), 1)).tolist())
        rows = set(where(pc.is_in(self._new["hand_key"], strings(list(keys)))))
        rows.update(where(self._new["corrected_by"].is_valid()))

        places = {copy.place for copy in stored}
        found = _at(self._new, places | self._stub_places)
        uses = Counter(found.values())
        rows.update(row for row, place in found.items() if place in places or uses[place] > 1)
        numbers = sorted(rows)
        chosen = self._new.select(copies.COLUMNS).take(pa.array(numbers, pa.int64()))
        return dict(zip(numbers, copies_in(chosen, present=True), strict=True))

    def _may_share_keys(self, part: Part) -> bool:
        """Rooms count their hands up, so a new session's ids fall outside most parts."""
        ranges = part.entry.ids.values()
        # The ranges are only those of the hands in use.
        has_others = part.rows["record"] > sum(part.verdicts.values()) + part.entry.summaries
        # Nothing can be told of a text without an id, whether new or stored.
        if self._any_key or has_others or not self._ids[0] or not all(least for least, _ in ranges):
            return True
        for least, greatest in ranges:
            index = bisect_left(self._ids, least)
            if index < len(self._ids) and self._ids[index] <= greatest:
                return True
        return False


def _stubs(rows: pa.Table) -> list[int]:
    """The rows whose text may be only the start of another."""
    return where(pc.or_(rows["is_summary"], pc.is_in(rows["verdict"], pa.array(UNFINISHED))))


def _at(rows: pa.Table, places: Collection[Place]) -> dict[int, Place]:
    """The rows that stand at any of the places. Their lines rule most out at once."""
    lines = pa.array([line for _, line in places], pa.int64())
    likely = _places(rows, where(pc.is_in(rows["line"], lines)))
    return {row: place for row, place in likely.items() if place in places}


def _places(rows: pa.Table, numbers: Iterable[int]) -> dict[int, Place]:
    chosen = rows.select(["file", "line"]).take(pa.array(numbers, pa.int64())).to_pylist()
    places = ((file_name(row["file"]), row["line"]) for row in chosen)
    return dict(zip(numbers, places, strict=True))
