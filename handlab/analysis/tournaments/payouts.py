"""Which places a tournament pays, and how much, as far as the finishes in its files show."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from handlab.analysis.records import Record, records

# Ties and deals make a few finishes differ from the rest of their kind.
_AGREEMENT = 0.8
_HALF_A_CENT = 0.005
# In buy-ins.
_SMALL_SPIN = 5


class Standing(NamedTuple):
    paid: bool
    # Missing for a ticket of no known value.
    prize: float | None


class Payouts(NamedTuple):
    """Between `fewest` and `most` places are paid."""

    fewest: int = 1
    most: float = math.inf
    # From first place down, where all are known. Bounties are no part of them.
    prizes: tuple[float, ...] | None = None


Standings = Mapping[int, Standing]


def standings_of(stored: Iterable[Mapping[str, Any]]) -> dict[int, Standing]:
    """From the store's `standings`, by place."""
    return {
        each["place"]: Standing(
            each["paid"], None if each["prize"] is None else float(each["prize"])
        )
        for each in stored
        if each["paid"] is not None
    }


def payouts(tournaments: pd.DataFrame) -> list[Payouts]:
    """For each row. What its own files leave out comes from other tournaments on the same terms.

    A summary that is written at an unpaid exit shows no prize at all. Without the others, the
    bubble would be known only where the hero survived it.
    """
    rows = records(tournaments)
    alike: dict[Hashable, list[Standings]] = defaultdict(list)
    for row in rows:
        alike[_terms(row)].append(row["standings"])
    usual = {terms: _agreed(each) for terms, each in alike.items() if terms is not None}
    found = []
    for row in rows:
        own = row["standings"]
        joined = _read({**usual.get(_terms(row), {}), **own}, row)
        found.append(joined or _read(own, row) or Payouts())
    return found


def _terms(row: Record) -> Hashable:
    """What settles a tournament's payouts, or None if that is not all known."""
    terms = [row[name] for name in ("site", "name", "currency", "buy_in", "entrants", "knockout")]
    if row["format"] != "sit-and-go":
        terms.append(row["prize_pool"])
    return None if None in terms else tuple(terms)


def _agreed(tournaments: list[Standings]) -> Standings:
    """Each place's usual prize. Nothing, if different games seem to go by the same terms."""
    seen: dict[int, Counter[Standing]] = defaultdict(Counter)
    for standings in tournaments:
        for place, standing in standings.items():
            seen[place][standing] += 1
    if any(max(each.values()) < _AGREEMENT * each.total() for each in seen.values()):
        return {}
    return {place: each.most_common(1)[0][0] for place, each in seen.items()}


def _most_paid(row: Record) -> float:
    """By custom: half of a field at most, and in a spin only the winner, short of a jackpot."""
    entrants, pool = row["entrants"], row["prize_pool"]
    if row["format"] == "spin":
        is_small = entrants == 3 and pool and pool <= _SMALL_SPIN * (row["buy_in"] or 0)
        return 1 if is_small else math.inf
    return entrants // 2 if entrants else math.inf


def _read(standings: Standings, row: Record) -> Payouts | None:
    """None where the finishes contradict each other."""
    fewest = max((place for place, each in standings.items() if each.paid), default=1)
    most = min((place - 1 for place, each in standings.items() if not each.paid), default=math.inf)
    if fewest > most:
        return None
    if fewest <= _most_paid(row):
        most = min(most, _most_paid(row))
    known = {place: each.prize for place, each in standings.items() if each.prize}
    # Some rooms count the bounties in the pool.
    pool = None if row["knockout"] else row["prize_pool"]
    rest = None if pool is None else pool - sum(known.values())
    if len(known) == fewest and rest is not None and abs(rest) < _HALF_A_CENT:
        most = fewest
    if most == fewest == len(known) + 1 and 1 not in known and rest is not None:
        known[1] = round(rest, 4)
    if fewest < most or len(known) < fewest or known[1] < max(known.values()) or not known[1]:
        return Payouts(fewest, most)
    return Payouts(fewest, most, tuple(known[place] for place in sorted(known)))
