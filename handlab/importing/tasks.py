"""The pieces of work that an import hands out: small files whole, and anything else in chunks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

from handlab.files import File, sources_of
from handlab.formats.registry import formats
from handlab.model.problem import Problem
from handlab.model.source import Options, Source
from handlab.store.imported_files import SeenFile
from handlab.store.parts import Tables

# In bytes or characters: about 1,000 hands.
TASK_SIZE = 1_000_000
# The one kind of summary that is not of a tournament.
LEDGER = "pokernow_ledger"

_T = TypeVar("_T")


class Result(NamedTuple):
    batches: list[Tables]
    # The files that the task itself read.
    files: list[SeenFile]
    # Where `--hero` is given: the names and ids at the tables.
    seated: set[str]


@dataclass
class Task:
    """It can be sent to another process and, if it has no `files`, to another machine."""

    size: int
    sources: Sequence[Source] = ()
    files: Sequence[File] = ()
    options: Options = Options()  # noqa: RUF009

    def run(self, owner: str, derive: bool) -> Result:
        # Not at the top: a process that only hands out work has no use for the engine.
        from handlab.importing.batch import read_batches

        read: list[SeenFile] = []
        seated: set[str] = set()
        sources = list(self.sources or scan(self.files, self.options, read.append))
        named = any(source.heroes for source in sources)
        return Result(read_batches(sources, owner, derive, seated if named else None), read, seated)


def of_sources(sources: Iterable[Source]) -> Iterator[Task]:
    for size, chunk in _chunks(sources, lambda source: len(source.text)):
        yield Task(size, sources=chunk)


def of_files(
    files: Sequence[File], options: Options, local: bool, note: Callable[[SeenFile], None]
) -> Iterator[Task]:
    """Only `local` workers can open files. `note` gets each file that is read here instead."""

    def goes_whole(file: File) -> bool:
        # To reach one file in a zip, each task would read the whole zip's directory again.
        return local and not file.is_stream and not file.trail and file.size <= 2 * TASK_SIZE

    for whole, alike in groupby(files, goes_whole):
        if whole:
            for size, chunk in _chunks(alike, lambda file: file.size):
                yield Task(size, files=chunk, options=options)
        else:
            yield from of_sources(scan(list(alike), options, note))


def scan(
    files: Sequence[File], options: Options, note: Callable[[SeenFile], None]
) -> Iterator[Source]:
    """The texts in the files. `note` gets what each file held, once it has been read."""
    summary_formats = {each.id for each in formats().values() if each.summary}
    for file, contents in _by_file(files, options):
        counts: Counter[str] = Counter()
        problems = []
        for found in contents:
            if isinstance(found, Problem):
                problems.append(found)
            else:
                counts[found.format] += 1
                found.path = "" if file.is_stream else file.key
                yield found
        failed = any(problem.kind == "bad_file" for problem in problems)
        summaries = sum(counts[format] for format in summary_formats)
        seen = SeenFile(
            key=file.key,
            signature="" if failed else file.signature,
            heroes=options.heroes,
            tz=options.tz,
            hands=counts.total() - summaries,
            summaries=summaries,
            ledgers=counts[LEDGER],
            problems=tuple(problems),
        )
        note(seen)


def _by_file(
    files: Sequence[File], options: Options
) -> Iterator[tuple[File, Iterator[Source | Problem]]]:
    """What `sources_of` finds, file by file. It asks for a file only when done with the last."""
    current = 0

    def one_by_one() -> Iterator[File]:
        nonlocal current
        for index, file in enumerate(files):
            current = index
            yield file

    for index, found in groupby(sources_of(one_by_one(), *options), lambda _: current):
        yield files[index], found


def _chunks(items: Iterable[_T], measure: Callable[[_T], int]) -> Iterator[tuple[int, list[_T]]]:
    size, chunk = 0, []
    for item in items:
        chunk.append(item)
        size += measure(item)
        if size >= TASK_SIZE:
            yield size, chunk
            size, chunk = 0, []
    if chunk:
        yield size, chunk
