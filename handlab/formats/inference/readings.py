"""The one place where a reader asks the rules, because its file can be read in several ways."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from handlab.model.hand import Hand
from handlab.model.problem import Verdict
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay


class Reading(NamedTuple):
    """Another way to take the same text."""

    # What the hand's `derived` says if this way is taken, such as "raises as totals".
    name: str
    read: Callable[[], Hand]


def choose(
    usual: Hand,
    others: Sequence[Reading],
    when: Collection[Verdict] = ("illegal", "mismatch", "incomplete", "unreadable"),
) -> Hand:
    """The `usual` reading, unless its verdict is among `when` and one of the `others` is sound."""
    if others and replay(usual).verdict in when:
        for reading in others:
            if is_sound(hand := reading.read()):
                hand.derived = [*hand.derived, reading.name]
                return hand
    return usual


def is_sound(hand: Hand) -> bool:
    """Whether the hand, as read so far, would count."""
    return replay(hand).counted


def is_wrongly_paid(hand: Hand) -> bool:
    """Whether the play is legal but the money does not add up, as when an award is cut off."""
    return replay(hand).verdict == "mismatch"


def by_the_cards(hand: Hand) -> Outcome:
    """The outcome if the file's awards are set aside, and the cards alone decide."""
    events = [event for event in hand.events if event.kind != "award"]
    return replay(replace(hand, events=events, claims=replace(hand.claims, awards=False)))
