"""What a query is about: one snapshot, whose play in it, and in what money."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import cached_property
from threading import Lock
from typing import TypeVar, cast

import numpy as np

from handlab.analysis.filters.names import FILTERS
from handlab.analysis.filters.values import alternatives, blaming, flag, listed
from handlab.analysis.home.people import find_player
from handlab.analysis.query import common_fields  # noqa: F401 (importing it adds the fields)
from handlab.analysis.query.scan import (
    HEROES,
    POOL,
    Rates,
    Scan,
    Subject,
    batches,
)
from handlab.analysis.query.session_times import Sessions
from handlab.analysis.spots import situation  # noqa: F401 (importing it adds the fields)
from handlab.analysis.time_zone import users_zone
from handlab.model.money import CHIPS, CURRENCIES, PLAY_MONEY, UNSTATED
from handlab.model.problem import HandlabError
from handlab.store.snapshot import Snapshot
from handlab.store.store import Store

# These choose no hands: they say whose play is meant, and how to count it.
SETTINGS = tuple(name for name, each in FILTERS.items() if each.takes.parse is None)
_SESSION_GAP = 30
_RATE = re.compile(r"([A-Za-z]+|\W)\s*=\s*(\d*\.?\d+)\s*([A-Za-z]+|[^\w\s.])")

_T = TypeVar("_T")


@dataclass(frozen=True)
class Scope:
    store: Store
    snapshot: Snapshot
    subject: Subject
    rates: Rates
    session_gap: np.timedelta64
    _kept: dict[object, object] = field(default_factory=dict, init=False, compare=False)
    _locks: dict[object, Lock] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def of(cls, store: Store, snapshot: Snapshot, settings: Mapping[str, object]) -> "Scope":
        with blaming("rate"):
            rates = _rates(settings.get("rate", ()))
        with blaming("session_gap"):
            gap = _gap(settings.get("session_gap", _SESSION_GAP))
        scope = cls(store, snapshot, HEROES, rates, gap)
        if flag("pool", settings.get("pool", False)):
            return replace(scope, subject=POOL)
        if "player" in settings:
            with blaming("player"):
                return replace(scope, subject=find_player(scope, settings["player"]))
        return scope

    def scan(self, snapshot: Snapshot, subject: Subject | None = None) -> Scan:
        return Scan(self, snapshot, subject or self.subject)

    def once(self, work_out: Callable[["Scope"], _T]) -> _T:
        """`work_out(self)`, which is kept until the store changes."""
        # Two scans often ask at the same moment.
        with self._locks.setdefault(work_out, Lock()):
            if work_out not in self._kept:
                self._kept[work_out] = work_out(self)
        return cast(_T, self._kept[work_out])

    def scans(self, snapshot: Snapshot, subject: Subject | None = None) -> Iterator[Scan]:
        for batch in batches(snapshot, subject or self.subject):
            scan = self.scan(batch, subject)
            with closing(scan):
                yield scan

    @cached_property
    def sessions(self) -> Sessions:
        return Sessions(self)

    @cached_property
    def zone(self) -> tzinfo:
        """The user's time zone."""
        return users_zone(self.store)


def _gap(minutes: object) -> np.timedelta64:
    text = re.sub(r",(?=\d\d?$)", ".", str(listed(minutes)[-1]))
    if not re.fullmatch(r"\d{1,6}(\.\d*)?", text):
        raise HandlabError(f"session_gap takes a number of minutes, not {text!r}")
    return np.timedelta64(round(float(text) * 60), "s")


def _rates(value: object) -> Rates:
    worth, targets = {}, set()
    # No rate begins with a digit, so a comma before one is a decimal comma.
    given = [re.sub(r",(?=\d)", ".", str(each)) for each in listed(value)]
    for text in map(str, alternatives(given)):
        match = _RATE.fullmatch(text)
        if not match or not float(match[2]):
            raise HandlabError(
                f"rate takes what one unit is worth, such as EUR=1.08USD, not {text!r}"
            )
        source, target = _currency(match[1]), _currency(match[3])
        if source == target:
            raise HandlabError(f"the rate {text!r} needs two different currencies")
        worth[source] = float(match[2])
        targets.add(target)
    if len(targets) > 1:
        raise HandlabError(f"give all rates in one currency, not {' and '.join(sorted(targets))}")
    return Rates(targets.pop(), worth) if worth else Rates()


def _currency(word: str) -> str:
    if word.lower() in (CHIPS, PLAY_MONEY):
        raise HandlabError("tournament chips and play money have no rate")
    return UNSTATED if word.lower() == UNSTATED else CURRENCIES.get(word, word.upper())
