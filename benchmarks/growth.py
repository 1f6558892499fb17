"""How time and memory grow from a small store to one ten times its size.

    python benchmarks/growth.py PATH... [--hands 1000000] [--keep DIR]

PATH holds real PokerStars hands with a hero, which redealing.py makes into as many as are needed.
T is the time that importing the hands would take at exactly 25 times PokerKit's rate.
"""

import argparse
import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import harmonic_mean

import redealing
from measuring import TARGET, Run, handlab, joined, pokerkit, texts
from redealing import SESSION_HANDS

POKERKIT_SESSIONS = 6
TINY_FILES = 10_000

_models: list[redealing.Model] = []


def _keep_models(models: list[redealing.Model]) -> None:
    _models[:] = models


def _write_session(path: Path, first: int, size: int) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(joined(redealing.hands(_models, range(first, first + size))), "utf-8")


def make_files(models: list[redealing.Model], folder: Path, hands: int) -> None:
    """A file a session in all/. huge.txt and tiny/ hold the same hands as all/tenth/."""
    firsts = range(0, hands, SESSION_HANDS)
    paths = [
        folder / ("all/tenth" if n < hands // 10 else "all/then") / f"{n:09}.txt" for n in firsts
    ]
    with ProcessPoolExecutor(initializer=_keep_models, initargs=(models,)) as pool:
        list(pool.map(_write_session, paths, firsts, [SESSION_HANDS] * len(paths)))
        pool.submit(_write_session, folder / "session.txt", hands, SESSION_HANDS).result()

    tenth = [each.text for each in texts([folder / "all/tenth"])]
    (folder / "huge.txt").write_text(joined(tenth), "utf-8")
    (folder / "tiny").mkdir(exist_ok=True)
    size = max(1, len(tenth) // TINY_FILES)
    for first in range(0, len(tenth), size):
        (folder / f"tiny/{first:09}.txt").write_text(joined(tenth[first : first + size]), "utf-8")


def pokerkit_rate(files: Path) -> float:
    """Hands a second, on the first few sessions."""
    sessions = sorted((files / "all/tenth").iterdir())[:POKERKIT_SESSIONS]
    seconds, _ = pokerkit("".join(path.read_text("utf-8") for path in sessions))
    return len(sessions) * SESSION_HANDS / seconds


def measure(files: Path, scratch: Path, hands: int) -> None:
    print(f"{'':40}{'seconds':>9}{'% of T':>8}{'cores':>7}{'MB':>6}")

    # Before and after each large import, since the machine's speed drifts.
    rates = [pokerkit_rate(files)]

    def line(name: str, size: int, *command: object, anew: bool = False) -> Run:
        run = handlab(*command)
        if anew:
            rates.append(pokerkit_rate(files))
        target_seconds = size / (TARGET * harmonic_mean(rates[-2:]))
        share = f"{100 * run.seconds / target_seconds:.1f}" if size else ""
        cores = run.cpu_seconds / run.seconds
        print(f"{name:40}{run.seconds:9.2f}{share:>8}{cores:7.1f}{run.megabytes:6.0f}", flush=True)
        return run

    imports = []
    for path, size in ((files / "all/tenth", hands // 10), (files / "all", hands)):
        store = ["--store", scratch / str(size)]
        command = "import", path, "--format=json", *store
        imports.append(line(f"import {size:,} hands", size, *command, anew=True))
        verdicts = json.loads(imports[-1].out)["verdicts"]
        assert verdicts == {"verified": size}, verdicts
        line("  the unchanged folder again", size, "import", path, *store)
        line("  stats --by position", size, "stats", "--by", "position", *store)
        line("  report", size, "report", "-o", scratch / "report.html", *store)
        line(
            f"  add a session of {SESSION_HANDS} hands", 0, "import", files / "session.txt", *store
        )

    for name, path, size in (
        ("that session, into an empty store", "session.txt", 0),
        (f"{hands // 10:,} hands in one file", "huge.txt", hands // 10),
        (f"the same in {len(list(files.glob('tiny/*'))):,} files", "tiny", hands // 10),
    ):
        line(name, size, "import", files / path, "--store", scratch / f"of-{path}")

    small, large = imports
    disk = sum(path.stat().st_size for path in (scratch / str(hands)).rglob("*.parquet"))
    print(f"\nTen times the hands take {large.seconds / small.seconds:.1f} times as long", end=" ")
    print(f"and {large.megabytes / small.megabytes:.2f} times the memory.")
    for size, run, around in zip((hands // 10, hands), imports, pairwise(rates), strict=True):
        ours, theirs = size / run.seconds, harmonic_mean(around)
        print(f"{size:,} hands: {ours:,.0f} a second, {ours / theirs:.1f} times PokerKit", end=" ")
        print("at {:.0f} before and {:.0f} after.".format(*around))
    print(f"The large store takes {disk / hands:,.0f} bytes a hand.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="keep the hands here, for the next run")
    options = parser.parse_args()
    if options.hands % (10 * SESSION_HANDS):
        parser.error(f"--hands must be a multiple of {10 * SESSION_HANDS}")

    real = texts(options.paths, "pokerstars")
    with tempfile.TemporaryDirectory() as scratch:
        files = (options.keep or Path(scratch)) / f"hands-{options.hands}"
        make_files(redealing.models(real), files, options.hands)
        measure(files, Path(scratch), options.hands)


if __name__ == "__main__":
    main()
