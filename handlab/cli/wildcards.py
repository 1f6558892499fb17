"""`*.txt` and `%LOCALAPPDATA%` in paths, which Windows' shells leave for the program to expand.

Only paths are expanded: a player may well be called `Ca$$h`.
"""

import glob
import os
import re
from typing import Any

NEEDED = os.name == "nt"
# The parameters that take paths are known by these words in `--help`.
METAVARS = ("PATH", "FILE", "DIR", "FOLDER")


def expanded(context: Any, parameter: Any, value: Any) -> Any:
    """The callback of a parameter that takes a path, or any number of them."""
    if isinstance(value, list | tuple):
        return [match for path in value for match in _matches(os.fspath(path))]
    return value and _with_variables(os.fspath(value))


def _matches(path: str) -> list[str]:
    path = _with_variables(path)
    # Rooms put brackets in file names, and on Windows they are no wildcard.
    pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111
    return sorted(glob.glob(pattern, recursive=True)) or [path]  # noqa: PTH207


def _with_variables(path: str) -> str:
    """Rooms also put stakes such as `$1-$2` in file names, so only `%NAME%` is a variable."""
    return re.sub(r"%(\w[\w()]*)%", lambda name: os.environ.get(name[1], name[0]), path)
