"""Equity: the share of a pot that a hand wins on average, once the cards to come are dealt.

Flop games are always exact. Stud is exact with few cards to come, and otherwise sampled.
"""

from collections.abc import Sequence
from functools import lru_cache

from handlab.games.equity import flop, postflop, preflop, stud
from handlab.games.equity.ranked import Scale, scale
from handlab.games.equity.showdowns import Equity
from handlab.games.game import Game, Ranking
from handlab.games.rankings import ALL_RANKS
from handlab.model.cards import DECK, RANKS, SUITS, Card

__all__ = ["Equity", "can_price", "equities", "pot_equities"]

# Each pot is the numbers of the players who contend for it.
Pots = tuple[tuple[int, ...], ...]
# For each suit, 13 bits of ranks for each of the dead cards, the board and the hands. The suits
# are sorted, so deals that differ only in which suit is which have the same pattern.
SuitPattern = tuple[int, ...]

CARD_NUMBERS = {card: number for number, card in enumerate(DECK)}
_SUIT_AND_RANK = {card: (SUITS.index(card[1]), RANKS.index(card[0])) for card in DECK}
_ALONE = Equity(share=1.0, win=1.0, tie=0.0, error=0.0)
_PRICED_SIDES = {("high",), ("short_deck",), ("ace_five",), ("high", "eight_or_better")}


def can_price(game: Game) -> bool:
    """Whether, after any discards, nothing but the fall of the cards decides the pot."""
    plain_deal = game.family in ("flop", "stud") and not game.streets[-1].kill
    return plain_deal and game.sides in _PRICED_SIDES


def hand_size(game: Game) -> int:
    """The cards that a player holds at the showdown."""
    return sum(street.down + street.up - street.discard for street in game.streets)


def equities(
    game: Game,
    hands: Sequence[Sequence[Card]],
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    trips_beat_straight: bool = False,
) -> list[float]:
    """Each hand's share of one pot. A stud hand is its down and up cards together."""
    everyone = (tuple(range(len(hands))),)
    (pot,) = pot_equities(game, hands, everyone, board, dead, trips_beat_straight)
    return [equity.share for equity in pot]


def pot_equities(
    game: Game,
    hands: Sequence[Sequence[Card]],
    pots: Pots,
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    trips_beat_straight: bool = False,
) -> tuple[tuple[Equity, ...], ...]:
    """For each pot, the equity of each of its contenders. Cards must be known and distinct."""
    if game.family == "flop":
        pattern = suit_pattern(hands, board, dead)
        must_use_two = game.must_use is not None
        return _flop(game.sides, trips_beat_straight, must_use_two, game.ranks, pattern, pots)
    gone = {*dead, *board, *(card for hand in hands for card in hand)}
    showdowns = stud.run_outs(
        scales(game.sides, trips_beat_straight),
        hand_size(game),
        [[CARD_NUMBERS[card] for card in (*hand, *board)] for hand in hands],
        [number for card, number in CARD_NUMBERS.items() if card not in gone],
    )
    return tuple(map(showdowns.equities, pots))


def suit_pattern(
    hands: Sequence[Sequence[Card]], board: Sequence[Card], dead: Sequence[Card]
) -> SuitPattern:
    suits = [0, 0, 0, 0]
    for holder, cards in enumerate((dead, board, *hands)):
        for card in cards:
            suit, rank = _SUIT_AND_RANK[card]
            suits[suit] |= 1 << 13 * holder + rank
    return tuple(sorted(suits))


def scales(sides: Sequence[Ranking], trips_beat_straight: bool) -> list[Scale]:
    return [scale(side, trips_beat_straight and side == "short_deck") for side in sides]


@lru_cache(maxsize=1 << 14)
def _flop(
    sides: tuple[Ranking, ...],
    trips_beat_straight: bool,
    must_use_two: bool,
    ranks: str,
    pattern: SuitPattern,
    pots: Pots,
) -> tuple[tuple[Equity, ...], ...]:
    holders = [
        [suit >> shift & ALL_RANKS for suit in pattern]
        for shift in range(0, max(pattern).bit_length(), 13)
    ]
    not_in_deck = (1 << RANKS.index(ranks[0])) - 1
    gone = [sum(masks) | not_in_deck for masks in zip(*holders, strict=True)]
    _, board, *hands = holders
    rankings = scales(sides, trips_beat_straight)
    two_cards_for_high = len(sides) == 1 and not must_use_two
    if two_cards_for_high and not any(board) and len(hands) <= preflop.MOST_PLAYERS:
        in_pot = preflop.Deal(rankings[0], hands, gone).equities
    elif sum(map(int.bit_count, board)) >= 3:
        in_pot = postflop.run_outs(rankings, must_use_two, hands, board, gone).equities
    else:
        in_pot = flop.run_outs(rankings, must_use_two, hands, board, gone).equities
    return tuple(in_pot(pot) if pot[1:] else (_ALONE,) for pot in pots)
