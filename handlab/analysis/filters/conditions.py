"""The pieces that filters are made of."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from typing import TypeAlias

import numpy as np

from handlab.analysis.filters import values
from handlab.analysis.filters.values import alternatives, choice, squeezed
from handlab.analysis.query.fields import (
    WEEKDAYS,
)
from handlab.analysis.query.frames import Column, Mask, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.query.scope import Scope
from handlab.games.catalog import GAMES

Test: TypeAlias = "Callable[[Rows], Column | Mask]"
# Makes the test for a value, and raises HandlabError if the value makes no sense.
Maker: TypeAlias = Callable[[object, Scope], Test]

_ALIASES: dict[str, Mapping[str, str]] = {
    "position": {"button": "BTN", "BU": "BTN", "cutoff": "CO", "hijack": "HJ", "lojack": "LJ"}
    | {"small blind": "SB", "big blind": "BB", "under the gun": "UTG"},
    "game": {game.name: game.id for game in GAMES.values()},
    "limit": {"no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL", "limit": "FL"},
    "kind": {"play money": "play", "tournaments": "tournament"},
    "pot_type": {"SRP": "single-raised", "3BP": "3-bet", "4BP": "4-bet", "bomb pot": "bomb"}
    | {"three-bet": "3-bet", "four-bet": "4-bet"},
    "weekday": {day[:3]: day for day in WEEKDAYS},
}


def all_of(tests: Iterable[Test]) -> Test:
    each = list(tests)
    return lambda rows: reduce(
        np.logical_and, (mask(t(rows)) for t in each), np.ones(len(rows), bool)
    )


def any_of(tests: Iterable[Test]) -> Test:
    each = list(tests)
    return lambda rows: reduce(
        np.logical_or, (mask(t(rows)) for t in each), np.zeros(len(rows), bool)
    )


def either(make_one: Callable[[str], Test]) -> Maker:
    return lambda value, _: any_of(make_one(str(each)) for each in alternatives(value))


def among(column: str, wanted: Iterable[object]) -> Test:
    each = list(wanted)
    return lambda rows: rows[column].isin(each)


def one_of(name: str, choices: Iterable[str]) -> Maker:
    pick = partial(choice, name.replace("_", " "), choices=choices, aliases=_ALIASES.get(name))
    return lambda value, _: among(name, map(pick, alternatives(value)))


def between(column: str, span: values.Span) -> Test:
    return lambda rows: (rows[column] >= span.low) & (rows[column] < span.high)


def in_range(name: str, column: str = "", *, whole: bool = False) -> Maker:
    return lambda value, _: any_of(
        between(column or name, span) for span in values.spans(name, value, whole=whole)
    )


def switch(name: str) -> Maker:
    def maker(value: object, _: Scope) -> Test:
        wanted = values.flag(name, value)
        return lambda rows: rows[name] == wanted

    return maker


def marked(kind: str, value: object, scope: Scope) -> set[tuple[str, str]]:
    """The owner and subject of each note of this kind with such a tag, or such text."""
    notes = scope.store.notes(kind)
    if kind.endswith("note"):
        text = str(value).casefold()
        return {(each.owner, each.subject) for each in notes if text in str(each.value).casefold()}
    known = sorted({each.name for each in notes})
    tags = {choice(kind.replace("_", " "), each, known) for each in alternatives(value)}
    return {
        (each.owner, each.subject) for each in notes if squeezed(each.name) in map(squeezed, tags)
    }
