"""The Python front: a store, and everything that the commands do with one."""

from collections.abc import Iterable
from concurrent.futures import Executor
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from handlab import importing
from handlab.analysis.equity import equity
from handlab.analysis.query.selection import By, Selection
from handlab.analysis.stats.catalog import stat
from handlab.analysis.tournaments import returns
from handlab.coaching import goals, notes, roster
from handlab.coaching.leaks import findings
from handlab.coaching.notes import Tags
from handlab.coaching.preflop_charts import checking
from handlab.coaching.preflop_charts.chart_file import read_charts
from handlab.coaching.roster import Heroes, Zones
from handlab.display import coaching_views, notebook  # noqa: F401 (importing them turns the notebook views on)
from handlab.display.hand.view import HandView, find_hand
from handlab.files import AnyPath
from handlab.games.ranges import parse_range as hand_range
from handlab.importing import Receipt
from handlab.importing.adding import Names, Paths
from handlab.model.problem import HandlabError
from handlab.store.store import Store
from handlab.strategy.icm import icm

if TYPE_CHECKING:
    from handlab.display.charts.plots import Plots
    from handlab.exporting import Exported

__all__ = ["HandlabError", "Lab", "equity", "hand_range", "icm", "load", "open", "stat"]


class Lab(Selection):
    """A store of hands, or those of them that `where` chose. Get one from `open` or `load`."""

    def add(
        self,
        paths: Paths,
        *,
        owner: str = "me",
        hero: Names = (),
        tz: str | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
    ) -> Receipt:
        """Import files, folders and zips into the store. Hands that it has are not added again."""
        return importing.add(
            self.store, paths, owner=owner, hero=hero, tz=tz, jobs=jobs, executor=executor
        )

    @property
    def problems(self) -> pd.DataFrame:
        """Why hands are left out, and files gave none. Of the filters, only `owner` applies."""
        problems = self.query.snapshot().problems()
        in_order = problems.sort_by([(name, "ascending") for name in ("owner", "file", "line")])
        frame: pd.DataFrame = in_order.to_pandas()
        return frame

    def hand(self, id: str | int) -> HandView:
        """One hand, by `hand_id` or `hand_key`. Of the filters, only `owner` applies."""
        owners = self.query.snapshot().owners
        return find_hand(self.store, str(id), owners[0] if len(owners) == 1 else None)

    @property
    def tournaments(self) -> pd.DataFrame:
        """A row for each tournament. A filter on hands keeps those that have such a hand."""
        return returns.tournaments(self.query)

    def tournament_stats(self, *, by: By = None) -> pd.DataFrame:
        """ROI, ITM, finishes and chip EV, for each owner, currency and value of `by`."""
        return returns.tournament_stats(self.query, by)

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

    def export(self, path: AnyPath, *, to: str, anonymize: bool = False) -> "Exported":
        """Write the hands as "phh", "ohh", "pokerstars" or "handlab", and tell what was lost."""
        from handlab.exporting import export

        return export(self.query, path, to, anonymize=anonymize)

    def roster(
        self,
        folder: AnyPath,
        *,
        hero: Heroes | None = None,
        tz: Zones | None = None,
        jobs: int | None = None,
    ) -> pd.DataFrame:
        """Import a folder or zip for each student. `hero` and `tz` go by student, and are kept."""
        return roster.add_roster(self.store, folder, hero=hero, tz=tz, jobs=jobs)

    def students(self, *stats: str) -> pd.DataFrame:
        """A row for each owner and game, with the stats named or else the usual ones."""
        return roster.student_table(self.query, stats)

    def reports(self, folder: AnyPath, *, anonymize: bool = False) -> dict[str, Path]:
        """Write a report for each owner into the folder."""
        from handlab.display.report.per_student import write_reports

        return write_reports(self, folder, anonymize=anonymize)

    def leaks(
        self, *stats: str, against: str | None = None, targets: AnyPath | None = None, by: By = None
    ) -> pd.DataFrame:
        """Where play differs from the pool's, another player's or the targets in a file."""
        return findings.leaks(self.query, stats, against=against, targets=targets, by=by)

    def chart(self, file: AnyPath) -> pd.DataFrame:
        """A row for each preflop decision that a chart in the file covers, with `off_chart`."""
        return checking.check(self.query, read_charts(file))

    def goal(
        self,
        stat: str,
        target: object = None,
        *,
        start: str | date | None = None,
        delete: bool = False,
    ) -> pd.DataFrame:
        """Save a target, such as "45-55", for a stat in the chosen spot, from `start` or now."""
        if not delete:
            return goals.set_goal(self.query, stat, target, start)
        goals.delete_goal(self.query, stat)
        return self.goals()

    def goals(self) -> pd.DataFrame:
        """Each goal, before and after its start. Of the filters, only `owner` applies."""
        return goals.goals(self.query)

    def note(
        self,
        text: str | None = None,
        *,
        hand: str | int | Iterable[str | int] | None = None,
        player: str | None = None,
        tag: Tags = None,
        ask: str | None = None,
        stop: str | None = None,
        delete: bool = False,
    ) -> None:
        """Put a note or tags on hands or a player. Of the filters, only `owner` applies."""
        notes.write_note(
            self.query, text, hand=hand, player=player, tag=tag, ask=ask, stop=stop, delete=delete
        )

    def notes(self) -> pd.DataFrame:
        """A row for each hand or player that has a note or a tag."""
        return notes.notes(self.query)

    def lesson(
        self,
        path: AnyPath,
        *,
        title: str | None = None,
        intro: str = "",
        chart: AnyPath | None = None,
        top: int | None = None,
        anonymize: bool = False,
    ) -> Path:
        """Write a page of the chosen hands, each stopped at the student's decision."""
        from handlab.display.lesson import write_lesson

        return write_lesson(
            self.query, path, title=title, intro=intro, chart=chart, top=top, anonymize=anonymize
        )[0]

    def verify(self) -> pd.DataFrame:
        """A row for each file of the store that is damaged or missing."""
        return pd.DataFrame(self.store.verify(), columns=["file", "state", "derived"])

    def rebuild(
        self, *, salvage: bool = False, jobs: int | None = None, executor: Executor | None = None
    ) -> Receipt:
        """Read every stored hand again from its original text. Notes and tags are kept."""
        return importing.rebuild(self.store, salvage=salvage, jobs=jobs, executor=executor)

    def remove(self, owner: str) -> int:
        """Delete an owner with all their hands and notes, and return how many hands that was."""
        return self.store.remove(owner)


def open(store: AnyPath | None = None) -> Lab:
    """The store in this folder, which the first `add` makes. By default, the command line's."""
    found = Store(store)
    # Refuses at once a folder that holds something else.
    found.folder.manifest()
    return Lab(found)


def load(
    paths: Paths,
    *,
    owner: str = "me",
    hero: Names = (),
    tz: str | None = None,
    jobs: int | None = None,
) -> Lab:
    """Import files, folders and zips into a temporary store, which goes when it is let go of."""
    lab = Lab(Store.temporary())
    lab.add(paths, owner=owner, hero=hero, tz=tz, jobs=jobs)
    return lab
