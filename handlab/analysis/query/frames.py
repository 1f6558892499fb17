"""From Arrow to pandas: the one place where exact amounts become floats."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from handlab.model.drawn import Drawn
from handlab.model.money import ONE

Column: TypeAlias = "pd.Series[Any]"
Mask: TypeAlias = NDArray[np.bool_]
Positions: TypeAlias = NDArray[np.intp]

# So many scans' sums are `added` into one, so that many groups do not pile up scan after scan.
MOST_PIECES = 8


class StatTable(Drawn, pd.DataFrame):
    """A DataFrame that prints, below itself, which hands it leaves out."""

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.attrs.get("notes", ())])


def column(values: pa.ChunkedArray, *, nullable: bool = False) -> Column:
    """Amounts as floats. Where a count or a flag may be missing, it has pandas' nullable type."""
    if pa.types.is_decimal(values.type):
        return pd.Series(_floats(values), copy=False)
    if pa.types.is_dictionary(values.type):
        # Arrow's own conversion checks every code, and takes up to four times as long.
        whole = values.combine_chunks()
        codes, labels = whole.indices.fill_null(-1).to_numpy(), whole.dictionary.to_pandas()
        return pd.Series(pd.Categorical.from_codes(codes, labels, validate=False), copy=False)
    types = {pa.bool_(): pd.BooleanDtype(), pa.int32(): pd.Int32Dtype()} if nullable else {}
    result: Column = values.to_pandas(types_mapper=types.get)
    return result


def _floats(decimals: pa.ChunkedArray) -> NDArray[np.float64]:
    amounts, end = np.empty(len(decimals)), 0
    for chunk in filter(len, decimals.chunks):
        # Eighteen digits fit the low half of each 128-bit number. Arrow's own cast is far slower.
        units = np.frombuffer(chunk.buffers()[1], np.int64)[2 * chunk.offset :: 2][: len(chunk)]
        start, end = end, end + len(chunk)
        np.divide(units, ONE, out=amounts[start:end])
    if decimals.null_count:
        amounts[decimals.is_null().to_numpy()] = np.nan
    return amounts


def plain(values: Column) -> Column:
    """Without categories, which are quick to work with but surprise in a user's own code."""
    if not isinstance(values.dtype, pd.CategoricalDtype):
        return values
    labels = values.cat.categories
    if labels.empty:
        labels = pd.Index([""])
    return pd.Series(labels.array.take(values.cat.codes.to_numpy(), allow_fill=True), values.index)


def mask(flags: "Column | Mask") -> Mask:
    """Missing counts as false."""
    if isinstance(flags, np.ndarray):
        return flags
    return flags.to_numpy(dtype=bool, na_value=False)


def coded(codes: ArrayLike, labels: Sequence[str]) -> Column:
    """The label at each code. A code of -1 is missing."""
    return pd.Series(pd.Categorical.from_codes(np.asarray(codes), pd.Index(labels)))


def bands(values: Column, edges: Sequence[int]) -> Column:
    """Each label is a range that the filters take: "<10", "10-15", "15+"."""
    labels = [f"<{edges[0]}", *(f"{low}-{high}" for low, high in pairwise(edges)), f"{edges[-1]}+"]
    return coded(np.where(values.isna(), -1, np.digitize(values, edges)), labels)


def utc(times: Column) -> NDArray[np.datetime64]:
    return times.dt.tz_convert(None).to_numpy("M8[us]")


def taken(values: Column, places: Positions) -> Column:
    return pd.Series(values.array.take(places), copy=False)


def distinct(columns: Sequence[Column]) -> tuple[Positions, Positions]:
    """Number the distinct rows of some columns: each row's number, and each number's first row."""
    key, keys = np.zeros(len(columns[0]), np.int64), 1
    for codes, kinds in map(_codes, columns):
        if keys * kinds >= 1 << 62:
            key, seen = pd.factorize(key)
            keys = len(seen)
        if kinds > 1:
            key *= kinds
            key += codes
            keys *= kinds
    numbers, seen = pd.factorize(key, size_hint=1024)
    first = np.empty(len(seen), np.intp)
    first[numbers[::-1]] = np.arange(len(numbers))[::-1]
    return numbers, first


def grouped(keys: Mapping[str, Column]) -> tuple[Positions, dict[str, Any]]:
    """Each row's number among the distinct values of the keys, and those values by name."""
    group, first = distinct(list(keys.values()))
    return group, {name: plain(key.take(first)).array for name, key in keys.items()}


def _codes(values: Column) -> tuple[NDArray[Any], int]:
    """A number for each value, and how many numbers their range has. No count is negative."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        codes = values.cat.codes.to_numpy()
    elif values.dtype in (np.dtype(bool), np.dtype(np.int32)):
        codes = values.to_numpy()
    elif values.dtype == pd.Int32Dtype():
        codes = values.to_numpy(np.int32, na_value=-1)
    else:
        codes = pd.factorize(values)[0]
    return codes, int(codes.max()) - int(codes.min()) + 1 if len(codes) else 1


def _each_distinct(
    function: Callable[..., object], columns: Sequence[Column]
) -> tuple[list[object], Positions]:
    numbers, first = distinct(columns)
    samples = (values.take(first).astype(object) for values in columns)
    rows = zip(*(each.where(each.notna(), None) for each in samples), strict=True)
    return [function(*row) for row in rows], numbers


def label_rows(label: Callable[..., str | None], *columns: Column) -> Column:
    """`label` of each row, called once for each distinct one. Missing values go in as None."""
    labels, numbers = _each_distinct(label, columns)
    return pd.Series(pd.Categorical(labels).take(numbers))


def match_rows(test: Callable[..., object], *columns: Column) -> Mask:
    """Which rows pass `test`, which is called once for each distinct one."""
    results, numbers = _each_distinct(test, columns)
    return np.array(list(map(bool, results)), bool)[numbers]


def by_group(group: Positions, size: int, amounts: ArrayLike) -> NDArray[np.float64]:
    """The sum of the amounts in each of so many numbered groups. A missing one adds nothing."""
    if isinstance(amounts, pd.Series) and not isinstance(amounts.dtype, np.dtype):
        amounts = amounts.to_numpy(float, na_value=0)
    values = np.asarray(amounts)
    if values.dtype.kind == "f" and (missing := np.isnan(values)).any():
        values = np.where(missing, 0, values)
    return np.bincount(group, values, size).astype(float, copy=False)


def joined(frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The frames one under another. There must be at least one, though it may be empty."""
    every = list(frames)
    return pd.concat([each for each in every if len(each)] or every[:1], ignore_index=True)


def added(pieces: Sequence[pd.DataFrame], keys: Sequence[str]) -> pd.DataFrame:
    """The sums of several scans as one frame, with a row for each value of the keys."""
    if len(pieces) == 1:
        return pieces[0]
    return joined(pieces).groupby(list(keys), dropna=False, sort=False).sum().copy().reset_index()
