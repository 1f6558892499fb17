"""The spot of each decision, worked out one decision at a time as docs/tables.md words it.

This is the plain twin of handlab/importing/rows/action_rows.py. Amounts are `Money`.
"""

from math import inf

from handlab.games.catalog import GAMES
from handlab.rules.outcome import BOTTOMLESS

AGGRESSIVE = ("bet", "raise")


def spots(outcome):
    return [_spot(outcome, step) for step in range(len(outcome.decisions))]


def seat_spots(outcome):
    """By name: the columns of `seats` that are as they stood at one of the player's decisions."""
    found = {}
    for player in outcome.players:
        steps = [step for step, each in enumerate(outcome.decisions) if each.player is player]
        on_flop = [step for step in steps if outcome.decisions[step].street == 1]
        others = [each for each in outcome.players if each is not player]
        if steps:
            others = _opponents(outcome, steps[0])
        stacks = _playable(outcome, player), max(_playable(outcome, each) for each in others)
        found[player.name] = {
            "effective_stack": None if inf in stacks else min(stacks),
            "in_position": _in_position(outcome, on_flop[0]) if on_flop else None,
        }
    return found


def _spot(outcome, step):
    now, before = outcome.decisions[step], outcome.decisions[:step]
    street = [each for each in before if each.street == now.street]
    own = _last(each for each in street if each.player is now.player)
    faced = _last(each for each in street if each.action in AGGRESSIVE)
    lead = _last(e for e in before if e.street < now.street and e.action in AGGRESSIVE)
    streets = GAMES[outcome.hand.game].streets
    return {
        "street": streets[min(now.street, len(streets) - 1)].name,
        "response": _response(outcome, step),
        "stack": now.stack if now.stack < BOTTOMLESS // 2 else None,
        "effective_stack": _effective_stack(outcome, step),
        "in_position": _in_position(outcome, step),
        "callers": _callers(street),
        "checks": _count(street, "check"),
        "previous": own and own.action,
        "previous_raises": own and own.raises,
        "faced_position": faced and faced.player.position,
        "faced_size": faced and _size(faced),
        "faced_over": faced and _over(street[: street.index(faced)], faced),
        "initiative": lead and _initiative(outcome, step, lead.player, faced, street),
        "initiative_round": lead and lead.street,
        "barrelling": _barrelling([each for each in before if each.street < now.street]),
    }


def _last(decisions):
    return [None, *decisions][-1]


def _count(decisions, action):
    return sum(each.action == action for each in decisions)


def _callers(street):
    bet = _last(each for each in street if each.action in AGGRESSIVE)
    return _count(street[street.index(bet) :] if bet else street, "call")


def _over(street, bet):
    return _callers(street) + (0 if bet.raises else _count(street, "check"))


def _size(bet):
    return (bet.amount - bet.to_call) / (bet.pot + bet.to_call) if bet.pot else None


def _response(outcome, step):
    now = outcome.decisions[step]
    if now.action not in AGGRESSIVE:
        return None
    later = [each.action for each in outcome.decisions[step + 1 :] if each.street == now.street]
    if "raise" in later:
        return "raise"
    return "call" if "call" in later or now.player.showdown else "fold"


def _opponents(outcome, step):
    """Those who have not folded by then."""
    player = outcome.decisions[step].player
    others = (each for each in outcome.players if each is not player)
    return [each for each in others if not each.folded or each.folded_after > step]


def _can_act(outcome, step, player):
    own = [(at, each) for at, each in enumerate(outcome.decisions) if each.player is player]
    all_in = any(each.all_in and at < step for at, each in own) if own else player.all_in
    return player in _opponents(outcome, step) and not all_in


def _playable(outcome, player):
    return min(player.seat.stack or inf, outcome.hand.stakes.cap or inf)


def _effective_stack(outcome, step):
    now = outcome.decisions[step]
    own = _playable(outcome, now.player)
    deepest = max((_playable(outcome, each) for each in _opponents(outcome, step)), default=0)
    if inf in (own, deepest):
        return None
    spent = own - now.stack
    return max(min(own, deepest) - spent, 0)


def _in_position(outcome, step):
    player = outcome.decisions[step].player
    if player.position is None:
        return None
    return not any(_can_act(outcome, step, each) for each in outcome.players[player.index + 1 :])


def _initiative(outcome, step, leader, faced, street):
    if leader is outcome.decisions[step].player:
        return "self"
    if faced and faced.player is leader:
        return "faced"
    if not _can_act(outcome, step, leader):
        return "out"
    return "acted" if any(each.player is leader for each in street) else "behind"


def _barrelling(earlier):
    bets = [each for each in earlier if each.action in AGGRESSIVE]
    raiser = _last(each.player for each in bets if each.street == 0)
    later = [(each.street, each.player) for each in bets if each.street > 0]
    return raiser is not None and later == [(n + 1, raiser) for n in range(len(later))]
