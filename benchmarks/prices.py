"""How well `handlab leaks` prices a losing play, and how often it prices one that does not lose.

    python benchmarks/prices.py PATH...

PATH holds real hands. It is seeded, and measures no time. docs/leaks.md and docs/spots.md have
the figures.
"""

import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy import stats

import handlab
from handlab.analysis.filters.groups import source
from handlab.coaching.leaks import prices
from handlab.coaching.leaks.baselines import GAME
from handlab.coaching.leaks.differences import FALSE_DISCOVERY_RATE
from handlab.coaching.leaks.findings import LOSES
from handlab.formats.notation.writer import write
from handlab.lab import Lab
from handlab.simulation import room
from handlab.simulation.bot import CALL, FOLD, Bot
from handlab.simulation.session import simulate
from handlab.simulation.styles import REGULAR, Style

STUDENTS, HANDS = 12, 5000
NULL_STUDENTS = 400
COMMON = 100
KEYS = [*GAME, *prices.PLAY]


class PaysOff(Style):
    """A regular who never folds on the river."""


class PlantedBot(Bot):
    def act(self, options):
        choice = super().act(options)
        is_planted = isinstance(self.style, PaysOff) and self.table.index == 3
        return CALL if is_planted and choice is FOLD else choice


def planted_students(folder: Path, students: int, hands: int) -> Lab:
    """Each has the same fault, and hands of their own."""
    lab = handlab.open(folder / "store")
    for seed in range(students):
        with patch.object(room, "Bot", PlantedBot):
            played = simulate(hands=hands, seed=seed, style=PaysOff(**asdict(REGULAR)))
            (folder / f"s{seed}").write_text("\n".join(map(write, played)), encoding="utf-8")
        lab.add(folder / f"s{seed}", owner=f"s{seed}", jobs=1)
    return lab


def report_planted(lab: Lab, students: int, hands: int) -> None:
    """The true cost of what a student is told is taken from the hands of all the others."""
    names = [f"s{seed}" for seed in range(students)]
    first = covered = 0
    for name in names:
        top = lab.where(owner=name).leaks().iloc[0]
        if (top["answer"], top["stat"]) == (LOSES, "river_call"):
            others = [each for each in names if each != name]
            same = lab.where(**top["filters"] | {"owner": others}).spots()
            cost = -100 * (same["profit_bb"] * same["decisions"]).sum() / (len(others) * hands)
            first += 1
            covered += top["cost_bb100_low"] <= cost <= top["cost_bb100_high"]
            print(f"{top['finding']} Truly {cost:.1f}.")
        else:
            print(f"Missed: {top['finding']}")
    print(f"Of {students} students: ranked first in {first}, true cost inside in {covered}")


def real_plays(lab: Lab) -> tuple[pd.DataFrame, int]:
    """The hero's, each with its profit less the mean of its play; and the number of hands."""
    found = []
    for _, seats in lab.query.walk():
        plays = prices.plays_of(seats.keep(seats["net_bb"].notna()), lab.query)
        names = {source(name, at_decision=True): name for name in (*KEYS, *prices.PARTS)}
        found.append(plays.frame(names).rename(columns=names).assign(**prices.moments(plays)))
    every = pd.concat(found, ignore_index=True)
    every["total"] -= every.groupby(KEYS)["total"].transform("mean")
    return every, lab.coverage().hands


def false_findings(real: pd.DataFrame, real_hands: int, hands: int, students: int) -> float:
    """The share of students with a priced finding, where no play and no part of one loses.

    For that, results are drawn apart from cards, seats and sizes.
    """
    random, fooled = np.random.default_rng(1), 0
    rows_of = list(real.groupby(KEYS).indices.values())
    games = dict.fromkeys(real.groupby(list(GAME)).indices, hands)
    for _ in range(students):
        times = random.poisson([len(rows) * hands / real_hands for rows in rows_of])
        spots, results = (np.concatenate(list(map(random.choice, rows_of, times))) for _ in "ab")
        drawn = {name: real[name].to_numpy()[results] for name in ("total", "best", "worst")}
        drawn |= {"times": 1, "squares": drawn["total"] ** 2, "cubes": drawn["total"] ** 3}
        student = real.iloc[spots].assign(**drawn)
        sums = student.groupby([*KEYS, *prices.PARTS], dropna=False).sum().reset_index()
        fooled += bool(prices.losing_plays(prices.Plays(sums, games), FALSE_DISCOVERY_RATE)[0])
    return fooled / students


def interval_coverage(real: pd.DataFrame, times: int) -> float:
    """How often the interval of `handlab spots` holds the true mean, for the commoner plays."""
    random, held = np.random.default_rng(1), []
    for _, profits in real.groupby(KEYS)["total"]:
        if len(profits) >= COMMON:
            drawn = random.choice(profits, (2000, times))
            held.append(np.mean(stats.ttest_1samp(drawn, 0, axis=1).pvalue > 0.05))
    return float(np.mean(held))


def main(paths: list[str]) -> None:
    real, real_hands = real_plays(handlab.load(paths, jobs=1))
    for times in (20, 100, 500):
        print(f"{times} decisions: the 95% interval holds in {interval_coverage(real, times):.1%}")
    for hands in (1000, 10_000, 100_000):
        rate = false_findings(real, real_hands, hands, NULL_STUDENTS)
        print(f"{hands:,} hands with no losing play: a priced finding in {rate:.1%}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        report_planted(planted_students(Path(folder), STUDENTS, HANDS), STUDENTS, HANDS)


if __name__ == "__main__":
    main(sys.argv[1:])
