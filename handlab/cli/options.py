"""Arguments and options that several commands share, so that each means the same everywhere."""

from pathlib import Path
from typing import Annotated

import typer

from handlab.analysis.filters.names import GROUPS
from handlab.cli.output import Format
from handlab.text.shell import command_line

_PATHS = typer.Argument(
    metavar="PATH",
    help="Hand history files, folders or zips; `-` is standard input.",
    show_default=False,
)
Paths = Annotated[list[str], _PATHS]
OptionalPaths = Annotated[list[str] | None, _PATHS]

StoreOption = Annotated[
    Path | None,
    typer.Option(
        "--store",
        metavar="DIR",
        help="The store's folder. By default `$HANDLAB_STORE`, or else your data folder.",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
HeroOption = Annotated[
    list[str] | None,
    typer.Option(
        "--hero",
        metavar="NAME",
        help="Your screen name, for files that do not say which seat is yours. May be repeated.",
    ),
]
TzOption = Annotated[
    str | None,
    typer.Option(
        "--tz",
        metavar="ZONE",
        help="The zone of times that a file gives without one, such as `Europe/Paris`.",
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs", metavar="N", min=1, help="How many cores to use. By default, all of them."
    ),
]
ByOption = Annotated[
    list[str] | None,
    typer.Option(
        "--by",
        metavar="FIELD",
        help=f"A row for each value of: {', '.join(f'`{name}`' for name in GROUPS)}."
        " May be repeated.",
    ),
]


def store_flag(store: Path | None) -> str:
    """What a printed command must end with to reach the same store."""
    return " " + command_line(["--store", str(store)]) if store else ""
