"""Reading stakes as players type them: "0.05/0.10", "0,05/0,10", "$1/$2", "NL10" or a buy-in."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from handlab.analysis.filters.conditions import any_of
from handlab.analysis.filters.definition import Asked, Test
from handlab.analysis.filters.values import listed
from handlab.model.money import CURRENCIES
from handlab.model.problem import HandlabError

if TYPE_CHECKING:
    from handlab.analysis.query.scope import Scope


def stakes_test(asked: Asked) -> Test:
    texts = (each for text in listed(asked.value) for each in _apart(str(text), asked.scope))
    return any_of(map(_one, texts))


def _apart(text: str, scope: Scope) -> list[str]:
    """A comma parts stakes, unless it is a decimal comma. Where both fit, the store decides."""
    text = re.sub(r"(?<![\d.])0,(?=\d)", "0.", text)
    # 1.000 and 2 500 are thousands, since no stake is written to three places with zeros.
    text = re.sub(r"(?<![\d.])([1-9]\d{0,2})[.'’\s](\d00)\b", r"\1\2", text)
    as_list, as_decimals = (
        [each.strip() for each in re.split(r",(?!\d{3}\b)", reading)]
        for reading in (text, re.sub(r"(?<![\d.])(\d+),(\d\d?)(?![\d.])", r"\1.\2", text))
    )
    if as_list == as_decimals:
        return as_list

    def played(reading: list[str]) -> bool:
        return all(any(_is(each, label) for label in scope.once(_labels)) for each in reading)

    is_no_list = any(map(_is_cut, as_list))
    return as_decimals if is_no_list or (played(as_decimals) and not played(as_list)) else as_list


def _is_cut(text: str) -> bool:
    """Whether it can only be what is left of decimals, as "25/2" is of "1,25/2,50"."""
    amounts, _ = _parts(text)
    return bool(re.match(r"0\d", text)) or (len(amounts) == 2 and amounts[0] > amounts[1])


def _labels(scope: Scope) -> set[str]:
    scans = scope.scans(scope.snapshot)
    return {label for scan in scans for label in scan.hands()["stakes"].dropna().unique()}


def _one(text: str) -> Test:
    if match := re.fullmatch(r"(NL|PL|PLO)\s*(\d+)|(\d+)\s*(NL|PL|PLO)", text.upper()):
        limit, hundred_blinds = (match[1] or match[4])[:2], int(match[2] or match[3])
        return lambda hands: (
            (hands["kind"] != "tournament")
            & (hands["limit"] == limit)
            & ((100 * hands.stored("big_blind")).round(4) == hundred_blinds)
        )
    if not _parts(text)[0]:
        raise HandlabError(f"stakes takes blinds such as 0.05/0.10 or NL10, not {text!r}")
    return lambda hands: hands.match(lambda label: _is(text, label or ""), "stakes")


def _is(text: str, label: str) -> bool:
    (amounts, words), (own_amounts, own_words) = _parts(text), _parts(label)
    # A label as `stats` prints it, symbol and all, means that row and no other.
    exact = not words.isdisjoint(CURRENCIES)
    return own_amounts == amounts and (words == own_words if exact else words <= own_words)


def _parts(text: str) -> tuple[list[float], set[str]]:
    amounts = [float(each) for each in re.findall(r"\d*\.?\d+", text.replace(",", ""))]
    return amounts, set(re.findall(r"[a-z]+|[^\w\s.,/-]", text.lower()))
