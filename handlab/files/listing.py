"""The files under some paths, those inside zips included, found without reading them."""

import io
import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from handlab.files import archives
from handlab.model.problem import HandlabError, Problem

AnyPath = str | os.PathLike[str]

STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True)
class File:
    """A file that has been found but not read. It can be sent to another process."""

    # For the receipt: "club/march.zip/friday.txt".
    name: str
    # The absolute path, by which a later import knows the file.
    key: str
    # In bytes, unpacked.
    size: int
    # Changes when the content does. Empty where there is no telling.
    signature: str
    # What to open: the file itself, or the outermost zip.
    path: str
    # Its index in each zip that holds it, outermost first.
    trail: tuple[int, ...] = ()

    @property
    def is_stream(self) -> bool:
        """Standard input or a pipe: it can be read once, and only by this process."""
        return not self.signature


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


def failure(name: str, error: Exception) -> Problem:
    """The problem to report when a file or a zip cannot be opened or read."""
    if isinstance(error, OSError) and error.strerror:
        return Problem(name, 1, "bad_file", f"cannot be read: {error.strerror}")
    return archives.damaged(name, error)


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
            yield failure(name, error)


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


def _printable(path: str) -> str:
    """A name on disk need not be valid Unicode, but one in the store must be."""
    return path.encode("utf-8", "backslashreplace").decode()
