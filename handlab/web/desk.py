"""What one run of `handlab review` works on: a store, and the long work that its pages started."""

import shutil
import threading
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from handlab.importing import Receipt
from handlab.lab import Lab
from handlab.model.problem import HandlabError
from handlab.text.progress import Progress
from handlab.web.jobs import Job


@dataclass
class Desk:
    lab: Lab
    # False for files that were opened without a store: what is typed goes when the server stops.
    keeps_notes: bool = True
    # The words that give a command the same store.
    store_flags: list[str] = field(default_factory=list)
    # It is about an owner.
    last_import: Job[Receipt] | None = None
    # It is about an address, and stays until its page has been shown.
    judging: Job[pd.DataFrame] | None = None
    _starting: threading.Lock = field(default_factory=threading.Lock)

    def start_import(self, path: Path, owner: str, hero: str, *, is_upload: bool) -> None:
        """An upload's folder is deleted afterwards."""

        def work(progress: Progress) -> Receipt:
            try:
                return self.lab.add(
                    path, owner=owner, hero=[hero] if hero else (), progress=progress
                )
            finally:
                if is_upload:
                    shutil.rmtree(path)

        with self._starting:
            if self.last_import and not self.last_import.ends_within(0):
                raise HandlabError("an import is running already; wait for it to end")
            self.last_import = Job(owner, work)

    def judge(self, address: str, chosen: Lab) -> Job[pd.DataFrame]:
        """The push/fold review of these hands, or another that has to end first.

        Only one runs at a time, since it takes every core.
        """
        with self._starting:
            job = self.judging
            if job is None or (job.about != address and job.ends_within(0)):
                job = self.judging = Job(address, lambda note: chosen.pushfold(progress=note))
            return job
