"""The fields that stats can be grouped by, and the order in which players expect their values."""

import re
from collections.abc import Sequence
from typing import Any

import pandas as pd

from handlab.analysis.filters.names import GROUPS
from handlab.analysis.filters.values import alternatives, choice
from handlab.analysis.query.fields import POSITIONS, POT_TYPES, STREETS, WEEKDAYS
from handlab.games.holdings import MADE_HANDS
from handlab.games.ranges import CLASSES

_ORDERS: dict[str, Sequence[str]] = {
    "position": POSITIONS,
    "pot_type": POT_TYPES,
    "weekday": WEEKDAYS,
    "last_street": STREETS,
    "hand_class": CLASSES,
    "made_hand": tuple(MADE_HANDS),
    "kind": ("cash", "tournament", "play"),
}
_BY_AMOUNT = ("stakes", "stack_band", "pot_band", "bet_band", "facing_band")


def group_names(by: str | Sequence[str] | None) -> list[str]:
    names = (choice("group", each, GROUPS, see="`handlab explain groups`") for each in _each(by))
    return list(dict.fromkeys(names))


def _each(by: str | Sequence[str] | None) -> list[object]:
    return [] if by is None else alternatives(by)


def source(name: str) -> str:
    """The column or field that holds a group's values."""
    return GROUPS.get(name, name)


def in_order(table: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Sorted by these groups, with missing values last."""

    def places(values: "pd.Series[Any]") -> "pd.Series[Any]":
        field, present = source(str(values.name)), values.dropna().unique()
        if field in _ORDERS:
            order = [*_ORDERS[field], *sorted(set(present) - set(_ORDERS[field]))]
        elif field in _BY_AMOUNT:
            order = sorted(present, key=_amounts)
        else:
            return values
        return values.map({value: place for place, value in enumerate(order)})

    return table.sort_values(list(names), key=places, kind="stable", ignore_index=True)


def _amounts(label: str) -> tuple[bool, list[float], str]:
    numbers = re.findall(r"\d+\.?\d*", label.replace(",", ""))
    return not label.startswith("<"), [float(each) for each in numbers], label
