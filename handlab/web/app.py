"""Puts the pages together, and says what went wrong where a request cannot be carried out."""

import contextlib
from collections.abc import Sequence
from importlib.resources import files

from flask import Flask, Response, g, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup

from handlab.display import page
from handlab.model.problem import HandlabError
from handlab.text.arguments import in_terminal
from handlab.web import charts, figures, hands, importing, pushfold
from handlab.web.desk import Desk
from handlab.web.guards import guard
from handlab.web.visit import PAGES, Visit


def make_app(desk: Desk, port: int, secret: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(_paragraphs, "paragraphs")
    # First, since hooks run in order and a later one may answer a request by itself.
    guard(app, port, secret)
    app.config["DESK"] = desk
    for module in (figures, pushfold, hands, charts, importing):
        app.register_blueprint(module.routes)
    app.add_url_rule("/review.css", view_func=_styles)
    app.add_url_rule("/review.js", view_func=_scripts)
    app.before_request(_begin)
    app.teardown_request(_end)
    app.register_error_handler(HandlabError, _refusal)
    return app


def _paragraphs(notes: Sequence[str]) -> Markup:
    return page.render("blocks.html", blocks=notes)


def _styles() -> Response:
    return Response(str(page.styles()) + _asset("review.css"), mimetype="text/css")


def _scripts() -> Response:
    own = map(_asset, ("frame.js", "hands.js", "importing.js"))
    return Response("\n".join([page.scripts(), *own]), mimetype="text/javascript")


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _begin() -> ResponseReturnValue | None:
    # The pages show commands, so their messages name flags too.
    g.wording = contextlib.ExitStack()
    g.wording.enter_context(in_terminal())
    if request.path in PAGES and not Visit().owners:
        return importing.form()
    return None


def _end(_: BaseException | None) -> None:
    if "wording" in g:
        g.wording.close()


def _refusal(error: HandlabError) -> ResponseReturnValue:
    """A page keeps its filter bar, so that a mistake can be mended where it was typed."""
    if request.path in PAGES:
        # A store that cannot be read has no page to show.
        with contextlib.suppress(HandlabError):
            return Visit().page("frame.html", error)
    return Response(str(error), 400, mimetype="text/plain")
