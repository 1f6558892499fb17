"""For `report` and `review`, which can start from files or simulated hands instead of the store."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handlab.cli.keep.importing import working
from handlab.model.problem import HandlabError
from handlab.text.progress import progress_bar

if TYPE_CHECKING:
    from handlab.importing import Receipt
    from handlab.lab import Lab

DemoOption = Annotated[
    bool, typer.Option("--demo", help="Use simulated hands, to see what you get.")
]


def check_reading(
    paths: list[str] | None, demo: bool, hero: list[str] | None, tz: str | None
) -> None:
    if demo and paths:
        raise HandlabError("--demo makes its own hands; give either it or paths")
    if (hero or tz) and not paths:
        raise HandlabError("--hero and --tz are for reading files; give paths, or use --player")


def read_into(
    lab: "Lab",
    paths: list[str] | None,
    *,
    owner: str = "me",
    hero: list[str] | None,
    tz: str | None,
    jobs: int | None,
) -> "Receipt":
    """Add the files to the lab's store, or with no paths the demo's simulated hands."""
    if not paths:
        from handlab.simulation.demo import demo_text

        with tempfile.TemporaryDirectory(prefix="handlab-") as folder:
            file = Path(folder, "simulated.txt")
            file.write_text(demo_text(), encoding="utf-8")
            return read_into(lab, [str(file)], owner=owner, hero=hero, tz=tz, jobs=jobs)
    with working(jobs) as means, progress_bar() as progress:
        return lab.add(paths, owner=owner, hero=hero, tz=tz, progress=progress, **means)
