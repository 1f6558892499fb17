"""What push/fold mistakes cost together: too tight or too loose, in shoves or in calls."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from handlab.analysis.filters.values import alternatives, choice
from handlab.analysis.query import frames
from handlab.analysis.query.fields import POSITIONS
from handlab.analysis.query.frames import StatTable
from handlab.coaching.pushfold.prizes import spell_prize
from handlab.text import spelling
from handlab.text.counts import count

GROUPS = ("position", "depth", "model", "owner", "player")
# Each kind of mistake, with its decision and what was done there.
KINDS = {
    "shoves_too_tight": ("shove", "fold"),
    "shoves_too_loose": ("shove", "all-in"),
    "calls_too_tight": ("call", "fold"),
    "calls_too_loose": ("call", "all-in"),
}
# In big blinds. Each band includes its upper end.
_DEPTHS = {"0-5": 5, "5-8": 8, "8-12": 12, "12-15": 15, "15+": np.inf}


class PushFoldTotals(StatTable):
    """What `totals` returns."""


def groups(by: str | Sequence[str]) -> list[str]:
    return list(dict.fromkeys(choice("group", each, GROUPS) for each in alternatives(by)))


def with_groups(judged: pd.DataFrame) -> pd.DataFrame:
    """With `depth`, and with positions in their order."""
    bands = np.searchsorted(list(_DEPTHS.values()), judged["effective_bb"])
    return judged.assign(
        depth=frames.coded(bands, list(_DEPTHS)).array,
        position=pd.Categorical(judged["position"], POSITIONS),
    )


def totals(judged: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Of the rows of `pushfold`: each kind's mistakes, and as `<kind>_bb` what they lost."""
    sums = pd.DataFrame({"decisions": 1, "mistakes": judged["mistake"].astype(int)})
    sums["lost_bb"] = judged["lost_bb"] * judged["mistake"]
    for kind, (decision, action) in KINDS.items():
        is_kind = (judged["decision"] == decision) & (judged["action"] == action)
        sums[kind], sums[f"{kind}_bb"] = sums["mistakes"] * is_kind, sums["lost_bb"] * is_kind
    keys = with_groups(judged)
    grouped = sums.groupby([keys[name] for name in by], observed=True).sum().reset_index()
    frame = PushFoldTotals(grouped.astype(dict.fromkeys(by, str)))
    frame.attrs = {"by": list(by), "notes": judged.attrs.get("notes", [])}
    return frame


def in_words(judged: pd.DataFrame) -> Iterator[str]:
    mistakes = judged[judged["mistake"]]
    if mistakes.empty:
        yield "No mistakes."
    else:
        sums = totals(judged, ["model"]).drop(columns="model").sum()
        kinds = (
            f"{kind.replace('_', ' ')} {sums[kind]:,.0f} ({_lost(sums[f'{kind}_bb'])})"
            for kind in KINDS
            if sums[kind]
        )
        lost = _lost(sums["lost_bb"])
        yield f"{count(len(mistakes), 'mistake')} lost {lost}: {', '.join(kinds)}."
    by_currency = mistakes.groupby("currency")["lost_prize"].sum().items()
    if prizes := [spell_prize(lost, str(currency)) for currency, lost in by_currency]:
        yield f"In prizes, those judged by ICM lost {' and '.join(prizes)}."
    if close := int((judged["lost_bb"] > 0).sum()) - len(mistakes):
        yield f"No mistake: {count(close, 'loss', 'losses')} within the method's error."


def _lost(big_blinds: float) -> str:
    return f"{spelling.number(big_blinds, 2)} bb"
