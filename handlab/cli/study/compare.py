"""`handlab compare`."""

from functools import partial
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, show_result

_PERIOD = (
    "A month such as `2026-01` or `January`, a day, `2026-01-01..2026-01-15`, or sessions: `12`,"
    " `3-5`, `last`."
)


@app.command()
@with_filters
def compare(
    first: Annotated[str, typer.Argument(metavar="A", help=_PERIOD)],
    second: Annotated[str, typer.Argument(metavar="B", help="The period to compare it with.")],
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="STAT", help="Only these stats.", show_default=False),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every stat in the table, as CSV and JSON have anyway.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Say which stats moved by more than chance between two periods.

    Every stat is tested, at a false discovery rate of 5%. The table has those that moved, and then
    the usual ones.
    """
    from handlab.display.layouts.comparison import comparison

    table = select(store, filters).compare(first, second, *(names or ()))
    show_result(table, format, partial(comparison, every=every or bool(names)))
