"""How long questions take on a large store, as multiples of DuckDB's time on the same files.

    python benchmarks/queries.py PATH... [--hands 100000 1000000] [--keep DIR]

PATH holds real cash hands with a hero, which multiplying.py makes into as many as are needed.
D is DuckDB's time for the hero's hands, net, VPIP and 3-bet by position. Each question is asked of
a new Lab, in turns with DuckDB, and no result or column is kept from one to the next.
"""

import argparse
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import duckdb
import numpy as np
import psutil
from multiplying import multiply

import handlab
from handlab import Lab
from handlab.store.store import Store

SQL = """
with preflop as (
    select hand_key,
        bool_or(action in ('call', 'bet', 'raise')) as vpip,
        bool_or(action = 'raise') filter (raises = 1 and can_raise) as three_bet
    from '{store}/actions/*.parquet' where is_hero and betting_round = 0 group by hand_key
)
select position, count(*) as hands, sum(net)::double as net,
    100 * avg(vpip::int) as vpip, 100 * avg(three_bet::int) as three_bet
from '{store}/hands/*.parquet'
    join '{store}/seats/*.parquet' using (hand_key) left join preflop using (hand_key)
where is_hero and verdict in ('verified', 'unverified') group by position
"""


class Question(NamedTuple):
    # The aim, in D.
    most: float
    # It gets a row of `hand_list`, from the middle of the store.
    ask: Callable[[Lab, Any], object]


def _stats(most: float, by: str | None = None, **filters: object) -> Question:
    return Question(most, lambda lab, _: lab.where(**filters).stats(by=by))


def _spots(most: float, by: str | None = None, **filters: object) -> Question:
    return Question(most, lambda lab, _: lab.where(**filters).spots(by=by))


QUESTIONS = {
    "Two stats by position": Question(2, lambda lab, _: _two_stats(lab)),
    "All stats by position": _stats(4, "position"),
    "All stats, late position and 3-bet pots": _stats(4, position="CO,BTN", pot_type="3-bet"),
    "All stats, a line, by flop": _stats(4, "flop", line="flop:bet"),
    "All stats, top pair, by date": _stats(4, "date", holding="top pair"),
    "All stats, a flush draw, by holding": _stats(4, "holding", holding="flush draw"),
    "All stats, the nuts": _stats(4, holding="nuts"),
    "Spots by street": _spots(4, "street"),
    "Spots, river calls by holding": _spots(4, "holding", street="river", action="call"),
    "The pool's stats by position": _stats(8, "position", pool=True),
    "The pool's stats by flop": _stats(8, "flop", pool=True),
    "The pool's spots by street": _spots(8, "street", pool=True),
    "The latest 50 hands": Question(0.5, lambda lab, _: lab.hand_list("latest", limit=50)),
    "The 50 largest losses": Question(0.5, lambda lab, _: lab.hand_list("lost", limit=50)),
    "The last session": Question(0.5, lambda lab, _: lab.where(session="last").sessions()),
    "One hand by id": Question(0.5, lambda lab, hand: lab.hand(hand.hand_id)),
    "One hand by key": Question(0.5, lambda lab, hand: lab.hand(hand.hand_key)),
    "Leaks": Question(25, lambda lab, _: lab.leaks()),
}


def _two_stats(lab: Lab) -> Any:
    return lab.stats("vpip", "three_bet", by="position")


class Time(NamedTuple):
    seconds: float
    # Of all threads. Other work on the machine disturbs it less.
    cpu: float


def _timed(work: Callable[..., Any], *arguments: object) -> tuple[Time, Any]:
    start, cpu = time.perf_counter(), time.process_time()
    answer = work(*arguments)
    return Time(time.perf_counter() - start, time.process_time() - cpu), answer


def _medians(times: list[Time]) -> Time:
    return Time(*map(median, zip(*times, strict=True)))


@contextmanager
def _memory() -> Iterator[list[int]]:
    """Samples of this process's resident bytes, while the block runs."""
    process, ended = psutil.Process(), threading.Event()
    samples = [process.memory_info().rss]

    def sample() -> None:
        while not ended.wait(0.02):
            samples.append(process.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    yield samples
    ended.set()


def _duckdb(store: Path) -> tuple[Time, Any]:
    duckdb.sql("set enable_progress_bar = false")
    return _timed(lambda: duckdb.sql(SQL.format(store=store.as_posix())).df())


def measure(store: Path, turns: int, only: str) -> None:
    """DuckDB runs in a process of its own, so that its memory is not counted as ours."""
    lab = handlab.open(store)
    middle = next(lab.hand_list(limit=1, offset=lab.coverage().hands // 2).itertuples())
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        theirs = other.submit(_duckdb, store).result()[1].set_index("position")
        ours = _two_stats(lab).set_index("position").loc[theirs.index, theirs.columns]
        assert np.allclose(ours.astype(float), theirs.astype(float), equal_nan=True), (
            "DuckDB's answer differs"
        )

        print(f"{'':44}{'seconds':>8}{'D':>7}{'in D':>7}{'aim':>6}{'CPU, in D':>11}{'MB':>6}")
        for name, question in QUESTIONS.items():
            if only.lower() not in name.lower():
                continue
            own, duck = [], []
            with _memory() as samples:
                for _ in range(turns):
                    duck.append(other.submit(_duckdb, store).result()[0])
                    own.append(_timed(question.ask, Lab(lab.store), middle)[0])
            (seconds, cpu), d = _medians(own), _medians(duck)
            figures = f"{seconds:8.2f}{d.seconds:7.2f}{seconds / d.seconds:7.2f}{question.most:6g}"
            print(f"{name:44}{figures}{cpu / d.cpu:11.2f}{max(samples) / 1e6:6.0f}", flush=True)


def _make(paths: list[Path], folder: Path, hands: int) -> None:
    real = handlab.open(folder / "real")
    real.add(paths)
    multiply(real.store, Store(folder / str(hands)), hands)


def _in_new_process(work: Callable[..., None], *arguments: object) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(work, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--hands", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--keep", type=Path, help="keep the stores here, for the next run")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--only", default="", help="ask only the questions with this in their name")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        for hands in options.hands:
            if not Store(folder / str(hands)).exists:
                _in_new_process(_make, options.paths, folder, hands)
            print(f"\n{hands:,} hands", flush=True)
            _in_new_process(measure, folder / str(hands), options.turns, options.only)


if __name__ == "__main__":
    main()
