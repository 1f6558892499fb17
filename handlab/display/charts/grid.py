"""The 13x13 grid of starting hands, as a chart or as HTML."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from handlab.display.charts import style
from handlab.display.page import render
from handlab.games.ranges import GRID
from handlab.text import spelling

# In other games, two cards are not a whole starting hand, or their suits do not matter.
GRID_GAMES = ("holdem", "short_deck", "holdem_bonus")
# Each side of zero has this many shades. `parts.css` has a class for each.
_SHADES = 8


@dataclass(frozen=True)
class _Cell:
    name: str
    text: str
    # From -1 to 1 for results, from 0 to 1 for percentages. None where there is no value.
    level: float | None

    @property
    def shade(self) -> int:
        return round((self.level or 0) * _SHADES)


def draw_grid(
    ax: Axes | None, values: Mapping[str, float], *, title: str = "", results: bool = False
) -> Axes:
    """Colour each hand ("AKs") by a percentage, or with `results` by a gain or loss.

    A hand with no value stays grey, which is not the same as 0.
    """
    ax = style.axes(ax, style.SQUARE)
    rows = _cells(values, results)
    colours = [[_colour(cell, results) for cell in row] for row in rows]
    ax.pcolormesh(np.array(colours), edgecolors="white", linewidth=1)
    size = min(8.5, 1.5 * style.inches_wide(ax))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            ink = "white" if abs(cell.level or 0) > 0.7 else style.INK
            ink = style.MUTED if cell.level is None else ink
            for text, drop, weight in ((cell.name, 0.37, "bold"), (cell.text, 0.72, "normal")):
                ax.text(
                    x + 0.5,
                    y + drop,
                    text,
                    ha="center",
                    va="center",
                    color=ink,
                    fontsize=size if weight == "bold" else size - 1,
                    fontweight=weight,
                    in_layout=False,
                )
    ax.set(xlim=(0, 13), ylim=(13, 0), xticks=[], yticks=[], aspect="equal")
    style.label(ax, title, x="Suited hands lie above the pairs, offsuit hands below")
    return ax


def grid_html(
    values: Mapping[str, float],
    *,
    results: bool = False,
    about: str = "",
    hints: Mapping[str, str] | None = None,
) -> Markup:
    """The same grid for a page, where it stays legible on a phone.

    In the report, a click on a hand with a hint explains the stat or figure `about`.
    """
    rows = _cells(values, results)
    return render("grid.html", rows=rows, results=results, about=about, hints=hints or {})


def _cells(values: Mapping[str, float], results: bool) -> list[list[_Cell]]:
    known = {name: value for name, value in values.items() if not spelling.is_missing(value)}
    sizes = [abs(value) for value in known.values()]
    # Scaled to the largest result, aces would wash out every other hand.
    full = float(np.quantile(sizes, 0.96)) or max(sizes) if results and sizes else 100.0

    def cell(name: str) -> _Cell:
        if name not in known:
            return _Cell(name, "", None)
        value = known[name]
        level = max(-1.0, min(1.0, value / full)) if full else 0.0
        return _Cell(name, _short(value) if results else f"{value:.0f}", level)

    return [[cell(name) for name in row] for row in GRID]


def _short(value: float) -> str:
    """At most five characters, to fit a cell."""
    for limit, scale, suffix in ((999_500, 1e6, "M"), (999.5, 1e3, "k")):
        if abs(value) >= limit:
            places = 1 if abs(value) < 9.95 * scale else 0
            return spelling.number(value / scale, places, signed=True) + suffix
    return spelling.number(value, 1 if 0 < abs(value) < 9.95 else 0, signed=True)


def _colour(cell: _Cell, results: bool) -> tuple[float, float, float, float]:
    if cell.level is None:
        return to_rgba(style.BLANK)
    if results:
        return style.RESULTS((cell.level + 1) / 2)
    return style.FREQUENCIES(float(cell.level))
