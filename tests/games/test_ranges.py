from itertools import combinations

import pytest

from handlab.games.ranges import (
    CLASSES,
    GRID,
    class_combos,
    hand_class,
    parse_cards,
    parse_range,
    spell_range,
)
from handlab.model.cards import DECK
from handlab.model.problem import HandlabError


def test_the_classes_divide_all_starting_hands():
    assert len(set(CLASSES)) == 169
    combos = [(name, cards) for name in CLASSES for cards in class_combos(name)]
    assert {frozenset(cards) for _, cards in combos} == set(map(frozenset, combinations(DECK, 2)))
    assert all(hand_class(cards) == hand_class(cards[::-1]) == name for name, cards in combos)


def test_the_grid_has_suited_hands_above_the_pairs():
    assert [row[:3] for row in GRID[:2]] == [("AA", "AKs", "AQs"), ("AKo", "KK", "KQs")]
    assert GRID[12][12] == "22"


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("QQ+", "QQ KK AA"),
        ("77-99", "77 88 99"),
        ("AQ+", "AQs AQo AKs AKo"),
        ("KTs+", "KTs KJs KQs"),
        ("A5s - A3s", "A5s A4s A3s"),
        ("T9s-87s", "T9s 98s 87s"),
        ("kao 1010, 22", "AKo TT 22"),
        ("JJ+,KK:0", "JJ QQ AA"),
    ],
)
def test_ranges_of_whole_classes(text, classes):
    assert parse_range(text).by_class() == dict.fromkeys(classes.split(), 1)


def test_weights_and_single_combinations():
    assert parse_range("KdAs") == {("As", "Kd"): 1}
    assert parse_range("AJo:0.5,AsKs").by_class() == {"AJo": 0.5, "AKs": 0.25}
    assert len(parse_range("any")) == 1_326


@pytest.mark.parametrize(
    "text",
    [
        "",
        "AX",
        "AAs",
        "AsAs",
        "AKs-QJo",
        "AK-22",
        "AA-A2",
        "A2s-KQs",
        "AK:2",
        "AK:nan",
        "AK:",
        "AK:0",
    ],
)
def test_what_is_no_range_is_refused(text):
    with pytest.raises(HandlabError):
        parse_range(text)


def test_cards_are_read_as_players_write_them():
    assert parse_cards("[10♥, as] KD") == ("Th", "As", "Kd")
    with pytest.raises(HandlabError, match="'AsK' is not a list of cards"):
        parse_cards("AsK")


@pytest.mark.parametrize(
    "text", ["any", "AA", "77+, 44-22, ATs+, A5s-A2s:0.5, KQs, AKo:0.07, K9o-K7o, 32o"]
)
def test_a_range_is_spelled_as_players_write_it(text):
    assert spell_range(parse_range(text).by_class()) == text
