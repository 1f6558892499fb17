"""`handlab fairness`."""

from functools import partial

from handlab.analysis.filters.names import BLIND_FILTERS
from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import (
    Format,
    say_notes,
    show_result,
    write_blocks,
)

_KEY = (
    "Where a test counts many things, the one furthest off is shown. p is how often a fair deal is"
    " this far off in that one test. The finding allows for the number of tests made."
)


@app.command()
@partial(with_filters, listed=BLIND_FILTERS)
def fairness(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """Is it rigged? Test your cards and all-in luck against a perfect shuffle.

    Each room is tested apart. A fair deal is called unusual at most 1 time in 20, over all the
    tests together. Filters on cards, play or results are refused, as they would bias the tests.
    """
    from handlab.display.layouts.fairness import fairness as layout

    table = select(store, filters).fairness()
    *notes, conclusion = table.attrs["notes"]
    if format != Format.TABLE:
        show_result(table, format, layout)
        return
    write_blocks([*layout(table), conclusion])
    say_notes([_KEY, *notes] if table["p_value"].count() else notes)
