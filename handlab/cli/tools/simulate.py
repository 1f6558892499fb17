"""`handlab simulate`."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handlab.cli.app import app
from handlab.cli.output import say
from handlab.model.problem import HandlabError
from handlab.text.counts import count

if TYPE_CHECKING:
    from handlab.model.hand import Limit
    from handlab.simulate.shuffles import Shuffle

_LIMITS: "dict[str, Limit]" = {"NL": "NL", "PL": "PL", "FL": "FL"}
_MOST_SHUFFLES = 100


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
    from handlab.formats.notation.writer import write
    from handlab.simulate import session

    if limit is not None and limit.upper() not in _LIMITS:
        raise HandlabError(f"unknown limit {limit!r}; use NL, PL or FL")
    outcomes = session.simulate(
        game,
        hands,
        seed,
        limit=_LIMITS[limit.upper()] if limit else None,
        players=players,
        shuffle=_shuffle(shuffle),
    )
    with contextlib.ExitStack() as stack:
        file = sys.stdout
        if output and str(output) != "-":
            file = stack.enter_context(output.open("w", encoding="utf-8", newline="\n"))
        for number, outcome in enumerate(outcomes):
            file.write(("\n" if number else "") + write(outcome))
    if file is not sys.stdout:
        say(f"Wrote {count(hands, 'simulated hand')} to {output}")


def _shuffle(text: str) -> "Shuffle":
    from handlab.simulate import shuffles

    kind, colon, digits = text.lower().partition(":")
    times = int(digits) if digits.isdecimal() and len(digits) < 9 else 0
    if not colon or 1 <= times <= _MOST_SHUFFLES:
        if kind == "uniform" and not colon:
            return shuffles.uniform
        if kind == "riffle":
            return shuffles.riffle(times or 7)
        if kind == "perfect":
            return shuffles.perfect("out", times or 1)
    kinds = f"uniform, riffle, perfect, riffle:N or perfect:N, with N from 1 to {_MOST_SHUFFLES}"
    raise HandlabError(f"unknown shuffle {text!r}; use {kinds}")
