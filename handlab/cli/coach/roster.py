"""`handlab roster` and `handlab students`."""

from pathlib import Path
from typing import Annotated

import typer

from handlab.analysis.records import records
from handlab.cli.app import app
from handlab.cli.filters import Filters, select, with_filters
from handlab.cli.keep.importing import working
from handlab.cli.options import FormatOption, JobsOption, StoreOption
from handlab.cli.output import Format, say, show_result
from handlab.display.tables import FEW_NOTE
from handlab.model.problem import HandlabError
from handlab.text.progress import progress_bar

# As many as fit a terminal of 80 columns.
_USUAL_STATS = ("vpip", "pfr", "three_bet", "fold_to_three_bet", "cbet_flop", "wtsd")


@app.command()
def roster(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="FOLDER", help="Holds a folder or zip for each student, named after them."
        ),
    ],
    hero: Annotated[
        list[str] | None,
        typer.Option(
            metavar="STUDENT=NAME",
            help="A student's screen name, for files that do not mark their seat. May be repeated.",
        ),
    ] = None,
    tz: Annotated[
        list[str] | None,
        typer.Option(
            metavar="STUDENT=ZONE",
            help="The zone of a student's times that name none; or `ZONE` alone, for everyone.",
        ),
    ] = None,
    jobs: JobsOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Import every student's files, each under their own name.

    Run it again whenever they send more: nothing is added twice, and `--hero` and `--tz` are
    remembered. Exits with 1 if a student's files could not be imported.
    """
    import handlab
    from handlab.display.layouts import coaching

    heroes: dict[str, list[str]] = {}
    for student, name in _pairs("--hero", "NAME", hero):
        heroes.setdefault(student, []).append(name)
    zones = tz[0] if tz and len(tz) == 1 and "=" not in tz[0] else dict(_pairs("--tz", "ZONE", tz))
    with working(jobs) as means, progress_bar() as progress:
        table = handlab.open(store).roster(
            folder, hero=heroes, tz=zones, progress=progress, **means
        )
    errors = [f"{row['owner']}: {row['error']}" for row in records(table) if row["error"]]
    table.attrs["notes"] = [*errors, *table.attrs["notes"]]
    show_result(table, format, coaching.roster)
    if errors:
        raise typer.Exit(1)


@app.command()
@with_filters
def students(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STAT",
            help="These stats instead of the usual. `handlab explain stats` lists them.",
            show_default=False,
        ),
    ] = None,
    reports: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also write each student's report into this folder."),
    ] = None,
    anonymize: Annotated[
        bool, typer.Option("--anonymize", help="In the reports, replace names, tables and ids.")
    ] = False,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
    *,
    filters: Filters,
) -> None:
    """Compare your students in one table, and write a report for each."""
    from handlab.display.layouts import coaching

    if anonymize and not reports:
        raise HandlabError("--anonymize is for the reports; add --reports DIR")
    lab = select(store, filters)
    asked = names or (_USUAL_STATS if format == Format.TABLE else ())
    show_result(lab.students(*asked, intervals=True), format, coaching.students, FEW_NOTE)
    if reports:
        for owner, path in lab.reports(reports, anonymize=anonymize).items():
            say(f"Wrote {path}" + f" for {owner}" * anonymize)


def _pairs(flag: str, what: str, given: list[str] | None) -> list[tuple[str, str]]:
    pairs = [each.partition("=")[::2] for each in given or ()]
    for student, value in pairs:
        if not value:
            raise HandlabError(f"{flag} takes STUDENT={what}, to say whose {student!r} is")
    return pairs
