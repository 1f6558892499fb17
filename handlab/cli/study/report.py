"""`handlab report` and `handlab plot`."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.keep.importing import print_receipt
from handlab.cli.options import HeroOption, JobsOption, OptionalPaths, StoreOption, TzOption
from handlab.cli.output import Format, say
from handlab.cli.reading import DemoOption, check_reading, read_into
from handlab.model.problem import HandlabError

_PROBLEMS_SHOWN = 5


class ChartName(StrEnum):
    WINNINGS = "winnings"
    POSITIONS = "positions"
    GRID = "grid"
    SESSIONS = "sessions"
    BET_SIZES = "bet-sizes"
    RANGES = "ranges"
    RANGE_GRID = "range-grid"
    BANKROLL = "bankroll"
    STACK = "stack"
    LEDGER = "ledger"


@app.command()
@with_filters
def report(
    paths: OptionalPaths = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("report.html"),
    demo: DemoOption = False,
    anonymize: Annotated[
        bool, typer.Option("--anonymize", help="Replace names, tables, files and ids.")
    ] = False,
    hero: HeroOption = None,
    tz: TzOption = None,
    jobs: JobsOption = None,
    store: StoreOption = None,
    format: Annotated[
        Format, typer.Option("--format", help="As `csv` or `json`, also print the page's receipt.")
    ] = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Make one offline HTML page: results, stats, charts and a replayer.

    With paths, it reads those files and stores nothing. Without, it reports on the store.
    """
    check_reading(paths, demo, hero, tz)
    _check_output(output, paths or [])

    from handlab.display.receipt import chosen_receipt, stored_receipt
    from handlab.display.report.writing import write_report
    from handlab.lab import Lab
    from handlab.store.store import Store

    lab, receipt = Lab(Store.temporary() if paths or demo else Store(store)), None
    if paths or demo:
        owner = filters.pop("owner", ["me"])
        if len(owner) > 1:
            raise HandlabError("files have one owner; to compare several, import them first")
        receipt = read_into(lab, paths, owner=owner[0], hero=hero, tz=tz, jobs=jobs)
        if format == Format.TABLE:
            say(receipt.describe(_PROBLEMS_SHOWN))
        # The page's days must be those that its commands will find in the store. But the files
        # still get their report when the store cannot be read.
        with suppress(HandlabError):
            lab.set_time_zone(Lab(Store(store)).time_zone)
    elif not lab.store.exists:
        raise HandlabError(
            f"there is no store at {lab.store.path}; give the folder that holds your hand"
            " histories, or try --demo"
        )
    lab = lab.where(**filters)
    written = write_report(
        lab, output, anonymize=anonymize, receipt=receipt, paths=paths or (), hero=hero or (), tz=tz
    )
    if format != Format.TABLE:
        print_receipt(
            receipt or chosen_receipt(stored_receipt(lab.query.snapshot()), lab.query), format
        )
    say(f"Wrote {written}")


@app.command()
@with_filters
def plot(
    chart: Annotated[ChartName, typer.Argument(help="Which chart.", show_default=False)],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Ends in `.png` or `.svg`.")
    ],
    unit: Annotated[
        str | None, typer.Option("--unit", metavar="UNIT", help="For winnings: `money` or `bb`.")
    ] = None,
    stat: Annotated[
        str | None,
        typer.Option(
            "--stat", metavar="STAT", help="For the grid: a stat, `net`, `ev_net` or `bb100`."
        ),
    ] = None,
    store: StoreOption = None,
    *,
    filters: Filters,
) -> None:
    """Save a chart as a PNG or SVG picture."""
    if unit and chart != ChartName.WINNINGS:
        raise HandlabError("--unit is only for the winnings chart")
    if stat and chart != ChartName.GRID:
        raise HandlabError("--stat is only for the grid")

    options = {name: value for name, value in (("unit", unit), ("stat", stat)) if value}
    select(store, filters).plot.save(chart, output, **options)
    say(f"Wrote {output}")


def _check_output(output: Path, paths: list[str]) -> None:
    """Before a long import, and so that a slip of the hand cannot cost a history."""
    from handlab.files.outputs import safe_page

    output = safe_page(output, inputs=paths)
    if output.is_dir():
        raise HandlabError(f"{output} is a folder; name a file, such as {output / 'report.html'}")
    if not output.parent.is_dir():
        raise HandlabError(f"cannot write {output}: there is no folder {output.parent}")
