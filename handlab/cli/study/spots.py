"""`handlab spots`, `handlab ranges` and `handlab redline`."""

from handlab.analysis.records import Record, records
from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import ByOption, FormatOption, StoreOption, store_flag
from handlab.cli.output import Format, show_result


@app.command()
@with_filters
def spots(
    by: ByOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Show what each action earns against folding, and how often it is chosen.

    It counts decisions, not hands: `handlab spots --street river --facing bet --by strength`.
    Holding, sizes, multiway and in position are as they stood at the decision.
    """
    from handlab.display.layouts.spots import spots as layout

    table = select(store, filters).spots(by=by)
    hints = []
    if rows := [row for row in records(table) if row["flags"]]:
        row = max(rows, key=lambda row: _as_an_example(row, table.attrs["by"]))
        hints.append(f"To list a row's hands: handlab hands {row['flags']}{store_flag(store)}")
    if not by and not {"street", "facing"} & filters.keys():
        hints.append("That is every decision together. Try --by street --by facing.")
    show_result(table, format, layout, *hints)


def _as_an_example(row: Record, by: list[str]) -> tuple[bool, bool, int]:
    """Ranks rows for the hint's command: the commonest play that has a value for each group."""
    return all(row[name] is not None for name in by), row["action"] != "fold", row["decisions"]


@app.command()
@with_filters
def ranges(
    by: ByOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Show how strong the hands behind an action were, by bet size.

    What does the pool raise rivers with? `handlab ranges --pool --street river --action raise`.
    """
    from handlab.display.layouts.spots import ranges as layout

    hints = [
        "`handlab explain words` defines the classes.",
        "`handlab plot ranges` draws this, and `handlab plot range-grid` the starting hands.",
    ]
    show_result(select(store, filters).ranges(by=by), format, layout, *hints)


@app.command()
@with_filters
def redline(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """Show where the money goes without a showdown, by street and spot, beside the pool."""
    from handlab.display.layouts.spots import red_line as layout

    hint = "Each row is in big blinds for a hundred of all the hands, so the rows add up."
    show_result(select(store, filters).redline(), format, layout, hint)
