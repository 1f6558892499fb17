"""One tournament's stack in big blinds, with its all-ins and its stages."""

from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from handlab.analysis.tournaments.story import Story
from handlab.display.charts import style
from handlab.display.layouts.tournaments import finish, stage_name
from handlab.model.problem import HandlabError
from handlab.text.counts import count

# About the width of a letter in a stage's label, and the height of its line.
_LETTER_INCHES, _LINE_INCHES = 0.065, 0.15


def plot_stack(ax: Axes | None, story: Story) -> Axes:
    """The stack's graph, with a foot that says which tournament it is."""
    event = story.result
    if not can_draw(story.hands):
        lack = "stacks in big blinds" if len(story.hands) else "hands in the store"
        raise HandlabError(f"tournament {event['tournament_id']} has no {lack}")
    about = f"{event['name']} ({event['tournament_id']}): {count(len(story.hands), 'hand')}"
    about += f", finished {finish(event)}." if event["place"] else "."
    return style.footnote(draw_stack(ax, story.hands), about)


def can_draw(hands: pd.DataFrame) -> bool:
    return bool(hands["stack_bb"].notna().any())


def draw_stack(ax: Axes | None, hands: pd.DataFrame) -> Axes:
    """Each hand runs from the stack before it to that after. A new level is a step down."""
    ax = style.axes(ax)
    number = hands["number"].to_numpy()
    before, after = (hands[name].to_numpy(float) for name in ("stack_bb", "stack_after_bb"))
    x, y = np.c_[number - 1, number].ravel(), np.c_[before, after].ravel()
    ax.plot(x, y, color=style.GREEN, linewidth=1.8, label="Stack", zorder=3)
    ax.fill_between(x, y, color=style.GREEN, alpha=0.07, linewidth=0)

    all_in, won = hands["all_in"].to_numpy(bool), hands["net"].to_numpy(float) >= 0
    priced = all_in & hands["all_in_equity"].notna().to_numpy()
    fair = after - hands["luck_bb"].to_numpy(float)
    ax.vlines(number[priced], after[priced], fair[priced], color=style.AMBER, linewidth=1, ls=":")
    marks = (
        ("All-in won", all_in & won, after, "^", style.BLUE, style.BLUE),
        ("All-in lost", all_in & ~won, after, "v", style.RED, style.RED),
        ("Without luck", priced, fair, "o", "white", style.AMBER),
    )
    for name, wanted, stacks, marker, face, edge in marks:
        if wanted.any():
            dots = ax.scatter(number[wanted], stacks[wanted], 34, face, marker=marker, label=name)
            dots.set(edgecolor=edge, zorder=4, clip_on=False)

    ax.set_xlim(0, len(hands))
    ax.set_ylim(0, 1.14 * ax.dataLim.ymax or 1)
    _shade_stages(ax, hands)
    style.value_axis(ax)
    style.count_axis(ax)
    style.legend(ax)
    style.label(ax, "Stack", x="Hands", y="Big blinds")
    return ax


def _shade_stages(ax: Axes, hands: pd.DataFrame) -> None:
    start, shaded, labelled_at = 0, False, -np.inf
    inches_a_hand = style.inches_wide(ax) / len(hands)
    for stage, run in groupby(hands["stage"].fillna("")):
        end = start + len(list(run))
        shaded = not shaded and stage not in ("", "early")
        if shaded:
            ax.axvspan(start, end, color=style.BLANK, linewidth=0, zorder=0)
        middle = (start + end) / 2
        # Of two short stages in a row, only the first has room for its name.
        if stage not in ("", "early") and (middle - labelled_at) * inches_a_hand > _LINE_INCHES:
            labelled_at = middle
            name = stage_name(stage)
            fits = (end - start) * inches_a_hand > _LETTER_INCHES * len(name)
            ax.annotate(
                name,
                (middle, 0.985),
                xycoords=("data", "axes fraction"),
                ha="center",
                va="top",
                rotation=0 if fits else 90,
                fontsize=8,
                color=style.MUTED,
            )
        start = end
