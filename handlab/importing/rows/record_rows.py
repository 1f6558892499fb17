"""The rows of the record: a text, its key, and the little that finding it again takes."""

from handlab.formats.registry import formats
from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.outcome import Outcome
from handlab.store.arrow_columns import Row
from handlab.store.keys import bare, digest, marked_key


def hand_key(owner: str, source: Source, read: Hand | Summary) -> str:
    """From the room's id where there is one to trust, and otherwise from the text."""
    if isinstance(read, Summary):
        return digest(owner, "summary", bare(source.text))
    if key := marked_key(owner, read.id_scope or ""):
        return key
    if read.hand_id and read.id_scope is not None:
        return digest(owner, "id", read.site, read.hand_id, read.id_scope)
    gist = formats()[source.format].gist or bare
    return digest(owner, "text", gist(source.context), gist(source.text))


def record_row(owner: str, source: Source, key: str, result: Outcome | Summary) -> Row:
    read = result.hand if isinstance(result, Outcome) else result
    row: Row = {
        "hand_key": key,
        "owner": owner,
        "in_use": True,
        "format": source.format,
        "text": source.text,
        "file": source.file,
        "line": source.line,
        "context": source.context,
        "heroes": source.heroes,
        "tz": source.tz,
        "is_summary": isinstance(result, Summary),
        "site": read.site,
        "hand_id": "",
        "time": read.time,
        "time_assumed": read.time_assumed,
    }
    fault = result.fault
    if isinstance(result, Outcome):
        row["hand_id"] = result.hand.hand_id
        row["hero"] = result.hand.hero
        row["verdict"] = result.verdict
        row["money_hash"] = _money_hash(result)
        fault = None if result.counted else fault
    if fault:
        row["verdict"] = row["problem_kind"] = fault.verdict
        row["problem_line"] = fault.line or source.line
        row["problem_message"] = fault.message
    return row


def _money_hash(outcome: Outcome) -> str:
    """Names and order are left out, for two copies of a hand may differ in those."""
    if outcome.counted:
        amounts = [outcome.pot, *sorted([player.net or 0 for player in outcome.players])]
    else:
        amounts = sorted(event.amount for event in outcome.hand.events if event.amount)
    return digest(repr(amounts))[:10]
