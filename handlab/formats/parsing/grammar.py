"""Reads text line by line with a Lark grammar, at the speed of one regex match a line.

Each terminal is a whole line, and its capture groups are its fields. Lark's LALR parser decides
which lines may come next; its answers are remembered, so that after the first few hands a line
costs one match against the terminals allowed at that point, and one look-up.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from handlab.formats.parsing.terminals import STAND_IN, Joined, Terminal, joined
from handlab.model.money import BadAmount
from handlab.model.problem import Fault

if TYPE_CHECKING:
    from lark import Lark
    from lark.lexer import TerminalDef
    from lark.parsers.lalr_interactive_parser import InteractiveParser

_PACKAGE = Path(__file__).parents[2]
# A wheel has the grammars inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"

Fields = tuple[Any, ...]


class Listener(Protocol):
    """Gets `on_<terminal>(*fields)` for each line, if it has such a method."""

    line: int

    @property
    def seats(self) -> Collection[str]: ...


class _State:
    """A point in a hand's outline (a state of the LALR parser's stack), for one listener class."""

    def __init__(
        self, owner: type, parser: "InteractiveParser", allowed: set[str], terminals: list[Terminal]
    ) -> None:
        self.owner = owner
        self.parser = parser
        self.allowed = allowed
        self.terminals = terminals
        self.usual = joined(*(each for each in terminals if each.priority >= 0))
        self.match = self.usual.match
        self.after: dict[str, _State] = {}
        # By the group that closes last in a match.
        self.moves: dict[int | None, _Move] = {}

    @cached_property
    def noise(self) -> Joined:
        """Chat and the like. It is alike all through a hand, so apart it is compiled only once."""
        return joined(*(each for each in self.terminals if each.priority < 0))


# The next state, the listener's method, the number and groups of the fields, and the PLAYER's.
_Move = tuple[_State, Callable[..., None] | None, int, tuple[int, ...], int]


class Grammar:
    """A file in `grammars/`, compiled when first needed."""

    def __init__(self, name: str, rule: str = "start") -> None:
        self.path = FOLDER / f"{name}.lark"
        self.rule = rule
        self._first: dict[type, _State] = {}
        self._states: dict[tuple[Any, ...], _State] = {}

    def start(self) -> re.Pattern[str]:
        """The terminal START, which finds a hand in a file. Taking it compiles nothing else."""
        found = re.search(r"^START: /(.+)/$", self.path.read_text("utf-8"), re.MULTILINE)
        assert found, f"{self.path.name} must define START as one regular expression"
        return re.compile(found[1])

    def lark(self, **options: Any) -> "Lark":
        """The plain Lark parser. It takes stripped lines that each end in a newline."""
        from lark import Lark

        options = options or {"edit_terminals": _to_end_of_line}
        text = self.path.read_text("utf-8")
        return Lark(text, parser="lalr", start=self.rule, import_paths=[str(FOLDER)], **options)

    def read(self, text: str, first_line: int, listener: Listener) -> None:
        """Hand each line to `listener`. Raises `Fault` at a line that does not fit."""
        seats = listener.seats
        owner = type(listener)
        if owner not in self._first:
            self._first[owner] = self._state(owner, self._outline.parse_interactive(""))
        state = self._first[owner]
        lines = text.rstrip().split("\n")
        number, last = first_line, first_line + len(lines) - 1
        # With no line end after it, the last line may have lost some of its text.
        torn = not text.rstrip(" \t").endswith("\n")
        try:
            for number, line in enumerate(map(str.strip, lines), first_line):
                if not line:
                    continue
                if found := state.match(line):
                    try:
                        after, method, count, groups, player = state.moves[found.lastindex]
                    except KeyError:
                        after, method, count, groups, player = self._move(state, found.lastindex)
                    if not player or found[player] in seats:
                        state = after
                        if method:
                            listener.line = number
                            # The commonest calls are spelled out, as * is slower.
                            if count == 1:
                                method(listener, found[groups[0]])
                            elif count == 2:
                                method(listener, found[groups[0]], found[groups[1]])
                            elif count == 3:
                                one, two, three = groups
                                method(listener, found[one], found[two], found[three])
                            elif count:
                                method(listener, *found.group(*groups))
                            else:
                                method(listener)
                        continue
                listener.line = number
                noise = None if found else _as_noise(state, line, seats)
                terminal, fields = noise or self._by_seat_list(
                    state, line, listener, number == last, torn
                )
                state = self._after(state, terminal.name)
                if method := getattr(owner, f"on_{terminal.name.lower()}", None):
                    method(listener, *fields)
        except BadAmount as error:
            if number == last and torn:
                raise Fault("incomplete", "the hand is cut off in this line", number) from None
            raise Fault("unreadable", str(error), number) from None
        except Fault as fault:
            fault.line = fault.line or number
            raise
        if "$END" not in state.allowed:
            raise Fault("incomplete", "the hand is cut off after this line", number)

    def _by_seat_list(
        self, state: _State, line: str, listener: Listener, last: bool, torn: bool
    ) -> tuple[Terminal, Fields]:
        """Place a line whose first reading names nobody at the table."""
        terminals = state.terminals
        for name in sorted(listener.seats, key=len, reverse=True):
            for masked in _masked(line, name):
                for terminal in terminals:
                    if terminal.player >= 0 and (found := terminal.with_stand_in.fullmatch(masked)):
                        fields: list[Any] = list(found.groups())
                        fields[terminal.player] = name
                        return terminal, tuple(fields)
        matching = [terminal for terminal in terminals if terminal.alone.fullmatch(line)]
        ignored = self._outline.ignore_tokens
        chat = [each for each in matching if each.player < 0 or each.name in ignored]
        shown = line if len(line) <= 200 else line[:200] + "..."
        if not chat and last and torn:
            raise Fault("incomplete", f"the hand is cut off in this line: {shown}")
        # A stranger's action goes on to the replay, which reports it. A line that nobody would
        # look at again must not pass that way.
        heard = [each for each in matching if hasattr(listener, f"on_{each.name.lower()}")]
        for terminal in chat + heard:
            if found := terminal.alone.fullmatch(line):
                return terminal, found.groups()
        if last and "$END" not in state.allowed:
            raise Fault("incomplete", f"the hand is cut off at this line: {shown}")
        elsewhere = (each for each in self._terminals.values() if each not in terminals)
        if any(each.priority >= 0 and each.alone.fullmatch(line) for each in elsewhere):
            raise Fault("unreadable", f"this line is out of place: {shown}")
        raise Fault("unreadable", f"unknown line: {shown}")

    def _move(self, state: _State, group: int | None) -> _Move:
        terminal, groups = state.usual.by_group[group]
        method = getattr(state.owner, f"on_{terminal.name.lower()}", None)
        player = groups[terminal.player] if terminal.player >= 0 else 0
        after = self._after(state, terminal.name)
        move = state.moves[group] = after, method, len(groups), groups, player
        return move

    def _after(self, state: _State, name: str) -> _State:
        from lark import Token

        if name in self._outline.ignore_tokens:
            return state
        if name not in state.after:
            parser = state.parser.copy(deepcopy_values=False)  # type: ignore[no-untyped-call]
            parser.feed_token(Token(name, ""))
            state.after[name] = self._state(state.owner, parser)
        return state.after[name]

    def _state(self, owner: type, parser: "InteractiveParser") -> _State:
        key = (owner, *parser.parser_state.state_stack)
        if key not in self._states:
            allowed: set[str] = parser.accepts()  # type: ignore[no-untyped-call]
            names = allowed.union(self._outline.ignore_tokens)
            terminals = [each for each in self._terminals.values() if each.name in names]
            self._states[key] = _State(owner, parser, allowed, terminals)
        return self._states[key]

    @cached_property
    def _outline(self) -> "Lark":
        from lark.lexer import Lexer

        class NoLexer(Lexer):
            def __init__(self, conf: object) -> None: ...

            def lex(self, *args: object) -> Iterator[Any]:
                return iter(())

        outline = self.lark(lexer=NoLexer)
        # Only the parser's states matter, so it builds no tree.
        callbacks = outline.parser.parser.parser.callbacks
        callbacks.update(dict.fromkeys(callbacks, lambda children: None))
        return outline

    @cached_property
    def _terminals(self) -> dict[str, Terminal]:
        return {
            each.name: Terminal.of(each.name, each.pattern.to_regexp(), each.priority)
            for each in sorted(self._outline.terminals, key=lambda each: -each.priority)
        }


def _as_noise(state: _State, line: str, seats: Collection[str]) -> tuple[Terminal, Fields] | None:
    if found := state.noise.match(line):
        terminal, groups = state.noise.by_group[found.lastindex]
        if terminal.player < 0 or found[groups[terminal.player]] in seats:
            return terminal, tuple(map(found.group, groups))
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


def _to_end_of_line(terminal: "TerminalDef") -> None:
    from lark.lexer import PatternRE

    terminal.pattern = PatternRE(f"(?:{terminal.pattern.to_regexp()})\n")
