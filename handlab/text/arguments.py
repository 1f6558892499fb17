"""How a message names what the user can give: as a flag in the terminal, as an argument in Python.

f"Name someone with {argument('player')}; {command('players')} lists them."
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ON_COMMAND_LINE = ContextVar("on_command_line", default=False)


@contextmanager
def in_terminal() -> Iterator[None]:
    """Messages that are made inside this block name flags and commands."""
    token = _ON_COMMAND_LINE.set(True)
    try:
        yield
    finally:
        _ON_COMMAND_LINE.reset(token)


def by_front(*, terminal: str, python: str) -> str:
    """Whichever of two wordings suits the reader."""
    return terminal if _ON_COMMAND_LINE.get() else python


def flag(name: str) -> str:
    """`--table-size` for `table_size`."""
    return "--" + name.replace("_", "-")


def argument(name: str, value: object = None) -> str:
    """`--hero` or `hero=`; with a value, `--hero NAME` or `hero='NAME'`. True is a switch."""
    if value is None:
        return by_front(terminal=flag(name), python=f"{name}=")
    terminal = flag(name) if value is True else f"{flag(name)} {value}"
    return by_front(terminal=terminal, python=f"{name}={value!r}")


def command(words: str, python: str = "") -> str:
    """`handlab players` or `lab.players()`, in backticks. Give `python` where it is not that."""
    return by_front(terminal=f"`handlab {words}`", python=f"`{python or f'lab.{words}()'}`")
