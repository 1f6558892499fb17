"""Finds where the hands of any format begin, in a few quick passes for all formats together.

Running every format's `start` over every character would take longer than reading the hands. So a
`start` is tried only where one of its literal beginnings stands. Most beginnings lead up to a "#",
which is rare and quick to find, and they are read backwards from there. Of the others, those with
the same first character share a pass, because `re` skips fast to one known character, but not to
one of several.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from os.path import commonprefix
from re import _parser
from typing import Any, NamedTuple

from handlab.formats.format import Format
from handlab.formats.registry import formats

# How far past its beginning a start may look.
REACH = 4096

_MARGIN = re.compile(r"^[ \t>]+", re.MULTILINE)
# The "^" of "[^...]" is none.
_ANCHOR = re.compile(r"(?<!\[)\^|\$")
_UP_TO_HASH = re.compile(r"([^\n#]+)#")
# Long enough to reach a header's "#", short enough that alternatives do not multiply.
_LONGEST = 32
# Long enough to be rare.
_ENOUGH = 16
# A shorter beginning is too like any other text to be taken for a cut-off header.
_TELLING = 6


@dataclass(slots=True)
class Start:
    at: int
    end: int
    format: Format
    # What stands before it on its line, or the last of that.
    margin: str

    @property
    def mid_line(self) -> bool:
        """More than indentation and a mail's quote marks stands before it."""
        return bool(self.margin.strip(" \t>"))


# Formats that are worth trying at some place, each with its `start`.
_Starts = list[tuple[Format, re.Pattern[str]]]


class _Search(NamedTuple):
    """Finds the places at which some formats' starts are worth trying."""

    # What all its beginnings begin with. A text without it is spared the slower pattern.
    clue: str
    # Its one group is the beginning that it found.
    places: re.Pattern[str]
    starts: _Starts


@dataclass(slots=True)
class _Lead:
    """Some text before a "#": the starts that begin with it, and what may stand before it."""

    starts: _Starts = field(default_factory=list)
    before: dict[str, "_Lead"] = field(default_factory=dict)


def find_starts(text: str, begin: int, end: int) -> Iterator[Start]:
    """The starts from `begin` to `end`. Of those that overlap, the earliest and longest wins."""
    # With this, the first line too follows a line end.
    padded = "\n" + text
    found = []
    for at, starts in _places(padded, begin):
        begins_line = padded[at] == "\n"
        maybe_indented = not begins_line and padded[at - 1] in "\n \t>"
        for format, pattern in starts:
            if match := pattern.match(text, at, at + REACH):
                margin = "" if begins_line else _margin(text, at)
                found.append(Start(at, match.end(), format, margin))
            elif maybe_indented and (start := _indented(text, at, pattern, format)):
                found.append(start)
    found.sort(key=lambda start: (start.at, -start.end))
    for start in found:
        if begin <= start.at < end:
            yield start
            begin = max(start.end, start.at + 1)


def _places(padded: str, begin: int) -> Iterator[tuple[int, _Starts]]:
    """Where beginnings stand, in no order, counted without the padding."""
    leads, searches = _plan()
    sign = begin
    while (sign := padded.find("#", sign + 1)) > 0:
        at, before = sign - 1, leads
        while lead := before.get(padded[at]):
            at -= 1
            before = lead.before
            if lead.starts:
                yield at, lead.starts
    for clue, places, starts in searches:
        if clue in padded:
            for place in places.finditer(padded, begin):
                yield place.start(1) - 1, starts


def begins_a_header(line: str) -> bool:
    """Whether `line` could be a header that was cut short."""
    return any(map(str.isalpha, line[:_ENOUGH])) and any(
        len(text) >= _TELLING and text.startswith(line[: len(text)])
        for format in formats().values()
        for text in (each[:_ENOUGH].lstrip() for each in beginnings(format))
    )


def _margin(text: str, at: int) -> str:
    return text[max(at - 200, 0) : at].rpartition("\n")[2]


def _indented(text: str, at: int, pattern: re.Pattern[str], format: Format) -> Start | None:
    """A start that must begin its line, or spans lines, in indented or quoted text."""
    margin = _margin(text, at)
    if margin.strip(" \t>"):
        return None
    near = text[at : at + 500]
    match = pattern.match(_MARGIN.sub("", near) if ">" in margin else near)
    if not match:
        return None
    # The match ends in the same line of the real text, whatever margins were taken off.
    *before, last = match[0].split("\n")
    lines = near.split("\n")
    length = sum(len(line) + 1 for line in lines[: len(before)])
    return Start(at, at + length + lines[len(before)].find(last) + len(last), format, margin)


@cache
def beginnings(format: Format) -> list[str]:
    """Texts, one of which begins every header of this format. "\\n" is the start of a line."""
    pattern = format.start()
    return sorted(set(_expand(list(_parser.parse(pattern.pattern, pattern.flags)), "")))


@cache
def _plan() -> tuple[dict[str, _Lead], list[_Search]]:
    """What may stand before a "#", by its last character; and the passes for other beginnings."""
    root = _Lead()
    # By the pass: its beginnings, each with whether its case is free.
    texts: dict[str, set[tuple[str, bool]]] = defaultdict(set)
    starts: dict[str, dict[Format, re.Pattern[str]]] = defaultdict(dict)
    for format in formats().values():
        pattern = _start(format)
        any_case = bool(pattern.flags & re.IGNORECASE) or "(?i:" in pattern.pattern
        for text in beginnings(format):
            if not any_case and (words := _UP_TO_HASH.match(text)):
                _add_lead(root, words[1], format, pattern)
                continue
            margin = "\n" if text.startswith("\n") else ""
            head, tail = text[len(margin) :][:1], text[len(margin) + 1 : _ENOUGH]
            for first in sorted({head.lower(), head.upper()}) if any_case else [head]:
                texts[margin or first].add((first + tail, any_case))
                starts[margin or first][format] = pattern
    searches = [_search(key, sorted(texts[key]), list(starts[key].items())) for key in texts]
    return root.before, searches


def _add_lead(lead: _Lead, text: str, format: Format, pattern: re.Pattern[str]) -> None:
    for character in reversed(text):
        lead = lead.before.get(character) or lead.before.setdefault(character, _Lead())
    if (format, pattern) not in lead.starts:
        lead.starts.append((format, pattern))


def _search(first: str, texts: list[tuple[str, bool]], starts: _Starts) -> _Search:
    """For beginnings that share their `first` character, which may be a line end before them."""
    tails = defaultdict(list)
    for text, any_case in texts:
        tail = re.escape(text[1:])
        tails[re.escape(text[:1])].append(f"(?i:{tail})" if any_case else tail)
    places = "|".join(f"{head}(?:{'|'.join(rest)})" for head, rest in tails.items())
    if first == "\n":
        # One test of the first character spares most lines the list of beginnings.
        guard = rf"(?=[ \t>{''.join(tails)}])" if all(tails) else ""
        return _Search(first, re.compile(rf"\n{guard}[ \t>]*+({places})"), starts)
    clue = commonprefix([first if any_case else text for text, any_case in texts])  # noqa: RUF071
    return _Search(clue, re.compile(f"({places})"), starts)


def _start(format: Format) -> re.Pattern[str]:
    """With "^" standing for the start of any line."""
    pattern = format.start()
    if pattern.flags & re.MULTILINE or not _ANCHOR.search(pattern.pattern):
        return pattern
    return re.compile(pattern.pattern, pattern.flags | re.MULTILINE)


def _expand(items: list[Any], so_far: str) -> Iterator[str]:
    """Texts, one of which begins every match of a parsed regular expression."""
    letters = "".join(chr(value) for _, value in takewhile(_is_literal, items))
    so_far += letters
    if len(letters) == len(items) or len(so_far) >= _LONGEST:
        yield so_far[:_LONGEST]
        return
    (operation, value), *rest = items[len(letters) :]
    match operation.name:
        case "AT" if not so_far and value.name.startswith("AT_BEGINNING"):
            yield from _expand(rest, "\n")
        case "AT" | "ASSERT" | "ASSERT_NOT":
            yield from _expand(rest, so_far)
        case "SUBPATTERN":
            yield from _expand([*value[-1], *rest], so_far)
        case "BRANCH":
            for branch in value[1]:
                yield from _expand([*branch, *rest], so_far)
        case "IN" if len(value) <= 4 and all(map(_is_literal, value)):
            for each in value:
                yield from _expand([each, *rest], so_far)
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            least, most, inner = value
            if not so_far.strip() and not least and _is_indent(list(inner)):
                yield from _expand(rest, so_far)
            elif least == most <= _ENOUGH:
                yield from _expand([*list(inner) * least, *rest], so_far)
            else:
                if not least:
                    yield from _expand(rest, so_far)
                once = [*inner, *rest] if most == 1 else list(inner) * min(least or 1, _ENOUGH)
                yield from _expand(once, so_far)
        case _:
            yield so_far


def _is_literal(item: Any) -> bool:
    return bool(item[0].name == "LITERAL")


def _is_indent(items: list[Any]) -> bool:
    return any(items == list(_parser.parse(each)) for each in (" ", r"[ \t]", r"\s"))
