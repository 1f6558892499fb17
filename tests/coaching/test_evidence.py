"""The statistics, against scipy's and against simulated students."""

from itertools import product
from math import comb, prod

import numpy as np
import pytest
from scipy import stats

from handlab.analysis import evidence
from handlab.analysis.evidence import Band
from handlab.coaching.leaks.differences import judge

RATES = [0.5, *np.linspace(0.05, 0.7, 29)]


def findings(comparisons):
    return [answer == "differs" for answer, _ in judge(comparisons)]


@pytest.fixture(scope="module")
def against_known():
    """A student's 30 tests of 500 chances, against targets. Equal counts are compared once."""
    compared = {}

    def compare(hits, rate):
        if (hits, rate) not in compared:
            compared[hits, rate] = evidence.against_band(hits, 500, Band(rate, rate))
        return compared[hits, rate]

    return lambda random, played: findings(list(map(compare, random.binomial(500, played), RATES)))


@pytest.mark.parametrize(("spot", "leak"), [(0, 0.1), (0, -0.1), (5, 0.1), (29, 0.1)])
def test_a_leak_of_ten_points_over_500_chances_is_found(against_known, spot, leak):
    random, played = np.random.default_rng(1), np.array(RATES)
    played[spot] += leak
    students = np.array([against_known(random, played) for _ in range(1000)])
    assert students[:, spot].mean() >= 0.85
    false = np.delete(students, spot, axis=1).sum(axis=1)
    assert np.mean(false / np.maximum(students.sum(axis=1), 1)) <= 0.05


def test_students_who_play_like_the_targets_seldom_get_a_finding(against_known):
    random = np.random.default_rng(2)
    assert np.mean([any(against_known(random, RATES)) for _ in range(5000)]) <= 0.05


def test_students_who_play_like_a_counted_baseline_seldom_get_a_finding():
    """The baseline has other seats and a small sample, so an unmatched or exact one would fail."""
    random = np.random.default_rng(3)
    ours, theirs, rates = np.array([400, 100]), np.array([60, 240]), np.array([0.15, 0.5])

    def comparison():
        return evidence.against_counts(random.binomial(ours, rates), ours, random.binomial(theirs, rates), theirs)  # fmt: skip

    students = [[comparison() for _ in range(10)] for _ in range(300)]
    assert np.mean([any(findings(each)) for each in students]) <= 0.05
    covered = [each.low <= 0 <= each.high for student in students for each in student]
    assert 0.93 < np.mean(covered) < 0.99


def test_a_target_is_tested_at_the_edge_that_is_passed():
    band = Band(0.4, 0.6)
    above, below, inside = (evidence.against_band(hits, 100, band) for hits in (72, 30, 50))
    assert above.p_value == pytest.approx(2 * stats.binom.sf(71, 100, 0.6))
    assert below.p_value == pytest.approx(2 * stats.binom.cdf(30, 100, 0.4))
    assert (above.baseline, below.baseline, inside.baseline, inside.p_value) == (0.6, 0.4, 0.5, 1)
    assert evidence.against_band(0, 30, Band(0, 0.05)).p_value == 1
    assert evidence.against_band(30, 30, Band(0.9, 1)).p_value == 1


@pytest.mark.parametrize(
    "counts", [(30, 50, 100, 300), (0, 40, 9, 90), (5200, 10**4, 25000, 50000)]
)
def test_one_cell_is_fishers_exact_test(counts):
    hits, chances, their_hits, their_chances = counts
    table = [[hits, chances - hits], [their_hits, their_chances - their_hits]]
    tail = min(stats.fisher_exact(table, side).pvalue for side in ("less", "greater"))
    assert evidence.against_counts(*([each] for each in counts)).p_value == pytest.approx(2 * tail)


def test_several_cells_agree_with_counting_every_way():
    hits, chances, their_hits, their_chances = [5, 3], [6, 4], [2, 1], [8, 5]
    ways = {
        split: prod(comb(n, k) * comb(m, x + y - k) for k, x, n, y, m in zip(split, hits, chances, their_hits, their_chances, strict=True))
        for split in product(range(7), range(5))
    }  # fmt: skip
    tail = sum(count for split, count in ways.items() if sum(split) >= 8) / sum(ways.values())
    found = evidence.against_counts(hits, chances, their_hits, their_chances)
    assert found.p_value == pytest.approx(2 * tail)
    assert found.baseline == pytest.approx(0.6 * 2 / 8 + 0.4 * 1 / 5)


def test_q_values_are_scipys():
    p_values = np.random.default_rng(4).random(40) ** 3
    assert evidence.q_values(p_values) == pytest.approx(stats.false_discovery_control(p_values))


def test_the_interval_of_a_difference_is_made_of_two_wilson_intervals():
    ours, theirs = (stats.binomtest(*each).proportion_ci(method="wilson") for each in ((56, 70), (48, 80)))  # fmt: skip
    low, high = evidence.difference(56, 70, 48, 80)
    assert low == pytest.approx(0.2 - np.hypot(0.8 - ours.low, theirs.high - 0.6))
    assert high == pytest.approx(0.2 + np.hypot(ours.high - 0.8, 0.6 - theirs.low))


def test_so_many_chances_tell_two_rates_apart_four_times_in_five():
    chances = evidence.chances_to_tell(0.5, 0.6)
    fewest_hits = chances / 2 + 1.96 * (chances / 4) ** 0.5
    assert stats.binom.sf(int(fewest_hits), chances, 0.6) == pytest.approx(0.8, abs=0.02)
