"""Running a stat's definition over the seats of a scan."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from handlab.analysis.filters.values import choice, explained
from handlab.analysis.query.frames import Mask, Positions, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.stats.catalog import READS, STATS, Stat
from handlab.games.catalog import GAMES
from handlab.model.problem import HandlabError
from handlab.store.tables import SCHEMAS

# What a user's own stat sees, beside the columns of `actions`.
CONTEXT = (
    *("owner", "site", "game", "limit", "kind", "time", "bb", "dealt_in", "board", "pot_type"),
    *("cards", "hand_class", "seats_from_button", "effective_bb", "showdown", "net", "net_bb"),
)
_HOUSE_GAMES = [game.id for game in GAMES.values() if game.family == "house"]


def find_stat(name: object) -> Stat:
    """By id, or by its label, such as "3-bet" or "W$SD"."""
    labels = {each.label: each.id for each in STATS.values()}
    return STATS[choice("stat", name, STATS, labels, see=explained("stats"))]


class Chances(NamedTuple):
    """For each chance: its seat, whether it was a hit, and its row of actions, or -1."""

    seats: Positions
    hits: Mask
    actions: Positions


class Counter:
    """Finds each stat's chances among some seats, reading what the stats share only once."""

    def __init__(self, seats: Rows) -> None:
        self._seats = seats
        self._frames: dict[tuple[str, bool, bool], pd.DataFrame] = {}

    def chances(self, stat: Stat) -> Chances:
        on_actions = stat.rows == "actions"
        rows, hits = self._run(stat)
        seats = self._seats.actions.parent_rows[rows] if on_actions else rows
        kept = np.flatnonzero(self._against_players[seats])
        if stat.once and on_actions:
            # Of a seat's rows the first hit stands for the hand, or else the first miss.
            kept = kept[np.argsort(~hits[kept], kind="stable")]
            standing = np.full(len(self._seats), -1)
            standing[seats[kept[::-1]]] = kept[::-1]
            kept = standing[standing >= 0]
        return Chances(
            seats[kept], hits[kept], rows[kept] if on_actions else np.full(len(kept), -1)
        )

    @cached_property
    def _against_players(self) -> Mask:
        return ~mask(self._seats["game"].isin(_HOUSE_GAMES))

    def _run(self, stat: Stat) -> tuple[Positions, Mask]:
        frame = self._frame(stat)
        if frame.empty:
            return np.empty(0, np.intp), np.empty(0, bool)
        # A copy, so that one user's stat cannot change what the next one sees.
        result = stat.definition(frame if stat.built_in else frame.copy())
        if not stat.built_in:
            _check(stat, result, frame)
            result = result.dropna()
        return result.index.to_numpy(np.intp), mask(result)

    def _frame(self, stat: Stat) -> pd.DataFrame:
        key = stat.rows, stat.built_in, stat.postflop
        if key not in self._frames:
            rows = self._seats.actions if stat.rows == "actions" else self._seats
            names = READS[stat.rows] if stat.built_in else (*SCHEMAS["actions"].names, *CONTEXT)
            frame = rows.frame(names, plain=not stat.built_in)
            self._frames[key] = frame[frame["betting_round"] > 0] if stat.postflop else frame
        return self._frames[key]


def having_chance(seats: Rows, stat: Stat, results: Sequence[bool]) -> Mask:
    """Which seats had a chance at the stat with one of these results: True for a hit."""
    chances = Counter(seats).chances(stat)
    found = np.zeros(len(seats), bool)
    found[chances.seats[np.isin(chances.hits, results)]] = True
    return found


def _check(stat: Stat, result: object, frame: pd.DataFrame) -> None:
    if not isinstance(result, pd.Series) or not pd.api.types.is_bool_dtype(result):
        raise HandlabError(
            f"the stat {stat.id} must return a Series of True and False, one for each chance,"
            " such as spots.action == 'raise'"
        )
    if not result.index.isin(frame.index).all() or result.index.name is not None:
        raise HandlabError(f"the stat {stat.id} must keep the index of the decisions that it picks")
