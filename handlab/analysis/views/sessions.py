"""Sessions: stretches of play across all tables, parted by a break."""

import pandas as pd

from handlab.analysis.filters import groups
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.intervals import ratio
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column, StatTable
from handlab.analysis.query.scan import Rows
from handlab.analysis.stats import tally
from handlab.analysis.time_zone import zone_name
from handlab.text.arguments import argument
from handlab.text.counts import count

_KEYS = ["session", *SPLIT]


def sessions(query: Query) -> StatTable:
    at_tables = []

    def amounts(seats: Rows) -> dict[str, Column]:
        at_tables.append(_at_tables(seats))
        return {**tally.money(seats), "untimed": seats["time"].isna()}

    (sums,) = tally.totals(query, [["session"]], amounts=amounts)
    outside = sums[sums["session"].isna()]
    untimed, unplayed = (
        int(outside["untimed"].sum()),
        int(outside["hands"].sum() - outside["untimed"].sum()),
    )
    sums = sums.merge(_spans(frames.joined(at_tables)), on=_KEYS)
    sums = groups.in_order(sums, ["owner", "session", "kind", "currency"])
    rates = tally.money_rates(sums)
    hours = (sums["end"] - sums["start"]).dt.total_seconds() / 3600
    table = {
        **{name: sums[name] for name in ("owner", "session", "kind", "currency", "start", "end")},
        "minutes": 60 * hours,
        "tables": sums["tables"],
        "hands": sums["hands"],
        "hands_per_hour": ratio(sums["hands"], hours),
        **{name: rates[name] for name in ("net", "bb100", "bb100_low", "bb100_high")},
        "net_per_hour": ratio(rates["net"], hours),
        **{name: rates[name] for name in ("ev_net", "ev_bb100", "all_ins", "all_ins_priced")},
    }
    remarks = [f"Times are in {zone_name(query.store)}."] if len(sums) else []
    if untimed:
        remarks.append(f"In no session: {count(untimed, 'hand')} with no time.")
    if unplayed:
        remarks.append(
            f"In no session: {count(unplayed, 'hand')} with no hero, outside the hero's sessions."
            f" With {argument('player')}, sessions are that person's."
        )
    return query.noted(StatTable(table), *remarks)


def _at_tables(seats: Rows) -> pd.DataFrame:
    """The first and last hand at each table in each session. Fast-fold tables have no name."""
    keys = {name: seats[name] for name in _KEYS} | {"table": seats["table"].where(~seats["fast"])}
    group, values = frames.grouped(keys)
    times = seats["time"].groupby(group)
    spans = pd.DataFrame({"start": times.min(), "end": times.max()})
    return spans.assign(**values)


def _spans(at_tables: pd.DataFrame) -> pd.DataFrame:
    """Each session's first and last hand, and its tables; a fast-fold pool has no count of them."""
    by_session = at_tables.groupby(_KEYS)
    spans = by_session.agg(start=("start", "min"), end=("end", "max"), tables=("table", "nunique"))
    spans["tables"] = spans["tables"].astype("Int32").where(spans["tables"] > 0)
    return spans.reset_index()
