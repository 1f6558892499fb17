"""The filter flags, for any command that works on chosen hands."""

import functools
import inspect
from collections.abc import Callable, Container
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handlab.analysis.filters.names import FILTERS
from handlab.text.arguments import in_terminal

if TYPE_CHECKING:
    from handlab.lab import Lab

# The flags that were given, as `where` takes them.
Filters = dict[str, Any]


def with_filters(
    command: Callable[..., None], listed: Container[str] = FILTERS
) -> Callable[..., None]:
    """Give a command every filter flag. It gets them together, in its `filters` parameter.

    A flag that the command has a parameter of its own for is left to it. `--help` shows only the
    `listed` ones; the command may then refuse the others, and say why.
    """
    own = inspect.signature(command).parameters
    flags = [_parameter(name, name in listed) for name in FILTERS if name not in own]

    @functools.wraps(command)
    def filtered(**given: Any) -> None:
        values = {flag.name: given.pop(flag.name) for flag in flags}
        filters = {name: value for name, value in values.items() if value not in (None, [], ())}
        with in_terminal():
            command(**given, filters=filters)

    parameters = [*(each for name, each in own.items() if name != "filters"), *flags]
    filtered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    filtered.__annotations__ = {each.name: each.annotation for each in parameters}
    return filtered


def _parameter(name: str, listed: bool) -> inspect.Parameter:
    about = FILTERS[name]
    shared: dict[str, Any] = {
        "help": about.help,
        "rich_help_panel": about.section.value,
        "hidden": not listed,
    }
    annotation: object
    if about.takes.switch:
        both = f"{about.flag}/--{about.takes.off}" if about.takes.off else about.flag
        annotation = Annotated[bool | None, typer.Option(both, **shared)]
    else:
        flags = (about.flag, f"--{about.alias}") if about.alias else (about.flag,)
        option = typer.Option(*flags, metavar=about.takes.placeholder, **shared)
        annotation = Annotated[list[str] | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def select(store: Path | None, filters: Filters) -> "Lab":
    """The chosen hands of a store, which must exist."""
    from handlab.lab import Lab
    from handlab.store.store import Store

    return Lab(Store(store).require()).where(**filters)
