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
from handlab.analysis.evidence import FALSE_DISCOVERY_RATE, Moments
from handlab.analysis.filters.groups import source
from handlab.coaching.leaks import prices
from handlab.coaching.leaks.baselines import GAME
from handlab.formats.notation.writer import write
from handlab.lab import Lab
from handlab.simulation import room
from handlab.simulation.bot import CALL, FOLD, Bot
from handlab.simulation.session import simulate
from handlab.simulation.styles import REGULAR, Style

STUDENTS = 400
SEEDS, HANDS_A_SEED = 12, 5000
# A play that was made less often is too small a sample to stand for its own distribution.
COMMON = 100
KEYS = [*GAME, *prices.PLAY]
CELL = [*KEYS, *prices.PARTS]


class PaysOff(Style):
    """A regular who never folds on the river."""


class PlantedBot(Bot):
    def act(self, options):
        choice = super().act(options)
        is_planted = isinstance(self.style, PaysOff) and self.table.index == 3
        return CALL if is_planted and choice is FOLD else choice


def planted_hands(folder: Path) -> Lab:
    lab = handlab.open(folder / "store")
    for seed in range(SEEDS):
        with patch.object(room, "Bot", PlantedBot):
            played = simulate(hands=HANDS_A_SEED, seed=seed, style=PaysOff(**asdict(REGULAR)))
            (folder / f"s{seed}").write_text("\n".join(map(write, played)), encoding="utf-8")
        lab.add(folder / f"s{seed}", owner=f"s{seed}", jobs=1)
    return lab


def plays_in(lab: Lab) -> pd.DataFrame:
    """Each of the hero's calls, bets and raises, with its hand and its part of `Moments`."""
    names = {source(name, at_decision=True): name for name in ("hand_key", *CELL)}
    found = []
    for _, seats in lab.query.walk():
        plays = prices.plays_of(seats.keep(seats["net_bb"].notna()), lab.query)
        found.append(plays.frame(names).rename(columns=names).assign(**prices.moments(plays)))
    return pd.concat(found, ignore_index=True).assign(times=1)


def at_break_even(plays: pd.DataFrame) -> pd.DataFrame:
    """With the profits of each play shifted to a mean of 0."""
    profit = plays["total"] - plays.groupby(KEYS)["total"].transform("mean")
    return plays.assign(total=profit, squares=profit**2, cubes=profit**3)


def findings(plays: pd.DataFrame, hands: int) -> list[prices.Priced]:
    sums = plays.groupby(CELL, dropna=False)[list(Moments._fields)].sum().reset_index()
    games = dict.fromkeys(sums.groupby(list(GAME)).indices, hands)
    return prices.losing_plays(prices.Plays(sums, games), FALSE_DISCOVERY_RATE)[0]


def false_findings(even: pd.DataFrame, scale: float, hands: int, students: int) -> float:
    """The share of students with a priced finding. Each makes `scale` times these plays.

    Results are drawn apart from cards, seats and sizes, so that no part of a play loses either.
    """
    random, fooled = np.random.default_rng(1), 0
    rows_of = list(even.groupby(KEYS).indices.values())
    for _ in range(students):
        times = random.poisson([len(rows) * scale for rows in rows_of])
        spots, results = (np.concatenate(list(map(random.choice, rows_of, times))) for _ in "ab")
        drawn = {name: even[name].to_numpy()[results] for name in Moments._fields}
        fooled += bool(findings(even.iloc[spots].assign(**drawn), hands))
    return fooled / students


def interval_coverage(even: pd.DataFrame, times: int) -> float:
    """How often Student's interval, which `handlab spots` gives, holds a play's true mean."""
    random = np.random.default_rng(1)
    common = (profits for _, profits in even.groupby(KEYS)["total"] if len(profits) >= COMMON)
    tests = (stats.ttest_1samp(random.choice(each, (2000, times)), 0, axis=1) for each in common)
    return float(np.mean([test.pvalue > 0.05 for test in tests]))


def report_planted(lab: Lab, hands: int) -> None:
    """Students are dealt hands at random from the lab's, so the whole of it gives the true cost."""
    plays, every, random = plays_in(lab), lab.coverage().hands, np.random.default_rng(1)
    hand, keys = pd.factorize(plays["hand_key"])
    costs, first, covered = {}, 0, 0
    for _ in range(STUDENTS):
        copies = random.poisson(hands / every, len(keys))[hand]
        found = findings(plays.loc[plays.index.repeat(copies)], hands)
        if found and (found[0].play["street"], found[0].play["action"]) == ("river", "call"):
            play, price = found[0].play, found[0].price
            if str(play) not in costs:
                same = lab.where(**play).spots()
                costs[str(play)] = (same["profit_bb"] * same["decisions"]).sum() / every
            first += 1
            covered += price.low <= costs[str(play)] <= price.high
    print(
        f"{hands:,} hands with the planted call: ranked first in {first} of {STUDENTS}, and the"
        f" true cost is inside the interval in {covered} of those. The dearest part costs"
        f" {-100 * min(costs.values(), default=np.nan):.1f} bb/100.",
        flush=True,
    )


def report_real(lab: Lab) -> None:
    even = at_break_even(plays_in(lab))
    for times in (20, 100, 500):
        print(f"{times} decisions: the 95% interval holds in {interval_coverage(even, times):.1%}")
    for hands in (1000, 10_000, 100_000):
        rate = false_findings(even, hands / lab.coverage().hands, hands, STUDENTS)
        print(f"{hands:,} hands with no losing play: a priced finding in {rate:.1%}", flush=True)


if __name__ == "__main__":
    report_real(handlab.load(sys.argv[1:], jobs=1))
    with tempfile.TemporaryDirectory() as folder:
        planted = planted_hands(Path(folder))
        for size in (5000, 10_000, 20_000):
            report_planted(planted, size)
