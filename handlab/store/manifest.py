"""The manifest names a store's live files. Replacing it is the commit."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

# Of the manifest, the notes and the record's lasting columns. See docs/development.md.
FORMAT_VERSION = 1
_FORMAT = "handlab store"


class NewerFormat(Exception):
    """The manifest is ours, and from a later release."""


@dataclass(frozen=True)
class TableFile:
    """One Parquet file. It never changes, and holds one owner's rows."""

    table: str
    name: str
    owner: str
    rows: int
    crc32: str

    @property
    def path(self) -> str:
        """Relative to the store."""
        return f"{self.table}/{self.name}.parquet"


@dataclass(frozen=True)
class PartEntry:
    """A file for each table, and enough about their hands to pass them over unread."""

    files: dict[str, TableFile]
    # Of the hands in use; copies and summaries are left out.
    verdicts: dict[str, int] = field(default_factory=dict)
    summaries: int = 0
    problems: int = 0
    # By site: the least and the greatest hand id, as text.
    ids: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Manifest:
    # Changes with every commit.
    id: str = ""
    # Stands for the schemas and the release of all that is derived; see `derived.layout`.
    layout: str = ""
    parts: list[PartEntry] = field(default_factory=list)
    # The files of the small tables, which belong to no part.
    small_files: list[TableFile] = field(default_factory=list)
    # Files that only an earlier snapshot needs, and when each may go, in seconds since 1970.
    retired: dict[str, float] = field(default_factory=dict)

    def files(self) -> Iterator[TableFile]:
        for part in self.parts:
            yield from part.files.values()
        yield from self.small_files

    def dump(self) -> bytes:
        content = {"format": _FORMAT, "version": FORMAT_VERSION, **vars(self)}
        return json.dumps(content | {"crc32": _checksum(content)}, default=vars).encode() + b"\n"

    @classmethod
    def parse(cls, data: bytes) -> "Manifest":
        """Raises `NewerFormat`, or `ValueError` for what is damaged or no manifest of ours."""
        try:
            content = json.loads(data)
            if content["format"] != _FORMAT:
                raise ValueError("not a handlab manifest")
            if content["version"] > FORMAT_VERSION:
                raise NewerFormat(content["version"])
            if content.pop("crc32") != _checksum(content):
                raise ValueError("the manifest is not as it was written")
            return cls(
                id=content["id"],
                layout=content["layout"],
                parts=[_part(**part) for part in content["parts"]],
                small_files=[TableFile(**file) for file in content["small_files"]],
                retired=dict(content["retired"]),
            )
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError("not a handlab manifest") from error


def checksum(data: bytes | memoryview) -> str:
    """Against accidents, and quick enough for every read."""
    return f"{zlib.crc32(data):08x}"


def _checksum(content: dict[str, Any]) -> str:
    return checksum(json.dumps(content, default=vars).encode())


def _part(files: dict[str, Any], **rest: Any) -> PartEntry:
    return PartEntry({table: TableFile(**file) for table, file in files.items()}, **rest)
