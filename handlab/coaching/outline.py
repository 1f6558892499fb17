"""The layout that chart files and targets files share.

for: cash, 5-6 players      conditions for the sections that follow
[BTN, 40+ bb]               a section
name: value                 an entry, which may go on over indented lines
"""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from handlab.analysis.filters.values import choice, spans, squeezed
from handlab.analysis.query.fields import POSITIONS
from handlab.files import AnyPath
from handlab.files.decoding import decode, not_text
from handlab.games.catalog import GAMES
from handlab.model.problem import HandlabError

# Filters, as `where` takes them.
Conditions = dict[str, object]

_WORDS: dict[str, Conditions] = {
    "all": {},
    **{kind: {"kind": kind} for kind in ("cash", "tournament")},
    "tournaments": {"kind": "tournament"},
    "play money": {"kind": "play"},
    **{limit: {"limit": limit} for limit in ("NL", "PL", "FL")},
    **{game: {"game": game} for game in GAMES},
    "in position": {"in_position": True},
    "out of position": {"in_position": False},
    "heads-up": {"multiway": False},
    "multiway": {"multiway": True},
}
_SEATS = {"BU": "BTN", "button": "BTN", "cutoff": "CO", "hijack": "HJ", "lojack": "LJ"}
_EXAMPLES = "write one such as 40+ bb, 5-6 players, cash, tournament, omaha or BTN"
_LARGEST = 1 << 20


class FileEntry(NamedTuple):
    name: str
    # The value's text on each of its lines, by line number.
    lines: dict[int, str]

    @property
    def line(self) -> int:
        return min(self.lines)


@dataclass
class FileSection:
    line: int
    heading: str
    # The last `for:` line before it, as written and as read.
    scope: list[str]
    inherited: Conditions
    entries: list[FileEntry] = field(default_factory=list)


@contextlib.contextmanager
def at(path: AnyPath, line: int) -> Iterator[None]:
    """Name the file and line in any refusal."""
    try:
        yield
    except HandlabError as error:
        raise HandlabError(f"{path}:{line}: {error}") from None


def read_sections(path: AnyPath) -> list[FileSection]:
    sections: list[FileSection] = []
    scope: list[str] = []
    inherited: Conditions = {}
    current: FileSection | None = None
    for number, raw in enumerate(_text(path).splitlines(), 1):
        line = raw.partition("#")[0].strip()
        name, colon, value = (each.strip() for each in line.partition(":"))
        if not line:
            continue
        with at(path, number):
            if line.startswith("["):
                if not line.endswith("]"):
                    raise HandlabError("end a heading with ], and give it a line to itself")
                current = FileSection(number, " ".join(line[1:-1].split()), scope, inherited)
                sections.append(current)
            elif colon and name.lower() == "for":
                scope = [word.strip() for word in value.split(",")]
                inherited, current = conditions(scope), None
            elif current is None:
                raise HandlabError(f"put a heading in brackets above {line[:40]!r}")
            elif current.entries and _goes_on(raw, name, colon):
                current.entries[-1].lines[number] = line
            elif colon:
                current.entries.append(FileEntry(name, {number: value}))
            else:
                raise HandlabError(
                    f"write {line[:40]!r} as name: value, or indent it to continue the line above"
                )
    if not sections:
        raise HandlabError(f"{path} has no sections; each starts with a heading in brackets")
    for section in sections:
        if not section.entries:
            raise HandlabError(f"{path}:{section.line}: nothing follows [{section.heading}]")
    return sections


def conditions(words: Iterable[str]) -> Conditions:
    found: Conditions = {}
    for word in filter(None, map(str.strip, words)):
        condition = _condition(word)
        if found.keys() & condition.keys():
            raise HandlabError(
                f"{word!r} is a second condition of its kind; join positions as CO/BTN,"
                " and give anything else a section of its own"
            )
        found |= condition
    return found


def for_a_game(found: Conditions) -> Conditions:
    """Where no game is named it is hold'em, and then no-limit unless a limit is."""
    return found if "game" in found else {"game": "holdem", "limit": "NL", **found}


def positions(text: str) -> list[str]:
    """Read "CO/BTN" or "CO BTN"."""
    words = text.replace("/", " ").split()
    for word in words:
        if word.upper() in ("EP", "MP", "LP"):
            raise HandlabError(f"name the seats of {word}, from UTG, UTG+1, LJ, HJ, CO and BTN")
    see = "the positions: UTG, UTG+1, LJ, HJ, CO, BTN, SB and BB"
    return [choice("position", word, POSITIONS, _SEATS, see) for word in words]


def _condition(word: str) -> Conditions:
    for known, condition in _WORDS.items():
        if squeezed(word) == squeezed(known):
            return condition
    if match := re.fullmatch(r"(?i)(.*\d\+?)\s*bb(\+?)", word):
        depth = match[1] + match[2]
        if re.fullmatch(r"[\d.]+", depth):
            raise HandlabError(f"stacks are seldom exactly {word}; give a range, as in 80-150 bb")
        spans("a depth", depth)
        return {"effective_stack": depth}
    if match := re.fullmatch(r"(?i)(.+?)\s*players", word):
        spans("a number of players", match[1], whole=True)
        return {"dealt_in": match[1]}
    try:
        return {"position": positions(word)}
    except HandlabError:
        raise HandlabError(f"{word!r} is not a condition; {_EXAMPLES}") from None


def _goes_on(raw: str, name: str, colon: str) -> bool:
    """Entries may be indented too. Unlike a hand with a weight, they are named by a word."""
    return raw[0].isspace() and not (colon and re.fullmatch(r"(\d-?)?[A-Za-z][a-z_ -]{2,}", name))


def _text(path: AnyPath) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise HandlabError(f"cannot read {path}: {error.strerror}") from error
    if what := "it is too long" if len(data) > _LARGEST else not_text(data):
        raise HandlabError(f"{path} is not a short plain text file: {what}")
    return "".join(decode([data])).replace("–", "-")
