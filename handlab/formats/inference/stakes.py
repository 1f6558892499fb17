"""Stakes that a header leaves out, worked out from what was posted and bet."""

from collections.abc import Iterator
from typing import NamedTuple

from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import CENT, Money

# The usual stakes at which the big blind is not twice the small.
_BIG_BLINDS = {2 * CENT: 5 * CENT, 10 * CENT: 25 * CENT}
_SMALL_BLINDS = {big: small for small, big in _BIG_BLINDS.items()}


class _Wager(NamedTuple):
    event: Event
    street: int
    # The player's total for the street afterwards.
    total: Money
    # It did not take their last chip, so its size is the one that the rules asked for.
    full: bool


def fill_blinds(hand: Hand, likely: tuple[Money, Money] = (0, 0)) -> None:
    """Fill in the blinds that are still 0, and with them the fixed-limit bets.

    A post tells its blind unless it was all-in. Then a call tells it, or else the `likely` pair.
    """
    stakes = hand.stakes
    if not (stakes.small_blind and stakes.big_blind):
        full: dict[str, Money] = {}
        short: dict[str, Money] = {}
        for wager in _wagers(hand):
            kind = wager.event.kind
            if wager.street or kind == "raise":
                break
            (full if wager.full else short).setdefault(wager.event.detail or kind, wager.total)
            if "small_blind" in full and "big_blind" in full:
                break
        small = stakes.small_blind or full.get("small_blind", 0)
        big = stakes.big_blind or full.get("big_blind") or full.get("button_blind")
        if not big:
            hint = likely[1] if small in (0, likely[0]) else 0
            called = 0 if "straddle" in full else full.get("call")
            big = hint or called or _BIG_BLINDS.get(small, 2 * small)
            big = max(big, short.get("big_blind", 0), short.get("button_blind", 0))
        if not small and "button_blind" not in full | short:
            small = likely[0] if big == likely[1] else 0
            small = max(small or _SMALL_BLINDS.get(big, big // 2), short.get("small_blind", 0))
        stakes.small_blind, stakes.big_blind = small, big
    if hand.limit == "FL" and not stakes.small_bet:
        stakes.small_bet, stakes.big_bet = stakes.big_blind, 2 * stakes.big_blind


def fill_stud_bets(hand: Hand) -> None:
    """Fill in a stud hand's bets where the header has none, and a bring-in that was all-in."""
    stakes = hand.stakes
    wagers = [wager for wager in _wagers(hand) if wager.event.kind != "post"]
    if len(wagers) > 1 and not wagers[0].full and wagers[1].event.kind == "call":
        stakes.bring_in = max(stakes.bring_in, wagers[1].total)
    if stakes.small_bet:
        return
    opening: dict[int, _Wager] = {}
    for wager in wagers:
        if wager.event.kind == "raise":
            opening.setdefault(wager.street, wager)
    # Fourth street comes last, as an open pair allows either size there.
    sizes = [
        wager.total if street < 2 else wager.total // 2
        for street, wager in sorted(opening.items(), key=lambda item: item[0] == 1)
        if wager.full
    ]
    all_ins = [wager.total for wager in opening.values()]
    stakes.small_bet = sizes[0] if sizes else max([2 * stakes.bring_in, *all_ins])
    stakes.big_bet = 2 * stakes.small_bet


def _wagers(hand: Hand) -> Iterator[_Wager]:
    left = {seat.name: seat.stack for seat in hand.seats if seat.stack is not None}
    bets: dict[str, Money] = {}
    street = 0
    for event in hand.events:
        if event.kind == "street":
            street, bets = street + 1, {}
        elif event.kind in ("post", "bring_in", "call", "raise"):
            name, before = event.player, bets.get(event.player, 0)
            added = (event.amount or 0) - (before if event.kind == "raise" else 0)
            if name in left:
                left[name] -= added + event.dead
            if event.detail != "ante":
                bets[name] = before + added
                full = not event.all_in and left.get(name, 1) > 0
                yield _Wager(event, street, bets[name], full)
