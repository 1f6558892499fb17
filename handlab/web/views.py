"""A view is one panel of a page: a result of `Lab`, with each figure leading to its hands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pandas as pd
from flask import request
from markupsafe import Markup

from handlab.display.page import render
from handlab.display.tables import Layout, Row, Table
from handlab.lab import Lab
from handlab.model.problem import HandlabError
from handlab.web.choice import Choice
from handlab.web.visit import Visit


@dataclass
class View:
    title: str
    ask: Callable[[Lab], pd.DataFrame]
    # It may also give `Markup`, which is drawn as it is.
    layout: Layout
    # The command's words and the method's call, both without the filters.
    command: list[str]
    python: str
    # A chart of `Lab.plot`, which the browser fetches by itself so that the page need not wait.
    chart: str = ""
    # The groups that it can be split by.
    groups: Sequence[str] = ()
    # Where a row leads.
    leads_to: str = "/hands"
    # A list that grows with the store is cut here, to keep the page quick.
    most_rows: int | None = None


@dataclass
class Panel:
    view: View
    command: str
    python: str
    html: Markup = field(default_factory=Markup)
    notes: Sequence[str] = ()


class Grouping(NamedTuple):
    """The groups that the address asks for, as each front spells them."""

    names: list[str]
    flags: list[str]
    argument: str


def grouping(*usual: str) -> Grouping:
    asked = request.args.getlist("by") if "by" in request.args else usual
    names = list(dict.fromkeys(filter(None, asked)))
    argument = f"by={names[0] if len(names) == 1 else names!r}" if names else ""
    return Grouping(names, [word for name in names for word in ("--by", name)], argument)


def page_of(visit: Visit, views: Iterable[View], by: Sequence[str] = ()) -> str:
    panels = [_panel(visit, view) for view in views]
    said: set[str] = set()
    for panel in panels:
        panel.notes = [note for note in panel.notes if note not in said]
        said.update(panel.notes)
    return visit.page("views.html", panels=panels, by=by)


def _panel(visit: Visit, view: View) -> Panel:
    panel = Panel(view, *visit.twins(view.command, view.python))
    try:
        frame = view.ask(visit.lab)
    except HandlabError as error:
        # A question that these hands cannot answer costs only its own panel.
        return replace(panel, notes=[str(error)])
    panel.notes = frame.attrs.get("notes", ())
    if view.most_rows and len(frame) > view.most_rows:
        cut = f"These are the first {view.most_rows} of {len(frame):,}; filters find the others."
        frame, panel.notes = frame.head(view.most_rows), [cut, *panel.notes]
    for block in view.layout(frame) if len(frame) else ():
        if isinstance(block, Table):
            block = with_links(block, visit.choice, view.leads_to)
        if not isinstance(block, Markup):
            block = render("blocks.html", blocks=[block])
        panel.html += block
    return panel


def with_links(table: Table, choice: Choice, path: str = "/hands") -> Table:
    def linked(row: Row) -> Row:
        if row.filters is None:
            return row
        own = choice.narrowed(row.filters)
        # The list opens at the row's own hand.
        at = f"#{row.hand}" if row.hand else ""
        links = [own.narrowed(cell.filters or {}).address(path) + at for cell in row.cells]
        cells = [
            cell._replace(link=link) if cell.text else cell
            for cell, link in zip(row.cells, links, strict=True)
        ]
        return row._replace(cells=cells)

    total = table.total and linked(table.total)
    return replace(table, rows=list(map(linked, table.rows)), total=total)
