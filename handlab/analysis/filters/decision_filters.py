"""Filters on one decision. All of them in a query are about the same one."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from handlab.analysis.filters import play_filters, values  # noqa: F401 (some get a second meaning)
from handlab.analysis.filters.conditions import (
    all_of,
    among,
    any_of,
    between,
    either,
    on_street,
    one_of,
    switch,
)
from handlab.analysis.filters.definition import (
    DEFINED,
    NEVER,
    Asked,
    Filter,
    Group,
    Section,
    Takes,
    Test,
    define,
    define_at_decision,
)
from handlab.analysis.filters.seat_filters import POSITION_NAMES
from handlab.analysis.filters.values import alternatives, choice, explained, squeezed
from handlab.analysis.query.fields import (
    BOARD_CARDS,
    FIELDS,
    LETTERS,
    POSITIONS,
    STREETS,
    Field,
)
from handlab.games import holdings

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column, Mask
    from handlab.analysis.query.scan import Rows

ACTIONS = tuple(LETTERS)
FACING = ("nothing", "limp", "bet", "raise", "3-bet", "4-bet")
ROLES = ("raiser", "caller", "limper")
RESPONSES = ("fold", "call", "raise")
STRENGTHS = (*holdings.STARTING_STRENGTHS, *holdings.STRENGTHS)
# Chooses the decisions that have no such value, as a check has no size.
NONE = "none"
_STUD_STREETS = {"third": "3rd", "fourth": "4th", "fifth": "5th", "sixth": "6th", "seventh": "7th"}


def _or_none(takes: Takes, column: str) -> Takes:
    def parse(asked: Asked) -> Test:
        assert takes.parse
        given = [asked.value] if isinstance(asked.value, tuple) else alternatives(asked.value)
        others = [each for each in given if squeezed(each) != NONE]
        tests = [takes.parse(asked._replace(value=each)) for each in others]
        if len(others) < len(given):
            tests.append(lambda actions: actions[column].isna())
        return any_of(tests)

    return replace(takes, parse=parse)


def _of_first_decision(column: str) -> Field:
    def field(seats: Rows) -> Column:
        from handlab.analysis.spots.situation import at_first_decision

        return at_first_decision(seats, column)

    return field


def _define(
    name: str,
    help: str,
    words: Collection[str],
    aliases: Mapping[str, str] | None = None,
    *,
    column: str = "",
    placeholder: str = "WORD",
    known_from: int = 0,
    by_cards: bool = False,
) -> None:
    """As a group of whole hands, it goes by the first chosen decision of each."""
    column = column or name
    takes = _or_none(one_of(words, aliases, column=column, placeholder=placeholder), column)
    FIELDS["seats"][f"first_{name}"] = _of_first_decision(column)
    of_hands = Group(
        f"first_{name}",
        "At the decision; for whole hands, at the first that the filters choose.",
        tuple(words),
        chosen_by=lambda _: None,
        caution=f"Each hand is under the {name} of its first chosen decision.",
    )
    about = Filter(name, Section.DECISION, help, takes, rows="actions", group=of_hands)
    about = replace(about, known_from=known_from, by_cards=by_cards)
    define(about)
    define_at_decision(replace(about, group=Group(column, order=tuple(words))))


def _holding(text: str) -> Test:
    """On the street of the decision, or on the one named if it has been dealt."""
    street, rest = on_street(text, BOARD_CARDS)
    word = choice("holding", rest, holdings.HOLDINGS, see=explained("words"))

    def test(actions: Rows) -> Mask:
        from handlab.analysis.spots.made_hands import has_word

        size = actions["board_size"].to_numpy()
        if street:
            size = (size >= BOARD_CARDS[street]) * BOARD_CARDS[street]
        return has_word(word, actions["game"], actions["cards"], actions["board"], size)

    return test


def _size(name: str, column: str) -> Takes:
    def one(text: str) -> Test:
        street, rest = on_street(text, STREETS[:-1])
        tests = [between(column, span) for span in values.spans(name, rest)]
        return all_of([*tests, among("street", [street])] if street else tests)

    return _or_none(either(one, "RANGE"), column)


def _at_decision(name: str, takes: Takes, group: Group) -> None:
    define_at_decision(replace(DEFINED[name], takes=takes, group=group))


_define(
    "street",
    "The street of the decision: `preflop`, `river`, `fifth street`.",
    STREETS[:-1],
    {
        short: f"{word} street"
        for word, number in _STUD_STREETS.items()
        for short in (word, number, f"{number} street")
    },
)
_define("action", "What was done: `fold`, `check`, `call`, `bet` or `raise`.", ACTIONS)
_define(
    "facing",
    "What it faced: `nothing`, `limp`, `bet`, `raise`, `3-bet`, `4-bet` (or more).",
    FACING,
    {"open": "raise", "three-bet": "3-bet", "four-bet": "4-bet"},
)
_define(
    "role",
    "As the last preflop `raiser`, a `caller`, or a `limper` in an unraised pot.",
    ROLES,
    {"PFR": "raiser", "PFC": "caller"},
)
_define(
    "vs",
    "Against a bet or raise from this position.",
    POSITIONS,
    POSITION_NAMES,
    column="faced_position",
    placeholder="POSITION",
)
_define(
    "strength",
    "The hand at that point: `air`, `draw`, `marginal`, `good`, `strong`, `monster`...",
    STRENGTHS,
    by_cards=True,
)
_define(
    "response",
    "What the bet or raise met: `fold` (by all), `call` or `raise`.",
    RESPONSES,
    known_from=NEVER,
)
define(
    Filter(
        "at_decision",
        Section.DECISION,
        "Take holding, sizes, multiway and in position as they stood at the decision.",
        Takes(None, switch=True),
    )
)

_at_decision(
    "holding",
    _or_none(either(_holding, "WORD", holdings.HOLDINGS), "street_holding"),
    Group("street_holding", order=tuple(holdings.MADE_HANDS)),
)
_at_decision("bet_size", _size("bet_size", "size_percent"), Group("size_band", order="amount"))
_at_decision(
    "facing_size", _size("facing_size", "faced_percent"), Group("faced_band", order="amount")
)
_at_decision("in_position", switch(off="out-of-position"), Group("in_position"))
_at_decision("multiway", switch("still_multiway", off="heads-up"), Group("still_multiway"))
