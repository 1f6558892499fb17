"""The amounts of a hand whose winners are named without them."""

from handlab.formats.inference.readings import by_the_cards
from handlab.games.catalog import GAMES
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.model.problem import Fault
from handlab.rules.outcome import Outcome
from handlab.rules.showdown import payouts


def fill_in_awards(hand: Hand, awards: list[Event]) -> None:
    """Give each of `awards` what the cards give its player, and the pots that no cards decide."""
    if not all(award.amount is None for award in awards):
        line = next(award.line for award in awards if award.amount is None)
        raise Fault("unreadable", "give an amount for every winner, or for none", line)
    outcome = by_the_cards(hand)
    if not outcome.counted:
        # The replay of the hand itself finds the same fault.
        hand.claims.awards = False
        return
    due = _amounts(outcome, awards)
    unpaid = dict(due)
    for award in awards:
        # A player may be named twice, for two pots.
        award.amount, award.derived = unpaid.get(award.player, 0), True
        unpaid[award.player] = 0
        if not due.get(award.player):
            # Or the replay would blame the line of another winner.
            hand.claims.awards = False
            winners = {player.name: None for player in outcome.players if player.won}
            others = f"; the pot goes to {' and '.join(winners)}" if winners else ""
            raise Fault("mismatch", f"{award.player} wins nothing{others}", award.line)


def _amounts(outcome: Outcome, awards: list[Event]) -> dict[str, Money]:
    due = {player.name: player.won for player in outcome.players}
    lines = {award.player: award.line for award in awards}
    for pot in outcome.pots:
        if pot.shares:
            continue
        named = [player for player in pot.contenders if player.name in lines]
        # What a bank pays depends on the cards too.
        against_bank = GAMES[outcome.hand.game].family == "house" and pot.contenders[0] in named
        if against_bank or len({lines[player.name] for player in named}) != 1:
            message = "the cards do not tell who wins what; give each winner's amount"
            raise Fault("unreadable", f"{message}, as in `Ann wins 40`", awards[0].line)
        for player, amount in payouts([[named]], pot.amount - pot.fees, outcome.hand.chip):
            due[player.name] += amount
    return due
