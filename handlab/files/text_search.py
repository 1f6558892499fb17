"""Finds a few dozen short texts in a long one, in one pass.

A pass of `bytes.find` for each of the formats' markers makes an import about 3% slower.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

# So many bytes at the start of a sought text make one number, which numpy can look for.
_HEAD = 4
# So many bytes at a time stay in the processor's cache.
_STEP = 1 << 17


class TextSearch:
    def __init__(self, sought: Iterable[bytes]) -> None:
        self._short: list[bytes] = []
        self._by_head: dict[bytes, list[bytes]] = defaultdict(list)
        for each in sought:
            (self._short if len(each) < _HEAD else self._by_head[each[:_HEAD]]).append(each)
        self._heads = np.frombuffer(b"".join(self._by_head), np.uint32)

    def find_all(self, text: bytes) -> Iterator[tuple[bytes, int]]:
        """Each sought text with each place where it stands, in no order."""
        for at in self._head_places(text):
            for each in self._by_head[text[at : at + _HEAD]]:
                if text.startswith(each, at):
                    yield each, at
        for each in self._short:
            at = -1
            while (at := text.find(each, at + 1)) >= 0:
                yield each, at

    def _head_places(self, text: bytes) -> Iterator[int]:
        # For each place in the text, the number that begins there.
        numbers = np.ndarray(max(len(text) - _HEAD + 1, 0), np.uint32, text, strides=1)
        for start in range(0, len(numbers), _STEP):
            is_head = np.isin(numbers[start : start + _STEP].copy(), self._heads)
            yield from (start + np.flatnonzero(is_head)).tolist()
