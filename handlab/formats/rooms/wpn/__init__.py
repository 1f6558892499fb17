"""The Winning Poker Network."""
