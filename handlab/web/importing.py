"""The pages that bring hands in, and account for them."""

import tempfile
from pathlib import Path

from flask import Blueprint, request
from werkzeug.datastructures import FileStorage
from werkzeug.utils import secure_filename

from handlab.display.receipt import PROBLEMS_SHOWN, receipt_html, stored_receipt
from handlab.model.problem import HandlabError
from handlab.web.visit import Visit

routes = Blueprint("importing", __name__)


@routes.get("/receipt")
def receipt() -> str:
    visit = Visit()
    stored = stored_receipt(visit.own_lab.query.snapshot())
    command, python = visit.twins(["problems"], "problems", visit.own_lab)
    html = receipt_html(stored, stored.problems[:PROBLEMS_SHOWN], of_store=True)
    return visit.page("receipt.html", receipt=html, command=command, python=python)


def form() -> str:
    """What every page of an empty store shows."""
    return Visit().page("receipt.html", receipt=None)


@routes.post("/import")
def start() -> dict[str, object]:
    visit = Visit()
    owner = request.form.get("owner", "").strip() or visit.owner
    hero = request.form.get("hero", "").strip()
    uploads = [each for each in request.files.getlist("files") if each.filename]
    # Windows' "Copy as path" puts quotes around it.
    typed = request.form.get("path", "").strip().strip('"')
    if not uploads and typed in ("", "-"):
        raise HandlabError("give the path of a folder, or choose a file")
    path = _saved(uploads) if uploads else Path(typed)
    visit.desk.start_import(path, owner, hero, is_upload=bool(uploads))
    return progress()


@routes.get("/import")
def progress() -> dict[str, object]:
    job = Visit().desk.last_import
    if job is None:
        raise HandlabError("no import has been started")
    if not job.ends_within(0):
        return {"running": True, "doing": job.doing, "done": job.done}
    if job.result is None:
        return {"error": job.error}
    html = receipt_html(job.result, job.result.problems[:PROBLEMS_SHOWN])
    return {"receipt": html, "owner": job.about}


def _saved(uploads: list[FileStorage]) -> Path:
    """A new folder that holds them, each in a subfolder since two may share a name."""
    folder = Path(tempfile.mkdtemp(prefix="handlab-dropped-"))
    for number, upload in enumerate(uploads, 1):
        (folder / str(number)).mkdir()
        upload.save(folder / str(number) / (secure_filename(upload.filename or "") or "hands"))
    return folder
