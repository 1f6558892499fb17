"""Runs tasks wherever there are cores, and gives their results in order, few at a time."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice

from handlab.importing import workers
from handlab.importing.tasks import Result, Task
from handlab.model.problem import HandlabError
from handlab.text.progress import Progress

# Less text than this is read in less time than starting workers would save.
WORTH_WORKERS = 3_500_000
# For each worker: enough to go on with while this process writes a part.
_TASKS_AHEAD = 4


@dataclass(frozen=True)
class Pipeline:
    """With an `executor`, `jobs` says only how many tasks it can run at once."""

    jobs: int | None = None
    executor: Executor | None = None
    progress: Progress | None = None
    # False where only the receipt is wanted.
    derive: bool = True

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise HandlabError(f"jobs must be at least 1, not {self.jobs}")

    def waiting(self) -> None:
        if self.progress:
            self.progress("Waiting for another handlab to finish writing to the store", None)

    def report(self, hands: int, done: float) -> None:
        if self.progress:
            self.progress(f"{hands:,} hands", min(done, 1))

    def results(
        self, tasks: Iterator[Task], owner: str
    ) -> Generator[tuple[int, Result], None, None]:
        """Each with its task's size. The order makes the store the same whatever runs them."""
        small, tasks = _peek(tasks)
        jobs = 1 if small and not self.executor else self.jobs or workers.cores()
        if jobs == 1 and not self.executor:
            yield from ((task.size, task.run(owner, self.derive)) for task in tasks)
            return

        flying: deque[tuple[int, Future[Result]]] = deque()
        with ExitStack() as stack:
            pool = self.executor or stack.enter_context(workers.local(jobs))
            try:
                while True:
                    for task in islice(tasks, jobs * _TASKS_AHEAD - len(flying)):
                        flying.append((task.size, pool.submit(Task.run, task, owner, self.derive)))
                    if not flying:
                        return
                    size, future = flying.popleft()
                    yield size, future.result()
            except (BrokenExecutor, CancelledError):
                raise HandlabError(workers.WORKER_DIED) from None
            finally:
                # Our own workers are simply ended.
                for _, future in flying if self.executor else ():
                    future.cancel()


def _peek(tasks: Iterator[Task]) -> tuple[bool, Iterator[Task]]:
    """Whether there is too little work for workers, and the tasks from the start again."""
    first, size = [], 0
    for task in tasks:
        first.append(task)
        size += task.size
        if size >= WORTH_WORKERS:
            break
    return size < WORTH_WORKERS, chain(first, tasks)
