"""The files in a zip and in the zips inside it, within the limits on nesting and expansion."""

import lzma
import shutil
import struct
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from handlab.files import limits
from handlab.model.problem import Problem

# All that `zipfile` raises for a damaged archive, or for a kind of compression that it lacks.
DAMAGE = (
    BadZipFile, OSError, EOFError, NotImplementedError, ValueError, OverflowError,
    struct.error, zlib.error, lzma.LZMAError,
)  # fmt: skip

_LITTER = {
    "__macosx", ".ds_store", ".localized", "icon\r", ".spotlight-v100", ".fseventsd", ".trashes",
    ".trash", "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information",
    ".directory", ".git", ".ipynb_checkpoints", ".dropbox", ".dropbox.cache",
}  # fmt: skip
_OFFICE = {"[Content_Types].xml", "META-INF/manifest.xml"}
# Bytes charged for each member beside its size, so that millions of empty ones reach the limit.
_OVERHEAD = 1000


class Member(NamedTuple):
    """A file in `archive`, which is open only until the listing moves on."""

    # From the outermost zip: "/march.zip/friday.txt".
    name: str
    # Its index in each zip, outermost first. Names will not do, as a zip can repeat one.
    trail: tuple[int, ...]
    archive: ZipFile
    info: ZipInfo


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"))


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that systems and editors leave lying about."""
    return name.lower() in _LITTER or name.startswith(("._", "~$", ".~lock."))


def members(stream: IO[bytes], name: str) -> Iterator[Member | Problem]:
    """Every file in the zip called `name`, in the order of their names."""
    allowance = limits.UNPACKED + limits.EXPANSION * stream.seek(0, 2)

    def inside(
        stream: IO[bytes], within: str, trail: tuple[int, ...]
    ) -> Iterator[Member | Problem]:
        nonlocal allowance
        try:
            archive = ZipFile(stream)
        except DAMAGE as error:
            yield damaged(name + within, error)
            return
        listed = _without_litter(archive)
        if not listed:
            yield Problem(name + within, 1, "no_hands", "the zip is empty")
        elif _OFFICE.intersection(archive.namelist()):
            yield Problem(name + within, 1, "no_hands", "an Office document; save it as plain text")
            return
        for path, number, info in listed:
            member = Member(f"{within}/{path}", (*trail, number), archive, info)
            if info.file_size + _OVERHEAD > allowance:
                yield Problem(name + member.name, 1, "too_large", _TOO_MUCH)
                if allowance < _OVERHEAD:
                    return
                allowance -= _OVERHEAD
                continue
            allowance -= info.file_size + _OVERHEAD
            if info.flag_bits & 1:
                reason = "the zip is encrypted; unpack it with its password first"
                yield Problem(name + member.name, 1, "bad_file", reason)
                continue
            with ExitStack() as stack:
                try:
                    with archive.open(info) as packed:
                        nested = is_zip(packed.read(4))
                    if nested and len(member.trail) < limits.NESTING:
                        inner = stack.enter_context(seekable(archive.open(info)))
                except DAMAGE as error:
                    yield damaged(name + member.name, error)
                    continue
                if not nested:
                    yield member
                elif len(member.trail) < limits.NESTING:
                    yield from inside(inner, member.name, member.trail)
                else:
                    reason = f"zips are nested more than {limits.NESTING} deep; unpack them first"
                    yield Problem(name + member.name, 1, "too_large", reason)

    return inside(stream, "", ())


_TOO_MUCH = (
    f"the zip unpacks to more than the limit of {limits.UNPACKED // 10**6} MB plus "
    f"{limits.EXPANSION} times its own size; if you trust it, unpack it first"
)


@contextmanager
def opened(path: str, trail: tuple[int, ...]) -> Iterator[ZipFile]:
    """The zip at `path`, or the one inside it to which `trail` leads."""
    with ExitStack() as stack:
        archive = stack.enter_context(ZipFile(path))
        for number in trail:
            archive = ZipFile(stack.enter_context(seekable(open_member(archive, number))))
        yield archive


def open_member(archive: ZipFile, number: int) -> IO[bytes]:
    listed = archive.infolist()
    if number >= len(listed) or listed[number].flag_bits & 1:
        raise BadZipFile("it changed while it was being read")
    return archive.open(listed[number])


@contextmanager
def seekable(stream: IO[bytes], head: bytes = b"") -> Iterator[IO[bytes]]:
    """A copy of `head` and the rest of `stream`, on disk if it is large."""
    with SpooledTemporaryFile(max_size=1 << 25) as copy:
        copy.write(head)
        shutil.copyfileobj(stream, copy)
        yield copy


def damaged(name: str, error: Exception) -> Problem:
    if isinstance(error, NotImplementedError):
        reason = "the zip is packed in a way that handlab cannot read; unpack it first"
    else:
        reason = f"the zip is damaged or not fully downloaded ({str(error)[:100] or 'cut short'})"
    return Problem(name, 1, "bad_file", reason)


def _without_litter(archive: ZipFile) -> list[tuple[str, int, ZipInfo]]:
    listed = []
    for number, info in enumerate(archive.infolist()):
        path = info.filename.replace("\\", "/")
        if not path.endswith("/") and not any(map(is_litter, path.split("/"))):
            listed.append((path, number, info))
    return sorted(listed)
