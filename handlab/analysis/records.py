"""A frame's rows as plain values, for whatever lays them out. Importing this loads no pandas."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Record = Mapping[str, Any]


def records(frame: "pd.DataFrame") -> list[Record]:
    """Each row by its column names, with None for whatever is missing."""
    values = frame.to_numpy(object, copy=True)
    values[frame.isna().to_numpy()] = None
    return [dict(zip(frame.columns, row, strict=True)) for row in values]
