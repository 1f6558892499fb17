"""Import speed: against PokerKit on the same real hands, by stage, and by room.

    python benchmarks/import_speed.py CORPUS [--against PATH...] [--limit N]

CORPUS is a folder of real hand histories. No hand is read twice in one process.
"""

import argparse
import json
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from measuring import Run, handlab, joined, pokerkit, texts

from handlab import importing
from handlab.formats.registry import formats
from handlab.importing import batch, intake, tasks, workers
from handlab.model.source import Source
from handlab.store.store import Store

ROUNDS = 3
# PokerKit is timed on one hand in so many, since all of them would take it minutes.
POKERKIT_EVERY = 4
# With fewer hands than this, a room's rate says more about its first hand than about the rest.
FEW = 100


def against_pokerkit(hands: list[Source], folder: Path) -> None:
    file, one = folder / "hands.txt", folder / "one.txt"
    file.write_text(joined(hand.text for hand in hands), "utf-8")
    one.write_text(hands[0].text, "utf-8")

    def ours(path: Path, *options: object) -> Run:
        store = tempfile.mkdtemp(dir=folder)
        return handlab("import", path, "--format=json", "--store", store, *options)

    # In turns, so that a slow spell of the machine falls on both sides.
    theirs = whole = one_core = start_up = 0.0
    loaded = 0
    sample = hands[::POKERKIT_EVERY]
    # The first run after a change of the grammars also works out their outlines.
    ours(one)
    for turn in range(ROUNDS):
        seconds, count = pokerkit(joined(hand.text for hand in sample[turn::ROUNDS]))
        theirs, loaded = theirs + seconds, loaded + count
        run = ours(file)
        whole += run.seconds / ROUNDS
        one_core += ours(file, "--jobs", 1).seconds / ROUNDS
        start_up += ours(one).seconds / ROUNDS
    receipt = json.loads(run.out)
    theirs *= len(hands) / len(sample)
    print(f"{len(hands):,} PokerStars hands: {receipt['verdicts']}.")
    print(f"PokerKit is timed on {len(sample):,} of them, and loads {loaded:,}.")
    print(f"Start-up, as the time to import one hand: {start_up:.2f} s. Mean of {ROUNDS} runs.\n")
    print(f"{'':44}{'seconds':>9}{'hands/s':>9}{'ratio':>7}")
    for name, seconds in {
        "PokerKit, without its start-up": theirs,
        f"handlab import, {workers.cores()} cores": whole,
        f"handlab import, {workers.cores()} cores, less start-up": whole - start_up,
        "handlab import, 1 core": one_core,
        "handlab import, 1 core, less start-up": one_core - start_up,
    }.items():
        print(f"{name:44}{seconds:9.2f}{len(hands) / seconds:9,.0f}{theirs / seconds:7.1f}")


def stages(file: Path) -> dict[str, float]:
    """CPU seconds in each stage of a real import, on one core."""
    spent: Counter[str] = Counter()
    inner = [0.0]

    def time_calls(stage: str, owner: object, name: str) -> None:
        function = getattr(owner, name)

        def timed(*args: object, **options: object) -> object:
            inner.append(0.0)
            start = time.process_time()
            result = function(*args, **options)
            seconds = time.process_time() - start
            spent[stage] += seconds - inner.pop()
            inner[-1] += seconds
            return result

        setattr(owner, name, timed)

    plan = [
        ("decode and split", importing, "add"),
        ("parse", batch, "read"),
        ("replay", batch, "replay"),
        ("all-in equity", batch, "price"),
        ("keys and rows", batch, "read_batches"),
        ("duplicates and Parquet", intake.Intake, "_flush"),
    ]
    for each in plan:
        time_calls(*each)
    workers.tune_process()
    importing.add(Store.temporary(), file, jobs=1)
    return {stage: spent[stage] for stage, _, _ in plan}


def rate(hands: list[Source]) -> float:
    """Hands a CPU second, from text to rows. The first hand, which compiles the grammar, aside."""
    workers.tune_process()
    batch.read_batches(hands[:1], "me")
    start = time.process_time()
    for task in tasks.of_sources(hands[1:]):
        task.run("me", derive=True)
    return (len(hands) - 1) / (time.process_time() - start)


def afresh(function: Callable[[Any], Any], argument: object) -> Any:
    """In a new process, whose caches are empty."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, argument).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--against", type=Path, nargs="+", help="compare on these hands only")
    parser.add_argument("--limit", type=int, help="use at most this many hands of each format")
    options = parser.parse_args()

    hands = texts(options.against or [options.corpus], "pokerstars")[: options.limit]
    with tempfile.TemporaryDirectory() as folder:
        against_pokerkit(hands, Path(folder))
        spent = afresh(stages, Path(folder, "hands.txt"))
    print(f"\n{'stage, on those hands':28}{'µs a hand':>10}{'share':>7}")
    for stage, seconds in spent.items():
        print(f"{stage:28}{seconds / len(hands) * 1e6:10.0f}{seconds / sum(spent.values()):7.0%}")

    by_format = defaultdict(list)
    for source in texts([options.corpus]):
        if not formats()[source.format].summary:
            by_format[source.format].append(source)
    print(f"\n{'format, on one core':28}{'hands':>10}{'hands/s':>9}")
    for name, found in sorted(by_format.items()):
        found = found[: options.limit]
        speed = f"{afresh(rate, found):,.0f}" if len(found) >= FEW else "too few"
        print(f"{name:28}{len(found):10,}{speed:>9}")


if __name__ == "__main__":
    main()
