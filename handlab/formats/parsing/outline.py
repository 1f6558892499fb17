"""A Lark grammar reduced to plain data: its kinds of line, and which may come after which.

The rules of a hand are not recursive, so Lark's LALR parser has only so many states, and all of
them can be listed. The list is kept between runs, which saves importing Lark and building its
tables again in every process.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from lark import Lark

END = "$END"


class Outline(NamedTuple):
    # Each terminal's name, regular expression and priority.
    terminals: list[tuple[str, str, int]]
    # The terminals that may come anywhere.
    ignored: list[str]
    # For each state, from the first: the terminals allowed there, and the state that each leads
    # to. `END` is among them where the text may stop.
    states: list[dict[str, int]]


def load_lark(path: Path, rule: str, **options: Any) -> "Lark":
    from lark import Lark

    text = path.read_text("utf-8")
    return Lark(text, parser="lalr", start=rule, import_paths=[str(path.parent)], **options)


def outline_of(path: Path, rule: str) -> Outline:
    """Kept as JSON in `__pycache__`, so only someone who can change the code can change it."""
    kept = path.parent / "__pycache__" / f"{path.stem}.{rule}.json"
    stamp = _stamp(path.parent)
    with suppress(OSError, ValueError):
        kept_stamp, *parts = json.loads(kept.read_bytes())
        if kept_stamp == stamp:
            return Outline(*parts)
    outline = _work_out(path, rule)
    # Where the folder cannot be written, each process works the outline out for itself.
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}.tmp")
        draft.write_text(json.dumps([stamp, *outline]), "utf-8")
        draft.replace(kept)
    return outline


@cache
def _stamp(folder: Path) -> str:
    """Grammars import from each other, so a change to any of them outdates every outline."""
    paths = [*sorted(folder.glob("*.lark")), Path(__file__)]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()


def _work_out(path: Path, rule: str) -> Outline:
    from lark.lexer import Lexer

    class NoLexer(Lexer):
        def __init__(self, conf: object) -> None: ...

        def lex(self, *args: object) -> Iterator[Any]:
            return iter(())

    lark = load_lark(path, rule, lexer=NoLexer)
    terminals = [(each.name, each.pattern.to_regexp(), each.priority) for each in lark.terminals]
    return Outline(terminals, list(lark.ignore_tokens), _merged(_states(lark)))


def _states(lark: "Lark") -> list[dict[str, int]]:
    """Feed every terminal to every stack that the parser can reach."""
    from lark.parsers.lalr_analysis import Shift

    table = lark.parse_interactive("").parser_state.parse_conf

    def after(stack: tuple[Any, ...], name: str) -> tuple[Any, ...] | None:
        while step := table.states[stack[-1]].get(name):
            action, target = step
            if action is Shift:
                return (*stack, target)
            stack = stack[: len(stack) - len(target.expansion)]
            stack += (table.states[stack[-1]][target.origin.name][1],)
            if name == END and stack[-1] == table.end_state:
                return stack
        return None

    names = [*(each.name for each in lark.terminals), END]
    stacks: list[tuple[Any, ...]] = [(table.start_state,)]
    numbers = {stacks[0]: 0}
    states = []
    for stack in stacks:
        assert len(stack) < 100, "the rules of a grammar may not be recursive"
        state = {}
        for name in names:
            if following := after(stack, name):
                if following not in numbers:
                    numbers[following] = len(stacks)
                    stacks.append(following)
                state[name] = numbers[following]
        states.append(state)
    return states


def _merged(states: list[dict[str, int]]) -> list[dict[str, int]]:
    """Make one state of those that allow the same lines and lead to the same states."""
    while True:
        kinds: dict[tuple[tuple[str, int], ...], int] = {}
        numbers = [kinds.setdefault(tuple(state.items()), len(kinds)) for state in states]
        if len(kinds) == len(states):
            return states
        states = [{name: numbers[after] for name, after in kind} for kind in kinds]
