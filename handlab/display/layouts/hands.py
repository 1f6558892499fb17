"""A list of hands."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

import pandas as pd

from handlab.analysis.records import Record, records
from handlab.display import tables
from handlab.display.hand.narration import as_held
from handlab.display.tables import Cell, Column, Table
from handlab.text import spelling


def hands(frame: pd.DataFrame, *, with_pot: bool = False) -> Iterator[Table]:
    """Whatever is the same in every row, or missing from all, takes no room."""

    def varies(name: str) -> bool:
        return frame[name].nunique(dropna=False) > 1

    def known(name: str) -> bool:
        return bool(frame[name].count())

    # Where ids are shared or missing, only the key will do for `handlab show`.
    ids = frame.drop_duplicates("hand_key")["hand_id"]
    offered = [
        (tables.text("Hand", "hand_id" if ids.nunique() == len(ids) else "hand_key"), True),
        (tables.date("Date", "time"), known("time")),
        (tables.text("Owner", "owner"), varies("owner")),
        (tables.text("Player", "player"), varies("player")),
        (tables.text("Game", "game"), varies("game")),
        (tables.text("Pos", "position"), known("position")),
        (tables.whole("Eff. bb", "effective_bb"), known("effective_bb")),
        (Column("Cards", _hole_cards, "text"), known("cards")),
        (Column("Board", lambda row: _cards(row["board"]), "text"), known("board")),
        (tables.text("Line", "betting_line"), known("betting_line")),
        (
            Column("All-in", lambda row: Cell("yes" * bool(row["all_in"])), "text"),
            frame["all_in"].any(),
        ),
        (Column("Against", lambda row: _cards(row["shown_cards"]), "text"), known("shown_cards")),
        (tables.result("Net", "net"), known("net")),
        (tables.number("bb", "net_bb", signed=True), known("net_bb")),
        (tables.price("Pot", "pot"), known("pot") and (with_pot or not known("net"))),
        (Column("Where", _where, "text"), not known("pot")),
        (tables.text("Verdict", "verdict"), (frame["verdict"] != "verified").any()),
    ]
    table = Table([column for column, wanted in offered if wanted])
    table.rows = [table.row(row, hand=row["hand_key"]) for row in records(frame)]
    yield table


def beside_replayer(rows: Sequence[Record], marks: Mapping[str, str]) -> Table:
    """A narrow list, since the replayer tells the rest. `marks` go by `hand_key`, and come last."""
    offered = [
        (tables.text("When", "time", lambda time: f"{time:%y-%m-%d %H:%M}"), "time"),
        (tables.text("Pos", "position"), "position"),
        (Column("Cards", _hole_cards, "text"), "cards"),
        (tables.text("Line", "betting_line"), "betting_line"),
        (tables.number("bb", "net_bb", signed=True), "net_bb"),
    ]
    columns = [column for column, name in offered if any(row[name] is not None for row in rows)]
    if not any(row["time"] for row in rows):
        columns.insert(0, Column("Where", _where, "text"))
    table = Table(
        [*columns, Column("Marks", lambda row: Cell(marks.get(row["hand_key"], "")), "text")]
    )
    table.rows = [table.row(row, hand=row["hand_key"]) for row in rows]
    return table


def _cards(text: str | None) -> Cell:
    """Several boards, or several players' cards, are parted by a slash."""
    if not text:
        return Cell(spelling.MISSING)
    return Cell("", cards=[each.split() for each in text.split("/")])


def _hole_cards(row: Record) -> Cell:
    return _cards(row["cards"] and " ".join(as_held(row["game"], row["cards"].split())))


def _where(row: Record) -> Cell:
    return Cell(f"{PurePath(row['file'] or '').name}:{row['line']}")
