"""`handlab chart`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import (
    Format,
    say,
    say_notes,
    show,
    show_result,
)

_FOR_A_LESSON = "To keep them for a lesson: `handlab note --chart FILE --tag NAME`."


@app.command()
@with_filters
def chart(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Your preflop charts, as text.")],
    spot: Annotated[
        str | None,
        typer.Option(metavar="HEADING", help="Only this chart, such as `BTN first in`."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Draw the chart beside the play, as `.png` or `.svg`. Without `--spot`, it is"
            " the one most often left.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List the hands that kept to the chart too.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List every hand that was played off your preflop charts.

    A hand is off the chart if the chart never takes that action with those cards. The file has a
    heading such as `[BTN first in]` for each chart, then lines such as `raise: 22+, A2s+, K9o:0.5`.
    """
    from handlab.display.layouts import coaching

    lab = select(store, filters)
    judged = lab.chart(file, spot=spot)
    if output:
        lab.plot.save("chart", output, file=file, spot=spot)
    if format != Format.TABLE:
        show(judged if every else judged[judged["off_chart"]], format)
        say_notes(judged.attrs["notes"])
    else:
        hint = "In brackets: what the chart gives for the cards dealt."
        show_result(judged, format, partial(coaching.chart, every=every), hint, _FOR_A_LESSON)
    if output:
        say(f"Wrote {output}")
