"""Exact sums between friends: rounding that keeps the total, and few payments that clear it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from handlab.model.money import CENT, Money

# Looking for larger groups that cancel takes long, and they are rare.
_LARGEST_GROUP = 4
_MOST_PEOPLE_SEARCHED = 40


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Money


def to_cents(amounts: Mapping[str, Fraction]) -> dict[str, Money]:
    """Each moves by less than a cent, and their sum is the exact sum, rounded."""
    cents = {name: amount // CENT for name, amount in amounts.items()}
    spare = round(sum(amounts.values(), Fraction()) / CENT) - sum(cents.values())
    for name in sorted(amounts, key=lambda name: (-(amounts[name] % CENT), name))[:spare]:
        cents[name] += 1
    return {name: whole * CENT for name, whole in cents.items()}


def payments(balances: Mapping[str, Money]) -> list[Payment]:
    """Clear balances that add up to 0. Only losers pay, in fewer payments than there are people."""
    assert not sum(balances.values())
    return [each for group in _groups(balances) for each in _largest_first(group)]


def _groups(balances: Mapping[str, Money]) -> Iterator[dict[str, Money]]:
    """Each group that cancels by itself saves a payment."""
    left = {name: balances[name] for name in sorted(balances) if balances[name]}
    largest = _LARGEST_GROUP if len(left) <= _MOST_PEOPLE_SEARCHED else 2
    for size in range(2, largest + 1):
        for names in combinations(list(left), size):
            if not sum(balances[name] for name in names) and all(name in left for name in names):
                yield {name: left.pop(name) for name in names}
    yield left


def _largest_first(balances: dict[str, Money]) -> Iterator[Payment]:
    """The biggest loser pays the biggest winner, and so on down. Each payment clears someone."""
    ranked = sorted(balances, key=balances.__getitem__)
    for payer in ranked:
        for payee in reversed(ranked):
            if (amount := min(-balances[payer], balances[payee])) > 0:
                balances[payer] += amount
                balances[payee] -= amount
                yield Payment(payer, payee, amount)
