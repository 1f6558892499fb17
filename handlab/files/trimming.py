"""Where a hand's own text begins and ends, among chat, titles and mail.

Where the layout leaves doubt, the text is read with the format's own reader to see what fits.
"""

import re

from handlab.files.headers import REACH, Start
from handlab.formats.format import Format, Piece
from handlab.formats.remains import looks_like_a_hand
from handlab.model.hand import Hand
from handlab.model.problem import Fault
from handlab.model.source import Source
from handlab.model.tournament import Summary

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_LINE_BREAKS = re.compile(r"\n(?:[^\S\n]*+\n)*+")
# "-----", an archive's "*********** # 12 **************", and the first line of joined XML.
_RULE = re.compile(r"[-=*_#~]{3,}+(?: ?# ?\d{1,9} ?[-=*_#~]{3,}+)?|<\?xml [^>]{1,80}>")
_SPEECH = re.compile(r'said, "|: ')
_FORCED_BET = re.compile(r"\b(?:posts|antes)\b|Card dealt to a spot")


def is_crowded(start: Start, text: str) -> bool:
    """Whether a header has no empty line above it, so that it could be a line of the last hand."""
    above = text[max(start.at - 200, 0) : start.at].split("\n")[-2:-1]
    return bool(above and above[0].strip(" \t>"))


def is_real(start: Start, text: str, within: Format | None, since: int) -> bool:
    """Whether a header in a doubtful place begins a hand, as after a crash, or is only quoted.

    A doubtful place is mid-line, or straight below a line of another format. `within` is the format
    of the hand that the header interrupts, if any, and `since` is where that hand begins.
    """
    assert start.format
    spoken = _SPEECH.search(start.margin) is not None
    near = text[start.at : start.at + REACH]
    # Chat may quote a header, but not the lines that follow one.
    result = _first_in(near, start.format)
    if isinstance(result, Summary) and result.tournament.entrants:
        return True
    if isinstance(result, Hand) and result.seats:
        return True
    if result and start.mid_line and not start.format.split:
        return not spoken and result.fault is not None and result.fault.verdict == "unsupported"
    if within is None or within.split:
        return not spoken
    # If the interrupted hand reads on past the next lines, the header was only one of its lines.
    fault = within.read(Source(within.id, text[since : start.at] + near)).fault
    return fault is not None and fault.line <= 3 + text.count("\n", since, start.at)


def _first_in(text: str, format: Format) -> Hand | Summary | None:
    """The first hand or summary in `text`. None if it is too little of a document to hold one."""
    try:
        piece = next(iter(format.split(text)), None) if format.split else Piece(1, text)
    except Fault:
        return None
    return format.read(Source(format.id, piece.text, context=piece.context)) if piece else None


def unquoted(text: str, depth: int) -> tuple[str, str]:
    """A hand that a mail quotes `depth` deep, without the marks; and the reply that follows it."""
    marks = re.compile(rf"^(?:[ \t]{{0,8}}>){{1,{depth}}} ?", re.MULTILINE)
    end = 0
    for mark in marks.finditer(text):
        end = mark.end()
    end = text.find("\n", end) + 1 or len(text)
    return marks.sub("", text[:end]), text[end:]


def hand_length(text: str, header: int, format: Format, context: str) -> int:
    """How much of `text`, whose first `header` characters are a header, belongs to that hand.

    Other text must be set off by an empty line. Without one, it cannot be told from an unknown
    line of the hand's summary, and so it stays in and makes the hand unreadable.
    """
    end = _last_line_end(text, len(text))
    if _BLANK_LINE.search(text, header, end) and (gaps := _gaps(text[:end], header)):
        end = _last_line_end(text, _before_other_text(text[:end], gaps, format, context))
    return _with_newline(text, end)


def document_length(text: str) -> int:
    """How much of `text` is left without the ruled lines at its end. The rest is for its format."""
    return _with_newline(text, _last_line_end(text, len(text)))


def _with_newline(text: str, end: int) -> int:
    """`end`, moved past its line's newline. Readers take a line without one to be cut short."""
    newline = text.find("\n", end)
    return newline + 1 if newline >= 0 else end


def _last_line_end(text: str, end: int) -> int:
    """Where the last line before `end` ends that is neither empty nor a ruled line."""
    end = len(text[:end].rstrip())
    while text[end - 1] in "-=*_#~>":
        begin = text.rfind("\n", 0, end) + 1
        if not begin or not _RULE.fullmatch(text[begin:end].lstrip()):
            break
        end = begin
        while text[end - 1].isspace():
            end -= 1
    return end


def _gaps(text: str, header: int) -> list[int]:
    """The places of the empty lines that set text off. In a double-spaced hand, not all do."""
    breaks = [(each.start(), each[0].count("\n")) for each in _LINE_BREAKS.finditer(text, header)]
    closest = min(width for _, width in breaks)
    # With only a header before it, there is no spacing to compare with.
    return [at for at, width in breaks if width > closest or len(breaks) == 1]


def _before_other_text(text: str, gaps: list[int], format: Format, context: str) -> int:
    """The one of `gaps` at which the hand ends and other text begins; else the text's length."""

    def read(part: str) -> Hand | Summary:
        return format.read(Source(format.id, part + "\n", context=context))

    whole = read(text)
    fault = whole.fault
    if fault is None:
        # The last lines of another hand's summary read well, but add nothing to this one.
        if isinstance(whole, Hand) and looks_like_a_hand(text[gaps[-1] :]):
            return gaps[-1] if read(text[: gaps[-1]]) == whole else len(text)
        return len(text)
    lines = text.split("\n")
    bad = min(max(fault.line, 1), len(lines)) - 1
    at = sum(len(line) + 1 for line in lines[:bad])
    gap = max((each for each in gaps if each < at), default=0)
    if gap and fault.verdict in ("unreadable", "incomplete"):
        if not looks_like_a_hand(text[gap:]):
            return gap
        # An unknown line after an empty one, in a hand that then goes on, is the hand's own.
        others = "\n".join(lines[:bad] + lines[bad + 1 :])
        goes_on = not looks_like_a_hand(lines[bad]) and read(others).fault is None
        if not goes_on and (read(text[:gap]).fault is None or _FORCED_BET.search(text, gap)):
            return gap
    # The hand has a fault of its own, which must not hide the remains of the next.
    first = _FORCED_BET.search(text)
    later = next((each for each in gaps if first and each > max(at, first.end())), 0)
    return later if later and _FORCED_BET.search(text, later) else len(text)
