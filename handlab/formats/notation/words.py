"""Names, amounts, cards and lists of phrases, from text and back."""

import json
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from handlab.model.cards import Cards
from handlab.model.money import CURRENCIES, LARGEST, BadAmount, Money, money, plain
from handlab.model.problem import Fault

_SYMBOLS = "".join(CURRENCIES)
_QUOTED = r'"(?:[^"\\\n]|\\.){0,400}"'
AMOUNT = rf"[{_SYMBOLS}]?(?:\d(?:[\d,]*\d)?(?:\.\d+)?|\.\d+)[kK]?[{_SYMBOLS}]?"

# A comma between digits belongs to an amount.
_ITEM = re.compile(rf'(?:{_QUOTED}|(?<=\d),(?=\d)|[^,"])+')
_VALUE = re.compile(rf"{_QUOTED}|(?<![^\s/]){AMOUNT}(?![^\s/])")
_AND = re.compile(rf"{_QUOTED}|(,(?: *and )?| and )", re.IGNORECASE)
_NAME_AND_STACK = re.compile(rf"(.*?)(?: +(?:\(?({AMOUNT})\)?|\?))?", re.DOTALL)
_RUN_TOGETHER = re.compile(rf" {AMOUNT} ")
_COMMENT = re.compile(rf"({_QUOTED}|^hand +#)|#.*", re.IGNORECASE)
_SPACES = re.compile(rf"({_QUOTED})|( ) +")
_CARD = re.compile(r"(?:10|[^ ,]).")
_SUITS = str.maketrans("♣♦♥♠", "cdhs")
_PLAIN_NAME = re.compile(r"[^\W\d](?:[\w.'-]{0,40}\w)?")
NOBODY = "nobody"


def single_spaced(text: str) -> str:
    """With one space for each run of spaces and tabs, except within quotes."""
    text = text.replace("\t", " ")
    return _SPACES.sub(r"\1\2", text) if "  " in text else text


def items(text: str) -> list[str]:
    """The parts of a list, which commas set apart."""
    return [item for each in _ITEM.findall(text) if (item := each.strip())]


def phrase(item: str) -> tuple[str, list[str]]:
    """Its words, with `_` for each amount or quoted text, and those values: "bring in _", ["2"]."""
    words = " ".join(_VALUE.sub("_", item).lower().replace("-", " ").split())
    return words.replace(" / ", "/"), _VALUE.findall(item)


def key(words: str) -> str:
    """A phrase as the manual spells it, in the form that `phrase` gives."""
    return words.replace("-", " ")


def unknown(item: str, what: str, known: Iterable[str]) -> Fault:
    """The fault for a phrase that is none of `known`, with the nearest or else all of them."""
    choices = [each.replace("_", "N") for each in known]
    near = get_close_matches(item.lower(), choices, 1)
    remedy = f"did you mean `{near[0]}`?" if near else f"use one of: {', '.join(choices)}"
    return Fault("unreadable", f"`{item}` is not {what}; {remedy}")


def name(text: str) -> str:
    """A name, bare or in quotes."""
    if not text.startswith('"'):
        return " ".join(text.split())
    try:
        return str(json.loads(text))
    except ValueError:
        remedy = 'put the whole name in quotes, with \\" for a quote and \\\\ for a backslash'
        raise Fault("unreadable", f"{text} is not a name; {remedy}") from None


def names(text: str) -> list[str]:
    """The texts of the names in "Ann, Bob and Cy"."""
    cuts = [found.span() for found in _AND.finditer(text) if found[1]]
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    return [text[begin:end].strip() for begin, end in zip(edges[::2], edges[1::2], strict=True)]


def name_and_stack(item: str) -> tuple[str, str | None]:
    found = _NAME_AND_STACK.fullmatch(item)
    assert found
    if not item.startswith('"') and _RUN_TOGETHER.search(found[1]):
        remedy = "put commas between the players, or quotes round a name with a number in it"
        raise Fault("unreadable", f"`{item}` is not one player; {remedy}")
    return name(found[1]), found[2]


def quote(text: str) -> str:
    """A name as it is written: in quotes unless it is one plain word."""
    if _PLAIN_NAME.fullmatch(text) and _survives(text) and text.lower() not in (NOBODY, "and"):
        return text
    return quoted(text)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not _survives(text))


def _survives(text: str) -> bool:
    """Whether it comes out of a file unchanged: reading drops controls and composes accents."""
    return text.isprintable() and unicodedata.is_normalized("NFC", text)


# Without this cache, importing simulated hands takes about 14% longer.
@lru_cache(maxsize=1 << 14)
def amount(text: str) -> Money:
    """Read "$1,270.50" or "12k"."""
    number = text.strip(_SYMBOLS).lower()
    try:
        value = money(number.removesuffix("k")) * (1000 if number.endswith("k") else 1)
    except BadAmount as error:
        raise Fault("unreadable", f"{error}; write amounts like 1250, 1,250 or 0.50") from None
    if value > LARGEST:
        raise Fault("unreadable", f"{text} is too large an amount")
    return value


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Fault("unreadable", f"{text} is not a count; write a whole number, such as 6")
    return int(text)


def currency_of(text: str) -> str | None:
    """The currency whose symbol an amount bears."""
    return CURRENCIES.get(text[0]) or CURRENCIES.get(text[-1])


def number(value: Money) -> str:
    """An amount as it is written: "1250", "0.50"."""
    text = plain(value)
    return text + "0" if text[-2:-1] == "." else text


# Without this cache, importing simulated hands takes about 8% longer.
@lru_cache(maxsize=1 << 12)
def cards(text: str | None) -> Cards:
    """Read "AsKd" or "10h 9♥"."""
    found = _CARD.findall((text or "").translate(_SUITS))
    return tuple(card[:-1].upper().replace("10", "T") + card[-1].lower() for card in found)


def gist(text: str) -> str:
    """A hand's text without comments, spacing or capitals, which cannot make it another hand."""
    lines = (_COMMENT.sub(r"\1", line.strip()) for line in text.split("\n"))
    return "\n".join(filter(None, (" ".join(line.casefold().split()) for line in lines)))
