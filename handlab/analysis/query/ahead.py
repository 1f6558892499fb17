"""Working on the next scans in other threads. Arrow and numpy leave the interpreter free."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, Generic, TypeVar

_Given = TypeVar("_Given")
_Made = TypeVar("_Made")
# Each scan that is under way takes its memory, so this does not rise with the number of cores.
_AHEAD = 2


def ahead(work: Callable[[_Given], _Made], items: Sequence[_Given]) -> Iterator[_Made]:
    """`map`, with the next few items under way while the caller has the last result."""
    if len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(_AHEAD) as threads:
        begun: deque[Future[_Made]] = deque()
        for item in items:
            begun.append(threads.submit(copy_context().run, work, item))
            if len(begun) > _AHEAD:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()


class kept(Generic[_Made]):
    """`cached_property`, without the lock that Python 3.11 shares among all instances."""

    def __init__(self, work_out: Callable[[Any], _Made]) -> None:
        self._work_out = work_out

    def __get__(self, instance: object, _: object = None) -> _Made:
        value = vars(instance)[self._work_out.__name__] = self._work_out(instance)
        return value
