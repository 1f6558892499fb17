"""A grammar's terminals as regular expressions: each alone, and many joined into a quick one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

# PLAYER as common.lark has it: the one field that the seat list must confirm.
_PLAYER = "((?#seated).{1,64}?)"
# Takes a seated name's place in a line, so that nothing in the name can be misread.
STAND_IN = "\ue000"

# The parts of a pattern that bear on its groups: escapes and classes hide brackets and bars.
_SYNTAX = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\??|\)(?:\?(?![?+]))?|\|", re.DOTALL)
_ONE_CHARACTER = re.compile(r"\(\?:(?:\\?.|\[[^\]]*\])\)")
_ANY_NAME = ".{1,64}?"
# Most names are one word, which is found without trying each length.
_ONE_WORD_FIRST = "(?:[^ :]{1,64}+|.{1,64}?)"


@dataclass(frozen=True)
class Terminal:
    """One kind of line. Its capture groups are its fields."""

    name: str
    pattern: str
    priority: int

    @classmethod
    def of(cls, name: str, pattern: str, priority: int) -> "Terminal":
        parts = zip(_SYNTAX.findall(pattern), _depths(pattern), strict=False)
        has_bare_branch = ("|", 0) in parts
        return cls(name, f"(?:{pattern})" if has_bare_branch else pattern, priority)

    @cached_property
    def fields(self) -> int:
        return _groups_in(self.pattern)

    @cached_property
    def player(self) -> int:
        """Which field is the PLAYER, from 0; -1 with none."""
        before, player, _ = self.pattern.partition(_PLAYER)
        return _groups_in(before) if player else -1

    @cached_property
    def opening(self) -> str:
        """The pattern as far as the PLAYER, where that is its first field and in no bracket."""
        before = self.pattern.partition(_PLAYER)[0]
        return before + _PLAYER if self.player == 0 and not _depths(before)[-1] else ""

    @cached_property
    def alone(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    @cached_property
    def with_stand_in(self) -> re.Pattern[str]:
        return re.compile(self.pattern.replace(_PLAYER, f"({STAND_IN})"))


class Joined:
    """Terminals as one pattern, those of higher priority first."""

    def __init__(self, terminals: Sequence[Terminal]) -> None:
        # By the group that closes last in a match: the terminal, and the groups of its fields.
        self.by_group: dict[int | None, tuple[Terminal, tuple[int, ...]]] = {}
        self._groups = 0
        # Lines that are alike up to the name look for its end once, not once for each terminal.
        alike: dict[tuple[int, str], list[Terminal]] = {}
        for each in sorted(terminals, key=_precedence):
            alike.setdefault((each.priority, each.opening or each.name), []).append(each)
        branches = "|".join(map(self._branch, alike.values()))
        self.match = re.compile(_quick(branches) or "(?!)").match

    def _branch(self, terminals: list[Terminal]) -> str:
        opening = terminals[0].opening
        shared = (self._groups + 1,) if opening else ()
        self._groups += len(shared)
        endings = []
        for each in terminals:
            first = self._groups + 1
            self._groups += each.fields - len(shared) + 1
            self.by_group[self._groups] = each, (*shared, *range(first, self._groups))
            endings.append(f"{each.pattern.removeprefix(opening)}\\Z()")
        return f"{opening}(?!\\w)(?:{'|'.join(endings)})" if opening else endings[0]


@cache
def joined(*terminals: Terminal) -> Joined:
    """Many points of a hand allow the same lines."""
    return Joined(terminals)


def _precedence(terminal: Terminal) -> tuple[int, int]:
    """Lines that begin with fixed text, then with a seated name, then with any name."""
    named, wild = terminal.pattern.startswith(_PLAYER), terminal.pattern.startswith("(.")
    return -terminal.priority, 1 if named else 2 if wild else 0


def _quick(pattern: str) -> str:
    """It matches the same lines, though a name that could end within a word takes all of it.

    On most lines, `re` is somewhat faster with "(?:x|)" than with "(?:x)?".
    """
    pieces: list[str] = []
    opened, done = [], 0
    for part in _SYNTAX.finditer(pattern):
        pieces += pattern[done : part.start()], part[0]
        done = part.end()
        if part[0][0] == "(":
            opened.append(len(pieces) - 1)
        elif part[0] == ")":
            opened.pop()
        elif part[0] == ")?":
            start = opened.pop()
            group = "".join(pieces[start:])[:-1]
            if not _ONE_CHARACTER.fullmatch(group):
                pieces[start:] = [f"(?:{group}|)"]
    return "".join([*pieces, pattern[done:]]).replace(_ANY_NAME, _ONE_WORD_FIRST)


def _groups_in(pattern: str) -> int:
    return _SYNTAX.findall(pattern).count("(")


def _depths(pattern: str) -> list[int]:
    """How many brackets are open before each part of the pattern's syntax, and at its end."""
    depths = [0]
    for part in _SYNTAX.findall(pattern):
        depths.append(depths[-1] + (part[0] == "(") - (part[0] == ")"))
    return depths
