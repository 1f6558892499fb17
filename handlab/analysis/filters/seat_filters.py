"""Filters on the subject's seat and cards."""

from __future__ import annotations

import operator
import re
from functools import reduce
from itertools import combinations
from typing import TYPE_CHECKING

from handlab.analysis.filters.conditions import either, in_range, on_street, one_of
from handlab.analysis.filters.definition import Asked, Filter, Group, Section, Takes, Test, define
from handlab.analysis.filters.values import choice, explained, listed
from handlab.analysis.query.fields import BOARD_CARDS, POSITIONS, field, first_board
from handlab.games import holdings, ranges
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column, Mask
    from handlab.analysis.query.scan import Rows
    from handlab.analysis.spots.made_hands import Numbers

# Omaha players write "AAxx" for aces with any other cards.
_ANY_OTHERS = re.compile(r"(?i)(?<=\w\w)[x*]{2,4}(?![\w*])")
POSITION_NAMES = {
    "button": "BTN",
    "BU": "BTN",
    "cutoff": "CO",
    "hijack": "HJ",
    "lojack": "LJ",
    "small blind": "SB",
    "big blind": "BB",
    "under the gun": "UTG",
}


@field("seats")
def stack_band(seats: Rows) -> Column:
    return seats.bands("effective_bb", (10, 15, 25, 40, 60, 90, 125, 200))


def _cards(asked: Asked) -> Test:
    wanted = ranges.parse_range(_ANY_OTHERS.sub("", ",".join(map(str, listed(asked.value)))))

    def holds(text: str | None) -> bool:
        known = [card for card in (text or "").split() if card != UNKNOWN]
        return any(ranges.combo(*two) in wanted for two in combinations(known, 2))

    return lambda seats: seats.match(holds, "starting_cards")


@field("seats")
def hand_class(seats: Rows) -> Column:
    """Such as "AKs". Missing unless the player started with two known cards."""

    def name(text: str | None) -> str | None:
        cards = (text or "").split()
        return ranges.hand_class(cards) if len(cards) == 2 and UNKNOWN not in cards else None

    return seats.label(name, "starting_cards")


def _flop(text: str) -> Test:
    words = re.sub(r"(?i)\s(?=(high|tone)\b)", "-", text).split() or [text]
    wanted = {choice("flop texture", word, holdings.TEXTURES) for word in words}

    def matches(game: str, flop: str | None) -> bool:
        return wanted <= holdings.flop_texture(first_board(flop), GAMES[game])

    return lambda seats: seats.match(matches, "game", "flop_shape")


@field("seats")
def flop_seen(seats: Rows) -> Column:
    """The flop's cards, for a player who saw it."""
    return seats["flop_cards"].where(seats["last_round"] > 0)


@field("seats")
def flop_kind(seats: Rows) -> Column:
    """Such as "paired rainbow", of a flop that the player saw."""

    def kind(flop: str | None) -> str | None:
        words = holdings.flop_texture(first_board(flop))
        named = ("paired", "unpaired", "monotone", "two-tone", "rainbow")
        return " ".join(word for word in named if word in words) or None

    return seats.label(kind, "flop_shape")


def _holding(text: str) -> Test:
    """With no street named, on any street that the player saw."""
    street, rest = on_street(text, BOARD_CARDS)
    word = choice("holding", rest, holdings.HOLDINGS, see=explained("words"))

    def test(seats: Rows) -> Mask:
        from handlab.analysis.spots.made_hands import has_word

        found = (seats["last_round"] > 0).to_numpy(bool, copy=True)
        saw = seats.keep(found)
        on_each_street = [
            has_word(word, saw["game"], saw["cards"], saw["board"], _board_seen(saw, each))
            for each in ([street] if street else BOARD_CARDS)
        ]
        found[found] = reduce(operator.or_, on_each_street)
        return found

    return test


def _board_seen(seats: Rows, street: str) -> Numbers:
    """The size of a street's board for those who saw it, and 0 for the others."""
    size = BOARD_CARDS[street]
    sizes: Numbers = size * (seats["last_round"].to_numpy() + 2 >= size)
    return sizes


@field("seats")
def made_hand(seats: Rows) -> Column:
    """On the flop, for a player who saw it."""
    from handlab.analysis.spots.made_hands import made_hands

    return made_hands(seats["game"], seats["cards"], seats["board"], _board_seen(seats, "flop"))


define(
    Filter(
        "position",
        Section.SEAT,
        "`UTG`, `UTG+1`, `LJ`, `HJ`, `CO`, `BTN`, `SB` or `BB`.",
        one_of(POSITIONS, POSITION_NAMES, placeholder="NAME"),
        rows="seats",
        group=Group(order=POSITIONS),
        before_deal=True,
    ),
    Filter(
        "seats_from_button",
        Section.SEAT,
        "`0` is the button, `1` the cutoff.",
        in_range(whole=True),
        rows="seats",
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "effective_stack",
        Section.SEAT,
        "In big blinds: `<15`, `20-40`, `100+`.",
        in_range("effective_bb"),
        rows="seats",
        group=Group("stack_band", "Bands of big blinds.", "amount"),
    ),
    Filter(
        "cards",
        Section.SEAT,
        "Hole cards: `QQ+,AKs`. In Omaha or stud, any two of them: `AAxx` is `AA`.",
        Takes(_cards, "RANGE"),
        rows="seats",
        group=Group("hand_class", "The 169 two-card starting hands.", ranges.CLASSES),
        by_cards=True,
    ),
    Filter(
        "flop",
        Section.SEAT,
        "Saw such a flop: `monotone`, `paired ace-high`.",
        either(_flop, "TEXTURE", holdings.TEXTURES),
        rows="seats",
        group=Group("flop_kind", "Paired or unpaired, and monotone, two-tone or rainbow."),
        all_of=True,
        known_from=1,
    ),
    Filter(
        "holding",
        Section.SEAT,
        "Made hand or draw: `set`, `turn:flush-draw`.",
        either(_holding, "WORD", holdings.HOLDINGS),
        caution="A holding counts on any street that the player saw, unless one is named.",
        rows="seats",
        group=Group(
            "made_hand",
            "The made hand on the flop.",
            tuple(holdings.MADE_HANDS),
            chosen_by=lambda word: {"holding": f"flop:{word}"},
            title="Holding on the flop",
            caution="The holding is the made hand on the flop, whatever street a filter or a stat"
            " is about; `turn_holding` and `river_holding` give the later ones.",
        ),
        all_of=True,
        by_cards=True,
    ),
)
