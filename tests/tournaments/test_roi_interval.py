import numpy as np
import pytest

from benchmarks.roi_coverage import measure, multi_table, sit_and_go
from tests.tournaments.texts import stars


@pytest.mark.parametrize("played", [50, 1000])
def test_it_holds_the_true_roi_in_large_fields_where_the_usual_interval_does_not(played):
    games = list(multi_table(1000))[1::4]
    found = [measure(game, played, 1000, np.random.default_rng(1)) for game in games]
    assert min(each.covered for each in found) > 94
    assert np.mean([each.usual_covered for each in found]) < 92


def test_it_is_no_wider_than_need_be_where_prizes_are_small():
    """An average player's prize has a variance of 8.1² x (0.25 + 0.09 + 0.04) / 9 - 0.9²."""
    _, average, _ = sit_and_go([0.5, 0.3, 0.2], 9)
    found = measure(average, 1000, 1000, np.random.default_rng(1))
    assert found.width == pytest.approx(100 * 2 * 1.96 * (1.96 / 1000) ** 0.5, rel=0.1)
    assert 94 < found.covered < 98


def results(wins, losses, players=2):
    def one(id, place):
        prize = f" ${4.5 * players:.2f} (100%)" * (place == 1)
        standings = f"{place}: Ann (Norway),{prize}\n"
        personal = f"You finished in {'1st' if place == 1 else '2nd'} place."
        pool = f"${4.5 * players:.2f} USD"
        return stars(pool=pool, players=players, standings=standings, personal=personal, id=id)

    return "\n".join(one(id, 1 if id < wins else 2) for id in range(wins + losses))


@pytest.mark.parametrize(
    ("text", "conclusion"),
    [
        (results(34, 6), "winning"),
        (results(3, 0), "cannot tell"),
        (results(0, 40), "losing"),
        # Nothing won in 40 is ordinary bad luck where a few players take most of the pool.
        (results(0, 40, players=2000), "cannot tell"),
    ],
    ids=range(4),
)
def test_what_the_sample_can_tell(lab_of, text, conclusion):
    stats = lab_of(text).tournament_stats()
    assert stats["conclusion"].tolist() == [conclusion]
    assert ("cannot tell" in stats.attrs["notes"][-1]) == (conclusion == "cannot tell")
    assert -100 <= stats["roi_low"][0] <= stats["roi"][0] <= stats["roi_high"][0]
