"""Tells when a typed hand is an earlier one, corrected.

A hand without an `Id:` is keyed by its text, so a correction has another key. It is known by having
come into a file as a hand much like it went. The earlier text stays in the record, with that key.
"""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from handlab.formats.notation.words import gist
from handlab.importing.duplicates import copies
from handlab.importing.duplicates.copies import Copy, copies_in, file_name
from handlab.model.source import Source
from handlab.store.arrow_columns import strings
from handlab.store.snapshot import Part, where

# The least share of their lines that two versions of a hand have in common.
_ALIKE = 0.6
_FIRST_RELEASE_WARNING = re.compile(r"this looks like a correction of hand (\w+)")


def under_other_keys(new: pa.Table, stored: Sequence[Part]) -> dict[str, str]:
    """For each stored hand that one of the new rows of the record corrects, the new hand's key."""
    typed = new.filter(new["is_typed"])
    if not len(typed) or not (gone := list(_gone(typed, stored))):
        return {}
    by_likeness = defaultdict(list)
    for copy in copies_in(typed):
        for likeness in _likenesses(copy):
            by_likeness[likeness].append(copy)
    corrected = {}
    for old in gone:
        near = [new for each in _likenesses(old) for new in by_likeness[each]]
        if versions := [new for new in near if _is_new_version(new, old)]:
            best = max(versions, key=lambda new: _share_of_lines(new.source, old.source))
            # A correction with a mistake in it leaves the hand as it was, until that is mended.
            if best.counted or not old.counted:
                corrected[old.hand_key] = best.hand_key
    return corrected


def corrects(new: Copy, old: Copy) -> bool:
    """For two typed texts with one key: whether the user meant `new` to take the place of `old`."""
    if old.counted and not new.counted:
        return False
    if _in_one_file(new.source, old.source):
        # Two texts that stood at one line were never in the file together.
        return new.present and (not old.present or new.place == old.place)
    if _share_of_lines(new.source, old.source) < _ALIKE:
        return False
    return (new.counted, last_saved(new.source)) > (old.counted, last_saved(old.source))


def last_saved(source: Source) -> int:
    """When the text's file was last changed; 0 if it is gone, or was no file of its own."""
    with contextlib.suppress(OSError, ValueError):
        return Path(source.path).stat().st_mtime_ns if source.path else 0
    return 0


def warned_of(stored: Sequence[Part]) -> dict[str, str]:
    """As `under_other_keys`, from a store of release 0.1, which only warned of a correction."""
    corrected = {}
    for row in (row for part in stored for row in part.problems().to_pylist()):
        if warning := _FIRST_RELEASE_WARNING.match(row["message"]):
            corrected[warning[1]] = row["hand_key"]
    for old, new in corrected.items():
        # A hand that was corrected twice goes by its last version.
        for _ in corrected:
            new = corrected.get(new, new)
        corrected[old] = new
    return {old: new for old, new in corrected.items() if old != new}


def _gone(typed: pa.Table, parts: Sequence[Part]) -> Iterator[Copy]:
    """The stored typed hands that are from files of the same names, and not among the new ones."""
    names = set(map(file_name, typed["file"].unique().to_pylist()))
    for part in parts:
        index = part.read("record", ["hand_key", "file", "is_typed", "in_use"])
        files = [file for file in index["file"].unique().to_pylist() if file_name(file) in names]
        related = pc.and_(index["is_typed"], pc.is_in(index["file"], strings(files)))
        absent = pc.invert(pc.is_in(index["hand_key"], typed["hand_key"].combine_chunks()))
        if rows := where(pc.and_(pc.and_(related, absent), index["in_use"])):
            yield from copies_in(part.record(rows, copies.COLUMNS))


def _likenesses(copy: Copy) -> list[tuple[str, str]]:
    """A correction leaves a hand either its number or all but its first line."""
    return [("number", copy.hand_id), ("body", _body(copy.source))]


def _is_new_version(new: Copy, old: Copy) -> bool:
    if not _in_one_file(new.source, old.source):
        return False
    if _body(new.source) == _body(old.source):
        return True
    # With another date and other play too, it is a file that is used again on another night.
    if new.time != old.time and len(_lines(new.source) ^ _lines(old.source)) > 2:
        return False
    return _share_of_lines(new.source, old.source) >= _ALIKE


def _in_one_file(a: Source, b: Source) -> bool:
    """Standard input is another file every time. Release 0.1 kept only the name as typed."""
    if a.path is None or b.path is None:
        return file_name(a.file) == file_name(b.file) and "" not in (a.path, b.path)
    return bool(a.path) and a.path == b.path


def _body(source: Source) -> str:
    lines = gist(source.text).split("\n")[1:]
    return "\n".join(line for line in lines if not line.startswith("id:"))


def _lines(source: Source) -> set[str]:
    return set(gist(source.text).split("\n"))


def _share_of_lines(a: Source, b: Source) -> float:
    ours, theirs = _lines(a), _lines(b)
    return len(ours & theirs) / max(len(ours), len(theirs))
