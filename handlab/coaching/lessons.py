"""Choosing a lesson's hands, and the decision at which each one stops."""

from dataclasses import dataclass

import pandas as pd

from handlab.analysis.filters.values import alternatives, listed
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import POOL
from handlab.analysis.stats.chances import find_stat
from handlab.analysis.views import results
from handlab.coaching.leaks.examples import telling_hands
from handlab.coaching.notes import find_stop, notes
from handlab.coaching.preflop_charts import checking
from handlab.coaching.preflop_charts.chart_file import read_charts
from handlab.coaching.students import one_student
from handlab.files import AnyPath
from handlab.model.problem import HandlabError

USUAL_HANDS = 10


@dataclass
class Exercise:
    hand_key: str
    player: str
    # A `step` of the player's. None where they had no decision.
    stop: int | None
    # Shown before the decision, and after it.
    ask: str = ""
    answer: str = ""


@dataclass
class Lesson:
    owner: str
    exercises: list[Exercise]
    # How many hands there were to choose from.
    chosen_from: int


def plan(query: Query, chart: AnyPath | None = None, top: int | None = None) -> Lesson:
    """Hands that were named come in that order; otherwise those with notes, then the clearest."""
    if top is not None and top < 1:
        raise HandlabError("a lesson needs at least one hand")
    if query.scope().subject == POOL:
        raise HandlabError("a lesson is seen from one seat; choose a --player instead of the pool")
    # One owner's files alone, or a student could be shown what only another saw.
    owner, query = one_student(query, "a lesson")
    hands = results.columns(query, ["hand_key", "hand_id", "player", "betting_line"]).iloc[::-1]
    # Latest first, but a hand with nothing to decide, such as a walk, teaches least.
    hands = hands.sort_values("betting_line", key=pd.Series.isna, kind="stable")
    if hands.empty:
        raise HandlabError(query.coverage().emptied_by or "no hands are chosen")
    stops, answers = _off_chart(query, chart) if chart is not None else (_in_the_spot(query), {})
    if chart is not None:
        hands = hands[hands["hand_key"].isin(stops)]

    marks = notes(Query(query.store).where({"owner": owner})).set_index("key")
    marks = marks.astype(object).where(marks.notna(), None)
    named = [str(id) for name, value in query.steps if name == "hand" for id in listed(value)]
    by_id = dict(zip(hands["hand_id"], hands["hand_key"], strict=True))
    players = dict(zip(hands["hand_key"], hands["player"], strict=True))
    order = dict.fromkeys([*(by_id.get(id, id) for id in named), *marks.index, *stops, *players])
    keys = [key for key in order if key in players]
    if missing := [id for id in named if by_id.get(id, id) not in players and chart is None]:
        raise HandlabError(f"hand {missing[0]} is not among the chosen hands of {owner}")
    picked = named or any(name in ("tag", "note") for name, _ in query.steps)
    shown = keys[: top or (None if picked else USUAL_HANDS)]

    decisions = results.decisions(query.where({"hand": shown}), ())
    exercises = []
    for key in shown:
        own = decisions[decisions["hand_key"] == key]
        mark = marks.loc[key].to_dict() if key in marks.index else {}
        asked = find_stop(own, mark["stop"]) if mark.get("stop") else None
        last = int(own["step"].max()) if len(own) else None
        # The chart's answer is to its own decision, so there it has the first word.
        choices = (stops.get(key), asked) if chart is not None else (asked, stops.get(key))
        stop = next((each for each in (*choices, last) if each is not None), None)
        answer = "\n".join(filter(None, (answers.get(key), mark.get("note"))))
        exercises.append(Exercise(key, players[key], stop, mark.get("ask") or "", answer))
    return Lesson(owner, exercises, len(keys))


def _in_the_spot(query: Query) -> dict[str, int | None]:
    """Where a filter names a stat: its decision in each hand, the clearest examples first."""
    for name, value in reversed(query.steps):
        if name in ("hit", "missed", "chance"):
            stat = find_stat(alternatives(value)[-1])
            every = results.chances(query, stat, ()).iloc[::-1]
            clearest = [] if name == "chance" else [telling_hands(query, stat, name == "hit")]
            found = pd.concat([*clearest, every]).drop_duplicates("hand_key")
            steps = found["step"].tolist() if "step" in found else [None] * len(found)
            return dict(zip(found["hand_key"], steps, strict=True))
    return {}


def _off_chart(query: Query, path: AnyPath) -> tuple[dict[str, int | None], dict[str, str]]:
    """The first decision off the chart in each hand, latest hand first, and what the chart says."""
    judged = checking.check(query, read_charts(path))
    off = judged[judged["off_chart"]].drop_duplicates("hand_key").iloc[::-1]
    if off.empty:
        raise HandlabError(f"no hand is off the chart. {judged.attrs['notes'][-1]}")
    answers = {
        row["hand_key"]: f"With {row['hand_class']}, the chart [{row['spot']}] says {row['chart']}."
        for row in off.to_dict("records")
    }
    return dict(zip(off["hand_key"], off["step"].tolist(), strict=True)), answers
