"""Did it work? A spot, a target and a date, judged on the hands played after it."""

import math
import shlex
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

import pandas as pd

from handlab.analysis import evidence
from handlab.analysis.evidence import Band
from handlab.analysis.filters.names import SWITCHES, flag_words, flags
from handlab.analysis.filters.values import alternatives, period
from handlab.analysis.query.chain import Query
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.stats.chances import find_stat
from handlab.analysis.stats.definition import FEW_CHANCES
from handlab.analysis.views import results
from handlab.coaching.bands import countable, read_band, spell_band
from handlab.coaching.leaks.wording import percent, points
from handlab.coaching.students import one_student, students, with_steps
from handlab.model.drawn import Drawn
from handlab.model.problem import HandlabError
from handlab.store.notes import Note
from handlab.text.arguments import argument, command
from handlab.text.counts import count

MET, CLOSE, NOT_MET, TOO_FEW = "met", "close", "not met", "too few hands"

_KIND = "goal"
# These would leave out the hands that are yet to be played.
_FIXED_IN_TIME = ("until", "date", "session", "hand", "tournament")
# The change in a rate that a goal must be able to detect: where the old rate is unknown or on
# target already, and at the least.
_USUAL_MOVE, _LEAST_MOVE = 0.10, 0.02
_COLUMNS = (
    *("owner", "stat", "spot", "target", "start", "answer"),
    *(f"{when}{part}" for when in ("before", "after") for part in ("", "_n", "_low", "_high")),
    *("change", "change_low", "change_high", "chances_needed", "hands_needed", "summary"),
)


class Goals(Drawn, pd.DataFrame):
    """A row for each goal."""

    def __repr__(self) -> str:
        return "\n".join([*self["summary"], *self.attrs.get("notes", ())])


def set_goal(query: Query, stat: str, target: object, start: str | date | None = None) -> Goals:
    """Save a goal, in place of any for the same student, stat and filters."""
    query = _without_finding(query, stat)
    for name, _ in query.steps:
        if name in _FIXED_IN_TIME:
            raise HandlabError(
                f"a goal is judged on later hands, which {argument(name)} would leave out;"
                f" give its date as {argument('start')}"
            )
    if target is None:
        raise HandlabError("give the goal a target in percent, such as 55 or 45-55")
    counted, band = countable(stat), read_band(target)
    owner, chosen = one_student(query, "a goal")
    now = datetime.now(UTC).replace(microsecond=0)
    begins = now if start is None else period("start", start, query.scope().zone)[0]
    if band.low == band.high:
        band = _towards(band.low, _split(chosen, counted, begins)[0])
    filters = [[name, _as_text(name, value)] for name, value in query.steps if name != "owner"]
    value = {"low": band.low, "high": band.high, "start": begins.isoformat(), "filters": filters}
    note = Note(owner, _KIND, counted.id, _spot(query), value)
    query.store.put_notes([note])
    return _table(query, [note])


def delete_goal(query: Query, stat: str) -> None:
    owners = query.snapshot().owners
    # A stat of one's own may no longer be defined, and its goal must still go.
    saved = [note for note in query.store.notes(_KIND) if note.owner in owners]
    id = stat if any(note.subject == stat for note in saved) else countable(stat).id
    for_stat = [note for note in saved if note.subject == id]
    found = [note for note in for_stat if note.name == _spot(query)] or [
        note for note in for_stat if note.name == _spot(_without_finding(query, id))
    ]
    if len(found) != 1:
        there = "; ".join(f"--owner {note.owner} {note.name}".strip() for note in for_stat)
        choices = f"give the filters of one: {there}" if there else f"{command('goals')} lists them"
        raise HandlabError(f"{'several goals' if found else 'no goal'} for {id} there; {choices}")
    query.store.delete_notes(found)


def goals(query: Query) -> Goals:
    """The chosen owners' goals. Each has its own filters."""
    owners = [student.owner for student in students(query)]
    return _table(query, [note for note in query.store.notes(_KIND) if note.owner in owners])


def _without_finding(query: Query, stat: str) -> Query:
    """A finding's filters choose the past hands that show a habit. A goal needs just its spot."""

    def is_habit(name: str, value: object) -> bool:
        named = alternatives(value) if name in ("hit", "missed") else []
        return len(named) == 1 and find_stat(named[0]) == find_stat(stat)

    if not any(is_habit(*step) for step in query.steps):
        return query
    kept = (step for step in query.steps if step[0] not in _FIXED_IN_TIME and not is_habit(*step))
    return replace(query, steps=tuple(kept))


def _spot(query: Query) -> str:
    """The goal's name in the store, so it is quoted alike on every system."""
    steps = sorted((step for step in query.steps if step[0] != "owner"), key=lambda step: step[0])
    return shlex.join(flag_words(steps))


def _as_text(name: str, value: object) -> object:
    """A filter's value as the command line would give it, which JSON can hold."""
    return bool(value) if name in SWITCHES else flags(name, value)[1::2]


def _towards(target: float, before: pd.DataFrame) -> Band:
    """One number is a mark to reach or pass, from where the student stands."""
    if before.empty:
        mark = f"{100 * target:.4g}"
        raise HandlabError(
            f"no earlier hand shows whether {mark} is up or down; give {mark}+ or 0-{mark}"
        )
    return Band(0, target) if before["hit"].mean() > target or not target else Band(target, 1)


def _split(query: Query, stat: Stat, start: datetime) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Chances before the start and from it on. A hand without a time is in neither."""
    chances = results.chances(query, stat, ["time"])
    return chances[chances["time"] < start], chances[chances["time"] >= start]


def _table(query: Query, notes: list[Note]) -> Goals:
    table = Goals([_row(Query(query.store), note) for note in notes], columns=list(_COLUMNS))
    for name in ("before_n", "after_n", "chances_needed", "hands_needed"):
        table[name] = table[name].astype("Int64")
    table.attrs["notes"] = [] if notes else [f"There are no goals; {command('goal')} sets one."]
    return table


def _row(everything: Query, note: Note) -> dict[str, Any]:
    band = Band(note.value["low"], note.value["high"])
    start = datetime.fromisoformat(note.value["start"]).astimezone(everything.scope().zone)
    row: dict[str, Any] = {"owner": note.owner, "stat": note.subject, "spot": note.name}
    row |= {"target": spell_band(band), "start": start}
    own = everything.where({"owner": note.owner})
    try:
        stat, query = countable(note.subject), with_steps(own, note.value["filters"])
    except HandlabError as error:
        # Its tag or its stat is gone. The other goals still stand.
        return row | {"summary": f"This goal cannot be judged: {error}."}

    before, after = ((int(each["hit"].sum()), len(each)) for each in _split(query, stat, start))
    for name, (hits, chances) in (("before", before), ("after", after)):
        row[f"{name}_n"] = chances
        if chances:
            row |= _percentages(name, hits / chances, evidence.interval(hits, chances))
    if before[1] and after[1]:
        change = after[0] / after[1] - before[0] / before[1]
        row |= _percentages("change", change, evidence.difference(*after, *before))

    enough = _enough(before[0] / before[1] if before[1] else None, band)
    row["answer"] = _answer(*after, band, enough)
    row["chances_needed"] = enough - after[1] if row["answer"] == TOO_FEW else 0
    if seen := before[1] + after[1]:
        player = [step for step in query.steps if step[0] in ("player", "pool", "game", "kind")]
        hands = with_steps(own, player).coverage().hands
        row["hands_needed"] = math.ceil(row["chances_needed"] * hands / seen)
    return row | {"summary": _summary(row)}


def _percentages(name: str, value: float, interval: Band) -> dict[str, float]:
    return {
        name: 100 * value,
        f"{name}_low": 100 * interval.low,
        f"{name}_high": 100 * interval.high,
    }


def _enough(before: float | None, band: Band) -> int:
    """The later chances that would tell the target from the old rate."""
    if before is None or band.nearest(before) == before:
        edge = band.high if band.high < 1 else band.low
        before = edge + _USUAL_MOVE if edge < 0.5 else edge - _USUAL_MOVE
    else:
        edge = band.nearest(before)
    if abs(before - edge) < _LEAST_MOVE:
        before = edge + _LEAST_MOVE if edge < 0.5 else edge - _LEAST_MOVE
    return max(FEW_CHANCES, evidence.chances_to_tell(before, edge))


def _answer(hits: int, chances: int, band: Band, enough: int) -> str:
    if chances < FEW_CHANCES:
        return TOO_FEW
    low, high = evidence.interval(hits, chances)
    if high < band.low or low > band.high:
        return NOT_MET
    if band.low <= low and high <= band.high:
        return MET
    if chances < enough:
        return TOO_FEW
    return MET if band.low <= hits / chances <= band.high else CLOSE


def _summary(row: dict[str, Any]) -> str:
    if row["answer"] == TOO_FEW:
        hands = row.get("hands_needed")
        # Two figures are all that the estimate is good for.
        about = f", or about {round(hands, 2 - len(str(hands))):,} hands" if hands else ""
        return f"Too few hands yet: it takes {count(row['chances_needed'], 'more chance')}{about}."
    said = {
        MET: "Met: {} on the later hands is on target.",
        CLOSE: "Close: {} on the later hands is off target, by no more than chance could explain.",
        NOT_MET: "Not met: {} on the later hands is clearly off target.",
    }[row["answer"]].format(percent(row["after"]))
    if "change" not in row:
        return said
    if row["change_low"] <= 0 <= row["change_high"]:
        return f"{said} There is no clear change from before."
    way = "up" if row["change"] > 0 else "down"
    return f"{said} It is {way} {points(abs(row['change']))} points from before."
