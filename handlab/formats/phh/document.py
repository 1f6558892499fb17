"""PHH as TOML: cutting a file into hands, and finding the line of each field and action."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from typing import Any

from handlab.formats.format import Piece
from handlab.formats.interchange.fields import Fields, canonical
from handlab.formats.remains import looks_like_a_hand
from handlab.model.problem import Fault

_REQUIRED = ("variant", "antes", "starting_stacks", "actions")
# A table of a .phhs file. One whose name has a dot or begins with "_" is a hand's own.
_NAME = r"""[ \t]{0,9}(?!_)(?:[\w-]{1,80}|"[^"\n]{1,200}"|'[^'\n]{1,200}')[ \t]{0,9}"""
_HEADER = rf"(?:\[{_NAME}\]|\[\[{_NAME}\]\])"
_KEY = r"""["']?(\w{1,40})["']?[ \t]{0,40}="""
_STATEMENT = re.compile(rf"^[ \t]*+(?:{_KEY}|{_HEADER}[ \t]*+(?=#|$))", re.MULTILINE)
_LONG_STRING = re.compile(r"(?s)'''.*?'''|" r'""".*?"""')
_ARRAY_GOES_ON = re.compile(r"(?:\s|#.*+)*+[\],]")
_LEADING_HEADER = re.compile(rf"\A[ \t]*+{_HEADER}")
_LOOKS_LIKE_TOML = re.compile(r"""[ \t]*+(?:[\w."'-]{1,200}[ \t]*+=|["'\[\]])|.*(?:'''|\"\"\")""")
_IN_ARRAY = re.compile(
    r"""\#.*|\]|'''(?s:.*?)'''|\"\"\"(?s:.*?)\"\"\"|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+\""""
)
_ERROR_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
# tomllib takes quadratic time over a dotted key.
_LONG_KEY = re.compile(r"^[^=#,\n]{1000}", re.MULTILINE)


def goes_on(start: str) -> bool:
    """Keys come in any order, so one that could begin a document may as well stand inside it."""
    return not start.startswith("[")


def split(text: str) -> Iterator[Piece]:
    """A hand begins at its table's header or, where files were joined, as the keys start again."""
    end = _end_of_toml(text)
    begin, line = 0, 1
    keys: dict[str, None] = {}
    statements = _statements(text[:end])
    for at, statement in enumerate(statements):
        key = statement[1]
        if key is None:
            own_keys = takewhile(bool, (each[1] for each in statements[at + 1 : at + 40]))
            numbered = statement[0].strip(" \t[]").isdigit()
            begins = at > 0 and (numbered or any(each in _REQUIRED for each in own_keys))
        else:
            again = key in keys and key in ("variant", next(iter(keys)))
            begins = again and all(required in keys for required in _REQUIRED)
        if begins:
            yield Piece(line, text[begin : statement.start()].rstrip() + "\n")
            line += text.count("\n", begin, statement.start())
            begin, keys = statement.start(), {}
        if key:
            keys[key] = None
    if begin == 0 and sum(key in keys for key in _REQUIRED) < 2 and not _names_a_variant(text):
        raise Fault("unreadable", "TOML, but not a PHH hand", 1)
    yield Piece(line, text[begin:end].rstrip() + "\n")
    if looks_like_a_hand(text[end:]):
        message = "this looks like part of a hand, but its header is missing or damaged"
        raise Fault("incomplete", message, 2 + text.count("\n", 0, end))


def _statements(text: str) -> list[re.Match[str]]:
    """The keys and tables' headers, without the lines of arrays and strings that look like them."""
    # Quotes pair up only in sound TOML. Elsewhere one stray quote could hide many hands.
    if _LONG_STRING.search(text) and _is_toml(text):
        text = _LONG_STRING.sub(lambda string: "." * len(string[0]), text)
    found = _STATEMENT.finditer(text)
    return [each for each in found if each[1] or not _ARRAY_GOES_ON.match(text, each.end())]


def _is_toml(text: str) -> bool:
    try:
        return not _LONG_KEY.search(text) and bool(tomllib.loads(text))
    except (ValueError, RecursionError):
        return False


def _names_a_variant(text: str) -> bool:
    return re.search(r"""variant["']? {0,9}= {0,9}["'][FNP][A-Z\d/]{1,5}["']""", text) is not None


def _end_of_toml(text: str) -> int:
    """Where other text begins, such as a letter. It must be set off by an empty line."""
    end = at = len(text)
    while at > 0:
        begin = text.rfind("\n", 0, at) + 1
        if _LOOKS_LIKE_TOML.match(text, begin, at):
            break
        if not text[begin:at].strip():
            end = begin
        at = begin - 1
    return end


class Document(Fields):
    """One hand's TOML. Raises `Fault` if it is not TOML."""

    def __init__(self, text: str, line: int) -> None:
        self._text = text
        try:
            super().__init__(_parse(text), line)
        except Fault as fault:
            fault.line += line - 1
            raise

    def line_of(self, key: str) -> int:
        return self.line + self._text.count("\n", 0, self._ends.get(key, 0))

    def action_lines(self) -> list[int]:
        """The line of each entry of `actions`, which must be a list of strings."""
        count, at = len(self.items("actions")), self._ends.get("actions", 0)
        line = self.line_of("actions")
        lines = []
        for token in _IN_ARRAY.finditer(self._text, at):
            if token[0] == "]":
                break
            if token[0][0] != "#":
                line += self._text.count("\n", at, token.start())
                at = token.start()
                lines.append(line)
        return lines if len(lines) == count else [self.line_of("actions")] * count

    @cached_property
    def _ends(self) -> dict[str, int]:
        return {each[1]: each.end() for each in reversed(list(_STATEMENT.finditer(self._text)))}


def without_header(text: str) -> str:
    """A table of a .phhs file as a document of its own. The lines keep their numbers."""
    return _LEADING_HEADER.sub("", text)


def gist(text: str) -> str:
    """A hand is the same hand in a .phh and a .phhs file, whatever its comments and layout."""
    try:
        return canonical(_parse(text))
    except (Fault, RecursionError, ValueError):
        return " ".join(text.split())


def _parse(text: str) -> dict[str, Any]:
    if long_key := _LONG_KEY.search(text):
        raise Fault("unreadable", "not TOML: no key", 1 + text.count("\n", 0, long_key.start()))
    try:
        return tomllib.loads(without_header(text), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = _ERROR_PLACE.search(str(error))
        last = 1 + text.rstrip().count("\n")
        line = min(int(place[1]), last) if place and place[1] else last
        reason = _ERROR_PLACE.sub("", str(error))[:200]
        if line == last and _is_cut_short(text):
            raise Fault("incomplete", "the hand is cut off in this line", last) from None
        raise Fault("unreadable", f"not TOML: {reason}", line) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise Fault("unreadable", "a number is too large or a list too deep", 1) from None


def _is_cut_short(text: str) -> bool:
    """Whether some ending would make TOML of it."""
    for ending in ("]", "']", '"]', "'", '"', "0", "0]", "=0"):
        try:
            tomllib.loads(without_header(text).rstrip() + ending)
        except (ValueError, RecursionError):
            continue
        return True
    return text.count("[") > text.count("]")
