"""Opponents, and what type of player each is."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column, StatTable
from handlab.analysis.query.scan import HEROES, Rows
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
    if query.scope().subject == HEROES:
        query = query.where({"pool": True})
    stats = [STATS[id] for id in SHOWN]
    (sums,) = tally.totals(query, [["site", "player_key"]], stats, _amounts)
    few = sums["hands"] < min_hands
    sums = sums[~few].sort_values("hands", ascending=False, kind="stable", ignore_index=True)
    anonymous = sums["player_key"].isna()

    table: dict[str, ArrayLike] = {
        "player": sums["player_key"].map(_last_names(query)).astype(object).mask(anonymous, POOL),
        **{name: sums[name] for name in ("player_key", "site", "owner", "kind", "currency")},
        "type": _types(sums).mask(anonymous),
    }
    rates = tally.money_rates(sums)
    table |= {name: rates[name] for name in ("hands", "net", "bb100", "bb100_low", "bb100_high")}
    for stat in stats:
        table |= tally.stat_rates(sums, stat, intervals=False)
    remarks = [f"{few.sum():,} players with under {min_hands:,} hands are left out."]
    return query.noted(StatTable(table), *(remarks if few.any() else ()))


def _amounts(seats: Rows) -> dict[str, Column]:
    typed = seats["game"].isin(_TYPED_GAMES)
    # A rule of thumb: 31% six-handed, 24% nine-handed and 73% heads-up, and more in Omaha.
    loose = (10 + 125 / seats["dealt_in"]) * np.where(seats["game"].isin(_OMAHAS), 1.2, 1)
    return {**tally.money(seats), "typed": typed, "loose": loose.where(typed)}


def _types(sums: pd.DataFrame) -> Column:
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


def _last_names(query: Query) -> Column:
    """By `player_key`."""

    def latest(seen: pd.DataFrame) -> pd.DataFrame:
        in_order = seen.sort_values("time", kind="stable", na_position="first")
        return in_order.drop_duplicates("player_key", keep="last")

    names = ["player_key", "player", "time"]
    pieces = (seats.keep(seats["player_key"].notna()).frame(names) for _, seats in query.walk())
    return latest(frames.joined(map(latest, pieces))).set_index("player_key")["player"]
