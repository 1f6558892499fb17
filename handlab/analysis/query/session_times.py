"""When each session began and ended. No filter changes that, or a session's number."""

from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handlab.analysis.filters.definition import Test
from handlab.analysis.query.ahead import ahead
from handlab.analysis.query.frames import Column, Mask, Positions, mask, utc
from handlab.analysis.query.scan import Rows, batches, counted
from handlab.store.snapshot import Snapshot

if TYPE_CHECKING:
    from handlab.analysis.query.scope import Scope

Times: TypeAlias = NDArray[np.datetime64]


class Spans(NamedTuple):
    """Stretches of play in order: the time of each one's first hand and of its last."""

    starts: Times
    ends: Times
    # It holds a hand that counts.
    counts: Mask

    def only(self, places: Positions | Mask) -> "Spans":
        return Spans(self.starts[places], self.ends[places], self.counts[places])


_NONE = Spans(np.empty(0, "M8[us]"), np.empty(0, "M8[us]"), np.empty(0, bool))


class Sessions:
    """Each owner's are found when they are first asked for."""

    def __init__(self, scope: "Scope") -> None:
        self._scope = scope
        self._found: dict[str, Spans] = {}
        # Two scans often ask at the same moment.
        self._finding = Lock()

    def numbers(self, hands: Rows) -> Column:
        """From 1 for each owner. Missing for a hand that is in none."""
        numbers = np.zeros(len(hands), np.int32)
        for owner, own, times in _by_owner(hands):
            spans = self._of(owner)
            begun = np.searchsorted(spans.starts, times, side="right")
            numbers[own] = np.where(begun > np.searchsorted(spans.ends, times), begun, 0)
        return pd.Series(pd.arrays.IntegerArray(numbers, numbers == 0))

    def last(self) -> Test:
        """The test for being in one's owner's last session."""
        latest = {owner: self._of(owner) for owner in self._scope.snapshot.owners}

        def test(hands: Rows) -> Mask:
            found = np.zeros(len(hands), bool)
            for owner, own, times in _by_owner(hands):
                for start, end in zip(
                    latest[owner].starts[-1:], latest[owner].ends[-1:], strict=True
                ):
                    found[own] = (times >= start) & (times <= end)
            return found

        return test

    def _of(self, owner: str) -> Spans:
        """Of the hands that the subject played; for an owner who only watched, of everyone's."""
        with self._finding:
            if owner not in self._found:
                spans = self._walk(owner, watched=False)
                spans = spans if len(spans.starts) else self._walk(owner, watched=True)
                self._found[owner] = spans.only(spans.counts)
        return self._found[owner]

    def _walk(self, owner: str, watched: bool) -> Spans:
        scope = self._scope

        def in_scan(batch: Snapshot) -> Spans:
            with closing(scope.scan(batch)) as scan:
                hands = scan.hands()
                hands.load(("time", "verdict"))
                times = utc(hands["time"])
                wanted = ~np.isnat(times)
                if not watched:
                    named = scope.subject.name is not None
                    wanted &= hands.having(hands.seats) if named else ~hands.lacks("hero")
                return self._joined(Spans(times[wanted], times[wanted], counted(hands)[wanted]))

        found = ahead(in_scan, list(batches(scope.snapshot.of([owner]), scope.subject)))
        return self._joined(Spans(*map(np.concatenate, zip(_NONE, *found, strict=True))))

    def _joined(self, spans: Spans) -> Spans:
        """Those with no longer break between them than the gap become one."""
        if not len(spans.starts):
            return spans
        order = np.argsort(spans.starts.view(np.int64), kind="stable")
        starts, ends, counts = spans.only(order)
        ends = np.maximum.accumulate(ends.view(np.int64)).view(ends.dtype)
        firsts = np.flatnonzero(np.append(True, starts[1:] - ends[:-1] > self._scope.session_gap))
        lasts = np.append(firsts[1:], len(starts)) - 1
        return Spans(starts[firsts], ends[lasts], np.logical_or.reduceat(counts, firsts))


def _by_owner(hands: Rows) -> Iterator[tuple[str, Mask | slice, Times]]:
    times, owners = utc(hands["time"]), hands.scan.snapshot.owners
    for owner in owners:
        own = mask(hands["owner"] == owner) if len(owners) > 1 else slice(None)
        yield owner, own, times[own]
