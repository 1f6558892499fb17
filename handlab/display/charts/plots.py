"""The charts of a selection: `lab.plot`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from handlab.analysis.filters.names import SPLIT
from handlab.analysis.filters.values import choice
from handlab.analysis.query.frames import Column
from handlab.analysis.query.scan import POOL, Rows
from handlab.analysis.query.selection import Selection
from handlab.analysis.records import records
from handlab.analysis.stats import tally
from handlab.analysis.stats.chances import find_stat
from handlab.analysis.tournaments.returns import tournaments
from handlab.analysis.tournaments.story import find_story
from handlab.analysis.views import results
from handlab.display.charts import chart_grid, drawing, range_charts, style
from handlab.display.charts.grid import GRID_GAMES, draw_grid
from handlab.display.charts.stack_graph import plot_stack
from handlab.display.charts.standings import draw_ledger
from handlab.display.hand.narration import game_name
from handlab.display.report.survey import bets, sizes_by_street
from handlab.files import AnyPath
from handlab.files.outputs import safe_output
from handlab.model.problem import HandlabError
from handlab.text import spelling
from handlab.text.counts import count

# Each method of `Plots` that draws, with the size of its saved picture.
_CHARTS = {
    "winnings": style.WIDE,
    "positions": style.WIDE,
    "grid": style.SQUARE,
    "sessions": style.WIDE,
    "bet_sizes": style.WIDE,
    "ranges": range_charts.SIZE,
    "range_grid": style.SQUARE,
    "bankroll": style.WIDE,
    "stack": style.WIDE,
    "ledger": style.WIDE,
    "chart": chart_grid.SIZE,
}
_RESULTS = {"net": "Net in {}", "ev_net": "All-in adjusted net in {}", "bb100": "bb/100"}


class _Plotted(NamedTuple):
    """The hands that a chart is drawn from, and what its foot says of them."""

    selection: Selection
    currency: str
    hands: int
    note: str


class Plots:
    """Each chart takes a matplotlib Axes, or makes one, and returns it.

    Owners, currencies and chips are never added together. Where the hands hold several, a chart
    shows the most played and says so; `where` chooses another.
    """

    def __init__(self, selection: Selection) -> None:
        self._selection = selection

    def __repr__(self) -> str:
        return "Charts: " + ", ".join(f"{name}()" for name in _CHARTS)

    def save(self, chart: str, path: AnyPath, /, **options: object) -> Path:
        """Draw the chart of this name into a `.png` or `.svg` file, with no window."""
        name = choice("chart", chart.replace("-", "_"), _CHARTS)
        file = safe_output(path, inputs=[str(options["file"])] if "file" in options else [])
        ax = style.detached(_CHARTS[name])
        style.save(getattr(self, name)(ax=ax, **options), file)
        return file

    def winnings(self, ax: Axes | None = None, *, unit: str = "money") -> Axes:
        """Net, all-in adjusted, showdown and non-showdown winnings. `unit` is "money" or "bb"."""
        in_blinds = choice("unit", unit, ("money", drawing.BIG_BLINDS)) == drawing.BIG_BLINDS
        drawn = self._most_played()
        names = ("net", "net_bb", "ev_net", "ev_net_bb", "showdown")
        hands = results.columns(drawn.selection.query, names)
        unit = drawing.BIG_BLINDS if in_blinds else drawn.currency
        return style.footnote(drawing.winnings(ax, hands, unit), drawn.note)

    def positions(self, ax: Axes | None = None) -> Axes:
        """The win rate in each position, with its 95% interval."""
        drawn = self._most_played()
        table = drawn.selection.stats("vpip", by="position").dropna(subset=["position", "bb100"])
        if table.empty:
            raise HandlabError("these hands have no positions, or no big blind for a win rate")
        return style.footnote(drawing.positions(ax, table), drawn.note)

    def grid(self, ax: Axes | None = None, *, stat: str = "vpip") -> Axes:
        """The 169 starting hands by a stat, or by "net", "ev_net" or "bb100"."""
        counted = find_stat("vpip" if stat in _RESULTS else stat)
        if counted.ratio:
            raise HandlabError(f"the grid shows percentages and results; {counted.id} is a ratio")
        drawn = self._most_played(GRID_GAMES)
        table = drawn.selection.stats(counted.id, by="cards").dropna(subset="cards")
        if table.empty:
            raise HandlabError("the grid needs hands whose cards are known")
        if stat in _RESULTS:
            title = _RESULTS[stat].format(spelling.unit_name(drawn.currency))
        else:
            stat, title = counted.id, f"{counted.label} in percent"
        values = dict(zip(table["cards"], table[stat], strict=True))
        samples = table["hands" if stat in _RESULTS else f"{stat}_n"]
        ax = draw_grid(
            ax,
            values,
            title=f"{title}, by starting hand",
            results=stat in _RESULTS,
            counts=dict(zip(table["cards"], samples, strict=True)),
        )
        note = drawn.note
        if unknown := drawn.hands - table["hands"].sum():
            note += (
                f" Cards are unknown in {unknown:,}, and those that were shown may not be typical."
            )
        return style.footnote(ax, note)

    def sessions(self, ax: Axes | None = None) -> Axes:
        """The result of each session."""
        drawn = self._most_played()
        table = drawn.selection.sessions()
        if table.empty:
            raise HandlabError("these hands have no times, and so no sessions")
        return style.footnote(drawing.sessions(ax, table, drawn.currency), drawn.note)

    def bet_sizes(self, ax: Axes | None = None) -> Axes:
        """How large the bets on each street were, as a share of the pot."""
        drawn = self._most_played()
        sizes = sizes_by_street(pd.concat(bets(each) for _, each in drawn.selection.query.walk()))
        if not sizes:
            raise HandlabError("these hands hold no postflop bets at no-limit or pot-limit")
        return style.footnote(drawing.bet_sizes(ax, sizes), drawn.note)

    def ranges(self, ax: Axes | None = None) -> Axes:
        """Hand strength by bet size at the chosen decisions, with the share that was not seen."""
        drawn = self._most_played()
        return range_charts.draw_ranges(ax, drawn.selection.query, drawn.note)

    def range_grid(self, ax: Axes | None = None) -> Axes:
        """How many of the chosen decisions were made with each starting hand."""
        drawn = self._most_played(GRID_GAMES)
        return range_charts.draw_range_grid(ax, drawn.selection.query, drawn.note)

    def bankroll(self, ax: Axes | None = None) -> Axes:
        """Profit over the tournaments whose cost and prize are known."""
        table = tournaments(self._selection.query)
        known = table.dropna(subset=["net_at_least", "currency"])
        if known.empty:
            raise HandlabError("no tournament has a known cost and result; import their summaries")
        by_part = known.groupby(["owner", "currency"])
        (owner, currency), shown = max(by_part, key=lambda part: len(part[1]))
        whose = f" of {owner}'s" if known["owner"].nunique() > 1 else ""
        notes = [f"{count(len(shown), 'tournament')}{whose}."]
        if others := len(known) - len(shown):
            notes.append(f"Not shown: {others:,} of other currencies or owners.")
        if unknown := len(table) - len(known):
            notes.append(f"Left out: {unknown:,} with an unknown cost or result.")
        if partly := shown["net"].isna().sum():
            notes.append(f"The profit is at least this: in {partly:,}, not every bounty is known.")
        ax = drawing.bankroll(ax, shown["net_at_least"].to_numpy(float), str(currency))
        return style.footnote(ax, " ".join(notes))

    def stack(self, ax: Axes | None = None, *, tournament: str | int | None = None) -> Axes:
        """One tournament's stack in big blinds. By default, the latest of those chosen."""
        return plot_stack(ax, find_story(self._selection.query, tournament))

    def ledger(self, ax: Axes | None = None) -> Axes:
        """Everyone's running total in the home games, or hand by hand in a single one."""
        return draw_ledger(ax, self._selection.query)

    def chart(self, ax: Axes | None = None, *, file: AnyPath, spot: str | None = None) -> Axes:
        """A preflop chart from the file beside real play. By default, its worst spot."""
        return chart_grid.draw_chart(ax, self._selection.query, file, spot)

    def _most_played(self, games: Sequence[str] = ()) -> _Plotted:
        """With `games`, of only one of those."""
        selection = self._selection
        by = ["game"] if games else []
        (sums,) = tally.totals(selection.query, [by], amounts=_simulated)
        coverage = selection.coverage()
        if sums.empty:
            raise HandlabError(coverage.emptied_by or "no hands are chosen")
        eligible = sums[sums["game"].isin(games)] if games else sums
        if eligible.empty:
            raise HandlabError(
                "the grid is for hold'em and short deck, and these hands are neither"
            )
        (row,) = records(eligible.nlargest(1, "hands"))
        noun = "seat" if selection.query.scope().subject == POOL else "hand"
        what = spelling.part_name(row["kind"], row["currency"])
        if games:
            what += f", {game_name(row['game'])}"
        if sums["owner"].nunique() > 1:
            what = f"{row['owner']}: {what}"
        notes = [f"{what}: {count(row['hands'], noun)}."]
        if row["simulated"]:
            notes.append(
                "Simulated." if row["simulated"] == row["hands"] else "Some are simulated."
            )
        if others := sums["hands"].sum() - row["hands"]:
            selection = selection.where(**{name: row[name] for name in (*SPLIT, *by)})
            notes.append(f"Not shown: {others:,} of other games, currencies or owners.")
        if coverage.left_out:
            notes.append(f"Left out: {coverage.left_out.total():,} that do not count.")
        return _Plotted(selection, row["currency"], row["hands"], " ".join(notes))


def _simulated(seats: Rows) -> dict[str, Column]:
    return {"simulated": seats["simulated"]}
