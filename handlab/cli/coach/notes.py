"""`handlab note` and `handlab notes`."""

from pathlib import Path
from typing import Annotated

import typer

from handlab.analysis.records import records
from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, show, write
from handlab.display import tables
from handlab.text.counts import count


@app.command()
@with_filters
def note(
    text: Annotated[
        str | None,
        typer.Argument(
            metavar="TEXT",
            help="The note, in place of any earlier one. A lesson shows it after the decision.",
            show_default=False,
        ),
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="A `hand_id` or `hand_key`. May be repeated."),
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="A player instead.")] = None,
    tag: Annotated[
        list[str] | None, typer.Option("--tag", metavar="TAG", help="Add a tag. May be repeated.")
    ] = None,
    ask: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="A question that a lesson shows before the decision."),
    ] = None,
    stop: Annotated[
        str | None,
        typer.Option(
            metavar="STREET",
            help="Where a lesson stops: `turn`, or `flop:2` for their second decision there.",
        ),
    ] = None,
    chart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Tag hands that were played off these preflop charts."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="With no `--hand`, mark so many. By default 10."),
    ] = None,
    delete: Annotated[
        bool, typer.Option("--delete", help="Delete the note and tags, or just the `--tag` given.")
    ] = False,
    owner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose copy, if several owners have one.")
    ] = None,
    store: StoreOption = None,
    *,
    filters: Filters,
) -> None:
    """Put a note or tags on a hand or a player.

    Find them again with `--tag`, `--note`, `--player-tag` and `--player-note` on any command.

    With the flags of a leak or a spot, or with `--chart`, a tag keeps that decision, and a lesson
    stops there. With those and no `--hand`, it goes on the clearest examples.
    """
    if player and (filters or chart):
        # Among the flags of a leak, it says whose hands they are.
        filters, player = filters | {"player": player}, None
    marked = select(store, filters | {"owner": owner}).note(
        text,
        hand=hand or None,
        player=player,
        tag=tag,
        ask=ask,
        stop=stop,
        chart=chart,
        top=top,
        delete=delete,
    )
    say(f"{'Deleted from' if delete else 'Saved on'} {player or count(len(marked), 'hand')}.")
    for row in records(marked):
        if row["stop"]:
            say(f"In a lesson, {row['hand_id'] or row['key']} stops at {row['stop']}.")


@app.command("notes")
@with_filters
def list_notes(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """List your notes and tags."""
    table = select(store, filters).notes()
    if format != Format.TABLE:
        show(table, format)
        return
    for owner, rows in tables.sections(records(table), ["owner"]):
        if owner:
            write(owner)
        for row in rows:
            subject = row["player"] or f"Hand {row['hand_id'] or row['key']}"
            write(" ".join([subject, *(f"[{tag}]" for tag in row["tags"])]))
            parts = {"Stop: ": row["stop"], "Ask: ": row["ask"], "": row["note"]}
            for label, text in parts.items():
                if text:
                    write(f"  {label}{text}".replace("\n", "\n  "))
    if table.empty:
        say("There are no notes here; `handlab note` writes one.")
