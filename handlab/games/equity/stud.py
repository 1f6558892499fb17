"""Run-outs in stud, where each player gets cards of their own."""

from collections.abc import Sequence
from itertools import combinations
from math import comb, prod

import numpy as np

from handlab.games.equity.ranked import Scale
from handlab.games.equity.showdowns import Showdowns
from handlab.games.equity.tables import Indices, with_known

# Enough for two players with two cards to come, or three with one.
MOST_EXACT = 1_000_000
# The standard error of an equity is then at most 0.36 points.
SAMPLES = 20_000


def run_outs(
    scales: Sequence[Scale], size: int, hands: Sequence[Sequence[int]], deck: Sequence[int]
) -> Showdowns:
    """Fill each hand up to `size` cards, which are numbered as in `DECK`."""
    needs = [size - len(hand) for hand in hands]
    if sum(needs) <= len(deck) and prod(comb(len(deck), need) for need in needs) <= MOST_EXACT:
        return _every_deal(scales, hands, needs, deck)
    return _sample(scales, hands, needs, deck)


def _every_deal(
    scales: Sequence[Scale], hands: Sequence[Sequence[int]], needs: list[int], deck: Sequence[int]
) -> Showdowns:
    # Each player's draws are ranked once. A deal is a draw for each, with no card in two of them.
    draws = [np.array(list(combinations(deck, need)), np.intp).T for need in needs]
    taken = np.zeros(1, np.int64)
    picks: list[Indices] = []
    for draw in draws:
        cards = (np.int64(1) << draw).sum(axis=0)
        earlier, pick = (taken[:, None] & cards == 0).nonzero()
        picks = [*(before[earlier] for before in picks), pick]
        taken = taken[earlier] | cards[pick]
    filled = list(map(with_known, hands, draws))
    sides = [
        np.array([scale.best(cards)[pick] for cards, pick in zip(filled, picks, strict=True)])
        for scale in scales
    ]
    return Showdowns(sides, np.ones(len(taken)))


def _sample(
    scales: Sequence[Scale], hands: Sequence[Sequence[int]], needs: list[int], deck: Sequence[int]
) -> Showdowns:
    # Seeded by the cards: the same hand always gets the same price, and errors of different
    # hands cancel out instead of adding up.
    random = np.random.default_rng([card for hand in hands for card in hand])
    # Where the deck would run short, the last card is shared.
    shared = int(sum(needs) > len(deck))
    needs = [need - shared for need in needs]
    dealt = _deal(random, deck, shared + sum(needs))
    common, *draws = np.split(dealt, np.cumsum([shared, *needs[:-1]]))
    filled = [
        with_known(hand, np.concatenate([draw, common]))
        for hand, draw in zip(hands, draws, strict=True)
    ]
    sides = [np.array([scale.best(cards) for cards in filled]) for scale in scales]
    return Showdowns(sides, np.ones(SAMPLES), sampled=True)


# The type is quoted because naming it loads `numpy.random`, which most processes never need.
def _deal(random: "np.random.Generator", deck: Sequence[int], count: int) -> Indices:
    """The top cards of many shuffled decks, a column for each."""
    decks = np.array(deck, np.int8)[:, None].repeat(SAMPLES, axis=1)
    columns = np.arange(SAMPLES)
    for top in range(count):
        other = random.integers(top, len(deck), SAMPLES)
        decks[other, columns], decks[top] = decks[top].copy(), decks[other, columns]
    return decks[:count].astype(np.intp)
