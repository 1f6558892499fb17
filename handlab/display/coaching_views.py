"""How leaks and goals draw themselves in a notebook, once this is imported."""

from functools import partial

from handlab.analysis.records import records
from handlab.coaching.goals import Goals
from handlab.coaching.leaks.findings import Leaks
from handlab.display import tables
from handlab.display.layouts import coaching, leaks
from handlab.display.notebook import cell, result_cell
from handlab.display.page import render
from handlab.model.drawn import as_html

as_html.register(Goals, partial(result_cell, layout=coaching.goals))


@as_html.register
def _leaks(frame: Leaks) -> str:
    found = [*leaks.leaks(frame), *frame.attrs.get("notes", ())]
    compared = [
        block
        for owner, rows in tables.sections(records(frame), ["owner"])
        for block in (*filter(None, [owner]), *leaks.compared(rows))
    ]
    return cell(
        render(
            "leaks.html",
            found=render("blocks.html", blocks=found),
            compared=compared and render("blocks.html", blocks=compared),
        )
    )
