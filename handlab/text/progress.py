"""How far a long job has got, shown on stderr."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from handlab.text.escaping import printable

# Gets what is going on, and the part of the work that is done; None while it waits for the lock.
Progress = Callable[[str, float | None], None]


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress_bar(or_lines: bool = False) -> Iterator[Progress]:
    """A bar on a terminal, gone when the block ends.

    Elsewhere, as in a notebook, only a wait for the lock shows; with `or_lines`, each tenth too.
    """
    if not sys.stderr.isatty():
        yield _in_lines(or_lines)
        return

    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Reading", total=1)

        def show(doing: str, done: float | None) -> None:
            bar.update(task, description=doing, completed=done or 0)

        yield show


def _in_lines(say_tenths: bool) -> Progress:
    tenths = 0

    def show(doing: str, done: float | None) -> None:
        nonlocal tenths
        if done is None:
            say(f"{doing}...")
        elif say_tenths and tenths < int(10 * done) < 10:
            tenths = int(10 * done)
            say(f"{done:.0%}: {doing}")

    return show
