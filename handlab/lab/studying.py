"""Studying decisions: what each play earns, and which leak costs most."""

from typing import TYPE_CHECKING

import pandas as pd

from handlab.analysis.query.selection import By, Selection
from handlab.coaching.leaks import findings
from handlab.files import AnyPath

if TYPE_CHECKING:
    pass


class Studying(Selection):
    def leaks(
        self, *stats: str, against: str | None = None, targets: AnyPath | None = None, by: By = None
    ) -> pd.DataFrame:
        """Where play differs from the pool's, another player's or the targets in a file."""
        return findings.leaks(self.query, stats, against=against, targets=targets, by=by)
