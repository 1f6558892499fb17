"""`handlab problems`, `verify`, `rebuild` and `remove`: looking after the store."""

import sys
from typing import Annotated

import typer

import handlab
from handlab.cli.app import app
from handlab.cli.keep.importing import SchedulerOption, print_receipt, working
from handlab.cli.options import FormatOption, JobsOption, StoreOption
from handlab.cli.output import Format, say, show, write
from handlab.model.problem import HandlabError, Problem
from handlab.text.escaping import printable
from handlab.text.progress import progress_bar


@app.command()
def problems(
    owner: Annotated[str | None, typer.Option(metavar="NAME", help="Only this owner's.")] = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the stored hands that are left out of stats, and the files that had none."""
    lab = handlab.open(store)
    lab.store.require()
    if owner is not None:
        lab = lab.where(owner=lab.store.known_owner(owner))
    table = lab.problems
    if format != Format.TABLE:
        show(table, format)
        return
    several = owner is None and len(lab.store.owners()) > 1
    for row in table.to_dict("records"):
        problem = Problem(row["file"], row["line"], row["kind"], row["message"])
        write(printable(f"{problem} ({row['owner']})" if several else str(problem)))
    if table.empty:
        say("No problems.")


@app.command()
def verify(store: StoreOption = None, format: FormatOption = Format.TABLE) -> None:
    """Check each of the store's files against its checksum.

    Exits with 1, naming the files, if any is damaged, missing or not listed in the manifest.
    """
    found = handlab.open(store).verify()
    if format != Format.TABLE:
        show(found, format)
    else:
        write(
            "\n".join(found["file"] + ": " + found["state"])
            if len(found)
            else "The store is whole."
        )
    if len(found):
        say("\n".join(found.attrs["notes"]))
        raise typer.Exit(1)


@app.command()
def rebuild(
    salvage: Annotated[
        bool,
        typer.Option(
            "--salvage",
            help="Keep what is readable of a damaged record, and take in unlisted files.",
        ),
    ] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Read every stored hand again from its original text.

    This mends damaged tables, and rescues hands that an older release could not read. Notes and
    tags are kept.
    """
    from handlab import importing
    from handlab.store.store import Store

    with working(jobs, scheduler) as means, progress_bar() as progress:
        receipt = importing.rebuild(Store(store), salvage=salvage, progress=progress, **means)
    print_receipt(receipt, format)


@app.command()
def remove(
    owner: Annotated[str, typer.Argument(metavar="OWNER", help="As given to `import --owner`.")],
    file: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Only the hands from this file, folder or zip."),
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Only this hand; with `--file`, only that copy of it."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    store: StoreOption = None,
) -> None:
    """Delete an owner from the store with all their hands and notes, or only some of their hands.

    It says how many first. The original files are not touched.
    """
    lab = handlab.open(store)
    removal = lab.would_remove(owner, file=file, hand=hand)
    what = f"{removal} of {owner}'s" if file or hand else f"{owner}, with {removal}"
    for remark in removal.remarks:
        say(remark)
    if not yes:
        if not sys.stdin.isatty():
            raise HandlabError(
                f"this would remove {what}, and cannot be undone; add --yes to go ahead"
            )
        if not typer.confirm(printable(f"Remove {what}, for good?"), err=True):
            raise typer.Exit(1)
    lab.remove(owner, file=file, hand=hand)
    say(f"Removed {what}.")
