"""`handlab problems`, `verify`, `rebuild` and `remove`: looking after the store."""

import sys
from typing import Annotated

import typer

import handlab
from handlab.cli.app import app
from handlab.cli.keep.importing import SchedulerOption, print_receipt, working
from handlab.cli.options import FormatOption, JobsOption, StoreOption
from handlab.cli.output import Format, say, show_rows, write
from handlab.model.problem import HandlabError, Problem
from handlab.text.counts import count
from handlab.text.escaping import printable
from handlab.text.progress import progress_bar


@app.command()
def problems(
    owner: Annotated[str | None, typer.Option(metavar="NAME", help="Only this owner's.")] = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the stored hands that are left out of stats, and the files that had none."""
    source = handlab.open(store).store.require()
    snapshot = source.snapshot()
    if owner is not None:
        snapshot = snapshot.of([source.known_owner(owner)])
    table = snapshot.problems().sort_by([(name, "ascending") for name in ("owner", "file", "line")])
    rows = (row for batch in table.to_batches(10_000) for row in batch.to_pylist())
    if format != Format.TABLE:
        show_rows(table.column_names, (list(row.values()) for row in rows), format)
        return
    several = len(snapshot.owners) > 1
    for row in rows:
        problem = Problem(row["file"], row["line"], row["kind"], row["message"])
        write(printable(f"{problem} ({row['owner']})" if several else str(problem)))
    if not len(table):
        say("No problems.")


@app.command()
def verify(store: StoreOption = None, format: FormatOption = Format.TABLE) -> None:
    """Check each of the store's files against its checksum.

    Exits with 1, naming the files, if any is damaged or missing.
    """
    from handlab.store.store import Store

    source = Store(store)
    found = source.verify()
    if format != Format.TABLE:
        show_rows(["file", "state", "derived"], found, format)
    else:
        write("\n".join(f"{each.file}: {each.state}" for each in found) or "The store is whole.")
    if not found:
        return
    if all(each.derived for each in found):
        say("Nothing is lost: `handlab rebuild` makes these again from the record.")
    else:
        say(
            "Not all of this can be made again. Restore it from a backup, or run"
            " `handlab rebuild --salvage` and then import your files again."
        )
    raise typer.Exit(1)


@app.command()
def rebuild(
    salvage: Annotated[
        bool,
        typer.Option("--salvage", help="If the record itself is damaged, keep what is readable."),
    ] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Read every stored hand again from its original text.

    This mends damaged tables, brings a store up to date after an upgrade, and rescues hands that
    an older release could not read. Notes and tags are kept.
    """
    from handlab import importing
    from handlab.store.store import Store

    with working(jobs, scheduler) as means, progress_bar() as progress:
        receipt = importing.rebuild(Store(store), salvage=salvage, progress=progress, **means)
    print_receipt(receipt, format)


@app.command()
def remove(
    owner: Annotated[str, typer.Argument(metavar="OWNER", help="As given to `import --owner`.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    store: StoreOption = None,
) -> None:
    """Delete an owner from the store, with all their hands and notes.

    Their original files are not touched.
    """
    from handlab.store.store import Store

    target = Store(store).require()
    target.known_owner(owner)
    if not yes:
        if not sys.stdin.isatty():
            raise HandlabError("removing an owner cannot be undone; add --yes to go ahead")
        if not typer.confirm(f"Delete all hands and notes of {owner} for good?", err=True):
            raise typer.Exit(1)
    say(f"Removed {owner}, with {count(target.remove(owner), 'hand')}.")
