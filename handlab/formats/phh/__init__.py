"""The Poker Hand History format: its reader and its writer."""
