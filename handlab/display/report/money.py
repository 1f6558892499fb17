"""The report's "Where the money goes": hands without a showdown, and the blinds by opener."""

from itertools import groupby

from handlab.analysis.query.chain import Query
from handlab.analysis.records import Record, records
from handlab.analysis.spots import decisions
from handlab.analysis.spots.profits import spots
from handlab.analysis.spots.red_line import SHOWDOWN, red_line
from handlab.coaching.leaks.examples import Sought, typical
from handlab.display import tables
from handlab.display.layouts import spots as layout
from handlab.display.report.panels import Panel
from handlab.display.report.section import Section
from handlab.display.tables import Table

_BLINDS = {"BB": "Big blind", "SB": "Small blind"}
# A blind's first decision, against one raise.
_DEFENDING = {"street": ["preflop", "predraw"], "facing": "raise", "role": "none"}
_ACTIONS = {"fold": "Fold", "call": "Call", "raise": "3-bet"}
_FEWEST_HANDS = 30
_HANDS_A_ROW = 30


def money_panels(section: Section) -> list[Panel]:
    if section.part.pool or section.brief or section.part.hands < _FEWEST_HANDS:
        return []
    query = section.query
    endings = [row for row in records(red_line(query, pool=False)) if row["ending"] != SHOWDOWN]
    if not endings:
        return []
    tabs = {"Without a showdown": layout.endings(endings)}
    tabs["Without a showdown"].note = (
        "Each row is in big blinds for a hundred of all the hands, and together they make the red"
        " line. handlab redline sets the pool's beside them."
    )
    # Filters on another decision cannot be joined with those on a blind's.
    if not decisions.about_decisions(query):
        tabs |= _blinds(query)
    return [Panel("Where the money goes", tables=tabs, hands=_link_rows(section, tabs))]


def _blinds(query: Query) -> dict[str, Table]:
    chosen = query.where({"position": list(_BLINDS), **_DEFENDING})
    rows = records(spots(chosen, ["position", "vs"], pool=False))
    columns = [
        tables.text("Opener", "vs"),
        tables.number("Result", "result", 2, signed=True),
        layout.profit("Against folding", "group_profit_bb"),
        tables.whole("Hands", "decisions"),
        *(tables.percentage(heading, name, 0) for name, heading in _ACTIONS.items()),
    ]
    note = (
        "In big blinds a hand, against one raise. The result includes the blind and any ante, so it"
        " is usually a loss; what matters is how far it beats folding every time."
    )
    tabs = {}
    for position, name in _BLINDS.items():
        own = (row for row in rows if row["position"] == position)
        if openers := [_opener(list(each)) for _, each in groupby(own, lambda row: row["vs"])]:
            tabs[name] = tables.table_of(columns, openers, note, filters=lambda row: row["filters"])
    return tabs


def _opener(actions: list[Record]) -> Record:
    """One line from the rows of `spots` for each action against an opener."""
    first, times = actions[0], sum(row["decisions"] for row in actions)
    gain = first["group_profit_bb"]
    posted = sum((row["invested_bb"] or 0) * row["decisions"] for row in actions) / times
    return {
        **first,
        **dict.fromkeys(_ACTIONS, 0),
        **{row["action"]: row["share"] for row in actions},
        "action": "all",
        "decisions": times,
        "result": None if gain is None else gain - posted,
        "filters": first["filters"] | {"action": None},
    }


def _link_rows(section: Section, tabs: dict[str, Table]) -> dict[str, dict[str, int | None]]:
    """Give each row its flags, and find the hands that it opens."""
    own = dict(section.query.steps)
    sought = {}
    for table in tabs.values():
        for place, row in enumerate(table.rows):
            if row.filters is not None:
                # The chapter's own filters may hold names, and `section.filters` knows of that.
                more = {
                    name: value
                    for name, value in row.filters.items()
                    if value is not None and (name not in own or name == "position")
                }
                flags = tables.as_flags(section.filters, **more)
                table.rows[place] = row._replace(flags=flags, filters=more)
                sought[flags] = Sought(more)
    found = typical(section.query, list(sought.values()))
    return {
        flags: dict(hands[["hand_key", "step"]].head(_HANDS_A_ROW).itertuples(index=False))
        for flags, hands in zip(sought, found, strict=True)
    }
