"""What is known of a player's cards."""

from handlab.model.cards import UNKNOWN, Cards
from handlab.rules.outcome import Outcome, Player


def up_cards(outcome: Outcome, player: Player) -> Cards:
    """In the order dealt. One that only a showdown told is unseen, as its street is not known."""
    events = (event for event in outcome.hand.events if event.player == player.name)
    seen = {card for event in events for card in event.up}
    return tuple(card if card in seen else UNKNOWN for card in player.up)


def known_cards(player: Player) -> Cards:
    """In the order dealt, as far as stud's up cards go. Empty unless all are known."""
    cards = (*player.down[:2], *player.up, *player.down[2:])
    return () if UNKNOWN in cards else cards
