"""The fields that several filters or views share. One that serves one filter stands beside it."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from handlab.analysis.query.fields import LETTERS, POT_TYPES, field, first_board
from handlab.analysis.query.frames import Column, coded, label_rows, mask
from handlab.analysis.query.scan import Rows
from handlab.model.cards import RANKS

# Of one suit, two and three.
_SUITS = ("ccc", "cdc", "cdh")


def _ratio(top: Column, bottom: Column) -> Column:
    # Rounded, or $1.10 at a blind of $0.055 would fall just short of 20.
    return (top / bottom.where(bottom > 0)).round(9)


@field("hands")
def rate(hands: Rows) -> Column:
    """What the hand's amounts are multiplied by."""
    currency = hands.stored("currency").astype(object)
    return currency.map(dict(hands.scope.rates.worth)).astype(float).fillna(1.0)


@field("hands")
def session(hands: Rows) -> Column:
    """Numbered from 1 for each owner. Missing for a hand without a time."""
    return hands.scope.sessions.numbers(hands)


@field("hands")
def pot_bb(hands: Rows) -> Column:
    return _ratio(hands["pot"], hands["bb"])


@field("hands")
def pot_type(hands: Rows) -> Column:
    """A pot with more than three preflop raises is a 4-bet pot too."""
    raises = hands["preflop_raises"].to_numpy(int, na_value=-1)
    codes = np.where(raises > 0, np.minimum(raises, 3) + 1, raises)
    codes[(raises == 0) & mask(hands["flop_players"] > 0)] = POT_TYPES.index("limped")
    codes[mask(hands["bomb_pot"])] = POT_TYPES.index("bomb")
    return coded(codes, POT_TYPES)


@field("hands")
def flop_cards(hands: Rows) -> Column:
    return hands.label(lambda board: " ".join(sorted(first_board(board)[:3])) or None, "board")


@field("hands")
def flop_pattern(hands: Rows) -> Column:
    """A flop with the same ranks and as many suits, which is all that its texture goes by."""
    boards = hands["board"].cat
    # "As Kd 7c" has a card at every third letter. The last text stands for a missing board.
    texts = np.array([*boards.categories.tolist(), ""], "S9")
    letters = texts.view(np.uint8).reshape(-1, 3, 3)
    ranks, suits = np.sort(letters[..., 0]), np.sort(letters[..., 1])
    known = np.isin(ranks, list(RANKS.encode())).all(axis=1)
    more_suits = np.count_nonzero(np.diff(suits), axis=1).astype(np.uint8)
    patterns = np.column_stack([ranks, more_suits]).view(np.uint32)[:, 0]
    codes = np.full(len(texts), -1)
    codes[known], seen = pd.factorize(patterns[known])
    labels = [
        " ".join(chr(rank) + suit for rank, suit in zip(each[:3], _SUITS[each[3]], strict=True))
        for each in seen.view(np.uint8).reshape(-1, 4).tolist()
    ]
    return coded(codes[boards.codes], labels)


@field("seats")
def flop_shape(seats: Rows) -> Column:
    """`flop_pattern`, for a player who saw the flop."""
    return seats["flop_pattern"].where(seats["last_round"] > 0)


@field("seats")
def ev_net_bb(seats: Rows) -> Column:
    return seats["ev_net"] / seats["bb"]


@field("seats")
def effective_bb(seats: Rows) -> Column:
    return _ratio(seats["effective_stack"], seats["bb"])


@field("seats")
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


@field("actions")
def bet_percent(actions: Rows) -> Column:
    """A bet after the first round, as a percentage of the pot. Missing for any other action."""
    is_bet = (actions["action"] == "bet") & (actions["betting_round"] > 0)
    return _ratio(100 * actions["amount"], actions["pot"]).where(is_bet)


@field("actions")
def facing_percent(actions: Rows) -> Column:
    """The unraised bet that the player faces, as a percentage of the pot."""
    faces_bet = (actions["raises"] == 1) & (actions["betting_round"] > 0)
    return (100 * actions["faced_size"]).round(9).where(faces_bet)
