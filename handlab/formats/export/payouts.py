"""Who was paid what from each pot. A replay keeps only each player's total."""

from fractions import Fraction

from handlab.model.money import Money
from handlab.rules.outcome import Outcome, Player, Pot


def pot_payouts(outcome: Outcome) -> list[dict[Player, Money]]:
    """For each pot, the main pot first. Each player's parts add up to exactly what they won."""
    pots, chip = outcome.pots, outcome.hand.chip
    left = {player: player.won for player in outcome.players if player.won}
    claims = [{p: part for p, part in _parts(pot).items() if p in left} for pot in pots]
    payouts: list[dict[Player, Money]] = []
    for at in reversed(range(1, len(pots))):
        # Whoever wins no earlier pot has all that is left of their winnings from this one.
        paid = {p: left[p] for p in claims[at] if not any(p in each for each in claims[:at])}
        rest = max(pots[at].amount - pots[at].fees - sum(paid.values()), 0)
        others = {player: part for player, part in claims[at].items() if player not in paid}
        while others:
            total = sum(others.values())
            player, part = others.popitem()
            share = rest * part // total // chip * chip if others else rest
            paid[player] = min(share, left[player])
            rest -= paid[player]
        for player, amount in paid.items():
            left[player] -= amount
        payouts.append(paid)
    payouts.append(left)
    return [
        {player: paid[player] for player in outcome.players if paid.get(player)}
        for paid in reversed(payouts)
    ]


def _parts(pot: Pot) -> dict[Player, Fraction]:
    """Where hidden cards decided a pot, the winnings are the only guide to it."""
    return pot.shares or {player: Fraction(player.won) for player in pot.contenders}


def cash_outs(outcome: Outcome) -> dict[Player, tuple[Money, Money]]:
    """What each player got in place of their winnings, and the fee. Insurance comes to the same."""
    fees = {e.player: e.dead for e in outcome.hand.events if e.kind == "cash_out"}
    return {
        player: (player.won + player.cashout, fees.get(player.name, 0))
        for player in outcome.players
        if player.cashout or player.name in fees
    }


def knocked_out(outcome: Outcome) -> Player | None:
    """Someone who lost their last chip in this hand."""
    return next((p for p in outcome.players if p.all_in and not p.won and not p.returned), None)
