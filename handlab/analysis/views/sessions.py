"""Sessions: stretches of play across all tables, parted by a break."""

import pandas as pd

from handlab.analysis.filters import groups
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.intervals import ratio
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import StatTable
from handlab.analysis.stats import tally

_KEYS = ["session", *SPLIT]


def sessions(query: Query) -> StatTable:
    (sums,) = tally.totals(query, [["session"]])
    untimed = int(sums["hands"][sums["session"].isna()].sum())
    sums = sums.merge(_spans(query), on=_KEYS)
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
    remarks = [f"{untimed:,} hands have no time, and so no session."] if untimed else []
    return query.noted(StatTable(table), *remarks)


def _spans(query: Query) -> pd.DataFrame:
    """Each session's first and last hand, and its tables; a fast-fold pool has no count of them."""
    pieces = []
    for _, seats in query.walk():
        hands = seats.frame([*_KEYS, "time", "table"]).dropna(subset="session")
        hands["table"] = hands["table"].where(~seats["fast"])
        by_table = hands.groupby([*_KEYS, "table"], dropna=False)["time"]
        pieces.append(by_table.agg(start="min", end="max").reset_index())
    by_session = frames.joined(pieces).groupby(_KEYS)
    spans = by_session.agg(start=("start", "min"), end=("end", "max"), tables=("table", "nunique"))
    spans["tables"] = spans["tables"].astype("Int32").where(spans["tables"] > 0)
    return spans.reset_index()
