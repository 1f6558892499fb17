"""A coach's chart beside the student's play, on two 13x13 grids."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Rectangle

from handlab.analysis.query.chain import Query
from handlab.coaching.preflop_charts import checking
from handlab.coaching.preflop_charts.chart_file import Chart, find_chart, read_charts
from handlab.coaching.students import one_student
from handlab.display.charts import style
from handlab.files import AnyPath
from handlab.games.ranges import GRID
from handlab.model.problem import HandlabError
from handlab.text.counts import count

SIZE = (12.0, 7.4)
# Light enough for dark text, and distinct in grey and under colour blindness.
_COLOURS = {"raise": "#f2a65a", "call": "#8ecdf0", "fold": "#dfe3e8"}
_LABELS = {"raise": "Raise", "call": "Call", "fold": "Fold or check"}
_RIGHT = 13.7

Mixes = Mapping[str, Mapping[str, float]]


def draw_chart(ax: Axes | None, query: Query, path: AnyPath, spot: str | None = None) -> Axes:
    """Draw one spot's chart beside the play: by default, the spot with the most off the chart."""
    every = read_charts(path)
    student = one_student(query, "the picture")
    judged = checking.check(student.query, every)
    chart = _choose(every, judged, spot)
    played = judged[judged["spot"] == chart.name]

    ax = style.axes(ax, SIZE)
    raises, calls = chart.raises.by_class(), chart.calls.by_class()
    wanted = {
        name: {"raise": raises.get(name, 0), "call": calls.get(name, 0)}
        for row in GRID
        for name in row
    }
    mixed = {
        name: "/".join(f"{100 * share:.0f}" for share in mix.values() if share)
        for name, mix in wanted.items()
        if any(0 < share < 0.995 for share in mix.values())
    }
    _grid(ax, 0, "The chart", wanted, mixed)

    by_hand = {str(name): rows for name, rows in played.groupby("hand_class")}
    taken = {
        name: {action: float((rows["action"] == action).mean()) for action in ("raise", "call")}
        for name, rows in by_hand.items()
    }
    off = {name: int(rows["off_chart"].sum()) for name, rows in by_hand.items()}
    dealt = {
        name: f"{off[name]}/{len(rows)}" if off[name] else str(len(rows))
        for name, rows in by_hand.items()
    }
    decisions = count(len(played), "decision")
    heading = f"{student.name}: {decisions}, {sum(off.values()):,} off the chart"
    _grid(ax, _RIGHT, heading, taken, dealt, [name for name in off if off[name]])

    for action, colour in _COLOURS.items():
        ax.add_patch(Rectangle((0, 0), 0, 0, facecolor=colour, label=_LABELS[action]))
    ax.add_patch(
        Rectangle((0, 0), 0, 0, fill=False, color=style.INK, lw=1.6, label="Off the chart")
    )
    ax.set(xlim=(-0.05, _RIGHT + 13.05), ylim=(13.05, -0.8), xticks=[], yticks=[], aspect="equal")
    style.legend(ax)
    style.label(ax, chart.name)
    return style.footnote(
        ax,
        "On the left, figures are the percentages of a mixed hand. On the right, they are the times"
        " it was dealt: 2/5 is two of five off the chart. White hands were never dealt here.",
    )


def _choose(every: Sequence[Chart], judged: pd.DataFrame, spot: str | None) -> Chart:
    if spot is not None:
        return find_chart(every, spot)
    if judged.empty:
        raise HandlabError(f"there is no play to draw. {judged.attrs['notes'][-1]}")
    counts = judged.groupby("spot")["off_chart"].agg(["sum", "size"])
    return find_chart(every, str(counts.sort_values(["sum", "size"]).index[-1]))


def _grid(
    ax: Axes,
    left: float,
    heading: str,
    mixes: Mixes,
    figures: Mapping[str, str],
    outlined: Sequence[str] = (),
) -> None:
    """Each cell is a bar, shared among the actions."""
    size = min(8.0, 0.7 * style.inches_wide(ax))
    ax.text(left, -0.3, style.literal(heading), fontsize=size + 2, color=style.INK, weight="bold")
    boxes = []
    for y, row in enumerate(GRID):
        for column, name in enumerate(row):
            x, top, width = left + column + 0.03, y + 0.03, 0.94
            if name not in mixes:
                boxes.append(Rectangle((x, top), width, width, fc="white", ec=style.RULE, lw=0.6))
            else:
                mix, start = mixes[name], x
                for action, share in {**mix, "fold": max(0, 1 - sum(mix.values()))}.items():
                    boxes.append(Rectangle((start, top), width * share, width, fc=_COLOURS[action]))
                    start += width * share
            if name in outlined:
                corner = x + 0.03, top + 0.03
                boxes.append(Rectangle(corner, 0.88, 0.88, fill=False, ec=style.INK, lw=1.6))
            ink = style.INK if name in mixes else "#a3abb6"
            text = {"ha": "center", "va": "center", "color": ink, "in_layout": False}
            middle = left + column + 0.5
            drop = 0.38 if name in figures else 0.53
            ax.text(middle, y + drop, name, text, fontsize=size, weight="bold")
            if name in figures:
                ax.text(middle, y + 0.72, figures[name], text, fontsize=size - 1.5)
    ax.add_collection(PatchCollection(boxes, match_original=True))
