"""The filter that chooses a home game, and the fields that follow people through aliases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handlab.analysis.filters.conditions import among
from handlab.analysis.filters.definition import Asked, Filter, Group, Section, Takes, Test, define
from handlab.analysis.filters.values import listed
from handlab.analysis.query.fields import field

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows


def _home_game(asked: Asked) -> Test:
    from handlab.analysis.home.home_games import games_called

    texts = map(str, listed(asked.value))
    return among("home_game", (game for text in texts for game in games_called(asked.scope, text)))


@field("hands")
def home_game(hands: Rows) -> Column:
    from handlab.analysis.home.home_games import of_game

    return of_game(hands, "home_game")


@field("seats")
def person_key(seats: Rows) -> Column:
    from handlab.analysis.home.people import person_keys

    return person_keys(seats)


define(
    Filter(
        "home_game",
        Section.WHEN,
        "A home game from `handlab nights`: its name, the day on which it began, or `last`.",
        Takes(_home_game, "GAME", ("last",)),
        group=Group(),
        before_deal=True,
        alias="night",
    ),
)
