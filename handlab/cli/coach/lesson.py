"""`handlab lesson`."""

from pathlib import Path
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import StoreOption
from handlab.cli.output import say, say_notes, write_blocks
from handlab.text.counts import count


@app.command()
@with_filters
def lesson(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("lesson.html"),
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The page's title.")] = None,
    intro: Annotated[str, typer.Option(metavar="TEXT", help="Your words at the top.")] = "",
    chart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take the hands played off these preflop charts."),
    ] = None,
    pushfold: Annotated[
        bool, typer.Option("--pushfold", help="Take the costliest push/fold mistakes.")
    ] = False,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help="At most so many hands. By default 10, or all that you named or tagged.",
        ),
    ] = None,
    anonymize: Annotated[
        bool, typer.Option("--anonymize", help="Replace names, tables and ids, in notes too.")
    ] = False,
    store: StoreOption = None,
    *,
    filters: Filters,
) -> None:
    """Make an offline page of hands that stop at the student's decision.

    Choose the hands with `--tag`, `--hand`, `--chart`, `--pushfold`, or the flags of a leak or a
    spot. What happened next, and your note, stay hidden until the student asks. It prints where
    each stops.
    """
    from handlab.display.lesson import stops_table

    page = select(store, filters).lesson(
        output,
        title=title,
        intro=intro,
        chart=chart,
        pushfold=pushfold,
        top=top,
        anonymize=anonymize,
    )
    assert page.hands is not None
    write_blocks(stops_table(page.hands))
    say_notes(page.hands.attrs["notes"])
    say(f"Wrote {page}, with {count(len(page.hands), 'hand')}.")
