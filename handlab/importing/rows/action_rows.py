"""The columns of `actions`: each decision, and the spot in which it was made.

They are worked out for a whole batch at once: a loop over each hand's decisions makes an import a
quarter slower. tests/store/plain_actions.py is that loop, and the easier one to read first.

Every array has a row for each decision of the batch, in the order played, unless it says otherwise.
An array that points at other rows has -1 for none.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from handlab.games.catalog import GAMES
from handlab.importing.rows.seat_rows import Seats
from handlab.importing.rows.vectors import (
    Numbers,
    at,
    by_field,
    first_rows,
    numbers,
    ratio,
    where_known,
)
from handlab.rules.outcome import BOTTOMLESS, Decision
from handlab.store.arrow_columns import LARGEST_COUNT, Columns, strings

_UNKNOWN_STACK = BOTTOMLESS // 2


class Decisions:
    """What the replay noted of each decision, and how the decisions follow one another."""

    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        decisions = [each for hand in seats.hands for each in hand.outcome.decisions]
        self._fields = by_field(Decision._fields, decisions)
        self.action = strings(self._fields["action"])
        self.betting_round = self.field("street")
        self.stack = self.field("stack")
        self.all_in = self.field("all_in") > 0
        self.raises = self.field("raises")

        counts = numbers(len(hand.outcome.decisions) for hand in seats.hands)
        self.rows = np.arange(len(decisions))
        # The hand's place in the batch, the player's at the table, and their row in `seats`.
        self.hand = np.repeat(np.arange(len(counts)), counts)
        self.place = numbers([player.index for player in self._fields["player"]])
        self.seat = seats.first[self.hand] + self.place
        self.hand_start = first_rows(counts)[self.hand]
        self.step = self.rows - self.hand_start

        # A number for each betting round of the batch, its first row, and the row after its last.
        begins = (self.step == 0) | (np.diff(self.betting_round, prepend=0) != 0)
        self.round = np.cumsum(begins) - 1
        bounds = np.append(self.rows[begins], len(self.rows))
        self.round_start, self.round_end = bounds[self.round], bounds[self.round + 1]

        self.aggressive = self.are("bet") | self.are("raise")
        # The last bet or raise of this street so far, and the last one of any earlier street.
        self.faced = self._last(self.aggressive, self.round_start)
        self.lead = self._last(self.aggressive, self.hand_start)[self.round_start]

        # The same player's decision before this one: in the hand, and on this street.
        by_seat = np.argsort(self.seat, kind="stable")
        self.earlier = np.empty_like(self.rows)
        self.earlier[by_seat] = np.roll(by_seat, 1)
        self.earlier[(self.seat[self.earlier] != self.seat) | (self.earlier >= self.rows)] = -1
        self.previous = np.where(self.earlier >= self.round_start, self.earlier, -1)

    def field(self, name: str) -> Numbers:
        """A whole-number field of each `Decision`."""
        return numbers(self._fields[name])

    def are(self, action: str) -> Numbers:
        return np.asarray(pc.equal(self.action, action))

    def _last(self, chosen: Numbers, start: Numbers) -> Numbers:
        """The last chosen row from `start` up to, but without, each row."""
        last = np.maximum.accumulate(np.append(-1, np.where(chosen, self.rows, -1)))[:-1]
        return np.where(last >= start, last, -1)


class Opponents:
    """Who else is still in at each decision."""

    def __init__(self, play: Decisions) -> None:
        seats, seat, step = play.seats, play.seat, play.step
        # By seat: the step from which the player is out of the hand, and has no more turns.
        folded = numbers([p.folded_after if p.folded else LARGEST_COUNT for p in seats.players])
        self.no_turns = np.where(seats.all_in, 0, folded)
        self.no_turns[seat] = folded[seat]
        self.no_turns[seat[play.all_in]] = step[play.all_in]

        # By seat: the largest stack among the others who were dealt in.
        self.deepest_dealt_in = np.zeros_like(seats.playable)
        # The largest among the others who have not folded.
        self.deepest = np.zeros_like(step)
        # Somebody between the player and the button can still act.
        self.behind = np.zeros(len(step), bool)
        own = np.arange(len(seats.hand))
        for place in range(seats.dealt_in.max(initial=0)):
            # A table with fewer places has its last player looked at again, which changes nothing.
            others = (seats.first + np.minimum(place, seats.dealt_in - 1))[seats.hand]
            stacks = seats.playable[others] * (others != own)
            self.deepest_dealt_in = np.maximum(self.deepest_dealt_in, stacks)
            other = others[seat]
            self.deepest = np.maximum(self.deepest, stacks[seat] * (step < folded[other]))
            self.behind |= (other > seat) & (step < self.no_turns[other])


def action_columns(play: Decisions, opponents: Opponents, who: Columns) -> Columns:
    """`who` has the columns that say whose each row of `seats` is."""
    seats = play.seats
    own = {name: column.take(play.seat) for name, column in who.items()}
    amount, pot, to_call = play.field("amount"), play.field("pot"), play.field("to_call")
    start = seats.playable[play.seat]
    unmatched = np.maximum(start - opponents.deepest, 0)
    stacks_known = np.maximum(start, opponents.deepest) < _UNKNOWN_STACK
    callers = _count(play.are("call"), np.maximum(play.faced, play.round_start), play.rows)
    checks = _count(play.are("check"), play.round_start, play.rows)
    return {
        **own,
        "step": play.step,
        "line": play.field("line"),
        "betting_round": play.betting_round,
        "street": _street_names(play),
        "action": play.action,
        "amount": amount,
        "to": play.field("to"),
        "all_in": play.all_in,
        "response": _responses(play),
        "pot": pot,
        "to_call": to_call,
        "stack": where_known(play.stack < _UNKNOWN_STACK, play.stack),
        "effective_stack": where_known(stacks_known, np.maximum(play.stack - unmatched, 0)),
        "invested": start - play.stack,
        "blind": numbers([player.blind for player in seats.players])[play.seat],
        "can_raise": play.field("can_raise") > 0,
        "players": play.field("players"),
        "in_position": where_known(np.asarray(own["position"].is_valid()), ~opponents.behind),
        "raises": play.raises,
        "callers": callers,
        "checks": checks,
        "previous": at(play.previous, play.action),
        "previous_raises": at(play.previous, play.raises),
        "faced_position": at(play.faced, own["position"]),
        "faced_size": at(play.faced, ratio(amount - to_call, pot + to_call, pot > 0)),
        "faced_over": at(play.faced, np.where(play.raises, callers, callers + checks)),
        **_initiative(play, opponents),
    }


def seat_columns_from_play(play: Decisions, opponents: Opponents, actions: Columns) -> Columns:
    """The columns of `seats` that are as they stood at one of the player's decisions."""
    seats = play.seats
    first_turn = _row_by_seat(play, play.earlier < 0)
    deepest = opponents.deepest_dealt_in.copy()
    deepest[first_turn >= 0] = opponents.deepest[first_turn[first_turn >= 0]]
    known = np.maximum(seats.playable, deepest) < _UNKNOWN_STACK
    first_on_flop = _row_by_seat(play, (play.betting_round == 1) & (play.previous < 0))
    return {
        "effective_stack": where_known(known, np.minimum(seats.playable, deepest)),
        "in_position": at(first_on_flop, actions["in_position"]),
    }


def _responses(play: Decisions) -> pa.Array:
    later = play.rows + 1
    raised = _count(play.are("raise"), later, play.round_end) > 0
    called = _count(play.are("call"), later, play.round_end) > 0
    # A bet that nobody calls can still go to a showdown, against a player who is all-in already.
    called |= play.seats.showdown[play.seat]
    return _first_true({"raise": raised, "call": called}, "fold", known=play.aggressive)


def _initiative(play: Decisions, opponents: Opponents) -> Columns:
    """About the leader: the last player to bet or raise on an earlier street."""
    has_leader, leader = play.lead >= 0, play.seat[play.lead]
    # By betting round and place at the table: the row of that player's first turn, if any.
    first_turns = np.full((len(play.rows), play.place.max(initial=0) + 1), len(play.rows))
    first = play.previous < 0
    first_turns[play.round[first], play.place[first]] = play.rows[first]
    cases = {
        "self": leader == play.seat,
        "faced": (play.faced >= 0) & (leader == play.seat[play.faced]),
        "out": opponents.no_turns[leader] <= play.step,
        "acted": first_turns[play.round, play.place[play.lead]] < play.rows,
    }
    led_last_round = has_leader & (play.betting_round[play.lead] == play.betting_round - 1)
    barrel = led_last_round & cases["self"] & (play.faced < 0)
    other_bets = play.aggressive & (play.betting_round > 0) & ~barrel
    return {
        "initiative": _first_true(cases, "behind", known=has_leader),
        "initiative_round": at(play.lead, play.betting_round),
        "barrelling": has_leader & (_count(other_bets, play.hand_start, play.round_start) == 0),
    }


def _street_names(play: Decisions) -> pa.Array:
    streets = [GAMES[hand.outcome.hand.game].streets for hand in play.seats.hands]
    counts = numbers(map(len, streets))
    # The last street of a points game comes round again.
    within_hand = np.minimum(play.betting_round, counts[play.hand] - 1)
    names = strings([street.name for each in streets for street in each])
    return names.take(first_rows(counts)[play.hand] + within_hand)


def _first_true(cases: dict[str, Numbers], otherwise: str, known: Numbers) -> pa.Array:
    """For each row, the name of the first case that holds."""
    chosen = np.select(list(cases.values()), list(range(len(cases))), len(cases))
    return strings([*cases, otherwise]).take(where_known(known, chosen))


def _count(chosen: Numbers, start: Numbers, end: Numbers) -> Numbers:
    """How many rows are chosen from `start` up to, but without, `end`."""
    before = np.append(0, np.cumsum(chosen))
    counts: Numbers = before[end] - before[start]
    return counts


def _row_by_seat(play: Decisions, chosen: Numbers) -> Numbers:
    """For each row of `seats`, the player's chosen decision. At most one may be chosen."""
    rows = np.full(len(play.seats.hand), -1)
    rows[play.seat[chosen]] = play.rows[chosen]
    return rows
