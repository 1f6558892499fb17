"""The replayer: one hand on a drawn table, as HTML that needs no script to be read.

Every state of the table is written into the page, marked with the steps at which it shows. The
script only shows and hides.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, tzinfo
from itertools import groupby
from typing import TypeVar

from markupsafe import Markup

from handlab.display.hand import markup, narration
from handlab.display.hand.badges import Badge
from handlab.display.hand.frames import Frame, Line, NextToAct, frames
from handlab.display.hand.hindsight import Face, Faces
from handlab.display.hand.narration import Phrase
from handlab.display.page import render
from handlab.formats.export.anonymize import Names
from handlab.games.catalog import GAMES
from handlab.games.equity import hand_size
from handlab.model.cards import UNKNOWN
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.model.problem import HandlabError
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay

_Value = TypeVar("_Value")

# Seats along the bottom and on each side, by the number of players. The rest sit along the top.
_BOTTOM_AND_SIDES = {2: (1, 0), 3: (1, 0), 4: (1, 1), 5: (1, 1), 6: (1, 2), 7: (1, 2), 8: (3, 1)}


@dataclass
class _DrawnSeat:
    name: str
    position: str | None
    has_button: bool
    # Each of the rest holds every state that it goes through.
    stack: Markup
    bet: Markup
    cards: Markup
    doing: Markup
    badge: Markup
    turn: Markup


def replayer(
    hand: Hand,
    *,
    names: Names | None = None,
    zone: tzinfo = UTC,
    viewer: str | None = None,
    stop: int | None = None,
    note: str = "",
    answer: str = "",
    rewound: bool = False,
    asides: Mapping[int, Markup] | None = None,
) -> Markup:
    """Draw a hand from the seat of `viewer` or else the hero, at its end unless `rewound`.

    With `stop`, an index into the hand's decisions, it halts before that one, in the seat of
    whoever makes it. What follows, opponents' cards and `answer` stay hidden until asked for.

    `asides` go by such an index too. Each shows under the controls just before and just after its
    decision, and from the `stop` on is hidden as the answer is.
    """
    names = names or Names()
    outcome = replay(names.hand(hand))
    hand, asides = outcome.hand, asides or {}
    for decision in (stop, *asides):
        if decision is not None and not 0 <= decision < len(outcome.decisions):
            raise HandlabError(f"hand {hand.hand_id} has no decision number {decision}")
    if viewer:
        viewer = names.player(viewer)
    else:
        viewer = hand.hero if stop is None else outcome.decisions[stop].player.name
    return render(
        "replayer.html",
        hand=hand,
        outcome=outcome,
        time=hand.time and f"{hand.time.astimezone(zone):%Y-%m-%d %H:%M %Z}",
        title=narration.title(hand),
        viewer=viewer,
        film=_Film(outcome, viewer, stop, rewound),
        note=names.text(note),
        answer=names.text(answer),
        asides=asides,
    )


def what_followed(hand: Hand, stop: int | None, names: Names) -> list[Markup]:
    """The sentences that a replayer with this `stop` hides."""
    if stop is None:
        return []
    outcome = replay(names.hand(hand))
    film = _Film(outcome, outcome.decisions[stop].player.name, stop, rewound=False)
    return [film.sentence(line) for frame in film.frames[film.start + 1 :] for line in frame.lines]


def hand_cell(
    hand: Hand, plain: str, zone: tzinfo = UTC, asides: Mapping[int, Markup] | None = None
) -> str:
    """For a notebook. An untrusted one strips styles and scripts, and shows `plain` instead."""
    html = replayer(hand, zone=zone, asides=asides)
    return str(render("cell.html", html=html, replays=True, plain=plain))


class _Film:
    """The frames of a hand, turned into what each part of the table shows and when."""

    def __init__(self, outcome: Outcome, viewer: str | None, stop: int | None, rewound: bool):
        self.outcome = outcome
        self.viewer = viewer
        self.frames = frames(outcome, viewer)
        self.last = len(self.frames) - 1
        self.stop = None if stop is None else self.before(stop)
        self.start = self.stop if self.stop is not None else 0 if rewound else self.last
        hand = outcome.hand
        blind = hand.win_rate_unit
        self.unit = markup.Unit(hand.currency, blind)

    def before(self, decision: int) -> int:
        """The frame in which a decision is still to be made."""
        return next((i - 1 for i, f in enumerate(self.frames) if f.decision == decision), 0)

    def when(self, first: int, last: int) -> Markup:
        """The attributes of an element that shows from one frame to another."""
        return Markup(self._when(first, last))

    def amount(self, money: Money) -> Markup:
        return markup.amount(money, self.unit)

    def sentence(self, line: Line) -> Markup:
        return markup.sentence(line, self.unit)

    def pot(self) -> Markup:
        def draw(sums: tuple[tuple[str, Money], ...]) -> Markup:
            return Markup(" ").join(markup.marked("sum", self._say(each)) for each in sums)

        return self._states(lambda frame: frame.middle or None, draw)

    def boards(self) -> Markup:
        can_be_killed = not self.outcome.hand.house.kill_in_hands_only

        def faces(frame: Frame) -> list[Faces]:
            step = frame.step
            return [
                tuple(Face(c, killed=can_be_killed and narration.killed(c, step)) for c in board)
                for board in frame.boards[: len(step.boards)]
            ]

        return self._states(
            faces,
            lambda boards: Markup().join(markup.marked("board", markup.faces(b)) for b in boards),
        )

    def kill_cards(self) -> Markup:
        return self._states(
            lambda frame: frame.step.kill_cards or None,
            lambda cards: markup.marked("board kill", self._say(("Kill cards", cards))),
        )

    def captions(self) -> Markup:
        return self._states(lambda frame: frame.caption, self.sentence)

    def outlook(self) -> Markup:
        """What the next player faces, and anything to know about the equities."""

        def remark(frame: Frame) -> Badge | None:
            return next((b._replace(text="") for b in frame.badges.values() if b.remark), None)

        turns = self._states(lambda frame: frame.turn, self._facing)
        return turns + self._states(remark, lambda b: markup.marked("secret" * b.secret, b.remark))

    def rows(self) -> dict[str, list[_DrawnSeat]]:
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
        held = {faces for frame in self.frames for faces in frame.cards.values()}
        return any(face.secret and face.card != UNKNOWN for faces in held for face in faces)

    def _seat(self, index: int) -> _DrawnSeat:
        name = self.frames[0].step.places[index].name
        player = self.outcome.players[index] if self.outcome.players else None
        return _DrawnSeat(
            name,
            player.position if player else None,
            player is not None and player.seats_from_button == 0,
            stack=self._states(lambda frame: frame.step.places[index].stack, self.amount),
            bet=self._states(lambda frame: frame.step.places[index].bet or None, self.amount),
            cards=self._states(
                lambda frame: (frame.cards[name], frame.step.places[index].folded), _held
            ),
            doing=self._states(
                lambda frame: frame.doing.get(name),
                lambda doing: markup.marked(doing[0], self._say(doing[1])),
            ),
            badge=self._states(
                lambda frame: frame.badges.get(name),
                lambda badge: markup.marked("equity" + " secret" * badge.secret, badge.text),
            ),
            turn=self._states(
                lambda frame: "turn" if frame.turn and frame.turn.player == name else None,
                lambda look: markup.marked(look, ""),
            ),
        )

    def _facing(self, turn: NextToAct) -> Markup:
        phrase: Phrase = ("to act.",)
        if turn.to_call and GAMES[self.outcome.hand.game].family == "house":
            # The house pays a bet 1 to 1, so there are no pot odds.
            phrase = ("to act:", turn.to_call, "to play, or fold.")
        elif turn.to_call:
            phrase = ("to act:", turn.to_call, "to call for", turn.to_win)
            odds, needed = turn.to_win / turn.to_call, turn.to_call / (turn.to_win + turn.to_call)
            reading = f". Pot odds {odds:,.1f} to 1, so a call needs {needed:.0%}."
            return self.sentence(Line(turn.player, phrase)) + reading
        return self.sentence(Line(turn.player, phrase))

    def _say(self, phrase: Phrase) -> Markup:
        return markup.phrase(phrase, self.unit)

    def _states(
        self, value_of: Callable[[Frame], _Value | None], draw: Callable[[_Value], Markup]
    ) -> Markup:
        """An element for each run of frames that have one value, but for None."""
        elements, first = [], 0
        for value, run in groupby(map(value_of, self.frames)):
            last = first + len(list(run)) - 1
            if value is not None:
                elements.append(f"<span {self._when(first, last)}>{draw(value)}</span>")
            first = last + 1
        return Markup("".join(elements))

    def _when(self, first: int, last: int) -> str:
        return f'data-steps="{first} {last}"' + ("" if first <= self.start <= last else " hidden")


def _held(state: tuple[Faces, bool]) -> Markup:
    """A folded hand leaves the table, unless any of its cards is known."""
    faces, folded = state
    if not folded:
        return markup.faces(faces)
    known = [face for face in faces if face.card != UNKNOWN]
    secret = all(face.secret for face in known)
    return markup.marked("folded" + " secret" * secret, markup.faces(faces)) if known else Markup()
