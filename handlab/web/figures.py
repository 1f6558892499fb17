"""The pages of figures. Each is a list of views."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd
from flask import Blueprint, render_template, request
from markupsafe import Markup

from handlab.analysis.filters.names import GROUPS
from handlab.analysis.home.home_games import home_sites
from handlab.analysis.records import records
from handlab.analysis.stats import CORE
from handlab.analysis.tournaments.totals import GROUPS as TOURNAMENT_GROUPS
from handlab.display import tables
from handlab.display.charts.grid import grid_html
from handlab.display.layouts import home, stats, views
from handlab.display.layouts import leaks as leak_layouts
from handlab.display.layouts import spots as spot_layouts
from handlab.display.layouts import tournaments as tournament_layouts
from handlab.display.tables import Table
from handlab.lab import Lab
from handlab.text.counts import count
from handlab.web.charts import DRAWING
from handlab.web.views import View, grouping, page_of, with_links
from handlab.web.visit import Visit

routes = Blueprint("figures", __name__)

_MOST_ROWS = 200


@routes.get("/")
def overview() -> str:
    visit, by = Visit(), grouping("position")
    ids = () if request.args.get("all") else CORE
    named = ", ".join(filter(None, [*map(repr, ids), by.argument]))
    return page_of(
        visit,
        [
            View(
                "Results and stats",
                lambda lab: lab.stats(*ids, by=by.names, intervals=True, totals=True),
                partial(stats.stats, by=by.names, every=not ids),
                ["stats", *by.flags, *["--all"] * (not ids)],
                f"stats({named})",
                chart="winnings",
                groups=list(GROUPS),
            ),
            View(
                "Starting hands",
                lambda lab: lab.stats("vpip", by="cards", totals=True).dropna(subset="cards"),
                partial(_grids, visit),
                ["stats", "vpip", "--by", "cards"],
                "stats('vpip', by='cards')",
            ),
        ],
        by=by.names,
    )


def _grids(visit: Visit, frame: pd.DataFrame) -> Iterator[Markup]:
    for title, rows in tables.sections(records(frame)):
        hands = {row["cards"]: row for row in rows}
        links = {
            name: visit.choice.narrowed(stats.row_filters(frame, ["cards"], row) or {}).address(
                "/hands"
            )
            for name, row in hands.items()
        }
        grid = partial(
            grid_html,
            hints={name: count(row["hands"], "hand") for name, row in hands.items()},
            counts={name: row["hands"] for name, row in hands.items()},
            links=links,
        )
        drawn = {
            caption: grid(
                {name: row[column] for name, row in hands.items()}, results=column == "net"
            )
            for caption, column in (("Played, in percent", "vpip"), ("Net", "net"))
        }
        yield Markup(render_template("grids.html", title=title, grids=drawn))


@routes.get("/spots")
def spots() -> str:
    visit = Visit()
    by = grouping(*(name for name in ("street", "facing") if name not in visit.choice.fields))
    shown = [
        View(
            "What each play earns",
            lambda lab: lab.spots(by=by.names),
            spot_layouts.spots,
            ["spots", *by.flags],
            f"spots({by.argument})",
            groups=list(GROUPS),
        )
    ]
    # Without both, there would be a table for every action on every street.
    if {"street", "action"} <= visit.choice.fields.keys():
        shown.append(View("Ranges", Lab.ranges, spot_layouts.ranges, ["ranges"], "ranges()"))
    return page_of(visit, shown, by=by.names)


@routes.get("/leaks")
def leaks() -> str:
    shown = [
        View("Leaks", Lab.leaks, leak_layouts.leaks, ["leaks"], "leaks()"),
        View("Where the money goes", Lab.redline, spot_layouts.red_line, ["redline"], "redline()"),
    ]
    return page_of(Visit(), shown)


@routes.get("/tournaments")
def tournaments() -> str:
    visit, by = Visit(), grouping("format")
    if len(visit.choice.fields.get("tournament", ())) == 1:
        return page_of(visit, [_one_tournament(visit)])
    shown = [
        View(
            "Results",
            lambda lab: lab.tournament_stats(by=by.names),
            tournament_layouts.totalled,
            ["tournaments", *(by.flags or ["--totals"])],
            f"tournament_stats({by.argument})",
            chart="bankroll",
            groups=list(TOURNAMENT_GROUPS),
            leads_to="/tournaments",
        ),
        View(
            "Each tournament",
            lambda lab: lab.tournaments[::-1],
            tournament_layouts.listed,
            ["tournaments"],
            "tournaments",
            leads_to="/tournaments",
            most_rows=_MOST_ROWS,
        ),
    ]
    return page_of(visit, shown, by=by.names)


def _one_tournament(visit: Visit) -> View:
    def in_the_list(table: Table) -> Table:
        """Each hand opens among the others, so that the next is a key away."""
        keys = [str(row.filters["hand"]) for row in table.rows if row.filters]
        rows = [
            row._replace(filters={"hand": keys}, hand=key)
            for row, key in zip(table.rows, keys, strict=True)
        ]
        return with_links(replace(table, rows=rows), visit.choice)

    def drawn(_: pd.DataFrame) -> Iterator[Markup]:
        with DRAWING:
            html = visit.lab.tournament().html(replayed=0, linked=in_the_list)
        yield html

    return View("", lambda lab: lab.tournaments, drawn, ["tournament"], "tournament()")


@routes.get("/sessions")
def sessions() -> str:
    def latest_first(lab: Lab) -> pd.DataFrame:
        return lab.sessions().sort_values("start", ascending=False)

    view = View(
        "Sessions",
        latest_first,
        views.sessions,
        ["sessions"],
        "sessions()",
        chart="sessions",
        most_rows=_MOST_ROWS,
    )
    return page_of(Visit(), [view])


@routes.get("/players")
def players() -> str:
    visit = Visit()
    everyone = View(
        "Players", Lab.players, views.players, ["players"], "players()", most_rows=_MOST_ROWS
    )
    at_home = visit.own_lab.query.scope().once(home_sites)
    return page_of(visit, [*(_HOME_GAMES if at_home else ()), everyone])


_HOME_GAMES = (
    View("Who is up", Lab.ledger, home.ledger, ["ledger"], "ledger()", chart="ledger"),
    View(
        "Who pays whom",
        lambda lab: lab.ledger(settle=True),
        home.payments,
        ["ledger", "--settle"],
        "ledger(settle=True)",
    ),
    View(
        "Nights",
        lambda lab: lab.nights()[::-1],
        home.nights,
        ["nights"],
        "nights()",
        leads_to="/players",
    ),
)
