"""The strength of every five-card hand, as `rankings` gives it."""

from operator import add

import numpy as np

from handlab.games import rankings
from handlab.games.catalog import HOLDEM
from handlab.games.equity.tables import Indices, patterns, suited
from handlab.games.game import Ranking
from handlab.games.rankings import CATEGORY_SHIFT, MADE_SHIFT
from handlab.model.cards import RANKS

# By `Patterns.pairs`.
_CATEGORIES = {
    0: rankings.HIGH_CARD,
    1: rankings.PAIR,
    2: rankings.TWO_PAIR,
    3: rankings.TRIPS,
    4: rankings.FULL_HOUSE,
    6: rankings.QUADS,
}


def strengths(side: Ranking, trips_beat_straight: bool) -> tuple[Indices, Indices]:
    """For each of `patterns(5)` in mixed suits, and each of `suited(5)` as a flush; 0 for none."""
    if side == "high":
        return _high(rankings.BELOW_DEUCE)
    if side == "short_deck":
        offsuit, flushes = _high(rankings.BELOW_SIX)
        return _reordered(offsuit, trips_beat_straight), _reordered(flushes, trips_beat_straight)
    lows = [
        rankings.strength(HOLDEM, side, [*map(add, ranks, "cdhsc")], (), ()) or 0
        for ranks in np.array([*RANKS])[patterns(5).ranks.T].tolist()
    ]
    return np.array(lows, np.intp), np.zeros_like(suited(5)[0])


def _high(ace_below: int) -> tuple[Indices, Indices]:
    """All at once: asking `rankings` for each would hold up the start of every process."""
    hands, masks = patterns(5), suited(5)[0]
    # The ranks that occur most make the hand, and the others are its kickers.
    makes_it = hands.counts >= hands.counts.max(axis=0, initial=2)
    made = np.bitwise_or.reduce(np.take_along_axis(makes_it, hands.ranks, 0) << hands.ranks)
    kickers = np.bitwise_or.reduce(1 << hands.ranks) ^ made
    offsuit = made << MADE_SHIFT | kickers
    for pairs, category in _CATEGORIES.items():
        offsuit[hands.pairs == pairs] |= category << CATEGORY_SHIFT

    tops = np.array([rankings.straight_top(mask, ace_below) for mask in masks.tolist()])
    made = tops << MADE_SHIFT
    # The unpaired patterns come in the order of the masks.
    offsuit[hands.pairs == 0] = np.where(tops, rankings.STRAIGHT << CATEGORY_SHIFT | made, masks)
    flushes = np.where(
        tops,
        rankings.STRAIGHT_FLUSH << CATEGORY_SHIFT | made,
        rankings.FLUSH << CATEGORY_SHIFT | masks,
    )
    return offsuit, flushes


def _reordered(highs: Indices, trips_beat_straight: bool) -> Indices:
    floors = [category << CATEGORY_SHIFT for category in range(rankings.STRAIGHT_FLUSH + 1)]
    moves = [rankings.reorder_short_deck(floor, trips_beat_straight) - floor for floor in floors]
    reordered: Indices = highs + np.take(moves, highs >> CATEGORY_SHIFT)
    return reordered
