"""The texts of one hand, and what can be settled among them without reading any again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import pyarrow as pa

from handlab.model.problem import COUNTED
from handlab.model.source import Options, Source
from handlab.store import record
from handlab.store.keys import bare

# The verdicts that a text can get merely by being cut short.
UNFINISHED = ("incomplete", "unreadable")
# A file's own name and a line in it. The folder is left out: it depends on how a path was typed.
Place = tuple[str, int]


def file_name(file: str) -> str:
    """Of a path from any system, since a store may have been copied from another."""
    return file[max(file.rfind("/"), file.rfind("\\")) + 1 :]


@dataclass(eq=False)
class Copy:
    """A row of the record, stored or about to be."""

    source: Source
    hand_key: str
    in_use: bool
    is_summary: bool
    is_typed: bool
    hand_id: str
    time: datetime | None
    time_assumed: bool
    hero: str | None
    verdict: str | None
    problem_message: str | None
    # This import has met the text. If not, it is known from the store alone.
    present: bool = False
    # Its row is to be left out, with all that was derived from it.
    dropped: bool = False
    # Its row is to be written with these options, which change nothing in how it reads.
    new_options: Options | None = None

    @cached_property
    def bare(self) -> str:
        return bare(self.source.text)

    @property
    def options(self) -> Options:
        return self.new_options or self.source.options

    @property
    def place(self) -> Place:
        return file_name(self.source.file), self.source.line

    @property
    def counted(self) -> bool:
        return self.verdict in COUNTED

    def continues(self, other: "Copy") -> bool:
        return len(self.bare) > len(other.bare) and self.bare.startswith(other.bare)

    def reads_like(self, other: "Copy") -> bool:
        facts = ("verdict", "hero", "time", "time_assumed")
        return all(getattr(self, name) == getattr(other, name) for name in facts)


_FACTS = [
    "hand_key",
    "in_use",
    "is_summary",
    "is_typed",
    "hand_id",
    "time",
    "time_assumed",
    "hero",
    "verdict",
    "problem_message",
]
COLUMNS = [*_FACTS, *record.SOURCE_COLUMNS]


def copies_in(rows: pa.Table, present: bool = False) -> list[Copy]:
    """From rows of the record that have `COLUMNS`."""
    pairs = zip(record.sources(rows), rows.select(_FACTS).to_pylist(), strict=True)
    return [Copy(source, **facts, present=present) for source, facts in pairs]


@dataclass
class Contest:
    """A hand whose texts have to be read again, with these options, to tell which is best."""

    key: str
    copies: list[Copy]
    options: Options


def settle(copies: Sequence[Copy]) -> list[Contest]:
    """Drop each copy that adds nothing to another. They are given in the order imported."""
    _drop_stubs(copies)
    by_key: dict[str, list[Copy]] = defaultdict(list)
    for copy in copies:
        if not copy.dropped:
            by_key[copy.source.corrected_by or copy.hand_key].append(copy)
    contests = []
    for key, group in by_key.items():
        options = _shared_options(group)
        _drop_repeats(group, options)
        _drop_beginnings([copy for copy in group if not copy.dropped])
        first, *rest = left = [copy for copy in group if not copy.dropped]
        if rest or first.options != options or not first.in_use or first.source.corrected_by:
            contests.append(Contest(key, left, options))
    return contests


def _shared_options(group: Iterable[Copy]) -> Options:
    """`--hero` and `--tz` hold for a hand, whichever of its copies they were last given with."""
    options = Options()
    for copy in group:
        options = copy.source.options.over(options)
    return options


def _drop_stubs(copies: Iterable[Copy]) -> None:
    """A text that was cut off before its id, or has none, is known only by where it stood."""
    by_place: dict[Place, list[Copy]] = defaultdict(list)
    for copy in copies:
        by_place[copy.place].append(copy)
    for together in by_place.values():
        for stub in (copy for copy in together if copy.is_summary or copy.verdict in UNFINISHED):
            others = (copy for copy in together if copy.hand_key != stub.hand_key)
            stub.dropped = any(_finishes(other, stub) for other in others)


def _drop_repeats(group: Iterable[Copy], options: Options) -> None:
    kept: dict[tuple[str, str], Copy] = {}
    for copy in group:
        text = copy.bare, copy.source.context
        if (first := kept.setdefault(text, copy)) is copy:
            continue
        up_to_date = copy.options == options
        if first.source.corrected_by or (up_to_date and not copy.reads_like(first)):
            first.dropped, kept[text] = True, copy
            continue
        copy.dropped = first.present = True
        if up_to_date and first.options != options:
            first.new_options = options


def _drop_beginnings(group: Sequence[Copy]) -> None:
    # In this order, the texts that continue another come right after it.
    ordered = sorted(group, key=lambda copy: copy.bare)
    for index, copy in enumerate(ordered):
        for later in range(index + 1, len(ordered)):
            if copy.dropped or not ordered[later].bare.startswith(copy.bare):
                break
            copy.dropped = _finishes(ordered[later], copy)


def _finishes(longer: Copy, shorter: Copy) -> bool:
    """Whether the one text is the other before it was cut off."""
    if not longer.continues(shorter):
        return False
    if shorter.verdict in UNFINISHED:
        return True
    # A typed hand may have been shortened on purpose, and junk after a hand is no ending.
    if shorter.is_typed or longer.verdict in UNFINISHED:
        return False
    # A hand that is cut inside its summary can verify although the rest of its file would not.
    return longer.counted or not shorter.counted or longer.place == shorter.place
