"""Shuffles, and a dealer that plays legal hands."""
