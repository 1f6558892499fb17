"""The ledger of home games, with its payments, nights, rivals and aliases."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from handlab.analysis.home.home_games import GAME_ID
from handlab.analysis.records import Record, records
from handlab.display import tables
from handlab.display.tables import Cell, Column, Table, minor
from handlab.display.tables.model import Narrowing
from handlab.model.money import UNSTATED
from handlab.text import spelling
from handlab.text.arguments import by_front
from handlab.text.shell import command_line

_PERIODS = ("date", "game", "month", "year")
_ID_SHOWN = 8


def ledger(frame: pd.DataFrame) -> Iterator[Table]:
    def filters(row: Record) -> Narrowing | None:
        if row["player_key"].startswith("("):
            return None
        period = {"home_game": row["game"]} if "game" in row else {}
        # A night is dated by its start, so its hands may lie in the next day or month.
        return {"player": row["player_key"], **period} if period or "total" not in row else None

    periods = [name for name in _PERIODS if name in frame]
    of_one = bool(periods) and frame["player_key"].nunique() == 1
    columns = [
        *(map(_period, periods) if of_one else [tables.text("Player", "player")]),
        tables.result("Net", "net"),
        *([tables.result("So far", "total")] if periods else []),
        tables.whole("Hands", "hands"),
    ]
    if frame["games"].max() > 1:
        more = [
            tables.whole("Up in", "games_up"),
            tables.result("Best game", "best"),
            tables.result("Worst game", "worst"),
        ]
        columns += [tables.whole("Games", "games"), *map(minor, more)]
    for title, rows in _sections(frame, ["player"] if of_one else periods):
        yield tables.table_of(columns, rows, title=title, filters=filters)


def payments(frame: pd.DataFrame) -> Iterator[Table]:
    columns = [
        tables.text("From", "from"),
        tables.text("To", "to"),
        tables.price("Amount", "amount"),
    ]
    for title, rows in _sections(frame):
        yield tables.table_of(columns, rows, title=title, keys=2)


def nights(frame: pd.DataFrame) -> Iterator[Table]:
    def stakes(row: Record) -> Cell:
        return Cell(row["worth"] or row["stakes"] or row["kind"])

    columns = [
        _period("date"),
        minor(_period("game")),
        tables.text("Winner", "winner"),
        tables.result("Won", "won"),
        minor(tables.whole("Players", "players")),
        minor(tables.whole("Hands", "hands")),
        minor(Column("Played for", stakes, "text")),
        *([tables.text("Ledger", "site_ledger")] if frame["site_ledger"].count() else []),
    ]
    yield tables.table_of(columns, records(frame), filters=lambda row: {"home_game": row["game"]})


def ledger_check(frame: pd.DataFrame) -> Iterator[Table]:
    columns = [
        tables.text("Player", "player"),
        tables.result("In the hands", "net", UNSTATED),
        tables.result("Site's ledger", "site_net", UNSTATED),
        tables.result("Difference", "difference", UNSTATED),
    ]
    for title, rows in _sections(frame):
        yield tables.table_of(columns, rows, title=title)


def head_to_head(frame: pd.DataFrame) -> Iterator[Table]:
    """Of everyone, each pair once, from its winner's side."""
    if set(frame["player_key"]) == set(frame["opponent_key"]):
        level = (frame["net"] == 0) & (frame["player_key"] < frame["opponent_key"])
        frame = frame[(frame["net"] > 0) | level]
    columns = [
        tables.text("Player", "player"),
        tables.text("Against", "opponent"),
        tables.result("Net", "net"),
        minor(tables.price("Won", "won")),
        minor(tables.price("Lost", "lost")),
        minor(tables.whole("Hands together", "hands")),
    ]
    for title, rows in _sections(frame):
        yield tables.table_of(columns, rows, title=title, keys=2)


def aliases(frame: pd.DataFrame) -> Iterator[Table]:
    columns = [
        tables.text("Alias", "alias"),
        tables.text("Screen names", "names", ", ".join),
        tables.text("Id", "id"),
        tables.text("Site", "site"),
        tables.whole("Hands", "hands"),
    ]
    yield tables.table_of(columns, records(frame))


def alias_suggestions(frame: pd.DataFrame) -> Iterator[Table]:
    def how(row: Record) -> Cell:
        words = [row["alias"], *(_member(row[key]) for key in ("player_key", "other_key"))]
        python = f"lab.alias({', '.join(map(repr, words))})"
        return Cell(by_front(terminal=command_line(["handlab", "alias", *words]), python=python))

    columns = [
        tables.text("Player", "player"),
        tables.text("May also be", "other"),
        tables.text("Why", "why"),
        Column("To join them", how, "text"),
    ]
    yield tables.table_of(columns, records(frame), keys=2)


def _period(name: str) -> Column:
    if name == "game":
        return Column("Game", lambda row: Cell(_short_name(row)), "text")
    return tables.text(name.capitalize(), name)


def _short_name(row: Record) -> str:
    """Enough of a game's name to tell it by, beside its date."""
    name: str = row["game"]
    return name[:_ID_SHOWN] if re.fullmatch(GAME_ID, name) else name.removeprefix(f"{row['date']} ")


def _member(key: str) -> str:
    """The id alone is shorter, but a command takes one that begins with a dash for a flag."""
    id = key.partition(":")[2]
    return key if id.startswith("-") or not key.startswith(("pokernow:", "alias:")) else id


def _sections(
    frame: pd.DataFrame, by: Sequence[str] = _PERIODS
) -> Iterator[tuple[str, Sequence[Record]]]:
    """A section for each currency, and for each value of those of `by` that the frame has."""
    several = "currency" in frame and frame["currency"].nunique() > 1
    found: dict[str, list[Record]] = {}
    for row in records(frame):
        words = [row[name] for name in by if row.get(name)]
        if "game" in by and "game" in row and row["game"].startswith(str(row["date"])):
            words = [row["game"]]
        words += [spelling.unit_name(row["currency"])] if several else []
        found.setdefault(", ".join(words), []).append(row)
    return iter(found.items())
