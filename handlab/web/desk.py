"""What one run of `handlab review` works on: a store, and any import that its pages started."""

import shutil
import threading
from dataclasses import dataclass, field
from pathlib import Path

from handlab.importing import Receipt
from handlab.lab import Lab
from handlab.model.problem import HandlabError
from handlab.text.arguments import in_terminal


@dataclass
class Import:
    """It runs in a thread of its own, while a page asks how far it has got."""

    owner: str
    doing: str = "Starting"
    done: float | None = None
    running: bool = True
    receipt: Receipt | None = None
    # Replaced by the cause, unless that is a bug of ours.
    error: str = "The import failed; the terminal that runs handlab says why."

    def note(self, doing: str, done: float | None) -> None:
        self.doing, self.done = doing, done


@dataclass
class Desk:
    lab: Lab
    # False for files that were opened without a store: what is typed goes when the server stops.
    keeps_notes: bool = True
    # The words that give a command the same store.
    store_flags: list[str] = field(default_factory=list)
    last_import: Import | None = None
    _starting: threading.Lock = field(default_factory=threading.Lock)

    def start_import(self, path: Path, owner: str, hero: str, *, is_upload: bool) -> None:
        """An upload's folder is deleted afterwards."""

        def work() -> None:
            try:
                with in_terminal():
                    job.receipt = self.lab.add(
                        path, owner=owner, hero=[hero] if hero else (), progress=job.note
                    )
            except (HandlabError, OSError) as error:
                job.error = str(error)
            finally:
                job.running = False
                if is_upload:
                    shutil.rmtree(path)

        with self._starting:
            if self.last_import and self.last_import.running:
                raise HandlabError("an import is running already; wait for it to end")
            job = self.last_import = Import(owner)
        # Stopping the server may cut it short, which leaves the store whole.
        threading.Thread(target=work, daemon=True).start()
