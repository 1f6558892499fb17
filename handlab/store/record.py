"""The record: the original text of every hand and summary, and what was last made of it."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.outcome import Outcome
from handlab.store.arrow_columns import microseconds
from handlab.store.keys import digest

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


def row(owner: str, source: Source, key: str, result: Outcome | Summary) -> tuple[object, ...]:
    """In the order of `SCHEMA`."""
    fault, money_hash = result.fault, None
    if isinstance(result, Summary):
        read: Hand | Summary = result
        hand_id, hero, verdict = "", None, fault.verdict if fault else None
    else:
        read = hand = result.hand
        hand_id, hero, verdict = hand.hand_id, hand.hero, result.verdict
        money_hash = _money_hash(result)
        fault = None if result.counted else fault
    return (
        key, owner, True, source.format, source.text, source.file, source.line,
        source.context, source.heroes, source.tz,
        read is result, read.site, hand_id, read.time and microseconds(read.time),
        read.time_assumed, hero, verdict, money_hash,
        fault and fault.verdict, fault and (fault.line or source.line), fault and fault.message,
    )  # fmt: skip


def _money_hash(outcome: Outcome) -> str:
    """Names and order are left out, for two copies of a hand may differ in those."""
    if outcome.counted:
        amounts = [outcome.pot, *sorted([player.net or 0 for player in outcome.players])]
    else:
        amounts = sorted(event.amount for event in outcome.hand.events if event.amount)
    return digest(repr(amounts))[:10]


def table(rows: Sequence[Sequence[object]], schema: pa.Schema = SCHEMA) -> pa.Table:
    """Rows in the order of the schema's columns."""
    columns = zip(*rows, strict=True) if rows else [()] * len(schema)
    arrays = [_array(values, field.type) for values, field in zip(columns, schema, strict=True)]
    return pa.Table.from_arrays(arrays, schema=schema)


def _array(values: Sequence[object], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:
        return pa.array(map(storable, values), kind)


def storable(value: Any) -> Any:
    """A file name that is not valid UTF-8 reaches Python as text that cannot be encoded."""
    if isinstance(value, list | tuple):
        return [storable(each) for each in value]
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def sources(rows: pa.Table) -> list[Source]:
    """From rows of the record that have `SOURCE_COLUMNS`."""
    columns = (rows[name].to_pylist() for name in SOURCE_COLUMNS)
    return [
        Source(format, text, file, line, context, tuple(heroes), tz)
        for format, text, file, line, context, heroes, tz in zip(*columns, strict=True)
    ]
