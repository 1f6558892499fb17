"""The record: the original text of every hand and summary, and what was last made of it."""

import pyarrow as pa

from handlab.model.source import Source

# These must last. A rebuild reads no others, and a change in them is a new format version.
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
    ]
)
SCHEMA = pa.schema(
    [
        *LASTING,
        ("is_summary", pa.bool_()),
        ("site", pa.string()),
        ("hand_id", pa.string()),
        ("time", pa.timestamp("us", "UTC")),
        ("time_assumed", pa.bool_()),
        ("hero", pa.string()),
        # A summary has one only if it could not be read.
        ("verdict", pa.string()),
        ("money_hash", pa.string()),
        ("problem_kind", pa.string()),
        ("problem_line", pa.int64()),
        ("problem_message", pa.string()),
    ]
)
SOURCE_COLUMNS = ["format", "text", "file", "line", "context", "heroes", "tz"]


def sources(rows: pa.Table) -> list[Source]:
    """From rows of the record that have `SOURCE_COLUMNS`."""
    return [
        Source(**row | {"heroes": tuple(row["heroes"])})
        for row in rows.select(SOURCE_COLUMNS).to_pylist()
    ]
