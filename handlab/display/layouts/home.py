"""The ledger of home games, with its payments, nights, rivals and aliases."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from handlab.analysis.home.home_games import GAME_ID
from handlab.analysis.records import Record, records
from handlab.display import tables
from handlab.display.tables import Cell, Column, Table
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

    if "game" in frame:
        more = [tables.result("So far", "total"), tables.whole("Hands", "hands")]
    else:
        more = [
            *([tables.result("So far", "total")] if "total" in frame else []),
            tables.whole("Games", "games"),
            tables.whole("Up in", "games_up"),
            tables.whole("Hands", "hands"),
            tables.result("Best game", "best"),
            tables.result("Worst game", "worst"),
        ]
    columns = [tables.text("Player", "player"), tables.result("Net", "net"), *more]
    for title, rows in _sections(frame):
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
        tables.text("Date", "date"),
        Column("Game", lambda row: Cell(_short_name(row)), "text"),
        tables.text("Winner", "winner"),
        tables.result("Won", "won"),
        tables.whole("Players", "players"),
        tables.whole("Hands", "hands"),
        Column("Played for", stakes, "text"),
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
    if frame["player_key"].isin(frame["opponent_key"]).all():
        level = (frame["net"] == 0) & (frame["player_key"] < frame["opponent_key"])
        frame = frame[(frame["net"] > 0) | level]
    columns = [
        tables.text("Player", "player"),
        tables.text("Against", "opponent"),
        tables.result("Net", "net"),
        tables.price("Won", "won"),
        tables.price("Lost", "lost"),
        tables.whole("Hands together", "hands"),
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
        name = row["player"].partition(" @ ")[0]
        words = [name, *(_member(row[key]) for key in ("player_key", "other_key"))]
        python = f"lab.alias({', '.join(map(repr, words))})"
        return Cell(by_front(terminal=command_line(["handlab", "alias", *words]), python=python))

    columns = [
        tables.text("Player", "player"),
        tables.text("May also be", "other"),
        tables.text("Why", "why"),
        Column("To join them", how, "text"),
    ]
    yield tables.table_of(columns, records(frame), keys=2)


def _short_name(row: Record) -> str:
    """Enough of a game's name to tell it by, beside its date."""
    name: str = row["game"]
    return name[:_ID_SHOWN] if re.fullmatch(GAME_ID, name) else name.removeprefix(f"{row['date']} ")


def _member(key: str) -> str:
    """The id alone is shorter, but a command takes one that begins with a dash for a flag."""
    id = key.partition(":")[2]
    return key if id.startswith("-") or not key.startswith(("pokernow:", "alias:")) else id


def _sections(frame: pd.DataFrame) -> Iterator[tuple[str, Sequence[Record]]]:
    """A section for each period and currency."""
    several = "currency" in frame and frame["currency"].nunique() > 1
    found: dict[str, list[Record]] = {}
    for row in records(frame):
        words = [row[name] for name in _PERIODS if row.get(name)]
        if "game" in row and row["game"].startswith(str(row["date"])):
            words = [row["game"]]
        words += [spelling.unit_name(row["currency"])] if several else []
        found.setdefault(", ".join(words), []).append(row)
    return iter(found.items())
