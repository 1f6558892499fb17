"""Studying decisions: the spot in which each was made, what it earned, and with what cards."""
