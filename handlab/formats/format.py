"""What the module of a room, or of PHH, OHH or the notation, declares in its `FORMATS`."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary


class Piece(NamedTuple):
    """One hand's text within a document, and what else it takes to read it."""

    # The number of its first line, counting from 1 at the start of the document.
    line: int
    text: str
    context: str = ""


@dataclass(frozen=True)
class Format:
    """One way of writing hands or summaries down."""

    # Kept in the store's record, so it never changes.
    id: str
    # The room's name as players write it.
    room: str
    # Finds where a hand begins, even in mid-line. With `split`, where a whole document begins.
    start: Callable[[], re.Pattern[str]]
    # Never raises for bad input: the result carries a `fault` instead.
    read: Callable[[Source], Hand | Summary]
    # For documents that hold many hands (XML, CSV, TOML, JSON). It gets the text up to the next
    # start of any format, and raises `Fault` only if no hand at all can be cut from it.
    split: Callable[[str], Iterable[Piece]] | None = None
    # Works out `Source.context` from the text of many hands of one file, such as its locale.
    context: Callable[[str], str] | None = None
    # The text without what cannot change the hand, such as comments. Keys with no id rest on it.
    gist: Callable[[str], str] | None = None
    # Whether the text of a start may as well stand inside a document of this format, as a TOML
    # key may. Such a start ends no document of its own kind.
    goes_on: Callable[[str], bool] | None = None
    # ASCII texts, in any case. `start` is tried only at each of them, at the start of its line and
    # of the file; with none, everywhere, which is slow. "\n" stands for the start of a line. The
    # header's first words are best: they find it in mid-line too, and show that a file ends in half
    # of one.
    markers: Callable[[], Sequence[str]] = tuple
    # True where `read` gives a tournament summary, which the receipt does not count as a hand.
    summary: bool = False
