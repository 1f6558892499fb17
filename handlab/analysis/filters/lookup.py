"""From a filter's name and the value that a user gives, to a test of hands or of seats."""

from typing import NamedTuple

from handlab.analysis.filters.definition import Test
from handlab.analysis.filters.names import FILTERS
from handlab.analysis.query.scope import Scope


class Made(NamedTuple):
    rows: str
    test: Test


def make(name: str, value: object, scope: Scope) -> Made:
    return Made(FILTERS[name].rows, FILTERS[name].test(value, scope))
