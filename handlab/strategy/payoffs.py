"""What each ending of a push/fold game leaves everyone with: side pots, ties and then prizes."""

import numpy as np
from numpy.typing import NDArray

from handlab.strategy.icm import prize_values
from handlab.strategy.orders import ORDERS
from handlab.strategy.setup import Setup
from handlab.strategy.tree import Tree

Amounts = NDArray[np.float64]


def payoffs(setup: Setup, tree: Tree) -> Amounts:
    """By ending, order of its contenders' hands, and player: the result in big blinds.

    With prizes it is the change in what the stack is worth, over `Setup.big_blind_worth`.
    """
    start: Amounts = np.array(setup.stacks)
    stacks = _final_stacks(setup, tree)
    if not setup.prizes:
        return stacks - start
    every = np.vstack([stacks.reshape(-1, tree.players), start])
    distinct, numbers = np.unique(every, axis=0, return_inverse=True)
    prizes = np.array(setup.prizes)
    values = prize_values(distinct, prizes) + _prizes_on_leaving(distinct == 0, start, prizes)
    values = values[numbers.ravel()] / setup.big_blind_worth
    changes: Amounts = (values[:-1] - values[-1]).reshape(stacks.shape)
    return changes


def _final_stacks(setup: Setup, tree: Tree) -> Amounts:
    seated = tree.contenders[:, :, None] == np.arange(tree.players)
    is_in = seated.any(axis=1)
    # By ending, order and player.
    places = ORDERS @ seated
    posted, whole = np.add(setup.blinds, setup.antes), np.subtract(setup.stacks, setup.dead)
    # Rounded, or the last digit of a float could keep a beaten player alive.
    put_in = np.where(is_in, whole, posted).round(9)
    stacks = np.where(is_in, 0, whole - posted)[:, None].repeat(len(ORDERS), axis=1)

    levels = np.sort(np.where(is_in, put_in, np.inf))[:, : tree.contenders.shape[1]]
    highest = (put_in * is_in).max(axis=1, keepdims=True)
    taken = np.zeros(len(put_in))
    for level in np.minimum(levels, highest).T[:, :, None]:
        # The last pot takes all that is left, so an uncalled bet is a pot with one contender.
        reach = np.minimum(put_in, np.where(level < highest, level, np.inf))
        upto = reach.sum(axis=1) + sum(setup.dead)
        contending = np.where((is_in & (put_in >= level))[:, None], places, np.inf)
        wins = contending == contending.min(axis=2, keepdims=True)
        stacks += wins / wins.sum(axis=2, keepdims=True) * (upto - taken)[:, None, None]
        taken = upto
    return stacks


def _prizes_on_leaving(is_out: NDArray[np.bool_], start: Amounts, prizes: Amounts) -> Amounts:
    """Of those who go out together, the larger stack finishes higher, and equal stacks share."""
    out = is_out.astype(int)
    ahead = (1 - out).sum(axis=1, keepdims=True) + out @ (start[:, None] > start)
    sharing = out @ (start[:, None] == start)
    paid_above = np.append(0, prizes.cumsum())
    shared: Amounts = out * (paid_above[ahead + sharing] - paid_above[ahead]) / sharing.clip(1)
    return shared
