"""From texts to rows of every table. This is the work that is spread over cores.

Each stage runs over all the texts before the next begins. Its code then stays in the processor's
caches, which is about a fifth faster than taking one hand at a time through them all.
"""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import pyarrow as pa

from handlab.formats.registry import read
from handlab.importing.rows.hand_rows import Played
from handlab.importing.rows.hand_tables import hand_tables
from handlab.importing.rows.record_rows import hand_key, record_row
from handlab.importing.rows.result_rows import ResultBuilder
from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.all_in import price
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from handlab.store import record
from handlab.store.arrow_columns import from_rows

# By name: the record, and each derived table. No key occurs twice in its record.
Batch = dict[str, pa.Table]

# By key.
_Read = dict[str, tuple[Source, Hand | Summary]]
_T = TypeVar("_T")


@contextmanager
def _without_collector() -> Iterator[None]:
    """Hands hold hardly any cycles, and it would search all those of a task again and again."""
    if paused := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if paused:
            gc.enable()


@_without_collector()
def read_batches(sources: Iterable[Source], owner: str, derive: bool = True) -> list[Batch]:
    """Parse and replay. Without `derive`, the record is the only table."""
    texts = list(sources)
    found = _for_each(read, texts)
    keys = _for_each(partial(hand_key, owner), texts, found)
    batches: list[_Read] = [{}]
    for source, key, each in zip(texts, keys, found, strict=True):
        if earlier := batches[-1].get(key):
            if _reads_alike(earlier[0], source):
                continue
            # Which text to use is settled later, and the other's rows are dropped by key.
            batches.append({})
        batches[-1][key] = source, each
    return [_tables(batch, owner, derive) for batch in batches]


def _tables(batch: _Read, owner: str, derive: bool) -> Batch:
    keys = list(batch)
    sources = [source for source, _ in batch.values()]
    results = _for_each(_replayed, sources, [found for _, found in batch.values()])
    rows = _for_each(partial(record_row, owner), sources, keys, results)
    tables = {"record": from_rows(rows, record.SCHEMA)}
    if not derive:
        return tables
    tournaments = ResultBuilder(owner)
    _for_each(tournaments.add, sources, keys, results)
    hands = list(filter(None, _for_each(_played, sources, keys, results)))
    return tables | hand_tables(owner, hands) | tournaments.finish()


def _for_each(
    stage: Callable[..., _T], sources: Sequence[Source], *more: Sequence[Any]
) -> list[_T]:
    done = []
    for arguments in zip(sources, *more, strict=True):
        try:
            done.append(stage(*arguments))
        except Exception as bug:
            source = arguments[0]
            bug.add_note(f"This is a bug in handlab, met while reading {source.file}:{source.line}")
            raise
    return done


def _replayed(source: Source, found: Hand | Summary) -> Outcome | Summary:
    return replay(found) if isinstance(found, Hand) else found


def _played(source: Source, key: str, result: Outcome | Summary) -> Played | None:
    return Played(key, source, result, price(result)) if isinstance(result, Outcome) else None


def _reads_alike(a: Source, b: Source) -> bool:
    return (a.text, a.context, a.heroes, a.tz) == (b.text, b.context, b.heroes, b.tz)
