"""Tells a tournament that was played at one of PokerNow's cash tables, where nothing marks it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from handlab.formats.format import Piece
from handlab.formats.rooms.pokernow.context import Context
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.model.source import Source
from handlab.rules.finishing import Stack, Standings, standings
from handlab.rules.replay import replay

# A cash game may raise its stakes once or twice as the night goes on.
_RISES_OF_A_SCHEDULE = 3
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def tournament_id(start: datetime) -> str:
    """No download gives one, so it is the moment of the start, spelled as in the `order` column."""
    return f"{(start - _EPOCH) // timedelta(milliseconds=1)}00"


def with_tournament(pieces: Sequence[Piece], read: Callable[[Source], Hand]) -> list[Piece]:
    """One game's hands, oldest first. If it is a tournament, their contexts then say so."""

    def hand_of(piece: Piece) -> Hand:
        return read(Source("", piece.text, context=piece.context))

    if not pieces:
        return []
    first, middle, last = (hand_of(pieces[index]) for index in (0, len(pieces) // 2, -1))
    announced, opening_blind = first.tournament, first.stakes.big_blind
    level_start = len({seat.stack for seat in first.seats}) == 1
    blinds_rose = max(middle.stakes.big_blind, last.stakes.big_blind) > opening_blind > 0
    # These three hands spare nearly every cash game a second reading.
    if not (first.time and level_start and (announced or blinds_rose)):
        return list(pieces)
    hands = [hand_of(piece) for piece in pieces]
    rises = len({hand.stakes.big_blind for hand in hands if hand.stakes.big_blind > opening_blind})
    stacks = [_stacks(hand) for hand in hands]
    ending = standings(stacks)
    if not (announced or _is_freezeout(stacks, rises, ending)):
        return list(pieces)
    id = announced.id if announced else tournament_id(first.time.replace(tzinfo=UTC))
    return [_marked(piece, index, id, ending) for index, piece in enumerate(pieces)]


def _stacks(hand: Hand) -> dict[str, Stack]:
    """Each player's stack before and after, by id. Empty for a hand that does not count."""
    return {
        player.seat.person: Stack(player.seat.stack, player.seat.stack + player.net)
        for player in replay(hand).players
        if player.seat.person and player.seat.stack and player.net is not None
    }


def _is_freezeout(hands: Sequence[dict[str, Stack]], rises: int, ending: Standings | None) -> bool:
    """Given equal stacks at the start, and blinds that rose."""
    for earlier, later in pairwise(hands):
        if any(0 < stack.after < _before(later, id) for id, stack in earlier.items()):
            # Someone who still had chips bought more.
            return False
    played_out = ending is not None and max(ending.entries.values()) == 1
    return played_out or rises >= _RISES_OF_A_SCHEDULE


def _before(hand: dict[str, Stack], id: str) -> Money:
    return hand[id].before if id in hand else 0


def _marked(piece: Piece, index: int, id: str, ending: Standings | None) -> Piece:
    context = replace(Context.read(piece.context), tournament=id)
    if ending:
        context.entrants = ending.entries.total()
        context.places = {
            player: ending.places[player]
            for player, last in ending.last_hands.items()
            if last == index
        }
    return piece._replace(context=str(context))
