"""The antes and blinds that a typed hand need not spell out."""

from collections.abc import Sequence

from handlab.formats.inference.implied_facts import clockwise
from handlab.formats.notation.terms import Terms
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.rules.outcome import BOTTOMLESS

_ANTES = frozenset(("ante", "table_ante"))
_BLINDS = frozenset(("small_blind", "big_blind", "button_blind"))


def _stacks(hand: Hand) -> dict[str, Money]:
    """What each player dealt in can bet, from the dealer's left."""
    most = hand.stakes.cap or BOTTOMLESS
    return {
        seat.name: most if seat.stack is None else min(seat.stack, most)
        for seat in clockwise(hand, hand.button)
        if seat.dealt_in
    }


def usual_posts(hand: Hand, terms: Terms, written: Sequence[Event] = ()) -> list[Event]:
    """The posts that `terms` call for. One `written` ante or blind turns off all of its kind."""
    stacks = _stacks(hand)
    order = list(stacks)
    if terms.posts_as_written or len(order) < 2:
        return []
    roles = {event.detail for event in written}
    for event in written:
        if event.detail in _ANTES and event.player in stacks:
            stacks[event.player] -= min(event.amount or 0, stacks[event.player])
    posts = []

    def post(name: str, role: str, due: Money) -> None:
        paid = min(due, stacks[name])
        stacks[name] -= paid
        live, dead = (0, paid) if role == "bomb" else (paid, 0)
        posts.append(Event("post", hand.line, name, live, False, (), (), dead, role, 0, True))

    stakes = hand.stakes
    if stakes.ante and not roles & _ANTES:
        for name in order[:1] if terms.game.family == "house" else order:
            post(name, "ante", stakes.ante)
    if "bomb" in roles:
        return posts
    if terms.bomb:
        for name in order:
            post(name, "bomb", terms.bomb)
        return posts
    # Heads-up, the button has the small blind.
    small, big = order[:2] if len(order) > 2 else reversed(order)
    if roles & _BLINDS:
        big = next((event.player for event in written if event.detail == "big_blind"), big)
    elif terms.button_blind:
        post(order[-1], "button_blind", stakes.big_blind)
    else:
        if stakes.small_blind:
            post(small, "small_blind", stakes.small_blind)
        if stakes.big_blind:
            post(big, "big_blind", stakes.big_blind)
    if terms.big_blind_ante and not roles & _ANTES and big in stacks:
        # A short stack pays the blind first.
        stacks[big] -= sum(e.amount or 0 for e in written if e.player == big)
        post(big, "table_ante", terms.big_blind_ante)
    return posts
