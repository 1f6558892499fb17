"""From texts to rows of every table. This is the work that is spread over cores."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import pyarrow as pa

from handlab.formats.registry import read
from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from handlab.store import record
from handlab.store.keys import hand_key
from handlab.store.results import ResultBuilder
from handlab.store.table_builder import TableBuilder

# By name: the record, and each derived table. No key occurs twice in its record.
Batch = dict[str, pa.Table]

# Each stage runs over so many texts before the next begins. Its code then stays in the processor's
# caches, which is a sixth faster than taking one hand through them all.
_AT_ONCE = 200

_T = TypeVar("_T")


def read_batches(sources: Iterable[Source], owner: str, derive: bool = True) -> list[Batch]:
    """Parse and replay. Without `derive`, the record is the only table."""
    batches = []
    builder = _Builder(owner, derive)
    remaining = iter(sources)
    while texts := list(islice(remaining, _AT_ONCE)):
        found = _for_each(read, texts)
        keys = _for_each(partial(hand_key, owner), texts, found)
        for source, key, each in zip(texts, keys, found, strict=True):
            if earlier := builder.sources.get(key):
                if _reads_alike(earlier, source):
                    continue
                # Which text to use is settled later, and the other's rows are dropped by key.
                batches.append(builder.finish())
                builder = _Builder(owner, derive)
            builder.sources[key] = source
            builder.waiting.append((source, key, each))
        builder.catch_up()
    return [*batches, builder.finish()]


def _for_each(
    stage: Callable[..., _T], sources: Sequence[Source], *more: Sequence[Any]
) -> list[_T]:
    done: list[_T] = []
    try:
        done += map(stage, sources, *more)
    except Exception as bug:
        source = sources[len(done)]
        bug.add_note(f"This is a bug in handlab, met while reading {source.file}:{source.line}")
        raise
    return done


def _replayed(source: Source, found: Hand | Summary) -> Outcome | Summary:
    return replay(found) if isinstance(found, Hand) else found


def _reads_alike(a: Source, b: Source) -> bool:
    return (a.text, a.context, a.heroes, a.tz) == (b.text, b.context, b.heroes, b.tz)


class _Builder:
    def __init__(self, owner: str, derive: bool) -> None:
        self.owner = owner
        self.derive = derive
        self.sources: dict[str, Source] = {}
        self.waiting: list[tuple[Source, str, Hand | Summary]] = []
        self.record: list[tuple[object, ...]] = []
        self.hands = TableBuilder(owner)
        self.results = ResultBuilder(owner)

    def catch_up(self) -> None:
        if not self.waiting:
            return
        sources, keys, found = zip(*self.waiting, strict=True)
        self.waiting = []
        results = _for_each(_replayed, sources, found)
        self.record += _for_each(partial(record.row, self.owner), sources, keys, results)
        if self.derive:
            _for_each(self.results.add, sources, keys, results)
            _for_each(self.hands.add, sources, keys, results)

    def finish(self) -> Batch:
        self.catch_up()
        derived = self.hands.finish() | self.results.finish() if self.derive else {}
        return {"record": record.table(self.record), **derived}
