"""Where a hand stops in a lesson: at the decision that a leak, a spot or a chart is about."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from handlab.analysis.filters.values import alternatives
from handlab.analysis.query.chain import Query
from handlab.analysis.spots.decisions import about_decisions, chosen_decisions
from handlab.analysis.stats.chances import find_stat
from handlab.analysis.views import results
from handlab.coaching.leaks.examples import telling_hands, typical_decisions
from handlab.coaching.preflop_charts import checking
from handlab.coaching.preflop_charts.chart_file import read_charts
from handlab.coaching.pushfold.review import review
from handlab.coaching.pushfold.wording import answer
from handlab.files import AnyPath
from handlab.games.catalog import GAMES
from handlab.model.problem import HandlabError
from handlab.rules.outcome import Outcome
from handlab.text.counts import count
from handlab.text.progress import progress_bar

_STAT_FILTERS = ("hit", "missed", "chance")


class Stop(NamedTuple):
    # Of a decision. None for a stat that is about the whole hand, such as WTSD.
    step: int | None
    # What chose it, such as "the 3-bet decision".
    reason: str
    # What the chart, or the push/fold equilibrium, says there.
    answer: str = ""


def chosen_stops(query: Query, chart: AnyPath | None = None) -> dict[str, Stop] | None:
    """By `hand_key`, the clearest examples first. None if nothing singles out a decision."""
    if chart is not None:
        return _off_chart(query, chart)
    if about_decisions(query):
        found = pd.concat([typical_decisions(query), chosen_decisions(query).iloc[::-1]])
        return _first_in_each(found, "the decision in the spot")
    for name, value in reversed(query.steps):
        if name in _STAT_FILTERS:
            return _of_stat(query, name, alternatives(value)[-1])
    return None


def pushfold_stops(query: Query) -> dict[str, Stop]:
    """The subject's push/fold mistakes, the costliest first."""
    with progress_bar(or_lines=True) as bar:
        rows = [each.row for each in review(query, progress=bar).rulings]
    if not any(row["mistake"] for row in rows):
        judged = count(len(rows), "decision")
        raise HandlabError(f"there is no push/fold mistake among the {judged} that can be judged")
    return {
        row["hand_key"]: Stop(row["step"], "the push/fold mistake", answer(row))
        for row in rows
        if row["mistake"]
    }


def stop_names(outcome: Outcome, player: str) -> dict[int, str]:
    """The name of each of a player's decisions, by its `step`: "flop", then "flop:2"."""
    streets = GAMES[outcome.hand.game].streets
    return _named(
        # The last street of a points game comes round again.
        (step, streets[min(decision.street, len(streets) - 1)].name)
        for step, decision in enumerate(outcome.decisions)
        if decision.player.name == player
    )


def stored_stop_names(query: Query, keys: Iterable[str]) -> dict[tuple[str, str], dict[int, str]]:
    """The same for the subject in some stored hands, by `hand_key` and player."""
    decisions = results.decisions(query.where({"hand": list(keys)}), ()).sort_values("step")
    return {
        (str(key), str(player)): _named(zip(own["step"], own["street"], strict=True))
        for (key, player), own in decisions.groupby(["hand_key", "player"])
    }


def find_stop(names: dict[int, str], stop: str) -> int | None:
    return next((step for step, name in names.items() if name == stop.removesuffix(":1")), None)


def _named(decisions: Iterable[tuple[int, str]]) -> dict[int, str]:
    so_far: Counter[str] = Counter()
    names = {}
    for step, street in decisions:
        so_far[street] += 1
        names[int(step)] = street if so_far[street] == 1 else f"{street}:{so_far[street]}"
    return names


def _of_stat(query: Query, filter: str, name: object) -> dict[str, Stop]:
    stat = find_stat(name)
    every = results.chances(query, stat, ()).iloc[::-1]
    clearest = [] if filter == "chance" else [telling_hands(query, stat, filter == "hit")]
    return _first_in_each(pd.concat([*clearest, every]), f"the {stat.label} decision")


def _first_in_each(decisions: pd.DataFrame, reason: str) -> dict[str, Stop]:
    found = decisions.drop_duplicates("hand_key")
    steps = found["step"].tolist() if "step" in found else [None] * len(found)
    return {key: Stop(step, reason) for key, step in zip(found["hand_key"], steps, strict=True)}


def _off_chart(query: Query, path: AnyPath) -> dict[str, Stop]:
    """The first decision off the chart in each hand, the latest hand first."""
    judged = checking.check(query, read_charts(path))
    off = judged[judged["off_chart"]].drop_duplicates("hand_key").iloc[::-1]
    if off.empty:
        raise HandlabError(f"no hand is off the chart. {judged.attrs['notes'][-1]}")
    return {
        row["hand_key"]: Stop(
            row["step"],
            "the decision off the chart",
            f"With {row['hand_class']}, the chart [{row['spot']}] says {row['chart']}.",
        )
        for row in off.to_dict("records")
    }
