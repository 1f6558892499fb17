"""Groups for one side of the flop's texture, and for the made hand on one street."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handlab.analysis.filters.definition import Group, define_group
from handlab.analysis.query.fields import BOARD_CARDS, FIELDS, Field, first_board
from handlab.games import holdings
from handlab.games.catalog import GAMES

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows


def _define_texture(name: str, help: str, words: tuple[str, ...]) -> None:
    def word(game: str, flop: str | None) -> str | None:
        found = holdings.flop_texture(first_board(flop), GAMES[game])
        return next(filter(found.__contains__, words), None)

    FIELDS["seats"][name] = lambda seats: seats.label(word, "game", "flop_shape")
    group = Group(help=help, order=words, chosen_by=lambda word: {"flop": word}, known_from=1)
    define_group(name, group)


def _made_hand_on(street: str) -> Field:
    def field(seats: Rows) -> Column:
        from handlab.analysis.spots.made_hands import made_hands

        saw_it = seats["last_round"].to_numpy() > list(BOARD_CARDS).index(street)
        return made_hands(
            seats["game"], seats["cards"], seats["board"], saw_it * BOARD_CARDS[street]
        )

    return field


def _define_holding(street: str) -> None:
    FIELDS["seats"][f"{street}_holding"] = _made_hand_on(street)
    group = Group(
        help=f"The made hand on the {street}, for a player who saw it.",
        order=tuple(holdings.MADE_HANDS),
        chosen_by=lambda word: {"holding": f"{street}:{word}"},
        known_from=list(BOARD_CARDS).index(street) + 1,
        by_cards=True,
    )
    define_group(f"{street}_holding", group)


_define_texture(
    "flop_high",
    "The flop's highest card: `ace-high` down to `ten-high`, or `low`.",
    tuple(word for word in holdings.TEXTURES if word.endswith("-high") or word == "low"),
)
_define_texture(
    "flop_connected",
    "`connected` where a straight is possible on the flop, else `disconnected`.",
    ("connected", "disconnected"),
)
for _street in BOARD_CARDS:
    _define_holding(_street)
