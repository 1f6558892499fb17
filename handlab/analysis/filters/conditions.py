"""The pieces that filters are made of: the usual kinds of value, and ways to join tests."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from typing import TYPE_CHECKING

from handlab.analysis.filters import values
from handlab.analysis.filters.definition import DEFINED, Asked, Takes, Test
from handlab.analysis.filters.values import alternatives, choice, squeezed
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Mask
    from handlab.analysis.query.scan import Rows


def all_of(tests: Iterable[Test]) -> Test:
    return _joined(operator.and_, list(tests), True)


def any_of(tests: Iterable[Test]) -> Test:
    return _joined(operator.or_, list(tests), False)


def _joined(join: Callable[[Mask, Mask], Mask], tests: list[Test], with_none: bool) -> Test:
    def test(rows: Rows) -> Mask:
        import numpy as np

        from handlab.analysis.query.frames import mask

        return reduce(join, (mask(each(rows)) for each in tests), np.full(len(rows), with_none))

    return test


def among(column: str, wanted: Iterable[object]) -> Test:
    each = list(wanted)
    return lambda rows: rows[column].isin(each)


def between(column: str, span: values.Span) -> Test:
    return lambda rows: (rows[column] >= span.low) & (rows[column] < span.high)


def on_street(text: str, streets: Iterable[str]) -> tuple[str | None, str]:
    """Read "turn:set" as a street and the rest; with no street named, it is None."""
    street, colon, rest = text.rpartition(":")
    return choice("street", street, streets) if colon else None, rest


def one_of(
    choices: Collection[str],
    aliases: Mapping[str, str] | None = None,
    *,
    column: str = "",
    placeholder: str = "WORD",
) -> Takes:
    """Words that a column holds. By default it is the column with the filter's name."""

    def parse(asked: Asked) -> Test:
        words = (word_of(asked.name, each, choices, aliases) for each in alternatives(asked.value))
        return among(column or asked.name, words)

    return Takes(parse, placeholder, choices, free=False)


def word_of(
    name: str, word: object, choices: Collection[str], aliases: Mapping[str, str] | None = None
) -> str:
    """A `choice` for this filter. A word that belongs to other filters is refused with theirs."""
    what = name.replace("_", " ")
    try:
        return choice(what, word, choices, aliases, see=values.explained(name))
    except HandlabError:
        others = [
            argument(other.name, each)
            for other in DEFINED.values()
            for each in other.takes.choices
            if squeezed(each) == squeezed(word)
        ]
        if not others:
            raise
        raise HandlabError(f"no {what} is called {word!r}; try {' or '.join(others)}") from None


def in_range(column: str = "", *, whole: bool = False) -> Takes:
    """Ranges of a column's numbers. A range of `whole` numbers includes its upper end."""

    def parse(asked: Asked) -> Test:
        spans = values.spans(asked.name, asked.value, whole=whole)
        return any_of(between(column or asked.name, span) for span in spans)

    return Takes(parse, "RANGE")


def switch(column: str = "", *, off: str = "") -> Takes:
    """True or false, as a column is. `off` names the flag for false."""

    def parse(asked: Asked) -> Test:
        wanted = values.flag(asked.name, asked.value)
        return lambda rows: rows[column or asked.name] == wanted

    return Takes(parse, switch=True, off=off)


def either(
    parse_one: Callable[[str], Test],
    placeholder: str,
    choices: Collection[str] = (),
    *,
    free: bool = True,
) -> Takes:
    """Texts between commas, each of which `parse_one` makes a test of. Any may hold."""

    def parse(asked: Asked) -> Test:
        return any_of(parse_one(str(each)) for each in alternatives(asked.value))

    return Takes(parse, placeholder, choices, free)
