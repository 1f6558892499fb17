"""Importing paths: once, as a dry run, or again whenever they change."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor

from handlab.files import AnyPath, File, list_files
from handlab.formats.parsing.clock import zone
from handlab.importing.pipeline import Pipeline
from handlab.importing.reading import Reading
from handlab.importing.rebuilding import upgrade
from handlab.importing.receipt import Receipt, stray_problems
from handlab.model.problem import HandlabError, Problem
from handlab.model.source import Options
from handlab.store.parts import compact
from handlab.store.store import Store, check_owner
from handlab.store.transaction import begin
from handlab.text.counts import count
from handlab.text.progress import Progress

Paths = AnyPath | Iterable[AnyPath]
Names = str | Iterable[str] | None

WATCH_SECONDS = 1.0


def add(
    store: Store,
    paths: Paths,
    *,
    owner: str = "me",
    hero: Names = (),
    tz: str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Receipt:
    """Import files, folders and zips: all of them or, if anything stops it, none."""
    pipeline = Pipeline(jobs, executor, progress)
    return _import(store, _listed(paths, store), owner, _options(hero, tz), pipeline)


def check(
    paths: Paths,
    *,
    hero: Names = (),
    tz: str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Receipt:
    """The receipt that `add` would give for an empty store."""
    pipeline = Pipeline(jobs, executor, progress, derive=False)
    # Duplicates are found on disk, as in any import, so that memory stays flat.
    return _import(Store.temporary(), list(list_files(paths)), "me", _options(hero, tz), pipeline)


def watch(
    store: Store,
    paths: Paths,
    *,
    owner: str = "me",
    hero: Names = (),
    tz: str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[Receipt]:
    """Import all at first, and then each file that changes. The lock is free in between."""
    pipeline = Pipeline(jobs, executor, progress)
    options = _options(hero, tz)
    paths = path_list(paths)
    before: set[File | Problem] | None = None
    while True:
        start = time.process_time()
        listed = _listed(paths, store)
        # However large the folder, looking at it takes little from the poker client.
        pause = max(WATCH_SECONDS, 20 * (time.process_time() - start))
        if any(isinstance(each, File) and each.is_stream for each in listed):
            raise HandlabError("only files and folders can be watched, not a pipe")
        changed = [each for each in listed if each not in (before or ())]
        failed = set()
        if changed or before is None:
            receipt = _import(store, changed, owner, options, pipeline, needs_hands=False)
            # On Windows, a room may keep its file locked for a moment.
            failed = {problem.file for problem in receipt.problems if problem.kind == "bad_file"}
            yield receipt
        before = {each for each in listed if isinstance(each, Problem) or each.name not in failed}
        time.sleep(pause)


def path_list(paths: Paths) -> list[AnyPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _listed(paths: Paths, store: Store) -> list[File | Problem]:
    """A store may lie inside a folder of histories, and its files are none of them."""
    ours = (f"{store.path}{os.sep}", f"{store.path.resolve()}{os.sep}")
    listed = list_files(paths)
    return [each for each in listed if isinstance(each, Problem) or not each.path.startswith(ours)]


def _options(hero: Names, tz: str | None) -> Options:
    if tz:
        zone(tz)
    return Options((hero,) if isinstance(hero, str) else tuple(hero or ()), tz or None)


def _import(
    store: Store,
    listed: Sequence[File | Problem],
    owner: str,
    options: Options,
    pipeline: Pipeline,
    needs_hands: bool = True,
) -> Receipt:
    check_owner(owner)
    upgrade(store, pipeline)
    with begin(store.folder, pipeline.waiting) as change:
        store.check_layout(change.before)
        given, owner = owner, store.spelled_owner(owner)
        receipt = Reading(change, owner, options).run(listed, pipeline)
        receipt._owner = owner if owner != given else None
        if needs_hands and not (receipt.found or receipt.summaries):
            raise HandlabError(_nothing_found(receipt))
        if pipeline.derive:
            compact(change, owner)
            change.commit()
    receipt.problems += stray_problems(store)
    return receipt


def _nothing_found(receipt: Receipt) -> str:
    if not receipt.problems:
        return "no hands found: there are no files there"
    first, *rest = receipt.problems
    more = f" (and {count(len(rest), 'more file')} without any)" if rest else ""
    return f"no hands found: {first.file}: {first.message}{more}"
