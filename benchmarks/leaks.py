"""How often `handlab leaks` finds a planted leak, and how often it finds one that is not there.

    python benchmarks/leaks.py [STUDENTS]

It is seeded, and measures no time. docs/leaks.md has the figures.
"""

import sys
from pathlib import Path
from random import Random

import numpy as np

import handlab
from handlab.analysis import evidence
from handlab.coaching.bands import countable
from handlab.coaching.leaks import baselines
from handlab.coaching.leaks.differences import DIFFERS, judge
from handlab.coaching.leaks.wording import HABITS
from handlab.coaching.students import Student

TESTS, CHANCES, CELLS = 30, 500, 5
SAMPLES = Path(__file__).parent.parent / "sample_histories" / "simulated" / "cash"


def findings(random: np.random.Generator, leak: float, baseline_size: int | None) -> list[bool]:
    """Of one student, whose first rate is 50% plus the leak. The others lie from 5% to 70%."""
    rates = [0.5, *np.linspace(0.05, 0.7, TESTS - 1)]
    comparisons = []
    for number, rate in enumerate(rates):
        own = rate + leak * (number == 0)
        if baseline_size is None:
            hits = random.binomial(CHANCES, own)
            comparisons.append(evidence.against_band(hits, CHANCES, evidence.Band(rate, rate)))
        else:
            ours, theirs = (np.full(CELLS, each // CELLS) for each in (CHANCES, baseline_size))
            counts = random.binomial(ours, own), ours, random.binomial(theirs, rate), theirs
            comparisons.append(evidence.against_counts(*counts))
    return [answer == DIFFERS for answer, _ in judge(comparisons)]


def halves_that_differ(splits: int) -> float:
    """One player's hands against the rest of their own, so the stats overlap as they really do."""
    lab = handlab.load(SAMPLES, jobs=1)
    keys, random, differing = lab.keys(), Random(1), 0
    for _ in range(splits):
        random.shuffle(keys)
        one, other = (lab.where(hand=keys[start::2]).query for start in (0, 1))
        stats = list(map(countable, HABITS))
        trials = baselines.against_players(Student("me", one), other, stats, ())
        differing += DIFFERS in dict(judge([trial.comparison for trial in trials]))
    return differing / splits


def main(students: int) -> None:
    for name, size in (("known", None), ("2,500 chances", 2500), ("500 chances", 500)):
        random = np.random.default_rng(1)
        found = np.mean([findings(random, 0.1, size)[0] for _ in range(students)])
        false = np.mean([any(findings(random, 0, size)) for _ in range(students)])
        print(f"baseline {name}: leak found in {found:.1%}; any false finding in {false:.1%}")
    splits = students // 20
    print(f"{splits} random halves of one player: any finding in {halves_that_differ(splits):.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
