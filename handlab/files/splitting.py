"""From the text of one file to the text of each hand in it, holding little of it at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from handlab.files import limits
from handlab.files.headers import REACH, find_starts
from handlab.files.loose_text import is_our_page, other_language, stray_problem
from handlab.files.trimming import (
    document_length,
    hand_length,
    is_crowded,
    is_real,
    unquoted,
)
from handlab.formats.format import Format
from handlab.model.problem import Fault, Problem
from handlab.model.source import Source

# Text kept from one block to the next, to see what stands before a header on its line.
_LOOK_BACK = 256
# Nobody expects hands in these, so having none is no problem.
_NOTES = re.compile(r"(?i)[/\\](?:readme|licen[cs]e)(?:\.md|\.txt)?$")


@dataclass(slots=True)
class _Stretch:
    """Text from one header up to the next. `format` is None where it has no header."""

    format: Format | None
    line: int
    # How many ">" a mail has put before its lines.
    quotes: int = 0
    # The length of what the format's `start` matched.
    header: int = 0
    text: str = ""


def split(
    blocks: Iterable[str], file: str, heroes: tuple[str, ...] = (), tz: str | None = None
) -> Iterator[Source | Problem]:
    """Every hand and summary in a file, and a problem for whatever else may have been one."""
    splitter = _Splitter(file, heroes, tz)
    for stretches in _stretches(blocks):
        yield from splitter.cut(stretches)
    yield from splitter.finish()


def _stretches(blocks: Iterable[str]) -> Iterator[list[_Stretch]]:
    """The stretches that end in each block. One that passes its limit goes on without a format."""
    stretch = _Stretch(None, 1)
    parts: list[str] = []
    held = 0
    text = ""
    taken = searched = 0

    def close(last_part: str) -> _Stretch:
        nonlocal held
        stretch.text = "".join([*parts, last_part]) if parts else last_part
        parts.clear()
        held = 0
        return stretch

    for block, following in pairwise(chain(filter(None, blocks), [""])):
        text += block
        if following and len(text) < 16 * REACH:
            continue
        # The end of a block waits for the next, so that no header is seen in halves.
        end = len(text) - REACH if following else len(text)
        done = []
        for start in find_starts(text, searched, end):
            goes_on = start.format.goes_on if start.format is stretch.format else None
            if goes_on and goes_on(text[start.at : start.end]):
                continue
            mid_line = start.mid_line
            changes_format = stretch.format is not None and stretch.format is not start.format
            if mid_line or (changes_format and is_crowded(start, text)):
                in_reach = not parts and start.at - taken < REACH
                if not is_real(start, text, stretch.format if in_reach else None, taken):
                    continue
            cut = start.at if mid_line else max(start.at - len(start.margin), taken)
            done.append(close(text[taken:cut]))
            if changes_format and _is_title(stretch):
                stretch.format = None
            line = stretch.line + stretch.text.count("\n")
            quotes = 0 if mid_line else start.margin.count(">")
            stretch = _Stretch(start.format, line, quotes, start.end - start.at)
            taken, searched = start.at, start.end
        if not following:
            done.append(close(text[taken:]))
        else:
            keep = max(end - _LOOK_BACK, taken)
            parts.append(text[taken:keep])
            held += keep - taken
            if held > _limit(stretch.format):
                done.append(close(""))
                stretch = _Stretch(None, stretch.line + stretch.text.count("\n"))
            drop = end - _LOOK_BACK
            text, taken, searched = text[drop:], keep - drop, max(searched, end) - drop
        yield done


def _is_title(stretch: _Stretch) -> bool:
    """A lone line such as "Hand 1: Omaha" is no typed hand if another format's hand follows."""
    return len(stretch.text) < 200 and "\n" not in stretch.text.rstrip()


def _limit(format: Format | None) -> int:
    return limits.DOCUMENT if format and (format.split or format.summary) else limits.HAND


class _Splitter:
    """Turns one file's stretches into sources and problems."""

    def __init__(self, file: str, heroes: tuple[str, ...], tz: str | None) -> None:
        self.file = file
        self.heroes = heroes
        self.tz = tz
        self.contexts: dict[str, str] = {}
        self.any_text = False
        self.any_hand = False
        self.any_problem = False
        self.needs_hands = not _NOTES.search(file)
        # Stray text gets one problem, however long it runs on.
        self.reported = False

    def cut(self, stretches: list[_Stretch]) -> Iterator[Source | Problem]:
        self._find_contexts(stretches)
        for stretch in stretches:
            format, line, text, rest = stretch.format, stretch.line, stretch.text, ""
            if format is None:
                yield from self._stray(text, line)
                continue
            self.reported = False
            if stretch.quotes:
                text, rest = unquoted(text, stretch.quotes)
            if format.split:
                yield from self._document(format, text[: document_length(text)], line)
            else:
                context = self.contexts.get(format.id, "")
                length = hand_length(text, stretch.header, format, context)
                text, rest = text[:length], text[length:] + rest
                if not self.any_hand and "Seat" not in text and (why := other_language(text)):
                    yield self._problem(line, "language", why)
                yield self._source(format, text, line, context)
            if rest.strip():
                yield from self._stray(rest, line + text.count("\n"))

    def finish(self) -> Iterator[Problem]:
        if self.needs_hands and not self.any_hand and not self.any_problem:
            reason = "no hand history or tournament summary in this text"
            yield self._problem(1, "no_hands", reason if self.any_text else "the file is empty")

    def _find_contexts(self, stretches: list[_Stretch]) -> None:
        wanted = {s.format.id: s.format.context for s in stretches if s.format and s.format.context}
        for id, context in wanted.items():
            text = "".join(each.text for each in stretches if each.format and each.format.id == id)
            self.contexts[id] = context(text) or self.contexts.get(id, "")

    def _document(self, format: Format, text: str, line: int) -> Iterator[Source | Problem]:
        assert format.split
        if len(text) > limits.DOCUMENT:
            yield self._too_large(line, "document", limits.DOCUMENT)
            return
        try:
            for piece in format.split(text):
                context = piece.context or self.contexts.get(format.id, "")
                yield self._source(format, piece.text, line + piece.line - 1, context)
        except Fault as fault:
            kind = "fragment" if fault.verdict == "incomplete" else "no_hands"
            yield self._problem(line + max(fault.line - 1, 0), kind, fault.message)

    def _source(self, format: Format, text: str, line: int, context: str) -> Source | Problem:
        self.any_hand = True
        if len(text) > limits.LINE:
            limit = limits.DOCUMENT if format.summary else limits.HAND
            if len(text) > limit:
                return self._too_large(line, "summary" if format.summary else "hand", limit)
            for number, each in enumerate(text.split("\n"), line):
                if len(each) > limits.LINE:
                    return self._too_large(number, "line", limits.LINE)
        return Source(format.id, text, self.file, line, context, self.heroes, self.tz)

    def _stray(self, text: str, line: int) -> Iterator[Problem]:
        self.any_text = self.any_text or bool(text.strip())
        if line == 1 and is_our_page(text):
            self.needs_hands, self.reported = False, True
        if not self.reported and (problem := stray_problem(text, self.file, line)):
            self.reported = self.any_problem = True
            yield problem

    def _too_large(self, line: int, what: str, limit: int) -> Problem:
        self.reported = True
        left_out = "its hand is" if what == "line" else "it is"
        message = f"this {what} is over the limit of {limit:,} characters, so {left_out} left out"
        return self._problem(line, "too_large", message)

    def _problem(self, line: int, kind: str, message: str) -> Problem:
        self.any_problem = True
        return Problem(self.file, line, kind, message)
