"""`handlab explain`."""

from itertools import groupby
from typing import Annotated

import typer

from handlab.cli import sheets
from handlab.cli.app import app
from handlab.cli.options import FormatOption
from handlab.cli.output import Format, say, show_rows, write


@app.command()
def explain(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WORD",
            help="Such as `vpip` or `bad beat`; or a list: `stats`, `words`, `filters`, `groups`.",
            show_default=False,
        ),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Define a stat, a filter or a players' word."""
    from handlab.analysis import glossary

    asked = " ".join(words or ())
    found = glossary.explain(asked) if asked else list(glossary.entries())
    sections = groupby(found, lambda entry: entry.section)
    if format != Format.TABLE:
        show_rows(glossary.Entry._fields, found, format)
    elif not asked:
        for section, entries in sections:
            sheets.write_prose([f"{section}: {', '.join(each.name for each in entries)}", ""])
        say("`handlab explain WORD` defines any of these.")
    elif asked.lower() in glossary.TOPICS:
        for number, (section, entries) in enumerate(sections):
            if number:
                write("")
            sheets.write_cells([{section: each.name, "Meaning": each.meaning} for each in entries])
    else:
        for entry in found:
            name = entry.flag if entry.topic in ("filters", "groups") else entry.name
            sheets.write_prose([f"{name}: {entry.meaning}"])
            if entry.flag and name != entry.flag:
                sheets.write_prose([f"  Its hands: {entry.flag}"])
