"""Play a hand again under the rules, settle it, and give the verdict."""

from handlab.games.catalog import GAMES
from handlab.model.hand import Hand
from handlab.model.problem import Fault
from handlab.rules.outcome import Outcome
from handlab.rules.settlement import settle
from handlab.rules.table import Table


def replay(hand: Hand) -> Outcome:
    """Never raises for a bad hand: the verdict says what is wrong, and at which line."""
    doubt = hand.fault
    if doubt and (doubt.verdict not in ("illegal", "mismatch") or not hand.events):
        return Outcome(hand, doubt.verdict, doubt)
    line = hand.line
    try:
        if hand.game not in GAMES:
            raise Fault("unsupported", f"handlab does not play {hand.game}")
        table = Table(hand)
        # What a reader had to supply, such as a fold that the room does not print.
        supplied = list(dict.fromkeys(hand.derived))
        for event in hand.events:
            line = event.line
            table.apply(event)
            if event.derived and event.kind not in supplied:
                supplied.append(event.kind)
        table.finish()
        outcome = settle(table)
        outcome.derived += supplied
    except Fault as fault:
        fault.line = fault.line or line
        # What a reader finds inconsistent often follows from an earlier breach of the rules.
        if doubt and (fault.verdict == "incomplete" or _rank(doubt) < _rank(fault)):
            return Outcome(hand, doubt.verdict, doubt)
        return Outcome(hand, fault.verdict, fault.with_traceback(None))
    return Outcome(hand, doubt.verdict, doubt) if doubt else outcome


def _rank(fault: Fault) -> tuple[bool, int]:
    return fault.verdict != "illegal", fault.line
