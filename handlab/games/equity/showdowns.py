"""From all the ways that a hand can end to each player's share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handlab.games.equity.tables import Values


class Equity(NamedTuple):
    """One player's prospects in one pot, each from 0 to 1."""

    # The expected share of the pot.
    share: float
    # The chances of taking all of it, and of taking only a part.
    win: float
    tie: float
    # The standard error of `share`; 0 where it is exact.
    error: float


@dataclass(slots=True)
class Showdowns:
    """Ways for a hand to end."""

    # For each side of the pot, a row for each player and a column for each ending.
    sides: list[Values]
    # How many deals each ending stands for.
    weights: NDArray[np.float64]
    sampled: bool = False

    def equities(self, contenders: Sequence[int]) -> tuple[Equity, ...]:
        """For a pot between these players, in the same order."""
        return equities_from(self._results(contenders), len(contenders), self.sampled)

    def _results(self, contenders: Sequence[int]) -> list[tuple[int, float]]:
        bits = len(self.sides) * len(contenders)
        kind = np.min_scalar_type((1 << bits) - 1)
        results = np.zeros(len(self.weights), kind)
        for side in reversed(self.sides):
            values = side[list(contenders)]
            best = values.max(axis=0, initial=1)
            for won in (values == best)[::-1]:
                results += results
                results += won
        if bits <= 12:
            weights = np.bincount(results, self.weights)
            distinct = np.arange(len(weights))
        else:
            distinct, numbers = np.unique(results, return_inverse=True)
            weights = np.bincount(numbers, self.weights)
        possible = weights.nonzero()
        return list(zip(distinct[possible].tolist(), weights[possible].tolist(), strict=True))


def equities_from(
    results: Iterable[tuple[int, float]], players: int, sampled: bool = False
) -> tuple[Equity, ...]:
    """From each result and its weight. A result has a bit for each winner of each side."""
    shares, squares, wins, ties = [0.0] * players, [0.0] * players, [0.0] * players, [0.0] * players
    deals = 0.0
    for result, weight in results:
        deals += weight
        for player, part in _split(result, players):
            shares[player] += weight * part
            squares[player] += weight * part * part
            (wins if part == 1 else ties)[player] += weight
    return tuple(
        Equity(
            share / deals,
            win / deals,
            tie / deals,
            sqrt(max(square - share * share / deals, 1)) / deals if sampled else 0.0,
        )
        for share, square, win, tie in zip(shares, squares, wins, ties, strict=True)
    )


@lru_cache(maxsize=1 << 12)
def _split(result: int, players: int) -> list[tuple[int, float]]:
    """The winners, each with their part of the pot."""
    high, low = result & (1 << players) - 1, result >> players
    low = low or high
    return [
        (i, ((high >> i & 1) / high.bit_count() + (low >> i & 1) / low.bit_count()) / 2)
        for i in range(players)
        if (high | low) >> i & 1
    ]
