"""What type of player each opponent is, by how many hands they play and how many they raise."""

import numpy as np
import pandas as pd

from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column
from handlab.analysis.query.scan import Rows
from handlab.analysis.query.scope import Scope
from handlab.analysis.stats import tally
from handlab.analysis.stats.catalog import STATS
from handlab.games.catalog import GAMES

# With fewer preflop decisions than this, VPIP is too uncertain to go by.
FEWEST_FOR_A_TYPE = 30

_OMAHAS = [game.id for game in GAMES.values() if game.must_use]
_TYPED_GAMES = ["holdem", *_OMAHAS]


def type_amounts(seats: Rows) -> dict[str, Column]:
    """What `types` needs the sums of, beside `vpip` and `pfr`."""
    typed = seats["game"].isin(_TYPED_GAMES)
    # A rule of thumb: 31% six-handed, 24% nine-handed and 73% heads-up, and more in Omaha.
    loose = (10 + 125 / seats["dealt_in"]) * np.where(seats["game"].isin(_OMAHAS), 1.2, 1)
    return {"typed": typed, "loose": loose.where(typed)}


def looseness(sums: pd.DataFrame) -> Column:
    """Above 1 is loose."""
    return 100 * sums["vpip_hits"] / sums["vpip_n"] / (sums["loose"] / sums["typed"])


def types(sums: pd.DataFrame) -> Column:
    """Each row's type of player. Only those who mostly play hold'em or Omaha have one."""
    loose = looseness(sums)
    aggressive = 2 * sums["pfr_hits"] >= sums["vpip_hits"]
    rules = {
        "rock": loose < 0.5,
        "tight-aggressive": (loose <= 1) & aggressive,
        "tight-passive": loose <= 1,
        "calling station": ~aggressive,
        "maniac": loose > 1.5,
    }
    named = pd.Series(np.select(list(rules.values()), list(rules), "loose-aggressive"))
    return named.where((sums["vpip_n"] >= FEWEST_FOR_A_TYPE) & (2 * sums["typed"] > sums["hands"]))


def types_in_store(scope: Scope) -> dict[tuple[str, ...], str]:
    """By owner, kind of game and `person_key`, from all of each opponent's hands."""
    keys = ["owner", "kind", "person_key"]
    pool = Query(scope.store).where({"pool": True})
    (sums,) = tally.totals(pool, [keys], [STATS["vpip"], STATS["pfr"]], type_amounts)
    sums = sums.drop(columns="currency").groupby(keys).sum().reset_index()
    typed = sums[keys].assign(type=types(sums)).dropna()
    return dict(zip(typed[keys].itertuples(index=False, name=None), typed["type"], strict=True))
