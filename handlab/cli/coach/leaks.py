"""`handlab leaks`."""

import shutil
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from handlab.analysis.records import Record, records
from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.options import FormatOption, StoreOption, store_flag
from handlab.cli.output import Format, say_notes, show, write, write_blocks
from handlab.display import tables
from handlab.text.counts import count

_FINDINGS_SHOWN = 5
_TO_A_LESSON = (
    "Give a finding's flags to `handlab lesson`, or keep its hands with `handlab note --tag NAME`."
)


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
    whole_pool: Annotated[
        bool,
        typer.Option("--whole-pool", help="Compare with everyone, not only the tight-aggressive."),
    ] = False,
    every: Annotated[
        bool, typer.Option("--all", help="Every finding, and a table of all that was compared.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Find plays that lose against folding, and habits that differ from a baseline.

    Losing plays come first, by their cost in bb/100. The baseline is the tight-aggressive players
    of the pool where the room lets us tell them, and else the whole pool, matched on game, table
    size, position and depth. The false discovery rate is 5%.
    """
    from handlab.display.layouts import leaks as layout

    table = select(store, filters).leaks(
        *names or (), against=against, targets=targets, by=by, whole_pool=whole_pool
    )
    notes = table.attrs["notes"]
    if format != Format.TABLE:
        show(table, format)
    else:
        notes = notes + [_TO_A_LESSON] * bool(table["finding"].count())
        for owner, rows in tables.sections(records(table), ["owner"]):
            if owner:
                write(f"\n{owner}")
            if verdict := layout.nothing_found(rows):
                write(verdict)
            _write_findings([row for row in rows if row["finding"]], every, store)
            write_blocks(layout.compared(rows) if every else ())
    say_notes(notes)


def _write_findings(findings: list[Record], every: bool, store: Path | None) -> None:
    shown = (
        findings if every else [row for row in findings if not row["harmless"]][:_FINDINGS_SHOWN]
    )
    width = min(shutil.get_terminal_size().columns, 100)
    for number, row in enumerate(shown, 1):
        indent = " " * len(f"{number}. ")
        text = f"{number}. {row['finding']}"
        write(textwrap.fill(text, width, subsequent_indent=indent, break_on_hyphens=False))
        write(f"{indent}Examples: {', '.join(row['examples'])}")
        write(f"{indent}handlab hands {row['flags']}{store_flag(store)}\n")
    if more := findings[len(shown) :]:
        which = "that need be no fault" if more[0]["harmless"] else "smaller"
        rest = f"... and {len(more)}" if shown else count(len(more), "difference")
        write(f"{rest} {which}; --all shows them.")
