"""From files, zips, mail and standard input to the text of each hand in them."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, groupby, islice
from typing import IO

from handlab.files import archives, limits, mail
from handlab.files.decoding import decode, not_text
from handlab.files.listing import STANDARD_INPUT, AnyPath, File, failure, list_files
from handlab.files.splitting import split
from handlab.model.problem import Problem
from handlab.model.source import Source

_BLOCK = 1 << 20


def sources(
    paths: AnyPath | Iterable[AnyPath], heroes: Iterable[str] = (), tz: str | None = None
) -> Iterator[Source | Problem]:
    """Every hand and summary under `paths`, and a problem for each file that has none.

    A path that does not exist is refused at once. The files are read as their hands are taken.
    """
    return _sources_or_problems(list_files(paths), tuple(heroes), tz)


def sources_in(
    content: str | bytes, name: str = "<text>", heroes: Iterable[str] = (), tz: str | None = None
) -> Iterator[Source | Problem]:
    """As `sources`, for a file's content."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    return _read(io.BytesIO(data), name, tuple(heroes), tz)


def sources_of(
    files: Iterable[File], heroes: Iterable[str] = (), tz: str | None = None
) -> Iterator[Source | Problem]:
    """Read `files` in flat memory. Neighbours in one zip share the work of opening it."""
    heroes = tuple(heroes)
    for (path, trail), neighbours in groupby(files, lambda file: (file.path, file.trail[:-1])):
        with ExitStack() as stack:
            archive = None
            for file in neighbours:
                try:
                    if file.trail:
                        archive = archive or stack.enter_context(archives.opened(path, trail))
                        stream = archives.open_member(archive, file.trail[-1])
                    elif path == STANDARD_INPUT:
                        stream = sys.stdin.buffer
                    else:
                        stream = open(path, "rb")  # noqa: PTH123, SIM115
                except archives.DAMAGE as error:
                    yield failure(file.name, error)
                    continue
                try:
                    yield from _read(stream, file.name, heroes, tz, bool(file.trail))
                finally:
                    if path != STANDARD_INPUT:
                        stream.close()


def _sources_or_problems(
    listed: Iterable[File | Problem], heroes: tuple[str, ...], tz: str | None
) -> Iterator[Source | Problem]:
    for are_files, found in groupby(listed, lambda each: isinstance(each, File)):
        if are_files:
            yield from sources_of((each for each in found if isinstance(each, File)), heroes, tz)
        else:
            yield from (each for each in found if isinstance(each, Problem))


def _read(
    stream: IO[bytes], name: str, heroes: tuple[str, ...], tz: str | None, packed: int = 0
) -> Iterator[Source | Problem]:
    """`packed` is how many zips and mails hold this file; nested zips count as one."""
    failures: list[Problem] = []
    blocks = _blocks(stream, name, failures)
    head = next(blocks, b"")
    if archives.is_zip(head) and packed > 1:
        yield Problem(name, 1, "too_large", "a zip in a mail in a zip; unpack it first")
    elif archives.is_zip(head):
        with archives.seekable(stream, head) as copy:
            for each in archives.members(copy, name):
                if isinstance(each, Problem):
                    yield each
                else:
                    with each.archive.open(each.info) as member:
                        yield from _read(member, name + each.name, heroes, tz, packed + 1)
    elif what := not_text(head):
        yield Problem(name, 1, "no_hands", what)
    elif packed <= 1 and mail.is_packed_mail(head):
        data = head + b"".join(islice(blocks, limits.DOCUMENT // _BLOCK + 1))
        yield from _read_mail(data, name, heroes, tz, packed)
    elif not failures:
        yield from split(decode(chain([head], blocks)), name, heroes, tz)
    yield from failures


def _read_mail(
    data: bytes, name: str, heroes: tuple[str, ...], tz: str | None, packed: int
) -> Iterator[Source | Problem]:
    if len(data) > limits.DOCUMENT:
        yield Problem(name, 1, "too_large", f"mail is read up to {limits.DOCUMENT:,} bytes")
        return
    try:
        parts = list(mail.parts(data))
    except (RecursionError, ValueError):
        yield Problem(name, 1, "bad_file", "the mail is damaged; save its text and attachments")
        return
    # A covering letter or a logo is no problem, so long as some part has hands.
    without_hands = []
    for part, content in parts:
        found = _read(io.BytesIO(content), f"{name}/{part}", heroes, tz, packed + 1)
        first = list(islice(found, 2))
        if len(first) == 1 and isinstance(first[0], Problem) and first[0].kind == "no_hands":
            without_hands += first
        else:
            yield from chain(first, found)
    if len(without_hands) == len(parts):
        yield from without_hands or [Problem(name, 1, "no_hands", "the mail has no plain text")]


def _blocks(stream: IO[bytes], name: str, failures: list[Problem]) -> Iterator[bytes]:
    """The bytes that can be read. A failure ends them, and is added to `failures`."""
    try:
        yield from iter(partial(stream.read, _BLOCK), b"")
    except archives.DAMAGE as error:
        failures.append(failure(name, error))
