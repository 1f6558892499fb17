"""Looking at the chosen hands: one at a time, in charts, in the report or in another tool."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from handlab.analysis.query.selection import Selection
from handlab.display.gain_grids import pushfold_asides
from handlab.display.hand.view import HandView, find_hand
from handlab.files import AnyPath

if TYPE_CHECKING:
    from handlab.display.charts.plots import Plots
    from handlab.exporting import Exported


class Reviewing(Selection):
    def hand(self, id: str | int) -> HandView:
        """One hand, by `hand_id` or `hand_key`. Of the filters, only `owner` applies."""
        owners = self.query.snapshot().owners
        owner = owners[0] if len(owners) == 1 else None
        return find_hand(self.store, str(id), owner, partial(pushfold_asides, self.query))

    def fairness(self) -> pd.DataFrame:
        """Is it rigged? A row for each test at each room; the last note is the conclusion."""
        from handlab.analysis.fairness.audit import fairness

        return fairness(self.query)

    @property
    def plot(self) -> "Plots":
        """Charts, such as `plot.winnings()`. Each takes and returns a matplotlib Axes."""
        from handlab.display.charts.plots import Plots

        return Plots(self)

    def report(self, path: AnyPath, *, anonymize: bool = False) -> Path:
        """Write the HTML report."""
        from handlab.display.report.writing import write_report

        return write_report(self, path, anonymize=anonymize)

    def reports(self, folder: AnyPath, *, anonymize: bool = False) -> dict[str, Path]:
        """Write a report for each owner into the folder."""
        from handlab.display.report.per_student import write_reports

        return write_reports(self, folder, anonymize=anonymize)

    def export(self, path: AnyPath, *, to: str, anonymize: bool = False) -> "Exported":
        """Write the hands as "phh", "ohh", "pokerstars" or "handlab", and tell what was lost."""
        from handlab.exporting import export

        return export(self.query, path, to, anonymize=anonymize)
