"""The record: the original text of every hand and summary, and what was last made of it."""

from collections.abc import Mapping
from dataclasses import fields

import pyarrow as pa

from handlab.model.source import Options, Source
from handlab.store.arrow_columns import from_columns

# These must last. A rebuild reads no others, and to change or drop one is a new format version.
LASTING = pa.schema(
    [
        ("hand_key", pa.string()),
        ("owner", pa.string()),
        # False for a further text under a key: it is kept, and nothing is derived from it.
        ("in_use", pa.bool_()),
        ("format", pa.string()),
        ("text", pa.string()),
        ("file", pa.string()),
        ("line", pa.int64()),
        ("context", pa.string()),
        ("heroes", pa.list_(pa.string())),
        ("tz", pa.string()),
        ("path", pa.string()),
        ("corrected_by", pa.string()),
    ]
)
SCHEMA = pa.schema(
    [
        *LASTING,
        ("is_summary", pa.bool_()),
        # In handlab's notation, and not simulated.
        ("is_typed", pa.bool_()),
        ("site", pa.string()),
        ("hand_id", pa.string()),
        ("time", pa.timestamp("us", "UTC")),
        ("time_assumed", pa.bool_()),
        ("hero", pa.string()),
        # A summary has one only if it could not be read.
        ("verdict", pa.string()),
        ("problem_kind", pa.string()),
        ("problem_line", pa.int64()),
        ("problem_message", pa.string()),
    ]
)
# Files of release 0.1 lack these, which then count as missing.
OPTIONAL = ("path", "corrected_by")
SOURCE_COLUMNS = [field.name for field in fields(Source)]


def sources(rows: pa.Table) -> list[Source]:
    """From rows of the record that have `SOURCE_COLUMNS`."""
    columns = [name for name in SOURCE_COLUMNS if name in rows.column_names]
    return [
        Source(**row | {"heroes": tuple(row["heroes"])}) for row in rows.select(columns).to_pylist()
    ]


def with_options(rows: pa.Table, options: Mapping[int, Options]) -> pa.Table:
    """The same rows, with other options in those of these numbers."""
    for name in Options._fields:
        values = rows[name].to_pylist()
        for row, given in options.items():
            values[row] = getattr(given, name)
        column = from_columns({name: values}, pa.schema([SCHEMA.field(name)]))[name]
        rows = rows.set_column(SCHEMA.get_field_index(name), SCHEMA.field(name), column)
    return rows
