"""Stats and win rates, from `Lab.stats(intervals=True, totals=True)`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

import pandas as pd

from handlab.analysis.filters.names import SPLIT, group_title
from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.stats.definition import Stat
from handlab.display import tables
from handlab.display.tables import Cell, Column, Row, Table
from handlab.display.tables.model import Narrowing
from handlab.display.tables.sectioning import narrowing
from handlab.games.catalog import GAMES
from handlab.text.counts import count

_Filters = Callable[[Record], Narrowing | None]


def _by_showdown(heading: str, name: str, showdown: bool) -> Column:
    column = tables.result(heading, name, about=name)
    return column._replace(
        cell=lambda row: column.cell(row)._replace(filters={"showdown": showdown})
    )


_MONEY = (
    tables.whole("Hands", "hands"),
    tables.result("Net", "net", about="net"),
    tables.win_rate("bb/100", "bb100", beside="95%"),
    tables.win_rate("EV bb/100", "ev_bb100"),
    _by_showdown("Showdown", "showdown_net", True),
    _by_showdown("No showdown", "non_showdown_net", False),
)


def stats(
    frame: pd.DataFrame, by: Sequence[str] = (), *, named: bool = False, every: bool = False
) -> Iterator[Table]:
    """`named` stats were asked for one by one: each is shown in full, whatever the game."""
    split = [name for name in SPLIT if name not in by]
    keys = [name for name in frame.columns[: frame.columns.get_loc("hands")] if name not in split]
    counted = [STATS[name] for name in frame.columns if name in STATS]
    for title, rows in tables.sections(records(frame), split):
        totals = [row for row in frame.attrs["totals"] if all(row[n] == rows[0][n] for n in split)]
        played = {GAMES[game] for row in totals for game in row["games"]}
        shown = [stat for stat in counted if named or any(map(stat.applies, played))]
        filters = partial(row_filters, frame, keys)
        total = totals[0] if len(rows) > 1 and len(totals) == 1 else None
        if not keys:
            found = [_results(rows[0]), *_down_the_page(rows[0], shown, every)]
        elif named:
            found = [_in_full(rows, total, keys, stat, filters) for stat in shown]
        else:
            rates = [tables.stat_column(stat, short=True) for stat in shown]
            found = [
                _by_group(rows, total, keys, each, filters) for each in (_MONEY, rates) if each
            ]
        found[0].title = title
        yield from found


def row_filters(frame: pd.DataFrame, keys: Sequence[str], row: Record) -> Narrowing | None:
    """The filters that choose just the hands of a row."""
    found = tables.group_filters(row, keys)
    if found and "cards" in keys:
        # As a filter, "AKs" would also find Omaha hands, which the row does not count.
        played = {game for total in frame.attrs["totals"] for game in total["games"]}
        of_two_cards = sorted(game for game in played if GAMES[game].hole_cards == 2)
        if len(of_two_cards) < len(played):
            return {"game": ",".join(of_two_cards), **found}
    return found


def _results(row: Record) -> Table:
    def line(label: str, net: str, win_rate: str = "", **filters: object) -> Row:
        rates = [Cell(""), Cell("")]
        if win_rate:
            columns = (tables.number, tables.span)
            rates = [column("", win_rate, signed=True).cell(row) for column in columns]
        cells = [Cell(label), tables.result("", net, about=net).cell(row), *rates]
        return Row(cells, filters={**narrowing(row), **filters})

    headings = tables.headings(count(row["hands"], "hand"), "Net", "bb/100", "95% interval")
    return Table(
        headings,
        [
            line("Won", "net", "bb100"),
            line("  at showdown", "showdown_net", showdown=True),
            line("  without showdown", "non_showdown_net", showdown=False),
            line("All-in adjusted", "ev_net", "ev_bb100"),
        ],
    )


def _down_the_page(row: Record, shown: Sequence[Stat], by_street: bool) -> Iterator[Table]:
    def line(stat: Stat) -> Row:
        cells = [Cell(stat.label), *(each.cell(row) for each in _details(stat)), Cell(stat.id)]
        return Row(cells, filters={**narrowing(row), "hit": stat.id})

    for group, members in groupby(shown, lambda stat: stat.group if by_street else "Stat"):
        headings = tables.headings(group, "Value", "Hits", "Chances", "95% interval")
        yield Table([*headings, *tables.headings("Id")], list(map(line, members)))


def _in_full(
    rows: list[Record], total: Record | None, keys: list[str], stat: Stat, filters: _Filters
) -> Table:
    had_chances = [row for row in rows if row[f"{stat.id}_n"] or row[f"{stat.id}_hits"]]
    return _by_group(had_chances or rows, total, keys, [_MONEY[0], *_details(stat)], filters)


def _by_group(
    rows: list[Record],
    total: Record | None,
    keys: list[str],
    figures: Sequence[Column],
    filters: _Filters,
) -> Table:
    names = [tables.text(group_title(name), name) for name in keys]
    table = tables.table_of([*names, *figures], rows, keys=len(keys), filters=filters)
    if total:
        labels = {**dict.fromkeys(keys, ""), keys[0]: "All"}
        table.total = table.row({**total, **labels}, filters=narrowing(total))
    return table


def _details(stat: Stat) -> list[Column]:
    places = 2 if stat.ratio else 1
    value = tables.number(stat.label, stat.id, places)

    def rate(row: Record) -> Cell:
        return value.cell(row)._replace(about=stat.id, filters={"hit": stat.id})

    return [
        Column(stat.label, rate, hint=stat.doc),
        tables.whole("Hits", f"{stat.id}_hits"),
        tables.whole("Chances", f"{stat.id}_n"),
        tables.span("95% interval", stat.id, places),
    ]
