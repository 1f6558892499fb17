"""The filter on what type of player an opponent is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handlab.analysis.filters.conditions import one_of
from handlab.analysis.filters.definition import Filter, Group, Section, define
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


@field("seats")
def player_type(seats: Rows) -> Column:
    """Missing for the hero, and for whoever is anonymous or has played too few hands."""
    from handlab.analysis.views.player_types import types_in_store

    opponent = seats["person_key"].where(~seats["is_hero"])
    known = seats.scope.once(types_in_store) if opponent.notna().any() else {}
    return seats.label(lambda *key: known.get(key), "owner", "kind", opponent)


define(
    Filter(
        "player_type",
        Section.WHO,
        "Of the pool, those of this type: `tight-aggressive`, `calling station`...",
        one_of(TYPES, {"TAG": "tight-aggressive", "LAG": "loose-aggressive"}, placeholder="TYPE"),
        rows="seats",
        group=Group(order=tuple(TYPES)),
    )
)
