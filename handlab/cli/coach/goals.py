"""`handlab goal` and `handlab goals`."""

from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, show_result


@app.command()
@with_filters
def goal(
    stat: Annotated[str, typer.Argument(metavar="STAT", help="Such as `fold_to_three_bet`.")],
    target: Annotated[
        str | None,
        typer.Argument(
            metavar="TARGET",
            help="In percent: a range such as `45-55`, or one number to reach or pass.",
            show_default=False,
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="Judge the hands from this day on. By default, from now."
        ),
    ] = None,
    delete: Annotated[
        bool, typer.Option("--delete", help="Delete the goal with this stat and these filters.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Set a student a goal: a stat, a target, and any filters that narrow the spot."""
    from handlab.display.layouts import coaching

    saved = select(store, filters).goal(stat, target, start=start, delete=delete)
    if delete:
        say("Deleted the goal.")
    else:
        show_result(saved, format, coaching.goals)
        say("Saved. `handlab goals` shows how it is going.")


@app.command("goals")
def list_goals(
    owner: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this student's.")
    ] = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Did it work? Each goal before and after its start, judged on the later hands only."""
    from handlab.display.layouts import coaching

    show_result(select(store, {"owner": owner}).goals(), format, coaching.goals)
