"""Two periods side by side: which stats moved by more than chance."""

import calendar
import math
import re
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from handlab.analysis import evidence
from handlab.analysis.evidence import FALSE_DISCOVERY_RATE
from handlab.analysis.filters import groups
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.filters.values import squeezed
from handlab.analysis.intervals import Z95, deviation
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column, StatTable
from handlab.analysis.query.scan import Rows
from handlab.analysis.records import Record, records
from handlab.analysis.stats import tally
from handlab.analysis.stats.chances import Counter
from handlab.analysis.stats.definition import FEW_CHANCES, Stat
from handlab.analysis.views.swings import FEWEST_HANDS
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument, command
from handlab.text.counts import count

WIN_RATES = {"bb100": "Win rate", "ev_bb100": "All-in adjusted win rate"}
_MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
} | {"sept": 9}
# A change in these moves every stat, whatever the player does. Each with how to name a value.
_MIX = {"game": "{}", "stakes": "{}", "dealt_in": "{}-handed play"}
# Such a share of the hands must have shifted for the mix to be remarked on.
_SHIFT = 0.2


class Comparison(StatTable):
    """`attrs["periods"]` has the two `Period`s."""


class Period(NamedTuple):
    name: str
    # As `where` takes them.
    filters: dict[str, object]


class Change(NamedTuple):
    """One figure in both periods. From `change_low` on, missing where the samples are too small."""

    stat: str
    a: float
    a_n: int
    b: float
    b_n: int
    change_low: float = math.nan
    change_high: float = math.nan
    p_value: float = math.nan


def compare(
    query: Query, a: object, b: object, stats: Sequence[Stat], win_rates: bool
) -> Comparison:
    periods = _period(query, a), _period(query, b)
    queries = [query.where(each.filters) for each in periods]
    if shared := queries[0].where(periods[1].filters).coverage().hands:
        raise HandlabError(
            f"{periods[0].name} and {periods[1].name} share {count(shared, 'hand')};"
            " compare periods that do not overlap"
        )
    groupings = [[], *([name] for name in _MIX)]
    before, after = (
        tally.totals(each, groupings, stats, lambda seats: _amounts(seats, stats))
        for each in queries
    )
    later = {_split(row): row for row in records(after[0])}
    rows = [
        {**{name: first[name] for name in SPLIT}, **change._asdict()}
        for first in records(before[0])
        if _split(first) in later
        for change in _changes(first, later[_split(first)], stats, win_rates)
    ]
    table = Comparison(_judged(pd.DataFrame(rows, columns=[*SPLIT, *Change._fields])))
    table.attrs["periods"] = periods
    table.attrs["notes"] = [
        *(_counted(period, each) for period, each in zip(periods, queries, strict=True)),
        *_verdict(table),
        *_unmatched(before[0], after[0]),
        *_mix_changes(periods, before[1:], after[1:]),
        *query.cautions(),
    ]
    return table


def _period(query: Query, given: object) -> Period:
    """A number is a session unless it can be a year."""
    text = "..".join(map(str, given)) if isinstance(given, tuple) else str(given).strip()
    month, _, year = text.lower().partition(" ")
    if month in _MONTHS and re.fullmatch(r"(\d{4})?", year):
        text = f"{year}-{_MONTHS[month]:02}" if year else _latest(query, _MONTHS[month])
    numbers = re.sub(r"(?i)^sessions?[\s:=]*", "", text)
    if squeezed(numbers) in ("last", "lastsession"):
        return Period("last session", {"session": "last"})
    if numbers != text or re.fullmatch(r"(?!(19|20)\d\d\b)[\d,+-]+", text):
        return Period(f"session {numbers}", {"session": numbers})
    if not re.search(r"(?i)\d|today|yesterday", text):
        raise HandlabError(
            "a period is a month such as January or 2026-01, a day, 2026-01-01..2026-01-15, or"
            f" sessions such as 12, 3-5 or last; not {text!r}"
        )
    return Period(text, {"date": text})


def _latest(query: Query, month: int) -> str:
    played = [each for each in query.values_of("month") if int(each[5:]) == month]
    if not played:
        raise HandlabError(f"none of these hands was played in {calendar.month_name[month]}")
    return played[-1]


def _split(row: Record) -> tuple[object, ...]:
    return tuple(row[name] for name in SPLIT)


def _amounts(seats: Rows, stats: Sequence[Stat]) -> dict[str, Column]:
    """Money, and what `_clustering` needs of the stats that have several chances in one hand."""
    amounts = tally.money(seats)
    repeated = [stat for stat in stats if not stat.once]
    counter = Counter(seats, repeated)
    for stat in repeated:
        found = counter.chances(stat)
        n = pd.Series(np.bincount(found.seats, minlength=len(seats)))
        hits = pd.Series(np.bincount(found.seats, found.hits, len(seats)))
        amounts |= {f"{stat.id}_hh": hits**2, f"{stat.id}_hn": hits * n, f"{stat.id}_nn": n**2}
    return amounts


def _changes(a: Record, b: Record, stats: Sequence[Stat], win_rates: bool) -> Iterator[Change]:
    for name in WIN_RATES if win_rates else ():
        if all(row["rated"] and not (name == "ev_bb100" and row["no_ev"]) for row in (a, b)):
            yield _win_rate_change(a, b, name)
    for stat in stats:
        if a[f"{stat.id}_n"] or b[f"{stat.id}_n"]:
            yield _stat_change(a, b, stat)


def _win_rate_change(a: Record, b: Record, name: str) -> Change:
    """The normal test for two means."""
    total = name.removesuffix("100")
    first, second = (100 * row[total] / row["rated"] for row in (a, b))
    change = Change(name, first, int(a["rated"]), second, int(b["rated"]))
    if min(change.a_n, change.b_n) < FEWEST_HANDS:
        return change
    error = 100 * math.sqrt(
        sum(
            deviation(r["rated"], r[total], r[f"{total}_squares"]) ** 2 / r["rated"] for r in (a, b)
        )
    )
    if not error:
        return change
    return change._replace(
        change_low=second - first - Z95 * error,
        change_high=second - first + Z95 * error,
        p_value=2 * NormalDist().cdf(-abs(second - first) / error),
    )


def _stat_change(a: Record, b: Record, stat: Stat) -> Change:
    """Fisher's exact test. A ratio such as AF is tested as a share, and has no interval."""
    (x, n), (y, m) = ((row[f"{stat.id}_hits"], row[f"{stat.id}_n"]) for row in (a, b))
    change = Change(stat.id, *_rate(stat, x, n), *_rate(stat, y, m))
    if min(n, m) < FEW_CHANCES:
        return change
    alike = 1 if stat.once else _clustering(a, b, stat.id)
    test = evidence.against_counts(*([round(each / alike)] for each in (y, m, x, n)))
    if stat.ratio:
        return change._replace(p_value=test.p_value)
    return change._replace(
        change_low=100 * test.low, change_high=100 * test.high, p_value=test.p_value
    )


def _rate(stat: Stat, hits: int, chances: int) -> tuple[float, int]:
    """With the count that `stats` gives beside it, which for a ratio is its misses."""
    n = chances - hits if stat.ratio else chances
    return (hits if stat.ratio else 100 * hits) / n if n else math.nan, n


def _clustering(a: Record, b: Record, id: str) -> float:
    """How many chances are worth one independent chance, since those of one hand go together."""
    hits, n, hh, hn, nn = (
        a[f"{id}_{sum}"] + b[f"{id}_{sum}"] for sum in ("hits", "n", "hh", "hn", "nn")
    )
    rate = hits / n
    by_hand, by_chance = hh - 2 * rate * hn + rate**2 * nn, n * rate * (1 - rate)
    return float(max(1, by_hand / by_chance)) if by_chance else 1


def _judged(table: pd.DataFrame) -> pd.DataFrame:
    """What moved comes first, the surest at the top."""
    table = table.astype(dict.fromkeys(("a", "b", "change_low", "change_high", "p_value"), float))
    table.insert(list(table).index("change_low"), "change", table["b"] - table["a"])
    tested = table["p_value"].dropna()
    table["q_value"] = pd.Series(evidence.q_values(tested.tolist()), tested.index)
    table["moved"] = table["q_value"] <= FALSE_DISCOVERY_RATE
    surest = table["p_value"].where(table["moved"], 2).sort_values(kind="stable")
    return groups.in_order(table.loc[surest.index], SPLIT)


def _counted(period: Period, query: Query) -> str:
    return f"{period.name[:1].upper()}{period.name[1:]}: {query.coverage().notes()[0]}"


def _verdict(table: pd.DataFrame) -> Iterator[str]:
    tested, moved = table["p_value"].count(), table["moved"].sum()
    if moved:
        yield (
            f"{moved:,} of {count(tested, 'figure')} moved by more than chance. On average, at most"
            f" {FALSE_DISCOVERY_RATE:.0%} of such findings are flukes. Opponents who play"
            " differently can move a stat too."
        )
    elif tested:
        yield (
            f"Nothing moved by more than chance, in {count(tested, 'figure')} tested. A change"
            " within its interval could still be there."
        )
    if len(table) > tested:
        yield (
            f"Not tested: {count(len(table) - tested, 'figure')} with under {FEW_CHANCES} chances"
            f" in a period, or for a win rate under {FEWEST_HANDS} hands."
        )


def _unmatched(before: pd.DataFrame, after: pd.DataFrame) -> Iterator[str]:
    both = pd.concat([before[[*SPLIT, "hands"]], after[[*SPLIT, "hands"]]])
    alone = both.drop_duplicates(list(SPLIT), keep=False)
    if len(before) and len(after) and len(alone):
        yield (
            f"Not compared: {count(alone['hands'].sum(), 'hand')} of an owner, kind or currency"
            f" that only one period has; {command('stats')} shows them."
        )


def _mix_changes(
    periods: Sequence[Period], before: list[pd.DataFrame], after: list[pd.DataFrame]
) -> Iterator[str]:
    for name, *tables in zip(_MIX, before, after, strict=True):
        hands = (each.groupby([*SPLIT, name])["hands"].sum() for each in tables)
        shares = pd.concat([n / n.groupby(level=SPLIT).transform("sum") for n in hands], axis=1)
        in_both = shares.notna().groupby(level=SPLIT).transform("any").all(axis=1)
        shares = shares[in_both].fillna(0)
        moved = (shares.iloc[:, 1] - shares.iloc[:, 0]).abs()
        if (moved.groupby(level=SPLIT).sum() / 2 >= _SHIFT).any():
            most = int(moved.argmax())
            (first, second), value = shares.iloc[most], shares.index[most][-1]
            yield (
                f"The periods differ in {argument(name)}, which moves stats by itself:"
                f" {_MIX[name].format(value)} is {first:.0%} of the hands in {periods[0].name}, and"
                f" {second:.0%} in {periods[1].name}. Filter on it to compare like with like."
            )
