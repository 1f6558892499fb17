"""Each chart's drawing: figures in, Axes out. `plots` finds the figures for a selection."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from handlab.analysis.intervals import Floats
from handlab.display.charts import style
from handlab.model.money import SYMBOLS
from handlab.model.problem import HandlabError
from handlab.text import spelling

# Stands for a currency where amounts are in big blinds.
BIG_BLINDS = "bb"
# A line keeps the lowest and highest point in each stretch, which is about two pixels wide.
_STRETCHES_AN_INCH = 60

# The colours that trackers have made familiar. Width and dashes tell them apart without colour.
_LINES: dict[str, dict[str, Any]] = {
    "Net": {"color": style.GREEN, "linewidth": 2.0, "zorder": 5},
    "All-in adjusted": {"color": style.AMBER, "linewidth": 1.3, "zorder": 4, "dashes": (3, 1)},
    "Showdown": {"color": style.BLUE, "linewidth": 1.0, "zorder": 3},
    "Non-showdown": {"color": style.RED, "linewidth": 1.0, "zorder": 2},
}
_SIZES = {"<30": 30, "30–40": 40, "40–60": 60, "60–80": 80, "80–110": 110, "110+": np.inf}


def running_total(amounts: Floats, stretches: int) -> tuple[NDArray[np.intp], Floats]:
    """From 0 before the first amount. A long line is thinned, and keeps every peak and trough."""
    total = np.concatenate(([0.0], np.cumsum(amounts)))
    if len(total) <= 2 * stretches:
        return np.arange(len(total)), total
    kept = {0, len(total) - 1}
    start = 0
    for stretch in np.array_split(total, stretches):
        kept.update((start + int(stretch.argmin()), start + int(stretch.argmax())))
        start += len(stretch)
    at = np.array(sorted(kept))
    return at, total[at]


def winnings(ax: Axes | None, hands: pd.DataFrame, unit: str) -> Axes:
    """From a selection's results. If any adjusted result is missing, so is that line."""
    suffix = "_bb" if unit == BIG_BLINDS else ""
    known = hands[f"net{suffix}"].notna().to_numpy()
    if not known.any():
        lack = "a big blind to count in" if suffix else "a known result"
        raise HandlabError(f"none of these hands has {lack}")
    net, adjusted = (hands[name + suffix].to_numpy(float)[known] for name in ("net", "ev_net"))
    showdown = hands["showdown"].to_numpy(bool)[known]
    ax = style.axes(ax)
    amounts = (net, adjusted, np.where(showdown, net, 0), np.where(showdown, 0, net))
    for (name, look), each in zip(_LINES.items(), amounts, strict=True):
        if not np.isnan(each).any():
            at, total = running_total(each, _stretches(ax))
            ax.plot(at, total, label=style.literal(f"{name} {_signed(total[-1], unit)}"), **look)
    ax.margins(x=0)
    style.value_axis(ax, SYMBOLS.get(unit, ""))
    style.count_axis(ax)
    style.legend(ax)
    style.label(ax, "Winnings", x="Hands", y=_axis_name(unit))
    return ax


def positions(ax: Axes | None, table: pd.DataFrame) -> Axes:
    """`table` has position, hands, bb100, bb100_low and bb100_high."""
    ax = style.axes(ax)
    at = np.arange(len(table))
    rates = table["bb100"].to_numpy(float)
    ax.bar(at, rates, width=0.6, color=_by_sign(rates), alpha=0.85)
    ax.vlines(at, table["bb100_low"], table["bb100_high"], color=style.INK, linewidth=1.2)
    crowded = len(table) > 2 * style.inches_wide(ax)
    names = [
        f"{style.literal(position)}\n{spelling.number(rate, 0 if crowded else 1, signed=True)}"
        for position, rate in zip(table["position"], rates, strict=True)
    ]
    ax.set_xticks(at, names)
    ax.tick_params(axis="x", labelcolor=style.INK, labelsize=7 if crowded else style.SMALL)
    # A seldom played seat's interval runs off the chart, or it would flatten the rest.
    usual = table[4 * table["hands"] >= table["hands"].max()]
    ends = [0, *rates, *usual["bb100_low"].dropna(), *usual["bb100_high"].dropna()]
    margin = 0.06 * (max(ends) - min(ends)) or 1
    ax.set_ylim(min(ends) - margin, max(ends) + margin)
    style.value_axis(ax)
    style.label(ax, "Win rate by position", y="bb/100, with 95% interval")
    return ax


def sessions(ax: Axes | None, table: pd.DataFrame, unit: str) -> Axes:
    """A bar for each row of a selection's sessions, labelled with its day."""
    ax = style.axes(ax)
    net, starts = table["net"].to_numpy(float), table["start"].dt.strftime("%Y-%m-%d").tolist()
    at = np.arange(len(net))
    if len(net) > 150:
        # Thousands of bars are slow to draw, and no wider than a line.
        ax.vlines(at, 0, net, color=_by_sign(net), linewidth=0.8)
    else:
        ax.bar(at, net, width=0.75, color=_by_sign(net), alpha=0.85)
    spare = max(0, 5 - len(net)) / 2
    ax.set_xlim(-0.75 - spare, len(net) - 0.25 + spare)
    step = -(-len(net) // max(2, int(style.inches_wide(ax) / 1.1)))
    ticks = at[step // 2 :: step]
    ax.set_xticks(ticks, [starts[each] for each in ticks])
    ax.use_sticky_edges = False
    style.value_axis(ax, SYMBOLS.get(unit, ""))
    style.label(ax, "Result of each session", y=_axis_name(unit))
    return ax


def bet_sizes(ax: Axes | None, sizes: dict[str, Floats]) -> Axes:
    """For each street, how its bets are spread over sizes, given as percentages of the pot."""
    ax = style.axes(ax)
    at = np.arange(len(_SIZES))
    width = 0.8 / len(sizes)
    colours = (style.SKY, style.BLUE, style.INK)
    for i, (street, percents) in enumerate(sizes.items()):
        counts, _ = np.histogram(percents, [0, *_SIZES.values()])
        ax.bar(
            at + (i + 0.5) * width - 0.4,
            100 * counts / len(percents),
            width=0.9 * width,
            color=colours[i % len(colours)],
            label=f"{street.capitalize()} ({len(percents):,})",
        )
    ax.set_xticks(at, list(_SIZES))
    style.value_axis(ax, suffix="%")
    style.legend(ax)
    style.label(
        ax, "Bet sizes", x="Bet, as a percentage of the pot", y="Share of the street's bets"
    )
    return ax


def bankroll(ax: Axes | None, profits: Floats, currency: str) -> Axes:
    """One profit for each tournament whose result is known, in time order."""
    ax = style.axes(ax)
    at, total = running_total(profits, _stretches(ax))
    name = style.literal(f"Profit {_signed(total[-1], currency)}")
    ax.plot(at, total, label=name, **_LINES["Net"])
    ax.fill_between(at, total, color=style.MUTED, alpha=0.07, linewidth=0)
    ax.margins(x=0)
    style.value_axis(ax, SYMBOLS.get(currency, ""))
    style.count_axis(ax)
    style.legend(ax)
    style.label(ax, "Tournament bankroll", x="Tournaments", y=_axis_name(currency))
    return ax


def _stretches(ax: Axes) -> int:
    return max(1, round(_STRETCHES_AN_INCH * style.inches_wide(ax)))


def _by_sign(amounts: Floats) -> list[str]:
    return [style.RED if each < 0 else style.BLUE for each in amounts]


def _signed(value: float, unit: str) -> str:
    if unit == BIG_BLINDS:
        return spelling.number(value, 0 if abs(value) >= 100 else 1, signed=True)
    return spelling.amount(value, unit, signed=True)


def _axis_name(unit: str) -> str:
    if unit in SYMBOLS:
        return ""
    name = "big blinds" if unit == BIG_BLINDS else spelling.unit_name(unit)
    return name[0].upper() + name[1:]
