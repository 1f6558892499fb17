"""A store: a folder of Parquet tables, and the way in for readers and writers."""

import contextlib
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from handlab.model.problem import HandlabError
from handlab.store import derived, notes, upkeep
from handlab.store.folder import MANIFEST, Damaged, Folder
from handlab.store.manifest import Manifest
from handlab.store.notes import Note
from handlab.store.snapshot import Part, Snapshot
from handlab.store.transaction import begin
from handlab.store.upkeep import Damage
from handlab.text.arguments import command
from handlab.text.counts import count
from handlab.text.escaping import printable


class Store:
    """Nothing is made on disk until something is first stored."""

    def __init__(
        self, path: str | os.PathLike[str] | None = None, patience: float | None = None
    ) -> None:
        """By default `$HANDLAB_STORE`, or else the user's data folder.

        A write waits for another for `patience` seconds, or by default for as long as it takes.
        """
        chosen = path or os.environ.get("HANDLAB_STORE") or _data_folder()
        self.path = Path(chosen).expanduser().absolute()
        self.folder = Folder(self.path, patience)
        # Called before tables that another release made are read. Making them again takes the
        # readers and the rules, which a store knows nothing of, so a `Lab` supplies this.
        self.upgrade: Callable[[Store], None] | None = None

    @classmethod
    def temporary(cls) -> "Store":
        """Deleted once neither it nor a snapshot of it is in use, or at the latest on exit."""
        store = cls(tempfile.mkdtemp(prefix="handlab-"))
        weakref.finalize(store.folder, shutil.rmtree, store.path, ignore_errors=True)
        return store

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    @property
    def exists(self) -> bool:
        return self.folder.manifest() is not None

    def require(self) -> "Store":
        """For what makes no sense without a store."""
        if not self.exists:
            raise HandlabError(f"there is no store at {self.path}; `handlab import PATH` makes one")
        return self

    def manifest(self) -> Manifest:
        """An empty one where there is no store yet."""
        return self.folder.manifest() or Manifest()

    def snapshot(self) -> Snapshot:
        """The store as it stands now; empty if there is none yet."""
        manifest = self.manifest()
        if derived.is_outdated(manifest) and self.upgrade:
            self.upgrade(self)
            manifest = self.manifest()
        self.check_layout(manifest)
        parts = tuple(Part(self.folder, entry) for entry in manifest.parts)
        return Snapshot(self.folder, manifest.id, parts, tuple(manifest.small_files))

    def check_layout(self, manifest: Manifest) -> None:
        if derived.is_from_later_release(manifest):
            raise HandlabError(
                f"the tables at {self.path} were made by a later release of handlab; upgrade"
                f" handlab, or have {command('rebuild')} make them again with this one"
            )
        if derived.is_outdated(manifest):
            raise HandlabError(
                f"the tables at {self.path} were made by another release of handlab;"
                " `handlab rebuild` makes them again, and loses nothing"
            )

    def owners(self) -> list[str]:
        """Everyone under whose name anything is stored."""
        return sorted({file.owner for file in self.manifest().files()})

    def known_owner(self, owner: str) -> str:
        """The name as given, if anything is stored under it."""
        owners = self.owners()
        if owner not in owners:
            known = ", ".join(owners) or "none"
            raise HandlabError(f"the store has no owner {owner!r}; it has: {known}")
        return owner

    def spelled_owner(self, owner: str) -> str:
        """As the store has it already. Names that differ only in capitals are one owner's."""
        owners = self.owners()
        alike = (each for each in owners if each.casefold() == owner.casefold())
        return owner if owner in owners else next(alike, owner)

    def verify(self) -> list[Damage]:
        """The files that are missing, differ from their checksums, or should not be there."""
        try:
            manifest = self.require().manifest()
        except Damaged:
            state = "damaged" if (self.path / MANIFEST).exists() else "missing"
            return [Damage(MANIFEST, state, derived=False)]
        examined = (upkeep.examine(self.folder, file) for file in manifest.files())
        return [*filter(None, examined), *upkeep.strays(self.folder)]

    def notes(self, kind: str | None = None, owner: str | None = None) -> list[Note]:
        """The user's own data: by owner, then in the order first written."""
        files = self.manifest().small_files
        return [
            note
            for file in sorted(files, key=lambda file: file.owner)
            if file.table == "notes" and owner in (None, file.owner)
            for note in notes.notes(self.folder.read(file))
            if kind in (None, note.kind)
        ]

    def put_notes(self, put: Iterable[Note]) -> None:
        """Add them all in one commit, each in place of any note with its key."""
        self.change_notes(put=list(put))

    def delete_notes(self, delete: Iterable[Note]) -> None:
        """Delete the notes with these keys, in one commit."""
        self.change_notes(delete=list(delete))

    def change_notes(self, put: Sequence[Note] = (), delete: Sequence[Note] = ()) -> None:
        """Both in one commit."""
        owners = sorted({check_owner(note.owner) for note in [*put, *delete]})
        with begin(self.folder) as change:
            for owner in owners:
                change.change_notes(
                    owner,
                    put=[note for note in put if note.owner == owner],
                    delete=[note for note in delete if note.owner == owner],
                )
            change.commit()

    def remove(self, owner: str) -> int:
        """Delete all that belongs to an owner from the disk. Returns how many hands that was."""
        with begin(self.require().folder) as change:
            self.known_owner(owner)
            hands = sum(sum(part.verdicts.values()) for part in change.parts if part.owner == owner)
            change.parts = [part for part in change.parts if part.owner != owner]
            change.small_files = {
                key: file for key, file in change.small_files.items() if file.owner != owner
            }
            change.commit(purge=True)
            for path in upkeep.set_aside_files(self.folder, owner):
                with contextlib.suppress(PermissionError):
                    path.unlink()
        self.check_deleted(owner)
        return hands

    def check_deleted(self, owner: str) -> None:
        """After a removal: raise if the disk may still hold what was removed."""
        said = "the hands no longer count, but they may still be on the disk"
        if stuck := self.folder.undeleted():
            raise HandlabError(
                f"{said}: {count(len(stuck), 'file')} could not be deleted, such as {stuck[0]}."
                " Close the program that has them open; the next import or"
                f" {command('rebuild')} then deletes them"
            )
        unlisted = [self.path / each.file for each in upkeep.strays(self.folder)]
        if others := unlisted + upkeep.set_aside_files(self.folder, owner):
            raise HandlabError(
                f"{said}, in {count(len(others), 'file')} that the store does not use, such as"
                f" {others[0]}. Delete those by hand if nothing in them is needed"
            )


def check_owner(owner: str) -> str:
    if not owner or printable(owner).strip() != owner:
        raise HandlabError(f"{owner!r} cannot be an owner's name")
    return owner


def _data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("handlab", appauthor=False) / "store"
