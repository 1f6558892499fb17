"""Writes a small store of the current format version, for every later release to rebuild.

Run it once for each new version. Never change the store of a version that has been released.
"""

import os
import shutil
import tempfile
from pathlib import Path

from handlab import importing
from handlab.store import imported_files
from handlab.store.manifest import FORMAT_VERSION
from handlab.store.notes import Note
from handlab.store.store import Store
from handlab.store.transaction import begin

HERE = Path(__file__).absolute().parent
SAMPLES = HERE.parents[1] / "sample_histories"


def fill(store):
    """With one of each kind of thing that the format holds."""
    for name in ("rooms/pokerstars.txt", "rooms/ggpoker.txt", "tournaments/ggpoker_summaries.txt"):
        shutil.copy(SAMPLES / name, ".")
    stars = Path("pokerstars.txt").read_text("utf-8")
    Path("copy.txt").write_text(stars.replace("Table '", "Table 'Old ", 1), "utf-8")
    Path("cut.txt").write_text(stars[: stars.index("*** HOLE CARDS")], "utf-8")
    Path("list.txt").write_text("milk\neggs\n", "utf-8")

    importing.add(store, ["pokerstars.txt", "copy.txt", "ggpoker_summaries.txt", "list.txt"])
    first_seat = Path("ggpoker.txt").read_text("utf-8").split("\nSeat ")[1].split()[1]
    importing.add(store, ["ggpoker.txt", "cut.txt"], owner="mia", hero=first_seat, tz="Asia/Tokyo")
    key = store.snapshot().read("hands")["hand_key"][0].as_py()
    store.put_notes([Note("me", "tag", key, "review"), Note("mia", "example", value={"vpip": 24})])

    # The list of files holds absolute paths, which are of no use on another machine.
    with begin(store.folder) as change:
        for owner in ("me", "mia"):
            files = imported_files.files(change.read_small("files", owner))
            files = [file._replace(key=Path(file.key).name) for file in files]
            change.write_small("files", owner, imported_files.table(owner, files))
        change.commit(purge=True)


if __name__ == "__main__":
    store = Store(HERE / f"format-{FORMAT_VERSION}")
    if store.path.exists():
        raise SystemExit(f"{store.path} is already there")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        fill(store)
        os.chdir(HERE)
    shutil.rmtree(store.folder.hidden)
