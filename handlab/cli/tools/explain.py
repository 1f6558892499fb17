"""`handlab explain`."""

from itertools import groupby
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.options import FormatOption
from handlab.cli.output import (
    Format,
    say,
    show_rows,
    write_blocks,
    write_prose,
)
from handlab.display import tables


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
            write_prose([f"{section}: {', '.join(each.name for each in entries)}", ""])
        say("`handlab explain WORD` defines any of these.")
    elif asked.lower() in glossary.TOPICS:
        write_blocks(
            tables.table_of(
                [tables.text(section, "name"), tables.text("Meaning", "meaning", look="prose")],
                (each._asdict() for each in entries),
            )
            for section, entries in sections
        )
    else:
        for entry in found:
            name = entry.flag if entry.topic in ("filters", "groups") else entry.name
            write_prose([f"{name}: {entry.meaning}"])
            if entry.flag and name != entry.flag:
                write_prose([f"  Its hands: {entry.flag}"])
