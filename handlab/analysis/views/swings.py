"""Downswings, and what a sample can say about the true win rate."""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from handlab.analysis.filters import groups
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.intervals import Z95, Floats
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import StatTable
from handlab.analysis.views import results

# The precision, in bb/100, for which `hands_needed` is worked out.
PRECISION = 2
# In fewer, a handful of pots decide the result, and the normal curve does not describe it.
FEWEST_HANDS = 500

_WIN_RATE = (
    *("hands", "bb100", "bb100_low", "bb100_high", "sd100", "ev_bb100", "ev_bb100_low"),
    *("ev_bb100_high", "ev_sd100", "p_value", "hands_needed"),
)
_SWINGS = ("worst_downswing_bb", "current_downswing_bb", "longest_break_even")
_DOWNSWING = ("depth_bb", "net", "ev_net", "hands", "start", "bottom", "hands_to_recover")


def swings(query: Query) -> StatTable:
    rows = [key | summary(hands) for key, hands in _samples(query)]
    return query.noted(StatTable(rows, columns=[*SPLIT, *_WIN_RATE, *_SWINGS]))


def downswings(query: Query, top: int = 5) -> StatTable:
    rows = [key | each for key, hands in _samples(query) for each in _downswings(hands, top)]
    table = StatTable(rows, columns=[*SPLIT, *_DOWNSWING])
    table["hands_to_recover"] = table["hands_to_recover"].astype("Int64")
    return query.noted(table)


def summary(hands: pd.DataFrame) -> dict[str, object]:
    """A row of `swings`, from at least one hand's `net_bb` and `ev_net_bb`, in time order."""
    return _win_rate(hands) | _swings(hands)


def reading(row: Mapping[str, Any]) -> list[str]:
    """A row of `swings` in plain words. What is missing from it is None."""
    if row["hands"] < FEWEST_HANDS or row["p_value"] is None:
        verdict = "These hands are too few, or too alike, to say anything of the true win rate."
    else:
        how = "well" if row["bb100"] >= 0 else "badly"
        often = f"{row['p_value']:.0%}" if row["p_value"] >= 0.01 else "under 1%"
        if row["bb100_low"] > 0 or row["bb100_high"] < 0:
            verdict = f"The sample points to a {'winning' if how == 'well' else 'losing'} player"
            low, high = row["ev_bb100_low"], row["ev_bb100_high"]
            by_luck = low is not None and (low <= 0 if how == "well" else high >= 0)
            verdict += ", but not once all-in luck is taken out." if by_luck else "."
        else:
            verdict = "The sample cannot tell a winning player from a losing one."
        verdict += (
            f" Someone who truly breaks even would do at least this {how} {often} of the time."
            f" Knowing the rate to within {PRECISION} bb/100 takes about"
            f" {float(format(row['hands_needed'], '.2g')):,.0f} hands of the same play."
        )
        if row.get("kind") == "tournament":
            verdict += " That is in chips, not in prize money."
    ride = (
        f"The worst downswing was {row['worst_downswing_bb']:,.0f} bb, and the graph now stands"
        f" {row['current_downswing_bb']:,.0f} bb below its peak. The longest stretch with no profit"
        f" was {row['longest_break_even']:,} hands."
    )
    return [verdict, ride]


def _samples(query: Query) -> list[tuple[dict[str, object], pd.DataFrame]]:
    names = [*SPLIT, "time", "net", "net_bb", "ev_net", "ev_net_bb"]
    hands = results.columns(query, names).dropna(subset="net_bb")
    by_split = groups.in_order(hands, SPLIT).groupby(list(SPLIT), sort=False)
    return [(dict(zip(SPLIT, key, strict=True)), sample) for key, sample in by_split]


def _win_rate(hands: pd.DataFrame) -> dict[str, object]:
    row: dict[str, float] = {"hands": len(hands)}
    for prefix in ("", "ev_"):
        each = hands[f"{prefix}net_bb"]
        rate, sd100 = 100 * each.mean(skipna=False), 10 * float(each.std(skipna=False))
        margin = Z95 * sd100 / math.sqrt(len(hands) / 100)
        row |= {f"{prefix}bb100": rate, f"{prefix}sd100": sd100}
        row |= {f"{prefix}bb100_low": rate - margin, f"{prefix}bb100_high": rate + margin}
    if row["sd100"] > 0:
        # How often a break-even player would do at least this well, or at least this badly.
        errors = abs(row["bb100"]) * math.sqrt(len(hands) / 100) / row["sd100"]
        row["p_value"] = NormalDist().cdf(-errors)
        row["hands_needed"] = math.ceil(100 * (Z95 * row["sd100"] / PRECISION) ** 2)
    return dict(row)


def _running(hands: pd.DataFrame) -> tuple[Floats, Floats]:
    """The total in big blinds, from 0 before the first hand, and how far below its peak that is."""
    total = np.append(0, hands["net_bb"].to_numpy().cumsum()).round(6)
    return total, np.maximum.accumulate(total) - total


def _swings(hands: pd.DataFrame) -> dict[str, object]:
    total, below_peak = _running(hands)
    # For each moment, the earliest at which the total was at least as high.
    as_high = np.searchsorted(np.maximum.accumulate(total), total)
    longest = int((np.arange(len(total)) - as_high).max())
    return dict(zip(_SWINGS, (below_peak.max(), below_peak[-1], longest), strict=True))


def _downswings(hands: pd.DataFrame, top: int) -> list[dict[str, object]]:
    """Each runs from a peak to the lowest point before that peak is reached again."""
    _, below_peak = _running(hands)
    peaks = np.flatnonzero(below_peak == 0)
    depths = np.maximum.reduceat(below_peak, peaks)
    found = []
    for number in np.argsort(-depths, kind="stable")[: min(top, np.count_nonzero(depths))]:
        peak = peaks[number]
        end = peaks[number + 1] if number + 1 < len(peaks) else None
        bottom = peak + below_peak[peak:end].argmax()
        fall = hands.iloc[peak:bottom]
        row = (
            depths[number],
            round(fall["net"].sum(), 4),
            round(fall["ev_net"].sum(skipna=False), 4),
            len(fall),
            fall["time"].iloc[0],
            fall["time"].iloc[-1],
            None if end is None else end - bottom,
        )
        found.append(dict(zip(_DOWNSWING, row, strict=True)))
    return found
