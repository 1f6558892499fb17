"""`handlab note` and `handlab notes`."""

from typing import Annotated

import typer

from handlab.analysis.records import records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, show, write
from handlab.text.counts import count


@app.command()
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
    delete: Annotated[
        bool, typer.Option("--delete", help="Delete the note and tags, or just the `--tag` given.")
    ] = False,
    owner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose copy, if several owners have one.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Put a note or tags on a hand or a player.

    Find them again with `--tag`, `--note`, `--player-tag` and `--player-note` on any command.
    """
    from handlab.coaching.notes import write_note

    query = select(store, {"owner": owner}).query
    marked = write_note(
        query, text, hand=hand or None, player=player, tag=tag, ask=ask, stop=stop, delete=delete
    )
    say(f"{'Deleted from' if delete else 'Saved on'} {player or count(marked, 'hand')}.")


@app.command("notes")
@with_filters
def list_notes(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """List your notes and tags."""
    from handlab.coaching.notes import notes

    table = notes(select(store, filters).query)
    if format != Format.TABLE:
        show(table, format)
        return
    for rows in sheets.sections(records(table), ["owner"]):
        for row in rows:
            subject = row["player"] or f"Hand {row['hand_id'] or row['key']}"
            write(" ".join([subject, *(f"[{tag}]" for tag in row["tags"])]))
            parts = {"Stop: ": row["stop"], "Ask: ": row["ask"], "": row["note"]}
            for label, text in parts.items():
                if text:
                    write(f"  {label}{text}".replace("\n", "\n  "))
    if table.empty:
        say("There are no notes here; `handlab note` writes one.")
