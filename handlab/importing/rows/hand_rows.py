"""The rows of `hands` and `pots`. A column that a row leaves out is missing."""

from functools import lru_cache
from typing import NamedTuple

from handlab.model.hand import Hand
from handlab.model.money import UNSTATED, Money, spell
from handlab.model.source import Source
from handlab.rules.all_in import AllIn
from handlab.rules.outcome import Outcome
from handlab.store.arrow_columns import LARGEST_COUNT, Row


class Played(NamedTuple):
    """One hand, with all that its rows are made from."""

    key: str
    source: Source
    outcome: Outcome
    all_in: AllIn | None


def hand_row(owner: str, played: Played) -> Row:
    outcome = played.outcome
    hand, fault, stakes = outcome.hand, outcome.fault, outcome.hand.stakes
    row: Row = {
        "hand_key": played.key,
        "hand_id": hand.hand_id or None,
        "owner": owner,
        "site": hand.site,
        "file": played.source.file or None,
        "line": hand.line,
        "verdict": outcome.verdict,
        "problem": fault.message if fault else None,
        "problem_line": (fault.line or hand.line) if fault else None,
        "time": hand.time,
        "time_assumed": hand.time_assumed,
        "game": hand.game or None,
        "limit": hand.limit if hand.game else None,
        "kind": hand.kind,
        "currency": hand.currency,
        "stakes": _stakes(hand),
        "small_blind": stakes.small_blind or None,
        "big_blind": stakes.big_blind or None,
        "ante": stakes.ante or None,
        "bb": hand.win_rate_unit or None,
        "tournament_id": hand.tournament.id if hand.tournament else None,
        "table": hand.table or None,
        "table_size": min(hand.table_size, LARGEST_COUNT) if hand.table_size else None,
        "fast": hand.fast,
        "simulated": hand.simulated,
        "hero": hand.hero,
    }
    if outcome.counted:
        row |= _of_play(outcome)
    if played.all_in:
        row |= _of_all_in(played.all_in)
    return row


def pot_rows(played: Played) -> list[Row]:
    return [
        {
            "hand_key": played.key,
            "hand_id": played.outcome.hand.hand_id or None,
            "number": number,
            "amount": pot.amount,
            "fees": pot.fees,
            "contenders": [player.name for player in pot.contenders],
            "winners": [player.name for player in pot.shares],
        }
        for number, pot in enumerate(played.outcome.pots)
    ]


def _of_play(outcome: Outcome) -> Row:
    first_round = [each.action for each in outcome.decisions if each.street == 0]
    return {
        "dealt_in": len(outcome.players),
        "flop_players": sum([player.last_street > 0 for player in outcome.players]),
        "preflop_raises": first_round.count("raise") + first_round.count("bet"),
        "bomb_pot": outcome.bomb_pot,
        "board": " / ".join(map(" ".join, outcome.boards)) if outcome.boards[0] else None,
        "pots": len(outcome.pots),
        "pot": outcome.pot,
        "rake": outcome.rake,
        "fees": outcome.fees,
        "house_money": outcome.house_money,
        "derived": ", ".join(outcome.derived) or None,
    }


def _of_all_in(all_in: AllIn) -> Row:
    return {
        "all_in_pricing": all_in.reason or "priced",
        "all_in_round": all_in.street,
        "all_in_error": all_in.error if all_in.priced else None,
    }


def _stakes(hand: Hand) -> str | None:
    stakes, tournament = hand.stakes, hand.tournament
    if hand.kind == "tournament":
        if tournament is None or tournament.buy_in is None:
            return None
        return _label(tournament.currency or UNSTATED, "{} buy-in", tournament.buy_in)
    if hand.limit == "FL" and stakes.big_bet:
        return _label(hand.currency, "{}/{} limit", stakes.small_bet, stakes.big_bet)
    if stakes.small_blind:
        return _label(hand.currency, "{}/{}", stakes.small_blind, stakes.big_blind)
    if stakes.big_blind:
        return _label(hand.currency, "{} blind", stakes.big_blind)
    return _label(hand.currency, "{} ante", stakes.ante) if stakes.ante else None


# The same few stakes come again and again.
@lru_cache(maxsize=1024)
def _label(currency: str, form: str, *amounts: Money) -> str:
    return form.format(*(spell(amount, currency) for amount in amounts))
