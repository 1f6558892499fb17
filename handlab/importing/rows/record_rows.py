"""The rows of the record: a text, its key, and the little that finding it again takes."""

from typing import NamedTuple

from handlab.formats.registry import formats
from handlab.model.hand import Hand
from handlab.model.problem import COUNTED
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.outcome import Outcome
from handlab.store.arrow_columns import Row
from handlab.store.keys import bare, digest, marked_key

_NOTATION = "handlab"


class Text(NamedTuple):
    """One text of a hand or summary, and what was made of it."""

    key: str
    source: Source
    result: Outcome | Summary
    in_use: bool = True
    # How a text that is not in use disagrees with the one that is.
    conflict: str | None = None


def hand_key(owner: str, source: Source, read: Hand | Summary) -> str:
    """From the room's id where there is one to trust, and otherwise from the text."""
    if source.corrected_by:
        return source.corrected_by
    if isinstance(read, Summary):
        return digest(owner, "summary", bare(source.text))
    if key := marked_key(owner, read.id_scope or ""):
        return key
    if read.hand_id and read.id_scope is not None:
        return digest(owner, "id", read.site, read.hand_id, read.id_scope)
    gist = formats()[source.format].gist or bare
    return digest(owner, "text", gist(source.context), gist(source.text))


def record_row(owner: str, text: Text) -> Row:
    source, result = text.source, text.result
    read = result if isinstance(result, Summary) else result.hand
    row: Row = {
        "hand_key": text.key,
        "owner": owner,
        "in_use": text.in_use,
        "format": source.format,
        "text": source.text,
        "file": source.file,
        "line": source.line,
        "context": source.context,
        "heroes": source.heroes,
        "tz": source.tz,
        "path": source.path,
        "corrected_by": source.corrected_by,
        "site": read.site,
        "time": read.time,
        "time_assumed": read.time_assumed,
    }
    if isinstance(result, Summary):
        verdict = result.fault.verdict if result.fault else None
        row |= {"is_summary": True, "is_typed": False, "hand_id": "", "verdict": verdict}
    else:
        row |= {
            "is_summary": False,
            "is_typed": source.format == _NOTATION and not result.hand.simulated,
            "hand_id": result.hand.hand_id,
            "hero": result.hand.hero,
            "verdict": result.verdict,
        }
    if text.conflict:
        row |= _problem("conflict", source.line, text.conflict)
    elif text.in_use and (fault := result.fault) and row["verdict"] not in COUNTED:
        row |= _problem(fault.verdict, fault.line or source.line, fault.message)
    return row


def _problem(kind: str, line: int, message: str) -> Row:
    return {"problem_kind": kind, "problem_line": line, "problem_message": message}
