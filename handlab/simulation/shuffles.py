"""Ways of shuffling. Each takes the deck as it lies, top card first, and gives a new order."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Literal

from handlab.model.cards import Card

Shuffle = Callable[[Sequence[Card], Random], list[Card]]


def uniform(deck: Sequence[Card], random: Random) -> list[Card]:
    """Every order is equally likely."""
    return random.sample(deck, len(deck))


def riffle(times: int = 7, cut: bool = False) -> Shuffle:
    """Riffles by the Gilbert-Shannon-Reeds model, then an optional cut near the middle."""

    def shuffle(deck: Sequence[Card], random: Random) -> list[Card]:
        cards = list(deck)
        for _ in range(times):
            # A coin for each place says which packet its card falls from. That makes the split
            # binomial and every interleaving equally likely, which is the model.
            from_top = [random.getrandbits(1) for _ in cards]
            split = sum(from_top)
            top, bottom = iter(cards[:split]), iter(cards[split:])
            cards = [next(top if coin else bottom) for coin in from_top]
        if cut:
            split = random.getrandbits(len(cards)).bit_count()
            cards = cards[split:] + cards[:split]
        return cards

    return shuffle


def perfect(kind: Literal["out", "in"] = "out", times: int = 1) -> Shuffle:
    """Exact halves, exactly interleaved. Out keeps the top card on top; in puts it second."""

    def shuffle(deck: Sequence[Card], random: Random) -> list[Card]:
        cards = list(deck)
        top_starts = 0 if kind == "out" else 1
        split = (len(cards) + 1 - top_starts) // 2
        for _ in range(times):
            cards[top_starts::2], cards[1 - top_starts :: 2] = cards[:split], cards[split:]
        return cards

    return shuffle
