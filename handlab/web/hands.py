"""The loop of a review: hands beside the replayer, their marks, and a lesson from them."""

import tempfile
from pathlib import Path

from flask import Blueprint, Response, render_template, request

from handlab.analysis.records import records
from handlab.coaching.notes import Marks, hand_marks
from handlab.coaching.stops import chosen_stops, find_stop, stop_names
from handlab.display.layouts.hands import beside_replayer
from handlab.display.page import render
from handlab.display.tables import Cell
from handlab.model.problem import HandlabError
from handlab.web.visit import Visit

routes = Blueprint("hands", __name__)

_PAGE = 50
_SORTS = {"latest": "Latest", "won": "Most won", "lost": "Most lost", "pot": "Largest pot"}
_UNMARKED = Marks([])


@routes.get("/hands")
def listing() -> str:
    visit = Visit()
    sort = request.args.get("sort") or "latest"
    number = max(1, request.args.get("page", 1, type=int))
    skipped = (number - 1) * _PAGE
    found = visit.lab.hand_list(sort, limit=_PAGE, offset=skipped)
    shown = records(found)
    marks = hand_marks(visit.desk.lab.store, visit.owner)
    table = beside_replayer(shown, {key: _summary(each) for key, each in marks.items()})
    for row, record in zip(table.rows, shown, strict=True):
        address = visit.choice.address(f"/hand/{record['hand_key']}", seat=record["player"])
        row.cells[0] = Cell(row.cells[0].text, link=address)
    command, python = visit.twins(
        ["hands", "--sort", sort, "--top", str(skipped + _PAGE)],
        f"hand_list({sort!r}, limit={_PAGE}{f', offset={skipped}' * bool(skipped)})",
    )
    return visit.page(
        "hands.html",
        table=render("blocks.html", blocks=[table]) if shown else "",
        notes=found.attrs["notes"],
        sorts=_SORTS,
        sort=sort,
        number=number,
        first=skipped + 1,
        last=skipped + len(shown),
        total=found.attrs["total"],
        tags=sorted({tag for each in marks.values() for tag in each.tags}),
        command=command,
        python=python,
    )


@routes.get("/hand/<key>")
def hand(key: str) -> str:
    """The replayer and the form for its marks, to be put beside the list."""
    visit = Visit()
    view = visit.own_lab.hand(key)
    seat = request.args.get("seat") or view.outcome.hand.hero or ""
    marks = hand_marks(visit.desk.lab.store, visit.owner).get(key, _UNMARKED)
    stops = stop_names(view.outcome, seat) if view.outcome.counted else {}
    return render_template(
        "hand.html",
        replayer=view.replayer(viewer=seat or None),
        marks=marks,
        decision=_opens_at(visit, key, marks, stops),
        stops=stops,
        save=visit.choice.only("owner").address(f"/hand/{key}"),
        shared=view.share() if view.outcome.counted else "",
    )


@routes.post("/hand/<key>")
def mark(key: str) -> dict[str, str]:
    visit = Visit()
    visit.own_lab.note(
        request.form["note"].strip(),
        hand=key,
        tag=[each.strip() for each in request.form["tags"].split(",") if each.strip()],
        ask=request.form["ask"].strip(),
        stop=request.form["stop"],
        replace=True,
    )
    return {"marks": _summary(hand_marks(visit.desk.lab.store, visit.owner).get(key, _UNMARKED))}


@routes.post("/lesson")
def lesson() -> Response:
    """Of the marked hands among those that the filters choose."""
    visit = Visit()
    marked = list(hand_marks(visit.desk.lab.store, visit.owner))
    chosen = visit.lab.where(hand=marked).keys() if marked else []
    if not chosen:
        raise HandlabError("none of these hands is marked; give one a tag, a note or a question")
    with tempfile.TemporaryDirectory(prefix="handlab-") as folder:
        written = visit.lab.where(hand=chosen).lesson(Path(folder, "lesson.html"))
        headers = {"Content-Disposition": 'attachment; filename="lesson.html"'}
        return Response(written.read_bytes(), headers=headers, mimetype="text/html")


def _opens_at(visit: Visit, key: str, marks: Marks, stops: dict[int, str]) -> int | None:
    """The decision that the filters are about, or else the one that the hand was marked at."""
    if asked := chosen_stops(visit.lab.where(hand=key).query):
        return next(iter(asked.values())).step
    return find_stop(stops, marks.stop or (marks.tagged_at["stop"] if marks.tagged_at else ""))


def _summary(marks: Marks) -> str:
    return ", ".join([*marks.tags, *["note"] * bool(marks.note), *["question"] * bool(marks.ask)])
