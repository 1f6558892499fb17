"""The thirteen orders in which three hands can finish, ties included."""

from itertools import product

import numpy as np

# Each row has the three hands' places, from 0 for the best. Hands that tie have the same.
ORDERS = np.array(
    [each for each in product(range(3), repeat=3) if set(each) == set(range(max(each) + 1))]
)


def relabelled(hands: tuple[int, int, int]) -> list[int]:
    """For each order, its number when the same three hands are listed in this sequence."""
    return [ORDERS.tolist().index(places) for places in ORDERS[:, hands].tolist()]
