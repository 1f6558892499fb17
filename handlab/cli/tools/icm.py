"""`handlab icm`."""

from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.options import FormatOption
from handlab.cli.output import Format, show_result
from handlab.cli.tools import typed_amounts
from handlab.model.problem import HandlabError
from handlab.text import spelling


@app.command()
def icm(
    stacks: Annotated[
        list[str],
        typer.Argument(
            metavar="STACK...", help="Each player's chips: `5000`, `5,000` or `Mia=5000`."
        ),
    ],
    payouts: Annotated[
        list[str],
        typer.Option(
            "--payouts",
            metavar="PRIZES",
            help="The prizes still to be paid, from first place down: `50,30,20`.",
        ),
    ],
    format: FormatOption = Format.TABLE,
) -> None:
    """What each stack is worth in prize money, by the Independent Chip Model.

    For example: `handlab icm 5000 3000 2000 --payouts 50,30,20`
    """
    from handlab.display.layouts.icm import stack_values
    from handlab.strategy.icm import icm

    chips: dict[str, float] = {}
    for text in stacks:
        name, _, written = text.rpartition("=")
        for amount in typed_amounts.amounts(written, among_others=len(stacks) > 1):
            player = name or str(len(chips) + 1)
            if player in chips:
                raise HandlabError(f"two stacks are called {player!r}")
            chips[player] = amount
    prizes = typed_amounts.prizes(payouts)
    read_as = spelling.some([f"{each:.12g}" for each in prizes], most=9)
    show_result(icm(chips, prizes), format, stack_values, f"Prizes: {read_as}.")
