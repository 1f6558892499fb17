"""Opponents, and everyone in a home game, and what type of player each is."""

from dataclasses import replace

from numpy.typing import ArrayLike

from handlab.analysis.filters.names import SPLIT
from handlab.analysis.home.home_games import home_sites
from handlab.analysis.home.people import labels
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column, StatTable
from handlab.analysis.query.scan import HEROES, Rows
from handlab.analysis.query.scan import POOL as POOL_SEATS
from handlab.analysis.stats import tally
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.views.player_types import type_amounts, types

POOL = "(anonymous pool)"
SHOWN = ("vpip", "pfr", "three_bet", "fold_to_three_bet", "cbet_flop", "af", "wtsd")


def players(query: Query, min_hands: int = 1) -> StatTable:
    scope = query.scope()
    if scope.subject == HEROES:
        query = query.where({"pool": True})
    stats = [STATS[id] for id in SHOWN]
    asked = [query]
    if query.scope().subject == POOL_SEATS and (sites := scope.once(home_sites)):
        # At home the hero is only whoever saved the log, and may be another friend each night.
        steps = (step for step in query.steps if step[0] != "pool")
        asked.append(replace(query, steps=(*steps, ("site", sorted(sites)))))
    keys = ["site", "person_key"]
    pieces = [tally.totals(each, [keys], stats, _amounts)[0] for each in asked]
    sums = frames.joined(pieces).groupby([*SPLIT, *keys], dropna=False).sum().reset_index()
    few = sums["hands"] < min_hands
    sums = sums[~few].sort_values("hands", ascending=False, kind="stable", ignore_index=True)
    anonymous = sums["person_key"].isna()
    # Outside home games the screen name is the id.
    ids = sums["person_key"].astype("str").str.replace(r"^[^:]*:", "", n=1, regex=True)
    names = sums["person_key"].map(scope.once(labels)).astype(object).fillna(ids)

    table: dict[str, ArrayLike] = {
        "player": names.mask(anonymous, POOL),
        "player_key": sums["person_key"],
        **{name: sums[name] for name in ("site", "owner", "kind", "currency")},
        "type": types(sums).mask(anonymous),
    }
    rates = tally.money_rates(sums)
    table |= {name: rates[name] for name in ("hands", "net", "bb100", "bb100_low", "bb100_high")}
    for stat in stats:
        table |= tally.stat_rates(sums, stat, intervals=False)
    remarks = []
    if few.any():
        remarks.append(f"{few.sum():,} players with under {min_hands:,} hands are left out.")
    if len(pieces) > 1 and len(pieces[1]):
        remarks.append("In home games, the hero's seat is listed like any other.")
    return query.noted(StatTable(table), *remarks)


def _amounts(seats: Rows) -> dict[str, Column]:
    return {**tally.money(seats), **type_amounts(seats)}
