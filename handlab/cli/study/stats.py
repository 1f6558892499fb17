"""`handlab stats`."""

from functools import partial
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import ByOption, FormatOption, StoreOption
from handlab.cli.output import Format, show_result
from handlab.display.tables import FEW_NOTE


@app.command()
@with_filters
def stats(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STAT",
            help="Only these, such as `vpip three_bet`. `handlab explain stats` lists them.",
            show_default=False,
        ),
    ] = None,
    by: ByOption = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every stat in the table, as CSV and JSON have anyway.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Show the hero's stats and win rate, or a player's.

    To see the hands behind a figure, give `handlab hands` the same filters and `--hit STAT` or
    `--missed STAT`.
    """
    from handlab.analysis.filters.groups import group_names
    from handlab.analysis.stats import CORE
    from handlab.analysis.views.games_played import mixed_games
    from handlab.display.layouts.stats import stats as layout

    brief = format == Format.TABLE and not every
    ids = names or (CORE if brief else ())
    table = select(store, filters).stats(*ids, by=by, intervals=True, totals=True)
    groups = group_names(by)
    hints = [] if "game" in groups else mixed_games(row["games"] for row in table.attrs["totals"])
    if "player" in groups and not (filters.get("pool") or filters.get("player")):
        hints.append("These are the hero's names. With --pool, each opponent has a row.")
    if by and not names:
        hints.append(f"{FEW_NOTE} Name a stat to see its chances and interval.")
    elif not names and not every:
        hints.append("--all shows every stat, and --by position a row for each seat.")
    shown = partial(layout, by=groups, named=bool(names), every=every)
    show_result(table, format, shown, *hints)
