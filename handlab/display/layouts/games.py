"""A game's streets: the cards of each, who acts first and the size of its fixed-limit bet."""

from collections.abc import Iterator

from handlab.display import tables
from handlab.display.tables import Table
from handlab.games.game import Game, Street

_OPENERS = {
    "blinds": "left of the blinds, or else of the dealer",
    "left": "left of the dealer",
    "bring_in": "the bring-in",
    "showing": "the best hand showing",
    "points": "the most points showing",
}


def streets(game: Game) -> Iterator[Table]:
    # Against the house nobody opens, and the game's rules give the bets. Rounds that repeat have
    # no fixed list.
    if game.family in ("house", "points"):
        return
    rows = [
        {
            "street": street.name,
            "cards": _cards(street),
            "first to act": _OPENERS[street.opener],
            "limit bet": "big" if street.big_bet else "small",
        }
        for street in game.streets
    ]
    yield tables.table_of([tables.text(name, name) for name in rows[0]], rows)


def _cards(street: Street) -> str:
    counts = {
        "down": street.down,
        "up": street.up,
        "shared": street.board,
        "kill card": street.kill,
        "to discard": street.discard,
    }
    return ", ".join(f"{count} {what}" for what, count in counts.items() if count) or "draw"
