"""`handlab hands`, `sessions`, `players`, `rake` and `swings`."""

from enum import StrEnum
from pathlib import PurePath
from typing import Annotated

import typer

from handlab.analysis.filters.names import SPLIT
from handlab.analysis.records import Record, records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, say_notes, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, show, write
from handlab.cli.sheets import Cell, Figure, amount, figure, rate, signed
from handlab.cli.study.stats import SHORT, ByOption
from handlab.games.catalog import GAMES
from handlab.model.cards import RANKS

_ROWS_IN_A_TABLE = 30

TopOption = Annotated[
    int | None,
    typer.Option(
        "--top",
        metavar="N",
        min=1,
        help=f"Only so many rows. By default {_ROWS_IN_A_TABLE} in a table, else all.",
    ),
]


class Sort(StrEnum):
    TIME = "time"
    WON = "won"
    LOST = "lost"
    POT = "pot"


def _rows_wanted(top: int | None, format: Format) -> int | None:
    return top or (_ROWS_IN_A_TABLE if format == Format.TABLE else None)


@app.command()
@with_filters
def hands(
    sort: Annotated[
        Sort, typer.Option(help="The latest hands, or the largest in big blinds.")
    ] = Sort.TIME,
    top: TopOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List hands. `handlab show ID` then plays one through.

    In the Line column f is a fold, x a check, c a call, b a bet and r a raise, with / between
    streets.
    """
    from handlab.analysis.views.results import listing

    most = _rows_wanted(top, format)
    table = listing(select(store, filters).query, sort, most)
    notes = table.attrs["notes"]
    if format != Format.TABLE:
        show(table, format)
    elif rows := records(table):
        sheets.write_table(rows, _hand_layout(rows))
        if len(rows) == most and not top:
            which = "latest" if sort == Sort.TIME else "first"
            notes = [*notes, f"These are the {which} {most}; --top N shows more."]
    say_notes(notes)


def _hand_layout(rows: list[Record]) -> dict[str, Cell]:
    """Whatever is the same in every row, or missing from all, takes no room."""

    def varies(name: str) -> bool:
        return len({row[name] for row in rows}) > 1

    def known(name: str) -> bool:
        return any(row[name] is not None for row in rows)

    # Where ids are shared or missing, only the key will do for `handlab show`.
    ids = {row["hand_key"]: row["hand_id"] for row in rows}
    by_id = len(set(ids.values()) - {None}) == len(ids)
    offered: list[tuple[str, Cell, bool]] = [
        ("Hand", "hand_id" if by_id else "hand_key", True),
        ("Date", lambda row: row["time"] and f"{row['time']:%Y-%m-%d}", known("time")),
        ("Owner", "owner", varies("owner")),
        ("Player", "player", varies("player")),
        ("Game", "game", varies("game")),
        ("Pos", "position", known("position")),
        ("Cards", _hole_cards, known("cards")),
        ("Board", lambda row: row["board"] and row["board"].replace(" ", ""), known("board")),
        ("Line", "betting_line", known("betting_line")),
        ("Net", amount("net"), known("net")),
        ("bb", signed("net_bb"), known("net_bb")),
        ("Pot", amount("pot", sign=""), known("pot") and not known("net")),
        (
            "Where",
            lambda row: f"{PurePath(row['file'] or '').name}:{row['line']}",
            not known("pot"),
        ),
        ("Verdict", "verdict", any(row["verdict"] != "verified" for row in rows)),
    ]
    return {heading: cell for heading, cell, wanted in offered if wanted}


def _hole_cards(row: Record) -> str | None:
    """The highest first, but in stud as they were dealt."""
    cards = (row["cards"] or "").split()
    if cards and GAMES[row["game"]].family in ("flop", "draw"):
        cards.sort(key=lambda card: -RANKS.find(card[0]))
    return "".join(cards) or None


@app.command()
@with_filters
def sessions(
    top: TopOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List sessions, across all tables, with their length and result.

    Any command that takes filters takes a session's number, or `--session last`.
    """
    table = select(store, filters).sessions()
    notes = ["Times are in UTC."]
    if (most := _rows_wanted(top, format)) and len(table) > most:
        notes.append(f"These are the latest {most} of {len(table):,}; --top N shows more.")
        table = table.loc[table["start"].nlargest(most, keep="last").index.sort_values()]
    layout: dict[str, Cell] = {
        "No.": "session",
        "Start": "start",
        "Length": lambda row: Figure("{}:{:02}".format(*divmod(round(row["minutes"]), 60))),
        **({"Tables": "tables"} if table["tables"].notna().any() else {}),
        "Hands": "hands",
        "/hour": lambda row: figure(row["hands_per_hour"], ",.0f"),
        "Net": amount("net"),
        "EV": amount("ev_net"),
        "bb/100": signed("bb100"),
    }
    sheets.write_result(table, format, layout, *notes)


@app.command()
@with_filters
def players(
    min_hands: Annotated[
        int, typer.Option(metavar="N", min=1, help="Only those seen in so many hands.")
    ] = 1,
    top: TopOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List opponents with their stats and type, most hands first.

    Seats that a room keeps anonymous count as one player, the pool. Filters such as `--position`
    are about the opponent.
    """
    table = select(store, filters).players(min_hands=min_hands)
    notes = [sheets.FEW_NOTE + " `handlab explain type` defines the types."]
    if (most := _rows_wanted(top, format)) and len(table) > most:
        notes.append(f"These are the first {most} of {len(table):,}; --top N shows more.")
        table = table.head(most)
    layout: dict[str, Cell] = {
        "Player": "player",
        **({"Room": "site"} if table["site"].nunique() > 1 else {}),
        "Hands": "hands",
        "VPIP": rate("vpip", ".0f"),
        "PFR": rate("pfr", ".0f"),
        SHORT["three_bet"]: rate("three_bet"),
        "AF": rate("af"),
        "Net": amount("net"),
        "Type": "type",
    }
    sheets.write_result(table, format, layout, *notes)


@app.command()
@with_filters
def rake(
    by: ByOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Show the rake paid. Results everywhere are already net of it.

    Weighted shares each pot's rake by chips put in, dealt shares it evenly, and taken charges it
    to the winners. Fees are jackpot and other drops, weighted.
    """
    table = select(store, filters).rake(by=by)
    groups = table.columns[: table.columns.get_loc("hands")]
    layout: dict[str, Cell] = {
        **{sheets.heading(name): name for name in groups if name not in SPLIT},
        "Hands": "hands",
        **{
            sheets.heading(name): amount(name, "")
            for name in ("weighted", "dealt", "taken", "fees")
        },
        "bb/100": lambda row: figure(row["rake_bb100"]),
        "Net": amount("net"),
    }
    sheets.write_result(table, format, layout, "bb/100 is the weighted rake and the fees together.")


@app.command()
@with_filters
def downswings(
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many to list.")] = 5,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """List the deepest falls from a peak, and how long each took to win back."""
    layout: dict[str, Cell] = {
        "Depth, bb": lambda row: figure(row["depth_bb"], ",.0f"),
        "Net": amount("net"),
        "EV": amount("ev_net"),
        "Hands": "hands",
        "From": lambda row: row["start"] and row["start"].date(),
        "To": lambda row: row["bottom"] and row["bottom"].date(),
        "Won back in": lambda row: Figure(
            "not yet" if row["hands_to_recover"] is None else f"{row['hands_to_recover']:,} hands"
        ),
    }
    sheets.write_result(select(store, filters).downswings(top=top), format, layout)


@app.command()
@with_filters
def swings(
    store: StoreOption = None, format: FormatOption = Format.TABLE, *, filters: Filters
) -> None:
    """Say what the sample shows of the true win rate, and how rough the ride has been."""
    from handlab.analysis.views.swings import reading

    table = select(store, filters).swings()
    if format != Format.TABLE:
        show(table, format)
    else:
        for (row,) in sheets.sections(records(table)):
            _write_win_rates(row)
            write("")
            sheets.write_prose(reading(row))
    say_notes(table.attrs["notes"])


def _write_win_rates(row: Record) -> None:
    lines = [
        {
            f"{row['hands']:,} hands": label,
            "bb/100": signed(f"{prefix}bb100")(row),
            "95% interval": sheets.interval(f"{prefix}bb100", "+z,.1f")(row),
            "Std dev, bb/100": figure(row[f"{prefix}sd100"]),
        }
        for label, prefix in (("Won", ""), ("All-in adjusted", "ev_"))
    ]
    sheets.write_cells(lines)
