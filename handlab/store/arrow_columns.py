"""Arrow tables from named rows or columns, in which an amount is a whole number of `Money`."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

AMOUNT = pa.decimal128(18, 4)
TIME = pa.timestamp("us", tz="UTC")
LARGEST_COUNT = 2**31 - 1

# By the column's name. None is missing.
Row = dict[str, Any]
# By name: a list, a numpy array or an Arrow array.
Columns = dict[str, Any]


def from_rows(rows: Sequence[Mapping[str, Any]], schema: pa.Schema) -> pa.Table:
    """A column that a row leaves out is missing there."""
    given = [(field.name, pa.int64() if field.type == AMOUNT else field.type) for field in schema]
    columns = _array(rows, pa.struct(given)).flatten()
    return from_columns(dict(zip(schema.names, columns, strict=True)), schema)


def from_columns(columns: Columns, schema: pa.Schema) -> pa.Table:
    arrays = [_array(columns[field.name], field.type) for field in schema]
    return pa.Table.from_arrays(arrays, schema=schema)


def strings(values: Sequence[str | None]) -> pa.Array:
    return _array(values, pa.string())


def storable(value: Any) -> Any:
    """A file name that is not valid UTF-8 reaches Python as text that cannot be encoded."""
    if isinstance(value, list | tuple):
        return [storable(each) for each in value]
    if isinstance(value, dict):
        return {name: storable(each) for name, each in value.items()}
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _array(values: Any, kind: pa.DataType) -> pa.Array:
    if kind == AMOUNT:
        # Both count ten-thousandths, so the digits stay and only the point moves.
        return pa.array(values, pa.int64()).cast(pa.decimal128(19, 0)).view(AMOUNT)
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:
        return pa.array(storable(values), kind)
