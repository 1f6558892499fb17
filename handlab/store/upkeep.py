"""Finding damage in a store, and saving what can be saved from it."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from handlab.store import record
from handlab.store.folder import Damaged, Folder, new_name
from handlab.store.keys import digest
from handlab.store.manifest import Manifest, PartEntry, TableFile, checksum
from handlab.text.arguments import command

# The tables that cannot be made again.
LASTING = ("record", "notes")
SET_ASIDE = "damaged"
_UNREADABLE = (OSError, UnicodeDecodeError, pa.ArrowException)


class Damage(NamedTuple):
    # Relative to the store.
    file: str
    # "missing", "damaged", "unlisted" (the manifest does not know it) or "left over" (it was
    # replaced, and could not be moved out of its table's folder).
    state: str
    # Whether a plain rebuild mends it.
    derived: bool


def examine(folder: Folder, file: TableFile) -> Damage | None:
    data = folder.content(file)
    if data is not None and checksum(data) == file.crc32:
        return None
    return Damage(file.path, "missing" if data is None else "damaged", file.table not in LASTING)


def strays(folder: Folder) -> list[Damage]:
    """The files in the tables' folders that are not live. Other tools would read them."""
    # The listing comes first, so that a commit between the two steps leaves no file unexplained.
    paths = folder.own_paths()
    manifest = folder.manifest() or Manifest()
    live = {file.path for file in manifest.files()}
    return [
        Damage(path, "left over", derived=True)
        if path in manifest.retired
        else Damage(path, "unlisted", derived=not _is_lasting(path))
        for path in paths
        if path not in live and (folder.path / path).exists()
    ]


def _remedy(damage: Damage) -> str:
    rebuild, salvage = command("rebuild"), command("rebuild --salvage", "lab.rebuild(salvage=True)")
    if damage.state == "left over":
        return (
            "A replaced file has not been moved away, so other tools see its rows twice. Close any"
            f" program that has it open; the next import or {rebuild} then moves it."
        )
    if damage.derived:
        return f"Nothing is lost: {rebuild} makes the tables again from the record."
    if damage.state == "unlisted":
        return (
            "The manifest does not list some hands or notes, as when an older one is put back."
            f" {salvage} brings them back."
        )
    return (
        f"Not all of this can be made again. Restore it from a backup, or run {salvage} and then"
        " import your files again."
    )


def remedies(found: Sequence[Damage]) -> list[str]:
    """Each once. Where a plain rebuild is not enough, it is not advised."""
    lost = not all(each.derived for each in found)
    worst = [each for each in found if not (lost and each.derived) or each.state == "left over"]
    return list(dict.fromkeys(map(_remedy, worst)))


def sound_rows(
    folder: Folder, file: TableFile, schema: pa.Schema, columns: Sequence[str]
) -> Iterator[pa.Table]:
    """The row groups of a damaged file, less those that fail their own checksums."""
    with contextlib.suppress(*_UNREADABLE):
        parquet = _checking(folder.content(file) or b"")
        # A name that damage has changed leaves its column out, and only some may be missing.
        if set(columns) - set(parquet.schema_arrow.names) - set(record.OPTIONAL):
            return
        for group in range(parquet.num_row_groups):
            with contextlib.suppress(*_UNREADABLE):
                rows = parquet.read_row_group(group, columns)
                rows.validate(full=True)
                if all(field == schema.field(field.name) for field in rows.schema):
                    yield rows


def set_aside(folder: Folder, file: TableFile) -> None:
    """Keep a copy of a damaged file, in case better tools can get more out of it."""
    if data := folder.content(file):
        (folder.path / SET_ASIDE).mkdir(exist_ok=True)
        name = f"{digest(file.owner)}-{file.table}-{file.name}"
        (folder.path / SET_ASIDE / name).write_bytes(data)


def set_aside_files(folder: Folder, owner: str) -> list[Path]:
    return sorted((folder.path / SET_ASIDE).glob(f"{digest(owner)}-*"))


def recover_manifest(folder: Folder) -> Manifest:
    """What is left of the manifest, with every lasting file that it does not know."""
    try:
        manifest = folder.manifest() or Manifest()
    except Damaged:
        manifest = Manifest()
    known = {file.path for file in manifest.files()} | manifest.retired.keys()
    for path in folder.own_paths():
        if path in known:
            continue
        # The result is then fit only for a rebuild.
        manifest.layout = ""
        if not _is_lasting(path):
            manifest.retired[path] = 0
        elif (file := _describe(folder.path / path)).table == "record":
            manifest.parts.append(PartEntry({"record": file}))
        else:
            manifest.small_files.append(file)
    manifest.id = new_name()
    return manifest


def _is_lasting(path: str) -> bool:
    return Path(path).parent.name in LASTING


def _describe(path: Path) -> TableFile:
    """A file that cannot be read gets no checksum, and so counts as damaged."""
    data = path.read_bytes()
    owner, rows, crc32 = "", 0, ""
    with contextlib.suppress(*_UNREADABLE, KeyError, IndexError):
        parquet = _checking(data)
        owner, rows = parquet.read(["owner"])["owner"][0].as_py(), parquet.metadata.num_rows
        parquet.read()
        crc32 = checksum(data)
    return TableFile(path.parent.name, path.stem, owner, rows, crc32)


def _checking(data: bytes) -> pq.ParquetFile:
    return pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
