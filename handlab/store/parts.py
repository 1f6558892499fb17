"""The rows of a part while they are in memory, and the merging of small parts."""

from collections.abc import Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from handlab.store.arrow_columns import strings
from handlab.store.snapshot import Part
from handlab.store.transaction import Transaction

PART_ROWS = 25_000
# An owner may have this many parts under half size before some are merged.
_SMALL_PARTS = 6

# By name: the record, and each derived table.
Tables = dict[str, pa.Table]


def joined(pieces: Iterable[Tables]) -> Tables:
    first, *rest = pieces
    return {name: pa.concat_tables([first[name], *(each[name] for each in rest)]) for name in first}


def without_hands(tables: Tables, keys: Iterable[str]) -> Tables:
    gone = strings(list(keys))
    return {
        name: rows.filter(pc.invert(pc.is_in(rows["hand_key"], gone)))
        for name, rows in tables.items()
    }


def compact(change: Transaction, owner: str) -> None:
    """Merge the owner's small parts while there are many."""
    while chosen := _to_merge([part for part in change.parts if part.owner == owner]):
        merged = change.write_part(owner, joined(p.whole() for p in change.parts if p in chosen))
        change.parts = [*(part for part in change.parts if part not in chosen), merged]


def _to_merge(parts: Sequence[Part]) -> list[Part]:
    """The smallest, and no part larger than them all together: so few hands are written again."""
    sizes = {part: part.rows["record"] for part in parts}
    small = sorted((part for part in parts if sizes[part] < PART_ROWS // 2), key=sizes.__getitem__)
    if len(small) <= _SMALL_PARTS:
        return []
    chosen, total = small[:2], sizes[small[0]] + sizes[small[1]]
    for part in small[2:]:
        if sizes[part] > total or total + sizes[part] > PART_ROWS:
            break
        chosen.append(part)
        total += sizes[part]
    return chosen
