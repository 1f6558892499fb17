"""Makes a store of any size from a small real one, without importing the hands again.

Each copy of a hand gets a new key, id and time, and its cards are swapped through a shuffled deck,
so that the large store has as many distinct boards as a real one. The results no longer follow from
the cards: such a store serves for timing and for nothing else.
"""

import random
import re
from datetime import timedelta

import pyarrow as pa
import pyarrow.compute as pc

from handlab.model.cards import DECK
from handlab.store.keys import digest
from handlab.store.parts import PART_ROWS
from handlab.store.store import Store
from handlab.store.transaction import begin

Tables = dict[str, pa.Table]

_CARD = re.compile(r"[2-9TJQKA][cdhs]")
_CARD_COLUMNS = ("board", "cards", "starting_cards")


def multiply(real: Store, large: Store, hands: int) -> None:
    """Fill `large` with parts of the size that an import makes."""
    snapshot = real.snapshot()
    original = {table: snapshot.read(table) for table in snapshot.parts[0].rows}
    keys = original["hands"]["hand_key"].to_pylist()
    first, last = pc.min_max(original["hands"]["time"]).as_py().values()
    length = timedelta(days=(last - first).days + 2)
    with begin(large.folder) as change:
        for start in range(0, hands, PART_ROWS):
            pieces, end = [], min(start + PART_ROWS, hands)
            while start < end:
                copy, offset = divmod(start, len(keys))
                chosen = keys[offset : offset + end - start]
                pieces.append(_copy(original, chosen, copy, copy * length))
                start += len(chosen)
            part = {table: pa.concat_tables(each[table] for each in pieces) for table in original}
            change.parts.append(change.write_part(snapshot.owners[0], part))
        change.commit()


def _copy(original: Tables, keys: list[str], copy: int, later: timedelta) -> Tables:
    swaps = dict(zip(DECK, random.Random(copy).sample(DECK, len(DECK)), strict=True))
    changes = {
        "hand_key": lambda key: digest(key, str(copy)),
        "hand_id": lambda id: f"{copy:04}{id}",
        **dict.fromkeys(_CARD_COLUMNS, lambda text: _CARD.sub(lambda card: swaps[card[0]], text)),
    }
    tables = {}
    for name, rows in original.items():
        rows = rows.filter(pc.is_in(rows["hand_key"], pa.array(keys)))
        for place, column in enumerate(rows.schema):
            if column.name == "time":
                rows = rows.set_column(place, column, pc.add(rows["time"], later))
            elif column.name in changes:
                coded = rows[column.name].combine_chunks().dictionary_encode()
                new = pa.array(map(changes[column.name], coded.dictionary.to_pylist()), column.type)
                rows = rows.set_column(place, column, new.take(coded.indices))
        tables[name] = rows
    return tables
