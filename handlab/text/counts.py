"""Counts in words."""

from collections import Counter


def count(number: int, noun: str, plural: str = "") -> str:
    """With its noun: "1 hand", "1,200 hands"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(counts: Counter[str]) -> str:
    """The commonest first: "12 illegal, 3 mismatch"."""
    return ", ".join(f"{number:,} {what}" for what, number in counts.most_common())


def ordinal(number: int) -> str:
    """As in "1st", "12th" and "23rd"."""
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
