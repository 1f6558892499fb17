"""PokerNow."""
