"""`handlab show`."""

from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import select
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, show_rows, write, write_json
from handlab.model.problem import HandlabError


@app.command()
def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="A `hand_id` or `hand_key`.")],
    text: Annotated[
        bool, typer.Option("--text", help="Print the hand as its room wrote it.")
    ] = False,
    bb: Annotated[bool, typer.Option("--bb", help="Give amounts in big blinds.")] = False,
    share: Annotated[
        bool,
        typer.Option(
            "--share", help="Text for a forum or chat: positions, big blinds, and no result."
        ),
    ] = False,
    owner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose copy, if several owners have one.")
    ] = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show one hand step by step, with its line numbers and its verdict.

    A hand with a fault is shown up to the fault.
    """
    from handlab.display.hand.view import STEP_COLUMNS

    if (bb or share) and (text or format != Format.TABLE):
        raise HandlabError("--bb and --share are for reading; leave out --text and --format")
    hand = select(store, {"owner": owner}).hand(id)
    if share:
        write(hand.share())
    elif format == Format.JSON:
        write_json(hand.to_dict() | ({"text": hand.text} if text else {}))
    elif text:
        write(hand.text.rstrip("\n"))
    elif format == Format.CSV:
        show_rows(STEP_COLUMNS, (list(step.values()) for step in hand.to_dict()["steps"]), format)
        say(str(hand.problem or hand.verdict))
    else:
        write(str(hand.in_big_blinds() if bb else hand))
