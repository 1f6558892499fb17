"""From the text of one file to the text of each hand in it, holding little of it at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from handlab.files import limits
from handlab.files.headers import REACH, Start, find_starts
from handlab.files.loose_text import (
    is_our_page,
    orphan_problem,
    other_language,
    stray_problem,
    undecoded_line,
)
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
_CHANGES_ENCODING = (
    "this line is not in the encoding of the text before it; "
    "if files were joined here, import them separately"
)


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
    """The stretches that end in each block. Past its limit, the rest of one is loose text."""
    stretch = _Stretch(None, 1)
    # The stretch's text from earlier blocks, and its length.
    parts: list[str] = []
    held = 0
    # `text` is in a stretch or in `parts` up to `taken`, and searched for headers up to `searched`.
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
            in_reach = not parts and start.at - taken < REACH
            if not _ends(stretch.format, start, text, taken if in_reach else None):
                continue
            mid_line = start.mid_line
            cut = start.at if mid_line else max(start.at - len(start.margin), taken)
            done.append(close(text[taken:cut]))
            if start.format is not stretch.format and _is_title(stretch):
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


def _ends(current: Format | None, start: Start, text: str, since: int | None) -> bool:
    """Whether `start` ends the text before it, which is of the format `current`.

    `since` is where that text begins, if it is near enough to be read again.
    """
    if start.format is None:
        return True
    if start.format is current and current.goes_on and current.goes_on(text[start.at : start.end]):
        return False
    changes_format = current is not None and current is not start.format
    if start.mid_line or (changes_format and is_crowded(start, text)):
        return is_real(start, text, None if since is None else current, since or 0)
    return True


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
        # The hand that any stray text stands below.
        self.last: Source | None = None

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
            self.last = None
            if format.split:
                yield from self._document(format, text[: document_length(text)], line)
            else:
                context = self.contexts.get(format.id, "")
                length = hand_length(text, stretch.header, format, context)
                text, rest = text[:length], text[length:] + rest
                top = "" if self.any_hand or "Seat" in text else text[:REACH]
                if top and (why := other_language(top)):
                    yield self._problem(line, "language", why)
                found = self._source(format, text, line, context)
                yield found
                if isinstance(found, Source):
                    self.last = found
                    if "\ufffd" in text and (bad := undecoded_line(found)):
                        yield self._problem(bad, "bad_file", _CHANGES_ENCODING)
            if rest.strip():
                yield from self._stray(rest, line + text.count("\n"))

    def finish(self) -> Iterator[Problem]:
        if self.needs_hands and not self.any_hand and not self.any_problem:
            reason = "no hand history or tournament summary in this text"
            yield self._problem(1, "no_hands", reason if self.any_text else "the file is empty")

    def _find_contexts(self, stretches: list[_Stretch]) -> None:
        """Work out what many hands tell together, such as the language of their cards."""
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
        if self.reported:
            return
        problem = stray_problem(text, self.file, line)
        if self.last and not problem:
            problem = orphan_problem(text, line, self.last)
        if problem:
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
