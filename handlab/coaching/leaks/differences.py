"""Where a player's habits differ from a baseline's by more than chance."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from handlab.analysis import evidence
from handlab.analysis.evidence import FALSE_DISCOVERY_RATE
from handlab.analysis.stats.definition import FEW_CHANCES
from handlab.coaching.bands import spell_band
from handlab.coaching.leaks import baselines
from handlab.coaching.leaks.baselines import THE_POOL, Trial
from handlab.coaching.leaks.examples import Sought
from handlab.coaching.leaks.wording import does, percent, points, spell_spot
from handlab.coaching.students import Student
from handlab.text.counts import count

# A spot is close if the whole interval lies within this of the baseline.
CLOSE = 0.05
DIFFERS, IS_CLOSE, TOO_FEW, NO_BASELINE = "differs", "close", "too few hands", "no baseline"

_ORDER = (DIFFERS, IS_CLOSE, TOO_FEW, NO_BASELINE)
# A gap that is close, and under this share of the baseline, is listed after the others.
_SLIGHT = 0.2
# Few would call it a fault to do less of these than others do.
_PASSIVE = ("open_limp", "cold_call", "donk_flop")
# Doing less of these is playing tighter, as is folding more.
_ENTERING = ("vpip", "pfr", "rfi", "steal", "isolate", "over_limp")


def judge(comparisons: Sequence[evidence.RateTest | None]) -> list[tuple[str, float]]:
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


def _has_enough(comparison: evidence.RateTest) -> bool:
    """A spot with few chances on either side is not tested."""
    theirs = comparison.baseline_chances
    return min(comparison.chances, FEW_CHANCES if theirs is None else theirs) >= FEW_CHANCES


def differences(
    student: Student, trials: Sequence[Trial], against: str | None, obvious: Sequence[str]
) -> list[dict[str, Any]]:
    """A row for each trial, findings first. A finding's `sought` says which hands show it."""
    hands, rows = student.query.coverage().hands, []
    for trial, (answer, q_value) in zip(
        trials, judge([trial.comparison for trial in trials]), strict=True
    ):
        row = {
            "stat": trial.stat.id,
            "spot": spell_spot(trial.spot, obvious),
            **{name: trial.spot.get(name) for name in baselines.GAME},
            "answer": answer,
            "q_value": q_value,
            "against": "the target" if trial.band else against or trial.pool or THE_POOL,
            "harmless": False,
            **_figures(trial, hands),
        }
        if answer == DIFFERS:
            more = row["difference"] > 0
            excuse = _excuse(trial, more)
            row["finding"] = _sentence(student.name, trial, row) + excuse
            row |= {"harmless": bool(excuse), "sought": Sought(trial.spot, trial.stat, more)}
        rows.append(row)
    return sorted(rows, key=_rank)


def _excuse(trial: Trial, more: bool) -> str:
    """Why a difference need be no fault."""
    if trial.stat.id in _PASSIVE and not more and not trial.band:
        return " Doing less of this than others is seldom a fault."
    is_tighter = trial.stat.id.startswith("fold_to") if more else trial.stat.id in _ENTERING
    return " This pool is loose, so being tighter need be no fault." * (
        is_tighter and trial.is_loose
    )


def _rank(row: dict[str, Any]) -> tuple[bool, int, bool, float]:
    """What is no fault comes last of all, so that it never leads a table without findings."""
    if row["answer"] != DIFFERS:
        return False, _ORDER.index(row["answer"]), False, -row["chances"]
    slight = abs(row["difference"]) < min(100 * CLOSE, _SLIGHT * row["baseline"])
    # Even a pool that is not loose on the whole has its loose players.
    tighter = row["against"] == THE_POOL and row["stat"] in _ENTERING and row["difference"] < 0
    return row["harmless"], 0, slight or tighter, -row["per_100_hands"]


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


def _sentence(name: str, trial: Trial, row: dict[str, Any]) -> str:
    gap = row["difference"]
    least, most = sorted(abs(row[f"difference_{end}"]) for end in ("low", "high"))
    if trial.band:
        held = f"the target is {row['target']}"
    else:
        held = f"for {row['against']} it is {percent(row['baseline'])} in the same spots"
    return (
        f"{row['spot']}: " * bool(row["spot"])
        + f"{name} {does(trial.stat, row['rate'])} ({row['hits']:,} of {row['chances']:,}); {held}."
        + f" That is {points(abs(gap))} points {'more' if gap > 0 else 'less'}"
        + f" (95% interval {points(least)} to {points(most)}),"
        + f" or {row['per_100_hands']:.{1 if row['per_100_hands'] >= 0.1 else 2}f}"
        + " decisions in 100 hands."
    )


def summary(rows: Sequence[dict[str, Any]]) -> str:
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
