"""Short-stack decisions against the push/fold equilibrium, and the prizes that ICM needs."""

from collections.abc import Iterable

import pandas as pd

from handlab.analysis.query.selection import By, Selection
from handlab.coaching.pushfold import prizes, totals
from handlab.coaching.pushfold.review import UP_TO, as_table, review
from handlab.model.problem import HandlabError
from handlab.text.progress import Progress, progress_bar


class ShortStacks(Selection):
    def pushfold(
        self,
        *,
        up_to: float = UP_TO,
        by: By = None,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> pd.DataFrame:
        """Each fold or all-in at up to so many big blinds effective, the costliest mistake first.

        `by` gives totals instead: by "position", "depth", "model", "owner" or "player". Each
        table is solved once and kept, so only the first look takes time.
        """
        groups = totals.groups(by) if by else []
        with progress_bar(or_lines=True) as bar:
            found = review(self.query, up_to, jobs=jobs, progress=progress or bar)
        judged = as_table(self.query, found)
        return totals.totals(judged, groups) if groups else judged

    def payouts(
        self, payouts: Iterable[float] | None = None, *, delete: bool = False
    ) -> pd.DataFrame:
        """The formats of the chosen tournaments with their prizes, after keeping any `payouts`.

        They go from first place down, as amounts, or in percent if they add up to 100. They hold
        for every tournament with the same room, name, buy-in and field whose files show no prizes.
        """
        if delete and payouts is not None:
            raise HandlabError("either give payouts or delete them")
        if delete:
            prizes.forget(self.query)
        elif payouts is not None:
            prizes.give(self.query, payouts)
        return prizes.formats(self.query)
