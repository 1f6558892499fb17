"""`handlab chart`."""

from pathlib import Path
from typing import Annotated

import typer

from handlab.analysis.records import records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, say_notes, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, show, write
from handlab.cli.sheets import Figure, Layout

_HANDS: Layout = {
    "Hand": lambda row: row["hand_id"] or row["hand_key"],
    "Spot": "spot",
    "Cards": "hand_class",
    "Played": "action",
    "Chart": "chart",
}
_SPOTS: Layout = {
    "Spot": "spot",
    "Decisions": "decisions",
    "Off chart": "off_chart",
    "Raise": lambda row: Figure(f"{row['raise']:.0f}% ({row['chart_raise']:.0f}%)"),
    "Call": lambda row: Figure(f"{row['call']:.0f}% ({row['chart_call']:.0f}%)"),
}


@app.command()
@with_filters
def chart(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Your preflop charts, as text.")],
    spot: Annotated[
        str | None,
        typer.Option(metavar="HEADING", help="Only this chart, such as `BTN first in`."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Draw the chart beside the play, as `.png` or `.svg`. Without `--spot`, it is"
            " the one most often left.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List the hands that kept to the chart too.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List every hand that was played off your preflop charts.

    A hand is off the chart if the chart never takes that action with those cards. The file has a
    heading such as `[BTN first in]` for each chart, then lines such as `raise: 22+, A2s+, K9o:0.5`.
    """
    from handlab.coaching.preflop_charts import checking
    from handlab.coaching.preflop_charts.chart_file import find_chart, read_charts

    read = read_charts(file)
    query = select(store, filters).query
    judged = checking.check(query, read)
    notes = judged.attrs["notes"]
    chosen = judged if spot is None else judged[judged["spot"] == find_chart(read, spot).name]
    if output:
        from handlab.display.charts import chart_grid, style

        ax = chart_grid.draw_chart(style.detached(chart_grid.SIZE), query, file, spot)
        style.save(ax, output)
    if format != Format.TABLE:
        show(chosen if every else chosen[chosen["off_chart"]], format)
    else:
        totals = records(checking.by_spot(chosen, read))
        for rows in sheets.sections(records(chosen), ["owner"]):
            if listed := [row for row in rows if every or row["off_chart"]]:
                sheets.write_table(listed, {**_HANDS, "Off": "off_chart"} if every else _HANDS)
                write("")
            sheets.write_table([row for row in totals if row["owner"] == rows[0]["owner"]], _SPOTS)
        notes = notes + ["In brackets: what the chart gives for the cards dealt."] * bool(totals)
    say_notes(notes)
    if output:
        say(f"Wrote {output}")
