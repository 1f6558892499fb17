"""Bringing hands in and out of a store, and looking after it."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress

import pandas as pd

from handlab import importing
from handlab.analysis.query.selection import Selection
from handlab.importing import Progress, Receipt, removing
from handlab.importing.adding import Names, Paths, path_list
from handlab.importing.rebuilding import upgrade
from handlab.importing.removing import Removal
from handlab.model.problem import HandlabError
from handlab.store import upkeep
from handlab.store.folder import Damaged
from handlab.store.store import Store

Hands = str | int | Iterable[str | int]


class Keeping(Selection):
    def __init__(self, store: Store) -> None:
        # A folder that holds something else is refused at once; a damaged store can be mended.
        with suppress(Damaged):
            store.manifest()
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

    def watch(
        self,
        paths: Paths,
        *,
        owner: str = "me",
        hero: Names = (),
        tz: str | None = None,
        jobs: int | None = None,
    ) -> Iterator[Receipt]:
        """Import as `add` does, and again whenever a file changes, with a receipt for each time."""
        return importing.watch(self.store, paths, owner=owner, hero=hero, tz=tz, jobs=jobs)

    @property
    def problems(self) -> pd.DataFrame:
        """Why hands are left out, and files gave none. Of the filters, only `owner` applies."""
        problems = self.query.snapshot().problems()
        in_order = problems.sort_by([(name, "ascending") for name in ("owner", "file", "line")])
        frame: pd.DataFrame = in_order.to_pandas()
        return frame

    def verify(self) -> pd.DataFrame:
        """A row for each file that is damaged, missing or out of place. Its notes give remedies."""
        found = self.store.verify()
        frame = pd.DataFrame(found, columns=list(upkeep.Damage._fields))
        frame.attrs["notes"] = upkeep.remedies(found)
        return frame

    def rebuild(
        self, *, salvage: bool = False, jobs: int | None = None, executor: Executor | None = None
    ) -> Receipt:
        """Read every stored hand again from its original text. Notes and tags are kept."""
        return importing.rebuild(self.store, salvage=salvage, jobs=jobs, executor=executor)

    def remove(self, owner: str, *, file: Paths | None = None, hand: Hands | None = None) -> int:
        """Delete an owner's hands with their notes, and return how many hands that was.

        With `file` or `hand`, only those from these files or folders, or with these ids.
        """
        return removing.remove(self.store, owner, *_chosen(file, hand)).hands

    def would_remove(
        self, owner: str, *, file: Paths | None = None, hand: Hands | None = None
    ) -> Removal:
        """What `remove` would delete: how many `hands`, `summaries` and `notes`."""
        return removing.preview(self.store, owner, *_chosen(file, hand))


def _chosen(file: Paths | None, hand: Hands | None) -> tuple[list[str], list[str]]:
    files = [] if file is None else [os.fspath(path) for path in path_list(file)]
    hands = [] if hand is None else [hand] if isinstance(hand, str | int) else list(hand)
    # An empty list or name, as from a search that found nothing, must not stand for everything.
    if (file is not None and not (files and all(files))) or (hand is not None and not hands):
        raise HandlabError("no file or hand is named, so nothing was removed")
    return files, list(map(str, hands))
