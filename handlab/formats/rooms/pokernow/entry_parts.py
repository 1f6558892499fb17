"""The grammars of a PokerNow log, and the lists within its entries: seats, players and cards."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from handlab.formats.parsing.grammar import Grammar
from handlab.model.cards import Cards

HAND = Grammar("pokernow")
SURVEY = Grammar("pokernow_log")
_PARTS = Grammar("pokernow", "parts")
_CELLS = Grammar("pokernow_log", "cells")
_SUITS = str.maketrans("♣♦♥♠", "cdhs", ",\ufe0f")


class Seated(NamedTuple):
    # The oldest logs have no seat numbers.
    number: str | None
    name: str
    id: str
    amount: str


@cache
def pattern(terminal: str) -> re.Pattern[str]:
    every = (each for grammar in (_CELLS, _PARTS, HAND) for each in grammar.terminals)
    return next(each.alone for each in every if each.name == terminal)


def seats_in(text: str) -> Iterator[Seated]:
    return (Seated(**found.groupdict()) for found in pattern("SEAT").finditer(text))


def players_in(text: str) -> Iterator[tuple[str, str]]:
    """The name and id of each player in an entry."""
    return ((found["name"], found["id"]) for found in pattern("WHO").finditer(text))


def symbol_cards(text: str) -> Cards:
    """Read "10♥, K♠"."""
    return tuple(text.translate(_SUITS).replace("10", "T").split())
