"""Taking back what was imported: an owner, the hands of some files, or single hands."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

import pyarrow as pa
import pyarrow.compute as pc

from handlab.importing.intake import Intake
from handlab.importing.rebuilding import upgrade
from handlab.model.problem import HandlabError
from handlab.model.source import Source
from handlab.store import imported_files, record
from handlab.store.arrow_columns import strings
from handlab.store.parts import without_hands
from handlab.store.snapshot import Part, Snapshot, where
from handlab.store.store import Store
from handlab.store.transaction import Transaction, begin
from handlab.text.counts import count

_INDEX = ["hand_key", "in_use", "is_summary", "file", "path"]


@dataclass
class Removal:
    """What a removal takes out of the store."""

    hands: int = 0
    summaries: int = 0
    # Texts of hands that stay, because another file has a different text of them.
    copies: int = 0
    notes: int = 0
    # What the counts do not tell, where files had hands in common.
    remarks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        others = [
            (self.summaries, "summary", "summaries"),
            (self.copies, "copy of a hand that stays", "copies of hands that stay"),
            (self.notes, "note, tag or setting", "notes, tags or settings"),
        ]
        *first, last = count(self.hands, "hand"), *(count(*each) for each in others if each[0])
        return f"{', '.join(first)} and {last}" if first else last


def preview(store: Store, owner: str, files: Sequence[str], hands: Sequence[str]) -> Removal:
    """What `remove` would take out."""
    store.require().known_owner(owner)
    if files or hands:
        return _Choice(store, owner, files, hands).removal
    manifest = store.manifest()
    parts = [each for each in manifest.parts if each.files["record"].owner == owner]
    return Removal(
        hands=sum(sum(part.verdicts.values()) for part in parts),
        summaries=sum(part.summaries for part in parts),
        notes=sum(f.rows for f in manifest.small_files if (f.table, f.owner) == ("notes", owner)),
    )


def remove(store: Store, owner: str, files: Sequence[str], hands: Sequence[str]) -> Removal:
    """Delete from the disk the owner's texts that are from these files and of these hands."""
    if not (files or hands):
        removal = preview(store, owner, files, hands)
        store.remove(owner)
        return removal
    store.require().known_owner(owner)
    # An upgrade takes the lock for itself, so it has to come first.
    upgrade(store)
    with begin(store.folder) as change:
        choice = _Choice(store, owner, files, hands)
        choice.take_out(change)
        change.commit(purge=True)
    store.check_deleted(owner)
    return choice.removal


class _Choice:
    """Some rows of one owner's record."""

    def __init__(self, store: Store, owner: str, files: Sequence[str], hands: Sequence[str]):
        self._owner = owner
        snapshot = store.snapshot().of([owner])
        indexes = {part.name: part.read("record", _INDEX) for part in snapshot.parts}
        index = pa.concat_tables([record.SCHEMA.empty_table().select(_INDEX), *indexes.values()])
        self._seen = _seen_files(snapshot)
        origins = index.group_by(["file", "path"]).aggregate([]).to_pylist()
        self._origins = {each for path in files for each in _from(path, origins, self._seen)}
        self._by_file = bool(files)
        self._forgotten = [] if hands else list(map(_is_within, files))
        self._keys = strings([_key(snapshot, id) for id in hands])

        chosen = self._mask(index)
        if hands and not pc.any(chosen).as_py():
            raise HandlabError("no copy of that hand came from that file")
        taken, left = index.filter(chosen), index.filter(pc.invert(chosen))
        stays = pc.is_in(taken["hand_key"], left["hand_key"].combine_chunks())
        gone = taken.filter(pc.and_not(taken["in_use"], stays))
        # The hands that lose the copy in use, and so have to choose among the others.
        self._bereft = taken.filter(pc.and_(taken["in_use"], stays))["hand_key"].to_pylist()
        gone_keys = set(gone["hand_key"].to_pylist())
        self._notes = [note for note in store.notes(owner=owner) if note.subject in gone_keys]
        summaries = pc.sum(gone["is_summary"]).as_py() or 0
        self.removal = Removal(
            hands=len(gone) - summaries,
            summaries=summaries,
            copies=pc.sum(stays).as_py() or 0,
            notes=len(self._notes),
            remarks=self._on_duplicates(len(taken), len(left)) if self._forgotten else [],
        )

    def _is_forgotten(self, file: imported_files.SeenFile) -> bool:
        return any(within(file.key) for within in self._forgotten)

    def _on_duplicates(self, taken: int, left: int) -> list[str]:
        """A text that came twice is stored once, under the file that it first came from."""
        found = Counter[bool]()
        for file in self._seen:
            found[self._is_forgotten(file)] += file.hands + file.summaries
        remarks = []
        if (repeats := found[True] - taken) > 0:
            remarks.append(
                f"What you named had {count(repeats, 'duplicate')} when imported. A hand that"
                " first came from another file stays."
            )
        if taken and found[False] > left:
            remarks.append(
                "Other files had duplicates when imported. If some were of these hands, importing"
                " those files again brings them back."
            )
        return remarks

    def take_out(self, change: Transaction) -> None:
        # Not at the top: only this needs the engine.
        from handlab.importing.batch import read_batches

        again: list[Source] = []
        parts = (self._without(part, change, again) for part in list(change.parts))
        change.parts = list(filter(None, parts))
        intake = Intake(change, self._owner)
        intake.add(read_batches(again, self._owner))
        intake.finish()
        change.change_notes(self._owner, delete=self._notes)
        # Any other file may hold a hand that has gone, so each is read again at its next import.
        kept = [file for file in self._seen if not self._is_forgotten(file)]
        rows = imported_files.stale(imported_files.table(self._owner, kept))
        change.write_small("files", self._owner, rows)

    def _without(self, part: Part, change: Transaction, again: list[Source]) -> Part | None:
        """The part without the chosen rows. The other copies of their hands go to `again`."""
        if part.owner != self._owner:
            return part
        index = part.read("record", _INDEX)
        chosen, bereft = self._mask(index), pc.is_in(index["hand_key"], strings(self._bereft))
        leaving = pc.or_(chosen, bereft)
        if not pc.any(leaving).as_py():
            return part
        others = part.record(where(pc.and_not(bereft, chosen)), record.SOURCE_COLUMNS)
        again += [replace(source, corrected_by=None) for source in record.sources(others)]
        tables = part.whole()
        keys = index.filter(pc.and_(chosen, index["in_use"]))["hand_key"].to_pylist()
        tables = without_hands(tables, keys) | {
            "record": tables["record"].filter(pc.invert(leaving))
        }
        return change.write_part(self._owner, tables) if len(tables["record"]) else None

    def _mask(self, index: pa.Table) -> pa.ChunkedArray:
        of_hands = pc.is_in(index["hand_key"], self._keys)
        if not self._by_file:
            return of_hands
        origins = zip(index["file"].to_pylist(), index["path"].to_pylist(), strict=True)
        of_files = pa.chunked_array([[each in self._origins for each in origins]], pa.bool_())
        return pc.and_(of_files, of_hands) if len(self._keys) else of_files


def _seen_files(snapshot: Snapshot) -> list[imported_files.SeenFile]:
    files = (file for file in snapshot.small_files if file.table == "files")
    return [seen for file in files for seen in imported_files.files(snapshot.folder.read(file))]


def _key(snapshot: Snapshot, id_or_key: str) -> str:
    found = snapshot.find(id_or_key)
    if not found:
        raise HandlabError(f"that owner has no hand with the id or key {id_or_key!r}")
    if len(found) > 1:
        keys = ", ".join(f"{each.hand_key} ({each.file}:{each.line})" for each in found[:10])
        raise HandlabError(f"{len(found)} hands have the id {id_or_key}; give a key: {keys}")
    return found[0].hand_key


def _from(
    given: str, origins: Sequence[dict[str, str]], seen: Sequence[imported_files.SeenFile]
) -> set[tuple[str, str | None]]:
    """The record's pairs of `file` and `path` that are this file, or in this folder or zip."""
    within = _is_within(given)
    by_name = defaultdict(list)
    for file in seen:
        by_name[PurePath(file.key).name].append(file.key)

    def paths(origin: dict[str, str]) -> list[str]:
        """Release 0.1 kept only the name as typed, which is the end of one of the files' paths."""
        if origin["path"] is not None:
            return [origin["path"]] if origin["path"] else []
        typed = PurePath(origin["file"])
        end = tuple(part for part in typed.parts if part != "..")
        return [key for key in by_name[typed.name] if PurePath(key).parts[-len(end) :] == end]

    found = [each for each in origins if paths(each) and all(map(within, paths(each)))]
    # A file that has since moved can be given by its name in the store, as `hands` shows it.
    found = found or [each for each in origins if PurePath(each["file"]).is_relative_to(given)]
    if not found and not any(within(file.key) for file in seen):
        raise HandlabError(f"nothing of that owner's came from {given}")
    return {(each["file"], each["path"]) for each in found}


def _is_within(given: str) -> Callable[[str], bool]:
    top = Path(given).expanduser().resolve()
    return lambda path: Path(path).resolve().is_relative_to(top)
