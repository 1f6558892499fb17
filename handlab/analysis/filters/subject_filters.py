"""Filters that say whose play is meant: an owner, a player, the pool or a home game's table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import among, one_of
from handlab.analysis.filters.definition import Asked, Filter, Group, Section, Takes, Test, define
from handlab.analysis.filters.values import listed
from handlab.analysis.query.fields import field

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows

TYPES = {
    "rock": "Plays very few hands: a VPIP under half of what counts as loose.",
    "tight-aggressive": "Is not loose, and raises at least half of the hands that they play.",
    "tight-passive": "Is not loose, and raises less than half of the hands that they play.",
    "loose-aggressive": "Is loose, and raises at least half of the hands that they play.",
    "calling station": "Is loose, and raises less than half of the hands that they play.",
    "maniac": "Plays over one and a half times as many hands as counts as loose, and raises at"
    " least half of them.",
}


def _owner(asked: Asked) -> Test:
    names, owners = [str(each) for each in listed(asked.value)], asked.scope.snapshot.owners
    for name in names:
        if name not in owners:
            raise values.unknown("owner", name, owners)
    return among("owner", names)


def _home_game(asked: Asked) -> Test:
    from handlab.analysis.home.home_games import games_called

    texts = map(str, listed(asked.value))
    return among("home_game", (game for text in texts for game in games_called(asked.scope, text)))


@field("hands")
def home_game(hands: Rows) -> Column:
    from handlab.analysis.home.home_games import of_game

    return of_game(hands, "home_game")


@field("seats")
def person(seats: Rows) -> Column:
    """The alias or name, where it stands for somebody."""
    from handlab.analysis.home.people import person_names

    return person_names(seats)


@field("seats")
def person_key(seats: Rows) -> Column:
    from handlab.analysis.home.people import person_keys

    return person_keys(seats)


@field("seats")
def player_type(seats: Rows) -> Column:
    """Missing for the hero, and for whoever is anonymous or has played too few hands."""
    from handlab.analysis.views.player_types import types_in_store

    opponent = seats["person_key"].where(~seats["is_hero"])
    known = seats.scope.once(types_in_store) if opponent.notna().any() else {}
    return seats.label(lambda *key: known.get(key), "owner", "kind", opponent)


define(
    Filter(
        "owner",
        Section.WHO,
        "Whose files. By default, every owner's.",
        Takes(_owner, "NAME"),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "player",
        Section.WHO,
        "Study this player instead of the hero.",
        Takes(None, "NAME"),
        group=Group(
            "person", "The alias or screen name; anonymous seats are one row. Use it with `--pool`."
        ),
        before_deal=True,
    ),
    Filter(
        "pool", Section.WHO, "Study everyone but the hero, as one player.", Takes(None, switch=True)
    ),
    Filter(
        "player_type",
        Section.WHO,
        "Of the pool, those of this type: `tight-aggressive`, `calling station`...",
        one_of(TYPES, {"TAG": "tight-aggressive", "LAG": "loose-aggressive"}, placeholder="TYPE"),
        rows="seats",
        group=Group(order=tuple(TYPES)),
    ),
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
