"""Fields: columns that are worked out from the stored ones when something asks for them.

This module loads no pandas, since filters use it and `handlab --help` reads those.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeAlias

from handlab.games.catalog import GAMES
from handlab.model.cards import Card

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows

POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 21)), "LJ", "HJ", "CO", "BTN", "SB", "BB")
POT_TYPES = ("walk", "limped", "single-raised", "3-bet", "4-bet", "bomb")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
STREETS = (
    *dict.fromkeys(street.name for game in GAMES.values() for street in game.streets),
    "showdown",
)
LETTERS = {"fold": "f", "check": "x", "call": "c", "bet": "b", "raise": "r"}
BOARD_CARDS = {"flop": 3, "turn": 4, "river": 5}

Table: TypeAlias = Literal["hands", "seats", "actions"]
Field: TypeAlias = "Callable[[Rows], Column]"
FIELDS: dict[str, dict[str, Field]] = {"hands": {}, "seats": {}, "actions": {}}


def field(table: Table) -> Callable[[Field], Field]:
    """Make a function of a table's rows into a column of it, under the function's name."""

    def add(function: Field) -> Field:
        FIELDS[table][function.__name__] = function
        return function

    return add


def first_board(board: str | None) -> list[Card]:
    return (board or "").partition(" / ")[0].split()
