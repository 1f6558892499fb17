"""`handlab nash`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from handlab.analysis.records import records
from handlab.cli.app import app
from handlab.cli.options import FormatOption
from handlab.cli.output import Format, show_result
from handlab.cli.tools import typed_amounts
from handlab.display.tables import Table

if TYPE_CHECKING:
    import pandas as pd


@app.command()
def nash(
    stacks: Annotated[
        list[str],
        typer.Argument(
            metavar="STACK...",
            help="In big blinds before any post, from the first to act to the big blind.",
        ),
    ],
    ante: Annotated[float, typer.Option(metavar="BB", help="Each player's ante.")] = 0,
    bb_ante: Annotated[
        float, typer.Option(metavar="BB", help="The ante that the big blind posts for the table.")
    ] = 0,
    small_blind: Annotated[float, typer.Option(metavar="BB", help="0 where it is dead.")] = 0.5,
    payouts: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PRIZES", help="Solve by ICM for the prizes left, from first down: `65,35`."
        ),
    ] = None,
    position: Annotated[
        list[str] | None, typer.Option(metavar="POS", help="Show only this player's ranges.")
    ] = None,
    facing: Annotated[
        list[str] | None,
        typer.Option(metavar="POS", help="Only with just these all-in: `CO,BTN`, or `nobody`."),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Work out the push/fold equilibrium for two to nine stacks, in chips or by ICM.

    For example: `handlab nash 10 8 12 --ante 0.1 --payouts 65,35`. It is for study: rooms forbid
    such tools in play.
    """
    from handlab.analysis.nash import nash

    stacks = [text.lower().replace("bb", "") for text in stacks]
    many = len(stacks) > 1
    frame = nash(
        [each for text in stacks for each in typed_amounts.amounts(text, among_others=many)],
        ante=ante,
        bb_ante=bb_ante,
        small_blind=small_blind,
        payouts=typed_amounts.prizes(payouts) if payouts else None,
        position=position,
        facing=facing,
    )
    hints = ["Choose one row with --position and --facing for each hand's gain."] * (len(frame) > 1)
    show_result(frame, format, _layout, *hints)


def _layout(frame: "pd.DataFrame") -> Iterator[Table | str]:
    from handlab.display.layouts import pushfold

    yield from pushfold.equilibrium(frame)
    if len(frame) == 1:
        yield pushfold.gain_table(records(frame)[0])
