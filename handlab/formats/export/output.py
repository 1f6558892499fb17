"""Puts written hands in a file, whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from handlab.formats.export.targets import Target
from handlab.model.problem import HandlabError

STANDARD_OUTPUT = "-"


def write_hands(texts: Iterator[str], name: str, target: Target) -> int:
    """Returns how many there were. With none, the file is left as it is."""
    first = list(islice(texts, 2))
    if not first:
        return 0
    # A .phh file is one bare hand. Any other PHH file has a table for each.
    tables = target.id == "phh" and not (len(first) == 1 and name.lower().endswith(".phh"))
    with _replacing(name) as file:
        for number, text in enumerate(chain(first, texts), 1):
            file.write(target.gap if number > 1 else "")
            file.write(f"[{number}]\n{text}" if tables else text)
    return number


@contextmanager
def _replacing(name: str) -> Iterator[TextIO]:
    """A draft that takes the file's place only once it is whole."""
    if name == STANDARD_OUTPUT:
        yield sys.stdout
        return
    path = Path(name).expanduser()
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, not replaced. A folder is refused here too.
            with path.open("w", encoding="utf-8", newline="\n") as file:
                yield file
            return
        path = path.resolve()
        draft = path.with_name(f".handlab-{uuid4().hex[:8]}.part")
        try:
            with draft.open("x", encoding="utf-8", errors="replace", newline="\n") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HandlabError(f"cannot write {name}: {error.strerror or error}") from error
