"""`handlab equity`."""

from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.options import FormatOption
from handlab.cli.output import Format, say, show


@app.command()
def equity(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND...",
            help="Two or more. Cards such as `AsKd`, or in hold'em and short deck a range such as"
            " `QQ+,AKs,A5s-A2s,AJo:0.5` or `any`.",
            show_default=False,
        ),
    ],
    board: Annotated[
        str, typer.Option(metavar="CARDS", help="The board so far, such as `Qs7s2d`.")
    ] = "",
    game: Annotated[
        str, typer.Option(metavar="ID", help="Such as `omaha`, `stud_hilo` or `short_deck`.")
    ] = "holdem",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that cannot come.")] = "",
    trips_beat_straight: Annotated[
        bool,
        typer.Option("--trips-beat-straight", help="In short deck, as some rooms play it."),
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Work out how much of the pot each hand or range wins on average.

    For example: `handlab equity AsKs QQ+,AKo --board Qs7s2d`

    `equity` is the expected share of the pot, `win` the chance of all of it and `tie` the chance
    of a part.
    """
    from handlab.analysis.equity import equity

    frame = equity(
        *hands, board=board, game=game, dead=dead, trips_beat_straight=trips_beat_straight
    )
    if format != Format.TABLE:
        show(frame, format)
        return
    styles = dict.fromkeys(("equity", "win", "tie"), "{:.2f}%".format)
    show(frame.drop(columns="error"), format, styles={"combos": ",g", **styles})
    error = frame["error"].max()
    say(f"Sampled: the standard error is at most {error:.2f} points." if error else "Exact.")
