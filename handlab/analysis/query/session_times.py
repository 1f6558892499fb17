"""When each session began and ended. No filter changes that, or a session's number."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handlab.analysis.query.frames import Column, Mask, mask
from handlab.analysis.query.scan import Rows, counted

if TYPE_CHECKING:
    from handlab.analysis.query.scope import Scope

Times: TypeAlias = NDArray[np.datetime64]


class Spans(NamedTuple):
    """Stretches of play in order: the time of each one's first hand and of its last."""

    starts: Times
    ends: Times
    # It holds a hand that counts.
    counts: Mask


class Sessions:
    """Each owner's are found when they are first asked for."""

    def __init__(self, scope: "Scope") -> None:
        self._scope = scope
        self._found: dict[str, Spans] = {}

    def numbers(self, hands: Rows) -> Column:
        """From 1 for each owner. Missing for a hand that is in none."""
        numbers = np.zeros(len(hands), np.int32)
        for own, times, spans in self._by_owner(hands):
            begun = np.searchsorted(spans.starts, times, side="right")
            numbers[own] = np.where(begun > np.searchsorted(spans.ends, times), begun, 0)
        return pd.Series(pd.arrays.IntegerArray(numbers, numbers == 0))

    def in_last(self, hands: Rows) -> Mask:
        found = np.zeros(len(hands), bool)
        for own, times, spans in self._by_owner(hands):
            if len(spans.starts):
                found[own] = (times >= spans.starts[-1]) & (times <= spans.ends[-1])
        return found

    def _by_owner(self, hands: Rows) -> list[tuple[Mask, Times, Spans]]:
        times = _utc(hands["time"])
        owners = hands.scan.snapshot.owners
        each = [mask(hands["owner"] == owner) for owner in owners]
        return [(own, times[own], self._of(o)) for o, own in zip(owners, each, strict=True)]

    def _of(self, owner: str) -> Spans:
        """Of the hands that the subject played; for an owner who only watched, of everyone's."""
        if owner not in self._found:
            spans = self._walk(owner, watched=False)
            spans = spans if len(spans.starts) else self._walk(owner, watched=True)
            self._found[owner] = Spans(*(each[spans.counts] for each in spans))
        return self._found[owner]

    def _walk(self, owner: str, watched: bool) -> Spans:
        scope, found = (
            self._scope,
            [Spans(np.empty(0, "M8[us]"), np.empty(0, "M8[us]"), np.empty(0, bool))],
        )
        for scan in scope.scans(scope.snapshot.of([owner])):
            hands = scan.hands()
            hands.load(("time", "verdict", "hero"))
            times = _utc(hands["time"])
            wanted = ~np.isnat(times)
            if scope.subject.name is not None and not watched:
                wanted &= hands.having(hands.seats)
            elif not watched:
                wanted &= mask(hands["hero"].notna())
            found.append(self._joined(Spans(times[wanted], times[wanted], counted(hands)[wanted])))
        return self._joined(Spans(*map(np.concatenate, zip(*found, strict=True))))

    def _joined(self, spans: Spans) -> Spans:
        """Those with no longer break between them than the gap become one."""
        if not len(spans.starts):
            return spans
        order = np.argsort(spans.starts.view(np.int64), kind="stable")
        starts, ends, counts = (each[order] for each in spans)
        ends = np.maximum.accumulate(ends.view(np.int64)).view(ends.dtype)
        firsts = np.flatnonzero(np.append(True, starts[1:] - ends[:-1] > self._scope.session_gap))
        lasts = np.append(firsts[1:], len(starts)) - 1
        return Spans(starts[firsts], ends[lasts], np.logical_or.reduceat(counts, firsts))


def _utc(times: Column) -> Times:
    return times.dt.tz_convert(None).to_numpy("M8[us]")
