"""Bringing hands in and out of a store, and looking after it."""

from concurrent.futures import Executor

import pandas as pd

from handlab import importing
from handlab.analysis.query.selection import Selection
from handlab.importing import Progress, Receipt
from handlab.importing.adding import Names, Paths
from handlab.importing.rebuilding import upgrade
from handlab.store.store import Store


class Keeping(Selection):
    def __init__(self, store: Store) -> None:
        store.upgrade = upgrade
        super().__init__(store)

    def add(
        self,
        paths: Paths,
        *,
        owner: str = "me",
        hero: Names = (),
        tz: str | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> Receipt:
        """Import files, folders and zips into the store. Hands that it has are not added again."""
        return importing.add(
            self.store,
            paths,
            owner=owner,
            hero=hero,
            tz=tz,
            jobs=jobs,
            executor=executor,
            progress=progress,
        )

    @property
    def problems(self) -> pd.DataFrame:
        """Why hands are left out, and files gave none. Of the filters, only `owner` applies."""
        problems = self.query.snapshot().problems()
        in_order = problems.sort_by([(name, "ascending") for name in ("owner", "file", "line")])
        frame: pd.DataFrame = in_order.to_pandas()
        return frame

    def verify(self) -> pd.DataFrame:
        """A row for each file of the store that is damaged or missing."""
        return pd.DataFrame(self.store.verify(), columns=["file", "state", "derived"])

    def rebuild(
        self, *, salvage: bool = False, jobs: int | None = None, executor: Executor | None = None
    ) -> Receipt:
        """Read every stored hand again from its original text. Notes and tags are kept."""
        return importing.rebuild(self.store, salvage=salvage, jobs=jobs, executor=executor)

    def remove(self, owner: str) -> int:
        """Delete an owner with all their hands and notes, and return how many hands that was."""
        return self.store.remove(owner)
