"""Long work that a page starts, and then asks about: an import, or solving push/fold tables."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from handlab.model.problem import HandlabError
from handlab.text.arguments import in_terminal
from handlab.text.progress import Progress

_Result = TypeVar("_Result")


class Job(Generic[_Result]):
    """Starts at once, in a thread of its own. `about` tells it from other jobs of its kind."""

    def __init__(self, about: str, work: Callable[[Progress], _Result]) -> None:
        self.about = about
        self.doing = "Starting"
        self.done: float | None = None
        self.result: _Result | None = None
        # Replaced by the cause, unless that is a bug of ours.
        self.error = "handlab failed; the terminal that runs it says why"
        # Stopping the server may cut it short, which leaves the store whole.
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def ends_within(self, seconds: float) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _run(self, work: Callable[[Progress], _Result]) -> None:
        try:
            with in_terminal():
                self.result = work(self._note)
        except (HandlabError, OSError) as error:
            self.error = str(error)

    def _note(self, doing: str, done: float | None) -> None:
        self.doing, self.done = doing, done
