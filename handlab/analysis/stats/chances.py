"""Running a stat's definition over the seats of a scan."""

from collections.abc import Iterator, Sequence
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
# A chance and a hit take a bit each, of 64.
_STATS_IN_A_WORD = 32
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


class MarkedRows(NamedTuple):
    """What some stats make of many seats or decisions, which are of a few kinds."""

    stats: Sequence[Stat]
    # For each of the many.
    seats: Positions
    kinds: Positions
    # By kind and stat: whether it is a chance, and whether a hit.
    marks: Mask


class Counter:
    """Finds the chances of some stats among some seats, reading what they share only once."""

    def __init__(self, seats: Rows, stats: Sequence[Stat]) -> None:
        self._seats = seats
        self._stats = stats
        self._situations: dict[tuple[str, bool], _Situations] = {}

    def chances(self, stat: Stat) -> Chances:
        if not len(self._seats):
            return Chances(np.empty(0, np.intp), np.empty(0, bool), np.empty(0, np.intp))
        rows, hits = (
            self._situations_for(stat).chances(stat) if stat.built_in else self._users(stat)
        )
        if stat.rows == "seats":
            found = Chances(rows, hits, np.full(len(rows), -1))
        else:
            found = Chances(self._seats.actions.parent_rows[rows], hits, rows)
            found = self._one_a_seat(found) if stat.once else found
        if self._against_the_house is not None:
            return found.only(np.flatnonzero(~self._against_the_house[found.seats]))
        return found

    def marks(self) -> Iterator[MarkedRows]:
        """The same chances for all of the stats, in the form that is quickest to add up."""
        house = self._against_the_house
        for each in self._marks() if len(self._seats) else ():
            if house is not None:
                counts = ~house[each.seats]
                each = each._replace(seats=each.seats[counts], kinds=each.kinds[counts])
            yield each

    def _marks(self) -> Iterator[MarkedRows]:
        alike: dict[tuple[str, bool, bool], list[Stat]] = {}
        for stat in self._stats:
            if stat.built_in:
                alike.setdefault((stat.rows, stat.postflop, stat.once), []).append(stat)
            else:
                found = self.chances(stat)
                miss_or_hit = np.array([[[True, False]], [[True, True]]])
                yield MarkedRows([stat], found.seats, found.hits.astype(np.intp), miss_or_hit)
        for (rows, _, once), stats in alike.items():
            situations = self._situations_for(stats[0])
            for start in range(0, len(stats), _STATS_IN_A_WORD):
                marks = situations.marks(stats[start : start + _STATS_IN_A_WORD])
                yield _by_seat(marks, len(self._seats)) if once and rows == "actions" else marks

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

    def _situations_for(self, stat: Stat) -> "_Situations":
        key = stat.rows, stat.postflop
        if key not in self._situations:
            rows = self._rows(stat)
            alike = [s for s in self._stats if s.built_in and (s.rows, s.postflop) == key]
            names = sorted({name for each in alike for name in _reads(each, rows)})
            self._situations[key] = _Situations(rows, names, stat.postflop)
        return self._situations[key]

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
        self._seats = rows.parent_rows if rows.table == "actions" else np.arange(len(rows))
        self._numbers, first = frames.distinct([k for name in names for k in _kinds(rows[name])])
        self._examples = pd.DataFrame({name: frames.taken(rows[name], first) for name in names})

    def chances(self, stat: Stat) -> tuple[Positions, Mask]:
        is_chance, is_hit = self._judged(stat)
        rows = np.flatnonzero(is_chance.take(self._numbers))
        return rows if self._rows is None else self._rows[rows], is_hit.take(self._numbers[rows])

    def marks(self, stats: Sequence[Stat]) -> MarkedRows:
        judged = np.array([self._judged(stat) for stat in stats]).transpose(2, 0, 1)
        return MarkedRows(stats, self._seats, self._numbers, judged)

    def _judged(self, stat: Stat) -> Mask:
        """Which of the examples are chances, and which hits."""
        result = stat.definition(self._examples)
        judged = np.zeros((2, len(self._examples)), bool)
        judged[0, result.index], judged[1, result.index] = True, mask(result)
        return judged


def _kinds(values: Column) -> list[Column]:
    """What tells rows apart. A built-in stat asks of an amount only if it is known and above 0."""
    return [values > 0, values.isna()] if values.dtype == float else [values]


def _by_seat(decisions: MarkedRows, seats: int) -> MarkedRows:
    """Each seat with the marks of all of its decisions, which are joined as the bits of a word.

    It takes a fifth off the time of all the pool's stats, against going through them one by one.
    """
    padded = np.zeros((len(decisions.marks), _STATS_IN_A_WORD, 2), bool)
    padded[:, : len(decisions.stats)] = decisions.marks
    words = np.zeros(seats, np.uint64)
    np.bitwise_or.at(words, decisions.seats, np.packbits(padded).view(np.uint64)[decisions.kinds])
    marked = np.flatnonzero(words)
    kinds, distinct = pd.factorize(words[marked], size_hint=1024)
    marks = np.unpackbits(distinct.view(np.uint8)).view(bool).reshape(-1, _STATS_IN_A_WORD, 2)
    return MarkedRows(decisions.stats, marked, kinds, marks[:, : len(decisions.stats)])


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
