"""A few parts of a store, read a column at a time and only when that column is asked for.

A query walks the store in scans of bounded size and adds up what it finds, so that its memory does
not grow with the store.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from handlab.analysis.filters.definition import Test
from handlab.analysis.filters.values import unknown
from handlab.analysis.query import frames
from handlab.analysis.query.ahead import kept
from handlab.analysis.query.fields import FIELDS
from handlab.analysis.query.frames import Column, Mask, Positions
from handlab.analysis.query.reader import TableReader, WantedRows
from handlab.model.problem import COUNTED
from handlab.store.arrow_columns import AMOUNT, TIME
from handlab.store.join_keys import HAND_ROW, SEAT_ROW
from handlab.store.snapshot import Part, Snapshot
from handlab.store.tables import SCHEMAS

if TYPE_CHECKING:
    from handlab.analysis.query.scope import Scope

# Enough that pandas' cost for each call does not count. Of heroes' seats alone, twice as many.
_HANDS_IN_A_SCAN = 125_000
# Three scans may each have four files of every part open, and macOS allows a process 256.
_PARTS_IN_A_SCAN = 12
_STORED = {table: frozenset(schema.names) for table, schema in SCHEMAS.items()}


@dataclass(frozen=True)
class Subject:
    """Whose seats and actions are read: heroes, the others, or both; of any name, or of some."""

    heroes: bool = True
    others: bool = False
    # As the user gave it. It chooses a hero whom the room knows by no lasting name.
    name: str | None = None
    # Each is an `account`, or an owner, who stands for the hero's seats in their files.
    keys: frozenset[str] = frozenset()
    # What to tell the user if the name is several people's.
    remark: str = ""


HEROES = Subject()
POOL = Subject(heroes=False, others=True)
EVERYONE = Subject(heroes=True, others=True)


@dataclass(frozen=True)
class Rates:
    """What one unit of each currency is worth in the currency `to`."""

    to: str = ""
    worth: Mapping[str, float] = field(default_factory=dict)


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
        # Each row's place in the scan's files, rising, and among the parent's chosen rows.
        self.chosen = chosen
        self.parent = parent
        self.parent_rows = chosen if parent_rows is None else parent_rows
        self._columns: dict[str, Column] = {}
        scan.rows.append(self)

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

    def load(self, names: Iterable[str]) -> None:
        """Read at once those of these columns that are stored, in this table or a parent."""
        wanted = [name for name in names if name not in self._columns]
        own = [name for name in wanted if name in _STORED[self.table]]
        self.scan.reader(self.table).load((piece.group for piece in self._pieces), own)
        fields = FIELDS.get(self.table, {})
        inherited = [name for name in wanted if name not in own and name not in fields]
        if inherited and self.parent is not None:
            parents, _ = self._parents
            parents.load(inherited)

    def keep(self, wanted: "Column | Mask") -> "Rows":
        flags = frames.mask(wanted)
        if flags.all():
            return self
        rows = np.flatnonzero(flags)
        return Rows(self.scan, self.table, self.chosen[rows], self.parent, self.parent_rows[rows])

    def match(self, test: Callable[..., object], *columns: "str | Column") -> Mask:
        """A plain function's verdict on each row. It is called once for each distinct row of
        these columns, with None for what is missing."""
        return frames.match_rows(test, *self._each(columns))

    def label(self, label: Callable[..., str | None], *columns: "str | Column") -> Column:
        """A name or None for each row, from a function called once for each distinct one."""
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

    def lacks(self, name: str) -> Mask:
        """Where one of the table's own columns is missing. Mostly it need not be read."""
        reader = self.scan.reader(self.table)
        if reader.is_whole((piece.group for piece in self._pieces), name):
            return np.zeros(len(self), bool)
        return np.asarray(reader.column(self._pieces, name).is_null())

    def stored(self, name: str) -> Column:
        """One of the table's own columns, in the hand's own currency."""
        values = self.scan.reader(self.table).column(self._pieces, name)
        if values.type == TIME:
            return frames.column(values).dt.tz_convert(self.scope.zone)
        return frames.column(values, nullable=SCHEMAS[self.table].field(name).nullable)

    @kept
    def seats(self) -> "Rows":
        """Of hands: the subject's seats in them."""
        return self.seats_of(self.scan.subject)

    def seats_of(self, subject: Subject) -> "Rows":
        """Of hands: someone else's seats, such as those of `EVERYONE`."""
        seats = self._children("seats", HAND_ROW, {True: subject.heroes, False: subject.others})
        if subject.name is None:
            return seats
        accounts, keys = seats["account"], subject.keys
        named = seats["is_hero"] & accounts.isna() & (seats["player"] == subject.name)
        return seats.keep(named | accounts.isin(keys) | seats["player_key"].isin(keys))

    @kept
    def pots(self) -> "Rows":
        """Of hands: their pots."""
        return self._children("pots", HAND_ROW, {None: True})

    @kept
    def actions(self) -> "Rows":
        """Of seats: their actions."""
        whose = {piece.group.of_heroes: True for piece in self._pieces}
        return self._children("actions", SEAT_ROW, whose)

    @kept
    def decisions(self) -> "Rows":
        """Of seats: those of their actions that pass the query's filters on decisions."""
        return self.actions.passing(self.scan.decision_tests)

    def forget(self) -> None:
        """Let go of the columns, and of the rows that refer back to these."""
        self._columns.clear()
        for name in ("seats", "pots", "actions", "decisions", "_parents"):
            vars(self).pop(name, None)

    def having(self, children: "Rows", wanted: "Column | Mask | None" = None) -> Mask:
        """Which of these rows have a child, or a wanted one."""
        found = np.zeros(len(self), bool)
        found[children.parent_rows[slice(None) if wanted is None else frames.mask(wanted)]] = True
        return found

    @kept
    def _pieces(self) -> list[WantedRows]:
        return self.scan.reader(self.table).pieces(self.chosen)

    @kept
    def _parents(self) -> "tuple[Rows, Positions]":
        """The parent and each row's place in it. Where rows are few, only their own parents."""
        assert self.parent is not None
        if 2 * len(self) >= len(self.parent):
            return self.parent, self.parent_rows
        needed = self.parent.having(self)
        return self.parent.keep(needed), (needed.cumsum() - 1)[self.parent_rows]

    def _children(self, table: str, key: str, whose: Mapping[bool | None, bool]) -> "Rows":
        """`whose` says which row groups to look in, by their `of_heroes`."""
        own, reader = self.scan.reader(self.table), self.scan.reader(table)
        groups = [g for g in reader.groups(own.parts_of(self.chosen)) if whose.get(g.of_heroes)]
        rows = np.concatenate([np.empty(0, np.intp), *(np.arange(g.start, g.end) for g in groups)])
        place = np.full(own.starts[-1], -1, np.intp)
        place[self.chosen] = np.arange(len(self))
        places = place[reader.links(groups, key, own)]
        return Rows(self.scan, table, rows, self, places).keep(places >= 0)

    def _find(self, name: str) -> Column:
        if name in _STORED[self.table]:
            return self._converted(name) if self.scope.rates.worth else self.stored(name)
        if name in FIELDS.get(self.table, ()):
            return FIELDS[self.table][name](self)
        if self.parent is None or name not in self.names():
            raise unknown("column", name, self.names())
        known = name in self.parent._columns
        parents, places = (self.parent, self.parent_rows) if known else self._parents
        return frames.taken(parents[name], places)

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
        self._readers: dict[str, TableReader] = {}
        self.rows: list[Rows] = []

    def hands(self) -> Rows:
        """All of them, whatever their verdict."""
        return Rows(self, "hands", np.arange(self.reader("hands").starts[-1]))

    def reader(self, table: str) -> TableReader:
        if table not in self._readers:
            self._readers[table] = TableReader(self.snapshot.parts, table)
        return self._readers[table]

    def close(self) -> None:
        """Rows refer to each other, so without this their memory would wait for the collector."""
        while self.rows:
            self.rows.pop().forget()
        for reader in self._readers.values():
            reader.close()


def counted(hands: Rows) -> Mask:
    return frames.mask(hands["verdict"].isin(COUNTED))


def batches(snapshot: Snapshot, subject: Subject) -> Iterator[Snapshot]:
    """The parts of each scan."""
    batch: list[Part] = []
    size, most = 0, _HANDS_IN_A_SCAN * (1 if subject.others else 2)
    for part in snapshot.parts:
        if batch and (size + part.rows["hands"] > most or len(batch) == _PARTS_IN_A_SCAN):
            yield replace(snapshot, parts=tuple(batch))
            batch, size = [], 0
        batch.append(part)
        size += part.rows["hands"]
    if batch:
        yield replace(snapshot, parts=tuple(batch))
