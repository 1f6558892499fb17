"""Tells a cut-off hand from a wrongly paid one, in formats where the awards are the last lines."""

from collections import Counter

from handlab.formats.inference.readings import by_the_cards, is_wrongly_paid
from handlab.model.hand import Hand
from handlab.model.problem import Fault


def require_awards(hand: Hand, last_line: int) -> None:
    """Raises `Fault` if the hand ends before its first award, or between two."""
    kinds = [event.kind for event in hand.events]
    if "award" not in kinds:
        raise Fault("incomplete", "the hand ends here, with the pot not awarded", last_line)
    # It takes a showdown to have several awards.
    if kinds.count("show") + kinds.count("reveal") > 1 and _lacks_an_award(hand):
        raise Fault("incomplete", "the hand ends here, with part of the pot not awarded", last_line)


def _lacks_an_award(hand: Hand) -> bool:
    """Whether the books fail with all the awards going to winners, but too few of them."""
    if hand.fault or not is_wrongly_paid(hand):
        return False
    ours = by_the_cards(hand)
    due = Counter(player.name for pot in ours.pots for player in pot.shares)
    most = {player.name: player.won + player.returned for player in ours.players}
    returns = {(player.name, player.returned) for player in ours.players}
    awards = [event for event in hand.events if event.kind == "award"]
    if any((award.amount or 0) > most.get(award.player, 0) for award in awards):
        return False
    # An uncalled bet may be printed as a side pot of its own.
    paid = Counter(each.player for each in awards if (each.player, each.amount) not in returns)
    return paid < due
