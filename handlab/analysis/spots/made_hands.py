"""`games.holdings` for whole columns of cards.

Hold'em is worked out on bits, one for each rank. Other games ask `holdings` row by row.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handlab.analysis.query.frames import Column, Mask, label_rows, mask
from handlab.games import holdings
from handlab.games.catalog import GAMES
from handlab.games.game import Game
from handlab.games.holdings import MADE_HANDS, STRENGTH_OF, STRENGTHS
from handlab.model.cards import RANKS, SUITS, Card

Numbers: TypeAlias = NDArray[np.int64]
Describe: TypeAlias = Callable[[Game, Sequence[Card], Sequence[Card]], str | None]

_EVERY_SET_OF_RANKS = np.arange(1 << len(RANKS))
# "As Kd" takes three characters a card.
_WIDTH = 3


class _Cards(NamedTuple):
    """Some cards for each row, as sets of ranks."""

    clubs: Numbers
    diamonds: Numbers
    hearts: Numbers
    spades: Numbers

    def held(self, times: int) -> Numbers:
        """The ranks of which there are so many cards, or more."""
        c, d, h, s = self
        if times == 1:
            return c | d | h | s
        if times == 2:
            return c & d | h & s | (c | d) & (h | s)
        return c & d & (h | s) | h & s & (c | d) if times == 3 else c & d & h & s


def made_hands(game: Column, cards: Column, board: Column, size: Numbers) -> Column:
    """The word of `MADE_HANDS` on the first `size` cards of the board; missing if unknown."""
    return _described(game, cards, board, size, list(MADE_HANDS), _made_hands, holdings.made_hand)


def strengths(game: Column, cards: Column, board: Column, size: Numbers) -> Column:
    """The same for `STRENGTHS`."""
    return _described(
        game, cards, board, size, list(STRENGTHS), _strengths, holdings.strength_class
    )


def _described(
    game: Column,
    cards: Column,
    board: Column,
    size: Numbers,
    words: list[str],
    in_holdem: Callable[[_Cards, _Cards], Numbers],
    elsewhere: Describe,
) -> Column:
    def describe(id: str, hole: str, shared: str, size: int) -> str | None:
        first = shared.partition(" / ")[0].split()
        return elsewhere(GAMES[id], hole.split(), first[:size]) if len(first) >= size else None

    codes = np.full(len(size), -1)
    wanted = (size > 0) & mask(cards.notna()) & mask(board.notna())
    is_holdem = mask(game == "holdem")
    if (rows := wanted & is_holdem).any():
        hole, shared = (
            _parsed(cards[rows], np.full(rows.sum(), 2)),
            _parsed(board[rows], size[rows]),
        )
        known = (_count(hole) == 2) & (_count(shared) == size[rows])
        codes[rows] = np.where(known, in_holdem(hole, shared), -1)
    if (rows := wanted & ~is_holdem).any():
        found = label_rows(describe, game[rows], cards[rows], board[rows], pd.Series(size[rows]))
        codes[rows] = found.cat.set_categories(words).cat.codes
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(words)))  # type: ignore[arg-type]


def _parsed(texts: Column, size: Numbers) -> _Cards:
    """The first `size` cards of each text. An unseen card adds nothing."""
    most = int(size.max())
    numbers, distinct = pd.factorize(texts)
    letters = np.asarray(distinct, f"S{_WIDTH * most}").view(np.uint8).reshape(-1, most, _WIDTH)
    rank_bit, suit_shift = np.zeros((2, 256), np.int64)
    rank_bit[list(RANKS.encode())] = 1 << np.arange(len(RANKS))
    suit_shift[list(SUITS.encode())] = len(RANKS) * np.arange(len(SUITS))
    bits = rank_bit[letters[..., 0]] << suit_shift[letters[..., 1]]
    deck = np.bitwise_or.accumulate(bits, axis=1)[numbers, size - 1]
    return _Cards(*(deck >> len(RANKS) * suit & _EVERY_SET_OF_RANKS[-1] for suit in range(4)))


def _made_hands(hole: _Cards, board: _Cards) -> Numbers:
    """Places in `MADE_HANDS`."""
    every = _together(hole, board)
    pairs, trips = every.held(2), every.held(3)
    flush = sum(np.where(np.bitwise_count(suit) >= 5, suit, 0) for suit in every)
    best_pair = _highest()[pairs]
    own_trips = trips & ~board.held(3)
    own_pairs = (best_pair | _highest()[pairs & ~best_pair]) & ~board.held(2)
    shared = board.held(1)
    above = np.bitwise_count(shared & -2 * own_pairs)
    in_the_pocket = own_pairs & shared == 0
    first_that_fits: dict[str, Mask] = {
        "straight flush": _best_straight()[flush] > 0,
        "quads": every.held(4) > 0,
        "full house": (trips > 0) & (np.bitwise_count(pairs) > 1),
        "flush": np.asarray(flush) > 0,
        "straight": _best_straight()[every.held(1)] > 0,
        "trips": own_trips & board.held(2) > 0,
        "set": own_trips > 0,
        "no pair": own_pairs == 0,
        "two pair": np.bitwise_count(own_pairs) == 2,
        "overpair": in_the_pocket & (above == 0),
        "underpair": in_the_pocket,
        "top pair": above == 0,
        "second pair": above == 1,
    }
    place = list(MADE_HANDS).index
    return np.select(
        [*first_that_fits.values()], [*map(place, first_that_fits)], place("weak pair")
    )


def _strengths(hole: _Cards, board: _Cards) -> Numbers:
    """Places in `STRENGTHS`."""
    place = list(STRENGTHS).index
    found = np.array([place(STRENGTH_OF[made]) for made in MADE_HANDS])[_made_hands(hole, board)]
    every = _together(hole, board)
    drawing = np.zeros(len(found), bool)
    for own, suit in zip(hole, every, strict=True):
        drawing |= (own > 0) & (np.bitwise_count(suit) == 4)
    ranks, shared = every.held(1), board.held(1)
    for height, run in enumerate(holdings.straights(GAMES["holdem"]), 1):
        missing = run & ~ranks
        # A card that gives everybody the same straight is no out.
        drawing |= (np.bitwise_count(missing) == 1) & (height > _best_straight()[shared | missing])
    return np.where((found == place("air")) & drawing & (_count(board) < 5), place("draw"), found)


def _together(hole: _Cards, board: _Cards) -> _Cards:
    return _Cards(*(own | shared for own, shared in zip(hole, board, strict=True)))


def _count(cards: _Cards) -> Numbers:
    return np.asarray(sum(map(np.bitwise_count, cards)))


@cache
def _best_straight() -> Numbers:
    """For each set of ranks: 0 with no straight, 1 for the wheel, and so on up."""
    heights = np.zeros_like(_EVERY_SET_OF_RANKS)
    for height, run in enumerate(holdings.straights(GAMES["holdem"]), 1):
        heights[_EVERY_SET_OF_RANKS & run == run] = height
    return heights


@cache
def _highest() -> Numbers:
    """For each set of ranks, the highest alone."""
    return np.array([1 << ranks.bit_length() >> 1 for ranks in range(1 << len(RANKS))])
