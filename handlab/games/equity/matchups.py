"""Equity between ranges of two-card hands.

Each deal of one hand from every range counts in proportion to the product of their weights, unless
two hands need the same card.
"""

from collections.abc import Sequence
from itertools import combinations, islice, product
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from handlab.games.equity import CARD_NUMBERS, SuitPattern, pot_equities, scales, suit_pattern
from handlab.games.equity.ranked import Scale
from handlab.games.equity.showdowns import Equity, Showdowns
from handlab.games.equity.tables import Indices, Values, with_known
from handlab.games.game import Game
from handlab.games.ranges import Combo, Range
from handlab.model.cards import Card
from handlab.model.problem import HandlabError

# What can be done exactly in a few seconds: deals to sort by suit pattern, and patterns to price
# between two players or more.
MOST_DEALS = 400_000
MOST_PATTERNS_HEADS_UP, MOST_PATTERNS = 20_000, 4_000
# The standard error of an equity is then at most 0.08 points.
SAMPLES = 400_000
_MOST_TRIES, _FEWEST_SAMPLES = 20, 100


def range_equities(
    game: Game,
    ranges: Sequence[Range],
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    trips_beat_straight: bool = False,
) -> tuple[Equity, ...]:
    """Each range's equity in one pot. No range may be empty, or hold a card of the board."""
    (scale,) = scales(game.sides, trips_beat_straight)
    known = [CARD_NUMBERS[card] for card in board]
    deck = sorted(CARD_NUMBERS[card] for card in game.deck.difference(board, dead))
    if len(ranges) == 2 and len(board) >= 3:
        return _two_on_a_board(scale, ranges, known, deck)
    if prod(map(len, ranges)) <= MOST_DEALS:
        deals = _distinct_deals(ranges, board, dead)
        if len(deals) <= (MOST_PATTERNS_HEADS_UP if len(ranges) == 2 else MOST_PATTERNS):
            everyone = (tuple(range(len(ranges))),)
            each = [
                pot_equities(game, hands, everyone, board, dead, trips_beat_straight)[0]
                for hands in deals
            ]
            if not each:
                raise _no_deal()
            mean = np.average(each, axis=0, weights=list(deals.values()))
            return tuple(Equity(*row) for row in mean.tolist())
    return _sample(scale, ranges, known, deck).equities(range(len(ranges)))


def _distinct_deals(
    ranges: Sequence[Range], board: Sequence[Card], dead: Sequence[Card]
) -> dict[tuple[Combo, ...], float]:
    """One deal of each suit pattern, with the weight of them all."""
    examples: dict[SuitPattern, tuple[Combo, ...]] = {}
    weights: dict[tuple[Combo, ...], float] = {}
    for hands in product(*ranges):
        if len(set().union(*hands)) == 2 * len(hands):
            example = examples.setdefault(suit_pattern(hands, board, dead), hands)
            weight = prod(map(dict.__getitem__, ranges, hands))
            weights[example] = weights.get(example, 0) + weight
    return weights


def _two_on_a_board(
    scale: Scale, ranges: Sequence[Range], board: list[int], deck: list[int]
) -> tuple[Equity, ...]:
    # Each hand is ranked once on every run-out, with 0 where it holds one of the run-out's cards.
    run_outs = np.array(list(combinations(deck, 5 - len(board))), np.intp).T
    boards, on_board = with_known(board, run_outs), _bits(run_outs)

    def ranked(hand: Indices) -> Values:
        free = on_board & _bits(hand) == 0
        values = np.zeros(len(free), np.int16)
        values[free] = scale.best(with_known(hand.tolist(), boards[:, free]))
        return values

    (ours, our_weights), (theirs, their_weights) = map(_arrays, ranges)
    their_values = np.array([ranked(hand) for hand in theirs.T])
    # The weights of a win, a tie and a loss for the first range.
    weights = np.zeros(3)
    for hand, weight in zip(ours.T, our_weights, strict=True):
        own = ranked(hand)
        free = _bits(theirs) & _bits(hand) == 0
        own, other = own[own > 0], their_values[free].compress(own > 0, axis=1)
        for i, endings in enumerate(((other < own) & (other > 0), other == own, other > own)):
            weights[i] += weight * (endings.sum(axis=1, dtype=np.int16) * their_weights[free]).sum()
    if not weights.any():
        raise _no_deal()
    return Showdowns([np.array([[2, 1, 1], [1, 1, 2]], np.int16)], weights).equities((0, 1))


def _sample(scale: Scale, ranges: Sequence[Range], board: list[int], deck: list[int]) -> Showdowns:
    random = np.random.default_rng(0)
    # A range of any two cards is dealt from what the others leave, like the board.
    is_any = [len(held) == comb(len(deck), 2) and len({*held.values()}) == 1 for held in ranges]
    chosen = [held for held, any_two in zip(ranges, is_any, strict=True) if not any_two]
    holes = _sample_hands(random, chosen) if chosen else np.zeros((0, SAMPLES), np.intp)
    to_come = 5 - len(board)
    dealt = _deal(random, deck, _bits(holes), to_come + 2 * sum(is_any))
    boards = with_known(board, dealt[:to_come])
    rows = {False: iter(holes), True: iter(dealt[to_come:])}
    values = [scale.best(np.vstack([*islice(rows[any_two], 2), boards])) for any_two in is_any]
    return Showdowns([np.array(values)], np.ones(holes.shape[1]), sampled=True)


def _deal(
    random: np.random.Generator, deck: list[int], taken: NDArray[np.int64], count: int
) -> Indices:
    """So many more cards for each deal, from those that it has not taken."""
    dealt = np.zeros((count, len(taken)), np.intp)
    for cards in dealt:
        waiting = np.arange(len(taken))
        while len(waiting):
            cards[waiting] = random.choice(deck, len(waiting))
            waiting = waiting[taken[waiting] >> cards[waiting] & 1 == 1]
        taken = taken | np.int64(1) << cards
    return dealt


def _sample_hands(random: np.random.Generator, ranges: Sequence[Range]) -> Indices:
    """Two rows for each player. A clash voids the whole deal, so as to favour no range."""
    batches = []
    for _ in range(_MOST_TRIES):
        holes = np.concatenate([_draw(random, held) for held in ranges])
        batches.append(holes[:, np.bitwise_count(_bits(holes)) == len(holes)])
        if sum(batch.shape[1] for batch in batches) >= SAMPLES:
            break
    holes = np.concatenate(batches, axis=1)[:, :SAMPLES]
    if holes.shape[1] < _FEWEST_SAMPLES:
        raise HandlabError(
            "these ranges share so many cards that they can hardly be dealt together"
        )
    return holes


def _draw(random: np.random.Generator, held: Range) -> Indices:
    hands, weights = _arrays(held)
    return hands.take(random.choice(len(weights), SAMPLES, p=weights / weights.sum()), axis=1)


def _arrays(hands: Range) -> tuple[Indices, NDArray[np.float64]]:
    """A column of card numbers for each hand, and their weights."""
    cards = [[CARD_NUMBERS[card] for card in hand] for hand in hands]
    return np.array(cards, np.intp).T, np.array(list(hands.values()))


def _bits(cards: Indices) -> NDArray[np.int64]:
    """Each column of cards as one set."""
    sets: NDArray[np.int64] = np.bitwise_or.reduce(np.int64(1) << cards, axis=0)
    return sets


def _no_deal() -> HandlabError:
    return HandlabError("these hands cannot be dealt together: two of them need the same card")
