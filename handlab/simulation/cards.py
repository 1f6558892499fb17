"""Which cards a simulated player keeps, throws and takes."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from handlab.games import points, rankings
from handlab.games.game import Game
from handlab.model.cards import RANKS, Card

# A draw to a low keeps no card above these.
_WORST_KEPT = {"deuce_seven": "8", "ace_five": "7", "badugi": "8"}
# A made low stands pat with these.
_WORST_PAT = {"deuce_seven": "9", "ace_five": "8", "badugi": "J"}


def keep_in_draw(game: Game, cards: Sequence[Card]) -> list[Card]:
    side = game.sides[0]
    if side == "high":
        return _keep_for_high(cards)
    made = _different_lows(side, cards, _WORST_PAT[side])
    spoiled = side == "deuce_seven" and rankings.is_straight_or_better(rankings.high(made))
    if len(made) == len(cards) and not spoiled:
        return made
    return _different_lows(side, cards, _WORST_KEPT[side])[: len(cards) - 1]


def _different_lows(side: str, cards: Sequence[Card], worst: str) -> list[Card]:
    order = RANKS if side == "deuce_seven" else rankings.ACE_LOW_RANKS
    kept: list[Card] = []
    for card in sorted(cards, key=lambda card: order.index(card[0])):
        clash = any(card[0] == k[0] or (side == "badugi" and card[1] == k[1]) for k in kept)
        if not clash and order.index(card[0]) <= order.index(worst):
            kept.append(card)
    return kept


def _keep_for_high(cards: Sequence[Card]) -> list[Card]:
    if rankings.is_straight_or_better(rankings.high(cards)):
        return list(cards)
    ranks = Counter(card[0] for card in cards)
    if paired := [card for card in cards if ranks[card[0]] > 1]:
        return paired
    [(suit, count)] = Counter(card[1] for card in cards).most_common(1)
    if count == 4:
        return [card for card in cards if card[1] == suit]
    return sorted(cards, key=lambda card: RANKS.index(card[0]))[-2:]


def keep_with_board(cards: Sequence[Card], board: Sequence[Card]) -> list[Card]:
    """The two that a pineapple player holds on to."""
    return list(max(combinations(cards, 2), key=lambda two: rankings.high([*two, *board])))


def distance(game: Game, side: str, cards: Sequence[Card]) -> float:
    """In points, from the "low" or "high" target."""
    nearness = points.nearness(game, side, cards)
    return 99.0 if nearness is None else -nearness / 4


def wants_a_card(game: Game, cards: Sequence[Card]) -> bool:
    assert game.targets
    if distance(game, "low", cards) <= 1.5 or distance(game, "high", cards) <= 3:
        return False
    return points.totals(cards)[0] < game.targets[1] - 8


def declaration(game: Game, cards: Sequence[Card]) -> str:
    low, high = distance(game, "low", cards), distance(game, "high", cards)
    if max(low, high) <= 1:
        return "both"
    return "low" if low < high else "high"
