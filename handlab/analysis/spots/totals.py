"""Adding up decisions by group, scan by scan, and the mean profit of each group."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handlab.analysis.filters import groups
from handlab.analysis.intervals import Floats, ratio
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column, Positions
from handlab.analysis.query.scan import Rows


class ScanSums(NamedTuple):
    """One scan's part of some totals."""

    totals: "Totals"
    sums: pd.DataFrame


def add_up(query: Query, pieces: Callable[[Rows], Iterable[ScanSums]]) -> None:
    """Add the pieces that are made of the chosen seats, of two scans at once, to their totals."""
    for _, made in query.walk_with(lambda chosen: list(pieces(chosen.seats))):
        for totals, sums in made:
            totals._keep(sums)


class Totals:
    """A row for each value of some groups, with `decisions` and the sum of each amount."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(dict.fromkeys(names))
        self._pieces: list[pd.DataFrame] = []

    def add(self, decisions: Rows, amounts: Mapping[str, ArrayLike] | None = None) -> None:
        self._keep(self.piece(decisions, amounts).sums)

    def piece(
        self,
        decisions: Rows,
        amounts: Mapping[str, ArrayLike] | None = None,
        profit: "Column | None" = None,
    ) -> ScanSums:
        """A missing amount adds nothing. With `profit`, the sums are those that `mean` needs."""
        keys = {name: decisions[groups.source(name, at_decision=True)] for name in self.names}
        group, sums = frames.grouped(keys)
        sums["decisions"] = np.bincount(group)
        size = len(sums["decisions"])
        for name, values in (amounts or {}).items():
            sums[name] = frames.by_group(group, size, values)
        if profit is not None:
            sums |= _by_hand(group, size, hand_numbers(decisions), profit.to_numpy())
        return ScanSums(self, pd.DataFrame(sums))

    def _keep(self, sums: pd.DataFrame) -> None:
        self._pieces.append(sums)
        if len(self._pieces) == frames.MOST_PIECES:
            self._pieces = [self._folded()]

    def frame(self) -> pd.DataFrame:
        return groups.in_order(self._folded(), self.names, at_decision=True)

    def _folded(self) -> pd.DataFrame:
        return frames.added(self._pieces, self.names)


def hand_numbers(decisions: Rows) -> Positions:
    assert decisions.parent is not None
    return decisions.parent.parent_rows[decisions.parent_rows]


def _by_hand(group: Positions, size: int, hand: Positions, profit: Floats) -> dict[str, Floats]:
    """Decisions of one hand share its result, so a hand is one draw, however many it has."""
    known = ~np.isnan(profit)
    group, profit = group[known], profit[known]
    pair = hand[known] * size + group
    # They are nearly in order already, so sorting takes a sixth of the time that hashing does.
    order = np.argsort(pair, kind="stable")
    starts = np.flatnonzero(np.diff(pair[order], prepend=-1))
    gain, count = np.add.reduceat(profit[order], starts), np.diff(starts, append=len(order))
    group = group[order[starts]]
    sums = {
        "hands": np.ones(len(group)),
        "priced": count,
        "profit": gain,
        "profit_squares": gain**2,
        "priced_squares": count**2,
        "products": gain * count,
    }
    return {name: frames.by_group(group, size, each) for name, each in sums.items()}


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
