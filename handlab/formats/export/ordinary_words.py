"""Telling a name from an ordinary word in a coach's text, where a player may be called "will".

In doubt a word is a name, since a name that is left in does more harm than a word that is lost.
"""

import re
from functools import cache
from importlib.resources import files

# Seat labels that rooms print in place of names, hands, ranges, and terms with a number.
_NOTATION = re.compile(
    r"(?i:(utg|ep|mp|lj|hj|co|btn|bu|sb|bb) ?\+? ?\d?|(seat|villain) ?\d{1,2}"
    r"|\d-?bets?|\d+ ?bb|\d-?max|(nl|plo) ?\d+)"
    r"|[2-9TJQKA]{2}[so]?|([2-9TJQKA][shdc])+"
)
# Not "-er", which would make words of surnames such as Walker.
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))
_START_OF_SENTENCE = re.compile(r"(?:^|[.!?:\n])[\s\"“(*-]*\Z")
# What follows a person's name at the start of a sentence: "Will, ...", "Will's", "Will folds".
_AFTER_A_PERSON = re.compile(
    r"[,:]|['’]s\b| (?:is|was|has|had|does|did|should|could|would|must|can|needs|never|always|and"
    r"|(?:fold|call|check|open|limp|play|bluff|defend)(?:s|ed)|(?:rais|shov)e[sd]|(?:\d-)?bets)\b"
)
_BEFORE_AN_ID = re.compile(r"(?:#|\b(?:hand|table|tournament|game|id):? )\Z", re.IGNORECASE)
# A shorter number is more likely an amount than an id.
_DIGITS_OF_AN_ID = 6


def is_poker(name: str) -> bool:
    """Whether it is the game's own language, which never stands for a person."""
    if name.isdecimal():
        return False
    return bool(_NOTATION.fullmatch(name)) or _words("poker").issuperset(_split(name))


def is_name(before: str, written: str, after: str) -> bool:
    """Whether a known name or id is used as one here, between these two pieces of text."""
    if written.isdecimal():
        return len(written) >= _DIGITS_OF_AN_ID or bool(_BEFORE_AN_ID.search(before))
    if not all(map(_is_ordinary, _split(written))):
        return True
    if written.islower() or written.isupper():
        return False
    return not _START_OF_SENTENCE.search(before) or bool(_AFTER_A_PERSON.match(after))


def _is_ordinary(word: str) -> bool:
    stems = {word.removesuffix(end) + new for end, new in _ENDINGS if word.endswith(end)}
    return bool({word, *stems} & (_words("poker") | _words("english")))


def _split(text: str) -> list[str]:
    return re.split("[ -]", text.lower())


@cache
def _words(name: str) -> frozenset[str]:
    lines = (files(__package__) / "words" / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
