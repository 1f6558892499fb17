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
_ALL_RANKS = (1 << len(RANKS)) - 1
_ACE = 1 << RANKS.index("A")
_STRAIGHTS = holdings.straights(GAMES["holdem"])
# The best has the lowest.
_PLACE = {made: place for place, made in enumerate(MADE_HANDS)}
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

    def spelled(self, row: int) -> list[Card]:
        by_suit = zip(SUITS, (int(ranks[row]) for ranks in self), strict=True)
        return [r + suit for suit, ranks in by_suit for i, r in enumerate(RANKS) if ranks >> i & 1]


def made_hands(game: Column, cards: Column, board: Column, size: Numbers) -> Column:
    """The word of `MADE_HANDS` on the first `size` cards of the board; missing if unknown."""
    return _described(game, cards, board, size, list(MADE_HANDS), _made_hands, holdings.made_hand)


def strengths(game: Column, cards: Column, board: Column, size: Numbers) -> Column:
    """The word of `STRENGTHS` on the first `size` cards of the board; missing if unknown."""
    return _described(
        game, cards, board, size, list(STRENGTHS), _strengths, holdings.strength_class
    )


def has_word(word: str, game: Column, cards: Column, board: Column, size: Numbers) -> Mask:
    """Whether a word of `HOLDINGS` applies on the first `size` cards of the board."""
    if word in MADE_HANDS:
        return mask(made_hands(game, cards, board, size) == word)

    def plainly(game: Game, hole: Sequence[Card], shared: Sequence[Card]) -> str | None:
        describe = holdings.draws if word in holdings.DRAWS else holdings.holdings
        return word if word in describe(game, hole, shared) else None

    def in_holdem(hole: _Cards, shared: _Cards) -> Numbers:
        yes, unsure = _with_word(word, hole, shared)
        for row in np.flatnonzero(unsure).tolist():
            yes[row] = plainly(GAMES["holdem"], hole.spelled(row), shared.spelled(row)) == word
        return np.where(yes, 0, -1)

    return mask(_described(game, cards, board, size, [word], in_holdem, plainly).notna())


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
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(words)))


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
    return _Cards(*(deck >> len(RANKS) * suit & _ALL_RANKS for suit in range(4)))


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
    place = _PLACE.__getitem__
    return np.select(
        [*first_that_fits.values()], [*map(place, first_that_fits)], place("weak pair")
    )


def _strengths(hole: _Cards, board: _Cards) -> Numbers:
    """Places in `STRENGTHS`."""
    place = list(STRENGTHS).index
    made = _made_hands(hole, board)
    found = np.array([place(STRENGTH_OF[word]) for word in MADE_HANDS])[made]
    in_doubt = (found != place("air")) & _may_play_the_board(made, hole, board)
    for row in np.flatnonzero(in_doubt).tolist():
        word = holdings.strength_class(GAMES["holdem"], hole.spelled(row), board.spelled(row))
        found[row] = place(str(word))
    drawing = _flush_draw(hole, board, 4) | (_straight_outs(hole, board) > 0)
    return np.where((found == place("air")) & drawing & (_count(board) < 5), place("draw"), found)


def _with_word(word: str, hole: _Cards, board: _Cards) -> tuple[Mask, Mask]:
    """For a word that is no made hand: where it applies, and the few rows left in doubt."""
    made = _made_hands(hole, board)
    if word == "nuts":
        return _nuts(made, hole, board)
    never = np.zeros(len(made), bool)
    if word == "playing the board":
        return never, _may_play_the_board(made, hole, board)
    if word in holdings.DRAWS:
        return _drawing(word, made, hole, board) & (_count(board) < 5), never
    every, best_kicker = _together(hole, board), _highest()[_ALL_RANKS & ~board.held(1)]
    height = np.where(made == _PLACE["straight"], _best_straight()[every.held(1)], 0)
    found = {
        "top pair top kicker": (made == _PLACE["top pair"]) & (best_kicker & hole.held(1) > 0),
        "aces up": (made == _PLACE["two pair"]) & (every.held(2) & _ACE > 0),
        "wheel": height == 1,
        "broadway": height == len(_STRAIGHTS),
    }
    return found[word], never


def _drawing(word: str, made: Numbers, hole: _Cards, board: _Cards) -> Mask:
    """There is no draw to a hand that is already made or bettered."""
    no_flush, no_straight = made > _PLACE["flush"], made > _PLACE["straight"]
    own, shared, on_flop = hole.held(1), board.held(1), _count(board) == 3
    found: Mask = np.zeros(len(made), bool)
    if word == "flush draw":
        found = no_flush & _flush_draw(hole, board, 4)
    elif word == "nut flush draw":
        for mine, suit in zip(hole, board, strict=True):
            has_best = mine & _highest()[_ALL_RANKS & ~suit] > 0
            found |= no_flush & has_best & (np.bitwise_count(mine | suit) == 4)
    elif word in ("gutshot", "open-ended draw"):
        outs = np.bitwise_count(_straight_outs(hole, board))
        found = no_straight & ((outs == 1) if word == "gutshot" else (outs > 1))
    elif word == "overcards":
        found = (made == _PLACE["no pair"]) & (np.bitwise_count(own & -2 * _highest()[shared]) == 2)
    if word in ("backdoor", "backdoor flush draw"):
        found |= on_flop & no_flush & _flush_draw(hole, board, 3)
    if word in ("backdoor", "backdoor straight draw"):
        open_to_it = on_flop & no_straight & (_straight_outs(hole, board) == 0)
        for run in _STRAIGHTS:
            needs_two = np.bitwise_count(run & ~own & ~shared) == 2
            found |= open_to_it & needs_two & (run & own & ~shared > 0)
    return found


def _flush_draw(hole: _Cards, board: _Cards, suited: int) -> Mask:
    """So many cards of one suit, with a hole card among them."""
    pairs = zip(hole, _together(hole, board), strict=True)
    by_suit = [(own > 0) & (np.bitwise_count(suit) == suited) for own, suit in pairs]
    return np.asarray(np.any(by_suit, axis=0))


def _straight_outs(hole: _Cards, board: _Cards) -> Numbers:
    """The ranks that would make a straight."""
    shared = board.held(1)
    ranks, outs = hole.held(1) | shared, np.zeros_like(shared)
    for height, run in enumerate(_STRAIGHTS, 1):
        missing = run & ~ranks
        # A card that gives everybody the same straight is no out.
        is_out = (np.bitwise_count(missing) == 1) & (height > _best_straight()[shared | missing])
        outs |= missing * is_out
    return outs


def _nuts(made: Numbers, hole: _Cards, board: _Cards) -> tuple[Mask, Mask]:
    """Where the player has quads or better, or may block quads, the row is left in doubt."""
    shared, paired = board.held(1), board.held(2)
    suit, own_suit = np.zeros((2, len(made)), np.int64)
    for own, each in zip(hole, board, strict=True):
        makes_flushes = np.bitwise_count(each) >= 3
        suit, own_suit = suit | each * makes_flushes, own_suit | own * makes_flushes
    may_block_quads = (made == _PLACE["full house"]) & (paired & ~hole.held(1) == 0)
    unsure = (made <= _PLACE["quads"]) | may_block_quads
    # Someone else may hold the two cards that make one, unless the player has either.
    straight_flush = np.any(
        [(np.bitwise_count(run & suit) >= 3) & (run & own_suit == 0) for run in _STRAIGHTS], axis=0
    )
    straight = _best_possible_straight()[shared]
    best_without_pairs = np.select(
        [suit > 0, straight > 0],
        [
            (made == _PLACE["flush"]) & (own_suit & _highest()[_ALL_RANKS & ~suit] > 0),
            _best_straight()[shared | hole.held(1)] == straight,
        ],
        hole.held(2) == _highest()[shared],
    )
    return best_without_pairs & (paired == 0) & ~straight_flush, unsure


def _may_play_the_board(made: Numbers, hole: _Cards, board: _Cards) -> Mask:
    """The board is a hand of five cards, or no hole card can be a kicker."""
    shared = board.held(1)
    is_whole = (_best_straight()[shared] > 0) | (np.bitwise_count(shared) == 2)
    is_whole |= np.any([np.bitwise_count(suit) == 5 for suit in board], axis=0)
    kickers = shared & ~board.held(2)
    no_kicker = (made == _PLACE["no pair"]) & (
        hole.held(1) & -2 * (kickers & -kickers) & ~shared == 0
    )
    return np.asarray((_count(board) == 5) & (is_whole | no_kicker))


def _together(hole: _Cards, board: _Cards) -> _Cards:
    return _Cards(*(own | shared for own, shared in zip(hole, board, strict=True)))


def _count(cards: _Cards) -> Numbers:
    return np.asarray(sum(map(np.bitwise_count, cards)))


@cache
def _best_straight() -> Numbers:
    """For each set of ranks: 0 with no straight, 1 for the wheel, and so on up."""
    heights = np.zeros_like(_EVERY_SET_OF_RANKS)
    for height, run in enumerate(_STRAIGHTS, 1):
        heights[_EVERY_SET_OF_RANKS & run == run] = height
    return heights


@cache
def _best_possible_straight() -> Numbers:
    """For each set of ranks, the height of the best straight that two more ranks could make."""
    heights = np.zeros_like(_EVERY_SET_OF_RANKS)
    for height, run in enumerate(_STRAIGHTS, 1):
        heights[np.bitwise_count(_EVERY_SET_OF_RANKS & run) >= 3] = height
    return heights


@cache
def _highest() -> Numbers:
    """For each set of ranks, the highest alone."""
    return np.array([1 << ranks.bit_length() >> 1 for ranks in range(1 << len(RANKS))])
