"""Statistical tests of one player's deals against a perfect shuffle.

Each test counts only what no player's choice can bend. The ranks on the flop are left alone for
that reason: a flop comes when players like their cards, so the high ones are more often in hands.
"""

from collections.abc import Iterator, Mapping
from math import comb, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from handlab.games.hand_names import plural
from handlab.games.ranges import CLASSES, class_combos, parse_range
from handlab.model.cards import DECK, SUITS

# Each is a set of cards, with a bit for each card of `DECK`.
CardSets = NDArray[np.uint64]

# The approximations behind the p-values need an expected count, or a variance, of at least this.
_ENOUGH = 10
_BIT = {card: 1 << i for i, card in enumerate(DECK)}
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_KINDS_OF_HAND = {
    "pocket pairs": ("pairs", "22+"),
    "suited hands": ("suited", ",".join(name for name in CLASSES if name.endswith("s"))),
    "premium hands": ("QQ+, AK", "QQ+,AK"),
}


class Finding(NamedTuple):
    test: str
    hands: int
    # What the two counts are of. Where a test counts many things, the one furthest off.
    counted: str
    observed: float
    expected: float
    # None where there are too few hands to tell.
    p_value: float | None


def card_sets(texts: "pd.Series[str]") -> CardSets:
    """From "As Kd". Unknown cards and missing texts add nothing."""
    numbers, distinct = pd.factorize(texts)
    sets = [sum({_BIT.get(card, 0) for card in text.split()}) for text in distinct.tolist()]
    return np.array([*sets, 0], np.uint64)[numbers]


def hole_card_tests(dealt: CardSets, ranks: str) -> Iterator[Finding]:
    """Of the cards that a player started each hand with, from a deck of these ranks."""
    by_rank = {plural(rank): _cards(rank, SUITS) for rank in ranks}
    yield _evenness("ranks", dealt, by_rank)
    yield suit_test("suits", dealt, ranks)
    two_cards = dealt[np.bitwise_count(dealt) == 2]
    if len(two_cards):
        yield from _starting_hand_tests(two_cards, ranks)


def suit_test(test: str, dealt: CardSets, ranks: str) -> Finding:
    return _evenness(test, dealt, {name: _cards(ranks, suit) for suit, name in _SUIT_NAMES.items()})


def repeat_test(test: str, dealt: CardSets, seen_before: CardSets, ranks: str) -> Finding:
    """A deck that is shuffled too little brings back the last hand's cards too often, or seldom."""
    deck = 4 * len(ranks)
    size = np.bitwise_count(dealt).astype(float)
    chance = np.bitwise_count(seen_before) / deck
    observed = int(np.bitwise_count(dealt & seen_before).sum())
    variance = (size * chance * (1 - chance) * (deck - size) / (deck - 1)).sum()
    expected = (size * chance).sum()
    return _deviation(test, len(dealt), "dealt again", observed, expected, variance)


def luck_test(equity: NDArray[np.float64], share: NDArray[np.float64]) -> Finding:
    """Each all-in counts as one pot, whatever its size, so that a few big ones do not decide."""
    # Split pots make the true variance smaller, so this errs on the side of finding nothing.
    variance = (equity * (1 - equity)).sum()
    return _deviation("all-in luck", len(equity), "pots won", share.sum(), equity.sum(), variance)


def holm(p_values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Holm's correction for making several tests, which holds however they depend on each other."""
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return corrected.clip(max=1)


def _starting_hand_tests(dealt: CardSets, ranks: str) -> Iterator[Finding]:
    hands, possible = len(dealt), comb(4 * len(ranks), 2)
    distinct, counts = np.unique(dealt, return_counts=True)
    times = dict(zip(distinct.tolist(), counts.tolist(), strict=True))

    def count(combos: list[tuple[str, str]]) -> tuple[int, float]:
        sets = [_BIT[a] | _BIT[b] for a, b in combos if a[0] in ranks and b[0] in ranks]
        return sum(times.get(cards, 0) for cards in sets), hands * len(sets) / possible

    classes = {name: count(class_combos(name)) for name in CLASSES}
    yield _chi_squared("starting hands", hands, {k: v for k, v in classes.items() if v[1]})
    for test, (counted, text) in _KINDS_OF_HAND.items():
        observed, expected = count(list(parse_range(text)))
        yield _deviation(
            test, hands, counted, observed, expected, expected * (1 - expected / hands)
        )


def _evenness(test: str, dealt: CardSets, groups: Mapping[str, int]) -> Finding:
    """Whether equal groups of cards, which make up the deck, come equally often."""
    deck = sum(groups.values()).bit_count()
    size = np.bitwise_count(dealt).astype(float)
    counts = {
        name: (int(np.bitwise_count(dealt & np.uint64(cards)).sum()), size.sum() / len(groups))
        for name, cards in groups.items()
    }
    # The cards of one hand cannot repeat, so counts vary less than with independent draws.
    spread = (size * (deck - size) / (deck - 1)).sum() / size.sum()
    return _chi_squared(test, len(dealt), counts, spread)


def _chi_squared(
    test: str, hands: int, counts: Mapping[str, tuple[int, float]], spread: float = 1
) -> Finding:
    terms = {name: (seen - due) ** 2 / due for name, (seen, due) in counts.items()}
    furthest = max(terms, key=terms.__getitem__)
    p_value = float(special.chdtrc(len(terms) - 1, sum(terms.values()) / spread))
    enough = min(due for _, due in counts.values()) >= _ENOUGH
    return Finding(test, hands, furthest, *counts[furthest], p_value if enough else None)


def _deviation(
    test: str, hands: int, counted: str, observed: float, expected: float, variance: float
) -> Finding:
    """Two-sided, by the normal approximation with a correction for continuity."""
    p_value = None
    if variance >= _ENOUGH:
        distance = max(abs(observed - expected) - 0.5, 0) / sqrt(variance)
        p_value = 2 * float(special.ndtr(-distance))
    return Finding(test, hands, counted, observed, expected, p_value)


def _cards(ranks: str, suits: str) -> int:
    return sum(_BIT[rank + suit] for rank in ranks for suit in suits)
