"""Cards are two-character strings, rank then suit: "As", "Td"."""

Card = str
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
UNKNOWN: Card = "??"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
KNOWN_CARDS = frozenset(DECK)
