"""The formats that hands are exported to, and what each makes of a hand.

Every hand that is written is read back and replayed. So no list of a format's gaps has to be
complete: a hand whose play or money would change is refused, and any other change is named.
"""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import NamedTuple

from handlab.formats.export.refusals import Refused
from handlab.formats.export.rounds import in_turn
from handlab.formats.interchange.note import Note, by_seat, note_for
from handlab.formats.notation import writer as notation
from handlab.formats.ohh import writer as ohh
from handlab.formats.phh import writer as phh
from handlab.formats.registry import read
from handlab.formats.rooms.pokerstars import writer as pokerstars
from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.rules.outcome import Outcome, Player
from handlab.rules.replay import replay


@dataclass(frozen=True)
class Target:
    """Its id is that of the format which reads it."""

    id: str
    name: str
    write: Callable[[Outcome], str]
    # None for the notation, which holds any hand as it stands.
    with_note: Callable[[str, Note], str] | None
    # What stands between two hands, after the first one's last line end.
    gap: str = "\n"


TARGETS = {
    target.id: target
    for target in (
        Target("phh", "PHH", phh.write, phh.with_note),
        Target("ohh", "OHH", ohh.write, ohh.with_note),
        Target("pokerstars", "PokerStars text", pokerstars.write, pokerstars.with_note, "\n\n\n"),
        Target("handlab", "handlab's notation", notation.write, None),
    )
}


class Written(NamedTuple):
    text: str
    # What the format drops or changes, in the words of `_FACTS`.
    lost: list[str]


def convert(outcome: Outcome, target: Target) -> Written:
    """A counted hand in another format. Raises `Refused` if that would change its play or money."""
    written = in_turn(outcome) if target.with_note else outcome
    text = target.write(written)
    hand = read(Source(target.id, text))
    assert isinstance(hand, Hand)
    again = replay(hand)
    if not again.counted or _play(again) != _play(written):
        raise Refused("house rules or posts that the format does not have")
    lost = [name for name, fact in _FACTS.items() if _is_lost(fact(outcome), fact(again))]
    if target.with_note and (note := note_for(outcome, again)):
        text = target.with_note(text, note)
    return Written(text, lost)


def _play(outcome: Outcome) -> object:
    hand = outcome.hand
    money = [(player.put_in, player.net, player.folded) for player in by_seat(outcome)]
    return hand.game, hand.limit, outcome.boards, money, _decisions(outcome)


def _decisions(outcome: Outcome) -> list[object]:
    """A bet is not told from a raise: completing is either, as the bring-in is known or not."""
    seats = by_seat(outcome)
    return [
        (seats.index(d.player), d.street, d.action == "fold", d.amount) for d in outcome.decisions
    ]


def _is_lost(before: object, after: object) -> bool:
    """What a hand never had is not lost, even where the format has to fill something in."""
    return bool(before) and before != after


def _amounts(kind: str) -> Callable[[Outcome], object]:
    return lambda outcome: sorted(e.amount or 0 for e in outcome.hand.events if e.kind == kind)


def _tournament(outcome: Outcome, *fields: str) -> object:
    values = [getattr(outcome.hand.tournament, field, None) for field in fields]
    return values if any(value is not None for value in values) else None


def _who(test: Callable[[Player, Hand], object]) -> Callable[[Outcome], object]:
    return lambda outcome: [at for at, p in enumerate(by_seat(outcome)) if test(p, outcome.hand)]


def _persons(outcome: Outcome) -> object:
    return [p.seat.person for p in by_seat(outcome) if p.seat.person not in (None, p.name)]


_FACTS: dict[str, Callable[[Outcome], object]] = {
    "the room": lambda outcome: outcome.hand.site,
    "the hand's id": lambda outcome: outcome.hand.hand_id,
    "the time": lambda outcome: outcome.hand.time and outcome.hand.time.replace(microsecond=0),
    "that the time is not known": lambda outcome: outcome.hand.time is None,
    "that the time zone is assumed": lambda o: o.hand.time and o.hand.time_assumed,
    "who the hero is": _who(lambda player, hand: player.name == hand.hero),
    "that players are anonymous": _who(lambda player, _: player.seat.person is None),
    "players' ids": _persons,
    "names as they were spelled": lambda outcome: [player.name for player in by_seat(outcome)],
    "the currency": lambda outcome: (outcome.hand.kind, outcome.hand.currency),
    "the stakes as stated": lambda outcome: astuple(outcome.hand.stakes),
    "the table's name": lambda outcome: outcome.hand.table,
    "the table's size": lambda outcome: outcome.hand.table_size,
    "fast-fold": lambda outcome: outcome.hand.fast,
    "seat numbers": lambda outcome: [player.seat.number for player in by_seat(outcome)],
    "players sitting out": lambda o: sum(not seat.dealt_in for seat in o.hand.seats),
    "positions": lambda outcome: [player.position for player in by_seat(outcome)],
    "folds out of turn, or raises that nobody could call": _decisions,
    "house rules on raising": lambda outcome: [each.can_raise for each in outcome.decisions],
    "some known cards": lambda outcome: [sorted(p.down + p.up) for p in by_seat(outcome)],
    "that cards were shown without a showdown": _who(
        lambda player, _: player.shown and not player.showdown
    ),
    "fees as apart from rake": lambda outcome: outcome.fees,
    "insurance as apart from a cash-out": _amounts("insurance"),
    "promotions": _amounts("promotion"),
    "the tournament's id": lambda outcome: _tournament(outcome, "id"),
    "the tournament's name": lambda outcome: _tournament(outcome, "name"),
    "the buy-in": lambda outcome: _tournament(outcome, "buy_in"),
    "entrants and prize pool": lambda outcome: _tournament(outcome, "entrants", "prize_pool"),
    "bounties on players": lambda o: [p.seat.bounty for p in by_seat(o) if p.seat.bounty],
    "bounties won": _amounts("bounty"),
    "re-buys": _amounts("rebuy"),
    "places and prizes": lambda outcome: [astuple(each)[1:] for each in outcome.hand.finishes],
}
