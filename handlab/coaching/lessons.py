"""Choosing a lesson's hands, and the decision at which each one stops."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from handlab.analysis.filters.values import alternatives, listed
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import POOL
from handlab.analysis.views import results
from handlab.coaching.notes import USUAL_HANDS, Marks, hand_marks
from handlab.coaching.stops import Stop, chosen_stops, find_stop, pushfold_stops, stored_stop_names
from handlab.coaching.students import one_student
from handlab.files import AnyPath
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument

LAST_DECISION = "their last decision"


@dataclass
class Exercise:
    hand_key: str
    hand_id: str
    player: str
    # The `step` of a decision of the player's, its name such as "flop:2", and what chose it.
    # None where they had no decision.
    stop: int | None
    stop_name: str | None
    reason: str
    # Shown before the decision, and after it.
    ask: str
    answer: str


@dataclass
class Lesson:
    owner: str
    exercises: list[Exercise]
    # How many hands there were to choose from.
    chosen_from: int


def plan(
    query: Query, chart: AnyPath | None = None, top: int | None = None, *, pushfold: bool = False
) -> Lesson:
    """Hands that were named come in that order; otherwise those with notes, then the clearest."""
    if top is not None and top < 1:
        raise HandlabError("a lesson needs at least one hand")
    if pushfold and chart is not None:
        raise HandlabError(f"choose either {argument('chart')} or {argument('pushfold', True)}")
    if query.scope().subject == POOL:
        raise HandlabError(
            f"a lesson is seen from one seat; choose a {argument('player')} instead of the pool"
        )
    # One owner's files alone, or a student could be shown what only another saw.
    owner, query = one_student(query, "a lesson")
    hands = results.columns(query, ["hand_key", "hand_id", "player", "betting_line"]).iloc[::-1]
    # Latest first, but a hand with nothing to decide, such as a walk, teaches least.
    hands = hands.sort_values("betting_line", key=pd.Series.isna, kind="stable")
    if hands.empty:
        raise HandlabError(query.coverage().emptied_by or "no hands are chosen")
    stops = pushfold_stops(query) if pushfold else chosen_stops(query, chart) or {}
    if only_errors := pushfold or chart is not None:
        hands = hands[hands["hand_key"].isin(stops)]

    tags = [str(tag) for name, value in query.steps if name == "tag" for tag in alternatives(value)]
    marks = hand_marks(query.store, owner, prefer=tags)
    named = [str(id) for name, value in query.steps if name == "hand" for id in listed(value)]
    ids = dict(zip(hands["hand_key"], hands["hand_id"].fillna(""), strict=True))
    by_id = {id: key for key, id in ids.items()}
    players = dict(zip(hands["hand_key"], hands["player"], strict=True))
    order = dict.fromkeys([*(by_id.get(id, id) for id in named), *marks, *stops, *players])
    keys = [key for key in order if key in players]
    if missing := [id for id in named if by_id.get(id, id) not in players and not only_errors]:
        raise HandlabError(f"hand {missing[0]} is not among the chosen hands of {owner}")
    picked = named or any(name in ("tag", "note") for name, _ in query.steps)
    shown = keys[: top or (None if picked else USUAL_HANDS)]

    decisions = stored_stop_names(query, shown)
    exercises = []
    for key in shown:
        names, mark = decisions.get((key, players[key]), {}), marks.get(key, Marks([]))
        possible = (each for each in _choices(names, mark, stops.get(key)) if each.step in names)
        step, reason, said = next(possible, Stop(None, "no decision to make"))
        answer = "\n".join(filter(None, (said, mark.note)))
        name = None if step is None else names[step]
        exercises.append(
            Exercise(key, ids[key] or key, players[key], step, name, reason, mark.ask, answer)
        )
    return Lesson(owner, exercises, len(keys))


def _choices(names: dict[int, str], mark: Marks, chosen: Stop | None) -> Iterator[Stop]:
    """Where a hand could stop, the strongest claim first."""
    # A chart's answer is to its own decision, and to no other.
    if chosen and chosen.answer:
        yield chosen
    yield Stop(find_stop(names, mark.stop), "the stop in its note")
    if chosen:
        yield chosen
    if tagged := mark.tagged_at:
        yield Stop(find_stop(names, tagged["stop"]), tagged["reason"], tagged["answer"])
    yield Stop(max(names, default=None), LAST_DECISION)
