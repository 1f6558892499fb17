"""Writes a small store as a release writes it, for every later release to open.

    python tests/stores/make.py 0.1.0

Run it with that release installed. Never change a store that is already here.
"""

import contextlib
import shutil
import sys
import tempfile
from pathlib import Path

import handlab

HERE = Path(__file__).absolute().parent
SAMPLES = HERE.parents[1] / "sample_histories"
sys.path.append(str(HERE.parent / "store"))

from helpers import TYPED, cut, hand, watched, write  # noqa: E402


def fill(lab):
    """With one of each kind of thing that a store holds."""
    shutil.copytree(SAMPLES / "rooms", "rooms")
    shutil.copytree(SAMPLES / "tournaments", "summaries")
    lab.add(["rooms", "summaries"], owner="sam", tz="Asia/Tokyo")

    # The worse copy of each hand comes first.
    lab.add(write(Path("poor.txt"), watched(hand(1)), hand(2, to=3), cut(hand(4), "Lena: checks")))
    lab.add([write(Path("good.txt"), hand(1), hand(2), hand(3)), write(Path("list.txt"), "milk\n")])
    lab.add(write(Path("typed.txt"), TYPED), owner="dee")
    lab.add(write(Path("typed.txt"), TYPED.replace("bets 15", "bets 12")), owner="dee")

    mine = lab.where(owner="me")
    mine.note("Bet smaller here.", hand="3", tag="review", ask="What now?")
    mine.note("Calls too much.", player="Lena")
    mine.where(position="BTN").goal("vpip", "40-50", start="2024-03-01")


if __name__ == "__main__":
    target = HERE / f"release-{sys.argv[1]}"
    if target.exists():
        raise SystemExit(f"{target} is already there")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        fill(handlab.open("store"))
        shutil.copytree("store", target, ignore=shutil.ignore_patterns(".handlab"))
