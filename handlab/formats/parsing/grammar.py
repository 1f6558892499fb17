"""Reads text line by line with a Lark grammar, and hands each line's fields to a listener.

Each terminal is a whole line, and its named groups are its fields. The grammar's rules decide which
lines may come next, so a line costs one match against the terminals allowed at that point.
"""

import ast
import inspect
import re
import sys
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from handlab.formats.parsing.outline import END, Outline, load_lark, outline_of
from handlab.formats.parsing.terminals import STAND_IN, Joined, Terminal, joined, without_names
from handlab.model.money import BadAmount
from handlab.model.problem import Fault

if TYPE_CHECKING:
    from lark import Lark
    from lark.lexer import TerminalDef

_PACKAGE = Path(__file__).parents[2]
# A wheel has the grammars inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"

# A line's fields by name. A field that is not in the line is None.
Fields = dict[str, str | None]


class Listener(Protocol):
    """Gets `on_<terminal>` called for each line, if it has such a method.

    The method is given the fields that its parameters name, or all of them with `**fields`.
    A listener may also have `bystanders`: names that are not seated, but may chat.
    """

    line: int

    @property
    def seats(self) -> Collection[str]: ...


class _Handler(NamedTuple):
    """A listener's method for one terminal: `call(listener, *values)` takes these `fields`."""

    call: Callable[..., None]
    fields: tuple[str, ...]


# What to do when a state's joined pattern matches as one terminal: the state after it, the method
# to call, how many groups hold its values and which, and the group of the player, if any.
_Move = tuple["_State", Callable[..., None] | None, int, tuple[int, ...], int | None]


class _State:
    """A point in a hand's outline, for one class of listener."""

    def __init__(self, owner: type, after: dict[str, int], terminals: list[Terminal]) -> None:
        self.owner = owner
        self.after = after
        self.may_end = END in after
        self.terminals = terminals
        self.usual = joined(*(each for each in terminals if each.priority >= 0))
        self.match = self.usual.match
        # By the group that closes last in a match.
        self.moves: dict[int | None, _Move] = {}

    @cached_property
    def noise(self) -> Joined:
        """Chat and the like. It is alike all through a hand, so apart it is compiled only once."""
        return joined(*(each for each in self.terminals if each.priority < 0))


class Grammar:
    """A file in `grammars/`, compiled when first needed."""

    def __init__(self, name: str, rule: str = "start") -> None:
        self.path = FOLDER / f"{name}.lark"
        self.rule = rule
        self._states: dict[tuple[type, int], _State] = {}
        self._handlers: dict[tuple[type, str], _Handler | None] = {}

    def start(self) -> re.Pattern[str]:
        """The terminal START, which finds a hand in a file. Taking it compiles nothing else."""
        found = re.search(r"^START: /(.+)/$", self.path.read_text("utf-8"), re.MULTILINE)
        assert found, f"{self.path.name} must define START as one regular expression"
        return re.compile(found[1])

    def markers(self) -> list[str]:
        """The terminal MARKERS: the texts at which START is tried. See `Format.markers`."""
        found = re.search(r"^MARKERS: (.+)$", self.path.read_text("utf-8"), re.MULTILINE)
        return [ast.literal_eval(each) for each in found[1].split(" | ")] if found else []

    def lark(self) -> "Lark":
        """The plain Lark parser. It takes stripped lines that each end in a newline."""
        return load_lark(self.path, self.rule, edit_terminals=_for_larks_lexer)

    @cached_property
    def terminals(self) -> list[Terminal]:
        """Every kind of line, those of higher priority first."""
        terminals = [Terminal(*each) for each in self._outline.terminals]
        return sorted(terminals, key=lambda each: -each.priority)

    def read(self, text: str, first_line: int, listener: Listener) -> None:
        """Hand each line to `listener`. Raises `Fault` at a line that does not fit."""
        seats = listener.seats
        state = self._state(type(listener), 0)
        lines = text.rstrip().split("\n")
        number, last = first_line, first_line + len(lines) - 1
        # With no line end after it, the last line may have lost some of its text.
        torn = not text.rstrip(" \t").endswith("\n")
        try:
            for number, line in enumerate(map(str.strip, lines), first_line):
                if not line:
                    continue
                listener.line = number
                if found := state.match(line):
                    try:
                        after, call, count, groups, player = state.moves[found.lastindex]
                    except KeyError:
                        after, call, count, groups, player = self._move(state, found.lastindex)
                    if not player or found[player] in seats:
                        state = after
                        # With `*` for every call, reading a hand takes about 7% longer.
                        if not call:
                            pass
                        elif count == 1:
                            call(listener, found[groups[0]])
                        elif count == 2:
                            call(listener, found[groups[0]], found[groups[1]])
                        elif count == 3:
                            call(listener, found[groups[0]], found[groups[1]], found[groups[2]])
                        else:
                            call(listener, *(found.group(*groups) if count else ()))
                        continue
                noise = None if found else _as_noise(state, line, seats)
                terminal, fields = noise or self._by_seat_list(
                    state, line, listener, number == last, torn
                )
                state = self._after(state, terminal)
                if handler := self._handler(state.owner, terminal):
                    handler.call(listener, *(fields[name] for name in handler.fields))
        except BadAmount as error:
            if number == last and torn:
                raise Fault("incomplete", "the hand is cut off in this line", number) from None
            raise Fault("unreadable", str(error), number) from None
        except Fault as fault:
            fault.line = fault.line or number
            raise
        if not state.may_end:
            raise Fault("incomplete", "the hand is cut off after this line", number)

    def _by_seat_list(
        self, state: _State, line: str, listener: Listener, last: bool, torn: bool
    ) -> tuple[Terminal, Fields]:
        """Place a line whose first reading names nobody at the table."""
        terminals = state.terminals
        for name in sorted(listener.seats, key=len, reverse=True):
            for masked in _masked(line, name):
                for terminal in terminals:
                    if terminal.player and (found := terminal.with_stand_in.fullmatch(masked)):
                        return terminal, terminal.fields_of(found) | {terminal.player: name}
        ignored, bystanders = self._outline.ignored, getattr(listener, "bystanders", ())
        strangers = []
        for terminal in terminals:
            if found := terminal.alone.fullmatch(line):
                fields = terminal.fields_of(found)
                if not terminal.player:
                    return terminal, fields
                if terminal.name not in ignored:
                    strangers.append((terminal, fields))
                elif fields[terminal.player] in bystanders:
                    return terminal, fields
        shown = line if len(line) <= 200 else line[:200] + "..."
        if last and torn:
            raise Fault("incomplete", f"the hand is cut off in this line: {shown}")
        # A stranger's action goes on to the replay, which reports it. A line that nobody would
        # look at again must not pass that way.
        for terminal, fields in strangers:
            if self._handler(state.owner, terminal):
                return terminal, fields
        if last and not state.may_end:
            raise Fault("incomplete", f"the hand is cut off at this line: {shown}")
        elsewhere = (each for each in self.terminals if each not in terminals)
        if any(each.priority >= 0 and each.alone.fullmatch(line) for each in elsewhere):
            raise Fault("unreadable", f"this line is out of place: {shown}")
        raise Fault("unreadable", f"unknown line: {shown}")

    def _move(self, state: _State, last_group: int | None) -> _Move:
        terminal, groups = state.usual.by_group[last_group]
        call, fields = self._handler(state.owner, terminal) or (None, ())
        values = tuple(groups[name] for name in fields)
        move = self._after(state, terminal), call, len(values), values, groups.get(terminal.player)
        state.moves[last_group] = move
        return move

    def _handler(self, owner: type, terminal: Terminal) -> _Handler | None:
        key = owner, terminal.name
        if key not in self._handlers:
            method = getattr(owner, f"on_{terminal.name.lower()}", None)
            self._handlers[key] = _bind(method, terminal.fields) if method else None
        return self._handlers[key]

    def _after(self, state: _State, terminal: Terminal) -> _State:
        if terminal.name in self._outline.ignored:
            return state
        return self._state(state.owner, state.after[terminal.name])

    def _state(self, owner: type, number: int) -> _State:
        if (owner, number) not in self._states:
            after = self._outline.states[number]
            names = {*after, *self._outline.ignored}
            terminals = [each for each in self.terminals if each.name in names]
            self._states[owner, number] = _State(owner, after, terminals)
        return self._states[owner, number]

    @cached_property
    def _outline(self) -> Outline:
        return outline_of(self.path, self.rule)


def _bind(method: Callable[..., None], fields: tuple[str, ...]) -> _Handler:
    """Match a terminal's fields to a method's parameters, by name."""
    _, *parameters = inspect.signature(method).parameters.values()
    names = tuple(each.name for each in parameters)
    takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters)
    taken = fields if takes_all else tuple(name for name in names if name in fields)
    if taken == names[: len(taken)]:
        return _Handler(method, taken)
    # Python matches a keyword to its parameter at once only if they are the same object.
    keywords = tuple(map(sys.intern, taken))

    def by_keyword(listener: Listener, *values: str | None) -> None:
        method(listener, **dict(zip(keywords, values, strict=True)))

    return _Handler(by_keyword, taken)


def _as_noise(state: _State, line: str, seats: Collection[str]) -> tuple[Terminal, Fields] | None:
    if found := state.noise.match(line):
        terminal, groups = state.noise.by_group[found.lastindex]
        if not terminal.player or found[groups[terminal.player]] in seats:
            return terminal, {name: found[group] for name, group in groups.items()}
    return None


def _masked(line: str, name: str) -> Iterator[str]:
    """The line with the stand-in for `name`, once for each place where a name could stand."""
    if not name:
        # A nameless player leaves only the space beside the name, lost if it began the line.
        yield from (f"{STAND_IN} {line}", STAND_IN + line, f"{line} {STAND_IN}")
    # A name comes early in its line; the bound keeps a long line cheap.
    end = min(len(line), 100 + len(name))
    at = line.find(name, 0, end)
    while at >= 0:
        yield line[:at] + STAND_IN + line[at + len(name) :]
        at = line.find(name, at + 1, end)


def _for_larks_lexer(terminal: "TerminalDef") -> None:
    """Lark joins all terminals into one pattern, in which no two groups may share a name."""
    from lark.lexer import PatternRE

    terminal.pattern = PatternRE(f"(?:{without_names(terminal.pattern.to_regexp())})\n")
