"""Opponents, and everyone in a home game, and what type of player each is."""

from dataclasses import replace

import numpy as np
import pandas as pd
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
from handlab.games.catalog import GAMES

POOL = "(anonymous pool)"
SHOWN = ("vpip", "pfr", "three_bet", "fold_to_three_bet", "cbet_flop", "af", "wtsd")
# With fewer preflop decisions than this, VPIP is too uncertain to go by.
FEWEST_FOR_A_TYPE = 30

TYPES = {
    "rock": "Plays very few hands: a VPIP under half of what counts as loose.",
    "tight-aggressive": "Is not loose, and raises at least half of the hands that they play.",
    "tight-passive": "Is not loose, and raises less than half of the hands that they play.",
    "loose-aggressive": "Is loose, and raises at least half of the hands that they play.",
    "calling station": "Is loose, and raises less than half of the hands that they play.",
    "maniac": "Plays over one and a half times as many hands as counts as loose, and raises at"
    " least half of them.",
}
_OMAHAS = [game.id for game in GAMES.values() if game.must_use]
_TYPED_GAMES = ["holdem", *_OMAHAS]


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


def type_amounts(seats: Rows) -> dict[str, Column]:
    """What `types` needs the sums of, beside VPIP and PFR."""
    typed = seats["game"].isin(_TYPED_GAMES)
    # A rule of thumb: 31% six-handed, 24% nine-handed and 73% heads-up, and more in Omaha.
    loose = (10 + 125 / seats["dealt_in"]) * np.where(seats["game"].isin(_OMAHAS), 1.2, 1)
    return {"typed": typed, "loose": loose.where(typed)}


def types(sums: pd.DataFrame) -> Column:
    """Only for those who mostly play hold'em or Omaha."""
    looseness = 100 * sums["vpip_hits"] / sums["vpip_n"] / (sums["loose"] / sums["typed"])
    aggressive = 2 * sums["pfr_hits"] >= sums["vpip_hits"]
    rules = {
        "rock": looseness < 0.5,
        "tight-aggressive": (looseness <= 1) & aggressive,
        "tight-passive": looseness <= 1,
        "calling station": ~aggressive,
        "maniac": looseness > 1.5,
    }
    types = pd.Series(np.select(list(rules.values()), list(rules), "loose-aggressive"))
    return types.where((sums["vpip_n"] >= FEWEST_FOR_A_TYPE) & (2 * sums["typed"] > sums["hands"]))
