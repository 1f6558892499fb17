"""From texts to rows of every table. This is the work that is spread over cores.

Each stage runs over all the texts before the next begins. Its code then stays in the processor's
caches, which is about a fifth faster than taking one hand at a time through them all.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from handlab.formats.registry import read
from handlab.importing.rows.hand_rows import Played
from handlab.importing.rows.hand_tables import hand_tables
from handlab.importing.rows.record_rows import Text, hand_key, record_row
from handlab.importing.rows.result_rows import ResultBuilder
from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.all_in import price
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from handlab.store import record
from handlab.store.arrow_columns import from_rows
from handlab.store.parts import Tables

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
def read_batches(
    sources: Iterable[Source], owner: str, derive: bool = True, seated: set[str] | None = None
) -> list[Tables]:
    """Parse and replay. No key occurs twice in a batch, so that a copy's rows can go by key.

    Without `derive`, the record is the only table. `seated` gets every name and id at the tables.
    """
    texts = list(sources)
    found = _for_each(read, texts)
    keys = _for_each(partial(hand_key, owner), texts, found)
    if seated is not None:
        seats = [seat for each in found if isinstance(each, Hand) for seat in each.seats]
        seated.update(name for seat in seats for name in (seat.name, seat.person) if name)

    batches: dict[int, list[Text]] = defaultdict(list)
    versions: dict[str, set[object]] = defaultdict(set)
    for key, source, result in zip(keys, texts, _for_each(replayed, texts, found), strict=True):
        version = source.text, source.context, source.options
        if version not in versions[key]:
            batches[len(versions[key])].append(Text(key, source, result))
            versions[key].add(version)
    return [tables(batch, owner, derive) for batch in batches.values() or [[]]]


def tables(texts: Sequence[Text], owner: str, derive: bool) -> Tables:
    made = {"record": from_rows([record_row(owner, text) for text in texts], record.SCHEMA)}
    if not derive:
        return made
    used = [text for text in texts if text.in_use]
    sources = [text.source for text in used]
    tournaments = ResultBuilder(owner)
    _for_each(tournaments.add, sources, [text.key for text in used], [text.result for text in used])
    hands = list(filter(None, _for_each(_played, sources, used)))
    return made | hand_tables(owner, hands) | tournaments.finish()


def replayed(source: Source, found: Hand | Summary) -> Outcome | Summary:
    return replay(found) if isinstance(found, Hand) else found


def _played(source: Source, text: Text) -> Played | None:
    if isinstance(text.result, Summary):
        return None
    return Played(text.key, source, text.result, price(text.result))


def _for_each(
    stage: Callable[..., _T], sources: Sequence[Source], *more: Sequence[Any]
) -> list[_T]:
    """As `map`, but a bug that raises is told which text it was met in."""
    done: list[_T] = []
    try:
        done.extend(map(stage, sources, *more))
    except Exception as bug:
        source = sources[len(done)]
        bug.add_note(f"This is a bug in handlab, met while reading {source.file}:{source.line}")
        raise
    return done
