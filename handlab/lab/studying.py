"""Studying decisions: what each play earns, and which leak costs most."""

import pandas as pd

from handlab.analysis.query.selection import By, Selection
from handlab.analysis.spots import profits, red_line, shown_ranges
from handlab.coaching.leaks import findings
from handlab.files import AnyPath


class Studying(Selection):
    def spots(self, *, by: By = None) -> pd.DataFrame:
        """Each action at the chosen decisions: how often, and its profit against folding."""
        return profits.spots(self.query, by)

    def ranges(self, *, by: By = None) -> pd.DataFrame:
        """The strength of the hands that were seen at the chosen decisions, by bet size."""
        return shown_ranges.ranges(self.query, by)

    def redline(self) -> pd.DataFrame:
        """Non-showdown winnings by street and by how the hand ended, beside the pool's."""
        return red_line.red_line(self.query)

    def leaks(
        self,
        *stats: str,
        against: str | None = None,
        targets: AnyPath | None = None,
        by: By = None,
        whole_pool: bool = False,
    ) -> pd.DataFrame:
        """Plays that lose against folding, then differences from the pool, a player or targets."""
        return findings.leaks(
            self.query, stats, against=against, targets=targets, by=by, whole_pool=whole_pool
        )
