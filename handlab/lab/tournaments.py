"""Tournament results."""

from typing import TYPE_CHECKING

import pandas as pd

from handlab.analysis.query.selection import By, Selection
from handlab.analysis.tournaments import returns

if TYPE_CHECKING:
    pass


class Tournaments(Selection):
    @property
    def tournaments(self) -> pd.DataFrame:
        """A row for each tournament. A filter on hands keeps those that have such a hand."""
        return returns.tournaments(self.query)

    def tournament_stats(self, *, by: By = None) -> pd.DataFrame:
        """ROI, ITM, finishes and chip EV, for each owner, currency and value of `by`."""
        return returns.tournament_stats(self.query, by)
