"""A counted hand as other tools expect it: turns in order, and streets with their cards."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from handlab.games.catalog import GAMES
from handlab.model.cards import Cards
from handlab.model.events import Event
from handlab.model.hand import Claims
from handlab.model.problem import Fault
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from handlab.rules.steps import Step, steps
from handlab.rules.table import Table

WAGERS = ("fold", "check", "call", "bet", "raise", "bring_in")


@dataclass(slots=True)
class Round:
    """One street of one board, and what was done on it."""

    street: int
    # From 0. None where all boards share these cards, or there is only one.
    board: int | None = None
    before: Cards = ()
    cards: Cards = ()
    steps: list[Step] = field(default_factory=list)

    def events(self, *kinds: str) -> Iterator[Event]:
        return (step.event for step in self.steps if step.event.kind in kinds)


def rounds(outcome: Outcome) -> list[Round]:
    """Boards that are bet on come street by street; further runs come after the first."""
    first = [Round(0)]
    for step in steps(outcome):
        event = step.event
        if event.kind == "street":
            first.append(Round(step.street, None, first[-1].before + first[-1].cards, event.cards))
        elif event.kind == "board" and not event.board:
            first[-1].cards = event.cards
        elif event.kind != "check" or _is_a_decision(event, step.street, outcome):
            first[-1].steps.append(step)
    further = []
    for number, board in enumerate(outcome.boards[1:], 1):
        for round in first:
            begin, end = len(round.before), len(round.before) + len(round.cards)
            if board[:end] != outcome.boards[0][:end]:
                round.board = 0
                further.append(Round(round.street, number, (*board[:begin],), (*board[begin:end],)))
    if not any(round.board == 0 and any(round.events(*WAGERS)) for round in first):
        return first + further
    together = sorted(first + further, key=lambda round: round.street)
    for round in first:
        last = [each for each in together if each.street == round.street][-1]
        round.steps, last.steps = [], round.steps
    return together


def _is_a_decision(check: Event, street: int, outcome: Outcome) -> bool:
    """Some rooms ask a player to check who has nobody left to bet against."""
    return any(
        each.action == "check" and each.street == street and each.player.name == check.player
        for each in outcome.decisions
    )


def in_turn(outcome: Outcome) -> Outcome:
    """With each early fold moved to its turn, and a raise that nobody can call made a call.

    Where that cannot be done, the hand as it is.
    """
    hand = outcome.hand
    early = any(event.kind == "fold" and event.detail == "early" for event in hand.events)
    idle = any(each.action == "raise" and not each.can_raise for each in outcome.decisions)
    if not (early or idle) or GAMES[hand.game].family in ("points", "house"):
        return outcome
    try:
        events = list(_events_in_turn(outcome))
    except Fault:
        return outcome
    claims = Claims(hand.claims.awards, None, outcome.rake, outcome.fees)
    house = replace(hand.house, uncalled=("silent",))
    again = replay(replace(hand, events=events, claims=claims, house=house))
    same = [p.net for p in again.players] == [p.net for p in outcome.players]
    return again if same else outcome


def _events_in_turn(outcome: Outcome) -> Iterator[Event]:
    table = Table(outcome.hand)
    gone: dict[str, Event] = {}
    for step in steps(outcome):
        event = step.event
        if event.kind == "fold" and event.detail == "early":
            gone[event.player] = replace(event, detail="")
            continue
        if event.kind in (*WAGERS, "street", "return", "award"):
            while gone and (options := table.options()) and options.player.name in gone:
                table.apply(fold := gone.pop(options.player.name))
                yield fold
        if event.kind == "raise" and (options := table.options()) and options.min_to is None:
            event = Event("call", event.line, event.player)
        if event.kind != "return":
            table.apply(event)
            yield event
