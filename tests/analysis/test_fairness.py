from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from handlab.analysis.fairness import deal_tests
from handlab.analysis.fairness.audit import LEVEL, judge
from handlab.games.catalog import GAMES
from handlab.model.cards import DECK, RANKS
from handlab.simulation.shuffles import riffle, uniform


def frame(holes, boards=None, game="holdem", **columns):
    plain = {"owner": "me", "site": "Home", "table": "1", "all_in_equity": np.nan, "share": np.nan}
    cards = {"game": game, "starting_cards": holes, "cards": holes, "board": boards}
    return pd.DataFrame(plain | cards | columns)


def deal(shuffle, hands, seed=1, fresh_deck=False, game="holdem"):
    """Six-handed, with the button moving. A flop comes only if somebody holds an ace."""
    random, size = Random(seed), GAMES[game].hole_cards
    deck = new = sorted(GAMES[game].deck)
    holes, boards = [], []
    for number in range(hands):
        deck = shuffle(new if fresh_deck else deck, random)
        holes.append(" ".join(deck[number % 6 : 6 * size : 6]))
        boards.append(" ".join(deck[6 * size :][:5]) if "A" in "".join(deck[: 6 * size]) else None)
    return frame(holes, boards, game)


def unusual(table):
    return set(table["test"][table["finding"] == "unusual"])


def test_a_new_deck_riffled_four_times_is_caught():
    table = judge(deal(riffle(4), 3_000, fresh_deck=True))
    assert "ranks" in unusual(table)
    assert table.attrs["notes"][-1].startswith("Unusual: ranks")


@pytest.mark.parametrize("riffles", [1, 2, 3])
def test_a_used_deck_riffled_too_little_is_caught(riffles):
    assert {"last hole cards", "last board"} & unusual(judge(deal(riffle(riffles), 5_000)))


@pytest.mark.parametrize("game", ["holdem", "short_deck", "omaha"])
def test_a_uniform_deal_passes_though_its_flops_are_short_of_aces(game):
    table = judge(deal(uniform, 4_000, game=game))
    assert set(table["finding"][table["test"] != "all-in luck"]) == {"as expected"}
    assert table.attrs["notes"][-1].startswith("No sign of an unfair deal")


@pytest.mark.slow
def test_a_uniform_deal_is_flagged_no_more_often_than_the_level():
    seeds, hands, names = 300, 3_500, np.array(DECK)
    pairs = np.array([f"{a} {b}" for a in names for b in names], object)
    flagged, p_values = 0, []
    for seed in range(seeds):
        random = np.random.default_rng(seed)
        cards = random.random((hands, 52)).argpartition(range(5))[:, :5].T
        equity = np.where(random.random(hands) < 0.1, random.random(hands), np.nan)
        holes, flops = pairs[52 * cards[0] + cards[1]], pairs[52 * cards[2] + cards[3]]
        flops += " " + names.astype(object)[cards[4]]
        won = (random.random(hands) < equity).astype(float)
        table = judge(frame(holes, flops, all_in_equity=equity, share=won))
        flagged += bool(unusual(table))
        p_values.append(table.set_index("test")["p_value"])
    assert flagged <= stats.binom.ppf(0.95, seeds, LEVEL)
    # Nor is any one test too eager or too shy: fair p-values are spread evenly.
    means = pd.DataFrame(p_values).mean(skipna=False)
    assert len(means) == 10
    assert means.between(0.45, 0.58).all(), means


def test_losing_too_many_coin_flips_is_unusual():
    deals = deal(uniform, 400).assign(all_in_equity=0.5, share=[1.0] * 160 + [0.0] * 240)
    luck = judge(deals).set_index("test").loc["all-in luck"]
    assert (luck["observed"], luck["expected"], luck["finding"]) == (160, 200, "unusual")
    assert luck["p_value"] == pytest.approx(stats.binomtest(160, 400).pvalue, rel=0.1)


def test_cards_that_are_seen_only_at_showdowns_are_not_tested():
    deals = deal(uniform, 2_000)
    deals["starting_cards"] = deals["starting_cards"].where(deals["cards"].str.contains("A"))
    table = judge(deals)
    assert list(table["test"]) == ["flop suits", "all-in luck"]
    assert "not tested in 2,000 hands" in table.attrs["notes"][0]


def test_a_few_hands_prove_nothing():
    table = judge(frame(["As Ah"] * 5))
    assert set(table["finding"]) == {"too few"}
    assert table["p_value"].isna().all()
    assert table.attrs["notes"] == ["There are too few hands to say anything."]


def test_rooms_are_tested_apart():
    crooked = deal(riffle(2), 1_000, fresh_deck=True).assign(site="Garage")
    table = judge(pd.concat([deal(uniform, 1_000), crooked], ignore_index=True))
    assert set(table["site"][table["finding"] == "unusual"]) == {"Garage"}


def test_expected_counts_are_the_textbook_ones():
    dealt = deal_tests.card_sets(deal(uniform, 1_326)["cards"])
    expected = {found.test: found.expected for found in deal_tests.hole_card_tests(dealt, RANKS)}
    del expected["starting hands"]
    assert expected == pytest.approx(
        {"ranks": 204, "suits": 663, "pocket pairs": 78, "suited hands": 312, "premium hands": 34}
    )


def test_holms_correction():
    corrected = deal_tests.holm(np.array([0.04, 0.01, 0.03, 0.005]))
    assert corrected == pytest.approx([0.06, 0.03, 0.06, 0.02])
