"""`handlab games`: what handlab plays, and by which rules."""

import textwrap
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.options import FormatOption
from handlab.cli.output import Format, show_rows, write, write_blocks
from handlab.display.layouts.games import streets
from handlab.games.catalog import GAMES, find_game
from handlab.games.game import Game


@app.command()
def games(
    id: Annotated[str | None, typer.Argument(help="A game's id, for its rules.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the games, or give one game's rules."""
    chosen = list(GAMES.values()) if id is None else [find_game(id)]
    if id and format is Format.TABLE:
        _describe(chosen[0])
        return
    names = ["id", "name", "family", "max_players"] + ([] if format is Format.TABLE else ["rules"])
    show_rows(names, [[getattr(game, name) for name in names] for game in chosen], format)


def _describe(game: Game) -> None:
    write(f"{game.name} ({game.id}), 2 to {game.max_players} players\n")
    write(textwrap.fill(game.rules, 80))
    for table in streets(game):
        write("")
        write_blocks([table])
