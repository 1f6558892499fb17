"""Finding groups by name, and sorting their values as players expect."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from handlab.analysis.filters.definition import AT_DECISION, Group
from handlab.analysis.filters.names import GROUPS
from handlab.analysis.filters.values import alternatives, choice, explained
from handlab.text.arguments import command


def group_names(by: str | Sequence[str] | None) -> list[str]:
    """The groups that the user means."""
    given = [] if by is None else alternatives(by)
    names = (
        choice("group", each, GROUPS, {"day": "date"}, see=explained("groups")) for each in given
    )
    return list(dict.fromkeys(names))


def group(name: str, *, at_decision: bool = False) -> Group:
    """A name that is no group stands for the column of that name."""
    if at_decision and name in AT_DECISION and (second := AT_DECISION[name].group):
        return replace(second, column=second.column or name)
    return GROUPS.get(name, Group(name))


def source(name: str, *, at_decision: bool = False) -> str:
    """The column or field that holds a group's values."""
    return group(name, at_decision=at_decision).column


def cautions(names: Iterable[str]) -> list[str]:
    """What to say below a table of whole hands with these groups, or their columns."""
    given = set(names)
    used = {name: g for name, g in GROUPS.items() if g.caution and given & {name, g.column}}
    found = [each.caution for each in used.values()]
    if used.keys() & AT_DECISION:
        found.append(f"To group decisions as they stood, use {command('spots')}.")
    return [" ".join(found)] if found else []


def in_order(
    table: pd.DataFrame, names: Sequence[str], *, at_decision: bool = False
) -> pd.DataFrame:
    """Sorted by these groups, with missing values last."""

    def places(values: "pd.Series[Any]") -> "pd.Series[Any]":
        usual = group(str(values.name), at_decision=at_decision).order
        if not usual:
            return values
        present = values.dropna().unique()
        if usual == "amount":
            order = sorted(present, key=_amounts)
        else:
            order = [*usual, *sorted(set(present) - set(usual))]
        return values.map({value: place for place, value in enumerate(order)})

    return table.sort_values(list(names), key=places, kind="stable", ignore_index=True)


def _amounts(label: str) -> tuple[bool, list[float], str]:
    numbers = re.findall(r"\d+\.?\d*", label.replace(",", ""))
    return not label.startswith("<"), [float(each) for each in numbers], label
