"""Finds what some files leave unmarked: a dead button, and where each street begins."""

from contextlib import suppress

from handlab.model.cards import Cards
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.model.problem import Fault
from handlab.rules.table import Table

_AFTER_THE_DEAL = frozenset(("fold", "check", "call", "raise", "show", "muck", "award"))


def place_dead_button(hand: Hand) -> None:
    """Where no button is given: just before the first blind, or else the first to act."""
    if hand.button is not None:
        return
    numbers = {seat.name: seat.number for seat in hand.seats if seat.dealt_in}
    blinds = [event for event in hand.events if event.detail in ("small_blind", "big_blind")]
    if len(numbers) == 2:
        # Heads-up it is the big blind who sits on the button's left.
        blinds.reverse()
    actions = [event for event in hand.events if event.kind in ("check", "raise", "fold")]
    first = next((event.player for event in blinds + actions if event.player in numbers), None)
    if first is not None:
        hand.button = numbers[first] - 1


def insert_streets(hand: Hand, board: Cards, all_ins: dict[int, Money]) -> None:
    """Deal the next of `board` wherever the rules end a round, as a derived event.

    `all_ins` has, by line, the chips that each all-in added: its total depends on the street.
    """
    events = hand.events
    streets = [cards for cards in (board[:3], board[3:4], board[4:]) if cards]
    # The replay meets the same fault, and reports it.
    with suppress(Fault):
        table = Table(hand)
        at = 0
        while at < len(events):
            event = events[at]
            if event.kind in _AFTER_THE_DEAL and streets and table.options() is None:
                event = Event("street", event.line, cards=streets.pop(0), derived=True)
                events.insert(at, event)
            elif event.line in all_ins and (player := table.by_name.get(event.player)):
                event.kind, event.amount = "raise", player.bet + all_ins[event.line]
            table.apply(event)
            at += 1
