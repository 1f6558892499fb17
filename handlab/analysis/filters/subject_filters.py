"""Filters that say whose play is meant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import among
from handlab.analysis.filters.definition import Asked, Filter, Group, Section, Takes, Test, define
from handlab.analysis.filters.values import listed
from handlab.analysis.query.fields import field

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows


def _owner(asked: Asked) -> Test:
    names, owners = [str(each) for each in listed(asked.value)], asked.scope.snapshot.owners
    for name in names:
        if name not in owners:
            raise values.unknown("owner", name, owners)
    return among("owner", names)


@field("seats")
def person(seats: Rows) -> Column:
    """The alias or name, where it stands for somebody."""
    from handlab.analysis.home.people import person_names

    return person_names(seats)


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
)
