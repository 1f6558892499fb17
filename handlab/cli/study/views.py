"""`handlab hands`, `sessions`, `players`, `rake`, `swings` and `downswings`."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import ByOption, FormatOption, StoreOption
from handlab.cli.output import (
    Format,
    show_result,
)
from handlab.display.tables import FEW_NOTE

_ROWS_IN_A_TABLE = 30

TopOption = Annotated[
    int | None,
    typer.Option(
        "--top",
        metavar="N",
        min=1,
        help=f"Only so many rows. By default {_ROWS_IN_A_TABLE} in a table, else all.",
    ),
]


class Sort(StrEnum):
    TIME = "time"
    LATEST = "latest"
    WON = "won"
    LOST = "lost"
    POT = "pot"


def _rows_wanted(top: int | None, format: Format) -> int | None:
    return top or (_ROWS_IN_A_TABLE if format == Format.TABLE else None)


@app.command()
@with_filters
def hands(
    sort: Annotated[
        Sort,
        typer.Option(
            help="The latest hands, in order of play or latest first; or the largest in bb."
        ),
    ] = Sort.TIME,
    top: TopOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List hands. `handlab show ID` then plays one through.

    In the Line column f is a fold, x a check, c a call, b a bet and r a raise, with / between
    streets.
    """
    from handlab.display.layouts.hands import hands as layout

    most = _rows_wanted(top, format)
    table = select(store, filters).hand_list(sort, limit=most)
    total = table.attrs["total"]
    which = "latest" if sort in (Sort.TIME, Sort.LATEST) else "first"
    hints = [f"These are the {which} {most} of {total:,}; --top N shows more."] * (
        len(table) < total and not top
    )
    show_result(table, format, partial(layout, with_pot=sort == Sort.POT), *hints)


@app.command()
@with_filters
def sessions(
    top: TopOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List sessions, across all tables, with their length and result.

    Any command that takes filters takes a session's number, or `--session last`.
    """
    from handlab.display.layouts import views

    table = select(store, filters).sessions()
    notes = []
    if (most := _rows_wanted(top, format)) and len(table) > most:
        notes.append(f"These are the latest {most} of {len(table):,}; --top N shows more.")
        table = table.loc[table["start"].nlargest(most, keep="last").index.sort_values()]
    show_result(table, format, views.sessions, *notes)


@app.command()
@with_filters
def players(
    min_hands: Annotated[
        int, typer.Option(metavar="N", min=1, help="Only those seen in so many hands.")
    ] = 1,
    top: TopOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List opponents with their stats and type, most hands first.

    Seats that a room keeps anonymous count as one player, the pool. Filters such as `--position`
    are about the opponent.
    """
    from handlab.display.layouts import views

    table = select(store, filters).players(min_hands=min_hands)
    notes = [FEW_NOTE + " `handlab explain type` defines the types."]
    if (most := _rows_wanted(top, format)) and len(table) > most:
        notes.append(f"These are the first {most} of {len(table):,}; --top N shows more.")
        table = table.head(most)
    show_result(table, format, views.players, *notes)


@app.command()
@with_filters
def rake(
    by: ByOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Show the rake paid. Results everywhere are already net of it.

    Weighted shares each pot's rake by chips put in, dealt shares it evenly, and taken charges it
    to the winners. Fees are jackpot and other drops, weighted.
    """
    from handlab.display.layouts import views

    table = select(store, filters).rake(by=by)
    show_result(table, format, views.rake, "bb/100 is the weighted rake and the fees together.")


@app.command()
@with_filters
def downswings(
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many to list.")] = 5,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List the deepest falls from a peak, and how long each took to win back."""
    from handlab.display.layouts import views

    show_result(select(store, filters).downswings(top=top), format, views.downswings)


@app.command()
@with_filters
def swings(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """Say what the sample shows of the true win rate, and how rough the ride has been."""
    from handlab.display.layouts import views

    show_result(select(store, filters).swings(), format, views.swings)
