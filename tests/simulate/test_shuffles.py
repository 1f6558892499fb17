from collections import Counter
from itertools import pairwise, permutations
from math import comb
from random import Random

import pytest
from scipy.stats import chisquare

from handlab.model.cards import DECK
from handlab.simulation.shuffles import perfect, riffle, uniform


def rising_sequences(order, original):
    places = [order.index(card) for card in original]
    return 1 + sum(later < earlier for earlier, later in pairwise(places))


@pytest.mark.parametrize("shuffle", [uniform, riffle(3), riffle(3, cut=True), perfect("in")])
@pytest.mark.parametrize("size", [52, 7])
def test_a_shuffle_keeps_every_card_and_follows_its_seed(shuffle, size):
    deck = list(DECK[:size])
    shuffled = shuffle(deck, Random(1))
    assert deck == list(DECK[:size]) != shuffled
    assert sorted(shuffled) == sorted(deck)
    assert shuffle(deck, Random(1)) == shuffled


def test_uniform_makes_every_order_equally_likely():
    random = Random(2)
    orders = Counter(tuple(uniform(DECK[:4], random)) for _ in range(4_800))
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.01


def test_one_riffle_leaves_at_most_two_rising_sequences():
    assert {rising_sequences(riffle(1)(DECK, Random(seed)), DECK) for seed in range(50)} == {2}


def test_riffles_follow_the_formula_of_bayer_and_diaconis():
    deck, random, deals = DECK[:4], Random(3), 10_000
    seen = Counter(tuple(riffle(2)(deck, random)) for _ in range(deals))
    orders = list(permutations(deck))
    expected = [
        deals * comb(2**2 + 4 - rising_sequences(order, deck), 4) / 2**8 for order in orders
    ]
    assert chisquare([seen[order] for order in orders], expected).pvalue > 0.01


def test_a_cut_moves_the_top_of_the_deck_to_the_bottom():
    cut = riffle(0, cut=True)(DECK, Random(4))
    split = DECK.index(cut[0])
    assert split > 0
    assert tuple(cut) == DECK[split:] + DECK[:split]


def test_where_perfect_shuffles_put_the_top_card():
    assert perfect("out")(DECK, Random())[::51] == [DECK[0], DECK[51]]
    assert perfect("in")(DECK, Random())[1] == DECK[0]


@pytest.mark.parametrize(("kind", "times"), [("out", 8), ("in", 52)])
def test_perfect_shuffles_restore_the_deck(kind, times):
    restoring = [n for n in range(1, times + 1) if tuple(perfect(kind, n)(DECK, Random())) == DECK]
    assert restoring == [times]
