"""Numbers and cards as a client spells them in its user's language."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from handlab.model.cards import RANKS, SUITS, Card, Cards
from handlab.model.money import CURRENCIES, ONE, BadAmount, Money, money
from handlab.model.problem import Fault

_AROUND = "".join(CURRENCIES) + " \xa0\u202f"
# Groups of three share one mark, and the decimal mark is another.
_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '\u2019\xa0\u202f])\d{3}(?:(?P=mark)\d{3}){0,5}|\d{1,20})"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d{1,8}))?",
    re.ASCII,
)
# 0.30000000000000004, from a converter that adds in floating point.
_FLOAT_ERROR = re.compile(r"\d{1,9}\.\d{4}(?:0{5}|9{5})\d{1,12}", re.ASCII)


# This cache saves 2-3% of an import of 888poker or partypoker hands.
@lru_cache(maxsize=1 << 14)
def local_money(text: str) -> Money:
    """Read "$1,500.25", "1.500 €", "0,55 $" or "15 788,50". Raises `BadAmount`.

    No locale is needed, because these rooms print at most two decimals: a mark before exactly
    three digits sets off thousands.
    """
    found = _NUMBER.fullmatch(text.strip(_AROUND))
    if not found:
        raise BadAmount(f"{text[:30]!r} is not an amount")
    whole = found["whole"].replace(found["mark"] or " ", "")
    return money(f"{whole}.{found['fraction'] or ''}")


@lru_cache(maxsize=1 << 14)
def read_money(text: str) -> Money:
    """Read a FIGURE from a room that writes "1,500.25", and may print three decimals.

    A point is the decimal point wherever it can be. Else the marks are local: "1'500", "0,55".
    """
    try:
        return money(text)
    except BadAmount:
        if _FLOAT_ERROR.fullmatch(text):
            return round(Decimal(text) * ONE)
        if not _NUMBER.fullmatch(text):
            raise
        return local_money(text)


def currency_in(text: str) -> str | None:
    """The ISO code of the first currency symbol in `text`."""
    return next((CURRENCIES[each] for each in text if each in CURRENCIES), None)


def _deck(faces: str, suits: str = " ".join(SUITS), ten: str = "10") -> dict[str, Card]:
    """`faces` are the jack, queen, king and ace; `suits` are clubs, diamonds, hearts and spades."""
    ranks = dict(zip([*RANKS[:-4], *faces.split()], RANKS, strict=True)) | {ten: "T"}
    return {
        local_rank + local_suit: rank + suit
        for local_rank, rank in ranks.items()
        for local_suit, suit in zip(suits.split(), SUITS, strict=True)
    }


# One spelling can mean two cards: "7c" is a heart in Spanish. English comes first, to win ties.
_DECKS = {
    "en": _deck("J Q K A"),
    "de": _deck("J Q K A", "Kreuz Karo Herz Pik") | _deck("B D K A", "Kreuz Karo Herz Pik"),
    "es": _deck("J Q K A", "t d c p"),
    "pt": _deck("J Q K A", "p o c e") | _deck("J Q K A", "p o c e", ten="D"),
    "nl": _deck("B V H A"),
    "sv": _deck("Kn D K E"),
    "ru": _deck("\u0412 \u0414 \u041a \u0422") | _deck("\u0412 \u0414 K \u0422"),
    # The same as Western text: a few cards are too little to show that a file is Cyrillic.
    "ru as cp1252": _deck("Â Ä Ê Ò") | _deck("Â Ä K Ò"),
}


def card_language(spellings: Iterable[str]) -> str:
    """The language that explains most of these cards. Give it a whole file's, where you can."""
    seen = set(spellings)
    return max(_DECKS, key=lambda language: len(seen & _DECKS[language].keys()))


# This cache saves about 7% of an import of 888poker hands.
@lru_cache(maxsize=1 << 12)
def local_cards(text: str, language: str = "") -> Cards:
    """Read "10h Kd" or "Kns, 8d". Without a `language` that fits, the cards themselves tell it."""
    spellings = text.replace(",", " ").split()
    deck = _DECKS.get(language, {})
    if not all(each in deck for each in spellings):
        deck = _DECKS[card_language(spellings)]
    for each in spellings:
        if each not in deck:
            raise Fault("unreadable", f"{each} is not a card in any language that handlab knows")
    return tuple(deck[each] for each in spellings)
