"""The processes that parse and replay: on this machine's cores, or on a Dask cluster."""

import contextlib
import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from handlab.model.problem import HandlabError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_CONNECT_SECONDS = 10
WORKER_DIED = "a worker process died, perhaps for lack of memory; the store is unchanged"


def cores() -> int:
    """Those that this process may use, which in a container can be fewer than there are."""
    from loky import cpu_count

    return int(cpu_count())


@contextlib.contextmanager
def local(jobs: int) -> Iterator[Executor]:
    """Fresh processes. Unlike multiprocessing's, loky's do not run the user's script again."""
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    lifeline, our_end = Pipe(duplex=False)
    # Each worker has one core, and a thread for every core would only slow numpy's start.
    one_thread = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    # Left to itself, glibc hands each task's memory back to the system and asks for it again.
    keep_memory = {"MALLOC_TRIM_THRESHOLD_": str(1 << 27), "MALLOC_MMAP_THRESHOLD_": str(1 << 25)}
    env = one_thread | keep_memory
    pool = ProcessPoolExecutor(jobs, initializer=_prepare, initargs=(lifeline,), env=env)
    with lifeline, our_end:
        try:
            with _deaf_to_ctrl_c():
                # The first task starts them all.
                pool.submit(int)
            yield pool
        finally:
            # They hold nothing, so there is no reason to wait for them to wind down.
            pool.shutdown(kill_workers=True)


@contextlib.contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the Dask scheduler at `address`, and how many tasks it can run at once."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import resolve_address
    except ImportError:
        raise HandlabError("--scheduler needs Dask: install handlab's `cluster` extra") from None
    try:
        # Given an address that is no address, a client hangs in closing.
        client = Client(resolve_address(address), set_as_default=False, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise HandlabError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise HandlabError(f"the Dask scheduler at {address} has no workers")
        try:
            yield client.get_executor(pure=False), threads
        except KilledWorker:
            raise HandlabError(WORKER_DIED) from None


def tune_process() -> None:
    """For a process that does nothing but import, and is ours to change."""
    import pyarrow as pa

    # Arrow's own allocator makes an import about 3% slower, and a fifth larger in memory.
    pa.set_memory_pool(pa.system_memory_pool())
    if "pandas" not in sys.modules:
        # pyarrow looks for pandas once, on its first array, and loading it takes longer than
        # importing a session. Asked for a DataFrame later, pyarrow looks again.
        sys.meta_path.insert(0, hide := _NoPandas())
        try:
            pa.array([0])
        finally:
            sys.meta_path.remove(hide)
    # Loading modules and grammars makes many objects, and little garbage.
    gc.set_threshold(50_000)
    # The modules loaded so far stay, so neither a collection nor the exit need look through them.
    gc.freeze()


class _NoPandas:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _prepare(lifeline: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
    tune_process()


def _end_with_parent(lifeline: "Connection") -> None:
    """Nothing is ever sent, so this waits until the parent is gone, even if it was killed."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


@contextlib.contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Children inherit this, so that Ctrl-C while they start prints no tracebacks."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
