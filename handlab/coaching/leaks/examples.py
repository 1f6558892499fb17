"""Hands that are typical of a play or a habit: made in its usual spot, and no freaks."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.fields import BOARD_CARDS, first_board
from handlab.analysis.query.frames import Positions
from handlab.analysis.query.scan import Rows
from handlab.analysis.spots.decisions import passes
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.stats.chances import Counter
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN
from handlab.simulation.strength import strength

# Recent hands are the ones that a student remembers.
_LATEST = 300
# A spot is unusual if its bet or pot is this many times above or below the median.
_USUAL = {"size": 2, "pot_bb": 3}
# From so many hands on, the tenth that shows a habit most extremely is passed over.
_ENOUGH_TO_HAVE_FREAKS = 40
# On a scale of 0 to 1, a hand is this much weaker for each raise that it faces.
_WORTH_OF_A_RAISE = 0.1
_RANKED_GAMES = ("holdem", "short_deck")
_COLUMNS = (
    *("hand_key", "hand_id", "player", "step", "time", "street", "action", "raises", "game"),
    *("cards", "board", "pot", "bb", "faced_percent", "size_percent", "profit_bb"),
)


class Sought(NamedTuple):
    """The query's decisions that pass more filters; or with a stat, its hits or misses."""

    filters: Mapping[str, object]
    stat: Stat | None = None
    hit: bool = True


def typical(query: Query, sought: Sequence[Sought]) -> list[pd.DataFrame]:
    """For each, the best examples first: `hand_key`, `hand_id`, `player` and `step`."""
    if not sought:
        return []
    stats = [each.stat for each in sought if each.stat]
    found: list[list[pd.DataFrame]] = [[] for _ in sought]
    for _, seats in query.walk():
        counter, actions = Counter(seats, stats), seats.actions
        age = actions["time"].dt.tz_localize(None).to_numpy().view(np.int64)
        places = [_places(query, seats, counter, each) for each in sought]
        places = [each[np.argsort(age[each], kind="stable")[-_LATEST:]] for each in places]
        wanted = np.bincount(np.concatenate(places), minlength=len(actions)) > 0
        rows = actions.keep(wanted).frame(_COLUMNS).set_index(np.flatnonzero(wanted))
        for pieces, each in zip(found, places, strict=True):
            both = frames.joined([*pieces, rows.loc[each]])
            pieces[:] = [both.sort_values("time", kind="stable", na_position="first").tail(_LATEST)]
    return [
        _best_first(latest.iloc[::-1], each)[list(_COLUMNS[:4])]
        for (latest,), each in zip(found, sought, strict=True)
    ]


def typical_decisions(query: Query) -> pd.DataFrame:
    """The best examples among the latest decisions that the query chooses."""
    return typical(query, [Sought({})])[0]


def telling_hands(query: Query, stat: Stat, hit: bool) -> pd.DataFrame:
    """The best examples among a stat's latest hits or misses."""
    return typical(query, [Sought({}, stat, hit)])[0]


def _places(query: Query, seats: Rows, counter: Counter, sought: Sought) -> Positions:
    """Where the sought decisions stand among the seats' actions."""
    actions = seats.actions
    if sought.stat is None:
        decisions = seats.decisions
        for step in sought.filters.items():
            decisions = decisions.keep(passes(decisions, query, [step]))
        return np.searchsorted(actions.chosen, decisions.chosen)
    chances = counter.chances(sought.stat)
    kept = (chances.hits == sought.hit) & passes(seats, query, sought.filters.items())[
        chances.seats
    ]
    if sought.stat.rows == "actions":
        return np.asarray(chances.actions[kept])
    last = np.full(len(seats), -1)
    last[actions.parent_rows] = np.arange(len(actions))
    places: Positions = last[chances.seats[kept]]
    return places[places >= 0]


def _best_first(rows: pd.DataFrame, sought: Sought) -> pd.DataFrame:
    """Rank examples. They come latest first, and stay so where nothing tells them apart."""
    if rows.empty:
        return rows
    measures = {
        "size": rows["faced_percent"].fillna(rows["size_percent"]),
        "pot_bb": rows["pot"] / rows["bb"],
    }
    unusual = rows["action"] != rows["action"].mode()[0]
    for name, values in measures.items():
        usual = values.median() if values.count() else np.nan
        unusual |= (values > usual * _USUAL[name]) | (values < usual / _USUAL[name])
    if sought.stat is None:
        profit = rows["profit_bb"]
        # A play that loses is shown by its losses, even if most of its hands win a little.
        like = profit[(profit < 0) == (profit.sum() < 0)].dropna()
        rank = (profit - (like.median() if len(like) else 0)).abs()
    else:
        rank = _telling(rows, sought.stat, sought.hit).where(~unusual)
        if rank.count() >= _ENOUGH_TO_HAVE_FREAKS:
            unusual |= rank < rank.quantile(0.1)
    return rows.assign(unusual=unusual, rank=rank).sort_values(["unusual", "rank"], kind="stable")


def _telling(rows: pd.DataFrame, stat: Stat, hit: bool) -> frames.Column:
    """Lowest for the strongest hands that gave up, or the weakest that went on."""
    if stat.rows != "actions" or not stat.built_in:
        return pd.Series(np.nan, rows.index)
    value = pd.Series([_strength(row) for row in rows.itertuples()], rows.index, float)
    value -= _WORTH_OF_A_RAISE * rows["raises"]
    return -value if hit == ("fold" in stat.id) else value


def _strength(row: Any) -> float | None:
    cards = row.cards.split() if isinstance(row.cards, str) else []
    if row.game not in _RANKED_GAMES or len(cards) != 2 or UNKNOWN in cards:
        return None
    size = BOARD_CARDS.get(row.street, 0)
    board = first_board(row.board)[:size] if size else []
    if len(board) < size or UNKNOWN in board:
        return None
    return strength(GAMES[row.game], max(0, size - 2), cards, (), board, Random(0))
