"""`handlab roster` and `handlab students`."""

from pathlib import Path
from typing import Annotated

import typer

from handlab.analysis.records import Record, records
from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.filters import Filters, say_notes, select, with_filters
from handlab.cli.keep.importing import working
from handlab.cli.options import FormatOption, JobsOption, StoreOption
from handlab.cli.output import Format, say, show, write
from handlab.cli.progress import progress_bar
from handlab.cli.study.stats import SHORT
from handlab.games.catalog import GAMES
from handlab.model.problem import HandlabError

_RECEIPT = {
    "Student": "owner",
    **{sheets.heading(name): name for name in ("files", "found", "new", "duplicates")},
    **{sheets.heading(name): name for name in ("left_out", "problems")},
}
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
    from handlab.coaching.roster import add_roster
    from handlab.store.store import Store

    heroes: dict[str, list[str]] = {}
    for student, name in _pairs("--hero", "NAME", hero):
        heroes.setdefault(student, []).append(name)
    zones = tz[0] if tz and len(tz) == 1 and "=" not in tz[0] else dict(_pairs("--tz", "ZONE", tz))
    with working(jobs) as means, progress_bar() as progress:
        table = add_roster(Store(store), folder, hero=heroes, tz=zones, progress=progress, **means)
    rows = records(table)
    if format == Format.TABLE:
        sheets.write_table(rows, _RECEIPT)
    else:
        show(table, format)
    errors = [f"{row['owner']}: {row['error']}" for row in rows if row["error"]]
    say_notes([*errors, *table.attrs["notes"]])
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
    from handlab.analysis.query.selection import chosen_stats
    from handlab.coaching.roster import student_table

    if anonymize and not reports:
        raise HandlabError("--anonymize is for the reports; add --reports DIR")
    selection = select(store, filters)
    asked = names or (_USUAL_STATS if format == Format.TABLE else ())
    table = student_table(selection.query, asked, always_split=True)
    notes = table.attrs["notes"]
    if format != Format.TABLE:
        show(table, format)
    elif len(table):
        layout: sheets.Layout = {
            "Student": "owner",
            "Hands": "hands",
            "bb/100": sheets.signed("bb100"),
            "95%": sheets.margin("bb100"),
            **{
                SHORT.get(each.id, each.label): sheets.rate(each.id) for each in chosen_stats(asked)
            },
        }
        _write_by_game(records(table), layout)
        notes = [*notes, sheets.FEW_NOTE]
    say_notes(notes)
    if reports:
        from handlab.display.report.per_student import write_reports

        for owner, path in write_reports(selection, reports, anonymize=anonymize).items():
            say(f"Wrote {path}" + f" for {owner}" * anonymize)


def _write_by_game(rows: list[Record], layout: sheets.Layout) -> None:
    games: dict[str, list[Record]] = {}
    for row in rows:
        kind = sheets.title(row, with_owner=False, split=["kind"])
        games.setdefault(f"{row['limit']} {GAMES[row['game']].name}, {kind}", []).append(row)
    for number, (game, players) in enumerate(games.items()):
        write("\n" * bool(number) + game)
        twice = len({row["owner"] for row in players}) < len(players)
        keys = {"Student": "owner", "Currency": "currency"} if twice else {}
        sheets.write_table(players, {**keys, **layout})


def _pairs(flag: str, what: str, given: list[str] | None) -> list[tuple[str, str]]:
    pairs = [each.partition("=")[::2] for each in given or ()]
    for student, value in pairs:
        if not value:
            raise HandlabError(f"{flag} takes STUDENT={what}, to say whose {student!r} is")
    return pairs
