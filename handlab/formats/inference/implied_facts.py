"""Works out from a hand's events what its file does not state."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from handlab.model.events import Event
from handlab.model.hand import Hand, Seat
from handlab.model.source import Source


def spent(events: Iterable[Event]) -> Counter[str]:
    """Each player's money in the pot, less the returns among `events`."""
    totals: Counter[str] = Counter()
    bets: Counter[str] = Counter()
    for event in events:
        player, amount = event.player, event.amount or 0
        if event.kind == "street":
            bets.clear()
        elif event.kind == "return":
            totals[player] -= amount
        elif event.kind in ("post", "bring_in", "call", "raise"):
            added = amount - bets[player] if event.kind == "raise" else amount
            totals[player] += added + event.dead
            if event.detail != "ante":
                bets[player] += added
    return totals


def last_line(source: Source) -> int:
    return source.line + source.text.rstrip().count("\n")


def is_torn(source: Source, line: int) -> bool:
    """Whether `line` is the last and has no end, so that it may have lost some of its text."""
    return line == last_line(source) and not source.text.rstrip(" \t").endswith("\n")


def clockwise(hand: Hand, after: int | None) -> list[Seat]:
    """Every seat, starting on the left of seat number `after`; with None, from the lowest."""
    return sorted(hand.seats, key=lambda seat: (seat.number <= (after or 0), seat.number))


def place_button(hand: Hand) -> None:
    """Give the button to a newcomer between it and the small blind, who plays that position."""
    small = next((event.player for event in hand.events if event.detail == "small_blind"), None)
    seats = [seat for seat in clockwise(hand, hand.button) if seat.dealt_in]
    for before, seat in pairwise(seats):
        if seat.name == small and len(seats) > 2:
            hand.button = before.number
