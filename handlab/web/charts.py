"""The charts of `Lab.plot`, as pictures for the pages."""

import textwrap
import threading

from flask import Blueprint, Response, request

from handlab.display.charts import style
from handlab.display.charts.pictures import page_svg
from handlab.model.problem import HandlabError
from handlab.web.visit import Visit

routes = Blueprint("charts", __name__)

_WIDE = (10.4, 3.8)
_NARROW = (3.9, 3.8)
_OWN_STYLES = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
# matplotlib is not made for several threads.
DRAWING = threading.Lock()


@routes.get("/chart/<any(winnings, sessions, bankroll, ledger):name>.svg")
def chart(name: str) -> Response:
    width, height = _NARROW if request.args.get("narrow") else _WIDE
    with DRAWING:
        try:
            ax = getattr(Visit().lab.plot, name)(ax=style.detached((width, height)))
        except HandlabError as error:
            ax = style.detached((width, 0.8))
            ax.set_axis_off()
            reason = textwrap.fill(style.literal(f"No chart: {error}"), int(13 * width))
            ax.text(0, 0.5, reason, color=style.MUTED, fontsize=style.SMALL, va="center")
        return Response(page_svg(ax), headers=_OWN_STYLES, mimetype="image/svg+xml")
