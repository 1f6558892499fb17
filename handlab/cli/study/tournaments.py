"""`handlab tournaments` and `handlab tournament`."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, say_notes, show, show_result, write, write_blocks
from handlab.display.tables import FEW_NOTE, Table
from handlab.model.problem import HandlabError
from handlab.text.spelling import MINUS

_LATEST = 15


@app.command()
@with_filters
def tournaments(
    totals: Annotated[
        bool, typer.Option("--totals", help="Only the totals: ROI, ITM, chip EV.")
    ] = False,
    by: Annotated[
        list[str] | None,
        typer.Option(
            "--by",
            metavar="FIELD",
            help="Totals for each format, knockout, field_size, buy_in, name, game, room, place,"
            " year, month, date, weekday or hour. By stage, your play.",
        ),
    ] = None,
    depth: Annotated[bool, typer.Option("--depth", help="Your play by stack depth.")] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Tournament results: each one's cost and finish, with ROI, ITM, bounties and chip EV.

    A table shows the latest tournaments and then the totals. CSV and JSON list every tournament.
    """
    from handlab.analysis.tournaments.totals import GROUPS_OF_PLAY, PLAY_STATS, of_hands
    from handlab.display.layouts import tournaments as layouts

    if depth and (totals or by):
        raise HandlabError("--depth is a table of its own; leave out --totals and --by")
    lab, as_table = select(store, filters), format == Format.TABLE
    groups = ["effective_stack"] if depth else of_hands(by)
    if any(name in GROUPS_OF_PLAY for name in groups):
        played = lab.where(kind="tournament").stats(*PLAY_STATS, by=groups, intervals=as_table)
        show_result(played, format, lambda rows: _fitted(layouts.play(rows)), FEW_NOTE)
    elif totals or by:
        sums = lab.tournament_stats(by=by)
        overall = lab.tournament_stats() if by and as_table else None
        show_result(sums, format, lambda rows: _fitted(layouts.totalled(rows, overall)))
    elif not as_table:
        show_result(lab.tournaments, format, layouts.listed)
    else:
        table, sums = lab.tournaments, lab.tournament_stats()
        latest = _fitted(layouts.listed(table.tail(_LATEST)))
        hints = [f"These are the latest {_LATEST}; --format csv lists them all."]
        hints = [*hints[: len(table) > _LATEST], "Next: --by format, or `handlab tournament ID`."]
        show_result(sums, format, lambda rows: latest + _fitted(layouts.totalled(rows)), *hints)


@app.command()
@with_filters
def tournament(
    id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="By default, the latest that has hands.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write it as a page, with the graph."),
    ] = None,
    anonymize: Annotated[
        bool, typer.Option("--anonymize", help="Replace names, tables and ids in the page.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """One tournament: its result, its all-ins with and without luck, and its last hand.

    CSV and JSON have a row for each hand, with the stack in big blinds and the stage.
    """
    from handlab.display.layouts import tournaments as layouts

    if anonymize and not output:
        raise HandlabError("--anonymize is for the page; add -o FILE")
    view = select(store, filters).tournament(id)
    if output:
        say(f"Wrote {view.save(output, anonymize=anonymize)}")
    if format != Format.TABLE:
        show(view.hands, format)
    elif not output:
        write(str(view).replace(MINUS, "-"))
        if len(view.all_ins):
            write("")
            write_blocks(_fitted([layouts.story_hands(view.all_ins)]))
        if view.last_hand:
            write(f"\nThe last hand\n{view.last_hand}")
    hint = ["-o FILE writes a page with the stack's graph."] * (
        format == Format.TABLE and not output
    )
    say_notes([*view.hands.attrs["notes"], *hint])


def _fitted(tables: Iterable[Table]) -> list[Table]:
    from handlab.display.layouts.tournaments import narrowed

    return [narrowed(table, shutil.get_terminal_size().columns) for table in tables]
