"""Answers for many decisions: those that the store has kept, and the rest solved on every core.

They are kept by stacks, blinds and prizes, with no word of whose they were. The file is only a
saving of time: it may be deleted, and a store that cannot be written to does without it.
"""

import contextlib
import sqlite3
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from itertools import islice

import numpy as np

from handlab.importing import workers
from handlab.model.problem import HandlabError
from handlab.store.keys import digest
from handlab.store.store import Store
from handlab.strategy.equilibrium import METHOD, Answer, solve
from handlab.strategy.setup import Setup
from handlab.strategy.tree import Turn
from handlab.text.progress import Progress

Question = tuple[Setup, Turn]

_FILE = "pushfold.sqlite"
# Fewer games than this are solved before workers would have started.
_WORTH_WORKERS = 16
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def answers(
    store: Store,
    questions: Iterable[Question],
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    most_new: int | None = None,
) -> dict[Question, Answer]:
    """With `most_new`, only the first so many games that are not kept yet are solved."""
    asked = list(dict.fromkeys(questions))
    found = _read(store, asked) if asked else {}
    unsolved: dict[Setup, list[Turn]] = {}
    for setup, turn in asked:
        if (setup, turn) not in found:
            unsolved.setdefault(setup, []).append(turn)
    games = list(islice(unsolved, most_new))
    with contextlib.closing(_solutions(games, jobs)) as solutions:
        for done, (setup, solution) in enumerate(zip(games, solutions, strict=True), 1):
            new = {(setup, turn): solution[turn] for turn in unsolved[setup]}
            # One by one, so that an interruption loses nothing.
            _write(store, new)
            found |= new
            if progress and len(games) >= _WORTH_WORKERS:
                progress(f"Solved {done:,} of {len(games):,}", done / len(games))
    return found


def _solutions(games: list[Setup], jobs: int | None) -> Generator[dict[Turn, Answer], None, None]:
    if len(games) < _WORTH_WORKERS:
        yield from map(solve, games)
        return
    with workers.local(jobs or workers.cores()) as pool:
        try:
            yield from pool.map(solve, games)
        except BrokenExecutor:
            raise HandlabError(workers.WORKER_DIED) from None


def _read(store: Store, questions: list[Question]) -> dict[Question, Answer]:
    found = {}
    with _if_it_can_be_used(store), _opened(store) as database:
        select = "SELECT goes_in, gains, error FROM answers WHERE key = ?"
        for question in questions:
            for *arrays, error in database.execute(select, [_key(question)]):
                goes_in, gains = (np.frombuffer(each, "<f4") for each in arrays)
                found[question] = Answer(goes_in, gains, error)
    return found


def _write(store: Store, new: Mapping[Question, Answer]) -> None:
    rows = [
        (_key(question), *(each.astype("<f4").tobytes() for each in (goes_in, gains)), error)
        for question, (goes_in, gains, error) in new.items()
    ]
    with _if_it_can_be_used(store), _opened(store) as database:
        database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)


def _key(question: Question) -> str:
    return digest(str(METHOD), repr(question))


@contextlib.contextmanager
def _opened(store: Store) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(store.folder.hidden / _FILE)) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute(
            "CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, goes_in, gains, error)"
        )
        yield database


@contextlib.contextmanager
def _if_it_can_be_used(store: Store) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in _DAMAGED:
            with contextlib.suppress(OSError):
                (store.folder.hidden / _FILE).unlink()
        elif not isinstance(error, sqlite3.OperationalError):
            raise
