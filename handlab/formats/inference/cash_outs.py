"""Tells a cash-out that is printed as a win, by its price."""

from dataclasses import replace

from handlab.formats.inference.readings import by_the_cards
from handlab.model.hand import Hand
from handlab.rules.all_in import price


def with_unmarked_cash_outs(hand: Hand, part: tuple[float, float]) -> Hand:
    """The hand with a cash-out in place of each player's awards that the cards do not explain.

    Only where the awards lie between these `part`s of what the all-in hand was worth.
    """
    outcome = by_the_cards(hand)
    all_in = price(outcome) if outcome.counted else None
    if not all_in or not all_in.priced:
        return hand
    events = list(hand.events)
    for player in outcome.players:
        awards = [each for each in events if each.kind == "award" and each.player == player.name]
        paid = sum(award.amount or 0 for award in awards)
        worth = (all_in.ev_net[player.name] or 0) + player.put_in
        least, most = part[0] * worth - hand.chip, part[1] * worth + hand.chip
        if awards and paid != player.won and least <= paid <= most:
            events = [each for each in events if each not in awards]
            events.append(replace(awards[-1], kind="cash_out", amount=paid))
    return replace(hand, events=events)
