"""Rake paid, in the three ways that rooms count it. Results are already net of it."""

from collections.abc import Sequence

from handlab.analysis.filters import groups
from handlab.analysis.intervals import ratio
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column, StatTable
from handlab.analysis.query.scan import Rows
from handlab.analysis.stats import tally

_PAID = ("weighted", "dealt", "taken", "fees")


def rake(query: Query, by: str | Sequence[str] | None = None) -> StatTable:
    names = groups.group_names(by)
    (sums,) = tally.totals(query, [names], amounts=amounts)
    rates = tally.money_rates(sums)
    table = {
        **tally.keys_shown(sums, names, always=True),
        "hands": sums["hands"],
        **{name: sums[name] for name in _PAID},
        "rake_bb100": 100 * ratio(sums["paid_bb"], sums["rated"]),
        "net": rates["net"],
        "bb100": rates["bb100"],
    }
    return query.noted(StatTable(table), *groups.cautions(names))


def amounts(seats: Rows) -> dict[str, Column]:
    """What to add up: all of `tally.money`, and the rake and fees."""
    fees = seats["fees"] * seats["put_in"] / (seats["pot"] - seats["house_money"])
    paid = seats["rake_weighted"] + fees.fillna(0)
    return {
        **tally.money(seats),
        **{name: seats[f"rake_{name}"] for name in ("weighted", "dealt", "taken")},
        "fees": fees,
        "paid_bb": (paid / seats["bb"]).where(seats["net_bb"].notna()),
    }
