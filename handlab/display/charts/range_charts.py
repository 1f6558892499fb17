"""What players held at the chosen decisions: strength by bet size, and the starting hands."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from handlab.analysis.filters.definition import Section
from handlab.analysis.filters.names import FILTERS
from handlab.analysis.query.chain import Query
from handlab.analysis.records import Record, records
from handlab.analysis.spots import decisions, shown_ranges
from handlab.display.charts import style
from handlab.display.charts.grid import draw_counts
from handlab.games.holdings import STARTING_STRENGTHS, STRENGTHS
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument
from handlab.text.counts import count
from handlab.text.spelling import percent

SIZE = (9.0, 5.2)
_MOST_BARS = 16
_OF_THE_SPOT = (Section.SEAT, Section.PLAY, Section.DECISION)
# Weak hands are orange and strong ones blue, as losses and wins are.
_COLOURS = {
    **dict(zip(STRENGTHS, style.RESULTS([0.08, 0.28, 0.58, 0.7, 0.84, 1.0]), strict=True)),
    **dict(zip(STARTING_STRENGTHS, style.FREQUENCIES([0.2, 0.4, 0.6, 0.8, 1.0]), strict=True)),
}
# In percent of a bar. A narrower part has no room for its count.
_NARROWEST_LABELLED = 3.5


def draw_ranges(ax: Axes | None, query: Query, note: str) -> Axes:
    """A bar for each street, action and size. It holds all the decisions, seen or not."""
    if not any(name == "action" for name, _ in query.steps):
        query = query.where({"action": ["bet", "raise"]})
    table = shown_ranges.ranges(query)
    if table.empty or not table["classed"].any():
        raise HandlabError(f"there are no hands to class. {' '.join(table.attrs['notes'])}")
    rows = records(table.nlargest(_MOST_BARS, "decisions").sort_index())
    times = np.array([row["decisions"] for row in rows])
    ax, at, left = style.axes(ax, SIZE), np.arange(len(rows)), np.zeros(len(rows))
    for word, colour in _COLOURS.items():
        counts = np.array([round((row[word] or 0) * row["classed"] / 100) for row in rows])
        if counts.any():
            widths = 100 * counts / times
            bars = ax.barh(at, widths, 0.72, left, color=colour, label=word.capitalize())
            roomy = np.where(widths >= _NARROWEST_LABELLED, [f"{n:,}" for n in counts], "")
            ink = "white" if sum(colour[:3]) < 1.45 else style.INK
            ax.bar_label(bars, roomy, label_type="center", color=ink, fontsize=8)
            left += widths
    if (left < 99.999).any():
        look = {"color": style.BLANK, "edgecolor": style.RULE, "hatch": "////", "linewidth": 0}
        ax.barh(at, 100 - left, 0.72, left, label="Not seen", **look)  # type: ignore[arg-type]

    street, action, size = table.attrs["by"]
    shared = [name for name in (street, action) if len({row[name] for row in rows}) == 1]
    ax.set_yticks(at, [_name(row, [street, action], shared, size) for row in rows])
    spare = max(0, 5 - len(rows)) / 2
    ax.set(xlim=(0, 100), ylim=(len(rows) - 0.5 + spare, -0.5 - spare))
    ax.xaxis.set_major_formatter(PercentFormatter())
    style.legend(ax)
    what = " ".join(rows[0][name] for name in shared) + "s" * (action in shared)
    sized = "size of the bet faced" if size == "facing_size" else "bet size"
    title = f"Hand strength by {sized}" + f": {what}" * bool(shared)
    style.label(ax, title, x="Share of the decisions", y="Percent of the pot")
    rare = f"The {len(table) - len(rows)} rarest bars are left out. " * (len(table) > len(rows))
    return style.footnote(ax, f"{_spot(query)}{note} {rare}{table.attrs['notes'][0]}")


def _spot(query: Query) -> str:
    """The filters in words, so that a saved picture says whose range it is, and where."""
    said = [
        FILTERS[name].in_words(value)
        for name, value in query.steps
        if name == "pool" or (FILTERS[name].section in _OF_THE_SPOT and name != "at_decision")
    ]
    return "".join(f"{each}. " for each in said)


def _name(row: Record, names: list[str], shared: list[str], size: str) -> str:
    words = [row[name] for name in names if name not in shared] + [row[size] or "no bet"]
    return f"{' '.join(words)} ({row['decisions']:,})"


def draw_range_grid(ax: Axes | None, query: Query, note: str) -> Axes:
    """How many of the chosen decisions were made with each starting hand."""
    if not decisions.about_decisions(query):
        example = f"{argument('facing', '3-bet')} with {argument('action', 'raise')}"
        raise HandlabError(f"choose the decisions whose range to draw, such as {example}")
    counts, every = shown_ranges.starting_hands(query)
    if not (seen := sum(counts.values())):
        raise HandlabError(f"no cards were seen in these {count(every, 'decision')}")
    note += f" Cards were seen in {seen:,} of {count(every, 'decision')} ({percent(seen / every)})"
    note += ", and those that were shown may not be typical." if seen < every else "."
    return style.footnote(
        draw_counts(ax, counts, title="Starting hands at these decisions"), _spot(query) + note
    )
