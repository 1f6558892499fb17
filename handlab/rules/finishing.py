"""Who finished where in a one-table tournament, told from the stacks alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from handlab.model.money import Money


class Stack(NamedTuple):
    """One player's chips in one hand."""

    before: Money
    after: Money


class Standings(NamedTuple):
    # How often each player bought in.
    entries: Counter[str]
    # From 1. Those who lose equal stacks in one hand share the better place.
    places: dict[str, int]
    # The index of each player's last hand.
    last_hands: dict[str, int]


def standings(hands: Sequence[Mapping[str, Stack]]) -> Standings | None:
    """None unless the hands show it all: each entry with the starting stack, and one winner."""
    if not hands or sum(stack.after > 0 for stack in hands[-1].values()) != 1:
        return None
    entries: Counter[str] = Counter()
    starting_stacks = set()
    last_hands: dict[str, int] = {}
    for index, hand in enumerate(hands):
        for player, stack in hand.items():
            if player not in last_hands or not hands[last_hands[player]][player].after:
                entries[player] += 1
                starting_stacks.add(stack.before)
            last_hands[player] = index
    if len(starting_stacks) > 1:
        return None
    lasted = {
        player: (index, hands[index][player].after > 0, hands[index][player].before)
        for player, index in last_hands.items()
    }
    places = {
        player: 1 + sum(other > own for other in lasted.values()) for player, own in lasted.items()
    }
    return Standings(entries, places, last_hands)
