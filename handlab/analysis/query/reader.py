"""Reading some rows of some columns from the Parquet files of a few parts.

A row is known by its place among all the rows that these parts have in its table. Only the row
groups that hold wanted rows are read, and only the wanted columns of those.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from handlab.analysis.query.frames import Positions
from handlab.store.snapshot import Part
from handlab.store.tables import SCHEMAS, TEXT

# Other text repeats, and is read as codes.
_UNIQUE = ("hand_key", "hand_id")
_CODED = pa.dictionary(pa.int32(), TEXT)


class RowGroup(NamedTuple):
    # The number of its part in the scan, and its own in that part's file.
    part: int
    number: int
    # The place of its first row, and of the next group's.
    start: int
    end: int
    # The store keeps the heroes' rows in groups of their own. None in a table without players.
    of_heroes: bool | None


class WantedRows(NamedTuple):
    """The wanted rows of one row group: their numbers within it, or None for all."""

    group: RowGroup
    rows: Positions | None


class TableReader:
    """One table. Its files stay open, and what was read is kept, until `close`."""

    def __init__(self, parts: Sequence[Part], table: str) -> None:
        self._parts = parts
        self._table = table
        # The place of each part's first row, and at the end the number of rows.
        self.starts = np.array([*accumulate((part.rows[table] for part in parts), initial=0)])
        self._types = {
            each.name: _CODED if each.type == TEXT and each.name not in _UNIQUE else each.type
            for each in SCHEMAS[table]
        }
        self._files: dict[int, pq.ParquetFile] = {}
        self._groups: dict[int, list[RowGroup]] = {}
        self._read: dict[tuple[RowGroup, str], pa.Array] = {}
        self._open = ExitStack()

    def parts_of(self, rows: Positions) -> list[int]:
        """The numbers of the parts that hold any of these rising rows."""
        return [int(part) for part in np.flatnonzero(np.diff(np.searchsorted(rows, self.starts)))]

    def groups(self, parts: Iterable[int]) -> list[RowGroup]:
        return [group for part in parts for group in self._groups_of(part)]

    def pieces(self, rows: Positions) -> list[WantedRows]:
        """Where these rising rows lie."""
        found = []
        for group in self.groups(self.parts_of(rows)):
            first, last = np.searchsorted(rows, (group.start, group.end))
            if last - first == group.end - group.start:
                found.append(WantedRows(group, None))
            elif last > first:
                found.append(WantedRows(group, rows[first:last] - group.start))
        return found

    def load(self, groups: Iterable[RowGroup], names: Sequence[str]) -> None:
        """Several columns are quicker to read together."""
        by_part: dict[int, list[tuple[RowGroup, list[str]]]] = {}
        for group in groups:
            if new := [name for name in names if (group, name) not in self._read]:
                by_part.setdefault(group.part, []).append((group, new))

        def read(part: int) -> None:
            for group, new in by_part[part]:
                table = self._file(part).read_row_group(group.number, new, use_threads=False)
                for name, values in zip(new, table.columns, strict=True):
                    whole = values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
                    self._read[group, name] = whole

        list(_threads().map(read, by_part))

    def column(self, pieces: Sequence[WantedRows], name: str) -> pa.ChunkedArray:
        self.load((piece.group for piece in pieces), [name])
        chunks = [_taken(self._read[group, name], rows) for group, rows in pieces]
        return pa.chunked_array(chunks, self._types[name])

    def is_whole(self, groups: Iterable[RowGroup], name: str) -> bool:
        """Whether the files' statistics show that no value of the column is missing."""
        column = SCHEMAS[self._table].get_field_index(name)
        about = (self._file(g.part).metadata.row_group(g.number).column(column) for g in groups)
        return all(each.is_stats_set and each.statistics.null_count == 0 for each in about)

    def links(self, groups: Sequence[RowGroup], name: str, parent: "TableReader") -> Positions:
        """For each row of these groups, the row of another table that its join key points to."""
        self.load(groups, [name])
        places = (self._read[each, name].to_numpy() + parent.starts[each.part] for each in groups)
        return np.concatenate([np.empty(0, np.intp), *places])

    def close(self) -> None:
        self._open.close()
        self._files.clear()
        self._read.clear()

    def _file(self, part: int) -> pq.ParquetFile:
        if part not in self._files:
            coded = [name for name, kind in self._types.items() if kind == _CODED]
            file = self._parts[part].parquet(self._table, read_dictionary=coded, pre_buffer=False)
            self._files[part] = self._open.enter_context(file)
        return self._files[part]

    def _groups_of(self, part: int) -> list[RowGroup]:
        if part not in self._groups:
            self._groups[part] = []
            start = int(self.starts[part])
            while start < self.starts[part + 1]:
                number = len(self._groups[part])
                about = self._file(part).metadata.row_group(number)
                flag = SCHEMAS[self._table].get_field_index("is_hero")
                heroes = about.column(flag).statistics.max if flag >= 0 else None
                group = RowGroup(part, number, start, start + about.num_rows, heroes)
                self._groups[part].append(group)
                start = group.end
        return self._groups[part]


def _taken(values: pa.Array, rows: Positions | None) -> pa.Array:
    if rows is None:
        return values
    taken = values.take(rows)
    if values.type == _CODED and len(rows) < len(values.dictionary):
        # Or a few rows would drag every board or name of their group along.
        return taken.dictionary_decode().dictionary_encode()
    return taken


@cache
def _threads() -> ThreadPoolExecutor:
    """Arrow leaves the interpreter free while it decodes."""
    return ThreadPoolExecutor(pa.cpu_count())
