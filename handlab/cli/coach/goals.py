"""`handlab goal` and `handlab goals`."""

from typing import TYPE_CHECKING, Annotated

import typer

from handlab.analysis.records import Record, records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, say_notes, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, say, show, write
from handlab.cli.sheets import Figure

if TYPE_CHECKING:
    import pandas as pd


@app.command()
@with_filters
def goal(
    stat: Annotated[str, typer.Argument(metavar="STAT", help="Such as `fold_to_three_bet`.")],
    target: Annotated[
        str | None,
        typer.Argument(
            metavar="TARGET",
            help="In percent: a range such as `45-55`, or one number to reach or pass.",
            show_default=False,
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="Judge the hands from this day on. By default, from now."
        ),
    ] = None,
    delete: Annotated[
        bool, typer.Option("--delete", help="Delete the goal with this stat and these filters.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Set a student a goal: a stat, a target, and any filters that narrow the spot."""
    from handlab.coaching.goals import delete_goal, set_goal

    query = select(store, filters).query
    if delete:
        delete_goal(query, stat)
        say("Deleted the goal.")
    else:
        _show(set_goal(query, stat, target, start), format)
        say("Saved. `handlab goals` shows how it is going.")


@app.command("goals")
def list_goals(
    owner: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this student's.")
    ] = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Did it work? Each goal before and after its start, judged on the later hands only."""
    from handlab.coaching.goals import goals

    _show(goals(select(store, {"owner": owner}).query), format)


def _show(table: "pd.DataFrame", format: Format) -> None:
    if format != Format.TABLE:
        show(table, format)
    else:
        for number, row in enumerate(records(table)):
            spot = f" ({row['spot']})" if row["spot"] else ""
            aim = f"{row['stat']}{spot} {row['target']}, from {row['start']:%Y-%m-%d}"
            write("\n" * bool(number) + f"{row['owner']}: {aim}")
            if row["answer"]:
                sheets.write_cells([_line(row, name) for name in ("before", "after", "change")])
            sheets.write_prose([row["summary"]])
    say_notes(table.attrs["notes"])


def _line(row: Record, name: str) -> Record:
    spec = "+z.1f" if name == "change" else ".1f"
    return {
        "": f"  {name.capitalize()}",
        "Rate": sheets.figure(row[name], spec),
        "95% interval": sheets.interval(name, spec)(row),
        "Chances": Figure("") if name == "change" else sheets.figure(row[f"{name}_n"], ","),
    }
