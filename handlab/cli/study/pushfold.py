"""`handlab pushfold` and `handlab payouts`."""

from functools import partial
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, JobsOption, StoreOption
from handlab.cli.output import Format, show_result
from handlab.cli.tools import typed_amounts


@app.command()
@with_filters
def pushfold(
    up_to: Annotated[
        float, typer.Option(metavar="BB", help="The deepest effective stack to judge.")
    ] = 15,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many mistakes the table lists.")
    ] = 10,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="GROUP",
            help="Only totals, by `position`, `depth`, `model`, `owner` or `player`.",
        ),
    ] = None,
    jobs: JobsOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Judge short-stack folds and all-ins against the push/fold equilibrium.

    Each is solved with the hand's own stacks and blinds, and by ICM where the prizes are known.
    CSV and JSON have a row for every decision. It is for study: rooms forbid such tools in play.
    """
    from handlab.display.layouts import pushfold as layouts

    table = select(store, filters).pushfold(up_to=up_to, by=by, jobs=jobs)
    hint = "`handlab lesson --pushfold` makes a page of the mistakes, with each range."
    show_result(table, format, layouts.totals if by else partial(layouts.pushfold, top=top), hint)


@app.command()
@with_filters
def payouts(
    prizes: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PRIZES",
            help="From first place down: amounts, or percentages that add up to 100.",
            show_default=False,
        ),
    ] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Forget the prizes given.")] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Show each tournament format's prizes, or give them once for `handlab pushfold`.

    For example: `handlab payouts 65,35 --tournament 3974766235`. They are kept for every
    tournament with the same room, name, buy-in and field whose own files show no prizes.
    """
    from handlab.display.layouts.pushfold import formats as layout

    given = typed_amounts.prizes(each.replace("%", "") for each in prizes) if prizes else None
    show_result(select(store, filters).payouts(given, delete=delete), format, layout)
