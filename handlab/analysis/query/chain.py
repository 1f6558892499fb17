"""A chain of filters, and the walk through the store that applies them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

import pandas as pd

from handlab.analysis.filters import groups, lookup, values
from handlab.analysis.filters.names import FILTERS, flags
from handlab.analysis.query.coverage import NO_HERO, Coverage
from handlab.analysis.query.scan import POOL, Rows
from handlab.analysis.query.scope import SETTINGS, Scope
from handlab.model.problem import HandlabError
from handlab.store.snapshot import Snapshot
from handlab.store.store import Store

_Frame = TypeVar("_Frame", bound=pd.DataFrame)
_ALIASES = {"room": "site"}
# If one of these leaves nothing, the values that were there are worth naming.
_NAMED_VALUES = ("site", "game", "limit", "kind", "currency", "stakes", "position", "table_size")


class Chosen(NamedTuple):
    """One scan's hands of any verdict that pass the filters on hands, and seats that pass all."""

    hands: Rows
    seats: Rows


@dataclass(frozen=True)
class Query:
    store: Store
    steps: tuple[tuple[str, object], ...] = ()
    # Shared along a chain: finding a player or the sessions takes a walk of its own.
    _scopes: dict[str, Scope] = field(default_factory=dict, compare=False, repr=False)
    _coverage: dict[str, Coverage] = field(default_factory=dict, init=False, compare=False)

    def where(self, given: Mapping[str, object]) -> "Query":
        """None is no filter. A mistake is refused here, not at the first result."""
        added = []
        for name, value in given.items():
            name = _ALIASES.get(name, name)
            if name not in FILTERS:
                raise values.unknown("filter", name, FILTERS, see="`handlab explain filters`")
            if value is not None:
                added.append((name, values.settled(value)))
        if given.get("pool") and given.get("player") is not None:
            raise HandlabError("choose either one player or the pool")
        query = Query(self.store, (*self.steps, *added), self._scopes)
        scope = query.scope()
        for name, value in added:
            if name not in SETTINGS:
                lookup.make(name, value, scope)
        return query

    def scope(self) -> Scope:
        """As the store stands now."""
        settings: dict[str, object] = {}
        for name, value in self.steps:
            if name == "player":
                settings.pop("pool", None)
            if name == "rate":
                value = [*values.listed(settings.get(name, ())), *values.listed(value)]
            if name in SETTINGS:
                settings[name] = value
        snapshot, key = self.store.snapshot(), repr(settings)
        if key not in self._scopes or self._scopes[key].snapshot.id != snapshot.id:
            self._scopes[key] = Scope.of(self.store, snapshot, settings)
        return self._scopes[key]

    def snapshot(self) -> Snapshot:
        """The parts of the chosen owners."""
        return self._of_owners(self.store.snapshot())

    @property
    def chooses_seats(self) -> bool:
        """Whether a hand is chosen only if it holds a chosen seat."""
        return any(name == "player" or lookup.is_of_seats(name) for name, _ in self.steps)

    def walk(self) -> Iterator[Chosen]:
        """At least once, so that an empty result has its columns."""
        scope = self.scope()
        snapshot = self._of_owners(scope.snapshot)
        tests = [lookup.make(*step, scope) for step in self.steps if step[0] not in SETTINGS]
        coverage, found = Coverage(), False
        for scan in scope.scans(snapshot):
            hands = _passing(scan.hands(), tests)
            if len(hands):
                seats = _passing(hands.seats, tests)
                coverage.add(hands, seats)
                found = True
                yield Chosen(hands, seats)
        if not found:
            nothing = scope.scan(replace(snapshot, parts=())).hands()
            yield Chosen(nothing, nothing.seats)
        self._coverage.clear()
        self._coverage[scope.snapshot.id] = coverage

    def coverage(self) -> Coverage:
        """Free after any other walk."""
        coverage = self._counted()
        subject = self.scope().subject
        keys = sorted(subject.keys)
        remarks = [f"That name is {len(keys)} players: {', '.join(keys)}."] if len(keys) > 1 else []
        if subject == POOL:
            remarks.append("For the pool, each opponent's part in a hand counts as one hand.")
        emptied_by = None if coverage.hands else self._why_empty()
        return replace(coverage, emptied_by=emptied_by, remarks=remarks)

    def noted(self, frame: _Frame, *more: str) -> _Frame:
        """The frame, with what it leaves out in `attrs["notes"]`."""
        coverage = self.coverage()
        if len(frame):
            # It lists hands that stats leave out.
            coverage.emptied_by = None
        frame.attrs["notes"] = [*coverage.notes(), *more]
        return frame

    def flags(self) -> list[str]:
        return [word for name, value in self.steps for word in flags(name, value)]

    def _of_owners(self, snapshot: Snapshot) -> Snapshot:
        for name, value in self.steps:
            if name == "owner":
                snapshot = snapshot.of(map(str, values.listed(value)))
        return snapshot

    def _counted(self) -> Coverage:
        if self.scope().snapshot.id not in self._coverage:
            for _ in self.walk():
                pass
        (coverage,) = self._coverage.values()
        return coverage

    def _why_empty(self) -> str:
        settings = tuple(step for step in self.steps if step[0] in SETTINGS)
        before = Query(self.store, settings, self._scopes)
        if not before._counted().hands:
            return _why_none(before._counted(), before.scope())
        for name, value in self.steps:
            if name in SETTINGS:
                continue
            after = Query(self.store, (*before.steps, (name, value)), self._scopes)
            if not (left := after._counted()).hands:
                if left.left_out[NO_HERO] and not lookup.is_of_seats(name):
                    return _why_none(left, after.scope())
                return before._emptied_by(name, value)
            before = after
        return "The store changed while it was read."

    def _emptied_by(self, name: str, value: object) -> str:
        count = self._counted().hands
        given = " ".join(flags(name, value))
        message = f"No hand that counts is left after {given[:80]}; there were {count:,} before it."
        if name in _NAMED_VALUES:
            found = {
                each for chosen in self.walk() for each in chosen.seats[name].dropna().unique()
            }
            there = groups.in_order(pd.DataFrame({name: list(found)}), [name])[name]
            if len(there):
                more = ", ..." if len(there) > 12 else "."
                message += f" Those have: {', '.join(map(str, there[:12]))}{more}"
        return message


def _passing(rows: Rows, tests: list[lookup.Filter]) -> Rows:
    for each in tests:
        if each.rows == rows.table and len(rows):
            rows = rows.keep(each.test(rows))
    return rows


def _why_none(coverage: Coverage, scope: Scope) -> str:
    if coverage.left_out[NO_HERO]:
        return (
            "These hands have no hero. Name someone with --player (`handlab players` lists them),"
            " or study everyone with --pool."
        )
    if scope.snapshot.verdicts:
        return "No hand in the store counts; `handlab problems` says why."
    return "The store holds no hands."
