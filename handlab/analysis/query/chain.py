"""A chain of filters, and the walk through the store that applies them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import UTC
from typing import NamedTuple, TypeVar

import pandas as pd

from handlab.analysis.filters import groups, values
from handlab.analysis.filters.definition import AT_DECISION, Filter, Test
from handlab.analysis.filters.names import ALIASES, FILTERS, flag_words, spelled
from handlab.analysis.query.ahead import ahead
from handlab.analysis.query.coverage import NO_HERO, Coverage
from handlab.analysis.query.scan import POOL, Rows, Scan, batches
from handlab.analysis.query.scope import SETTINGS, Scope
from handlab.model.problem import HandlabError
from handlab.store.snapshot import Snapshot
from handlab.store.store import Store
from handlab.text.arguments import argument, command
from handlab.text.counts import count

_Made = TypeVar("_Made")
_Frame = TypeVar("_Frame", bound=pd.DataFrame)
# If one of these leaves nothing, the values that were there are worth naming.
_NAMED_VALUES = ("site", "game", "limit", "kind", "currency", "stakes", "position", "table_size")
# As a flag, `multiway=False` is `--heads-up`.
_OPPOSITES = {
    each.takes.off.replace("-", "_"): name for name, each in FILTERS.items() if each.takes.off
}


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
            name = ALIASES.get(name, name)
            if name in _OPPOSITES:
                raise HandlabError(f"{name} is only a flag; give {_OPPOSITES[name]}=False")
            if name not in FILTERS:
                raise values.unknown("filter", name, FILTERS, see=values.explained("filters"))
            if value is not None:
                added.append((name, values.settled(value)))
        if given.get("pool") and given.get("player") is not None:
            raise HandlabError("choose either one player or the pool")
        query = Query(self.store, (*self.steps, *added), self._scopes)
        scope = query.scope()
        for name, value in added:
            if name not in SETTINGS:
                with values.blaming(name):
                    query.filter(name).test(value, scope)
        return query

    @property
    def at_decision(self) -> bool:
        """Whether filters and groups such as `holding` mean what stood at one decision."""
        return bool(dict(self.steps).get("at_decision"))

    def filter(self, name: str) -> Filter:
        """In the meaning that it has in this query."""
        return AT_DECISION[name] if self.at_decision and name in AT_DECISION else FILTERS[name]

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
        return any(name == "player" or self.filter(name).rows != "hands" for name, _ in self.steps)

    @property
    def filters_hands(self) -> bool:
        """Whether it has any filter but `owner`, and so takes only some of an owner's hands."""
        return any(name != "owner" for name, _ in self.steps)

    def hands_of(self, chosen: Chosen) -> Rows:
        """A scan's hands of any verdict that pass every filter, those on seats included."""
        hands, seats = chosen
        return hands.keep(hands.having(seats)) if self.chooses_seats else hands

    def walk(self) -> Iterator[Chosen]:
        """At least once, so that an empty result has its columns."""
        return (chosen for chosen, _ in self.walk_with(lambda _: None))

    def walk_with(self, work: Callable[[Chosen], _Made]) -> Iterator[tuple[Chosen, _Made]]:
        """The same with what `work` makes of each, which it does on two scans at once."""
        scope = self.scope()
        snapshot = self._of_owners(scope.snapshot)
        tests: dict[str, list[Test]] = {"hands": [], "seats": [], "actions": []}
        for name, value in self.steps:
            if name not in SETTINGS:
                tests[self.filter(name).rows].append(self.filter(name).test(value, scope))
        if tests["actions"]:
            tests["seats"].append(lambda seats: seats.having(seats.decisions))

        def visit(batch: Snapshot) -> tuple[Scan, Coverage, list[tuple[Chosen, _Made]]]:
            scan, counted = scope.scan(batch), Coverage()
            scan.decision_tests = tests["actions"]
            hands = scan.hands().passing(tests["hands"])
            if not len(hands):
                return scan, counted, []
            chosen = Chosen(hands, hands.seats.passing(tests["seats"]))
            counted.add(*chosen)
            return scan, counted, [(chosen, work(chosen))]

        coverage, found = Coverage(), False
        for scan, counted, made in ahead(visit, list(batches(snapshot, scope.subject))):
            coverage.merge(counted)
            found |= bool(made)
            with closing(scan):
                yield from made
            made.clear()
        if not found:
            nothing = scope.scan(replace(snapshot, parts=())).hands()
            yield Chosen(nothing, nothing.seats), work(Chosen(nothing, nothing.seats))
        self._coverage.clear()
        self._coverage[scope.snapshot.id] = coverage

    def coverage(self) -> Coverage:
        """Free after any other walk."""
        coverage = self._counted()
        subject = self.scope().subject
        remarks = self.lone_owner() + ([subject.remark] if subject.remark else [])
        if subject == POOL:
            remarks.append("For the pool, each opponent's part in a hand counts as one hand.")
        emptied_by = None if coverage.hands else self._why_empty()
        return replace(coverage, emptied_by=emptied_by, remarks=[*remarks, *self.cautions()])

    def lone_owner(self) -> list[str]:
        """A table names its owners only if it has several, and a student's could pass for yours."""
        owners = self._counted().owners
        if len(owners) != 1 or "me" in owners or "owner" in dict(self.steps):
            return []
        return [f"All of these hands are from {min(owners)}'s files."]

    def cautions(self) -> list[str]:
        """What the filters count, where that is easy to mistake for something else."""
        used = [self.filter(name) for name in dict(self.steps)]
        found = [each.caution for each in used if each.caution and each.rows != "actions"]
        if self.at_decision or not (found or any(each.rows == "actions" for each in used)):
            return found
        whole_hands = (
            "Results are for whole hands, with all that went into the pot before;"
            f" {command('spots')} counts each decision, and what it earned."
        )
        return [" ".join([*found, whole_hands])]

    def assumed_times(self) -> list[str]:
        """A warning, if the user's zone shifts times whose own zone is only a guess."""
        if self.scope().zone == UTC:
            return []
        assumed = sum(int((h["time_assumed"] & h["time"].notna()).sum()) for h, _ in self.walk())
        warning = (
            f"The files of {count(assumed, 'hand')} name no time zone, so their times were read as"
            f" UTC. If they are in another, import them again with {argument('tz', 'ZONE')}."
        )
        return [warning] if assumed else []

    def noted(self, frame: _Frame, *more: str) -> _Frame:
        """The frame, with what it leaves out in `attrs["notes"]`."""
        coverage = self.coverage()
        if len(frame):
            # It lists hands that stats leave out.
            coverage.emptied_by = None
        frame.attrs["notes"] = [*coverage.notes(), *more]
        return frame

    def flags(self) -> list[str]:
        return flag_words(self.steps)

    def as_python(self) -> str:
        """The calls that make this query: `.where(position='BTN')`. Empty with no filter."""
        calls: list[dict[str, object]] = []
        for name, value in self.steps:
            if not calls or name in calls[-1] or {name, *calls[-1]} >= {"player", "pool"}:
                calls.append({})
            calls[-1][name] = value[0] if isinstance(value, list) and len(value) == 1 else value
        spelt = (", ".join(f"{name}={value!r}" for name, value in each.items()) for each in calls)
        return "".join(f".where({each})" for each in spelt)

    def in_words(self) -> list[str]:
        """Each filter as a page shows it: "Position: CO or BTN"."""
        return [FILTERS[name].in_words(value) for name, value in self.steps]

    def values_of(self, group: str) -> list[str]:
        """The values that a group has among the chosen seats, in its order."""
        column = groups.source(group)
        found = {each for _, seats in self.walk() for each in seats[column].dropna().unique()}
        return list(map(str, groups.in_order(pd.DataFrame({group: list(found)}), [group])[group]))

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
                if left.left_out[NO_HERO] and self.filter(name).rows == "hands":
                    return _why_none(left, after.scope())
                return before._emptied_by(name, value)
            before = after
        return "The store changed while it was read."

    def _emptied_by(self, name: str, value: object) -> str:
        count = self._counted().hands
        given = spelled(name, value)
        message = f"No hand that counts is left after {given[:80]}; there were {count:,} before it."
        if name in _NAMED_VALUES and (there := self.values_of(name)):
            more = ", ..." if len(there) > 12 else "."
            message += f" Those have: {', '.join(there[:12])}{more}"
        return message


def _why_none(coverage: Coverage, scope: Scope) -> str:
    if coverage.left_out[NO_HERO]:
        return (
            f"These hands have no hero. Name someone with {argument('player')}"
            f" ({command('players')} lists them), or study everyone with {argument('pool', True)}."
        )
    if scope.snapshot.verdicts:
        return f"No hand in the store counts; {command('problems', 'lab.problems')} says why."
    return "The store holds no hands."
