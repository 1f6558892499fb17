"""From paths (files, folders, zips, standard input) to the text of each hand in them."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO

from handlab.files import archives, limits, mail
from handlab.files.decoding import decode, not_text
from handlab.files.splitting import split
from handlab.model.problem import HandlabError, Problem
from handlab.model.source import Source

AnyPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
_BLOCK = 1 << 20


@dataclass(frozen=True, slots=True)
class File:
    """A file that has been found but not read. It can be sent to another process."""

    # For the receipt: "club/march.zip/friday.txt".
    name: str
    # The same from whichever folder the command is run.
    key: str
    # In bytes, unpacked.
    size: int
    # Changes when the content does. Empty where there is no telling.
    signature: str
    # What to open: the file itself, or the outermost zip.
    path: str
    # The way to it through zips.
    trail: tuple[int, ...] = ()

    @property
    def is_stream(self) -> bool:
        """Standard input or a pipe: it can be read once, and only by this process."""
        return not self.signature


def sources(
    paths: AnyPath | Iterable[AnyPath], heroes: Iterable[str] = (), tz: str | None = None
) -> Iterator[Source | Problem]:
    """Every hand and summary under `paths`, and a problem for each file that has none."""
    heroes = tuple(heroes)
    for are_files, found in groupby(list_files(paths), lambda each: isinstance(each, File)):
        if are_files:
            yield from sources_of((each for each in found if isinstance(each, File)), heroes, tz)
        else:
            yield from (each for each in found if isinstance(each, Problem))


def sources_in(
    content: str | bytes, name: str = "<text>", heroes: Iterable[str] = (), tz: str | None = None
) -> Iterator[Source | Problem]:
    """As `sources`, for a file's content."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    return _read(io.BytesIO(data), name, tuple(heroes), tz)


def list_files(paths: AnyPath | Iterable[AnyPath]) -> Iterator[File | Problem]:
    """The files under `paths`, those in zips included, reading only the first bytes of each."""
    names = [
        os.fspath(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
    names = [os.path.expanduser(name) for name in names]  # noqa: PTH111
    for name in names:
        if name != STANDARD_INPUT and not os.path.lexists(name):
            raise HandlabError(f"no such file or folder: {_printable(name)}")
    return chain.from_iterable(map(_walk, names))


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
                    yield _failure(file.name, error)
                    continue
                try:
                    yield from _read(stream, file.name, heroes, tz, bool(file.trail))
                finally:
                    if path != STANDARD_INPUT:
                        stream.close()


def _walk(top: str) -> Iterator[File | Problem]:
    if top == STANDARD_INPUT:
        yield File("<stdin>", top, 0, "", top)
        return
    # Links are followed, but into no folder twice, so a loop of them ends.
    seen = set()
    waiting = [(top, str(Path(top).absolute()))]
    while waiting:
        path, absolute = waiting.pop()
        name = _printable(path)
        try:
            status = os.stat(path)  # noqa: PTH116
            if stat.S_ISREG(status.st_mode):
                yield from _listed(name, absolute, status)
            elif stat.S_ISDIR(status.st_mode):
                real = os.path.realpath(path)
                if real not in seen:
                    seen.add(real)
                    waiting += [
                        (entry.path, real + os.sep + entry.name)
                        for entry in sorted(os.scandir(path), key=lambda e: e.name, reverse=True)
                        if not archives.is_litter(entry.name)
                    ]
            elif path == top:
                yield File(name, name, 0, "", path)
            else:
                yield Problem(name, 1, "no_hands", "a pipe or a device, not a file")
        except OSError as error:
            yield _failure(name, error)


def _listed(name: str, path: str, status: os.stat_result) -> Iterator[File | Problem]:
    key = _printable(path)
    with open(path, "rb", buffering=0) as stream:  # noqa: PTH123
        if not archives.is_zip(stream.read(4)):
            yield File(name, key, status.st_size, f"{status.st_size}:{status.st_mtime_ns}", path)
            return
        for each in archives.members(io.BufferedReader(stream), name):
            if isinstance(each, Problem):
                yield each
            else:
                size = each.info.file_size
                signature = f"{size}:crc{each.info.CRC}"
                yield File(name + each.name, key + each.name, size, signature, path, each.trail)


def _read(
    stream: IO[bytes], name: str, heroes: tuple[str, ...], tz: str | None, packed: int = 0
) -> Iterator[Source | Problem]:
    """`packed` counts the zips and mails around the file, the zips in one another as one."""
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
        failures.append(_failure(name, error))


def _failure(name: str, error: Exception) -> Problem:
    if isinstance(error, OSError) and error.strerror:
        return Problem(name, 1, "bad_file", f"cannot be read: {error.strerror}")
    return archives.damaged(name, error)


def _printable(path: str) -> str:
    """A name on disk need not be valid Unicode, but one in the store must be."""
    return path.encode("utf-8", "backslashreplace").decode()
