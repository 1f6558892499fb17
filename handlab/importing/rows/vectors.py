"""Small tools for working out a column of a whole batch of hands at once."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Numbers = NDArray[Any]


def numbers(values: Iterable[int]) -> Numbers:
    return np.fromiter(values, np.int64)


def by_field(names: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> dict[str, list[Any]]:
    """The columns of named tuples whose fields have these names."""
    values = list(chain.from_iterable(rows))
    return {name: values[place :: len(names)] for place, name in enumerate(names)}


def where_known(known: Numbers, values: Numbers) -> pa.Array:
    """The values, and missing ones where they are not `known`."""
    return pa.array(values, mask=~known)


def ratio(part: Numbers, whole: Numbers, known: Numbers) -> pa.Array:
    """Missing where the part is not `known`, or the whole is 0."""
    return where_known(known & (whole != 0), part / np.where(whole, whole, 1))


def at(rows: Numbers, values: Numbers | pa.Array) -> pa.Array:
    """The values in these rows. Row -1 stands for none, and gives a missing value."""
    return pa.array(values).take(where_known(rows >= 0, rows))


def first_rows(sizes: Numbers) -> Numbers:
    """Where each group of rows begins, given their sizes."""
    firsts: Numbers = np.cumsum(sizes) - sizes
    return firsts
