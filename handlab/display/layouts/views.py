"""Sessions, opponents, rake and swings."""

from collections.abc import Callable, Iterator, Sequence

import pandas as pd

from handlab.analysis.filters.names import SPLIT
from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.views.swings import reading
from handlab.display import tables
from handlab.display.tables import Cell, Column, Row, Table
from handlab.display.tables.model import Narrowing
from handlab.display.tables.sectioning import narrowing
from handlab.text.counts import count


def sessions(frame: pd.DataFrame) -> Iterator[Table]:
    columns = [
        tables.whole("No.", "session"),
        tables.time("Start", "start"),
        tables.whole("Length", "minutes", lambda n: "{}:{:02}".format(*divmod(round(n), 60))),
        *([tables.whole("Tables", "tables")] if frame["tables"].count() else []),
        tables.whole("Hands", "hands"),
        tables.whole("/hour", "hands_per_hour"),
        tables.result("Net", "net", about="net"),
        tables.result("EV", "ev_net", about="ev_net"),
        tables.win_rate("bb/100", "bb100"),
    ]
    return _by_section(frame, columns, lambda row: tables.group_filters(row, ["session"]))


def players(frame: pd.DataFrame) -> Iterator[Table]:
    def filters(row: Record) -> Narrowing:
        if row["player_key"] is None:
            return {**narrowing(row), "site": row["site"], "pool": True}
        return {**narrowing(row), "player": row["player_key"]}

    columns = [
        tables.text("Player", "player"),
        *([tables.text("Room", "site")] if frame["site"].nunique() > 1 else []),
        tables.whole("Hands", "hands"),
        *(tables.stat_column(STATS[id], short=True) for id in ("vpip", "pfr", "three_bet", "af")),
        tables.result("Net", "net", about="net"),
        tables.text("Type", "type"),
    ]
    return _by_section(frame, columns, filters)


def rake(frame: pd.DataFrame) -> Iterator[Table]:
    groups = [name for name in frame.columns[: frame.columns.get_loc("hands")] if name not in SPLIT]
    ways = ("weighted", "dealt", "taken", "fees")
    columns = [
        *(tables.text(tables.heading(name), name) for name in groups),
        tables.whole("Hands", "hands"),
        *(tables.price(tables.heading(name), name) for name in ways),
        tables.number("bb/100", "rake_bb100"),
        tables.result("Net", "net"),
    ]
    return _by_section(frame, columns, lambda row: tables.group_filters(row, groups))


def downswings(frame: pd.DataFrame) -> Iterator[Table]:
    def won_back(hands: float | None) -> str:
        return "not yet" if hands is None else count(int(hands), "hand")

    columns = [
        tables.whole("Depth, bb", "depth_bb"),
        tables.result("Net", "net"),
        tables.result("EV", "ev_net"),
        tables.whole("Hands", "hands"),
        tables.date("From", "start"),
        tables.date("To", "bottom"),
        tables.whole("Won back in", "hands_to_recover", won_back),
    ]
    return _by_section(frame, columns, lambda _: None)


def swings(frame: pd.DataFrame) -> Iterator[Table | str]:
    def line(row: Record, label: str, prefix: str) -> Row:
        columns = [
            tables.number("", f"{prefix}bb100", signed=True),
            tables.span("", f"{prefix}bb100", signed=True),
            tables.number("", f"{prefix}sd100"),
        ]
        return Row([Cell(label), *(column.cell(row) for column in columns)])

    for title, (row,) in tables.sections(records(frame)):
        headings = (count(row["hands"], "hand"), "bb/100", "95% interval", "Std dev, bb/100")
        lines = [line(row, "Won", ""), line(row, "All-in adjusted", "ev_")]
        yield Table(tables.headings(*headings), lines, title=title)
        yield from reading(row)


def _by_section(
    frame: pd.DataFrame, columns: Sequence[Column], filters: Callable[[Record], Narrowing | None]
) -> Iterator[Table]:
    for title, rows in tables.sections(records(frame)):
        yield tables.table_of(columns, rows, title=title, filters=filters)
