"""A 95% interval for the ROI that allows for the large prizes that a sample may lack.

Winnings are a sum of a few large prizes and many small ones, so their total is skewed, and is
taken to follow a gamma distribution (as Fay and Feuer do for weighted sums of rare events). For
the low end, one more tournament is imagined to be lost. For the high end, one more is imagined to
bring a large prize, and the spread is at least what the payouts imply, whatever the sample shows.
The imagined one has half the weight of a real one, as in Jeffreys' interval for a share.
"""

import math
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import gammaincinv

from handlab.analysis.intervals import Floats, ratio

_TAIL = 0.025
# Where the files do not give the field.
_USUAL_FIELD = {"sit-and-go": 9, "spin": 3}
_LARGE_FIELD = 1000
_SHARE_PAID = 0.15
# A spin's `_large_prize` in buy-ins, over the multipliers that a player may hope to meet.
_SPIN_PRIZE = 5


def terms(table: pd.DataFrame, cost: "pd.Series[float]", won: "pd.Series[float]") -> pd.DataFrame:
    """What `interval` needs the sums of. `cost` and `won` are missing in a row that is left out."""
    usual = table["format"].map(_USUAL_FIELD).astype(float).fillna(_LARGE_FIELD)
    field = table["entrants"].astype(float).fillna(usual).clip(lower=2)
    # A guarantee or a freeroll pays more than was paid in; a knockout's stated pool, less.
    pool = pd.Series(np.fmax(field * table["buy_in"], table["prize_pool"]))
    large = pool * field.map(_large_prize).astype(float)
    large = large.mask(table["format"] == "spin", _SPIN_PRIZE * table["buy_in"])
    stake = (table["entries"] * pool / field).where(cost.notna())
    return pd.DataFrame(
        {
            "won_squared": won**2,
            "won_by_cost": won * cost,
            "cost_squared": cost**2,
            "stake": stake,
            "stake_by_large": stake * large,
        }
    )


def interval(sums: pd.DataFrame, cost: Floats, won: Floats) -> tuple[Floats, Floats]:
    """In percent, for each row of summed `terms`. Missing where nothing was paid."""
    squares, mixed, cost_squares = (
        sums[name].to_numpy(float) for name in ("won_squared", "won_by_cost", "cost_squared")
    )
    one_more = ratio(cost_squares, cost)
    large = ratio(sums["stake_by_large"], sums["stake"])

    def end(prize: Floats, tail: float, least_spread: bool) -> Floats:
        total, paid = won + prize / 2, cost + one_more / 2
        rate = ratio(total, paid)
        steady = rate**2 * (cost_squares + one_more**2 / 2)
        variance = squares + prize**2 / 2 - rate * (2 * mixed + prize * one_more) + steady
        if least_spread:
            variance = np.fmax(variance, large * total - steady)
        scale = ratio(variance, total)
        reached = np.where(scale > 0, gammaincinv(ratio(total, scale), tail) * scale, total)
        return 100 * (ratio(reached, paid) - 1)

    roi = 100 * (ratio(won, cost) - 1)
    low, high = end(0 * won, _TAIL, False), end(large, 1 - _TAIL, True)
    return np.minimum(low, roi), np.maximum(high, roi)


@cache
def _large_prize(field: float) -> float:
    """The share of the pool that the prize has in which its average dollar is paid.

    Real payouts come close to giving the k-th place a k-th of the first prize.
    """
    places = np.arange(1, max(math.ceil(_SHARE_PAID * field), min(3, int(field) // 3)) + 1)
    return float((1 / places**2).sum() / (1 / places).sum() ** 2)
