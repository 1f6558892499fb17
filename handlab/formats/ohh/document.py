"""Open Hand History as JSON: cutting a file into hands, and finding the line of each part."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import Any

from handlab.formats.format import Piece
from handlab.formats.interchange.fields import Fields, canonical
from handlab.formats.remains import looks_like_a_hand
from handlab.model.problem import Fault

# An object of each of these kinds is known by a key that no other has.
_MARKS = ("action", "street", "win_amount", "player_wins", "starting_stack", "bounty_won")
_MARK = re.compile(rf'"({"|".join(_MARKS)})"\s*+:')
_LINE = "(line)"


@cache
def start() -> re.Pattern[str]:
    """The wrapper, in which some programs put an id first; or a hand that has none."""
    return re.compile(
        r'\{\s{0,200}(?:(?:"\w{1,20}" ?: ?(?:"[^"\n]{0,80}"|\d{1,24}),\s{0,200}){0,4}'
        r'"ohh"\s{0,9}:\s{0,200}\{'
        r'|"spec_version"(?=[^{}]{0,1000}?"(?:site_name|network_name|game_number)"))'
    )


def split(text: str) -> Iterator[Piece]:
    """Objects follow one another, on one line or many, alone or in an array."""
    line = 1
    starts = [0, *(found.start() for found in start().finditer(text) if found.start()), len(text)]
    for begin, end in pairwise(starts):
        part = text[begin:end]
        try:
            length = json.JSONDecoder().raw_decode(part)[1]
        except (ValueError, RecursionError):
            length = len(part)
        yield Piece(line, part[:length].rstrip() + "\n")
        rest = part[length:].lstrip(", \t\n")
        if _MARK.search(rest) or looks_like_a_hand(rest):
            # A hand whose beginning is damaged must not go unseen.
            yield Piece(line + part.count("\n", 0, len(part) - len(rest)), rest)
        line += part.count("\n")


class JsonObject(Fields):
    """An object within a hand, with the line at which it stands."""

    def part(self, key: str) -> "JsonObject":
        return self._part(key, self.values.get(key) or {})

    def parts(self, key: str) -> list["JsonObject"]:
        return [self._part(key, value) for value in self.items(key)]

    def without_line(self) -> dict[str, Any]:
        return {key: value for key, value in self.values.items() if key != _LINE}

    def _part(self, key: str, value: object) -> "JsonObject":
        if not isinstance(value, dict):
            raise self.wrong(key, "must hold objects")
        line = value.get(_LINE)
        return JsonObject(value, line if type(line) is int and line > 0 else self.line)


class Document(JsonObject):
    """One hand's object, without its wrapper. Raises `Fault` if it is not JSON."""

    def __init__(self, text: str, line: int) -> None:
        self._text = text
        whole = JsonObject(_parse(text, line), line)
        super().__init__(whole.part("ohh").values if "ohh" in whole.values else whole.values, line)

    def line_of(self, key: str) -> int:
        return self.line + self._text.count("\n", 0, max(self._text.find(f'"{key}"'), 0))


def gist(text: str) -> str:
    """The content, whatever its layout."""
    try:
        return canonical(json.loads(text, parse_float=Decimal))
    except (ValueError, ArithmeticError, RecursionError):
        return " ".join(text.split())


def _parse(text: str, first_line: int) -> dict[str, Any]:
    lines: dict[str, list[int]] = {mark: [] for mark in _MARKS}
    line, at = first_line, 0
    for found in _MARK.finditer(text):
        line += text.count("\n", at, found.start())
        at = found.start()
        lines[found[1]].append(line)
    waiting = {mark: iter(numbers) for mark, numbers in lines.items()}

    def place(value: dict[str, Any]) -> dict[str, Any]:
        # Objects of one kind are decoded in the order in which they stand.
        found = [next(waiting[mark], 0) for mark in _MARKS if mark in value]
        value[_LINE] = found[0] if found else 0
        return value

    try:
        whole = json.loads(text, parse_float=Decimal, object_hook=place)
    except json.JSONDecodeError as error:
        last = text.rstrip().count("\n")
        line = min(error.lineno - 1, last)
        if line == last and text.count("{") > text.count("}"):
            raise Fault("incomplete", "the hand is cut off here", first_line + line) from None
        raise Fault("unreadable", f"not JSON: {error.msg}", first_line + line) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise Fault("unreadable", "a number is too large or a list too deep", first_line) from None
    if not isinstance(whole, dict):
        raise Fault("unreadable", "not an Open Hand History object", first_line)
    return whole
