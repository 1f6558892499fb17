"""The hands of `handlab report --demo`: one player's cash sessions over some weeks."""

from collections.abc import Iterator

from handlab.formats.notation.writer import write
from handlab.rules.outcome import Outcome
from handlab.simulation.room import Room
from handlab.simulation.session import HERO
from handlab.simulation.styles import REGULAR

_SEED = 1
_MOVES_UP_AFTER = 8
_LOW_STAKES = "no-limit holdem $0.10/$0.25"
_HIGH_STAKES = "no-limit holdem $0.25/$0.50"


def demo_hands(sessions: int = 16) -> Iterator[Outcome]:
    """About 160 hands a session, the later ones mostly at the higher of two stakes."""
    room = Room(_SEED)
    for session in range(sessions):
        moved_up = session >= _MOVES_UP_AFTER and session % 4
        game = _HIGH_STAKES if moved_up else _LOW_STAKES
        yield from room.cash_session(game, room.random.randint(90, 220), {HERO: REGULAR})
        room.next_evening()


def demo_text() -> str:
    """The demo's simulated hands, as one file in the notation."""
    return "\n".join(map(write, demo_hands()))
