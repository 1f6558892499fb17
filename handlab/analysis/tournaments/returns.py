"""The owner's tournaments with their cost and result, and what those add up to."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import pandas as pd

from handlab.analysis.filters import lookup
from handlab.analysis.filters.values import alternatives, choice
from handlab.analysis.intervals import ratio
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import StatTable, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.query.scope import SETTINGS, Scope
from handlab.analysis.tournaments.entries import KEY, tournament_rows
from handlab.analysis.views import results
from handlab.model.money import CHIPS, CURRENCIES
from handlab.text.counts import count

_AMOUNTS = (
    *("buy_in", "prize_part", "bounty_part", "fee", "prize_pool", "cost"),
    *("prize", "bounties", "winnings", "net", "ticket_value"),
)
_TYPES = {
    **dict.fromkeys(_AMOUNTS, "float64"),
    **dict.fromkeys(("entrants", "place", "paid"), "Int64"),
    **dict.fromkeys(("entries", "rebuys"), "int64"),
    "time": "datetime64[us, UTC]",
    "knockout": "bool",
}
_COLUMNS = (
    *KEY, "time", "name", "currency", "buy_in", "prize_part", "bounty_part", "fee", "knockout",
    "entrants", "prize_pool", "entries", "rebuys", "cost", "place", "paid", "prize", "bounties",
    "winnings", "net", "ticket", "ticket_value",
)  # fmt: skip
_CHIP_SUMS = {"net": "chips", "ev_net": "ev_chips", "net_bb": "net_bb", "ev_net_bb": "ev_net_bb"}

# These filters ask about a tournament itself, so they also choose those known only by a summary.
_OF_TOURNAMENTS = ("owner", "site", "kind", "currency", "tournament", "since", "until", "date")
_DATE_GROUPS = {"year": "%Y", "month": "%Y-%m", "date": "%Y-%m-%d"}
GROUPS = ("site", "room", "name", "buy_in", "knockout", "place", *_DATE_GROUPS)


def tournaments(query: Query) -> pd.DataFrame:
    """A row for each tournament, in time order. A filter on hands keeps those with such a hand."""
    scope = query.scope()
    rows = [] if scope.subject.others else tournament_rows(scope.snapshot.parts)
    table = pd.DataFrame(list(rows), columns=_COLUMNS).astype(_TYPES)
    table = _passing(_converted(table, scope), query, scope)
    chosen_by_hands = any(name not in (*_OF_TOURNAMENTS, *SETTINGS) for name, _ in query.steps)
    how = "inner" if chosen_by_hands or scope.subject.name else "left"
    table = table.merge(_chips(query, len(table)), how=how, on=list(KEY))  # type: ignore[arg-type]
    table["hands"] = table["hands"].fillna(0).astype("int64")
    table = table.sort_values(["time", *KEY], ignore_index=True)
    table.attrs["notes"] = _notes(table, scope)
    return table


def tournament_stats(query: Query, by: str | Sequence[str] | None = None) -> pd.DataFrame:
    """ROI, ITM, finishes and chip EV, for each owner, currency and value of `by`."""
    return totals(tournaments(query), by)


def totals(table: pd.DataFrame, by: str | Sequence[str] | None = None) -> pd.DataFrame:
    """Add up rows of `tournaments`. Money stands on those whose cost and winnings are known."""
    names = [choice("group of tournaments", each, GROUPS) for each in alternatives(by or ())]
    table = table.assign(room=table["site"])
    groups = {
        name: table["time"].dt.strftime(_DATE_GROUPS[name]) if name in _DATE_GROUPS else table[name]
        for name in ("owner", "currency", *names)
    }
    known, placed = table["net"].notna(), table["place"].astype(float)
    played = table["hands"] > 0
    terms = pd.DataFrame(
        {
            "tournaments": 1,
            "entries": table["entries"],
            "unknown": ~known,
            **{name: table[name].where(known) for name in ("cost", "winnings", "net")},
            "bounties": table["bounties"].where(known),
            "paid": table["paid"].astype(float),
            "itm_n": table["entries"].where(table["paid"].notna(), 0),
            "wins": placed == 1,
            "seconds": placed == 2,
            "thirds": placed == 3,
            "tickets": table["ticket"].notna(),
            "ticket_value": table["ticket_value"],
            "hands": table["hands"],
            "played": played,
            "chips": table["chips"],
            "ev_chips": table["ev_chips"],
            "without_ev": played & table["ev_chips"].isna(),
        },
        index=table.index,
    )
    keys = [values.rename(name) for name, values in groups.items()]
    sums = terms.groupby(keys, dropna=False).sum(min_count=1).round(4)
    sums.insert(6, "roi", 100 * ratio(sums["net"], sums["cost"]))
    sums.insert(8, "itm", 100 * ratio(sums.pop("paid"), sums["itm_n"]))
    with_hands, complete = sums.pop("played"), sums.pop("without_ev") == 0
    sums["chips_each"] = ratio(sums.pop("chips"), with_hands)
    sums["ev_chips_each"] = ratio(sums.pop("ev_chips").where(complete), with_hands)
    stats = StatTable(sums.reset_index())
    stats.attrs["notes"] = table.attrs["notes"]
    return stats


def _converted(table: pd.DataFrame, scope: Scope) -> pd.DataFrame:
    table["own_currency"] = table["currency"]
    for code, worth in scope.rates.worth.items():
        own = table["own_currency"] == code
        table.loc[own, list(_AMOUNTS)] *= worth
        table.loc[own, "currency"] = scope.rates.to
    return table


def _passing(table: pd.DataFrame, query: Query, scope: Scope) -> pd.DataFrame:
    facts = table.assign(kind="tournament")
    wanted = np.ones(len(table), bool)
    for name, value in query.steps:
        if name == "currency":
            # Every tournament is played in chips, whatever it is paid in.
            codes = [CURRENCIES.get(str(each), str(each)).lower() for each in alternatives(value)]
            paid_in = table[["currency", "own_currency"]].map(lambda code: str(code).lower())
            wanted &= (CHIPS in codes) | mask(paid_in.isin(codes).any(axis=1))
        elif name in _OF_TOURNAMENTS:
            # These tests only look columns up by name, which a DataFrame does as well.
            wanted &= mask(lookup.make(name, value, scope).test(cast(Rows, facts)))
    return table[wanted].drop(columns="own_currency")


def _chips(query: Query, tournaments: int) -> pd.DataFrame:
    """The hero's chips in each tournament. A sum is missing if any hand's figure is."""
    if not tournaments:
        none = {name: pd.Series(dtype=float) for name in ("hands", *_CHIP_SUMS.values())}
        return pd.DataFrame({name: pd.Series(dtype=object) for name in KEY} | none)
    # A tournament that is chosen by its date keeps the hands after midnight.
    steps = [step for step in query.steps if step[0] == "owner" or step[0] not in _OF_TOURNAMENTS]
    of_hands = Query(query.store, (*steps, ("kind", "tournament")))
    hands = results.results(of_hands, ("site", "tournament_id"))
    each = hands.groupby(list(KEY))[list(_CHIP_SUMS)]
    sums = each.sum().where(each.count().eq(each.size(), axis=0)).rename(columns=_CHIP_SUMS)
    sums.insert(0, "hands", each.size())
    return sums.reset_index()


def _notes(table: pd.DataFrame, scope: Scope) -> list[str]:
    if scope.subject.others:
        return ["Tournament results are known only for the owner, not for other players."]
    if table.empty:
        return ["No tournaments."]
    unknown = table["net"].isna()
    no_result = table["prize"].isna()
    no_bounties = ~no_result & table["winnings"].isna()
    reasons = {
        "with no known finish or prize; import their summaries": no_result,
        "whose files do not tell the bounties won": no_bounties,
        "whose cost is not known": unknown & ~no_result & ~no_bounties,
    }
    notes = [f"{count(len(table), 'tournament')}."]
    notes += [
        f"Money and ROI leave out {rows.sum():,} {why}."
        for why, rows in reasons.items()
        if rows.any()
    ]
    if table["ticket"].notna().any():
        notes.append("Tickets count as paid finishes, but not as winnings.")
    return notes
