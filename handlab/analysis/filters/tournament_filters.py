"""Filters on the tournament that a hand is part of, and on how far it had come."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, get_args

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import any_of, between, in_range, one_of, switch
from handlab.analysis.filters.definition import Asked, Filter, Group, Section, Takes, Test, define
from handlab.analysis.query.fields import field
from handlab.model.tournament import TournamentFormat

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows

FORMATS = get_args(TournamentFormat)
STAGES = ("early", "bubble", "in-the-money", "final-table", "heads-up")
_KNOWN_FROM_FINISHES = (
    "Only some hands have a known stage, and it is known from the finishes, your own too. So the"
    " win rate of a stage leans on how those tournaments ended."
)
# The most entrants in each band of fields.
_FIELDS = {
    "2": 2,
    "3": 3,
    "4-6": 6,
    "7-10": 10,
    "11-45": 45,
    "46-180": 180,
    "181-1000": 1000,
    "1001+": 2**31,
}


def _of_tournament(hands: Rows, name: str) -> Column:
    """A column of the owners' tournaments, for each hand. Missing for any other hand."""
    from handlab.analysis.tournaments.career import of_tournament

    return of_tournament(hands, name)


def _of_hand(hands: Rows, name: str) -> Column:
    from handlab.analysis.tournaments.career import of_hand

    return of_hand(hands, name)


@field("hands")
def tournament_format(hands: Rows) -> Column:
    return _of_tournament(hands, "format")


@field("hands")
def tournament_name(hands: Rows) -> Column:
    return _of_tournament(hands, "shared_name")


@field("hands")
def knockout(hands: Rows) -> Column:
    return _of_tournament(hands, "knockout")


@field("hands")
def buy_in(hands: Rows) -> Column:
    return _of_tournament(hands, "buy_in")


@field("hands")
def entrants(hands: Rows) -> Column:
    return _of_tournament(hands, "entrants")


@field("hands")
def field_band(hands: Rows) -> Column:
    def band(size: int | None) -> str | None:
        return next(label for label, most in _FIELDS.items() if size <= most) if size else None

    return hands.label(band, "entrants")


@field("hands")
def stage(hands: Rows) -> Column:
    return _of_hand(hands, "stage")


@field("hands")
def players_left(hands: Rows) -> Column:
    return _of_hand(hands, "players_left")


def _name(asked: Asked) -> Test:
    # A name may hold commas, so they do not part several.
    names = {str(each).casefold() for each in values.listed(asked.value)}
    return lambda hands: hands.match(
        lambda name: name and name.casefold() in names, "tournament_name"
    )


def _buy_in(asked: Asked) -> Test:
    def one(text: str) -> Test:
        plain = re.sub(r"[$€£₹¥₮ ]", "", text)
        if re.fullmatch(r"\d*\.?\d+", plain):
            return lambda hands: (hands["buy_in"] - float(plain)).abs() < 0.00005
        # A range of prices includes both of its ends.
        (span,) = values.spans("buy_in", plain)
        return between("buy_in", span._replace(high=span.high + 1e-6 * ("-" in plain)))

    def as_meant(figure: re.Match[str]) -> str:
        """In "5,50" the comma parts two prices, unless a tournament costs 5.50."""
        from handlab.analysis.tournaments.career import career

        decimal = figure[0].replace(",", ".")
        prices = career(asked.scope).tournaments["buy_in"]
        is_decimal = re.search(r"^0,..|,0.", figure[0]) or (prices == float(decimal)).any()
        return decimal if is_decimal else figure[0]

    # A comma before three digits marks thousands.
    texts = [re.sub(r"(?<=\d),(?=\d{3}\b)", "", text) for text in _BUY_IN.texts(asked.value)]
    texts = [re.sub(r"(?<![\d.])\d+,\d\d?(?![\d.])", as_meant, text) for text in texts]
    return any_of(one(str(each)) for each in values.alternatives(texts))


_BUY_IN = Filter(
    "buy_in",
    Section.TOURNAMENT,
    "The price of one entry, fee included: `5.50`, `1-5`, `20+`.",
    Takes(_buy_in, "RANGE"),
    group=Group(),
    before_deal=True,
    title="Buy-in",
)

define(
    Filter(
        "tournament_format",
        Section.TOURNAMENT,
        "`sit-and-go` (one table), `spin`, `multi-table`, `satellite` or `freeroll`.",
        one_of(FORMATS, {"SNG": "sit-and-go", "MTT": "multi-table", "spins": "spin"}),
        group=Group(order=FORMATS),
        before_deal=True,
        title="Format",
    ),
    Filter(
        "knockout",
        Section.TOURNAMENT,
        "A tournament with bounties, or one without.",
        switch(off="no-knockout"),
        group=Group(),
        before_deal=True,
    ),
    _BUY_IN,
    Filter(
        "field_size",
        Section.TOURNAMENT,
        "The number of entrants: `9`, `11-45`, `1001+`.",
        in_range("entrants", whole=True),
        group=Group("field_band", order=tuple(_FIELDS)),
        before_deal=True,
    ),
    Filter(
        "tournament_name",
        Section.TOURNAMENT,
        "As `handlab tournaments` lists it.",
        Takes(_name, "NAME"),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "stage",
        Section.TOURNAMENT,
        "`early`, `bubble`, `in-the-money`, `final-table` or `heads-up`, where the files show it.",
        one_of(STAGES, {"ITM": "in-the-money", "FT": "final-table", "HU": "heads-up"}),
        group=Group(order=STAGES, caution=_KNOWN_FROM_FINISHES),
        caution=_KNOWN_FROM_FINISHES,
    ),
    Filter(
        "players_left",
        Section.TOURNAMENT,
        "Players left in the tournament, where the files show it: `4`, `3-6`.",
        in_range(whole=True),
        group=Group(),
    ),
)
