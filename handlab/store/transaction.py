"""A change to the store: all of it is committed, or none."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from handlab.model.problem import HandlabError
from handlab.store import derived, notes, record
from handlab.store.folder import GRACE_SECONDS, Folder, new_name
from handlab.store.join_keys import with_join_keys
from handlab.store.manifest import Manifest, PartEntry, TableFile
from handlab.store.notes import Note
from handlab.store.snapshot import Part


class Unwritable(HandlabError):
    """The system refused a write, as to a read-only folder or a full disk."""

    def __init__(self, path: Path, reason: str | None) -> None:
        super().__init__(f"cannot write to the store at {path}: {reason}")
        self.reason = reason


class Transaction:
    """Holds the lock. Its files are on disk as it goes, but no reader sees them before `commit`."""

    def __init__(self, folder: Folder, before: Manifest) -> None:
        self.folder = folder
        self.before = before
        self.layout = before.layout
        self.parts = [Part(folder, entry) for entry in before.parts]
        self.small_files = {(file.table, file.owner): file for file in before.small_files}
        # Files that the manifest does not list, and that are to go with this commit.
        self.discarded: list[str] = []

    def write_part(self, owner: str, tables: Mapping[str, pa.Table]) -> Part:
        """Write a part's files. It is for the caller to put the part into `parts`."""
        for table, rows in tables.items():
            declared = record.SCHEMA if table == "record" else derived.SCHEMAS[table]
            assert rows.schema.equals(declared), f"the rows of {table} do not have its schema"
        # A dry run writes only the record.
        if "hands" in tables:
            tables = with_join_keys(tables)
        files = self.folder.write(new_name(), owner, tables)
        return Part(self.folder, _describe(files, tables["record"]))

    def read_small(self, table: str, owner: str) -> pa.Table | None:
        file = self.small_files.get((table, owner))
        return self.folder.read(file) if file else None

    def write_small(self, table: str, owner: str, rows: pa.Table) -> None:
        """Replace all that the owner has in one of the small tables."""
        self.small_files.pop((table, owner), None)
        if len(rows):
            written = self.folder.write(new_name(), owner, {table: rows})
            self.small_files[table, owner] = written[table]

    def notes(self, owner: str) -> list[Note]:
        rows = self.read_small("notes", owner)
        return [] if rows is None else notes.notes(rows)

    def change_notes(
        self, owner: str, put: Sequence[Note] = (), delete: Sequence[Note] = ()
    ) -> None:
        """A note that is put takes the place of any with its key."""
        if put or delete:
            kept = {note.key: note for note in [*self.notes(owner), *put]}
            for note in delete:
                kept.pop(note.key, None)
            self.write_small("notes", owner, notes.table(kept.values()))

    def move_notes(self, owner: str, new_keys: Mapping[str, str]) -> None:
        """Let notes follow hands whose keys change. None takes the place of another."""
        before = self.notes(owner) if new_keys else []
        taken = {note.key for note in before}
        moves = {}
        for note in before:
            moved = replace(note, subject=new_keys.get(note.subject, note.subject))
            if moved.key not in taken:
                moves[moved.key] = note, moved
                taken.add(moved.key)
        if moves:
            old, new = zip(*moves.values(), strict=True)
            self.change_notes(owner, put=new, delete=old)

    def commit(self, *, purge: bool = False) -> None:
        """With `purge`, no replaced file is kept for earlier readers."""
        parts = [part.entry for part in self.parts]
        after = Manifest(new_name(), self.layout, parts, list(self.small_files.values()))
        if self.before.id and not purge and after == replace(self.before, id=after.id, retired={}):
            return
        live = {file.path for file in after.files()}
        gone = [file.path for file in self.before.files() if file.path not in live]
        gone += [path for path in self.discarded if path not in self.before.retired]
        after.retired = self.before.retired | dict.fromkeys(gone, time.time() + GRACE_SECONDS)
        if purge:
            after.retired = dict.fromkeys(after.retired, 0)
        self.folder.commit(after)


@contextlib.contextmanager
def begin(
    folder: Folder,
    waiting: Callable[[], None] | None = None,
    recover: Callable[[Folder], Manifest] | None = None,
) -> Iterator[Transaction]:
    """Leaving the block without `commit` undoes all. `recover` stands in for a lost manifest."""
    if not recover:
        # Before the lock, whose file must not be left in someone else's folder.
        folder.manifest()
    try:
        with folder.lock(waiting):
            if recover:
                folder.commit(recover(folder))
            folder.tidy()
            try:
                yield Transaction(folder, folder.manifest() or Manifest(layout=derived.layout()))
            finally:
                folder.tidy()
    except OSError as error:
        if error.errno is None:
            raise
        raise Unwritable(folder.path, error.strerror) from error


def _describe(files: dict[str, TableFile], rows: pa.Table) -> PartEntry:
    in_use = rows.select(["is_summary", "verdict", "site", "hand_id"]).filter(rows["in_use"])
    hands = in_use.filter(pc.invert(in_use["is_summary"]))
    ids = {}
    for site in hands["site"].unique().to_pylist():
        ends = pc.min_max(hands["hand_id"].filter(pc.equal(hands["site"], site))).as_py()
        ids[site] = [ends["min"], ends["max"]]
    counts = hands["verdict"].value_counts().to_pylist()
    return PartEntry(
        files,
        verdicts={row["values"]: row["counts"] for row in counts},
        summaries=len(in_use) - len(hands),
        problems=len(rows) - rows["problem_kind"].null_count,
        ids=ids,
    )
