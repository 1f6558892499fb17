"""What the import benchmarks share: timing a whole command, and timing PokerKit."""

import compileall
import contextlib
import io
import itertools
import subprocess
import sys
import threading
import time
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import psutil

from handlab.files import sources
from handlab.model.source import Source

# The import speed that handlab aims at, as a multiple of PokerKit's.
TARGET = 25

# As installing it would. Where Python is told to write no bytecode, each process would compile.
compileall.compile_dir(Path(__file__).parents[1] / "handlab", quiet=1)


class Run(NamedTuple):
    seconds: float
    # Summed over the process and its workers.
    cpu_seconds: float
    # Of the largest process.
    megabytes: float
    out: str


def handlab(*args: object) -> Run:
    """Run a command in a new process. Memory and CPU time are sampled 20 times a second."""
    command = [sys.executable, "-m", "handlab", *map(str, args)]
    memory, cpu = [0], {}
    ended = threading.Event()

    def sample(parent: psutil.Popen) -> None:
        family: list[psutil.Process] = []
        for turn in itertools.count():
            if ended.wait(0.05):
                return
            with contextlib.suppress(psutil.Error):
                # Finding them goes through every process, which takes time from the import.
                if turn % 10 == 0:
                    family = [parent, *parent.children(recursive=True)]
                for process in family:
                    memory.append(process.memory_info().rss)
                    cpu[process.pid] = sum(process.cpu_times()[:2])

    start = time.perf_counter()
    child = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
    threading.Thread(target=sample, args=(child,), daemon=True).start()
    out, messages = child.communicate()
    seconds = time.perf_counter() - start
    ended.set()
    if child.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{messages}")
    return Run(seconds, sum(cpu.values()), max(memory) / 1e6, out)


def texts(paths: Iterable[Path], format: str | None = None) -> list[Source]:
    """The hands and summaries under `paths`, each text once."""
    found = (each for each in sources(paths) if isinstance(each, Source))
    distinct = {each.text.strip(): each for each in found if format in (None, each.format)}
    return list(distinct.values())


def joined(hands: Iterable[str]) -> str:
    """As PokerStars writes a file."""
    return "".join(f"{hand.strip()}\n\n\n\n" for hand in hands)


def pokerkit(text: str) -> tuple[float, int]:
    """The seconds that PokerKit takes to load `text`, its own start-up aside, and its hands."""
    from pokerkit import HandHistory

    with warnings.catch_warnings(), contextlib.redirect_stderr(io.StringIO()):
        # It warns of each hand that it cannot load, and goes on.
        warnings.simplefilter("ignore")
        start = time.perf_counter()
        loaded = sum(1 for _ in HandHistory.from_pokerstars(text))
        return time.perf_counter() - start, loaded
