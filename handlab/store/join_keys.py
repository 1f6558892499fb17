"""Row numbers that join the files of one part, so that a query never has to match text.

They hold only for the files as written, so every write makes them anew.
"""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from handlab.store.tables import heroes_first

# In seats, actions and pots: the row of the part's `hands` file, from 0.
HAND_ROW = "hand_row"
# In actions: the row of the part's `seats` file.
SEAT_ROW = "seat_row"


def with_join_keys(part: Mapping[str, pa.Table]) -> dict[str, pa.Table]:
    """A part's tables, in the order of their files and with the row numbers as last columns."""
    tables = dict(part)
    for name in ("seats", "actions", "pots"):
        rows = heroes_first(part[name])
        places = pc.index_in(rows["hand_key"], part["hands"]["hand_key"].combine_chunks())
        tables[name] = _with(rows, HAND_ROW, places)
    names = tables["seats"]["player"].unique()
    seats, actors = (_whose(tables[name], names) for name in ("seats", "actions"))
    tables["actions"] = _with(tables["actions"], SEAT_ROW, pc.index_in(actors, seats))
    return tables


def _whose(rows: pa.Table, names: pa.Array) -> pa.Array:
    """One number for each player in each hand."""
    hand = rows[HAND_ROW].to_numpy().astype(np.int64)
    return pa.array(hand * len(names) + pc.index_in(rows["player"], names).to_numpy())


def _with(rows: pa.Table, name: str, places: pa.Array) -> pa.Table:
    assert not places.null_count, f"a row has no {name}"
    return rows.append_column(pa.field(name, pa.int32(), nullable=False), places)
