"""`handlab review`."""

import webbrowser
from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.options import HeroOption, JobsOption, OptionalPaths, StoreOption, TzOption
from handlab.cli.output import say
from handlab.cli.reading import DemoOption, check_reading, read_into

# How long a save waits for an import that holds the store, before the page says that it is busy.
_PATIENCE_SECONDS = 3


@app.command()
def review(
    paths: OptionalPaths = None,
    demo: DemoOption = False,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8652, or any that is free."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    hero: HeroOption = None,
    tz: TzOption = None,
    jobs: JobsOption = None,
    store: StoreOption = None,
) -> None:
    """Review in the browser: filter, open a figure's hands, replay, tag and go on.

    Without paths, it opens the store. With paths, it reads those files and keeps nothing, unless
    `--store` names a store to add them to. Only this computer can reach the pages.
    """
    check_reading(paths, demo, hero, tz)

    from handlab.lab import Lab
    from handlab.store.store import Store
    from handlab.web.desk import Desk
    from handlab.web.server import Server

    temporary = demo or bool(paths and not store)
    lab = Lab(Store.temporary() if temporary else Store(store, patience=_PATIENCE_SECONDS))
    flags = ["--store", str(lab.store.path)] if store or temporary else []
    # Before a long import, so that a taken port is refused at once.
    server = Server(Desk(lab, keeps_notes=not temporary, store_flags=flags), port)
    if paths or demo:
        say(read_into(lab, paths, hero=hero, tz=tz, jobs=jobs).describe(5))
    # Any upgrade shows its progress here, and not as a page that hangs.
    lab.store.snapshot()
    print(server.address, flush=True)
    if temporary:
        say("These hands are in no store, so notes and tags will not be kept.")
    say("Ctrl-C stops the pages.")
    if not no_browser:
        webbrowser.open(server.address)
    server.run()
