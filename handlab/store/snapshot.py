"""A store as it stood after one commit, read part by part."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from handlab.model.source import Source
from handlab.store import derived, imported_files, record
from handlab.store.arrow_columns import from_rows, storable
from handlab.store.folder import Folder
from handlab.store.manifest import PartEntry, TableFile

PROBLEMS = pa.schema(
    [
        ("owner", pa.string()),
        ("hand_key", pa.string()),
        ("hand_id", pa.string()),
        ("file", pa.string()),
        ("line", pa.int64()),
        ("kind", pa.string()),
        ("message", pa.string()),
    ]
)
# The record's names for those of these columns that it calls otherwise.
_IN_RECORD = {"line": "problem_line", "kind": "problem_kind", "message": "problem_message"}
# As `keys.digest` spells one.
_KEY = re.compile("[0-9a-f]{20}")


class Found(NamedTuple):
    """A hand of any verdict, with enough about it to tell it from another of the same id."""

    hand_key: str
    hand_id: str
    owner: str
    site: str
    time: datetime | None
    verdict: str
    file: str
    line: int
    part: "Part"

    def source(self) -> Source:
        return self.part.sources([self.hand_key])[self.hand_key]


class Part:
    """Some hands of one owner, with all of their rows in every table. It never changes."""

    def __init__(self, folder: Folder, entry: PartEntry) -> None:
        self._folder = folder
        self.entry = entry
        self.name = entry.files["record"].name
        self.owner = entry.files["record"].owner
        self.rows = {table: file.rows for table, file in entry.files.items()}
        self.verdicts = entry.verdicts
        self.sites = list(entry.ids)

    def read(
        self, table: str, columns: Sequence[str] | None = None, filters: object = None
    ) -> pa.Table:
        """`filters` is a `pyarrow.compute` expression, and may use columns that are not read."""
        if columns is None and table in derived.SCHEMAS:
            # Without the join keys, which hold only for this file.
            columns = derived.SCHEMAS[table].names
        return self._folder.read(self.entry.files[table], columns, filters)

    def whole(self) -> dict[str, pa.Table]:
        return {table: self.read(table) for table in self.rows}

    def parquet(self, table: str, **options: object) -> AbstractContextManager[pq.ParquetFile]:
        """The open file, for choosing row groups. `options` go to `pq.ParquetFile`."""
        return self._folder.parquet(self.entry.files[table], **options)

    def record(self, rows: Sequence[int], columns: Sequence[str]) -> pa.Table:
        """Rows of the record by rising number, from only the row groups that hold them."""
        pieces = []
        with self.parquet("record") as parquet:
            end = 0
            for group in range(parquet.num_row_groups):
                start, end = end, end + parquet.metadata.row_group(group).num_rows
                if here := [row - start for row in rows if start <= row < end]:
                    pieces.append(parquet.read_row_group(group, columns).take(here))
        return pa.concat_tables(pieces or [record.SCHEMA.empty_table().select(columns)])

    def sources(self, hand_keys: Iterable[str]) -> dict[str, Source]:
        """The original text of those of the hands that are in this part."""
        index = self.read("record", ["hand_key", "in_use"])
        wanted = pc.is_in(index["hand_key"], pa.array(list(hand_keys), pa.string()))
        if not (rows := where(pc.and_(wanted, index["in_use"]))):
            return {}
        found = self.record(rows, ["hand_key", *record.SOURCE_COLUMNS])
        return dict(zip(found["hand_key"].to_pylist(), record.sources(found), strict=True))

    def find(self, id_or_key: str) -> list[Found]:
        """Keys are read only for what is spelled as one, and ids only if it is in their range."""
        ranges = self.entry.ids.values()
        may_be = {
            "hand_key": _KEY.fullmatch(id_or_key),
            "hand_id": any(
                first is not None and first <= id_or_key <= last for first, last in ranges
            ),
        }
        if not (names := [name for name, possible in may_be.items() if possible]):
            return []
        index = self.read("hands", names)
        rows = sorted({row for name in names for row in where(pc.equal(index[name], id_or_key))})
        found = self.read("hands", Found._fields[:-1]).take(rows).to_pylist() if rows else []
        return [Found(**row, part=self) for row in found]

    def problems(self) -> pa.Table:
        """With the columns of `PROBLEMS`."""
        if not self.entry.problems:
            return PROBLEMS.empty_table()
        columns = [_IN_RECORD.get(name, name) for name in PROBLEMS.names]
        rows = self.read("record", columns).rename_columns(PROBLEMS.names)
        return rows.filter(rows["kind"].is_valid())


@dataclass(frozen=True)
class Snapshot:
    """Later commits do not show in it. It stays readable for `GRACE_SECONDS` after them."""

    folder: Folder
    # Changes with every commit.
    id: str
    parts: tuple[Part, ...]
    small_files: tuple[TableFile, ...]

    @property
    def owners(self) -> list[str]:
        return sorted({part.owner for part in self.parts})

    @property
    def verdicts(self) -> Counter[str]:
        return sum((Counter(part.verdicts) for part in self.parts), Counter())

    def of(self, owners: Iterable[str]) -> "Snapshot":
        """Only what belongs to these owners."""
        names = set(owners)
        return replace(
            self,
            parts=tuple(part for part in self.parts if part.owner in names),
            small_files=tuple(file for file in self.small_files if file.owner in names),
        )

    def read(
        self, table: str, columns: Sequence[str] | None = None, filters: object = None
    ) -> pa.Table:
        """From all parts at once, so the result must fit in memory."""
        pieces = [part.read(table, columns, filters) for part in self.parts if part.rows[table]]
        empty = {**derived.SCHEMAS, "record": record.SCHEMA}[table].empty_table()
        return pa.concat_tables(pieces or [empty if columns is None else empty.select(columns)])

    def sources(self, hand_keys: Iterable[str]) -> dict[str, Source]:
        """The hands' original text, in the order asked for. An unknown key is left out."""
        wanted = dict.fromkeys(hand_keys)
        found: dict[str, Source] = {}
        for part in reversed(self.parts):
            if len(found) < len(wanted):
                found |= part.sources(wanted)
        return {key: found[key] for key in wanted if key in found}

    def find(self, id_or_key: str) -> list[Found]:
        """The hands with this `hand_id` or `hand_key`, which may be pasted with its "#"."""
        return self._find(id_or_key) or self._find(id_or_key.strip().removeprefix("#"))

    def _find(self, id_or_key: str) -> list[Found]:
        text = storable(id_or_key)
        return [found for part in self.parts if text for found in part.find(text)]

    def problems(self) -> pa.Table:
        """Those of hands, then those of whole files, which have no key or id."""
        rows = [
            asdict(problem) | {"owner": file.owner}
            for file in self.small_files
            if file.table == "files"
            for problem in imported_files.problems(self.folder.read(file, ["problems"]))
        ]
        of_hands = [part.problems() for part in self.parts]
        return pa.concat_tables([*of_hands, from_rows(rows, PROBLEMS)])


def where(mask: pa.ChunkedArray) -> list[int]:
    """The numbers of the rows where the mask is true."""
    rows: list[int] = pc.indices_nonzero(mask.combine_chunks()).to_pylist()
    return rows
