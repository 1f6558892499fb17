"""The 13x13 grid of starting hands, as a chart or as HTML."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from handlab.analysis.stats.definition import FEW_CHANCES
from handlab.display.charts import style
from handlab.display.page import render
from handlab.games.ranges import GRID, class_combos
from handlab.text import spelling

# In other games, two cards are not a whole starting hand, or their suits do not matter.
GRID_GAMES = ("holdem", "short_deck", "holdem_bonus")
# Each side of zero has this many shades. `parts.css` has a class for each.
_SHADES = 8
# Text that crosses the edge of a small square must be legible on both sides of it.
_DARKEST_UNDER_INK = 0.62
_LAYOUT = "Suited hands lie above the pairs, offsuit hands below"


@dataclass(frozen=True)
class _HandCell:
    name: str
    text: str
    # From -1 to 1 for results, from 0 to 1 for percentages. None where there is no value.
    level: float | None
    # The chances or hands that the value rests on, where they are given.
    count: int | None = None

    @property
    def weight(self) -> float:
        """From 0 to 1: how much of its colour a small sample has earned."""
        return 1 if self.count is None else min(1, self.count / FEW_CHANCES)

    @property
    def shade(self) -> int:
        return round((self.level or 0) * math.sqrt(self.weight) * _SHADES)


def draw_grid(
    ax: Axes | None,
    values: Mapping[str, float],
    *,
    title: str = "",
    results: bool = False,
    counts: Mapping[str, int] | None = None,
) -> Axes:
    """Colour each hand ("AKs") by a percentage, or with `results` by a gain or loss.

    A hand with no value stays grey, which is not the same as 0. With `counts`, each cell shows
    what it rests on, and a small sample colours only part of it.
    """
    ax = _draw(ax, _cells(values, results, counts), results)
    sizes = f"n is the sample; it takes {FEW_CHANCES} to fill a cell with colour"
    style.label(ax, title, x=sizes if counts else _LAYOUT)
    return ax


def draw_counts(ax: Axes | None, counts: Mapping[str, int], *, title: str = "") -> Axes:
    """How many times each hand was held. Offsuit hands are dealt most, and colour allows for it."""
    each_combo = {name: n / len(class_combos(name)) for name, n in counts.items() if n}
    most = max(each_combo.values(), default=0)
    cells = {name: _HandCell(name, f"{counts[name]:,}", n / most) for name, n in each_combo.items()}
    ax = _draw(
        ax, [[cells.get(name, _HandCell(name, "", None)) for name in row] for row in GRID], False
    )
    style.label(ax, title, x="Figures are counts; colour is the count for each combination")
    return ax


def _draw(ax: Axes | None, rows: list[list[_HandCell]], results: bool) -> Axes:
    ax = style.axes(ax, style.SQUARE)
    cells = [(x + 0.5, y + 0.5, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    counted = any(cell.count for *_, cell in cells)
    darkest = _DARKEST_UNDER_INK if counted else 1
    blank = np.tile(to_rgba(style.BLANK), (len(rows), len(rows), 1))
    ax.pcolormesh(blank, edgecolors="white", linewidth=1)
    squares = [_square(x, y, cell, darkest, results) for x, y, cell in cells]
    ax.add_collection(PatchCollection(squares, match_original=True))
    size = min(8.5, 1.5 * style.inches_wide(ax)) - counted
    for x, y, cell in cells:
        ink = "white" if abs(cell.level or 0) * darkest > 0.7 else style.INK
        lines = [(cell.name, -0.24 if counted else -0.13), (cell.text, 0.05 if counted else 0.22)]
        lines += [(f"n={cell.count:,}", 0.31)] if cell.count else []
        for number, (text, drop) in enumerate(lines):
            ax.text(
                x,
                y + drop,
                text,
                ha="center",
                va="center",
                color=style.MUTED if cell.level is None else ink,
                fontsize=size - number,
                fontweight="normal" if number else "bold",
                in_layout=False,
            )
    ax.set(xlim=(0, 13), ylim=(13, 0), xticks=[], yticks=[], aspect="equal")
    return ax


def _square(x: float, y: float, cell: _HandCell, darkest: float, results: bool) -> Rectangle:
    """A cell's patch of colour, whose area is the cell's weight."""
    side, level = 0.97 * cell.weight**0.5, darkest * float(cell.level or 0)
    colour = style.RESULTS((level + 1) / 2) if results else style.FREQUENCIES(level)
    corner = x - side / 2, y - side / 2
    return Rectangle(corner, side, side, fill=cell.level is not None, color=colour, linewidth=0)


def grid_html(
    values: Mapping[str, float],
    *,
    results: bool = False,
    about: str = "",
    hints: Mapping[str, str] | None = None,
    counts: Mapping[str, int] | None = None,
    links: Mapping[str, str] | None = None,
) -> Markup:
    """The same grid for a page, where it stays legible on a phone. A small sample is paler.

    In the report, a click on a hand with a hint explains the stat or figure `about`. On a
    served page, a hand leads to its address in `links`.
    """
    rows = _cells(values, results, counts)
    return render(
        "grid.html", rows=rows, results=results, about=about, hints=hints or {}, links=links or {}
    )


def _cells(
    values: Mapping[str, float], results: bool, counts: Mapping[str, int] | None
) -> list[list[_HandCell]]:
    known = {name: value for name, value in values.items() if not spelling.is_missing(value)}
    sizes = [abs(value) for value in known.values()]
    # Scaled to the largest result, aces would wash out every other hand.
    full = float(np.quantile(sizes, 0.96)) or max(sizes) if results and sizes else 100.0

    def cell(name: str) -> _HandCell:
        if name not in known:
            return _HandCell(name, "", None)
        value = known[name]
        level = max(-1.0, min(1.0, value / full)) if full else 0.0
        text = _short(value) if results else f"{value:.0f}"
        return _HandCell(name, text, level, int(counts[name]) if counts else None)

    return [[cell(name) for name in row] for row in GRID]


def _short(value: float) -> str:
    """At most five characters, to fit a cell."""
    for limit, scale, suffix in ((999_500, 1e6, "M"), (999.5, 1e3, "k")):
        if abs(value) >= limit:
            places = 1 if abs(value) < 9.95 * scale else 0
            return spelling.number(value / scale, places, signed=True) + suffix
    return spelling.number(value, 1 if 0 < abs(value) < 9.95 else 0, signed=True)
