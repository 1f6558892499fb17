"""How often the ROI's 95% interval holds the true ROI, in simulated fields.

    python benchmarks/roi_coverage.py [SAMPLES]

A player's place is drawn from a known distribution, so the true ROI is known exactly. The payouts
are not those that the interval assumes: they pay other shares of the field, fall at other rates,
and have a minimum cash. The usual interval, the mean give or take 1.96 standard errors, is shown
beside it.
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handlab.analysis.tournaments import roi_interval

Floats = NDArray[np.float64]

FEE = 0.1
# Above 1 a player outlasts more of the field than the average one does.
SKILLS = (0.85, 1.0, 1.25)
# A spin's prize in buy-ins, and how often in a million it is drawn.
MULTIPLIERS = {
    2: 480_000,
    3: 414_000,
    4: 60_000,
    5: 35_000,
    10: 10_000,
    25: 900,
    100: 99,
    10_000: 1,
}


class Game(NamedTuple):
    format: str
    entrants: int
    # Each result's prize in buy-ins, and its chance.
    prizes: Floats
    chances: Floats


class Measured(NamedTuple):
    covered: float
    # The true ROI was below the interval: a player would think too well of themselves.
    too_high: float
    width: float
    usual_covered: float


def places(entrants: int, skill: float) -> Floats:
    """The chance of each place, from first down."""
    return -np.diff((1 - np.arange(entrants + 1) / entrants) ** skill)


def multi_table(entrants: int) -> Iterator[Game]:
    """Flat, usual and top-heavy payouts, for each skill and for one who plays for the win."""
    for share_paid, fall in ((0.2, 0.8), (0.15, 1.0), (0.1, 1.2)):
        paid = max(3, round(share_paid * entrants))
        weights = np.arange(1, paid + 1) ** -fall
        prizes = np.zeros(entrants)
        prizes[:paid] = 1.5 + (entrants * (1 - FEE) - 1.5 * paid) * weights / weights.sum()
        for skill in SKILLS:
            yield Game("multi-table", entrants, prizes, places(entrants, skill))
        deep = np.arange(1, entrants + 1) ** -0.08
        yield Game("multi-table", entrants, prizes, deep / deep.sum())


def sit_and_go(shares: list[float], entrants: int) -> Iterator[Game]:
    prizes = np.pad(shares, (0, entrants - len(shares))) * entrants * (1 - FEE)
    return (Game("sit-and-go", entrants, prizes, places(entrants, skill)) for skill in SKILLS)


def spin() -> Iterator[Game]:
    drawn = np.array(list(MULTIPLIERS.values())) / 1e6
    for wins in (0.31, 0.34, 0.38):
        yield Game("spin", 3, np.array([*MULTIPLIERS, 0.0]), np.append(wins * drawn, 1 - wins))


def measure(game: Game, played: int, samples: int, rng: np.random.Generator) -> Measured:
    """Over `samples` careers of `played` tournaments, each of which costs 1."""
    prizes, kind = np.unique(game.prizes, return_inverse=True)
    times = rng.multinomial(played, np.bincount(kind, game.chances), samples)
    events = pd.DataFrame(
        {"format": game.format, "entrants": game.entrants, "buy_in": 1.0, "prize_pool": np.nan},
        index=range(len(prizes)),
    ).assign(entries=1)
    terms = roi_interval.terms(events, events["buy_in"], pd.Series(prizes))
    sums = pd.DataFrame(times @ terms.to_numpy(float), columns=terms.columns)
    won = times @ prizes
    low, high = roi_interval.interval(sums, np.full(samples, float(played)), won)

    true, roi = 100 * (game.prizes @ game.chances - 1), 100 * (won / played - 1)
    error = 100 * np.sqrt((times @ prizes**2 - won**2 / played).clip(0) / (played - 1) / played)
    return Measured(
        covered=100 * np.mean((low <= true) & (true <= high)),
        too_high=100 * np.mean(true < low),
        width=np.median(high - low),
        usual_covered=100 * np.mean(abs(roi - true) <= 1.96 * error),
    )


def main(samples: int = 4000) -> None:
    fields = {
        "Heads-up": sit_and_go([1.0], 2),
        "9-player": sit_and_go([0.5, 0.3, 0.2], 9),
        "Spin": spin(),
        **{f"{entrants:,} entrants": multi_table(entrants) for entrants in (45, 180, 1000, 10_000)},
    }
    rng = np.random.default_rng(1)
    print("Field, played: covered % (worst case), too high %, median width, the usual interval %")
    for name, each in fields.items():
        games = list(each)
        for played in (20, 100, 1000, 10_000):
            found = pd.DataFrame([measure(game, played, samples, rng) for game in games])
            mean = found.mean()
            print(
                f"{name:>16} {played:>7,}: {mean['covered']:5.1f} ({found['covered'].min():5.1f})"
                f" {mean['too_high']:4.1f} {mean['width']:6.0f} {mean['usual_covered']:5.1f}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
