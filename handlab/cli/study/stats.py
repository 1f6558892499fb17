"""`handlab stats`."""

import shutil
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from handlab.analysis.filters.names import GROUPS, SPLIT
from handlab.analysis.records import Record, records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, say_notes, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, show, write
from handlab.cli.sheets import Figure, Layout, amount, interval, margin, rate, signed
from handlab.games.catalog import GAMES
from handlab.text.counts import count

if TYPE_CHECKING:
    from handlab.analysis.stats.catalog import Stat

ByOption = Annotated[
    list[str] | None,
    typer.Option(
        "--by",
        metavar="FIELD",
        help=f"A row for each value of: {', '.join(f'`{name}`' for name in GROUPS)}."
        " May be repeated.",
    ),
]

# As a tracker's HUD has them.
SHORT = {"three_bet": "3Bet", "fold_to_three_bet": "F3B", "cbet_flop": "CBet"}
_BLANK = Figure("")
# In a narrower one, money and stats get a table each.
_WIDE_TERMINAL = 125
_MONEY: Layout = {
    "Hands": "hands",
    "Net": amount("net"),
    "bb/100": signed("bb100"),
    "95%": margin("bb100"),
    "EV bb/100": signed("ev_bb100"),
}


@app.command()
@with_filters
def stats(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STAT",
            help="Only these, such as `vpip three_bet`. `handlab explain stats` lists them.",
            show_default=False,
        ),
    ] = None,
    by: ByOption = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every stat in the table, as CSV and JSON have anyway.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Show the hero's stats and win rate, or a player's.

    To see the hands behind a figure, give `handlab hands` the same filters and `--hit STAT` or
    `--missed STAT`.
    """
    from handlab.analysis.filters.groups import group_names
    from handlab.analysis.query.selection import chosen_stats
    from handlab.analysis.stats.catalog import CORE
    from handlab.analysis.stats.tally import stat_tables

    groups = group_names(by)
    brief = format == Format.TABLE and not every
    chosen = chosen_stats(names or (CORE if brief else ()))
    groupings = [groups, None, "game"] if format == Format.TABLE else [groups]
    query = select(store, filters).query
    table, *others = stat_tables(query, groupings, chosen, intervals=True, always_split=True)
    notes = table.attrs["notes"]
    if format != Format.TABLE:
        show(table, format)
        say_notes(notes)
        return

    totals, games = map(records, others)
    # "player" brings "site" with it where there are several.
    groups = [name for name in table.columns if name in GROUPS and name not in SPLIT]
    split = [name for name in SPLIT if name not in group_names(by)]
    keys = [name for name in SPLIT if name not in split] + groups
    for rows in sheets.sections(records(table), split):
        played = {GAMES[row["game"]] for row in _like(games, rows[0], split)}
        shown = [each for each in chosen if names or any(map(each.applies, played))]
        if not keys:
            _write_one(rows[0], shown, headings=every)
            continue
        total = _like(totals, rows[0], split)
        if len(rows) > 1 and len(total) == 1:
            rows.append({**total[0], **dict.fromkeys(keys, ""), keys[0]: "All"})
        write_rows = _write_in_full if names else _write_side_by_side
        write_rows(rows, {sheets.heading(name): name for name in keys}, shown)
    if len(table) and not names and keys:
        notes = [*notes, f"{sheets.FEW_NOTE} Name a stat to see its chances and interval."]
    elif len(table) and not names and not every:
        notes = [*notes, "--all shows every stat, and --by position a row for each seat."]
    say_notes(notes)


def _like(rows: Sequence[Record], model: Record, names: Sequence[str]) -> list[Record]:
    return [row for row in rows if all(row[name] == model[name] for name in names)]


def _write_one(row: Record, shown: Sequence["Stat"], headings: bool) -> None:
    """Down the page, with room for everything."""

    hands = count(row["hands"], "hand")

    def result(label: str, net: str, win_rate: str = "") -> Record:
        return {
            hands: label,
            "Net": amount(net)(row),
            "bb/100": signed(win_rate)(row) if win_rate else _BLANK,
            "95% interval": interval(win_rate, "+z,.1f")(row) if win_rate else _BLANK,
        }

    results = [
        result("Won", "net", "bb100"),
        result("  at showdown", "showdown_net"),
        result("  without showdown", "non_showdown_net"),
        result("All-in adjusted", "ev_net", "ev_bb100"),
    ]
    sheets.write_cells(results)
    for group, members in groupby(shown, lambda stat: stat.group if headings else "Stat"):
        lines = [
            {group: stat.label, **sheets.cells(row, _details(stat, "Value")), "Id": stat.id}
            for stat in members
        ]
        write("")
        sheets.write_cells(lines)


def _write_side_by_side(rows: Sequence[Record], keys: Layout, shown: Sequence["Stat"]) -> None:
    rates = {SHORT.get(stat.id, stat.label): rate(stat.id) for stat in shown}
    if shutil.get_terminal_size().columns >= _WIDE_TERMINAL or not rates:
        sheets.write_table(rows, {**keys, **_MONEY, **rates}, keep=len(keys))
        return
    sheets.write_table(rows, {**keys, **_MONEY}, keep=len(keys))
    write("")
    sheets.write_table(rows, {**keys, **rates}, keep=len(keys))


def _write_in_full(rows: Sequence[Record], keys: Layout, shown: Sequence["Stat"]) -> None:
    """A table for each stat, of the rows that have a chance at it."""
    for number, stat in enumerate(shown):
        if number:
            write("")
        had_chances = [row for row in rows if row[f"{stat.id}_n"] or row[f"{stat.id}_hits"]]
        layout = {**keys, "Hands": "hands", **_details(stat, stat.label)}
        sheets.write_table(had_chances or rows, layout, keep=len(keys))


def _details(stat: "Stat", heading: str) -> Layout:
    places = ".2f" if stat.ratio else ".1f"
    return {
        heading: lambda row: sheets.figure(row[stat.id], places),
        "Hits": f"{stat.id}_hits",
        "Chances": f"{stat.id}_n",
        "95% interval": interval(stat.id, places),
    }
