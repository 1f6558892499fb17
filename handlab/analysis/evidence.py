"""The statistics behind leaks, goals and comparisons. Every rate is a share from 0 to 1."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from handlab.analysis.intervals import Z95, Floats, wilson

# Of the findings in one family of tests, at most this share are flukes, on average.
FALSE_DISCOVERY_RATE = 0.05
_Z_POWER = NormalDist().inv_cdf(0.8)
# What a distribution holds further from its mean than this many deviations is far below any
# p-value that matters.
_REACH = 12
_TINY = 1e-6


class Band(NamedTuple):
    """A target: any rate from `low` to `high` meets it."""

    low: float
    high: float

    def nearest(self, rate: float) -> float:
        return min(max(rate, self.low), self.high)


class RateTest(NamedTuple):
    hits: int
    chances: int
    # What the player is held against. Of a band, it is the point nearest to their rate.
    baseline: float
    # The 95% interval of the player's rate less the baseline.
    low: float
    high: float
    # The furthest that this interval allows them to be from the baseline, or outside the band.
    at_worst: float
    p_value: float
    # Missing where the baseline is given, not counted.
    baseline_chances: int | None = None


class Moments(NamedTuple):
    """Of the profits of one play, in big blinds: enough to test them, and they add up."""

    times: float
    total: float
    squares: float
    cubes: float
    # The sums of what each could well have won and lost.
    best: float
    worst: float


class Price(NamedTuple):
    """What a play makes against folding, in big blinds for each hand dealt."""

    mean: float
    low: float
    high: float
    p_value: float


def interval(hits: float, chances: float) -> Band:
    return Band(*map(float, wilson(hits, chances)))


def against_band(hits: int, chances: int, band: Band) -> RateTest:
    """The exact binomial test, against whichever edge of the band is passed."""
    # Imported here, so that opening a store does not wait for scipy.
    from scipy import special

    at_least = special.bdtrc(hits - 1, chances, band.high)
    at_most = special.bdtr(hits, chances, band.low)
    baseline, (low, high) = band.nearest(hits / chances), interval(hits, chances)
    p_value = _two_sided(float(at_least), float(at_most))
    at_worst = max(0, band.low - low, high - band.high)
    return RateTest(hits, chances, baseline, low - baseline, high - baseline, at_worst, p_value)


def against_counts(
    hits: ArrayLike, chances: ArrayLike, their_hits: ArrayLike, their_chances: ArrayLike
) -> RateTest:
    """The exact Mantel-Haenszel test. Each array has a count for each cell that both played."""
    x, n, y, m = (np.asarray(each, int) for each in (hits, chances, their_hits, their_chances))
    total, weights = int(x.sum()), n / n.sum()
    # Their rate, had they met the cells as often as the player did, and the size of a plain
    # sample that would pin it down as well.
    baseline = min(1.0, float(weights @ (y / m)))
    worth = 1 / float((weights**2 / m).sum())
    low, high = difference(total, int(n.sum()), baseline * worth, worth)

    fewest, chance_of = 0, np.ones(1)
    for cell in zip(n, m, x + y, strict=True):
        start, shares = _hypergeometric(*cell)
        fewest, chance_of = fewest + start, np.convolve(chance_of, shares)
    totals = fewest + np.arange(len(chance_of))
    p_value = _two_sided(chance_of[totals >= total].sum(), chance_of[totals <= total].sum())
    at_worst = max(-low, high)
    return RateTest(total, int(n.sum()), baseline, low, high, at_worst, p_value, int(m.sum()))


def difference(hits: float, chances: float, their_hits: float, their_chances: float) -> Band:
    """Newcombe's 95% interval for one rate less another."""
    ours, theirs = hits / chances, their_hits / their_chances
    our, their = interval(hits, chances), interval(their_hits, their_chances)
    return Band(
        ours - theirs - math.hypot(ours - our.low, their.high - theirs),
        ours - theirs + math.hypot(our.high - ours, theirs - their.low),
    )


def against_folding(profits: Moments, hands: int, *, found_at: float = 0.05) -> Price:
    """Whether a play loses. Each hand without the play counts as 0.

    A play that wins seldom but much looks like a loser until one of its wins has come. So each end
    of the interval is worked out as if one more hand had gone that way, and allows for skew.

    A play that was picked out by its loss tends to overstate it. `found_at` is the p-value that it
    had to beat, and the interval's kinder end is set at that level.
    """

    def towards(side: int, extra: float) -> tuple[float, float, float]:
        """The mean, its error and its skew, with the profits' signs turned to that side."""
        sums = (side * profits.total, profits.squares, side * profits.cubes)
        mean, second, third = (
            (each + (extra / profits.times) ** power) / (hands + 1)
            for power, each in enumerate(sums, 1)
        )
        variance = max(second - mean**2, _TINY**2)
        skew = 2 * (third - 3 * mean * second + 2 * mean**3) / variance**1.5 / math.sqrt(hands)
        # Skew may widen the interval. A sample's own is too unsure to narrow it by.
        return mean, math.sqrt(variance / hands), max(skew, _TINY)

    # Wilson and Hilferty's cube root makes a skewed mean nearly normal.
    def end(mean: float, error: float, skew: float, z: float = Z95) -> float:
        return mean + error * 2 / skew * ((1 + skew * z / 6 - skew**2 / 36) ** 3 - 1)

    mean, error, skew = upwards = towards(1, profits.best)
    z = (math.cbrt(1 - skew * mean / error / 2) - 1 + skew**2 / 36) * 6 / skew
    p_value = min(1.0, 2 * NormalDist().cdf(-z))
    high = end(*upwards, -NormalDist().inv_cdf(found_at / 2))
    return Price(profits.total / hands, -end(*towards(-1, profits.worst)), high, p_value)


def q_values(p_values: Sequence[float]) -> Floats:
    """Benjamini and Hochberg's: the lowest false discovery rate at which each is a finding."""
    # Importing scipy.stats for this would double the time that a command takes.
    order = np.argsort(p_values)[::-1]
    scaled = np.asarray(p_values, float)[order] * len(order) / np.arange(len(order), 0, -1)
    result = np.empty(len(order))
    result[order] = np.minimum.accumulate(scaled)
    return result


def chances_to_tell(old: float, new: float) -> int:
    """With so many chances, a true rate of `new` is told from `old` four times in five."""
    spread = Z95 * math.sqrt(old * (1 - old)) + _Z_POWER * math.sqrt(new * (1 - new))
    return math.ceil((spread / (new - old)) ** 2)


def _two_sided(at_least: float, at_most: float) -> float:
    return float(min(1.0, 2 * min(at_least, at_most)))


def _hypergeometric(ours: int, theirs: int, hits: int) -> tuple[int, Floats]:
    """How a cell's hits fall to the player if both play alike: the fewest, and each chance."""
    from scipy import special

    share = hits / (ours + theirs)
    reach = _REACH * (1 + math.sqrt(ours * share * (1 - share)))
    fewest = max(0, hits - theirs, int(ours * share - reach))
    k = np.arange(fewest, min(ours, hits, int(ours * share + reach)) + 1)
    logs = -sum(special.gammaln(each + 1) for each in (k, ours - k, hits - k, theirs - hits + k))
    shares = np.exp(logs - np.max(logs))
    return int(fewest), shares / shares.sum()
