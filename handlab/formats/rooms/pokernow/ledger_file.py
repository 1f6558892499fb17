"""PokerNow's ledger download: a CSV file with a row for each time that someone sat down."""

import csv
import io
import re
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from handlab.formats.format import Format, Piece
from handlab.formats.parsing.local_spellings import local_money
from handlab.formats.rooms.pokernow.csv_rows import delimiter_of, moment_of
from handlab.model.money import BadAmount, Money, money
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Summary, Tournament

FORMAT = "pokernow_ledger"
_NEEDED = ("player_nickname", "player_id", "session_start_at", "buy_in", "net")
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?E\+?\d\d?", re.ASCII)


class Sitting(NamedTuple):
    """Amounts are as printed: in cents if the game was played with cents, which nothing says."""

    name: str
    id: str
    # None for someone who was given a seat and never dealt in.
    start: datetime | None
    buy_in: Money
    net: Money


@cache
def start() -> re.Pattern[str]:
    """A heading row with these columns, in any order."""
    columns = "".join(f"(?=.{{0,200}}(?i:player[ _]{name}))" for name in ("nickname", "id"))
    return re.compile(rf'^{columns}[\w",;| \t]{{20,300}}$')


def sittings(source: Source) -> list[Sitting]:
    """Raises `Fault` at the first row that is wrong: a ledger is of use only whole."""
    delimiter = delimiter_of(source.text.partition("\n")[0])
    rows = csv.reader(io.StringIO(source.text), delimiter=delimiter, skipinitialspace=True)
    try:
        names = [name.strip().lower().replace(" ", "_") for name in next(rows)]
        if missing := [name for name in _NEEDED if name not in names]:
            raise Fault("unreadable", f"this PokerNow ledger has no column `{missing[0]}`")
        cells = ([cell.strip() for cell in row] for row in rows)
        # A line with no figure in it is an empty row, or the letter around the ledger.
        filled = (row for row in cells if any(map(str.isdigit, "".join(row))))
        named = (dict(zip(names, row, strict=False)) for row in filled)
        return [_sitting(row) for row in named if not _is_total(row)]
    except (csv.Error, BadAmount, Fault) as error:
        message = error.message if isinstance(error, Fault) else str(error)
        raise Fault("unreadable", message, source.line + rows.line_num - 1) from None


def _is_total(row: dict[str, str]) -> bool:
    """Hosts add one in a spreadsheet."""
    is_labelled = row.get("player_nickname", "").lower().rstrip("s:") in ("", "total", "sum")
    return is_labelled and not (row.get("player_id") or row.get("session_start_at"))


def _sitting(row: dict[str, str]) -> Sitting:
    if not (row.get("player_id") and row.get("net")):
        raise Fault("unreadable", "this row of the ledger has no `player_id` or no `net`")
    started = row.get("session_start_at", "")
    start = moment_of(started)
    if started and not start:
        raise Fault("unreadable", f"{started[:40]} is not a time as PokerNow writes it")
    buy_in, net = _amount(row.get("buy_in") or "0"), _amount(row["net"])
    return Sitting(row.get("player_nickname", ""), row["player_id"], start, buy_in, net)


def _amount(text: str) -> Money:
    """As a spreadsheet may have spelled it. No ledger has three decimals: 1.500 is 1500."""
    # -5, 5- and (5) are all below zero.
    digits = text.strip("-\u2212()")
    size = money(f"{Decimal(digits):f}") if _EXPONENT.fullmatch(digits) else local_money(digits)
    return size if digits == text else -size


def read(source: Source) -> Summary:
    """The store keeps the text, and derives nothing from it: `handlab ledger` reads it again."""
    summary = Summary("pokernow", source.line, Tournament(""), played=False)
    try:
        sittings(source)
    except Fault as fault:
        summary.fault = fault
    return summary


def split(text: str) -> list[Piece]:
    return [Piece(1, text)]


FORMATS = (
    Format(
        FORMAT,
        "PokerNow",
        start,
        read,
        split,
        markers=lambda: ["player_id", "player id"],
        summary=True,
    ),
)
