"""The receipt accounts for every hand that an import was given."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from handlab.model.drawn import Drawn
from handlab.model.problem import COUNTED, VERDICTS, Problem
from handlab.store.snapshot import Part
from handlab.store.store import Store
from handlab.store.upkeep import remedies, strays
from handlab.text.arguments import argument
from handlab.text.counts import count
from handlab.text.escaping import printable

_PROBLEMS_SHOWN = 20


@dataclass(repr=False)
class Receipt(Drawn):
    """`found` = `duplicates` + the sum of `verdicts`. Tournament summaries are counted apart."""

    files: int = 0
    found: int = 0
    # Of the hands that were new, or took the place of a stored text.
    verdicts: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    # Found, whether new or not.
    summaries: int = 0
    # Stored texts that gave way: to a better or corrected copy, or to another `--hero` or `--tz`.
    replaced: int = 0
    # Of the new hands that count, those that `--hero` or `--tz` would improve.
    _without_hero: int = 0
    _time_assumed: int = 0
    # Those of the summaries that are ledgers.
    _ledgers: int = 0
    # Typed hands without an id that were taken for corrections of stored ones.
    _corrected: int = 0
    # Each `--hero` name that nobody has, and the nearest that somebody has.
    _unknown_heroes: dict[str, str | None] = field(default_factory=dict)
    # The store's spelling of the owner, where another was given.
    _owner: str | None = None

    @property
    def duplicates(self) -> int:
        return self.found - sum(self.verdicts.values())

    def add_summaries(self, summaries: int, ledgers: int) -> None:
        self.summaries += summaries
        self._ledgers += ledgers

    def account_for(self, parts: Iterable[Part]) -> None:
        """Add the verdicts and problems of parts that hold nothing but new hands."""
        counts = Counter(self.verdicts)
        for part in parts:
            counts.update(part.verdicts)
            new = part.read("record", ["in_use", "verdict", "hero", "time_assumed"])
            new = new.filter(pc.and_(new["in_use"], pc.is_in(new["verdict"], pa.array(COUNTED))))
            self._without_hero += new["hero"].null_count
            self._time_assumed += pc.sum(new["time_assumed"]).as_py() or 0
            rows = part.problems().select(["file", "line", "kind", "message"])
            self.problems += [Problem(**row) for row in rows.to_pylist()]
        self.verdicts = {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}
        self.problems.sort(key=lambda problem: (problem.file, problem.line))

    def to_dict(self) -> dict[str, Any]:
        """As `--format json` prints it."""
        return {
            "files": self.files,
            "found": self.found,
            "duplicates": self.duplicates,
            "verdicts": self.verdicts,
            "summaries": self.summaries,
            "replaced": self.replaced,
            "problems": [asdict(problem) for problem in self.problems],
        }

    def tally(self) -> str:
        """The counts alone, in a few lines."""
        kinds = [count(self.found, "hand")]
        if summaries := self.summaries - self._ledgers:
            kinds.append(count(summaries, "tournament summary", "tournament summaries"))
        if self._ledgers:
            kinds.append(count(self._ledgers, "ledger"))
        *first, last = kinds
        found = f"{', '.join(first)} and {last}" if first else last
        lines = [f"Found {found} in {count(self.files, 'file')}."]
        width = len(f"{self.found:,}") + 2
        for verdict, hands in self.verdicts.items():
            remark = "" if verdict in COUNTED else " (left out of stats)"
            lines.append(f"{hands:{width},} {verdict}{remark}")
        if self.duplicates:
            lines.append(f"{self.duplicates:{width},} duplicate{'s' * (self.duplicates != 1)}")
        if self.replaced:
            lines.append(f"Replaced {count(self.replaced, 'stored copy', 'stored copies')}.")
        return "\n".join([*lines, *self.hints()])

    def hints(self) -> list[str]:
        """What was taken for granted, and what an option would improve."""
        hints = []
        if self._owner:
            hints.append(f"Added to {self._owner!r}: capitals do not make another owner.")
        if self._corrected:
            hints.append(
                f"Took {count(self._corrected, 'typed hand')} as corrected, so the earlier text no"
                " longer counts. If they are two hands, put both in the file."
            )
        for name, near in self._unknown_heroes.items():
            guess = f"; did you mean {argument('hero', near)}?" if near else "."
            hints.append(f"Nobody in these hands is called {name!r}{guess}")
        if self._without_hero:
            which, hero = count(self._without_hero, "hand"), argument("hero", "NAME")
            hints.append(f"No hero in {which}; if you played there, give {hero} as printed.")
        if self._time_assumed:
            which, tz = count(self._time_assumed, "hand"), argument("tz", "ZONE")
            hints.append(f"No time zone in {which}, so UTC is assumed; {tz} sets it.")
        return list(map(printable, hints))

    def describe(self, most: int | None = None) -> str:
        """The counts, and at most so many of the problems."""
        shown = [printable(str(problem)) for problem in self.problems[:most]]
        if more := len(self.problems) - len(shown):
            shown.append(f"... and {more:,} more")
        heading = f"\n{count(len(self.problems), 'problem')}:" if shown else "No problems."
        return "\n".join([self.tally(), heading, *shown])

    def __repr__(self) -> str:
        return self.describe(_PROBLEMS_SHOWN)


def stray_problems(store: Store) -> list[Problem]:
    """For the end of a write: the store's own files that should not be where they are."""
    advice = remedies(strays(store.folder))
    return [Problem(str(store.path), 1, "stray_files", message) for message in advice]
