"""Adding up decisions by group, scan by scan, and the mean profit of each group."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handlab.analysis.filters import groups
from handlab.analysis.intervals import Floats, ratio
from handlab.analysis.query import frames
from handlab.analysis.query.frames import Column, Positions
from handlab.analysis.query.scan import Rows

# So that many groups do not pile up scan after scan.
_FOLD_EVERY = 8


class Totals:
    """A row for each value of some groups, with `decisions` and the sum of each amount."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(dict.fromkeys(names))
        self._pieces: list[pd.DataFrame] = []

    def add(
        self,
        decisions: Rows,
        amounts: Mapping[str, ArrayLike] | None = None,
        profit: "Column | None" = None,
    ) -> None:
        """A missing amount adds nothing. With `profit`, the sums are those that `mean` needs."""
        keys = {name: decisions[groups.source(name, at_decision=True)] for name in self.names}
        group, first = frames.distinct(list(keys.values()))
        size = len(first)
        sums: dict[str, object] = {
            name: frames.plain(key.take(first)).array for name, key in keys.items()
        }
        sums["decisions"] = np.bincount(group, minlength=size)
        for name, values in (amounts or {}).items():
            sums[name] = np.bincount(group, np.nan_to_num(np.asarray(values, float)), size)
        if profit is not None:
            sums |= _by_hand(group, size, hand_numbers(decisions), profit.to_numpy())
        self._pieces.append(pd.DataFrame(sums))
        if len(self._pieces) == _FOLD_EVERY:
            self._pieces = [self._folded()]

    def frame(self) -> pd.DataFrame:
        return groups.in_order(self._folded(), self.names, at_decision=True)

    def _folded(self) -> pd.DataFrame:
        every = frames.joined(self._pieces)
        return every.groupby(self.names, dropna=False, sort=False).sum().reset_index()


def hand_numbers(decisions: Rows) -> Positions:
    assert decisions.parent is not None
    return decisions.parent.parent_rows[decisions.parent_rows]


def _by_hand(group: Positions, size: int, hand: Positions, profit: Floats) -> dict[str, Floats]:
    """Decisions of one hand share its result, so a hand is one draw, however many it has."""
    known = ~np.isnan(profit)
    place, pairs = pd.factorize(hand[known] * size + group[known])
    gain, count = np.bincount(place, profit[known]), np.bincount(place)
    sums = {
        "hands": np.ones(len(pairs)),
        "priced": count,
        "profit": gain,
        "profit_squares": gain**2,
        "priced_squares": count**2,
        "products": gain * count,
    }
    return {name: np.bincount(pairs % max(size, 1), each, size) for name, each in sums.items()}


def mean(sums: pd.DataFrame, name: str) -> dict[str, Floats]:
    """The mean profit as `name`, with Student's 95% interval on errors clustered by hand."""
    # Imported here, so that opening a store does not wait for scipy.
    from scipy import special

    hands, value = sums["hands"].to_numpy(float), ratio(sums["profit"], sums["priced"])
    spread = sums["profit_squares"] - 2 * value * sums["products"]
    spread += value**2 * sums["priced_squares"]
    error = ratio(np.sqrt(np.maximum(spread, 0) * ratio(hands, hands - 1)), sums["priced"])
    margin = error * special.stdtrit(hands - 1, 0.975)
    return {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}


def beside(rows: pd.DataFrame, other: pd.DataFrame, on: Sequence[str]) -> pd.DataFrame:
    """The row of `other` for each of `rows`. A missing value matches a missing value."""
    left, right = (each.astype(dict.fromkeys(on, object)) for each in (rows[list(on)], other))
    return left.merge(right, "left", list(on)).set_index(rows.index)
