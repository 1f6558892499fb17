"""A grammar's terminals as regular expressions: each alone, and many joined into a quick one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

# PLAYER as pieces.lark has it: the one field that the seat list must confirm.
_PLAYER = "((?#seated).{1,64}?)"
# Takes a seated name's place in a line, so that nothing in the name can be misread.
STAND_IN = "\ue000"

# The parts of a pattern that bear on its groups: escapes and classes hide brackets and bars.
_SYNTAX = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\??|\)(?:\?(?![?+]))?|\|", re.DOTALL)
_GROUP_NAME = re.compile(r"\(\?P<(\w+)>")
_ONE_CHARACTER = re.compile(r"\(\?:(?:\\?.|\[[^\]]*\])\)")
_ANY_NAME = ".{1,64}?"
# Most names are one word, which is found without trying each length.
_ONE_WORD_FIRST = "(?:[^ :]{1,64}+|.{1,64}?)"


@dataclass(frozen=True)
class Terminal:
    """One kind of line. Its named groups are its fields."""

    name: str
    pattern: str
    priority: int

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return tuple(_GROUP_NAME.findall(self.pattern))

    def fields_of(self, found: re.Match[str]) -> dict[str, str | None]:
        return dict(zip(self.fields, found.groups(), strict=True))

    @cached_property
    def unnamed(self) -> str:
        """The pattern with plain groups, fit to be joined to others."""
        pattern = without_names(self.pattern)
        assert _groups_in(pattern) == len(self.fields), f"{self.name} has a group with no name"
        parts = zip(_SYNTAX.findall(pattern), _depths(pattern), strict=False)
        return f"(?:{pattern})" if ("|", 0) in parts else pattern

    @cached_property
    def player(self) -> str:
        """The field that must be a seated name; empty with none."""
        before, player, _ = self.unnamed.partition(_PLAYER)
        return self.fields[_groups_in(before)] if player else ""

    @cached_property
    def opening(self) -> str:
        """The pattern as far as the PLAYER, where that is its first field and in no bracket."""
        before, player, _ = self.unnamed.partition(_PLAYER)
        return before + player if player and not (_groups_in(before) or _depths(before)[-1]) else ""

    @cached_property
    def alone(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    @cached_property
    def with_stand_in(self) -> re.Pattern[str]:
        return re.compile(self.unnamed.replace(_PLAYER, f"({STAND_IN})"))


def without_names(pattern: str) -> str:
    return _GROUP_NAME.sub("(", pattern)


class Joined:
    """Terminals as one pattern, those of higher priority first."""

    def __init__(self, terminals: Sequence[Terminal]) -> None:
        # By the group that closes last in a match: the terminal, and the groups of its fields.
        self.by_group: dict[int | None, tuple[Terminal, dict[str, int]]] = {}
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
            self._groups += len(each.fields) - len(shared) + 1
            groups = (*shared, *range(first, self._groups))
            self.by_group[self._groups] = each, dict(zip(each.fields, groups, strict=True))
            endings.append(f"{each.unnamed.removeprefix(opening)}\\Z()")
        return f"{opening}(?!\\w)(?:{'|'.join(endings)})" if opening else endings[0]


@cache
def joined(*terminals: Terminal) -> Joined:
    """Many points of a hand allow the same lines."""
    return Joined(terminals)


def _precedence(terminal: Terminal) -> tuple[int, int]:
    """Lines that begin with fixed text, then with a seated name, then with any name."""
    named, wild = terminal.unnamed.startswith(_PLAYER), terminal.unnamed.startswith("(.")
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
