"""Holds PHH's optional `finishing_stacks` and `winnings` against the replay.

PHH has no awards and no rake. So the hand is first played with neither field read, and the engine
pays the pots. Only where the file then says something else (rake, an odd chip, a winner whose cards
are hidden) do its figures become awards, which the replay checks as it does any room's.
"""

from dataclasses import replace
from decimal import Decimal

from handlab.formats.inference.readings import by_the_cards
from handlab.formats.interchange.fields import Fields, smallest_chip
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import CENT, Money, spell
from handlab.model.problem import Fault
from handlab.rules.outcome import Player

# Rake and a jackpot drop, which is a fixed amount, come as one remainder.
MAX_RAKE_PERCENT = 15
_SIGNS_OF_A_HOUSE = ("venue", "currency", "currency_symbol", "winnings")


def add_result(hand: Hand, fields: Fields) -> None:
    """Give a hand that has been read in full the claims that its file makes, if any."""
    stacks, winnings = (
        _amounts(fields, "finishing_stacks", hand),
        _amounts(fields, "winnings", hand),
    )
    if not any(winnings.values()):
        # Converters write zeros where they found no winner.
        winnings = {}
    hand.claims.rake = fields.amount("_rake") if fields.has("_rake") else None
    hand.claims.fees = fields.amount("_fees")
    hand.claims.line = fields.line_of("finishing_stacks" if stacks else "winnings")
    if not (stacks or winnings):
        return
    paid = by_the_cards(hand)
    if not paid.counted:
        return
    awards = _awards_from_stacks(paid.players, stacks)
    if awards is None:
        hand.claims.stacks = stacks
        if winnings:
            _claim(hand, fields, winnings, fields.line_of("winnings"))
        return
    if all(p.net is not None and abs(awards[p.name] - p.won) < CENT for p in paid.players):
        # A third of a chip is written to many places, and cannot be matched exactly.
        hand.claims.stacks = {
            p.name: stacks[p.name] for p in paid.players if p.won == awards[p.name]
        }
    else:
        hand.claims.stacks = stacks
        _claim(hand, fields, awards, hand.claims.line)
        hand.house = replace(hand.house, uncalled=("silent",))
    for player in paid.players:
        stated, due = winnings.get(player.name), awards[player.name]
        if stated is not None and stated not in (due, due + player.returned):
            amounts = spell(stated, hand.currency), spell(due, hand.currency)
            message = f"{player.name} wins {amounts[0]}; the finishing stacks make it {amounts[1]}"
            hand.fault = Fault("mismatch", message, fields.line_of("winnings"))


def _amounts(fields: Fields, key: str, hand: Hand) -> dict[str, Money]:
    values = fields.items(key)
    if values and len(values) != len(hand.seats):
        raise fields.wrong(key, f"has {len(values)} entries for {len(hand.seats)} players")
    return {
        seat.name: fields.as_amount(key, value, rounded=True)
        for seat, value in zip(hand.seats, values, strict=False)
        if not is_unknown(value)
    }


def is_unknown(value: object) -> bool:
    return isinstance(value, Decimal) and value.is_infinite() and value > 0


def _awards_from_stacks(players: list[Player], stacks: dict[str, Money]) -> dict[str, Money] | None:
    """None where a stack is not known, or is less than even losing would leave."""
    awards = {}
    for player in players:
        if player.seat.stack is None or player.name not in stacks:
            return None
        awards[player.name] = stacks[player.name] - player.seat.stack + player.put_in
    return awards if min(awards.values()) >= 0 else None


def _claim(hand: Hand, fields: Fields, awards: dict[str, Money], line: int) -> None:
    hand.claims.awards = True
    hand.events += [Event("award", line, name, amount) for name, amount in awards.items() if amount]
    if hand.chip >= CENT:
        stacks = [seat.stack or 0 for seat in hand.seats]
        amounts = [(event.amount or 0) + event.dead for event in hand.events]
        # An odd chip may go whole to one winner only where nothing is in fractions.
        hand.chip = smallest_chip(
            [*stacks, *amounts], whole=hand.kind != "cash" or sum(map(bool, awards.values())) > 1
        )
    raked = any(map(fields.has, _SIGNS_OF_A_HOUSE))
    # Some rooms count an uncalled bet among the winnings, and partypoker always does.
    hand.house = replace(
        hand.house,
        uncalled=("in_award", "silent") if hand.site == "partypoker" else ("silent", "in_award"),
        max_rake_percent=MAX_RAKE_PERCENT if raked else 0,
    )
