"""What tournaments add up to: profit, ROI with its interval, finishes and chip EV."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from handlab.analysis.filters import groups
from handlab.analysis.filters.names import group_filters
from handlab.analysis.filters.values import alternatives, choice
from handlab.analysis.intervals import mean_interval, ratio
from handlab.analysis.query.frames import Column, StatTable, plain
from handlab.analysis.query.scope import Scope
from handlab.analysis.query.selection import By
from handlab.analysis.records import Record
from handlab.analysis.tournaments import roi_interval
from handlab.analysis.tournaments.returns import TournamentRows
from handlab.model.problem import HandlabError

GROUPS = (
    *("format", "knockout", "field_size", "buy_in", "stakes", "name", "game", "limit", "site"),
    *("room", "place", "tournament", "year", "month", "date", "weekday", "hour"),
)
# These change from hand to hand, so their table is of `PLAY_STATS` and not of money.
GROUPS_OF_PLAY = ("stage", "players_left", "effective_stack")
PLAY_STATS = ("vpip", "pfr", "rfi", "three_bet", "steal")
# Among the groups of hands, these have longer names.
_OF_HANDS = {"format": "tournament_format", "name": "tournament_name"}
_COLUMNS = [
    "tournaments", "entries", "unknown", "cost", "winnings", "net", "roi", "bounties", "itm",
    "itm_n", "wins", "seconds", "thirds", "tickets", "ticket_value", "hands", "chips_each",
    "ev_chips_each", "roi_low", "roi_high", "conclusion", "at_least", "other_winnings", "bb100",
    "ev_bb100", "ev_bb100_low", "ev_bb100_high",
]  # fmt: skip
UNSURE = "cannot tell"


class TournamentTotals(StatTable):
    """Its columns before `tournaments` are its groups."""


def group_names(by: By) -> list[str]:
    longer = {long: short for short, long in _OF_HANDS.items()}
    if "stage" in of_hands(by):
        raise HandlabError("money is not won stage by stage; use `stats(by='stage')` for your play")
    names = (
        choice("group of tournaments", each, GROUPS, longer) for each in alternatives(by or ())
    )
    return list(dict.fromkeys(names))


def of_hands(by: By) -> list[str]:
    """The same groups, by the names that they have among the groups of hands."""
    names = (str(each).lower().replace("-", "_") for each in alternatives(by or ()))
    return [_OF_HANDS.get(name, name) for name in names]


def filters_of(row: Record, names: Sequence[str]) -> dict[str, object] | None:
    """The arguments of `where` that choose the tournaments of a row of totals, if any can."""
    if "place" in names:
        return None
    values = {_OF_HANDS.get(name, name): row[name] for name in names}
    return group_filters({"owner": row["owner"], **values}, values)


def totals(table: pd.DataFrame, scope: Scope, by: By = None) -> pd.DataFrame:
    """Add up rows of `returns.tournaments`, for each owner, currency and value of `by`."""
    names = ["owner", "currency", *group_names(by)]
    rows = TournamentRows(table, scope)
    keys = [_values(rows, name).set_axis(table.index).rename(name) for name in names]
    each = _terms(table).groupby(keys, dropna=False)
    sums = each.sum(min_count=1)

    cost, won = (sums[name].to_numpy(float) for name in ("cost", "winnings"))
    sums["roi"] = 100 * ratio(sums["net"].round(4), cost)
    sums["roi_low"], sums["roi_high"] = roi_interval.interval(sums, cost, won)
    # Bounties that are not told, tickets and unknown results may all make up for a loss.
    is_all_told = sums[["at_least", "tickets", "other_winnings"]].fillna(0).sum(axis=1) == 0
    sure = [sums["roi_low"] > 0, (sums["roi_high"] < 0) & is_all_told]
    sums["conclusion"] = np.select(sure, ["winning", "losing"], UNSURE)
    sums["conclusion"] = sums["conclusion"].where(sums["roi"].notna())
    sums["itm"] = 100 * ratio(sums["paid"], sums["itm_n"])

    # A chip means something only beside the stacks, which differ from format to format.
    formats = table["format"].fillna("").where(table["hands"] > 0)
    alike = formats.groupby(keys, dropna=False).nunique() == 1
    for name in ("chips", "ev_chips"):
        sums[f"{name}_each"] = ratio(sums[name].where(alike), sums["played"])
    sums["bb100"] = 100 * ratio(sums["net_bb"], sums["bb_hands"])
    sums["ev_bb100"] = 100 * ratio(sums["ev_net_bb"], sums["hands"])
    ends = mean_interval(sums["hands"], sums["ev_net_bb"], sums["ev_bb_squares"])
    sums["ev_bb100_low"], sums["ev_bb100_high"] = (100 * end for end in ends)
    adjusted = [name for name in sums.columns if name.startswith("ev_")]
    sums.loc[sums["without_ev"] > 0, adjusted] = np.nan

    money = ["cost", "winnings", "net", "bounties", "ticket_value", "other_winnings"]
    sums = sums[_COLUMNS].round(dict.fromkeys(money, 4)).reset_index()
    ordered = groups.in_order(sums.rename(columns=_OF_HANDS), [_OF_HANDS.get(n, n) for n in names])
    stats = TournamentTotals(ordered.set_axis(sums.columns, axis=1))
    stats.attrs["notes"] = [*table.attrs["notes"], *_how_sure(stats)]
    return stats


def _values(rows: TournamentRows, name: str) -> Column:
    return plain(rows[groups.source(_OF_HANDS.get(name, name))])


def _terms(table: pd.DataFrame) -> pd.DataFrame:
    """What each tournament adds to the sums."""
    counts, played = table["net_at_least"].notna(), table["hands"] > 0
    cost, won = (table[name].where(counts) for name in ("cost", "winnings_at_least"))
    place = table["place"].astype(float)
    chips = ["hands", "chips", "ev_chips", "net_bb", "ev_net_bb", "ev_bb_squares"]
    terms = table[["entries", "ticket_value", *chips]].assign(
        tournaments=1,
        unknown=~counts,
        at_least=counts & table["net"].isna(),
        cost=cost,
        winnings=won,
        net=table["net_at_least"],
        bounties=table["bounties_at_least"].where(counts),
        other_winnings=table["winnings_at_least"].where(~counts),
        paid=table["paid"].astype(float),
        itm_n=table["entries"].where(table["paid"].notna(), 0),
        wins=place == 1,
        seconds=place == 2,
        thirds=place == 3,
        tickets=table["ticket"].notna(),
        played=played,
        bb_hands=table["hands"].where(table["net_bb"].notna()),
        without_ev=played & table["ev_chips"].isna(),
    )
    return terms.join(roi_interval.terms(table, cost, won))


def _how_sure(stats: pd.DataFrame) -> list[str]:
    judged = stats["conclusion"].dropna()
    if not (unsure := int((judged == UNSURE).sum())):
        return []
    where = "" if unsure == len(judged) else f" in {unsure:,} of these {len(judged):,} rows"
    return [
        f"The sample cannot tell a winner from a loser{where}: that takes an interval that is all"
        " above 0, or all below it with every prize known."
    ]
