"""A store's files on disk, and the order of steps that keeps them whole through any crash.

A new file is written into a hidden folder, then named in the manifest, and only then moved into
its table's folder. A replaced file goes the other way, and stays a while for readers that began
earlier. Readers look in both places. So a table's folder never holds an uncommitted row, and
`tidy` can finish or undo whatever a crash left half done.
"""

import contextlib
import os
import re
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from handlab.model.problem import HandlabError
from handlab.store import tables
from handlab.store.join_keys import HAND_ROW, SEAT_ROW
from handlab.store.manifest import FORMAT_VERSION, Manifest, NewerFormat, TableFile, checksum

MANIFEST = "manifest.json"
HIDDEN = ".handlab"
NAME = r"\d{8}T\d{6}-[0-9a-f]{12}"
# No spare file ends in .parquet, so that not even a glob of the whole store finds it.
_SPARE = re.compile(rf"(\w+)\.({NAME})\.spare")
_OWN_PATH = re.compile(rf"(\w+)/({NAME})\.parquet")
_LITTER = {HIDDEN, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}

# How long a snapshot outlives the commit that replaces its files.
GRACE_SECONDS = 30 * 60
# The record is read a hand at a time, so its row groups are small.
_RECORD_GROUP = 1_000
_ENCODERS = 2
# Windows refuses to move a file while it is read, and to read it while it is moved. Either is soon
# over, so a step that is refused there is tried again after each of these seconds.
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.5, 1) if os.name == "nt" else ()
# Row numbers, which take little room as differences.
_RISING = (HAND_ROW, SEAT_ROW)
# These differ from hand to hand, so a dictionary would only make them larger and slower.
_UNREPEATED = {"text", "hand_key", "hand_id", "line", "time", *_RISING}
# Statistics cost time for each value. By these, readers can pass over row groups or files, or see
# without reading a column that none of it is missing.
_BOUNDED = {"is_hero", "time", "hero", "net", "net_bb", "ev_net"}

_T = TypeVar("_T")


class Damaged(HandlabError):
    """A file of the store is missing, or is not as it was written."""


class Busy(HandlabError):
    """Another writer held the lock for longer than this one would wait."""


def new_name() -> str:
    return time.strftime("%Y%m%dT%H%M%S-", time.gmtime()) + secrets.token_hex(6)


class Folder:
    """Reading needs no lock. Writing, committing and tidying need `lock`."""

    def __init__(self, path: Path, patience: float | None = None) -> None:
        self.path = path
        self._patience = -1 if patience is None else patience
        self.hidden = path / HIDDEN
        self._checked: set[tuple[TableFile, int]] = set()

    def manifest(self) -> Manifest | None:
        """None where there is no store yet. Refuses a folder that holds something else."""
        if self.path.is_file():
            raise HandlabError(f"{self.path} is a file, not a store's folder")
        # The listing comes first, for a first commit may come between the two steps.
        try:
            names = {entry.name for entry in self.path.iterdir()}
        except FileNotFoundError:
            return None
        except NotADirectoryError:
            raise HandlabError(f"{self.path} is within a file, not a folder") from None
        if not names - _LITTER:
            return None
        try:
            return Manifest.parse(_patiently((self.path / MANIFEST).read_bytes))
        except NewerFormat as newer:
            raise HandlabError(
                f"the store at {self.path} has format {newer}, and this handlab reads up to"
                f" format {FORMAT_VERSION}; upgrade handlab"
            ) from None
        except (FileNotFoundError, IsADirectoryError, ValueError):
            if self.own_paths("record"):
                raise Damaged(
                    f"{self.path / MANIFEST} is damaged or missing; `handlab rebuild --salvage`"
                    " makes a new one"
                ) from None
        raise HandlabError(
            f"{self.path} holds something other than a handlab store; use a new or empty folder"
        )

    def own_paths(self, table: str = "*") -> list[str]:
        """The files in the tables' folders that are named as we name them."""
        found = (f"{path.parent.name}/{path.name}" for path in self.path.glob(f"{table}/*.parquet"))
        return sorted(filter(_OWN_PATH.fullmatch, found))

    def content(self, file: TableFile) -> pa.Buffer | None:
        """The file's bytes as they are now, unchecked; None if it is missing."""
        with contextlib.suppress(Damaged), _patiently(lambda: self._find(file))[0] as stream:
            return stream.read_buffer()
        return None

    @contextlib.contextmanager
    def parquet(self, file: TableFile, **options: object) -> Iterator[pq.ParquetFile]:
        with self._open(file) as stream:
            yield pq.ParquetFile(stream, **options)

    def read(
        self, file: TableFile, columns: Sequence[str] | None = None, filters: object = None
    ) -> pa.Table:
        names = None if columns is None else list(columns)
        with self._open(file) as stream:
            if filters is None:
                return pq.ParquetFile(stream).read(names)
            return pq.read_table(stream, columns=names, filters=filters)

    @contextlib.contextmanager
    def _open(self, file: TableFile) -> Iterator[pa.NativeFile]:
        """Checks all of it, once: Parquet's own checksums miss headers that change the figures."""
        stream, changed = _patiently(lambda: self._find(file))
        with stream:
            if (file, changed) not in self._checked:
                if checksum(stream.read_buffer()) != file.crc32:
                    raise self._damaged(file, "is damaged")
                self._checked.add((file, changed))
            yield stream

    @contextlib.contextmanager
    def lock(self, waiting: Callable[[], None] | None = None) -> Iterator[None]:
        """One writer at a time. The system lets go of a dead writer's lock."""
        from filelock import FileLock, Timeout

        self.hidden.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.hidden / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            if waiting:
                waiting()
            try:
                lock.acquire(timeout=self._patience)
            except Timeout:
                raise Busy("the store is busy: another handlab is writing to it") from None
        try:
            yield
        finally:
            lock.release()

    def write(self, name: str, owner: str, rows: Mapping[str, pa.Table]) -> dict[str, TableFile]:
        """A new file for each table, which nobody sees until a manifest names it."""
        files = {}
        # So that no thread is left alone with a large table at the end.
        largest_first = sorted(rows, key=lambda table: -rows[table].get_total_buffer_size())
        # Encoding leaves the interpreter free, so at an import's end it can use the idle cores.
        with ThreadPoolExecutor(_ENCODERS) as pool:
            jobs = {pool.submit(_encoded, table, rows[table]): table for table in largest_first}
            for job in as_completed(jobs):
                table, data = jobs.pop(job), job.result()
                files[table] = TableFile(table, name, owner, len(rows[table]), checksum(data))
                _write_through(self._spare(files[table].path), data)
        return {table: files[table] for table in rows}

    def commit(self, manifest: Manifest) -> None:
        """The one step that changes what readers see."""
        spares = self._spares()
        manifest.retired = {
            path: until
            for path, until in manifest.retired.items()
            if path in spares or (self.path / path).exists()
        }
        draft = self._spare(f"manifest/{manifest.id}.parquet")
        _write_through(draft, manifest.dump())
        _sync_folder(self.hidden)
        _patiently(lambda: draft.replace(self.path / MANIFEST))
        _sync_folder(self.path)

    def tidy(self) -> None:
        """Put each file where the manifest says that it belongs, and delete what nobody needs."""
        manifest = self.manifest() or Manifest()
        # Readers find a file in either place, so one that will not move can wait for the next tidy.
        with contextlib.suppress(OSError):
            _patiently(lambda: self._tidy(manifest))

    def _tidy(self, manifest: Manifest) -> None:
        """Does all that it can, and then raises what was refused, if anything."""
        refused: list[OSError] = []

        def attempt(step: Callable[..., None], *paths: Path) -> None:
            try:
                step(*paths)
            except OSError as error:
                refused.append(error)

        for path in sorted(manifest.retired.keys() - self._spares()):
            attempt(_move, self.path / path, self._spare(path))
        live = {file.path for file in manifest.files()}
        for path in sorted(self._spares()):
            if path in live:
                attempt(_move, self._spare(path), self.path / path)
            elif manifest.retired.get(path, 0) <= time.time():
                attempt(Path.unlink, self._spare(path))
        if refused:
            raise refused[0]

    def undeleted(self) -> list[Path]:
        """The files whose time is up, but which `tidy` could not delete.

        Windows neither moves nor deletes a file that another program has open.
        """
        retired = (self.manifest() or Manifest()).retired
        due = [path for path, until in retired.items() if until <= time.time()]
        places = (place for path in due for place in (self.path / path, self._spare(path)))
        return [place for place in places if place.exists()]

    def _spares(self) -> set[str]:
        """The files in the hidden folder, each by the path that it has when live."""
        names = (_SPARE.fullmatch(entry.name) for entry in os.scandir(self.hidden))
        return {"{}/{}.parquet".format(*found.groups()) for found in names if found}

    def _spare(self, path: str) -> Path:
        if not (found := _OWN_PATH.fullmatch(path)):
            raise Damaged(f"{self.path / MANIFEST} names {path!r}, which is no file of a store")
        return self.hidden / "{}.{}.spare".format(*found.groups())

    def _find(self, file: TableFile) -> tuple[pa.NativeFile, int]:
        """The open file, and when it was last changed."""
        # A file moves twice at most, so it cannot dodge all of these.
        for place in (self.path / file.path, self._spare(file.path)) * 2:
            with contextlib.suppress(FileNotFoundError):
                changed = place.stat().st_mtime_ns
                return pa.OSFile(str(place)), changed
        with contextlib.suppress(Damaged):
            if file not in (self.manifest() or Manifest()).files():
                raise HandlabError(f"the store at {self.path} changed while it was read; try again")
        raise self._damaged(file, "is missing")

    def _damaged(self, file: TableFile, how: str) -> Damaged:
        return Damaged(f"{self.path / file.path} {how}; run `handlab verify`")


def _encoded(table: str, rows: pa.Table) -> memoryview:
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        rows.schema,
        compression="zstd",
        use_dictionary=[name for name in rows.column_names if name not in _UNREPEATED],
        column_encoding={
            name: "DELTA_BINARY_PACKED" for name in _RISING if name in rows.column_names
        },
        write_statistics=[name for name in rows.column_names if name in _BOUNDED],
        store_decimal_as_integer=True,
        # With these, the sound row groups of a damaged file can be told from the others.
        write_page_checksum=True,
        write_batch_size=16_384,
    ) as writer:
        for group in tables.row_groups(rows) if table in tables.SCHEMAS else [rows]:
            writer.write_table(group, _RECORD_GROUP if table == "record" else None)
    return memoryview(sink.getvalue())


def _write_through(path: Path, data: bytes | memoryview) -> None:
    with path.open("xb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _sync_folder(path: Path) -> None:
    """Make new names last through a power cut. Windows and some network drives have no way to."""
    with contextlib.suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _move(source: Path, target: Path) -> None:
    if source.exists():
        target.parent.mkdir(exist_ok=True)
        source.replace(target)


def _patiently(step: Callable[[], _T]) -> _T:
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()
