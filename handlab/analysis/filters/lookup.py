"""From a filter's name and the value that a user gives, to a test of hands or of seats."""

from typing import Literal, NamedTuple

from handlab.analysis.filters.conditions import Test, all_of
from handlab.analysis.filters.hand_filters import HAND_FILTERS
from handlab.analysis.filters.names import FILTERS
from handlab.analysis.filters.seat_filters import SEAT_FILTERS
from handlab.analysis.filters.values import listed
from handlab.analysis.query.scope import Scope


class Filter(NamedTuple):
    rows: Literal["hands", "seats"]
    test: Test


def make(name: str, value: object, scope: Scope) -> Filter:
    """Raises HandlabError if the value makes no sense."""
    rows: Literal["hands", "seats"] = "hands" if name in HAND_FILTERS else "seats"
    maker = (HAND_FILTERS | SEAT_FILTERS)[name]
    if FILTERS[name].all_of:
        return Filter(rows, all_of(maker(each, scope) for each in listed(value)))
    return Filter(rows, maker(value, scope))


def is_of_seats(name: str) -> bool:
    return name in SEAT_FILTERS
