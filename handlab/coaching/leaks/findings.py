"""Where a player differs from a baseline by more than chance. docs/leaks.md has the method."""

import shlex
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from handlab.analysis.filters.groups import group_names
from handlab.analysis.filters.values import alternatives, choice
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import HEROES
from handlab.coaching.leaks import baselines, evidence
from handlab.coaching.leaks.baselines import Trial
from handlab.coaching.leaks.examples import telling_hands
from handlab.coaching.leaks.targets import read_targets
from handlab.coaching.leaks.wording import HABITS, does, percent, points, spell_spot
from handlab.coaching.students import Student, as_flags, countable, spell_band, students
from handlab.files import AnyPath
from handlab.model.drawn import Drawn
from handlab.model.problem import HandlabError
from handlab.text.counts import count

FALSE_DISCOVERY_RATE = 0.05
# With fewer chances on either side, a spot is not tested.
FEWEST_CHANCES = 20
# A spot is close if the whole interval lies within this of the baseline.
CLOSE = 0.05
DIFFERS, IS_CLOSE, TOO_FEW, NO_BASELINE = "differs", "close", "too few hands", "no baseline"
# Each is settled before the decision that a stat counts, and is known for every player.
SPLITS = ("position", "effective_stack", "dealt_in", "stakes")

_ORDER = (DIFFERS, IS_CLOSE, TOO_FEW, NO_BASELINE)
_EXAMPLES = 3
# Listed after the other findings: a gap that is close, and under this share of the baseline,
_SLIGHT = 0.2
# and doing less than others do of these, which few would call a fault.
_PASSIVE = ("open_limp", "cold_call", "donk_flop")
_COLUMNS = (
    *("owner", "stat", "spot", "game", "limit", "kind", "answer", "rate", "hits", "chances"),
    *("unmatched", "baseline", "baseline_chances", "target", "difference", "difference_low"),
    *("difference_high", "per_100_hands", "p_value", "q_value", "finding", "examples", "flags"),
)


class Leaks(Drawn, pd.DataFrame):
    """A row for each spot, findings first. A notebook shows the findings as sentences."""

    def __repr__(self) -> str:
        return "\n".join([*self["finding"].dropna(), *self.attrs.get("notes", ())])


def leaks(
    query: Query,
    stats: Sequence[str] = (),
    *,
    against: str | None = None,
    targets: AnyPath | None = None,
    by: str | Sequence[str] | None = None,
) -> Leaks:
    """Each student's spots are a family of tests of their own."""
    if against is not None and targets is not None:
        raise HandlabError("choose one baseline: --against or --targets")
    named = list(dict.fromkeys(map(countable, alternatives(stats))))
    splits = [choice("split", name, SPLITS) for name in group_names(by)]
    sections = read_targets(targets) if targets is not None else None
    for stat in named:
        if sections and not any(stat in section.bands for section in sections):
            raise HandlabError(f"{targets} has no target for {stat.id}")
    other = baselines.other_player(query, against) if against is not None else None
    chosen = [each for each in students(query) if not _is(each, against)]
    if not chosen:
        raise HandlabError(f"{against} cannot be their own baseline")

    rows: list[dict[str, Any]] = []
    remarks: list[str] = []
    for student in chosen:
        if sections:
            trials = list(baselines.against_targets(student, sections, named, splits))
        else:
            habits = named or [countable(id) for id in HABITS]
            trials = list(baselines.against_players(student, other, habits, splits))
        found = _rows(student, trials, against or "the pool")
        rows += found
        if student.query.coverage().hands:
            remarks.append(f"{student.name}: " * (len(chosen) > 1) + _summary(found))
    if any(row["answer"] == DIFFERS for row in rows):
        remarks.append(
            f"The false discovery rate is {FALSE_DISCOVERY_RATE:.0%}. A difference is a reason to"
            " look at the hands: it is not proof of a mistake, and says nothing of what it costs."
        )
    table = Leaks(rows, columns=list(_COLUMNS))
    table["baseline_chances"] = table["baseline_chances"].astype("Int64")
    table.attrs["notes"] = [*query.coverage().notes()[:1], *remarks]
    return table


def judge(comparisons: Sequence[evidence.Comparison | None]) -> list[tuple[str, float]]:
    """The answer for each of one student's spots, and its q-value where it was tested."""
    tested = {at: each for at, each in enumerate(comparisons) if each and _has_enough(each)}
    q_values = evidence.q_values([each.p_value for each in tested.values()])
    answers = [(TOO_FEW if each else NO_BASELINE, np.nan) for each in comparisons]
    for (at, each), q_value in zip(tested.items(), q_values, strict=True):
        if q_value <= FALSE_DISCOVERY_RATE and not each.low <= 0 <= each.high:
            answers[at] = DIFFERS, q_value
        else:
            answers[at] = IS_CLOSE if each.at_worst <= CLOSE else TOO_FEW, q_value
    return answers


def _has_enough(comparison: evidence.Comparison) -> bool:
    theirs = comparison.baseline_chances
    return min(comparison.chances, FEWEST_CHANCES if theirs is None else theirs) >= FEWEST_CHANCES


def _is(student: Student, name: str | None) -> bool:
    subject = student.query.scope().subject
    return name is not None and name == (student.owner if subject == HEROES else subject.name)


def _rows(student: Student, trials: Sequence[Trial], baseline: str) -> list[dict[str, Any]]:
    obvious, hands = _obvious(trials), student.query.coverage().hands
    rows = []
    for trial, (answer, q_value) in zip(
        trials, judge([trial.comparison for trial in trials]), strict=True
    ):
        row = {
            "owner": student.owner,
            "stat": trial.stat.id,
            "spot": spell_spot(trial.spot, obvious),
            **{name: trial.spot.get(name) for name in baselines.GAME},
            "answer": answer,
            "q_value": q_value,
            **_figures(trial, hands),
        }
        if answer == DIFFERS:
            row["finding"] = _sentence(student.name, trial, row, baseline)
            row |= _its_hands(student, trial, row["difference"] > 0, obvious)
        rows.append(row)
    return sorted(rows, key=_rank)


def _obvious(trials: Sequence[Trial]) -> list[str]:
    """The conditions that every spot shares, and that need no saying in each."""
    names = {"game": ("game", "limit"), "kind": ("kind",)}
    if len(trials) > 1 and trials[0].band:
        names |= {name: (name,) for name in ("dealt_in", "effective_stack")}
    return [
        name
        for name, keys in names.items()
        if len({tuple(map(trial.spot.get, keys)) for trial in trials}) == 1
    ]


def _rank(row: dict[str, Any]) -> tuple[int, bool, float]:
    if row["answer"] != DIFFERS:
        return _ORDER.index(row["answer"]), False, -row["chances"]
    harmless = row["stat"] in _PASSIVE and row["difference"] < 0 and not row["target"]
    slight = abs(row["difference"]) < min(100 * CLOSE, _SLIGHT * row["baseline"])
    return 0, harmless or slight, -row["per_100_hands"]


def _figures(trial: Trial, hands: int) -> dict[str, Any]:
    found = trial.comparison
    hits, chances = (found.hits, found.chances) if found else (trial.hits, trial.chances)
    rate = 100 * hits / chances
    figures = {"rate": rate, "hits": hits, "chances": chances}
    if not found:
        return figures | {"unmatched": chances}
    gap = rate - 100 * found.baseline
    return figures | {
        "unmatched": trial.chances - chances,
        "baseline": 100 * found.baseline,
        "baseline_chances": found.baseline_chances,
        "target": trial.band and spell_band(trial.band),
        "difference": gap,
        "difference_low": 100 * found.low,
        "difference_high": 100 * found.high,
        "per_100_hands": abs(gap) * chances / hands,
        "p_value": found.p_value,
    }


def _sentence(name: str, trial: Trial, row: dict[str, Any], baseline: str) -> str:
    gap = row["difference"]
    least, most = sorted(abs(row[f"difference_{end}"]) for end in ("low", "high"))
    if trial.band:
        held = f"the target is {row['target']}"
    else:
        held = f"for {baseline} it is {percent(row['baseline'])} in the same spots"
    return (
        f"{row['spot']}: " * bool(row["spot"])
        + f"{name} {does(trial.stat, row['rate'])} ({row['hits']:,} of {row['chances']:,}); {held}."
        + f" That is {points(abs(gap))} points {'more' if gap > 0 else 'less'}"
        + f" (95% interval {points(least)} to {points(most)}),"
        + f" or {row['per_100_hands']:.{1 if row['per_100_hands'] >= 0.1 else 2}f}"
        + " decisions in 100 hands."
    )


def _its_hands(student: Student, trial: Trial, hit: bool, obvious: list[str]) -> dict[str, Any]:
    """A few examples, and the flags that choose them all."""
    hands = telling_hands(student.query.where(trial.spot), trial.stat, hit).head(_EXAMPLES)
    needless = [*obvious, *["limit"] * ("game" in obvious)] if not trial.band else []
    spot = [*trial.spot.items(), ("hit" if hit else "missed", trial.stat.id)]
    owner = [("owner", student.owner)] * (len(student.query.store.snapshot().owners) > 1)
    words = [*as_flags(owner), *as_flags(student.query.steps, ["owner"]), *as_flags(spot, needless)]
    ids = hands["hand_id"].where(hands["hand_id"].fillna("") != "", hands["hand_key"])
    return {"examples": ids.tolist(), "flags": shlex.join(words)}


def _summary(rows: Sequence[dict[str, Any]]) -> str:
    if not rows:
        return "None of these hands has a chance at the stats compared."
    answers = [row["answer"] for row in rows]
    if set(answers) == {NO_BASELINE}:
        return "The baseline has no hands of the same game, table size, position and depth."
    if not {DIFFERS, IS_CLOSE} & set(answers):
        most = rows[0]
        where = f" in any of {len(rows)} spots. In the commonest," if len(rows) > 1 else ":"
        return (
            f"Too few hands to tell{where} with"
            f" {count(most['chances'], 'chance')} at {most['stat']}, the difference could be"
            f" from {most['difference_low']:+z.0f} to {most['difference_high']:+z.0f} points."
        )
    said = {
        DIFFERS: "a clear difference in {}",
        IS_CLOSE: f"within {100 * CLOSE:.0f} points in {{}}",
        TOO_FEW: "too few hands to tell in {}",
        NO_BASELINE: "no baseline in {}",
    }
    parts = [text.format(answers.count(each)) for each, text in said.items() if each in answers]
    summary = f"Of {count(len(rows), 'spot')}: {', '.join(parts)}."
    unmatched = sum(row["unmatched"] for row in rows)
    every = unmatched + sum(row["chances"] for row in rows if row["answer"] != NO_BASELINE)
    if unmatched >= every / 100:
        summary += f" {unmatched / every:.0%} of the chances have no match in the baseline."
    return summary
