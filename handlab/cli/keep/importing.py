"""`handlab import` and `handlab check`.

They call what `Lab` calls, and not `Lab`: loading pandas takes longer than importing a session.
"""

import contextlib
import json
import sys
import time
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handlab.cli.app import app
from handlab.cli.options import FormatOption, HeroOption, JobsOption, Paths, StoreOption, TzOption
from handlab.cli.output import Format, say, show_rows, write, write_json
from handlab.model.problem import HandlabError
from handlab.text.counts import count
from handlab.text.escaping import printable
from handlab.text.progress import progress_bar

if TYPE_CHECKING:
    from handlab.importing import Receipt

_PROBLEMS_SHOWN = 20

SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Parse on this Dask cluster. Needs the `cluster` extra."),
]


@app.command("import")
def import_(
    paths: Paths,
    owner: Annotated[
        str, typer.Option(metavar="NAME", help="Whose files these are, such as a student's name.")
    ] = "me",
    hero: HeroOption = None,
    tz: TzOption = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on importing new hands as you play, until Ctrl-C.")
    ] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    store: StoreOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Add hand histories to the store, and print the receipt.

    Every hand is replayed under the rules and gets a verdict. Importing the same files again is
    quick and adds nothing twice. If an import is stopped, the store stays as it was.
    """
    from handlab import importing
    from handlab.store.store import Store

    if watch and format == Format.CSV:
        raise HandlabError("--watch prints a table or JSON, not CSV")
    with working(jobs, scheduler) as means:
        with progress_bar() as progress:
            options = {"owner": owner, "hero": hero, "tz": tz, "progress": progress, **means}
            if watch:
                rounds = importing.watch(Store(store), paths, **options)
                receipt = next(rounds)
            else:
                receipt = importing.add(Store(store), paths, **options)
        if watch:
            _follow(receipt, rounds, format)
        else:
            print_receipt(receipt, format)


@app.command()
def check(
    paths: Paths,
    hero: HeroOption = None,
    tz: TzOption = None,
    jobs: JobsOption = None,
    # Taken, and never opened, so that a command line for `import` can be tried out as it stands.
    store: Annotated[Path | None, typer.Option(hidden=True)] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Replay hand histories and list every problem, storing nothing.

    Exits with 1 if there is a problem.
    """
    from handlab import importing

    with working(jobs) as means, progress_bar() as progress:
        receipt = importing.check(paths, hero=hero, tz=tz, progress=progress, **means)
    print_receipt(receipt, format, most=None)
    if receipt.problems:
        raise typer.Exit(1)


@contextlib.contextmanager
def working(jobs: int | None, scheduler: str | None = None) -> Iterator[dict[str, Any]]:
    """Readies this process for an import. Yields the arguments that say where it runs."""
    from handlab.importing import workers

    workers.tune_process()
    if scheduler:
        with workers.cluster(scheduler) as (executor, threads):
            yield {"jobs": jobs or threads, "executor": executor}
    else:
        yield {"jobs": jobs}


def print_receipt(receipt: "Receipt", format: Format, most: int | None = _PROBLEMS_SHOWN) -> None:
    """As CSV, the problems are the data and the counts are a message."""
    if format == Format.JSON:
        write_json(receipt.to_dict())
        for hint in receipt.hints():
            say(hint)
    elif format == Format.CSV:
        show_rows(["file", "line", "kind", "message"], map(astuple, receipt.problems), format)
        say(receipt.tally())
    else:
        write(receipt.describe(most))
        if most and len(receipt.problems) > most:
            say("`handlab problems` lists them all.")


def _follow(first: "Receipt", rounds: Iterator["Receipt"], format: Format) -> None:
    """Ctrl-C is the ordinary way to stop. As JSON, each receipt is one line."""
    with contextlib.suppress(KeyboardInterrupt):
        write(json.dumps(first.to_dict()) if format == Format.JSON else str(first))
        sys.stdout.flush()
        say("Watching for new hands. Press Ctrl-C to stop.")
        for receipt in rounds:
            if format == Format.JSON:
                write(json.dumps(receipt.to_dict()))
            else:
                # The room is most likely still writing a hand that is cut off, or an empty file.
                if hands := sum(receipt.verdicts.values()) - receipt.verdicts.get("incomplete", 0):
                    write(f"{time.strftime('%H:%M:%S')}  {count(hands, 'hand')}")
                for problem in receipt.problems:
                    if problem.kind not in ("incomplete", "no_hands"):
                        write(printable(str(problem)))
            sys.stdout.flush()
