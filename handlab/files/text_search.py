"""Finds a few dozen short texts in a long one, in one pass.

A pass of `bytes.find` for each of the formats' markers makes an import about 3% slower.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.intp]

# So many bytes at the start of a sought text make one number, which numpy can look for.
_HEAD = 4
# So many bytes at a time stay in the processor's cache.
_STEP = 1 << 17


class TextSearch:
    def __init__(self, sought: Iterable[bytes]) -> None:
        self._short: list[bytes] = []
        self._by_head: dict[int, list[bytes]] = defaultdict(list)
        for each in sought:
            if len(each) < _HEAD:
                self._short.append(each)
            else:
                self._by_head[int.from_bytes(each[:_HEAD], "little")].append(each)
        self._heads = np.array(list(self._by_head), np.uint32)

    def find_all(self, text: bytes) -> dict[bytes, Places]:
        """The places where each sought text stands. One that is not there may be left out."""
        likely = {each: places_of(each[0], text) for each in self._short if each in text}
        numbers = _at_each_place(text, "<u4")
        places = self._head_places(numbers)
        heads = numbers[places]
        for head in np.unique(heads).tolist():
            likely |= dict.fromkeys(self._by_head[head], places[heads == head])
        return {each: _confirmed(each, text, places) for each, places in likely.items()}

    def _head_places(self, numbers: NDArray[np.uint32]) -> Places:
        is_head = np.empty(len(numbers), bool)
        for start in range(0, len(numbers), _STEP):
            step = slice(start, start + _STEP)
            is_head[step] = np.isin(numbers[step].copy(), self._heads)
        return np.flatnonzero(is_head)


def places_of(byte: int, text: bytes) -> Places:
    return np.flatnonzero(np.frombuffer(text, np.uint8) == byte)


def _confirmed(sought: bytes, text: bytes, places: Places) -> Places:
    stretches = _at_each_place(text, f"S{len(sought)}")
    places = places[places < len(stretches)]
    confirmed: Places = places[stretches[places] == sought]
    return confirmed


def _at_each_place(text: bytes, kind: str) -> np.ndarray:
    """For each place in the text, the value of this numpy type that begins there."""
    return np.ndarray(max(len(text) - np.dtype(kind).itemsize + 1, 0), kind, text, strides=1)
