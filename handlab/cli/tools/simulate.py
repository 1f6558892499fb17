"""`handlab simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.output import say
from handlab.text.counts import count


@app.command()
def simulate(
    game: Annotated[
        str, typer.Option(metavar="ID", help="Any game that `handlab games` lists.")
    ] = "holdem",
    hands: Annotated[int, typer.Option(metavar="N", min=1, help="How many to deal.")] = 100,
    seed: Annotated[
        int, typer.Option(metavar="S", min=0, help="The same seed deals the same hands.")
    ] = 1,
    limit: Annotated[
        str | None, typer.Option(metavar="NL|PL|FL", help="By default, the game's usual one.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="At the table. By default, six.")
    ] = None,
    shuffle: Annotated[
        str,
        typer.Option(
            metavar="KIND",
            help="`uniform`, `riffle` or `perfect`. `riffle:3` riffles three times, not seven.",
        ),
    ] = "uniform",
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="By default, standard output."),
    ] = None,
) -> None:
    """Deal simulated hands of any game, in handlab's notation.

    The players have styles of their own, and keep their stacks from hand to hand. The hero is
    Robin; the others' cards are seen only at a showdown. Every hand says that it is simulated.
    """
    from handlab.lab import tools

    tools.simulate(
        output or "-",
        game=game,
        hands=hands,
        seed=seed,
        limit=limit,
        players=players,
        shuffle=shuffle,
    )
    if output and str(output) != "-":
        say(f"Wrote {count(hands, 'simulated hand')} to {output}")
