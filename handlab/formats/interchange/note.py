"""The note that an export leaves on a hand, for handlab alone.

It holds what must not be mistaken when the hand comes back: which hand it is, whose it is, and
what kind of money it is in. It cannot change an action or an amount.
"""

from collections.abc import Mapping
from typing import Any, get_args

from handlab.model.hand import Hand, TableKind
from handlab.model.problem import Fault
from handlab.rules.outcome import Outcome, Player

Note = dict[str, str]

KEY = "_handlab"
_NO_SCOPE = "(none)"
_PERSON = "seat_"
_NO_TIME, _ASSUMED_TIME = "none", "assumed"


def by_seat(outcome: Outcome) -> list[Player]:
    """The one order that every format keeps. Names, numbers and stud's dealer may all change."""
    return sorted(outcome.players, key=lambda player: player.seat.number)


def note_for(outcome: Outcome, read_back: Outcome) -> Note:
    """What it takes to give `read_back` the identity of `outcome`. Players go by its seats."""
    seats = [player.seat.number for player in by_seat(read_back)]
    wanted, found = _identity(outcome, seats), _identity(read_back, seats)
    return {key: value for key, value in wanted.items() if value != found[key]}


def _identity(outcome: Outcome, seats: list[int]) -> Note:
    hand = outcome.hand
    players = dict(zip(seats, by_seat(outcome), strict=True))
    return {
        "simulated": "yes" if hand.simulated else "no",
        "site": hand.site,
        "id": hand.hand_id,
        "scope": _NO_SCOPE if hand.id_scope is None else hand.id_scope,
        "time": _NO_TIME if not hand.time else _ASSUMED_TIME if hand.time_assumed else "known",
        "kind": hand.kind,
        "currency": hand.currency,
        "hero": next((str(seat) for seat, p in players.items() if p.name == hand.hero), ""),
        **{f"{_PERSON}{seat}": player.seat.person or "" for seat, player in players.items()},
    }


def follow(note: Any, hand: Hand, line: int) -> None:
    """Correct a hand by its note. A key that this release does not know is passed over."""
    if not isinstance(note, Mapping) or not all(
        isinstance(value, str) and value == value.encode("utf-8", "replace").decode()
        for value in note.values()
    ):
        raise Fault("unreadable", "the note from handlab's export is damaged", line)
    hand.exported = True
    hand.site = note.get("site") or hand.site
    hand.hand_id = note.get("id", hand.hand_id)
    hand.currency = note.get("currency") or hand.currency
    if note.get("kind") in get_args(TableKind):
        hand.kind = note["kind"]
    if "simulated" in note:
        hand.simulated = note["simulated"] == "yes"
    if "scope" in note:
        hand.id_scope = None if note["scope"] == _NO_SCOPE else note["scope"]
    if "time" in note:
        hand.time_assumed = note["time"] == _ASSUMED_TIME
        if note["time"] == _NO_TIME:
            hand.time, hand.time_text = None, ""
    if "hero" in note:
        hand.hero = next((s.name for s in hand.seats if str(s.number) == note["hero"]), None)
    for seat in hand.seats:
        seat.person = note.get(f"{_PERSON}{seat.number}", seat.person) or None
