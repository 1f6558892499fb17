"""What is worked out from the stored columns when a filter, a group or a view asks for it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from handlab.analysis.query.frames import Column, label_rows, mask
from handlab.analysis.query.scan import Rows
from handlab.games import holdings, ranges
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN, Card

POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 21)), "LJ", "HJ", "CO", "BTN", "SB", "BB")
POT_TYPES = ("walk", "limped", "single-raised", "3-bet", "4-bet", "bomb")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
STREETS = (
    *dict.fromkeys(street.name for game in GAMES.values() for street in game.streets),
    "showdown",
)
LETTERS = {"fold": "f", "check": "x", "call": "c", "bet": "b", "raise": "r"}
BOARD_CARDS = {"flop": 3, "turn": 4, "river": 5}

Field = Callable[[Rows], Column]
FIELDS: dict[str, dict[str, Field]] = {"hands": {}, "seats": {}, "actions": {}}


def _of(table: str) -> Callable[[Field], Field]:
    def add(function: Field) -> Field:
        FIELDS[table][function.__name__] = function
        return function

    return add


def first_board(board: str | None) -> list[Card]:
    return (board or "").partition(" / ")[0].split()


def _labelled(codes: Any, labels: Sequence[str]) -> Column:
    """A code of -1 is missing."""
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(labels)))


def _bands(values: Column, edges: Sequence[int]) -> Column:
    """Each label is a range that the filters take."""
    labels = [f"<{edges[0]}", *(f"{low}-{high}" for low, high in pairwise(edges)), f"{edges[-1]}+"]
    return _labelled(np.where(values.isna(), -1, np.digitize(values, edges)), labels)


def _ratio(top: Column, bottom: Column) -> Column:
    # Rounded, or $1.10 at a blind of $0.055 would fall just short of 20.
    return (top / bottom.where(bottom > 0)).round(9)


@_of("hands")
def rate(hands: Rows) -> Column:
    """What the hand's amounts are multiplied by."""
    currency = hands.stored("currency").astype(object)
    return currency.map(dict(hands.scan.rates.worth)).astype(float).fillna(1.0)


@_of("hands")
def date(hands: Rows) -> Column:
    return label_rows(lambda day: day and str(day.date()), hands["time"].dt.floor("D"))


@_of("hands")
def month(hands: Rows) -> Column:
    return label_rows(lambda day: day and day[:7], hands["date"])


@_of("hands")
def weekday(hands: Rows) -> Column:
    return _labelled(hands["time"].dt.day_of_week.fillna(-1).astype(int), WEEKDAYS)


@_of("hands")
def hour(hands: Rows) -> Column:
    return hands["time"].dt.hour.astype("Int32")


@_of("hands")
def pot_bb(hands: Rows) -> Column:
    return _ratio(hands["pot"], hands["bb"])


@_of("hands")
def pot_band(hands: Rows) -> Column:
    return _bands(hands["pot_bb"], (5, 10, 20, 40, 80, 160))


@_of("hands")
def pot_type(hands: Rows) -> Column:
    """A pot with more than three preflop raises is a 4-bet pot too."""
    raises = hands["preflop_raises"].to_numpy(int, na_value=-1)
    codes = np.where(raises > 0, np.minimum(raises, 3) + 1, raises)
    codes[(raises == 0) & mask(hands["flop_players"] > 0)] = POT_TYPES.index("limped")
    codes[mask(hands["bomb_pot"])] = POT_TYPES.index("bomb")
    return _labelled(codes, POT_TYPES)


@_of("hands")
def multiway(hands: Rows) -> Column:
    """Missing without a flop."""
    return (hands["flop_players"] > 2).where(mask(hands["flop_players"] > 0))


@_of("hands")
def flop_cards(hands: Rows) -> Column:
    return label_rows(
        lambda board: " ".join(sorted(first_board(board)[:3])) or None, hands["board"]
    )


@_of("seats")
def flop_kind(seats: Rows) -> Column:
    """Such as "paired rainbow", of a flop that the player saw."""

    def kind(flop: str | None) -> str | None:
        words = holdings.flop_texture(first_board(flop))
        named = ("paired", "unpaired", "monotone", "two-tone", "rainbow")
        return " ".join(word for word in named if word in words) or None

    return label_rows(kind, seats["flop_cards"].where(seats["last_round"] > 0))


@_of("seats")
def person(seats: Rows) -> Column:
    """The name, where it stands for somebody."""
    return seats["player"].where(seats["player_key"].notna())


@_of("seats")
def ev_net_bb(seats: Rows) -> Column:
    return seats["ev_net"] / seats["bb"]


@_of("seats")
def effective_bb(seats: Rows) -> Column:
    return _ratio(seats["effective_stack"], seats["bb"])


@_of("seats")
def stack_band(seats: Rows) -> Column:
    return _bands(seats["effective_bb"], (10, 15, 25, 40, 60, 90, 125, 200))


@_of("seats")
def hand_class(seats: Rows) -> Column:
    """Such as "AKs". Missing unless the player started with two known cards."""

    def name(text: str | None) -> str | None:
        cards = (text or "").split()
        return ranges.hand_class(cards) if len(cards) == 2 and UNKNOWN not in cards else None

    return label_rows(name, seats["starting_cards"])


@_of("seats")
def made_hand(seats: Rows) -> Column:
    """On the flop, for a player who saw it."""

    def name(game: str, cards: str | None, flop: str | None) -> str | None:
        return holdings.made_hand(GAMES[game], (cards or "").split(), first_board(flop))

    saw_flop = seats["last_round"] > 0
    hole, flop = (seats[each].where(saw_flop) for each in ("cards", "flop_cards"))
    return label_rows(name, seats["game"], hole, flop)


@_of("seats")
def last_street(seats: Rows) -> Column:
    def name(game: str, last_round: int, showdown: bool) -> str:
        streets = GAMES[game].streets
        return "showdown" if showdown else streets[min(last_round, len(streets) - 1)].name

    return label_rows(name, seats["game"], seats["last_round"], seats["showdown"])


@_of("seats")
def betting_line(seats: Rows) -> Column:
    """The player's actions as `LETTERS`, with "/" between streets: "r/bc/xf"."""
    actions = seats.actions
    order = np.lexsort((actions["step"], actions.parent_rows))
    seat, street = actions.parent_rows[order], actions["betting_round"].to_numpy()[order]
    earlier = np.where(np.diff(seat, prepend=-1) == 0, np.roll(street, 1), 0)
    letters = label_rows(LETTERS.__getitem__, actions["action"]).cat
    tokens = [mark + letter for mark in ("", "/") for letter in letters.categories]
    codes = letters.codes.to_numpy()[order] + (street > earlier) * len(letters.categories)
    starts = np.searchsorted(seat, np.arange(len(seats) + 1)).astype(np.int32)
    steps = pa.ListArray.from_arrays(starts, pa.array(tokens, pa.string()).take(codes))
    lines = pc.binary_join(steps, "").dictionary_encode().to_pandas()
    return label_rows(lambda line: line or None, lines)


@_of("seats")
def bet_band(seats: Rows) -> Column:
    """Of the player's first bet after the flop."""
    return _first_band(seats, "bet_percent")


@_of("seats")
def facing_band(seats: Rows) -> Column:
    """Of the first bet that the player faced after the flop."""
    return _first_band(seats, "facing_percent")


def _first_band(seats: Rows, name: str) -> Column:
    first = seats.actions[name].groupby(seats.actions.parent_rows).first()
    return _bands(first.reindex(range(len(seats))), (30, 40, 60, 80, 110))


@_of("actions")
def bet_percent(actions: Rows) -> Column:
    """A bet after the first round, as a percentage of the pot. Missing for any other action."""
    is_bet = (actions["action"] == "bet") & (actions["betting_round"] > 0)
    return _ratio(100 * actions["amount"], actions["pot"]).where(is_bet)


@_of("actions")
def facing_percent(actions: Rows) -> Column:
    """The same for the unraised bet that the player faces."""
    faces_bet = (actions["raises"] == 1) & (actions["betting_round"] > 0)
    return (100 * actions["faced_size"]).round(9).where(faces_bet)
