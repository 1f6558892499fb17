"""Days and periods: the user's time zone, and how play changed from one period to another."""

import pandas as pd

from handlab.analysis import time_zone
from handlab.analysis.query.selection import Selection, chosen_stats
from handlab.analysis.views.comparison import compare


class Periods(Selection):
    @property
    def time_zone(self) -> str:
        """The zone that days, hours and shown times follow. UTC until one is set."""
        return time_zone.zone_name(self.store)

    def set_time_zone(self, name: str) -> None:
        """Keep a zone such as "America/New_York" in the store, for every later question."""
        time_zone.set_zone(self.store, name)

    def compare(self, a: object, b: object, *stats: str) -> pd.DataFrame:
        """Which stats moved by more than chance from period `a` to `b`: a row for each.

        A period is a month, day or year, a range such as "2026-01-01..2026-01-15", or sessions:
        12, "3-5" or "last". With no stat named, all are compared, and so is the win rate.
        """
        return compare(self.query, a, b, chosen_stats(stats), win_rates=not stats)
