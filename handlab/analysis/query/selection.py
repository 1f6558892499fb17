"""Some hands of a store, and everything that can be asked of them."""

import copy
from collections.abc import Sequence
from typing import Self

import pandas as pd

from handlab.analysis.filters.values import alternatives
from handlab.analysis.query.chain import Query
from handlab.analysis.query.coverage import Coverage
from handlab.analysis.stats import tally
from handlab.analysis.stats.catalog import STATS, Stat
from handlab.analysis.stats.chances import find_stat
from handlab.analysis.views import hand_list, players, rake, results, sessions, swings
from handlab.store.store import Store

By = str | Sequence[str] | None


class Selection:
    """A store seen through filters. It never changes, and each result reads the store afresh.

    Results are about one *subject*: the hero, unless `player` or `pool` says otherwise. Each says
    what it leaves out in `attrs["notes"]`.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.query = Query(store)

    def __repr__(self) -> str:
        title = f"{self.store.path} {self.query.as_python()}".rstrip()
        return "\n".join([f"<{type(self).__name__} {title[:300]}>", *self.coverage().notes()])

    def where(self, **filters: object) -> Self:
        """Narrow the choice: `where(position="BTN", since="2026-01-01")`.

        The names are those of the flags, with underscores; `handlab explain filters` lists them.
        """
        narrower = copy.copy(self)
        narrower.query = self.query.where(filters)
        return narrower

    @property
    def hands(self) -> pd.DataFrame:
        """A row for each hand, whatever its verdict, in time order."""
        return results.table(self.query, "hands")

    @property
    def seats(self) -> pd.DataFrame:
        """A row for everyone dealt into the hands that count."""
        return results.table(self.query, "seats")

    @property
    def actions(self) -> pd.DataFrame:
        """A row for everyone's decisions in them, with what the player faced."""
        return results.table(self.query, "actions")

    @property
    def pots(self) -> pd.DataFrame:
        """A row for each main pot and side pot in them."""
        return results.table(self.query, "pots")

    def hand_list(
        self, sort: str = "time", *, limit: int | None = None, offset: int = 0
    ) -> pd.DataFrame:
        """A page of the chosen hands, with the subject's part in each and the cards shown.

        `sort` is "latest", or "won", "lost" or "pot" in big blinds, the largest first. "time" has
        the pages of "latest", each in the order of play. `attrs["total"]` counts all pages' rows.
        """
        return hand_list.hand_list(self.query, sort, limit, offset)

    def results(self, *columns: str) -> pd.DataFrame:
        """The subject's result in each hand, with any more columns of seats or hands, or groups."""
        return results.results(self.query, columns)

    def decisions(self, *columns: str) -> pd.DataFrame:
        """The subject's rows of `actions`, with any further columns.

        Filters on a decision, such as `street` and `action`, keep only those that pass them.
        """
        return results.chosen_decisions(self.query, columns)

    def chances(self, stat: str, *columns: str) -> pd.DataFrame:
        """A row for each of a stat's chances, with `hit`, and the decision where it is one."""
        return results.chances(self.query, find_stat(stat), columns)

    def stats(
        self, *stats: str, by: By = None, intervals: bool = False, totals: bool = False
    ) -> pd.DataFrame:
        """Money, and each stat named (or every stat) in percent, with its chances as `<stat>_n`.

        There is a row for each value of `by`, and for each owner, kind and currency. `intervals`
        adds each stat's hits and 95% interval, and more about the money. `totals` puts the
        ungrouped rows in `attrs["totals"]`, and keeps `owner`, `kind` and `currency` as columns.
        """
        if totals:
            return tally.with_totals(self.query, by, chosen_stats(stats), intervals=intervals)
        return tally.stat_tables(self.query, [by], chosen_stats(stats), intervals=intervals)[0]

    def sessions(self) -> pd.DataFrame:
        """A row for each session, and for each kind and currency played in it."""
        return sessions.sessions(self.query)

    def players(self, *, min_hands: int = 1) -> pd.DataFrame:
        """Opponents with their type, most hands first. A room's anonymous seats are one row."""
        return players.players(self.query, min_hands)

    def rake(self, *, by: By = None) -> pd.DataFrame:
        """Rake paid, as weighted, dealt and taken, and other `fees` from the pot, weighted."""
        return rake.rake(self.query, by)

    def swings(self) -> pd.DataFrame:
        """The win rate with its spread, how sure it is, and the worst stretches, in big blinds."""
        return swings.swings(self.query)

    def downswings(self, *, top: int = 5) -> pd.DataFrame:
        """The deepest falls from a peak."""
        return swings.downswings(self.query, top)

    def keys(self) -> list[str]:
        """The `hand_key` of each chosen hand that counts, in time order, with a hero or without."""
        return results.keys(self.query)

    def coverage(self) -> Coverage:
        """How many hands count, how many are left out and why, and how many all-ins were priced."""
        return self.query.coverage()


def chosen_stats(names: Sequence[str]) -> list[Stat]:
    """All of them, where none is named."""
    words = (word for each in names for word in alternatives(each))
    found = {stat.id: stat for stat in map(find_stat, words)}
    return list((found or STATS).values())
