"""Filters on how the hand ended, and on the user's notes and tags."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import among, any_of, either, in_range, one_of, switch
from handlab.analysis.filters.definition import (
    NEVER,
    Asked,
    Filter,
    Group,
    Section,
    Takes,
    Test,
    define,
)
from handlab.analysis.filters.outcomes import OUTCOMES
from handlab.analysis.filters.values import alternatives, choice, listed, squeezed
from handlab.analysis.query.fields import field
from handlab.model.problem import VERDICTS

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column, Mask
    from handlab.analysis.query.scan import Rows


@field("hands")
def pot_band(hands: Rows) -> Column:
    return hands.bands("pot_bb", (5, 10, 20, 40, 80, 160))


def _outcome(text: str) -> Test:
    return OUTCOMES[choice("outcome", text, OUTCOMES, {"double up": "double through"})]


def _hand(asked: Asked) -> Test:
    ids = values.ids(listed(asked.value))
    return any_of(among(column, ids) for column in ("hand_key", "hand_id"))


def _marked(kind: str, asked: Asked) -> set[tuple[str, str]]:
    """The owner and subject of each note of this kind with such a tag, or such text."""
    notes = asked.scope.store.notes(kind)
    if kind.endswith("note"):
        text = str(asked.value).casefold()
        return {(each.owner, each.subject) for each in notes if text in str(each.value).casefold()}
    known = sorted({each.name for each in notes})
    tags = {choice(kind.replace("_", " "), each, known) for each in alternatives(asked.value)}
    return {
        (each.owner, each.subject) for each in notes if squeezed(each.name) in map(squeezed, tags)
    }


def _hand_mark(kind: str, placeholder: str) -> Takes:
    def parse(asked: Asked) -> Test:
        return among("hand_key", (key for _, key in _marked(kind, asked)))

    return Takes(parse, placeholder)


def _player_mark(kind: str, placeholder: str) -> Takes:
    """Of the pool, the marked players; of anyone else, the hands that a marked player was in."""

    def parse(asked: Asked) -> Test:
        from handlab.analysis.query.scan import EVERYONE, POOL

        named, scope = _marked(kind, asked), asked.scope

        def is_marked(seats: Rows) -> Mask:
            return seats.match(lambda *key: key in named, "owner", "player_key")

        def with_marked(seats: Rows) -> Mask:
            assert seats.parent is not None
            everyone = seats.parent.seats_of(EVERYONE)
            return seats.parent.having(everyone, is_marked(everyone))[seats.parent_rows]

        return is_marked if scope.subject == POOL else with_marked

    return Takes(parse, placeholder)


define(
    Filter(
        "pot_size",
        Section.RESULT,
        "The final pot in big blinds: `40+`.",
        in_range("pot_bb"),
        group=Group("pot_band", "Bands of big blinds.", "amount"),
        known_from=NEVER,
    ),
    Filter(
        "showdown",
        Section.RESULT,
        "Went to a showdown, or did not.",
        switch(off="no-showdown"),
        rows="seats",
        group=Group(),
        known_from=NEVER,
    ),
    Filter(
        "outcome",
        Section.RESULT,
        "`won`, `lost`, `all-in`, `bad-beat`, `scoop`...",
        either(_outcome, "WORD", OUTCOMES, free=False),
        rows="seats",
        all_of=True,
        known_from=NEVER,
    ),
    Filter(
        "verdict",
        Section.RESULT,
        "Such as `verified` or `illegal`.",
        one_of(VERDICTS, placeholder="VERDICT"),
    ),
    Filter(
        "hand", Section.RESULT, "A `hand_id` or `hand_key`.", Takes(_hand, "ID"), known_from=NEVER
    ),
    Filter(
        "tag",
        Section.RESULT,
        "You gave the hand this tag.",
        _hand_mark("hand_tag", "TAG"),
        all_of=True,
        known_from=NEVER,
    ),
    Filter(
        "note",
        Section.RESULT,
        "Your note on the hand holds this text.",
        _hand_mark("hand_note", "TEXT"),
        all_of=True,
        known_from=NEVER,
    ),
    Filter(
        "player_tag",
        Section.RESULT,
        "Someone with this tag was dealt in.",
        _player_mark("player_tag", "TAG"),
        rows="seats",
        all_of=True,
    ),
    Filter(
        "player_note",
        Section.RESULT,
        "Your note on someone dealt in holds this text.",
        _player_mark("player_note", "TEXT"),
        rows="seats",
        all_of=True,
    ),
)
