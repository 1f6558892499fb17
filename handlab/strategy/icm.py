"""What tournament chips are worth in prize money, by the Independent Chip Model.

The model (Malmuth-Harville) gives each place to one of the players left, in proportion to their
chips. That is the order in which alarm clocks ring if each rings at a random time, at a rate equal
to its player's stack. So a player's chance of a place is one integral over time, of ringing just
then with that many others gone before. It takes no sum over orders of finish, and no sampling.
"""

import math
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handlab.model.problem import HandlabError

MOST_PLAYERS = 500
# Between the largest stack and the smallest.
_WIDEST_RATIO = 1e15


def icm(stacks: Iterable[float] | Mapping[str, float], payouts: Iterable[float]) -> pd.DataFrame:
    """Each player's share of the prizes still to be paid, which are given from first place down.

    `stacks` may map names to chips. Players with no chips share the last places.
    """
    names = list(stacks) if isinstance(stacks, Mapping) else None
    chips = _amounts(stacks.values() if isinstance(stacks, Mapping) else stacks, "stack")
    prizes = _amounts(payouts, "payout")
    if not 2 <= len(chips) <= MOST_PLAYERS:
        raise HandlabError(f"ICM takes from 2 to {MOST_PLAYERS} stacks, not {len(chips)}")
    if not chips.any() or not prizes.any():
        raise HandlabError("ICM needs a stack and a payout above zero")
    if chips.max() > chips[chips > 0].min() * _WIDEST_RATIO:
        raise HandlabError("the stacks are too far apart in size")
    # Places below the last player have been paid already.
    prizes = np.pad(prizes, (0, len(chips)))[: len(chips)]
    alive = chips > 0
    value = np.full(len(chips), prizes[alive.sum() :].mean() if not alive.all() else 0.0)
    (value[alive],) = prize_values(chips[None, alive], prizes[: alive.sum()])
    return pd.DataFrame(
        {
            "player": names or [str(number) for number in range(1, len(chips) + 1)],
            "stack": chips,
            "chip_share": 100 * chips / chips.sum(),
            "value": value,
            "prize_share": 100 * value / (prizes.sum() or math.nan),
        }
    )


def _amounts(values: Iterable[float], what: str) -> NDArray[np.float64]:
    try:
        amounts = np.array(list(values), dtype=np.float64)
    except (TypeError, ValueError):
        raise HandlabError(f"each {what} must be a number") from None
    if amounts.ndim != 1 or not ((amounts >= 0) & (amounts < 1e100)).all():
        raise HandlabError(f"each {what} must be a number that is not negative")
    return amounts


def prize_values(stacks: NDArray[np.float64], prizes: NDArray[np.float64]) -> NDArray[np.float64]:
    """What each stack in each row is worth. One with no chips gets nothing, and takes no place."""
    shares = (stacks / stacks.sum(axis=1, keepdims=True)).T
    paid = len(np.trim_zeros(prizes, "b")) or 1
    # On a logarithmic clock the curve is smooth and dies away at both ends, where the trapezoid
    # rule is exact to rounding. It sharpens as the field grows.
    step = min(0.2, 0.5 / math.sqrt(len(shares)))
    times = np.exp(np.arange(-32, math.log(40 / shares[shares > 0].min()), step))
    slices = np.array_split(times, 1 + len(times) * shares.size * paid // 4_000_000)
    values = np.zeros(shares.shape)
    for each in slices:
        values += step * _integrand(shares, prizes[:paid], each)
    return values.T


def _integrand(
    shares: NDArray[np.float64], prizes: NDArray[np.float64], times: NDArray[np.float64]
) -> NDArray[np.float64]:
    """By player and table, the sum over `times` of ringing then, times the prize to be expected."""
    rates = shares[:, :, None] * times
    silent, rung = np.exp(-rates), -np.expm1(-rates)
    players = len(shares)
    # expected[i][k]: the prize to expect if k players are ahead, before counting those after i.
    expected = np.empty((players, len(prizes), *rates.shape[1:]))
    expected[-1] = prizes[:, None, None]
    for i in range(players - 1, 0, -1):
        expected[i - 1] = expected[i] * silent[i]
        expected[i - 1, :-1] += expected[i, 1:] * rung[i]
    # ahead[k]: the chance that k of the players before i are ahead.
    ahead = np.zeros(expected.shape[1:])
    ahead[0] = 1
    total = np.empty(shares.shape)
    for i in range(players):
        total[i] = np.vecdot((ahead * expected[i]).sum(axis=0), rates[i] * silent[i])
        moved = ahead[:-1] * rung[i]
        ahead *= silent[i]
        ahead[1:] += moved
    return total
