"""Takes one owner's batches into the store, a part at a time, so that memory stays flat."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from handlab.importing.duplicates import copies, retyped
from handlab.importing.duplicates.copies import UNFINISHED, Copy, Place
from handlab.store.snapshot import Part, where
from handlab.store.transaction import Transaction

PART_ROWS = 25_000
_PART_BYTES = 200 << 20
# An owner may have this many parts under half size before some are merged.
_SMALL_PARTS = 6

_Tables = dict[str, pa.Table]
# By row of the record.
_Copies = dict[int, Copy]


class Intake:
    def __init__(self, change: Transaction, owner: str) -> None:
        self._change = change
        self.owner = owner
        self._batches: list[_Tables] = []
        self._rows = self._bytes = 0
        self._earlier = [part for part in change.parts if part.owner == owner]
        # How many texts it has been given.
        self.taken = 0
        # The parts that hold what this intake has added.
        self.added: list[Part] = []
        # How many texts that were in use before have given way to new ones.
        self.replaced = 0
        # Whether `--hero` or `--tz` has changed how a known text is read.
        self.reread = False

    def add(self, batches: Iterable[_Tables]) -> None:
        for batch in batches:
            self._batches.append(batch)
            self._rows += len(batch["record"])
            self._bytes += sum(table.get_total_buffer_size() for table in batch.values())
            self.taken += len(batch["record"])
        if self._rows >= PART_ROWS or self._bytes >= _PART_BYTES:
            self._flush()

    def finish(self) -> None:
        """Write what is left and bring the transaction's list of parts up to date."""
        self._flush()
        others = [part for part in self._change.parts if part.owner != self.owner]
        self._change.parts = [*others, *self._earlier, *self.added]

    def _flush(self) -> None:
        batches, self._batches = self._batches, []
        self._rows = self._bytes = 0
        if not any(len(batch["record"]) for batch in batches):
            return
        retyped.warn(batches, self._earlier)
        new = pa.concat_tables(batch["record"] for batch in batches)
        search = _Search(new)
        stored = {part: search.in_part(part) for part in [*self._earlier, *self.added]}
        known = [copy for found in stored.values() for copy in found.values()]
        arrivals = search.meeting(known)
        self.reread |= copies.settle(known, arrivals.values())

        self.replaced += sum(
            copy.in_use and copy.fate != "unchanged"
            for part in self._earlier
            for copy in stored[part].values()
        )
        for parts in (self._earlier, self.added):
            parts[:] = [amended for part in parts if (amended := self._amend(part, stored[part]))]
        settled, end = [], 0
        for batch in batches:
            start, end = end, end + len(batch["record"])
            here = {row - start: arrivals[row] for row in range(start, end) if row in arrivals}
            settled.append(_apply(batch, here))
        if part := self._write(_joined(settled)):
            self.added.append(part)

    def _amend(self, part: Part, found: _Copies) -> Part | None:
        """A part never changes, so one that loses a hand is written anew."""
        if all(copy.fate == "unchanged" for copy in found.values()):
            return part
        return self._write(_apply(_whole(part), found))

    def _write(self, tables: _Tables) -> Part | None:
        return self._change.write_part(self.owner, tables) if len(tables["record"]) else None


class _Search:
    """Finds the rows, new or stored, that may be texts of one hand."""

    def __init__(self, new: pa.Table) -> None:
        self.new = new
        self.keys = new["hand_key"].combine_chunks()

    @cached_property
    def ids(self) -> list[str]:
        return sorted(self.new["hand_id"].to_pylist())

    def in_part(self, part: Part) -> _Copies:
        rows: set[int] = set()
        if self._may_share_keys(part):
            rows.update(where(pc.is_in(part.read("record", ["hand_key"])["hand_key"], self.keys)))
        if part.entry.summaries or any(map(part.verdicts.get, UNFINISHED)):
            index = part.read("record", ["file", "line", "verdict", "is_summary"])
            stubs = _places(index, _stubs(index))
            shared = set(self._at(set(stubs.values())).values())
            rows.update(row for row, place in stubs.items() if place in shared)
        numbers = sorted(rows)
        return _copies(numbers, part.record(numbers, copies.COLUMNS)) if numbers else {}

    def meeting(self, known: Sequence[Copy]) -> _Copies:
        """The new rows that share a key with another row, or a place with an unfinished one."""
        keys = {copy.hand_key for copy in known}
        counts = self.keys.value_counts()
        keys.update(counts.field(0).filter(pc.greater(counts.field(1), 1)).to_pylist())
        rows = set(where(pc.is_in(self.new["hand_key"], pa.array(list(keys), pa.string()))))

        places = {copies.place(copy.file, copy.line) for copy in known}
        stubs = set(_places(self.new, _stubs(self.new)).values())
        found = self._at(places | stubs)
        uses = Counter(found.values())
        rows.update(row for row, place in found.items() if place in places or uses[place] > 1)
        numbers = sorted(rows)
        return _copies(numbers, self.new.select(copies.COLUMNS).take(numbers)) if numbers else {}

    def _at(self, places: Collection[Place]) -> dict[int, Place]:
        """The new rows that stand at any of the places. Their lines rule most out at once."""
        lines = pa.array([line for _, line in places], pa.int64())
        likely = _places(self.new, where(pc.is_in(self.new["line"], lines)))
        return {row: place for row, place in likely.items() if place in places}

    def _may_share_keys(self, part: Part) -> bool:
        """Rooms count their hands up, so a new session's ids fall outside most parts."""
        # Nothing can be told of a text without an id, whether new or stored.
        if not self.ids[0] or not all(least for least, _ in part.entry.ids.values()):
            return True
        for least, greatest in part.entry.ids.values():
            index = bisect_left(self.ids, least)
            if index < len(self.ids) and self.ids[index] <= greatest:
                return True
        return False


def _stubs(rows: pa.Table) -> list[int]:
    return where(pc.or_(rows["is_summary"], pc.is_in(rows["verdict"], pa.array(UNFINISHED))))


def _places(rows: pa.Table, numbers: Sequence[int]) -> dict[int, Place]:
    chosen = rows.select(["file", "line"]).take(pa.array(numbers, pa.int64()))
    places = map(copies.place, chosen["file"].to_pylist(), chosen["line"].to_pylist())
    return dict(zip(numbers, places, strict=True))


def _copies(numbers: Sequence[int], rows: pa.Table) -> _Copies:
    return dict(zip(numbers, map(Copy, *(each.to_pylist() for each in rows.columns)), strict=True))


def _apply(tables: _Tables, settled: _Copies) -> _Tables:
    """The tables as they are once each copy has met its fate."""
    changed = {row: copy for row, copy in settled.items() if copy.fate != "unchanged"}
    if not changed:
        return tables
    rows = tables["record"]
    if spare := {row: copy for row, copy in changed.items() if copy.fate == "spare"}:
        names = ["in_use", "problem_kind", "problem_line", "problem_message"]
        in_use, kinds, lines, messages = columns = [rows[name].to_pylist() for name in names]
        for row, copy in spare.items():
            in_use[row] = False
            problem = ("conflict", copy.line, copy.conflict) if copy.conflict else (None,) * 3
            kinds[row], lines[row], messages[row] = problem
        for name, values in zip(names, columns, strict=True):
            field = rows.schema.field(name)
            rows = rows.set_column(
                rows.schema.names.index(name), field, pa.array(values, field.type)
            )
    rows = rows.filter([row not in changed or row in spare for row in range(len(rows))])
    gone = pa.array([copy.hand_key for copy in changed.values() if copy.in_use], pa.string())
    return {
        name: rows if name == "record" else _without(table, gone) for name, table in tables.items()
    }


def _without(table: pa.Table, keys: pa.Array) -> pa.Table:
    return table.filter(pc.invert(pc.is_in(table["hand_key"], keys)))


def _whole(part: Part) -> _Tables:
    return {table: part.read(table) for table in part.rows}


def _joined(pieces: Iterable[_Tables]) -> _Tables:
    first, *rest = pieces
    return {name: pa.concat_tables([first[name], *(each[name] for each in rest)]) for name in first}


def compact(change: Transaction, owner: str) -> None:
    """Merge the owner's small parts while there are many."""
    while chosen := _to_merge([part for part in change.parts if part.owner == owner]):
        merged = change.write_part(owner, _joined(_whole(p) for p in change.parts if p in chosen))
        change.parts = [*(part for part in change.parts if part not in chosen), merged]


def _to_merge(parts: Sequence[Part]) -> list[Part]:
    """The smallest, and no part larger than them all together: so few hands are written again."""
    sizes = {part: part.rows["record"] for part in parts}
    small = sorted((part for part in parts if sizes[part] < PART_ROWS // 2), key=sizes.__getitem__)
    if len(small) <= _SMALL_PARTS:
        return []
    chosen, total = small[:2], sizes[small[0]] + sizes[small[1]]
    for part in small[2:]:
        if sizes[part] > total or total + sizes[part] > PART_ROWS:
            break
        chosen.append(part)
        total += sizes[part]
    return chosen
