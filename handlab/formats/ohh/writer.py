"""Writes a hand as Open Hand History."""

import json
from collections.abc import Iterator
from typing import Any

from handlab.formats.export.payouts import cash_outs, knocked_out, pot_payouts
from handlab.formats.export.refusals import Refused, refuse_any, unknown_game
from handlab.formats.export.rounds import Round, rounds
from handlab.formats.interchange import note
from handlab.formats.interchange.venues import venue_of
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN
from handlab.model.hand import Hand
from handlab.model.money import CHIPS, PLAY_MONEY, UNSTATED, Money, plain
from handlab.model.tournament import Tournament
from handlab.rules.outcome import Outcome, Player
from handlab.rules.steps import Step
from handlab.version import version

Json = dict[str, Any]

_SPEC_VERSION = "1.4.6"
# The date is required.
_NO_TIME = "2000-01-01T00:00:00Z"
_GAMES = {
    "holdem": "Holdem",
    **dict.fromkeys(("omaha", "omaha5", "omaha6"), "Omaha"),
    **dict.fromkeys(("omaha_hilo", "omaha5_hilo", "omaha6_hilo"), "OmahaHiLo"),
}
_STREETS = ("Preflop", "Flop", "Turn", "River")
_POSTS = {
    **dict.fromkeys(("ante", "table_ante", "bomb"), "Post Ante"),
    **dict.fromkeys(("big_blind", "button_blind"), "Post BB"),
    "small_blind": "Post SB",
    "straddle": "Straddle",
    "extra": "Post Extra Blind",
}
# XXX is ISO 4217's code for no currency.
_CURRENCIES = {PLAY_MONEY: "XPM", CHIPS: "XXX", UNSTATED: "XXX"}


class _Amount(str):
    """Goes into JSON as a number, without passing through a float."""


def write(outcome: Outcome) -> str:
    """One object on one line. Raises `Refused` for a hand that OHH has no way to tell."""
    hand = outcome.hand
    if hand.later_limit or hand.game not in _GAMES:
        raise unknown_game(hand)
    refuse_any(outcome, "unknown stacks", "unknown winner", "all-in protection")
    size = GAMES[hand.game].hole_cards
    if size > 4 and all(UNKNOWN in player.down for player in outcome.players):
        raise Refused(f"{size}-card Omaha in which no hand is seen")
    ids = {seat.name: id for id, seat in enumerate(hand.seats)}
    facts = {
        **_facts(outcome),
        "hero_player_id": ids.get(hand.hero or ""),
        "players": list(_players(hand)),
        "rounds": list(_rounds(outcome, ids)),
        "pots": list(_pots(outcome, ids)),
        "tournament_bounties": list(_bounties(outcome, ids)) or None,
    }
    return _json({"ohh": facts}) + "\n"


def with_note(text: str, facts: note.Note) -> str:
    ending = "}}\n"
    return f'{text.removesuffix(ending)}, "{note.KEY}": {_json(facts)}{ending}'


def _json(value: object) -> str:
    """An entry that is None is left out."""
    if isinstance(value, dict):
        pairs = (f'"{key}": {_json(each)}' for key, each in value.items() if each is not None)
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_json, value))}]"
    return value if isinstance(value, _Amount) else json.dumps(value)


def _amount(amount: Money | None) -> _Amount:
    return _Amount(plain(amount or 0))


def _facts(outcome: Outcome) -> Json:
    hand, stakes = outcome.hand, outcome.hand.stakes
    time = f"{hand.time:%Y-%m-%dT%H:%M:%SZ}" if hand.time else _NO_TIME
    others = [player for player in outcome.players if player.name != hand.hero]
    flags = {
        "Run_It_Twice": len(outcome.boards) > 1,
        "Anonymous": all(player.seat.person is None for player in others),
        "Observed": hand.hero is None,
        "Fast": hand.fast,
        "Cap": stakes.cap,
    }
    currency = (hand.tournament and hand.tournament.currency) or hand.currency
    return {
        "spec_version": _SPEC_VERSION,
        "internal_version": f"handlab {version()}",
        "site_name": venue_of(hand.site),
        "network_name": venue_of(hand.site),
        "tournament": hand.kind == "tournament",
        "tournament_info": hand.tournament and _tournament(hand.tournament, time),
        "game_number": hand.hand_id,
        "start_date_utc": time,
        "table_name": hand.table,
        "table_size": hand.table_size or len(hand.seats),
        "game_type": _GAMES[hand.game],
        "bet_limit": {"bet_type": hand.limit, "bet_cap": _amount(stakes.cap)},
        "currency": _CURRENCIES.get(currency, currency),
        "dealer_seat": outcome.players[-1].seat.number if hand.button is None else hand.button,
        "small_blind_amount": _amount(stakes.small_blind),
        "big_blind_amount": _amount(stakes.big_blind),
        "ante_amount": _amount(stakes.ante),
        "flags": [flag for flag, applies in flags.items() if applies],
    }


def _tournament(event: Tournament, time: str) -> Json:
    """The start, stack, type and speed are required, and a hand does not tell them."""
    fee, bounty = event.fee or 0, event.bounty_part or 0
    priced = event.buy_in is not None
    return {
        "tournament_number": event.id,
        "name": event.name or "",
        "start_date_utc": time,
        "currency": _CURRENCIES.get(event.currency or UNSTATED, event.currency),
        "buyin_amount": _amount((event.buy_in or 0) - fee - bounty) if priced else None,
        "fee_amount": _amount(fee) if priced else None,
        "bounty_fee_amount": _amount(bounty) if priced else None,
        "initial_stack": 0,
        "type": "MTT",
        "flags": ["Bounty"] if event.knockout or bounty else [],
        "speed": {"type": "Normal", "round_time": 0},
    }


def _players(hand: Hand) -> Iterator[Json]:
    for id, seat in enumerate(hand.seats):
        yield {
            "id": id,
            "seat": seat.number,
            "name": seat.name,
            "starting_stack": _amount(seat.stack),
            "player_bounty": _amount(seat.bounty) if seat.bounty else None,
            "is_sitting_out": None if seat.dealt_in else True,
        }


def _rounds(outcome: Outcome, ids: dict[str, int]) -> Iterator[Json]:
    played = rounds(outcome)
    listed = [(_STREETS[each.street], each.cards, _actions(each, outcome)) for each in played]
    if showdown := list(_showdown(outcome)):
        listed.append(("Showdown", (), showdown))
    for id, (street, cards, actions) in enumerate(listed):
        numbered = [
            {"action_number": number, "player_id": ids.get(name), **action}
            for number, (name, action) in enumerate(actions, 1)
        ]
        yield {"id": id, "street": street, "cards": list(cards), "actions": numbered}


def _actions(round: Round, outcome: Outcome) -> list[tuple[str, Json]]:
    posts = [each for step in round.steps for each in _posts(step)]
    told = {event.player for event in round.events("deal") if UNKNOWN not in event.cards}
    # Cards that are known, but will not be shown, have only the deal in which to be told.
    deals = [
        (player.name, {"action": "Dealt Cards", "cards": player.down})
        for player in outcome.players
        if not round.street and UNKNOWN not in player.down
        if player.name in told or not (player.shown or player.mucked)
    ]
    wagers = [
        (step.event.player, _wager(step.event.kind.title(), step.added, step.event.all_in))
        for step in round.steps
        if step.event.kind in ("fold", "check", "call", "bet", "raise")
    ]
    return posts + deals + wagers


def _posts(step: Step) -> Iterator[tuple[str, Json]]:
    event = step.event
    if event.kind == "drop":
        yield "", _wager("Add to Pot", event.amount or 0, False)
    elif event.kind == "post":
        action = _POSTS[event.detail]
        dead = 0 if action == "Post Ante" else event.dead
        if dead:
            yield event.player, _wager("Post Dead", dead, event.all_in and not event.amount)
        if step.added > dead:
            yield event.player, _wager(action, step.added - dead, event.all_in)


def _wager(action: str, added: Money, all_in: bool) -> Json:
    return {"action": action, "amount": _amount(added), "is_allin": all_in}


def _showdown(outcome: Outcome) -> Iterator[tuple[str, Json]]:
    for player in sorted(outcome.players, key=lambda player: player.mucked):
        if player.shown or player.mucked:
            cards = [card for card in player.down if card != UNKNOWN] or None
            action = "Mucks Cards" if player.mucked else "Shows Cards"
            yield player.name, {"action": action, "cards": cards}


def _pots(outcome: Outcome, ids: dict[str, int]) -> Iterator[Json]:
    sold, fees = cash_outs(outcome), outcome.fees
    for number, (pot, paid) in enumerate(zip(outcome.pots, pot_payouts(outcome), strict=True)):
        taken = pot.amount - sum(paid.values())
        jackpot = min(fees, max(taken, 0))
        fees -= jackpot
        wins = []
        for player in outcome.players:
            if player in paid or player in sold:
                win = {"player_id": ids[player.name], "win_amount": _amount(paid.get(player))}
                wins.append(win | _cash_out(player, sold))
        yield {
            "number": number,
            "amount": _amount(pot.amount),
            "rake": _amount(taken - jackpot),
            "jackpot": _amount(jackpot) if jackpot else None,
            "player_wins": wins,
        }


def _cash_out(player: Player, sold: dict[Player, tuple[Money, Money]]) -> Json:
    """A cash-out is told once, with the main pot."""
    if player not in sold:
        return {}
    amount, fee = sold.pop(player)
    if amount <= 0:
        raise Refused("insurance that cost more than the hand won")
    return {"cashout_amount": _amount(amount), "cashout_fee": _amount(fee)}


def _bounties(outcome: Outcome, ids: dict[str, int]) -> Iterator[Json]:
    loser = knocked_out(outcome)
    for event in outcome.hand.events:
        if event.kind == "bounty" and event.player in ids and event.amount and loser:
            yield {
                "player_id": ids[event.player],
                "bounty_won": _amount(event.amount),
                "defeated_player_id": ids[loser.name],
            }
