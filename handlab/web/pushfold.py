"""The push/fold review. Its first look at some hands takes a while, so the page shows progress."""

from collections.abc import Iterator

import pandas as pd
from flask import Blueprint

from handlab.coaching.pushfold import totals
from handlab.display.layouts import pushfold as layouts
from handlab.display.tables import Row, Table
from handlab.model.problem import HandlabError
from handlab.web.views import View, page_of
from handlab.web.visit import Visit

routes = Blueprint("pushfold", __name__)

_COSTLIEST = 50
# For the result, before the page gives progress instead.
_PATIENCE_SECONDS = 2


@routes.get("/pushfold")
def pushfold() -> str:
    visit = Visit()
    address = visit.choice.address("/pushfold")
    job = visit.desk.judge(address, visit.lab)
    if not job.ends_within(_PATIENCE_SECONDS) or job.about != address:
        return visit.page("waiting.html", job=job)
    visit.desk.judging = None
    return page_of(visit, [_view(job.result, job.error)])


def _view(judged: pd.DataFrame | None, error: str) -> View:
    def ask(_: object) -> pd.DataFrame:
        if judged is None:
            raise HandlabError(error)
        return judged

    return View("Push or fold", ask, _with_mistakes, ["pushfold"], "pushfold()")


def _with_mistakes(judged: pd.DataFrame) -> Iterator[Table]:
    """Every row leads to its costliest mistakes, each at its decision."""

    def leading_to(row: Row, mistakes: pd.DataFrame) -> Row:
        keys = mistakes["hand_key"].head(_COSTLIEST).tolist()
        return row._replace(filters={"hand": keys, "street": "preflop"} if keys else None)

    mistakes = judged[judged["mistake"]]
    for group in ("position", "depth"):
        of_mistakes = totals.with_groups(mistakes)[group]
        for table in layouts.totals(totals.totals(judged, [group])):
            table.rows = [
                leading_to(row, mistakes[of_mistakes == row.cells[0].text]) for row in table.rows
            ]
            yield table
    if len(mistakes):
        table = layouts.costliest(judged, _COSTLIEST)
        table.rows = [leading_to(row, mistakes) for row in table.rows]
        yield table
