"""Running a stat's definition over the seats of a scan."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from handlab.analysis.filters.values import choice, explained
from handlab.analysis.query import frames
from handlab.analysis.query.ahead import kept
from handlab.analysis.query.frames import Column, Mask, Positions, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.stats.catalog import STATS, Stat
from handlab.games.catalog import GAMES
from handlab.model.problem import HandlabError
from handlab.store.tables import SCHEMAS

# What a user's own stat sees, beside the columns of `actions`.
CONTEXT = (
    *("owner", "site", "game", "limit", "kind", "time", "bb", "dealt_in", "board", "pot_type"),
    *("cards", "hand_class", "seats_from_button", "effective_bb", "showdown", "net", "net_bb"),
)
_READS: dict[str, set[str]] = {}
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

    def only(self, places: Positions) -> "Chances":
        return Chances(self.seats[places], self.hits[places], self.actions[places])


class Counter:
    """Finds the chances of some stats among some seats, reading what they share only once."""

    def __init__(self, seats: Rows, stats: Sequence[Stat]) -> None:
        self._seats = seats
        self._stats = stats
        self._situations: dict[tuple[str, bool], _Situations] = {}

    def chances(self, stat: Stat) -> Chances:
        if not len(self._seats):
            return Chances(np.empty(0, np.intp), np.empty(0, bool), np.empty(0, np.intp))
        rows, hits = self._built_in(stat) if stat.built_in else self._users(stat)
        if stat.rows == "seats":
            found = Chances(rows, hits, np.full(len(rows), -1))
        else:
            found = Chances(self._seats.actions.parent_rows[rows], hits, rows)
            found = self._one_a_seat(found) if stat.once else found
        if self._against_the_house is not None:
            return found.only(np.flatnonzero(~self._against_the_house[found.seats]))
        return found

    def _one_a_seat(self, found: Chances) -> Chances:
        """Of a seat's chances the first hit stands for the hand, or else the first miss."""
        order = np.arange(len(found.seats))
        standing = np.empty(len(self._seats), np.intp)
        # Of several values for one place, the last stays.
        standing[found.seats[::-1]] = order[::-1]
        hits = np.flatnonzero(found.hits)[::-1]
        standing[found.seats[hits]] = hits
        stands = standing[found.seats] == order
        return found if stands.all() else found.only(np.flatnonzero(stands))

    @kept
    def _against_the_house(self) -> Mask | None:
        found = mask(self._seats["game"].isin(_HOUSE_GAMES))
        return found if found.any() else None

    def _rows(self, stat: Stat) -> Rows:
        return self._seats.actions if stat.rows == "actions" else self._seats

    def _built_in(self, stat: Stat) -> tuple[Positions, Mask]:
        key = stat.rows, stat.postflop
        if key not in self._situations:
            rows = self._rows(stat)
            alike = [s for s in self._stats if s.built_in and (s.rows, s.postflop) == key]
            names = sorted({name for each in alike for name in _reads(each, rows)})
            self._situations[key] = _Situations(rows, names, stat.postflop)
        return self._situations[key].chances(stat)

    def _users(self, stat: Stat) -> tuple[Positions, Mask]:
        frame = self._decisions
        if frame.empty:
            return np.empty(0, np.intp), np.empty(0, bool)
        # A copy, so that one user's stat cannot change what the next one sees.
        result = stat.definition(frame.copy())
        _check(stat, result, frame)
        result = result.dropna()
        return result.index.to_numpy(np.intp), mask(result)

    @kept
    def _decisions(self) -> pd.DataFrame:
        return self._seats.actions.frame((*SCHEMAS["actions"].names, *CONTEXT))


class _Situations:
    """The distinct rows of some columns: a few thousand among millions of decisions.

    A built-in stat judges each row by itself, so it need only be shown one of each.
    """

    def __init__(self, rows: Rows, names: Sequence[str], postflop: bool) -> None:
        rows.load(names)
        self._rows = None
        if postflop:
            later = mask(rows["betting_round"] > 0)
            rows, self._rows = rows.keep(later), np.flatnonzero(later)
        self._numbers, first = frames.distinct([rows[name] for name in names])
        self._examples = pd.DataFrame({name: frames.taken(rows[name], first) for name in names})

    def chances(self, stat: Stat) -> tuple[Positions, Mask]:
        result = stat.definition(self._examples)
        is_chance, is_hit = np.zeros((2, len(self._examples)), bool)
        is_chance[result.index], is_hit[result.index] = True, mask(result)
        rows = np.flatnonzero(is_chance.take(self._numbers))
        return rows if self._rows is None else self._rows[rows], is_hit.take(self._numbers[rows])


class _Watched:
    """Stands in for a DataFrame without rows, and notes which columns are asked for."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows.keep(np.zeros(len(rows), bool))
        self.asked: set[str] = set()

    def __getattr__(self, name: str) -> Column:
        self.asked.add(name)
        return self.rows[name]


def _reads(stat: Stat, rows: Rows) -> set[str]:
    """The columns that a built-in stat looks at."""
    if stat.id not in _READS:
        watched = _Watched(rows)
        stat.definition(cast(pd.DataFrame, watched))
        _READS[stat.id] = watched.asked
    return _READS[stat.id]


def having_chance(seats: Rows, stat: Stat, results: Sequence[bool]) -> Mask:
    """Which seats had a chance at the stat with one of these results: True for a hit."""
    chances = Counter(seats, [stat]).chances(stat)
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
