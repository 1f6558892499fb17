"""A few parts of a store, read a column at a time and only when that column is asked for.

A query walks the store in scans of bounded size and adds up what it finds, so that its memory does
not grow with the store.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from handlab.analysis.filters.definition import Test
from handlab.analysis.filters.values import unknown
from handlab.analysis.query import frames
from handlab.analysis.query.fields import FIELDS
from handlab.analysis.query.frames import Column, Mask, Positions
from handlab.model.problem import COUNTED
from handlab.store.arrow_columns import AMOUNT
from handlab.store.snapshot import Part, Snapshot
from handlab.store.tables import SCHEMAS, TEXT

if TYPE_CHECKING:
    from handlab.analysis.query.scope import Scope

# Enough that pandas' cost for each call does not count. Of heroes' seats alone, three times
# as many hands take about the same memory.
_HANDS_IN_A_SCAN = 90_000
# Other text repeats, and is read as codes.
_UNIQUE = ("hand_key", "hand_id")


@dataclass(frozen=True)
class Subject:
    """Whose seats and actions are read: heroes, the others, or both; of any name, or of some."""

    heroes: bool = True
    others: bool = False
    # A hero is chosen by screen name, and anyone by `player_key`.
    name: str | None = None
    keys: frozenset[str] = frozenset()


HEROES = Subject()
POOL = Subject(heroes=False, others=True)
EVERYONE = Subject(heroes=True, others=True)


@dataclass(frozen=True)
class Rates:
    """What one unit of each currency is worth in the currency `to`."""

    to: str = ""
    worth: Mapping[str, float] = field(default_factory=dict)


class _Reader:
    """The subject's rows of one table, across some parts."""

    def __init__(self, snapshot: Snapshot, table: str, subject: Subject | None) -> None:
        self._table = table
        sizes = (part.rows["hands"] for part in snapshot.parts)
        self._first_hands = dict(zip(snapshot.parts, accumulate(sizes, initial=0), strict=False))
        self._pieces = []
        for part in snapshot.parts:
            if part.rows[table]:
                with part.parquet(table) as parquet:
                    metadata = parquet.metadata
                if groups := _groups_of(subject, metadata):
                    self._pieces.append((part, metadata, groups))
        self._columns: dict[str, pa.ChunkedArray] = {}
        self._wanted = None
        if subject is not None and subject != EVERYONE:
            self._wanted = self._rows_of(subject)
            self._columns.clear()

    def __getitem__(self, name: str) -> pa.ChunkedArray:
        self.load([name])
        return self._columns[name]

    def load(self, names: Iterable[str]) -> None:
        """Several columns are quicker to read together."""
        schema = SCHEMAS[self._table]
        new = [name for name in names if name not in self._columns and name in schema.names]
        if not new:
            return
        coded = [name for name in new if schema.field(name).type == TEXT and name not in _UNIQUE]
        tables = []
        for part, metadata, groups in self._pieces:
            with part.parquet(self._table, metadata=metadata, read_dictionary=coded) as parquet:
                tables.append(parquet.read_row_groups(groups, new, use_threads=len(new) > 1))
        for name in new:
            kind = pa.dictionary(pa.int32(), TEXT) if name in coded else schema.field(name).type
            values = pa.chunked_array([c for table in tables for c in table[name].chunks], kind)
            self._columns[name] = values if self._wanted is None else values.filter(self._wanted)

    def hand_rows(self, hand_keys: pa.ChunkedArray) -> Positions:
        """Each row's place among the scan's hands. Part by part, the look-up stays in the cache."""
        places = [np.empty(0, np.intp)]
        for part, metadata, groups in self._pieces:
            with part.parquet(self._table, metadata=metadata) as parquet:
                keys = parquet.read_row_groups(groups, ["hand_key"], use_threads=False)[0]
            first = self._first_hands[part]
            found = pc.index_in(keys, value_set=hand_keys.slice(first, part.rows["hands"]))
            places.append(found.to_numpy().astype(np.intp) + first)
        every = np.concatenate(places)
        return every if self._wanted is None else every[self._wanted]

    def _rows_of(self, subject: Subject) -> Mask | None:
        """None where that is all of them."""
        is_hero = self["is_hero"].to_numpy()
        wanted = np.where(is_hero, subject.heroes, subject.others)
        if subject.name is not None:
            named = frames.mask(frames.column(self["player"]) == subject.name)
            keyed = frames.mask(frames.column(self["player_key"]).isin(subject.keys))
            wanted &= keyed | (is_hero & named)
        return None if wanted.all() else wanted


def _groups_of(subject: Subject | None, metadata: pq.FileMetaData) -> list[int]:
    """The row groups that may hold rows of the subject."""
    groups = list(range(metadata.num_row_groups))
    if subject is None:
        return groups
    column = metadata.schema.names.index("is_hero")
    is_hero = {group: metadata.row_group(group).column(column).statistics for group in groups}
    return [
        group
        for group, bounds in is_hero.items()
        if bounds is None or (subject.heroes and bounds.max) or (subject.others and not bounds.min)
    ]


class Rows:
    """The chosen rows of one table: its columns, the fields worked out from them, and its parent's.

    The parent of actions is seats, and that of seats and pots is hands.
    """

    def __init__(
        self,
        scan: "Scan",
        table: str,
        chosen: Positions,
        parent: "Rows | None" = None,
        parent_rows: Positions | None = None,
    ) -> None:
        self.scan = scan
        self.scope = scan.scope
        self.table = table
        # Each row's place among those that the reader has, and among the parent's chosen rows.
        self.chosen = chosen
        self.parent = parent
        self.parent_rows = chosen if parent_rows is None else parent_rows
        self._columns: dict[str, Column] = {}
        scan.caches.append(self._columns)

    def __len__(self) -> int:
        return len(self.chosen)

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = self._find(name)
        return self._columns[name]

    def names(self) -> list[str]:
        inherited = [] if self.parent is None else self.parent.names()
        return [*SCHEMAS[self.table].names, *FIELDS.get(self.table, ()), *inherited]

    def frame(self, names: Collection[str], *, plain: bool = True) -> pd.DataFrame:
        self.load(names)
        columns = {name: frames.plain(self[name]) if plain else self[name] for name in names}
        return pd.DataFrame(columns, copy=False)

    def load(self, names: Collection[str]) -> None:
        """Read at once those of these columns that are this table's."""
        self.scan.reader(self.table).load(names)

    def keep(self, wanted: "Column | Mask") -> "Rows":
        kept = frames.mask(wanted)
        if kept.all():
            return self
        return Rows(self.scan, self.table, self.chosen[kept], self.parent, self.parent_rows[kept])

    def match(self, test: Callable[..., object], *columns: "str | Column") -> Mask:
        """A plain function's verdict on each row. It is called once for each distinct row of
        these columns, with None for what is missing."""
        return frames.match_rows(test, *self._each(columns))

    def label(self, label: Callable[..., str | None], *columns: "str | Column") -> Column:
        """The same for a function that names each row, or gives None."""
        return frames.label_rows(label, *self._each(columns))

    def bands(self, column: "str | Column", edges: Sequence[int]) -> Column:
        """The range that each value falls in: "<10", "10-15", "15+"."""
        (values,) = self._each([column])
        return frames.bands(values, edges)

    def _each(self, columns: Iterable["str | Column"]) -> list[Column]:
        return [self[each] if isinstance(each, str) else each for each in columns]

    def passing(self, tests: Iterable[Test]) -> "Rows":
        rows = self
        for test in tests:
            if len(rows):
                rows = rows.keep(test(rows))
        return rows

    def stored(self, name: str) -> Column:
        """One of the table's own columns, in the hand's own currency."""
        values = self.scan.reader(self.table)[name]
        if len(values) != len(self):
            values = values.take(self.chosen)
        return frames.column(values, nullable=SCHEMAS[self.table].field(name).nullable)

    @cached_property
    def seats(self) -> "Rows":
        """Of hands: the subject's seats in them."""
        return self._children("seats", self.scan.hand_rows("seats"))

    @cached_property
    def pots(self) -> "Rows":
        """Of hands: their pots."""
        return self._children("pots", self.scan.hand_rows("pots"))

    @cached_property
    def actions(self) -> "Rows":
        """Of seats: their actions."""
        return self._children("actions", self.scan.seat_rows)

    @cached_property
    def decisions(self) -> "Rows":
        """Of seats: those of their actions that pass the query's filters on decisions."""
        return self.actions.passing(self.scan.decision_tests)

    def having(self, children: "Rows", wanted: "Column | Mask | None" = None) -> Mask:
        """Which of these rows have a child, or a wanted one."""
        found = np.zeros(len(self), bool)
        found[children.parent_rows[slice(None) if wanted is None else frames.mask(wanted)]] = True
        return found

    def _children(self, table: str, parents: Positions) -> "Rows":
        place = np.full(max(self.chosen.max(initial=0), parents.max(initial=0)) + 1, -1)
        place[self.chosen] = np.arange(len(self))
        places = place[parents]
        chosen = np.flatnonzero(places >= 0)
        return Rows(self.scan, table, chosen, self, places[chosen])

    def _find(self, name: str) -> Column:
        schema, fields = SCHEMAS[self.table], FIELDS.get(self.table, {})
        if name in schema.names:
            return self._converted(name) if self.scope.rates.worth else self.stored(name)
        if name in fields:
            return fields[name](self)
        if self.parent is None or name not in self.names():
            raise unknown("column", name, self.names())
        return pd.Series(self.parent[name].array.take(self.parent_rows), copy=False)

    def _converted(self, name: str) -> Column:
        values, rates = self.stored(name), self.scope.rates
        if name == "currency":
            return frames.label_rows(lambda code: rates.to if code in rates.worth else code, values)
        if SCHEMAS[self.table].field(name).type == AMOUNT or name.startswith("rake_"):
            return values * self["rate"]
        return values


class Scan:
    """Some parts, as one subject played them."""

    def __init__(self, scope: "Scope", snapshot: Snapshot, subject: Subject) -> None:
        self.snapshot = snapshot
        self.subject = subject
        self.scope = scope
        self.decision_tests: Sequence[Test] = ()
        self._readers: dict[str, _Reader] = {}
        self._hand_rows: dict[str, Positions] = {}
        self.caches: list[dict[str, Any]] = [self._readers, self._hand_rows]

    def hands(self) -> Rows:
        """All of them, whatever their verdict."""
        count = sum(part.rows["hands"] for part in self.snapshot.parts)
        return Rows(self, "hands", np.arange(count))

    def reader(self, table: str) -> _Reader:
        if table not in self._readers:
            subject = self.subject if table in ("seats", "actions") else None
            self._readers[table] = _Reader(self.snapshot, table, subject)
        return self._readers[table]

    def hand_rows(self, table: str) -> Positions:
        """For each row of `table`, its hand."""
        if table not in self._hand_rows:
            keys = self.reader("hands")["hand_key"]
            self._hand_rows[table] = self.reader(table).hand_rows(keys)
        return self._hand_rows[table]

    @cached_property
    def seat_rows(self) -> Positions:
        """For each action, its seat."""
        seats, actions = self.hand_rows("seats"), self.hand_rows("actions")
        if self.subject != HEROES:
            names, actors = (
                frames.column(self.reader(table)["player"]).cat for table in ("seats", "actions")
            )
            codes = names.categories.get_indexer(actors.categories)[actors.codes.to_numpy()]
            seats = seats * len(names.categories) + names.codes.to_numpy()
            actions = actions * len(names.categories) + codes
        return pd.Index(seats).get_indexer(pd.Index(actions))

    def close(self) -> None:
        """Rows refer to each other, so without this their memory would wait for the collector."""
        for cache in self.caches:
            cache.clear()


def counted(hands: Rows) -> Mask:
    return frames.mask(hands["verdict"].isin(COUNTED))


def batches(snapshot: Snapshot, subject: Subject) -> Iterator[Snapshot]:
    """The parts of each scan."""
    batch: list[Part] = []
    size, most = 0, _HANDS_IN_A_SCAN * (1 if subject.others else 3)
    for part in snapshot.parts:
        if batch and size + part.rows["hands"] > most:
            yield replace(snapshot, parts=tuple(batch))
            batch, size = [], 0
        batch.append(part)
        size += part.rows["hands"]
    if batch:
        yield replace(snapshot, parts=tuple(batch))
