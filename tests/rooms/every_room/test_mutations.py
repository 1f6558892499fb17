"""A hand with one line changed is refused, or has the same result, or says what it had to assume.

What is left over must be a limit that the manual states.
"""

import json
import random
from pathlib import Path
from typing import NamedTuple

import pytest

from handlab.files import sources_in
from handlab.formats.registry import formats, read
from handlab.model.source import Source
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from tests.rooms.every_room.mutations import Mutation, mutations
from tests.rooms.every_room.test_scenarios import written
from tests.rooms.profiles import profiles

ROOT = Path(__file__).parents[3]
SAMPLES = sorted((ROOT / "sample_histories" / "rooms").iterdir())
MANUAL = " ".join((ROOT / "docs" / "verdicts.md").read_text("utf-8").split())
# The marks that speak of what a lost, moved or altered line looks like.
DOUBTS = {"sitting out", "missing blind", "seat numbers"}
UNKNOWN = ("line", "tail")


class Passed(NamedTuple):
    """A change after which a hand still counts."""

    change: Mutation
    source: Source
    before: Outcome
    after: Outcome


def moves_the_rake(passed):
    return "rake" in passed.after.derived and passed.after.rake != passed.before.rake


def is_free_text(passed):
    mark = {"pokerstars": ' said, "', "phh": "# "}.get(passed.source.format)
    return passed.change.kind == "tail" and mark and mark in passed.change.line


def is_outside_the_hand(passed):
    change, source = passed.change, passed.source
    may_be = formats()[source.format].split or source.line > 1
    return may_be and change.kind in UNKNOWN and change.line.strip() not in source.text


def is_another_column(passed):
    return passed.source.format == "pokernow" and passed.change.line.endswith(", fee $5")


def is_stated_once(passed):
    return passed.source.format in ("phh", "ohh") and passed.change.kind not in UNKNOWN


# By the words in which the manual states each.
LIMITS = {
    "the rake that it leaves": moves_the_rake,
    "Chat, comments and the names": is_free_text,
    "above a hand, or between the hands": is_outside_the_hand,
    "a further column": is_another_column,
    "state most facts only once": is_stated_once,
}


def played(text):
    """The hands that count, and whether the user hears of anything else."""
    found = list(sources_in(text))
    hands = [(each, replay(read(each))) for each in found if isinstance(each, Source)]
    counted = [(source, outcome) for source, outcome in hands if outcome.counted]
    return counted, len(counted) < len(found)


def agree(one, other):
    """On each player's result and position. The change may have been to a name or a seat number."""

    def results(outcome, key):
        return {getattr(p.seat, key): (p.net, p.position) for p in outcome.players}

    return any(results(one, key) == results(other, key) for key in ("name", "number"))


def is_explained(passed, reported):
    if any(applies(passed) for applies in LIMITS.values()):
        return True
    if agree(passed.after, passed.before):
        return reported or passed.change.kind not in UNKNOWN
    marks = set(passed.after.derived)
    return bool(marks & DOUBTS or marks - set(passed.before.derived))


def unexplained(text, seed):
    """The changes to `text` that pass with no problem, no mark and no word in the manual."""
    hands, reported = played(text)
    assert hands
    assert not reported
    cleans = [outcome for _, outcome in hands]
    found = []
    for change in mutations(text, cleans[0].players[0].name, random.Random(seed)):
        hands, reported = played(change.text)
        if len(hands) == len(cleans):
            pairs = zip(hands, cleans, strict=True)
            each = (Passed(change, source, clean, after) for (source, after), clean in pairs)
            sound = all(is_explained(passed, reported) for passed in each)
        else:
            # A hand may be refused, but may neither vanish nor spoil another.
            sound = reported and all(any(agree(after, c) for c in cleans) for _, after in hands)
        if not sound:
            found.append((change.kind, change.line))
    return found


def documents(path):
    """A sample's hands one by one, unless it is one document. JSON gets a line a field."""
    text = path.read_text("utf-8")
    found = list(sources_in(text))
    if path.suffix == ".json":
        return [json.dumps(json.loads(text), indent=1)]
    return [text] if formats()[found[0].format].split else [each.text for each in found]


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_no_change_to_a_sample_passes_unseen(path):
    for text in documents(path):
        assert unexplained(text, seed=1) == []


@pytest.mark.slow
@pytest.mark.parametrize("room", profiles(), ids=lambda room: room.format)
def test_no_change_to_the_reference_hand_passes_unseen(room):
    assert unexplained(room.document([written(room, 101)]), seed=2) == []


def test_the_manual_states_each_limit_and_mark():
    assert [words for words in (*LIMITS, *DOUBTS) if words not in MANUAL] == []
