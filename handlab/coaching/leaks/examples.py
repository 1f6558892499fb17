"""The hands that show a habit best."""

from random import Random
from typing import Any

import pandas as pd

from handlab.analysis.query.chain import Query
from handlab.analysis.query.fields import BOARD_CARDS, first_board
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.views import results
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN
from handlab.simulate.strength import strength

# Recent hands are the ones that a student remembers.
_LATEST = 300
# On a scale of 0 to 1, a hand is this much weaker for each raise that it faces.
_WORTH_OF_A_RAISE = 0.1
_RANKED_GAMES = ("holdem", "short_deck")
_CALLS = ("open_limp", "over_limp", "limp_call", "cold_call")


def telling_hands(query: Query, stat: Stat, hit: bool) -> pd.DataFrame:
    """Recent hits or misses: first the strongest that gave up, or the weakest that went on.

    Hands whose cards are unknown, and those of other games than hold'em, go latest first.
    """
    facing = ["raises"] if stat.rows == "actions" else []
    chances = results.chances(query, stat, ["game", "cards", "board", *facing])
    chosen = chances[chances["hit"] == hit].iloc[::-1].head(_LATEST)
    if stat.rows != "actions" or not stat.built_in or chosen.empty:
        return chosen
    gave_up = hit == ("fold" in stat.id)
    value = pd.Series([_strength(row) for row in chosen.itertuples()], chosen.index, float)
    value -= _WORTH_OF_A_RAISE * chosen["raises"]
    if not hit and (stat.id in _CALLS or stat.id.startswith("call_")):
        # A raise is no example of calling too seldom.
        value = value.where(chosen["action"] != "raise")
    return chosen.loc[value.sort_values(ascending=not gave_up, kind="stable").index]


def _strength(row: Any) -> float | None:
    cards = row.cards.split() if isinstance(row.cards, str) else []
    if row.game not in _RANKED_GAMES or len(cards) != 2 or UNKNOWN in cards:
        return None
    size = BOARD_CARDS.get(row.street, 0)
    board = first_board(row.board)[:size] if size else []
    if len(board) < size or UNKNOWN in board:
        return None
    return strength(GAMES[row.game], max(0, size - 2), cards, (), board, Random(0))
