"""Stacks and prizes as people type them, where a comma may part numbers or mark thousands."""

import re
from collections.abc import Iterable

from handlab.model.money import CURRENCIES
from handlab.model.problem import HandlabError

_NUMBER = re.compile(r"(?:0|[1-9]\d{0,17})(?:\.\d{1,9})?")
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"\d+,\d\d?")
_NO_PART_OF_A_NUMBER = str.maketrans("", "", "'’" + "".join(CURRENCIES))


def amounts(text: str, *, among_others: bool = False) -> list[float]:
    """Where spaces part the numbers, "5,500" is one. Alone, "500,300,200" is three."""
    words = [word.strip(",") for word in text.split()] or [text]
    is_alone = len(words) == 1 and not among_others
    return [each for word in words for each in _read(word, is_alone=is_alone)]


def prizes(texts: Iterable[str]) -> list[float]:
    """From first place down, so a lone "1,500" is one prize, and not a second above the first."""
    text = " ".join(texts)
    word = text.strip().translate(_NO_PART_OF_A_NUMBER)
    if not _IN_THOUSANDS.fullmatch(word):
        return amounts(text)
    parts = [float(each) for each in word.split(",")]
    if parts == sorted(parts, reverse=True) and ",0" not in word:
        return parts
    if len(parts) > 2:
        raise _unclear(word)
    return amounts(word, among_others=True)


def _read(word: str, *, is_alone: bool) -> list[float]:
    digits = word.translate(_NO_PART_OF_A_NUMBER)
    if not is_alone and _IN_THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    elif not is_alone and _DECIMAL_COMMA.fullmatch(digits):
        raise HandlabError(f"{word!r} may be one number or two; write decimals with a point")
    parts = digits.split(",")
    if not all(map(_NUMBER.fullmatch, parts)):
        raise _unclear(word)
    return [float(each) for each in parts]


def _unclear(word: str) -> HandlabError:
    return HandlabError(f"{word!r} is not a list of numbers; write them like 1500,900,600")
