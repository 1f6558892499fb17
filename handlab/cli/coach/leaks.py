"""`handlab leaks`."""

import shlex
import shutil
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from handlab.analysis.records import Record, records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, say_notes, select, with_filters
from handlab.cli.options import FormatOption, StoreOption
from handlab.cli.output import Format, show, write
from handlab.cli.sheets import Figure

_FINDINGS_SHOWN = 5


@app.command()
@with_filters
def leaks(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STAT",
            help="Only these, such as `three_bet cbet_flop`. Fewer tests need fewer hands.",
            show_default=False,
        ),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Compare with this student or player, not the pool."),
    ] = None,
    targets: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Compare with the targets in your file.")
    ] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD",
            help="Test each `position`, `effective_stack`, `dealt_in` or `stakes` on its own.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every finding, and a table of all that was compared.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Find where a player differs from a baseline by more than chance.

    The baseline is the pool in their own hands, matched on game, table size, position and depth.
    Findings are ranked by how many decisions they touch, at a false discovery rate of 5%.
    """
    from handlab.coaching.leaks.findings import leaks as find_leaks

    query = select(store, filters).query
    table = find_leaks(query, names or (), against=against, targets=targets, by=by)
    notes = table.attrs["notes"]
    if format != Format.TABLE:
        show(table, format)
        say_notes(notes)
        return

    store_flag = f" --store {shlex.quote(str(store))}" if store else ""
    for rows in sheets.sections(records(table), ["owner"]):
        findings = [row for row in rows if row["finding"]]
        shown = findings if every else findings[:_FINDINGS_SHOWN]
        for number, row in enumerate(shown, 1):
            _write_finding(number, row, store_flag)
        if more := len(findings) - len(shown):
            write(f"... and {more} smaller; --all shows them.")
        elif not findings:
            tested = any(row["answer"] == "close" for row in rows)
            write("No clear difference." if tested else "No finding: too few hands to compare.")
        if every:
            _write_all(rows)
    say_notes(notes)


def _write_finding(number: int, row: Record, store_flag: str) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    indent = " " * len(f"{number}. ")
    text = f"{number}. {row['finding']}"
    write(textwrap.fill(text, width, subsequent_indent=indent, break_on_hyphens=False))
    write(f"{indent}Examples: {', '.join(row['examples'])}")
    write(f"{indent}handlab hands {row['flags']}{store_flag}\n")


def _write_all(rows: list[Record]) -> None:
    from handlab.analysis.stats.catalog import STATS

    layout: sheets.Layout = {
        "Spot": lambda row: ", ".join(filter(None, (STATS[row["stat"]].label, row["spot"]))),
        "Chances": "chances",
        "Rate": lambda row: sheets.figure(row["rate"]),
        "Baseline": lambda row: (
            Figure(row["target"]) if row["target"] else sheets.figure(row["baseline"])
        ),
        "Gap, 95%": sheets.interval("difference", "+z.0f"),
        "Answer": "answer",
    }
    sheets.write_table(rows, layout)
