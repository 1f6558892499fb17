"""The graph of a home game's season: everyone's running total."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from handlab.analysis.home.book import Book, open_book
from handlab.analysis.home.ledger import running_totals
from handlab.analysis.home.remarks import remarks
from handlab.analysis.query.chain import Query
from handlab.display.charts import style
from handlab.model.money import SYMBOLS
from handlab.model.problem import HandlabError
from handlab.text import spelling

# More lines than this cannot be told apart, so the rest are grey.
_COLOURS = (
    *(style.BLUE, style.RED, style.GREEN, "#b8568f"),
    *("#b37700", "#2b93cf", "#6f5fb5", "#8f6b4a"),
)
# In inches. On a phone, long labels would leave no room for the lines.
_ROOM_FOR_AMOUNTS = 4.5


def draw_ledger(ax: Axes | None, query: Query) -> Axes:
    """Everyone's running total, in the currency of most games."""
    book = open_book(query)
    currencies = Counter(game.results[1] for game in book.games if game.results)
    if not currencies:
        raise HandlabError(" ".join(["there is no result to draw.", *remarks(book)]))
    [(currency, games)] = currencies.most_common(1)
    notes = remarks(book)[:1]
    if book.asked_for or len(book.names) > len(_COLOURS):
        notes.append("The grey lines are the other players.")
    if others := currencies.total() - games:
        notes.append(f"Not shown: {others:,} in other currencies.")
    return style.footnote(standings(ax, book, currency), " ".join(notes))


def standings(ax: Axes | None, book: Book, currency: str) -> Axes:
    """The biggest winners and losers, or the person asked for, are in colour and named."""
    totals = running_totals(book, currency)
    ax = style.axes(ax)
    last = totals.iloc[-1]
    named = last.abs().nlargest(len(_COLOURS)).index.tolist()
    if theirs := [key for key in last.index if key in (book.asked_for or ())]:
        named = theirs[: len(_COLOURS)]
    colours = dict(zip(named, _COLOURS, strict=False))
    by_game = totals.index.name == "date"
    for key in totals.columns:
        look: dict[str, Any] = {"color": "#9aa3ae", "alpha": 0.45, "linewidth": 0.8, "zorder": 2}
        if key in colours:
            look = {"color": colours[key], "linewidth": 1.8, "zorder": 3, "clip_on": False}
            look |= {"marker": "o" if by_game and len(totals) < 30 else "", "markersize": 3}
            # For those who cannot see the picture. A leading underscore would hide the label.
            look["label"] = style.literal(f" {book.names[key]} {_signed(last[key], currency)}")
        steps = np.array([0, *totals[key]])
        # A line begins when its person first wins or loses.
        start = max(int((steps != 0).argmax()) - 1, 0)
        ax.plot(range(start, len(steps)), steps[start:], **look)
    ax.set_xlim(0, len(totals))
    style.value_axis(ax, SYMBOLS.get(currency, ""))
    if by_game:
        _date_axis(ax, ["", *totals.index])
    else:
        style.count_axis(ax)
    if style.inches_wide(ax) < _ROOM_FOR_AMOUNTS:
        ends = {key: _short(book.names[key].partition(" @ ")[0], 9) for key in named}
    else:
        ends = {
            key: f"{_short(book.names[key], 16)} {_signed(last[key], currency)}" for key in named
        }
    _name_ends(ax, last[named], ends, colours)
    style.label(ax, "Who is up", x="After the game of" if by_game else "Hands")
    return ax


def _signed(amount: float, currency: str) -> str:
    return spelling.amount(amount, currency, signed=True)


def _short(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _date_axis(ax: Axes, days: list[str]) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(max(2, int(style.inches_wide(ax) * 0.8)), integer=True))
    ax.xaxis.set_major_formatter(
        FuncFormatter(lambda at, _: (days[int(at)] or str(int(at))) if 0 < at < len(days) else "")
    )


def _name_ends(
    ax: Axes, ends: "pd.Series[float]", texts: Mapping[str, str], colours: Mapping[str, str]
) -> None:
    """Beside each line's end, moved apart where they would overlap."""
    low, high = ax.get_ylim()
    ends = ends.sort_values()
    steps = np.arange(len(ends)) * 0.062
    wanted = (ends.to_numpy() - low) / (high - low) - steps
    # Halfway between pushing every crowded name up and pushing it down.
    places = (np.maximum.accumulate(wanted) + np.minimum.accumulate(wanted[::-1])[::-1]) / 2
    for key, height in zip(ends.index, places.clip(0, 1 - steps[-1]) + steps, strict=True):
        ax.annotate(
            style.literal(texts[key]),
            (1, height),
            xycoords="axes fraction",
            xytext=(7, 0),
            textcoords="offset points",
            va="center",
            fontsize=style.SMALL,
            color=colours[key],
        )
