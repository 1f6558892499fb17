"""Arrow columns from numpy's, made straight from their buffers."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

AMOUNT = pa.decimal128(18, 4)
TIME = pa.timestamp("us", tz="UTC")
# Stands for a missing value among 64-bit integers.
MISSING = -(2**63)


def _validity(present: NDArray[np.bool_]) -> pa.Buffer | None:
    return None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))


def _column(kind: pa.DataType, present: NDArray[np.bool_], data: NDArray[np.generic]) -> pa.Array:
    buffers = [_validity(present), pa.py_buffer(np.ascontiguousarray(data))]
    return pa.Array.from_buffers(kind, len(present), buffers)


def strings(values: Sequence[str | None]) -> pa.Array:
    """None is missing. What UTF-8 cannot hold, as in some file names, becomes "?"."""
    try:
        return pa.array(values, pa.string())
    except UnicodeEncodeError:
        return pa.array([value and value.encode(errors="replace") for value in values], pa.string())


def microseconds(time: datetime) -> int:
    return round(time.timestamp() * 1e6)


def integers(values: NDArray[np.int64], kind: pa.DataType) -> pa.Array:
    """Whole numbers, truth values, or microseconds for `TIME`. `MISSING` is missing."""
    present = values != MISSING
    if pa.types.is_boolean(kind):
        return _column(kind, present, np.packbits(values > 0, bitorder="little"))
    return _column(kind, present, values.astype(f"int{kind.bit_width}", copy=False))


def amounts(values: NDArray[np.int64]) -> pa.Array:
    """`Money` as exact decimals. `MISSING` is missing."""
    present = values != MISSING
    low = np.where(present, values, 0)
    return _column(AMOUNT, present, np.stack([low, low >> 63], axis=1))


def floats(values: NDArray[np.float64]) -> pa.Array:
    """NaN is missing."""
    return _column(pa.float64(), ~np.isnan(values), values)


def lists(values: Sequence[Sequence[str]], kind: pa.DataType) -> pa.Array:
    offsets = np.cumsum([0, *map(len, values)], dtype=np.int64)
    items = strings([item for value in values for item in value])
    return pa.ListArray.from_arrays(integers(offsets, pa.int32()), items, type=kind)
