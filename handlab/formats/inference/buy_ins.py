"""A tournament's buy-in and bounties, where only its name tells of them."""

import re

from handlab.formats.parsing.local_spellings import read_money
from handlab.model.hand import Hand
from handlab.model.money import CURRENCIES, ONE, Money

# $10.80 or $1,050, with any word after it that makes it a prize or a rounded figure: $25M GTD.
_SUM = re.compile(
    rf"(?P<symbol>[{''.join(CURRENCIES)}])(?P<amount>(?:\d{{1,3}}(?:,\d{{3}})?|\d{{4,6}})(?:\.\d\d?)?)"
    r"(?![,.]?\d)(?P<not_a_price>[km]\b| ?(?:gtd|guarantee|added|prize|seat|ticket))?",
    re.IGNORECASE | re.ASCII,
)
# What follows is the price of the event that a satellite leads to.
_TARGET = re.compile(r"\bto\b", re.IGNORECASE)
_FREE = re.compile(r"freeroll|\bfree\b", re.IGNORECASE)
_BOUNTIES = re.compile(r"\bP?KO\b|(?i:bounty|knockout|battle royale)")
# A larger sum in a name is likelier to be a prize pool.
_DEAREST = 26_000 * ONE


def price_from_name(hand: Hand) -> None:
    """Fill in the whole buy-in, and mark it as derived, if the name has one sum that can be it."""
    event = hand.tournament
    if event and event.name:
        event.knockout = bool(_BOUNTIES.search(event.name))
        if price := _price_in(event.name):
            event.buy_in, event.currency = price[0], event.currency or price[1]
            hand.derived.append("buy-in")


def _price_in(name: str) -> tuple[Money, str | None] | None:
    own = _TARGET.split(name)[0]
    if _FREE.search(own):
        return 0, None
    sums = {
        (read_money(found["amount"]), CURRENCIES[found["symbol"]])
        for found in _SUM.finditer(own)
        if not found["not_a_price"] and read_money(found["amount"]) <= _DEAREST
    }
    return sums.pop() if len(sums) == 1 else None
