"""`handlab games`: what handlab plays, and by which rules."""

import textwrap
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.options import FormatOption
from handlab.cli.output import Format, show_rows, write
from handlab.games.catalog import GAMES, find_game
from handlab.games.game import Game, Street

_OPENERS = {
    "blinds": "left of the blinds, or else of the dealer",
    "left": "left of the dealer",
    "bring_in": "the bring-in",
    "showing": "the best hand showing",
    "points": "the most points showing",
}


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
    # Against the house nobody opens, and the rules above give the bets. Rounds that repeat have
    # no fixed list.
    if game.family not in ("house", "points"):
        write("")
        rows = [
            [each.name, _cards(each), _OPENERS[each.opener], "big" if each.big_bet else "small"]
            for each in game.streets
        ]
        show_rows(["street", "cards", "first to act", "limit bet"], rows, Format.TABLE)


def _cards(street: Street) -> str:
    counts = {
        "down": street.down,
        "up": street.up,
        "shared": street.board,
        "kill card": street.kill,
        "to discard": street.discard,
    }
    return ", ".join(f"{count} {what}" for what, count in counts.items() if count) or "draw"
