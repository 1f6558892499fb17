"""The replayer: one hand on a drawn table, as HTML that needs no script to be read.

Every state of the table is written into the page, marked with the steps at which it shows. The
script only shows and hides.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from handlab.display.hand import narration
from handlab.display.hand.frames import Frame, frames
from handlab.display.page import render
from handlab.formats.export.anonymize import Names
from handlab.games.catalog import GAMES
from handlab.games.equity import hand_size
from handlab.model.cards import UNKNOWN
from handlab.model.hand import Hand
from handlab.model.money import Money, spell
from handlab.model.problem import HandlabError
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from handlab.text import spelling

# Seats along the bottom and on each side, by the number of players. The rest sit along the top.
_BOTTOM_AND_SIDES = {2: (1, 0), 3: (1, 0), 4: (1, 1), 5: (1, 1), 6: (1, 2), 7: (1, 2), 8: (3, 1)}


class _Span(NamedTuple):
    """Something on the table, and the attributes that say when it shows."""

    value: object
    when: Markup


@dataclass
class _Seat:
    name: str
    position: str | None
    has_button: bool
    stack: list[_Span]
    bet: list[_Span]
    cards: list[_Span]
    doing: list[_Span]
    badge: list[_Span]
    turn: list[_Span]


def replayer(
    hand: Hand,
    *,
    names: Names | None = None,
    viewer: str | None = None,
    stop: int | None = None,
    note: str = "",
    answer: str = "",
    rewound: bool = False,
) -> Markup:
    """Draw a hand from the seat of `viewer` or else the hero, at its end unless `rewound`.

    With `stop`, an index into the hand's decisions, it halts before that one, in the seat of
    whoever makes it. What follows, opponents' cards and `answer` stay hidden until asked for.
    """
    names = names or Names()
    outcome = replay(names.hand(hand))
    hand = outcome.hand
    if stop is not None and not 0 <= stop < len(outcome.decisions):
        raise HandlabError(f"hand {hand.hand_id} has no decision number {stop}")
    if viewer:
        viewer = names.player(viewer)
    else:
        viewer = hand.hero if stop is None else outcome.decisions[stop].player.name
    film = _Film(outcome, viewer, stop, rewound)
    return render(
        "replayer.html",
        hand=hand,
        outcome=outcome,
        title=narration.title(hand),
        viewer=viewer,
        film=film,
        amount=film.amount,
        note=names.text(note),
        answer=names.text(answer),
    )


class _Film:
    """The frames of a hand, turned into what each part of the table shows and when."""

    def __init__(self, outcome: Outcome, viewer: str | None, stop: int | None, rewound: bool):
        self.outcome = outcome
        self.viewer = viewer
        self.frames = frames(outcome, viewer)
        self.last = len(self.frames) - 1
        led_to = [frame.decision for frame in self.frames]
        self.stop = None if stop is None else (led_to.index(stop) - 1 if stop in led_to else 0)
        self.start = self.stop if self.stop is not None else 0 if rewound else self.last
        hand = outcome.hand
        self.blind = hand.stakes.big_blind or (hand.stakes.small_bet if hand.limit == "FL" else 0)
        # Against the house, a bet is paid 1:1 and not from a pot.
        self.has_odds = bool(self.frames) and GAMES[hand.game].family != "house"

    def amount(self, amount: Money) -> Markup:
        """It carries its spelling in big blinds, where the game has any."""
        money = spell(amount, self.outcome.hand.currency)
        if not self.blind:
            return Markup("<data>{}</data>").format(money)
        blinds = spelling.big_blinds(amount / self.blind)
        return Markup('<data value="{}">{}</data>').format(blinds, money)

    def spans(self, value_of: Callable[[Frame], object]) -> list[_Span]:
        """Each run of frames with one value, but for None."""
        result, first = [], 0
        for value, run in groupby(map(value_of, self.frames)):
            last = first + len(list(run)) - 1
            if value is not None:
                hidden = "" if first <= self.start <= last else " hidden"
                result.append(_Span(value, Markup(f'data-steps="{first} {last}"{hidden}')))
            first = last + 1
        return result

    def middle(self) -> dict[str, list[_Span]]:
        return {
            "pot": self.spans(lambda frame: frame.step.pot),
            "boards": self.spans(lambda frame: frame.boards[: len(frame.step.boards)]),
            "kill_cards": self.spans(lambda frame: frame.step.kill_cards or None),
            "turn": self.spans(lambda frame: frame.turn),
        }

    def captions(self) -> list[_Span]:
        return self.spans(lambda frame: frame.lines[-1 if frame is not self.frames[0] else 0])

    def rows(self) -> dict[str, list[_Seat]]:
        """Seats clockwise along each side of the table, with the viewer at the bottom."""
        seats = [self._seat(index) for index in range(len(self.frames[0].step.places))]
        bottom, side = _BOTTOM_AND_SIDES.get(len(seats), (3, (len(seats) - 5) // 2))
        own = next((i for i, seat in enumerate(seats) if seat.name == self.viewer), 0)
        start = (own - bottom // 2) % len(seats)
        seats = seats[start:] + seats[:start]
        right = len(seats) - side
        return {
            "bottom": seats[:bottom],
            "left": seats[bottom : bottom + side],
            "top": seats[bottom + side : right],
            "right": seats[right:],
        }

    def most_cards(self) -> int:
        game = GAMES[self.outcome.hand.game]
        return 7 if game.family == "points" else max(hand_size(game), game.hole_cards)

    def has_secrets(self) -> bool:
        """Whether the file knows cards that the viewer did not, at some point."""
        faces = (face for frame in self.frames for each in frame.cards.values() for face in each)
        return any(face.secret and face.card != UNKNOWN for face in faces)

    def _seat(self, index: int) -> _Seat:
        name = self.frames[0].step.places[index].name
        player = self.outcome.players[index] if self.outcome.players else None

        def cards(frame: Frame) -> object:
            faces, folded = frame.cards[name], frame.step.places[index].folded
            gone = folded and all(face.card == UNKNOWN or face.secret for face in faces)
            return None if gone else (faces, folded)

        return _Seat(
            name,
            player.position if player else None,
            player is not None and player.seats_from_button == 0,
            stack=self.spans(lambda frame: frame.step.places[index].stack),
            bet=self.spans(lambda frame: frame.step.places[index].bet or None),
            cards=self.spans(cards),
            doing=self.spans(lambda frame: frame.doing.get(name)),
            badge=self.spans(lambda frame: frame.badges.get(name)),
            turn=self.spans(
                lambda frame: True if frame.turn and frame.turn.player == name else None
            ),
        )
