"""Rows as 64-bit numbers, with codes for text.

This runs for every hand of an import. So a row is packed at once, with only the facts that the
replay has, and numpy works out the other columns for a whole batch of hands together.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import count
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handlab.store.arrow_columns import MISSING

Numbers = NDArray[Any]
# By the column's name.
Columns = dict[str, Numbers]
Codes = defaultdict[Any, int]

LARGEST_COUNT = 2**31 - 1


def codes() -> Codes:
    """Numbers each value the first time that it is looked up. None, the first key, is `MISSING`."""
    return defaultdict(count().__next__, {None: MISSING})


class Packed:
    def __init__(self, names: Iterable[str], floats: Collection[str] = ()) -> None:
        self._kinds = {name: "d" if name in floats else "q" for name in names}
        self.pack = Struct("".join(self._kinds.values())).pack
        # Each is what `pack` made of one row.
        self.rows: list[bytes] = []

    def columns(self) -> Columns:
        rows = np.frombuffer(b"".join(self.rows), np.int64).reshape(-1, len(self._kinds))
        kinds = self._kinds.items()
        return {
            name: row.view(kind) for (name, kind), row in zip(kinds, rows.T.copy(), strict=True)
        }


def where_known(known: Numbers, values: Numbers) -> Numbers:
    """The values, and missing ones where they are not `known`."""
    return np.where(known, values, np.nan if values.dtype.kind == "f" else np.int64(MISSING))


def ratio(part: Numbers, whole: Numbers) -> Numbers:
    """Missing where either is, or where the whole is 0."""
    known = (part != MISSING) & (whole != MISSING) & (whole != 0)
    return where_known(known, part / np.where(known, whole, 1))
