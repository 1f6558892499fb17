"""`handlab export`."""

from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import StoreOption
from handlab.cli.output import say


@app.command()
@with_filters
def export(
    to: Annotated[
        str, typer.Option(metavar="FORMAT", help="`phh`, `ohh`, `pokerstars` or `handlab`.")
    ],
    output: Annotated[
        str, typer.Option("-o", "--output", metavar="FILE", help="`-` is standard output.")
    ],
    anonymize: Annotated[
        bool, typer.Option("--anonymize", help="Replace names, tables and ids with stand-ins.")
    ] = False,
    store: StoreOption = None,
    *,
    filters: Filters,
) -> None:
    """Write hands from any room in a format that another tool reads.

    `pokerstars` suits trackers, `phh` suits PokerKit, and `handlab` holds every hand. A hand whose
    play or money the format would change is not written. Those hands, and any other facts that
    are lost, are counted at the end.
    """
    report = select(store, filters).export(output, to=to, anonymize=anonymize)
    for line in str(report).split("\n"):
        say(line)
