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


def ahead_of_blinds(hand: Hand) -> list[str]:
    """Those seated between the button and the big blind, who post the small blind or wait."""
    posts = {event.detail: event.player for event in reversed(hand.events) if event.kind == "post"}
    last = posts.get("big_blind") or posts.get("small_blind")
    names = [seat.name for seat in clockwise(hand, hand.button)]
    return names[: names.index(last)] if last in names else []


def place_button(hand: Hand) -> None:
    """Give the button to a newcomer between it and the small blind, who plays that position."""
    small = next((event.player for event in hand.events if event.detail == "small_blind"), None)
    seats = [seat for seat in clockwise(hand, hand.button) if seat.dealt_in]
    for before, seat in pairwise(seats):
        if seat.name == small and len(seats) > 2:
            hand.button = before.number
            hand.derived.append("button")


def has_the_small_blind(hand: Hand, player: str) -> bool:
    """Whether a post of its size is the small blind, as against a newcomer's post.

    It is the hand's first live post, unless the lines are out of order; then the seats tell.
    """
    posts = {e.detail: e.player for e in reversed(hand.events) if e.kind == "post"}
    if "small_blind" in posts:
        return False
    if "big_blind" not in posts:
        return not posts.keys() & {"extra", "straddle", "button_blind"}
    return len(hand.seats) == 2 or (hand.button is not None and player in ahead_of_blinds(hand))
