"""Takes one owner's batches into the store, a part at a time, so that memory stays flat."""

from collections.abc import Iterable
from dataclasses import replace

import pyarrow as pa

from handlab.importing.duplicates import copies, corrections
from handlab.importing.duplicates.copies import Copy
from handlab.importing.duplicates.search import Copies, Search
from handlab.model.source import Options
from handlab.store import record
from handlab.store.parts import PART_ROWS, Tables, joined, without_hands
from handlab.store.snapshot import Part
from handlab.store.transaction import Transaction

_PART_BYTES = 200 << 20


class Intake:
    def __init__(self, change: Transaction, owner: str) -> None:
        self._change = change
        self.owner = owner
        self._batches: list[Tables] = []
        self._rows = self._bytes = 0
        self._earlier = [part for part in change.parts if part.owner == owner]
        # How many texts it has been given.
        self.taken = 0
        # The parts that hold what this intake has added.
        self.added: list[Part] = []
        # How many texts that were in use before have given way to others.
        self.replaced = 0
        # The new key of each typed hand that a correction has given one.
        self.corrected: dict[str, str] = {}
        # Whether a stored text has been given another `--hero` or `--tz`.
        self.options_changed = False

    def add(self, batches: Iterable[Tables]) -> None:
        for batch in batches:
            self._batches.append(batch)
            self._rows += len(batch["record"])
            self._bytes += sum(table.get_total_buffer_size() for table in batch.values())
            self.taken += len(batch["record"])
        if self._rows >= PART_ROWS or self._bytes >= _PART_BYTES:
            self._flush()

    def finish(self) -> None:
        """Write what is left and bring the transaction's list of parts up to date."""
        self._flush()
        others = [part for part in self._change.parts if part.owner != self.owner]
        self._change.parts = [*others, *self._earlier, *self.added]
        self._change.move_notes(self.owner, self.corrected)

    def _flush(self) -> None:
        batches, self._batches = self._batches, []
        self._rows = self._bytes = 0
        if not any(len(batch["record"]) for batch in batches):
            return
        new = pa.concat_tables(batch["record"] for batch in batches)
        corrected = corrections.under_other_keys(new, self._earlier)
        self.corrected |= corrected

        search = Search(new, corrected)
        stored = {part: search.in_part(part) for part in [*self._earlier, *self.added]}
        known = [copy for found in stored.values() for copy in found.values()]
        for copy in known:
            if copy.hand_key in corrected:
                copy.source = replace(copy.source, corrected_by=corrected[copy.hand_key])
        arrivals = search.in_new(known)
        rewritten = self._settle(known, list(arrivals.values()), derive="hands" in batches[0])

        earlier = [copy for part in self._earlier for copy in stored[part].values()]
        self.replaced += sum(copy.in_use and copy.dropped for copy in earlier)
        for parts in (self._earlier, self.added):
            parts[:] = [amended for part in parts if (amended := self._amend(part, stored[part]))]
        settled, end = [], 0
        for batch in batches:
            start, end = end, end + len(batch["record"])
            here = {row - start: arrivals[row] for row in range(start, end) if row in arrivals}
            settled.append(_apply(batch, here))
        if part := self._write(joined([*settled, *rewritten])):
            self.added.append(part)

    def _settle(self, known: list[Copy], arrivals: list[Copy], derive: bool) -> list[Tables]:
        """Decide what becomes of each copy. Returns the rows of those that are written anew."""
        given = {copy.hand_key: copy.options for copy in arrivals}
        self.options_changed |= any(
            given.get(copy.hand_key, Options()).over(copy.options) != copy.options for copy in known
        )
        if not (contests := copies.settle([*known, *arrivals])):
            return []
        # Not at the top: most imports have no contest, and leave the engine to their workers.
        from handlab.importing.duplicates.best_copy import decide

        return [decide(contests, self.owner, derive)]

    def _amend(self, part: Part, found: Copies) -> Part | None:
        """A part never changes, so one that loses a hand is written anew."""
        if not any(copy.dropped or copy.new_options for copy in found.values()):
            return part
        return self._write(_apply(part.whole(), found))

    def _write(self, tables: Tables) -> Part | None:
        return self._change.write_part(self.owner, tables) if len(tables["record"]) else None


def _apply(tables: Tables, settled: Copies) -> Tables:
    """The tables without the dropped copies, and with the others' new options."""
    rows = tables["record"]
    if options := {row: copy.new_options for row, copy in settled.items() if copy.new_options}:
        rows = record.with_options(rows, options)
    if not (dropped := {row for row, copy in settled.items() if copy.dropped}):
        return tables | {"record": rows}
    keys = [settled[row].hand_key for row in dropped if settled[row].in_use]
    kept = rows.filter([row not in dropped for row in range(len(rows))])
    return without_hands(tables, keys) | {"record": kept}
