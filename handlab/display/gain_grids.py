"""Push/fold ranges as 13x13 grids shaded by gain: the calculator's, and the replayer's."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from handlab.analysis.query.chain import Query
from handlab.analysis.records import records
from handlab.coaching.pushfold import wording
from handlab.coaching.pushfold.review import Ruling, rulings_in
from handlab.display.hand.view import Asides
from handlab.display.layouts import pushfold as layouts
from handlab.display.page import render
from handlab.games.ranges import CLASSES, GRID, hand_class
from handlab.rules.outcome import Outcome
from handlab.text import spelling

# Each side of zero, as in `parts.css`.
_SHADES = 8


class _Square(NamedTuple):
    name: str
    text: str
    # Negative for a loss.
    shade: int


def pushfold_asides(query: Query, hand_key: str) -> Asides:
    """For a stored hand's replayer: the equilibrium range, at a decision that fits the game."""

    def asides(outcome: Outcome, viewer: str | None) -> dict[int, Markup]:
        return asides_of(rulings_in(query, hand_key, outcome, viewer)).get(hand_key, {})

    return asides


def asides_of(rulings: Iterable[Ruling]) -> dict[str, dict[int, Markup]]:
    """By `hand_key`, and then by the decision's `step`."""
    found: dict[str, dict[int, Markup]] = defaultdict(dict)
    for ruling in rulings:
        row = ruling.row
        gains = dict(zip(CLASSES, ruling.answer.gains.tolist(), strict=True))
        found[row["hand_key"]][row["step"]] = render(
            "gain_grid.html",
            title=wording.range_in_words(row),
            verdict=wording.verdict(row),
            rows=_squares(gains),
            held=hand_class(row["cards"].split()),
            note=f"Each figure is the gain over folding, in big blinds. {wording.model(ruling)}",
        )
    return found


def equilibrium_html(frame: pd.DataFrame) -> Markup:
    """Of many rows, only those of the first player in get a grid."""
    rows = records(frame)
    if len(rows) > layouts.MOST_GRIDS:
        rows = [row for row in rows if len(row["all_in"]) == len(rows[0]["all_in"])][:8]
    grids = (
        render(
            "gain_grid.html",
            title=f"{wording.spot(row)}: {row['percent']:.1f}%",
            verdict="",
            rows=_squares(row["gain"]),
            held="",
            note="",
        )
        for row in rows
    )
    blocks = [*layouts.equilibrium(frame), *frame.attrs["notes"]]
    every = Markup('<div class="gain-grids">{}</div>').format(Markup().join(grids))
    return every + render("blocks.html", blocks=blocks)


def _squares(gains: Mapping[str, float]) -> list[list[_Square]]:
    places = layouts.gain_places(list(gains.values()))
    largest = max(map(abs, gains.values())) or 1

    def square(name: str) -> _Square:
        gain = gains[name]
        # Even the least gain has a shade, so that the edge of the range shows.
        shade = math.ceil(_SHADES * math.sqrt(abs(gain) / largest))
        text = spelling.number(gain, places - (abs(gain) >= 10 and places > 1), signed=True)
        return _Square(name, text, shade if gain > 0 else -shade)

    return [[square(name) for name in row] for row in GRID]
