"""`handlab timezone`."""

from typing import Annotated

import typer

from handlab.cli.app import app
from handlab.cli.options import StoreOption
from handlab.cli.output import say_notes, write


@app.command()
def timezone(
    zone: Annotated[
        str | None,
        typer.Argument(metavar="ZONE", help="Such as `America/New_York`.", show_default=False),
    ] = None,
    store: StoreOption = None,
) -> None:
    """Show or set the time zone that days, hours and shown times follow.

    It is kept in the store, and is UTC until you set it. To say what zone a file's times are in,
    use `handlab import --tz`.
    """
    import handlab

    lab = handlab.open(store)
    if zone is not None:
        lab.set_time_zone(zone)
    write(lab.time_zone)
    say_notes(lab.query.assumed_times())
