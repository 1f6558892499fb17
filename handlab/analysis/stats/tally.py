"""Adding up counts, scan by scan, and turning the totals into rates."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handlab.analysis.filters import groups
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.intervals import mean_interval, ratio, wilson
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Chosen, Query
from handlab.analysis.query.frames import Column, StatTable
from handlab.analysis.query.scan import Rows
from handlab.analysis.records import records
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.stats.chances import Counter, MarkedRows

Amounts = Callable[[Rows], Mapping[str, Column]]

MONEY = (
    *("hands", "net", "bb100", "bb100_low", "bb100_high"),
    *("ev_net", "ev_bb100", "ev_bb100_low", "ev_bb100_high"),
    *("showdown_net", "non_showdown_net", "all_ins", "all_ins_priced"),
)
_BRIEF_MONEY = ("hands", "net", "bb100", "bb100_low", "bb100_high", "ev_net", "ev_bb100")


def money(seats: Rows) -> dict[str, Column]:
    """What `money_rates` needs the sums of."""
    net, net_bb, ev_bb, showdown = (seats[c] for c in ("net", "net_bb", "ev_net_bb", "showdown"))
    pricing = seats["all_in_pricing"]
    return {
        "known": net.notna(),
        "net": net,
        "showdown_net": net.where(showdown),
        "rated": net_bb.notna(),
        "bb": net_bb,
        "bb_squares": net_bb**2,
        "no_ev": net.notna() & seats["ev_net"].isna(),
        "ev_net": seats["ev_net"].where(net.notna()),
        "ev_bb": ev_bb.where(net.notna()),
        "ev_bb_squares": ev_bb.where(net.notna()) ** 2,
        "all_ins": showdown & pricing.notna(),
        "all_ins_priced": showdown & (pricing == "priced"),
    }


def totals(
    query: Query,
    groupings: Sequence[Sequence[str]],
    stats: Sequence[Stat] = (),
    amounts: Amounts = money,
) -> list[pd.DataFrame]:
    """For each grouping, in one walk: its keys, `SPLIT`, hands, and the sum of everything else."""
    keys = [list(dict.fromkeys([*by, *SPLIT])) for by in groupings]
    found: list[list[pd.DataFrame]] = [[] for _ in keys]

    def count(chosen: Chosen) -> list[_Grouped]:
        grouped = [_Grouped(chosen.seats, names, stats) for names in keys]
        for marks in Counter(chosen.seats, stats).marks():
            for each in grouped:
                each.count(marks)
        return grouped

    for (_, seats), grouped in query.walk_with(count):
        # Not in `count`, since a caller may gather more in `amounts`, in the order of the scans.
        added = {name: each.to_numpy(float, na_value=0) for name, each in amounts(seats).items()}
        for names, pieces, each in zip(keys, found, grouped, strict=True):
            pieces.append(each.sums(added))
            if len(pieces) == frames.MOST_PIECES:
                pieces[:] = [frames.added(pieces, names)]
    return [
        groups.in_order(frames.added(pieces, names), list(dict.fromkeys([*SPLIT, *names])))
        for names, pieces in zip(keys, found, strict=True)
    ]


class _Grouped:
    """One scan's seats in the groups of one grouping."""

    def __init__(self, seats: Rows, names: Sequence[str], stats: Sequence[Stat]) -> None:
        keys = {name: seats[groups.source(name)] for name in names}
        self._group, self._keys = frames.grouped(keys)
        self._size = len(self._keys[names[0]])
        none = np.zeros(self._size, int)
        self._counts = {f"{stat.id}_{what}": none for stat in stats for what in ("hits", "n")}

    def count(self, marks: MarkedRows) -> None:
        kinds = max(len(marks.marks), 1)
        places, pairs = pd.factorize(self._group[marks.seats] * kinds + marks.kinds, size_hint=1024)
        (group, kind), times = np.divmod(pairs, kinds), np.bincount(places)
        for number, stat in enumerate(marks.stats):
            for what, counts in zip(("n", "hits"), marks.marks[kind, number].T, strict=True):
                total = np.bincount(group[counts], times[counts], self._size)
                self._counts[f"{stat.id}_{what}"] = total.astype(int)

    def sums(self, amounts: Mapping[str, ArrayLike]) -> pd.DataFrame:
        hands = np.bincount(self._group, minlength=self._size)
        sums = {name: np.bincount(self._group, each, self._size) for name, each in amounts.items()}
        return pd.DataFrame({**self._keys, "hands": hands, **sums, **self._counts})


def money_rates(sums: pd.DataFrame) -> dict[str, ArrayLike]:
    """The columns of `MONEY`."""
    known, rated = sums["known"] > 0, sums["rated"]
    adjusted = known & (sums["no_ev"] == 0)
    net = sums["net"].where(known).round(4)
    rates: dict[str, ArrayLike] = {"hands": sums["hands"], "net": net}
    rates["ev_net"] = sums["ev_net"].where(adjusted).round(4)
    for prefix, n in (("", rated), ("ev_", rated.where(adjusted))):
        total = sums[f"{prefix}bb"]
        low, high = mean_interval(n, total, sums[f"{prefix}bb_squares"])
        rates[f"{prefix}bb100"] = 100 * ratio(total, n)
        rates[f"{prefix}bb100_low"], rates[f"{prefix}bb100_high"] = 100 * low, 100 * high
    rates["showdown_net"] = sums["showdown_net"].where(known).round(4)
    rates["non_showdown_net"] = (net - sums["showdown_net"]).round(4)
    rates |= {name: sums[name].astype(int) for name in ("all_ins", "all_ins_priced")}
    return {name: rates[name] for name in MONEY}


def stat_rates(sums: pd.DataFrame, stat: Stat, intervals: bool) -> dict[str, ArrayLike]:
    """The stat and its chances; a ratio's chances are its misses."""
    hits, n = sums[f"{stat.id}_hits"].to_numpy(), sums[f"{stat.id}_n"].to_numpy()
    low, high = wilson(hits, n)
    if stat.ratio:
        n = n - hits
        value, low, high = ratio(hits, n), ratio(low, 1 - low), ratio(high, 1 - high)
        low = np.where(n > 0, low, np.nan)
    else:
        value, low, high = ratio(100 * hits, n), 100 * low, 100 * high
    rates: dict[str, ArrayLike] = {stat.id: value, f"{stat.id}_n": n}
    if intervals:
        rates |= {f"{stat.id}_hits": hits, f"{stat.id}_low": low, f"{stat.id}_high": high}
    return rates


def keys_shown(sums: pd.DataFrame, by: Sequence[str], always: bool = False) -> dict[str, ArrayLike]:
    """The columns that name a row: `SPLIT` where it has several values, then `by`."""
    split = [name for name in SPLIT if name not in by and (always or sums[name].nunique() > 1)]
    return {name: sums[name] for name in (*split, *by)}


def stat_tables(
    query: Query,
    groupings: Sequence[str | Sequence[str] | None],
    stats: Sequence[Stat],
    *,
    intervals: bool = False,
    always_split: bool = False,
) -> list[StatTable]:
    """A table for each grouping, from one walk through the store."""
    asked = [groups.group_names(by) for by in groupings]
    # One name at two rooms may be two people.
    keys = [
        [*by, "site"] if "player" in by and not {"site", "room"} & {*by} else by for by in asked
    ]
    tables = []
    for by, names, sums in zip(asked, keys, totals(query, keys, stats), strict=True):
        several_sites = "site" in names and sums["site"].nunique() > 1
        columns = keys_shown(sums, names if several_sites else by, always_split)
        rates = money_rates(sums)
        columns |= rates if intervals else {name: rates[name] for name in _BRIEF_MONEY}
        for stat in stats:
            columns |= stat_rates(sums, stat, intervals)
        tables.append(StatTable(columns))
    notes = query.coverage().notes()
    for by, table in zip(asked, tables, strict=True):
        table.attrs["notes"] = [*notes, *groups.cautions(by)]
    return tables


def with_totals(
    query: Query, by: str | Sequence[str] | None, stats: Sequence[Stat], *, intervals: bool
) -> StatTable:
    """One table, with the ungrouped rows in `attrs["totals"]`, each with the `games` played."""
    table, overall, by_game = stat_tables(
        query, [by, None, "game"], stats, intervals=intervals, always_split=True
    )
    games = by_game.groupby(list(SPLIT))["game"].agg(list)
    table.attrs["totals"] = [
        {**row, "games": games[tuple(row[name] for name in SPLIT)]} for row in records(overall)
    ]
    return table
