from random import Random

import numpy as np
import pandas as pd
import pytest

from handlab.analysis.spots.made_hands import has_word, made_hands, strengths
from handlab.games import holdings
from handlab.games.catalog import GAMES


def columns(deals):
    game, cards, board, size = zip(*deals, strict=True)
    return *(pd.Series(each, dtype="category") for each in (game, cards, board)), np.array(size)


def as_list(words):
    return words.astype(object).where(words.notna(), None).tolist()


def dealt_hands(each):
    random, deals = Random(1), []
    # Decks of few ranks or suits make the rare hands common.
    for ranks, suits in [("23456789TJQKA", "cdhs"), ("A23456", "cdhs"), ("A23456789T", "cs"), ("27QK", "cdhs")]:  # fmt: skip
        for _ in range(each):
            dealt = random.sample([rank + suit for rank in ranks for suit in suits], 7)
            deals.append(("holdem", " ".join(dealt[:2]), " ".join(dealt[2:]), random.randint(3, 5)))
    return deals


def test_whole_columns_agree_with_one_hand_at_a_time():
    deals = dealt_hands(1200)
    for quick, plain, words in [(made_hands, holdings.made_hand, holdings.MADE_HANDS), (strengths, holdings.strength_class, holdings.STRENGTHS)]:  # fmt: skip
        expected = [plain(GAMES[game], hole.split(), board.split()[:size]) for game, hole, board, size in deals]  # fmt: skip
        assert as_list(quick(*columns(deals))) == expected
        assert set(expected) == set(words)


@pytest.mark.slow
def test_every_word_agrees_with_one_hand_at_a_time():
    deals = [
        *dealt_hands(800),
        ("holdem", "Ah Kd", "Qc Js Th", 3),
        ("omaha", "9h 8d 7c 2s", "Th 6s Kd", 3),
    ]
    words = [holdings.holdings(GAMES[game], hole.split(), board.split()[:size]) for game, hole, board, size in deals]  # fmt: skip
    assert set().union(*words) == set(holdings.HOLDINGS)
    for word in holdings.HOLDINGS:
        assert has_word(word, *columns(deals)).tolist() == [word in each for each in words], word


@pytest.mark.parametrize(
    ("deal", "made", "strength"),
    [
        (("holdem", "Ah Kh", "2h 7h Ts Ac 3d", 3), "no pair", "draw"),
        (("holdem", "Ah Kh", "2h 7h Ts Ac 3d", 4), "top pair", "good"),
        (("holdem", "Ah Kh", "2h 7h Ts Qc 3d", 5), "no pair", "air"),
        (("holdem", "7c 7d", "2h 7h Ts / As Ks Qs", 3), "set", "strong"),
        (("holdem", "Ah Ad", "5h 6d 7s 8c 9d", 5), "straight", "air"),
        (("holdem", "Th 2d", "5h 6d 7s 8c 9d", 5), "straight", "monster"),
        (("omaha", "Ah Kc Qd Qs", "2h 7h Th 3h 9c", 5), "overpair", "good"),
        (("holdem", "Ah ??", "2h 7h Ts", 3), None, None),
        (("holdem", None, "2h 7h Ts", 3), None, None),
        (("holdem", "Ah Kh", "2h 7h Ts", 4), None, None),
        (("holdem", "Ah Kh", "2h 7h Ts", 0), None, None),
        (("razz", "Ah 2h 3h", None, 0), None, None),
    ],
)
def test_a_holding_is_on_the_board_as_it_then_stood(deal, made, strength):
    assert as_list(made_hands(*columns([deal]))) == [made]
    assert as_list(strengths(*columns([deal]))) == [strength]


def test_starting_hands_fall_into_five_classes():
    hands = ["AKo", "QQ", "JJ", "AQs", "JTo", "A9s", "T9o"]
    expected = ["premium", "premium", "pair", "broadway", "broadway", "suited", "offsuit"]
    assert list(map(holdings.starting_strength, hands)) == expected
