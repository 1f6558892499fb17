"""Tournament results."""

import pandas as pd

from handlab.analysis.query.selection import By, Selection
from handlab.analysis.tournaments import returns, totals
from handlab.analysis.tournaments.story import find_story
from handlab.display.tournament_page import TournamentView


class Tournaments(Selection):
    @property
    def tournaments(self) -> pd.DataFrame:
        """A row for each tournament. A filter on play keeps those that have such a hand."""
        return returns.tournaments(self.query)

    def tournament_stats(self, *, by: By = None) -> pd.DataFrame:
        """ROI with its interval, ITM, finishes and chip EV, for each owner, currency and group."""
        return totals.totals(self.tournaments, self.query.scope(), by)

    def tournament(self, id: str | int | None = None) -> TournamentView:
        """One tournament: its stack, all-ins and last hand. By default the latest with hands."""
        return TournamentView(self.store, find_story(self.query, id))
