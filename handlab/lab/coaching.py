"""A coach's tools: students, charts, goals, notes and lessons."""

from collections.abc import Iterable
from concurrent.futures import Executor
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd

from handlab.analysis.query.selection import Selection
from handlab.analysis.records import records
from handlab.coaching import goals, notes, roster
from handlab.coaching.notes import Tags
from handlab.coaching.preflop_charts import checking
from handlab.coaching.preflop_charts.chart_file import find_chart, read_charts
from handlab.coaching.roster import Heroes, Zones
from handlab.files import AnyPath
from handlab.importing import Progress

if TYPE_CHECKING:
    from handlab.display.lesson import LessonFile


class Coaching(Selection):
    def roster(
        self,
        folder: AnyPath,
        *,
        hero: Heroes | None = None,
        tz: Zones | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> pd.DataFrame:
        """Import a folder or zip for each student. `hero` and `tz` go by student, and are kept."""
        return roster.add_roster(
            self.store, folder, hero=hero, tz=tz, jobs=jobs, executor=executor, progress=progress
        )

    def students(self, *stats: str, intervals: bool = False) -> pd.DataFrame:
        """A row for each owner and game, with the stats named or else the usual ones."""
        return roster.student_table(self.query, stats, always_split=intervals)

    def chart(self, file: AnyPath, *, spot: str | None = None) -> pd.DataFrame:
        """A row for each preflop decision that a chart in the file covers, with `off_chart`."""
        charts = read_charts(file)
        judged = checking.check(self.query, charts)
        if spot is not None:
            judged = judged[judged["spot"] == find_chart(charts, spot).name]
        judged.attrs["by_spot"] = records(checking.by_spot(judged, charts))
        return judged

    def goal(
        self,
        stat: str,
        target: object = None,
        *,
        start: str | date | None = None,
        delete: bool = False,
    ) -> pd.DataFrame:
        """Save a target, such as "45-55", for a stat in the chosen spot, from `start` or now.

        The spot may be a finding's own: `lab.where(**leak.filters).goal(leak.stat, "45-55")`.
        """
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
        chart: AnyPath | None = None,
        top: int | None = None,
        delete: bool = False,
        replace: bool = False,
    ) -> pd.DataFrame:
        """Put a note or tags on hands or a player, and list them. `replace` drops other marks.

        Where the filters are those of a leak or a spot, or a `chart` is given, a tag keeps that
        decision for lessons. With no `hand`, it goes on the `top` clearest examples.
        """
        return notes.write_note(
            self.query,
            text,
            hand=hand,
            player=player,
            tag=tag,
            ask=ask,
            stop=stop,
            chart=chart,
            top=top,
            delete=delete,
            replace=replace,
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
        pushfold: bool = False,
        top: int | None = None,
        anonymize: bool = False,
    ) -> "LessonFile":
        """Write a page of the chosen hands, each stopped at the student's decision.

        With `pushfold`, the hands are their costliest push/fold mistakes. Returns the page's path,
        whose `hands` say where each one stops.
        """
        from handlab.display.lesson import write_lesson

        return write_lesson(
            self.query,
            path,
            title=title,
            intro=intro,
            chart=chart,
            pushfold=pushfold,
            top=top,
            anonymize=anonymize,
        )
