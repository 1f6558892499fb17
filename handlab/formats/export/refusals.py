"""Hands that a format cannot hold without changing their play or their money."""

from collections.abc import Callable

from handlab.formats.notation.terms import LIMITS
from handlab.games.catalog import GAMES
from handlab.model.hand import Hand
from handlab.rules.outcome import Outcome

_FEATURES: dict[str, Callable[[Outcome], object]] = {
    "bomb pot": lambda outcome: outcome.bomb_pot,
    "several boards": lambda outcome: len(outcome.boards) > 1,
    "house money in the pot": lambda outcome: outcome.house_money,
    "cash-out or insurance": lambda outcome: any(player.cashout for player in outcome.players),
    "all-in protection": lambda outcome: any(e.kind == "protect" for e in outcome.hand.events),
    "unknown stacks": lambda outcome: any(p.seat.stack is None for p in outcome.players),
    "unknown winner": lambda outcome: any(player.net is None for player in outcome.players),
}


class Refused(Exception):
    """The message names what the format has no room for, the same way for every such hand."""


def refuse_any(outcome: Outcome, *features: str) -> None:
    for feature in features:
        if _FEATURES[feature](outcome):
            raise Refused(feature)


def unknown_game(hand: Hand) -> Refused:
    later = f", then {LIMITS[hand.later_limit]}" if hand.later_limit else ""
    return Refused(f"{LIMITS[hand.limit]} {GAMES[hand.game].name}{later}")
