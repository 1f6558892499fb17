"""`handlab ledger`, `nights`, `worth` and `alias`: the book of a home game."""

from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, show_result, write
from handlab.model.problem import HandlabError


@app.command()
@with_filters
def ledger(
    by: Annotated[
        str | None,
        typer.Option(metavar="PERIOD", help="`game` for each night, or `date`, `month`, `year`."),
    ] = None,
    settle: Annotated[
        bool, typer.Option("--settle", help="List the payments that clear everyone.")
    ] = False,
    head_to_head: Annotated[
        bool, typer.Option("--head-to-head", help="What each won from and lost to each other.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Set the hands beside PokerNow's own ledger.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Who is up in your home game, and who pays whom?

    Everyone has a row, the host included. `--night last` chooses the latest game, and
    `handlab plot ledger` draws the graph.
    """
    from handlab.display.layouts import home

    lab = select(store, filters)
    if head_to_head:
        if by or settle or check:
            raise HandlabError("--head-to-head goes without --by, --settle and --check")
        show_result(lab.head_to_head(), format, home.head_to_head)
        return
    layout = home.ledger_check if check else home.payments if settle else home.ledger
    show_result(lab.ledger(by=by, settle=settle, check=check), format, layout)


@app.command()
@with_filters
def nights(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """List your home games, each with its winner and what it was played for."""
    from handlab.display.layouts import home

    show_result(select(store, filters).nights(), format, home.nights)


@app.command()
@with_filters
def worth(
    chip: Annotated[
        str | None,
        typer.Argument(
            metavar="CHIP",
            help="What a chip is worth: `0.05USD`, or `20USD/1000` for a thousand.",
            show_default=False,
        ),
    ] = None,
    buy_in: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="A tournament's entry, such as `20USD`.")
    ] = None,
    prizes: Annotated[
        str | None,
        typer.Option(
            metavar="SHARES", help="Each place's share, such as `70,30`. By default, all to first."
        ),
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Take back what was said.")] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Say what home games were played for, so that the ledger is in real money.

    It is kept for each game that the filters choose, such as `--night last`.
    """
    from handlab.display.layouts import home

    changed = select(store, filters).worth(chip, buy_in=buy_in, prizes=prizes or (), forget=forget)
    show_result(changed, format, home.nights)
    say("Forgotten." if forget else "Saved for the games above.")


@app.command()
def alias(
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", help="What to call the person.", show_default=False),
    ] = None,
    who: Annotated[
        list[str] | None,
        typer.Argument(metavar="WHO", help="Their screen names or ids.", show_default=False),
    ] = None,
    all: Annotated[
        bool, typer.Option("--all", help="Take everyone who has used such a screen name.")
    ] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Part these from the alias, or with none given all.")
    ] = False,
    suggest: Annotated[bool, typer.Option("--suggest", help="List only the likely pairs.")] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Join one person's ids and screen names under one name, for every command.

    With no name, it lists the aliases and suggests likely pairs. It never joins anyone by itself.
    """
    from handlab.display.layouts import home

    lab = select(store, {})
    if name is not None:
        show_result(lab.alias(name, *who or (), all=all, undo=undo), format, home.aliases)
        say("Undone." if undo else "Saved.")
        return
    if undo or all:
        raise HandlabError("give the alias first: `handlab alias NAME WHO...`")
    if not suggest:
        show_result(given := lab.aliases(), format, home.aliases)
        if format != Format.TABLE:
            return
        if len(given):
            write("")
    show_result(lab.alias_suggestions(), format, home.alias_suggestions)
