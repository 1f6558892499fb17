"""Whether a player's first decision in a hand fits the push/fold game, and how it stands in it."""

from typing import NamedTuple

from handlab.model.money import Money
from handlab.rules.outcome import BOTTOMLESS, Decision, Outcome, Player
from handlab.strategy.setup import MOST_ALL_IN, MOST_PLAYERS, Setup
from handlab.strategy.tree import Turn, has_choice, has_room


class Fit(NamedTuple):
    # Without prizes.
    setup: Setup
    turn: Turn
    # In the order of play.
    positions: list[str]
    went_in: bool


def fit(outcome: Outcome, step: int) -> Fit | str:
    """Of a no-limit hold'em decision before the flop. If it does not fit, the reason, as in
    "3 after a limp"."""
    seats = _order_of_play(outcome)
    if isinstance(seats, str):
        return seats
    *before, own = outcome.decisions[: step + 1]
    place = seats.index(own.player)
    if any(seats.index(each.player) > place for each in before):
        return "after a fold out of turn"
    plays = {each.player: _play(outcome, number) for number, each in enumerate(before)}
    if other := next((play for play in plays.values() if play not in ("fold", "all-in")), None):
        return f"after a {other}"
    if (play := _play(outcome, step)) not in ("fold", "all-in"):
        return f"with a {play}"
    if play == "fold" and own.player.name in outcome.hand.away:
        return "while sitting out or out of time"

    setup = _setup(outcome, seats)
    all_in = (i for i in range(place) if plays.get(seats[i]) == "all-in" or setup.posted_all[i])
    turn = Turn(place, tuple(all_in))
    if setup.is_crowded or not has_room(setup, turn):
        return f"with over {MOST_ALL_IN} players all-in"
    if not has_choice(setup, turn):
        return "with nothing to call"
    return Fit(setup, turn, [each.position or "" for each in seats], play == "all-in")


def _order_of_play(outcome: Outcome) -> list[Player] | str:
    players, stakes = outcome.players, outcome.hand.stakes
    if len(players) > MOST_PLAYERS:
        return f"at a table of over {MOST_PLAYERS}"
    if any(each.seat.stack is None for each in players):
        return "with a stack that is not known"
    due = {"SB": stakes.small_blind, "BB": stakes.big_blind}
    big = next((each for each in players if each.position == "BB"), None)
    posts_more = any(each.blind > due.get(each.position or "", 0) for each in players)
    if big is None or posts_more or outcome.bomb_pot or outcome.house_money:
        return "with a straddle or other unusual money in the pot"
    return players[big.index + 1 :] + players[: big.index + 1]


def _play(outcome: Outcome, step: int) -> str:
    """A bet or call of most of the effective stack is as good as an all-in."""
    decision = outcome.decisions[step]
    if decision.action in ("fold", "check"):
        return decision.action
    rivals = [
        each
        for each in outcome.players
        if each is not decision.player and not (each.folded and each.folded_after <= step)
    ]
    deepest = max(_playable(outcome, each) for each in rivals)
    if 2 * decision.to > min(_playable(outcome, decision.player), deepest):
        return "all-in"
    return _small_play(decision)


def _small_play(decision: Decision) -> str:
    if decision.action != "call":
        return "small raise"
    return "flat call" if decision.raises else "limp"


def _stack(outcome: Outcome, player: Player) -> Money:
    return min(player.seat.stack or 0, outcome.hand.stakes.cap or BOTTOMLESS)


def _playable(outcome: Outcome, player: Player) -> Money:
    return _stack(outcome, player) - player.ante - player.dead


def _setup(outcome: Outcome, seats: list[Player]) -> Setup:
    unit = outcome.hand.stakes.big_blind
    return Setup(
        stacks=tuple(_stack(outcome, each) / unit for each in seats),
        blinds=tuple(each.blind / unit for each in seats),
        antes=tuple(each.ante / unit for each in seats),
        dead=tuple(each.dead / unit for each in seats),
    )
