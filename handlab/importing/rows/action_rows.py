"""The columns of `actions`: each decision, and the spot in which it was made.

Every array has a row for each decision of the batch, in the order played. An array that points at
other rows has -1 for none.
"""

import numpy as np

from handlab.games.catalog import GAMES
from handlab.importing.rows.packing import Codes, Columns, Numbers, Packed, ratio, where_known
from handlab.rules.outcome import BOTTOMLESS, Decision
from handlab.store.arrow_columns import MISSING

# The fields of a `Decision`, with the player as their index at the table.
_FACTS = (
    *("index", "line", "betting_round", "action", "amount", "to", "all_in", "pot", "to_call"),
    *("stack", "raises", "can_raise", "players"),
)
_FROM_SEAT = ("hand_key", "hand_id", "player", "player_key", "is_hero", "position", "blind")
_UNKNOWN_STACK = BOTTOMLESS // 2


class ActionRows:
    def __init__(self, text: Codes) -> None:
        self._text = text
        self._packed = Packed(_FACTS)

    def add(self, decisions: list[Decision]) -> None:
        text, pack = self._text, self._packed.pack
        self._packed.rows += [
            pack(p.index, line, street, text[act], chips, to, all_in, pot, due, stack, n, can, live)
            for p, line, street, act, chips, to, all_in, pot, due, stack, n, can, live in decisions
        ]

    def columns(self, hands: Columns, seats: Columns) -> Columns:
        """This also gives `hands` and `seats` the columns that follow from their actions."""
        play = _Play(self._packed.columns(), hands, self._text)
        facts, seat = play.facts, play.seat
        raised = play.hand[play.aggressive & (facts["betting_round"] == 0)]
        raises = np.bincount(raised, minlength=len(hands["pot"]))
        hands["preflop_raises"] = where_known(hands["pot"] != MISSING, raises)
        return {
            **facts,
            **{name: seats[name][seat] for name in _FROM_SEAT},
            "step": play.step,
            "street": _street_names(hands["game"][play.hand], facts["betting_round"], self._text),
            "response": play.responses(seats["showdown"][seat] > 0),
            **play.this_street(seats["position"][seat]),
            **_at_the_table(play, seats),
        }


class _Play:
    """How the decisions follow one another."""

    def __init__(self, facts: Columns, hands: Columns, text: Codes) -> None:
        self.facts, self.text = facts, text
        counts = np.maximum(hands["decisions"], 0)
        self.dealt_in = np.maximum(hands["dealt_in"], 0)
        # The rows in `hands` and in `seats`.
        self.hand = np.repeat(np.arange(len(counts)), counts)
        self.seat = _firsts(self.dealt_in)[self.hand] + facts["index"]

        self.rows = np.arange(len(self.hand))
        self.hand_start = _firsts(counts)[self.hand]
        self.step = self.rows - self.hand_start
        begins = (self.step == 0) | (np.diff(facts["betting_round"], prepend=0) != 0)
        # Betting rounds are numbered through the batch.
        self.round = np.cumsum(begins) - 1
        bounds = np.append(self.rows[begins], len(self.rows))
        self.round_start, self.round_end = bounds[self.round], bounds[self.round + 1]

        self.aggressive = self._are("bet") | self._are("raise")
        # The bet or raise that is faced, and the last one of an earlier street.
        self.faced = self._last(self.aggressive, self.round_start)
        self.lead = self._last(self.aggressive, self.hand_start)[self.round_start]
        # The same player's decision before this one, in the hand and on this street.
        by_seat = np.argsort(self.seat, kind="stable")
        self.earlier = np.empty_like(self.rows)
        self.earlier[by_seat] = np.roll(by_seat, 1)
        self.earlier[(self.seat[self.earlier] != self.seat) | (self.earlier >= self.rows)] = -1
        self.previous = np.where(self.earlier >= self.round_start, self.earlier, -1)

    def this_street(self, position: Numbers) -> Columns:
        facts, faced = self.facts, self.faced
        callers = _count(self._are("call"), np.maximum(faced, self.round_start), self.rows)
        checks = _count(self._are("check"), self.round_start, self.rows)
        size = ratio(facts["amount"] - facts["to_call"], facts["pot"] + facts["to_call"])
        return {
            "callers": callers,
            "checks": checks,
            "previous": _at(self.previous, facts["action"]),
            "previous_raises": _at(self.previous, facts["raises"]),
            "faced_position": _at(faced, position),
            "faced_size": _at(faced, where_known(facts["pot"] > 0, size)),
            "faced_over": _at(faced, np.where(facts["raises"], callers, callers + checks)),
        }

    def responses(self, showdown: Numbers) -> Numbers:
        """An opponent who is all-in already has called."""
        later, text = self.rows + 1, self.text
        raised = _count(self._are("raise"), later, self.round_end) > 0
        called = _count(self._are("call"), later, self.round_end) > 0
        met = np.select([raised, called | showdown], [text["raise"], text["call"]], text["fold"])
        return where_known(self.aggressive, met)

    def initiative(self, leader_is_out: Numbers) -> Columns:
        index, street, lead = self.facts["index"], self.facts["betting_round"], self.lead
        leader, led = index[lead], lead >= 0
        first_turns = np.full((len(index), index.max(initial=0) + 1), len(index))
        first = self.previous < 0
        first_turns[self.round[first], index[first]] = self.rows[first]
        cases = {
            "self": leader == index,
            "faced": leader == _at(self.faced, index),
            "out": leader_is_out,
            "acted": first_turns[self.round, leader] < self.rows,
        }
        who = np.select([*cases.values()], [self.text[case] for case in cases], self.text["behind"])
        barrel = led & cases["self"] & (street[lead] == street - 1) & (self.faced < 0)
        breaks = self.aggressive & (street > 0) & ~barrel
        return {
            "initiative": where_known(led, who),
            "initiative_round": _at(lead, street),
            "barrelling": led & (_count(breaks, self.hand_start, self.round_start) == 0),
        }

    def _are(self, action: str) -> Numbers:
        chosen: Numbers = self.facts["action"] == self.text[action]
        return chosen

    def _last(self, chosen: Numbers, start: Numbers) -> Numbers:
        """The last chosen row from `start` up to, but without, each row."""
        last = np.maximum.accumulate(np.append(-1, np.where(chosen, self.rows, -1)))[:-1]
        return np.where(last >= start, last, -1)


def _at_the_table(play: _Play, seats: Columns) -> Columns:
    """What depends on who else is still in. `seats` gets its own columns of that kind."""
    facts, seat, step = play.facts, play.seat, play.step
    hand, playable = seats["hand"], seats["playable"]
    # The step from which each player has no more turns.
    done = np.where(seats["all_in"] > 0, 0, seats["folded_after"])
    done[seat] = seats["folded_after"][seat]
    shoves = facts["all_in"] > 0
    done[seat[shoves]] = step[shoves]

    # One place at the table after another: the deepest opponent dealt in and still in, and whether
    # anyone is still to act between the player and the button.
    deepest, deepest_in = np.zeros_like(playable), np.zeros_like(step)
    behind = np.zeros(len(step), np.bool_)
    first_seat, own = _firsts(play.dealt_in), np.arange(len(hand))
    for place in range(play.dealt_in.max(initial=0)):
        # A place that a table lacks stands for its last seat again.
        others = (first_seat + np.minimum(place, play.dealt_in - 1))[hand]
        np.maximum(deepest, playable[others] * (others != own), out=deepest)
        other = others[seat]
        is_in = (other != seat) & (step < seats["folded_after"][other])
        np.maximum(deepest_in, playable[other] * is_in, out=deepest_in)
        behind |= (other > seat) & (step < done[other])

    start = playable[seat]
    known = np.maximum(start, deepest_in) < _UNKNOWN_STACK
    matched = np.maximum(facts["stack"] - np.maximum(start - deepest_in, 0), 0)
    in_position = where_known(seats["position"][seat] != MISSING, ~behind)

    known_at_deal = np.maximum(playable, deepest) < _UNKNOWN_STACK
    seats["effective_stack"] = where_known(known_at_deal, np.minimum(playable, deepest))
    first = known & (play.earlier < 0)
    seats["effective_stack"][seat[first]] = np.minimum(start, deepest_in)[first]
    seats["in_position"] = np.full(len(hand), MISSING)
    first = (facts["betting_round"] == 1) & (play.previous < 0)
    seats["in_position"][seat[first]] = in_position[first]
    return {
        "stack": where_known(facts["stack"] < _UNKNOWN_STACK, facts["stack"]),
        "effective_stack": where_known(known, matched),
        "in_position": in_position,
        **play.initiative(leader_is_out=done[seat[play.lead]] <= step),
    }


def _street_names(games: Numbers, rounds: Numbers, text: Codes) -> Numbers:
    names = np.zeros_like(rounds)
    for game in filter(text.__contains__, GAMES):
        chosen = games == text[game]
        streets = np.array([text[street.name] for street in GAMES[game].streets])
        # The last street of a points game comes round again.
        names[chosen] = streets.take(rounds[chosen], mode="clip")
    return names


def _firsts(counts: Numbers) -> Numbers:
    """Where each group begins, given their sizes."""
    firsts: Numbers = np.cumsum(counts) - counts
    return firsts


def _count(chosen: Numbers, start: Numbers, end: Numbers) -> Numbers:
    """The chosen rows from `start` up to, but without, `end`."""
    before = np.append(0, np.cumsum(chosen))
    counts: Numbers = before[end] - before[start]
    return counts


def _at(rows: Numbers, values: Numbers) -> Numbers:
    return where_known(rows >= 0, values[rows])
