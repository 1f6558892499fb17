"""Finds where hands begin. A format's `start` is tried only where its markers stand."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from handlab.files.text_search import TextSearch, places_of
from handlab.formats.format import Format
from handlab.formats.registry import formats

# How far past its beginning a header's pattern may look.
REACH = 4096

# Indentation and a mail's quote marks.
_MARGIN = re.compile(r"\n[ \t>]+")
# Chat programs set pasted text between these. The closing one may be stuck to the last line.
_FENCE = re.compile(r"```(?:(?<=\n```)\w{0,20}[ \t]*+(?=\n)|[ \t]*+(?=\n\n|\n?\Z))")
# How far into its line a marker may stand, after the name of some app.
_NAME = 64
# A shorter marker is too like any other text to be taken for a cut-off header.
_TELLING = 6


@dataclass(slots=True)
class Start:
    """A header from `at` to `end`; with no format, a code fence, which ends the hand before it."""

    at: int
    end: int
    format: Format | None
    # What stands before it on its line, or the last 200 characters of that.
    margin: str

    @property
    def mid_line(self) -> bool:
        """More than indentation and a mail's quote marks stands before it."""
        return bool(self.margin.strip(" \t>"))


class _Flush:
    """A text with every line's margin taken off, and a line end put before the first."""

    def __init__(self, text: str) -> None:
        padded = "\n" + text
        self.text = _MARGIN.sub("\n", padded)
        # From each of these places on, so many characters are missing.
        self._places, self._missing = [0], [-1]
        if len(self.text) < len(padded):
            for margin in _MARGIN.finditer(padded):
                self._places.append(margin.start() - self._missing[-1])
                self._missing.append(self._missing[-1] + len(margin[0]) - 1)

    def original(self, at: int) -> int:
        """Where the character at `at` stands in the text as it was given."""
        return at + self._missing[bisect_right(self._places, at) - 1]


def find_starts(text: str, begin: int, end: int) -> Iterator[Start]:
    """The starts from `begin` to `end`. Of those that overlap, the earliest and longest wins."""
    flush = _Flush(text)
    found = []
    for format, match in _matches(flush.text):
        at, last = flush.original(match.start()), flush.original(match.end() - 1)
        found.append(Start(at, last + 1, format, text[max(at - 200, 0) : at].rpartition("\n")[2]))
    found.sort(key=lambda start: (start.at, -start.end))
    for start in found:
        if begin <= start.at < end:
            yield start
            begin = start.end


def begins_a_header(line: str) -> bool:
    """Whether `line` could be a header that was cut short."""
    if not any(map(str.isalpha, line)):
        return False
    # "PokerStars Zoom Ha" could, but not "PokerStars Support" at the foot of a mail.
    words = re.findall(r"[A-Za-z]+", line.partition("#")[0])
    for declared, declaring in _marked().items():
        marker = declared.lstrip()
        if len(marker) >= _TELLING and marker.startswith(line[: len(marker)]):
            known = marker + "".join(_start(format).pattern for format in declaring)
            if all(word in known for word in words):
                return True
    return False


def _matches(text: str) -> Iterator[tuple[Format | None, re.Match[str]]]:
    """Each format's `start`, wherever it matches at a marker, or where its line or the text begins.

    Searching all the text for every `start` instead makes an import about 15% slower.
    """
    places = _places(text)
    for format, markers in _markers().items():
        pattern = _start(format)
        if not markers:
            yield from ((format, match) for match in pattern.finditer(text, 1))
            continue
        # A file may have lost its header, and then its first line is all that there is to go by.
        for place in {1}.union(*(places.get(marker, ()) for marker in markers)):
            if match := pattern.match(text, place, place + REACH):
                yield format, match


def _places(text: str) -> dict[bytes, list[int]]:
    """By marker: where it stands, and where its line begins if that is near."""
    # Unlike `str.lower`, this leaves every character in its place.
    lower = text.encode("ascii", "replace").lower()
    line_ends = places_of(ord("\n"), lower)
    places = {}
    for marker, at in _search().find_all(lower).items():
        before = line_ends[line_ends.searchsorted(at, "right") - 1]
        places[marker] = at.tolist() + (before[at - before <= _NAME] + 1).tolist()
    return places


@cache
def _markers() -> dict[Format | None, list[bytes]]:
    """In lower case."""
    markers: dict[Format | None, list[bytes]] = {None: [b"```"]}
    for format in formats().values():
        markers[format] = [marker.lower().encode() for marker in format.markers()]
    return markers


@cache
def _search() -> TextSearch:
    return TextSearch({marker for markers in _markers().values() for marker in markers})


@cache
def _marked() -> dict[str, list[Format]]:
    """By marker as it is spelled, the formats that declare it."""
    marked: dict[str, list[Format]] = {}
    for format in formats().values():
        for marker in format.markers():
            marked.setdefault(marker, []).append(format)
    return marked


@cache
def _start(format: Format | None) -> re.Pattern[str]:
    """With "^" standing for the start of any line."""
    return re.compile(format.start().pattern, re.MULTILINE) if format else _FENCE
