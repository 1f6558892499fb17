"""The files that handlab writes for the user: never into a store, and never over an input."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from handlab.files.listing import AnyPath
from handlab.files.loose_text import is_our_page
from handlab.files.opening import sources
from handlab.model.problem import HandlabError
from handlab.model.source import Source

STANDARD_OUTPUT = "-"


def safe_output(path: AnyPath, inputs: Iterable[AnyPath] = ()) -> Path:
    """`path` with `~` expanded. Refuses one inside any store, or one that the command reads.

    `inputs` are the files and folders that it reads. Links are followed, so no other spelling of
    the same place gets by.
    """
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (`Path` raises for an unknown `~user`)
    real = Path(os.path.realpath(file))
    if store := next(filter(_is_store, (real, *real.parents)), None):
        raise HandlabError(
            f"cannot write {path}: {store} is a store, which only handlab may change;"
            " choose a place outside it"
        )
    if any(_is_read(real, each) for each in inputs) and _is_precious(file):
        raise HandlabError(
            f"cannot write {path}: it is one of the files to read; choose another name"
        )
    return file


def safe_page(path: AnyPath, inputs: Iterable[AnyPath] = ()) -> Path:
    """A `safe_output` for a web page, which never takes the place of a file of hands."""
    file = safe_output(path, inputs)
    if _is_precious(file) and any(isinstance(each, Source) for each in sources(file)):
        raise HandlabError(f"cannot write {path}: it holds hands; choose another name")
    return file


@contextmanager
def writing(path: AnyPath) -> Iterator[TextIO]:
    """A `safe_output` as UTF-8 text, written whole or not at all. `-` is standard output."""
    if os.fspath(path) == STANDARD_OUTPUT:
        yield sys.stdout
        return
    file = safe_output(path)
    try:
        if file.exists() and not file.is_file():
            # A device or a pipe must be written to, not replaced. A folder is refused here too.
            with file.open("w", encoding="utf-8", newline="\n") as stream:
                yield stream
            return
        file = Path(os.path.realpath(file))
        draft = file.with_name(f".handlab-{uuid4().hex[:8]}.part")
        try:
            with draft.open("x", encoding="utf-8", errors="replace", newline="\n") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HandlabError(f"cannot write {path}: {error.strerror or error}") from error


def _is_store(folder: Path) -> bool:
    """Any two of these will do, as a store that is damaged or was copied may lack the third."""
    parts = (".handlab", "manifest.json", "record")
    return sum(os.path.exists(folder / part) for part in parts) >= 2  # noqa: PTH110


def _is_read(file: Path, input: AnyPath) -> bool:
    """Whether `file` is `input` or lies in it."""
    given = Path(os.path.expanduser(input))  # noqa: PTH111
    # A member of a zip is named as if the zip were a folder.
    given = next(filter(os.path.isfile, given.parents), given)
    try:
        return any(map(given.samefile, (file, *file.parents)))
    except OSError:
        return False


def _is_precious(file: Path) -> bool:
    """Whether there is a file to lose. A page of ours may be written anew."""
    if not os.path.isfile(file):  # noqa: PTH113
        return False
    try:
        with file.open("rb") as stream:
            return not is_our_page(stream.read(1000).decode("utf-8", "replace"))
    except OSError:
        return True
