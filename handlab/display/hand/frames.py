"""A hand as the pictures that a replayer steps through."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from handlab.display.hand import narration
from handlab.display.hand.badges import Badge, badges
from handlab.display.hand.hindsight import Faces, faces_by_step
from handlab.display.hand.narration import Phrase
from handlab.model.cards import Cards
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.rules.outcome import Decision, Outcome
from handlab.rules.steps import Step, steps

_OPENING = ("post", "deal", "drop")
# These change the picture that stands, and need none of their own.
_QUIET = ("deal", "reveal")


class Line(NamedTuple):
    """A line of the log. Without a player, it is a new street or the house's doing."""

    player: str
    phrase: Phrase
    is_street: bool = False
    # The rest of the sentence, which names cards that the viewer could not see.
    secret: Phrase = ()


class NextToAct(NamedTuple):
    """What the next player faces."""

    player: str
    to_call: Money
    # The pot, less whatever part of a larger bet they cannot match.
    to_win: Money


@dataclass
class Frame:
    step: Step
    # What has just happened. It is one of `lines`, which are this frame's part of the log.
    caption: Line
    lines: list[Line]
    # A second run is here before it is dealt, with the cards that it shares with the first.
    boards: tuple[Cards, ...]
    # By name, as are `doing` and `badges`.
    cards: dict[str, Faces]
    # A kind of event, and its words for the name plate.
    doing: dict[str, tuple[str, Phrase]] = field(default_factory=dict)
    # The index in `Outcome.decisions` of the action that led here.
    decision: int | None = None
    turn: NextToAct | None = None
    badges: dict[str, Badge] = field(default_factory=dict)
    # What lies in the middle: the pot, and once that is paid, the house's rake and fees.
    middle: tuple[tuple[str, Money], ...] = ()


def frames(outcome: Outcome, viewer: str | None) -> list[Frame]:
    """The first has the posts made and the cards dealt. Empty if the hand breaks off before."""
    hand, every = outcome.hand, steps(outcome)
    if not every:
        return []
    opening = len(list(takewhile(lambda step: step.event.kind in _OPENING, every)))
    cards = faces_by_step(hand, every, viewer)
    decisions = _decisions(every, outcome.decisions)
    # A hand with no posts or deals opens with an action, which then has to be the first picture.
    first = max(opening - 1, 0)
    lines = _opening_lines(hand, every[: first + 1])
    boards = _boards_so_far(outcome, every[: first + 1])
    result = [Frame(every[first], lines[0], lines, boards, cards[first])]
    for i in range(first + 1, len(every)):
        step, before = every[i], result[-1]
        line = _line(hand, step, viewer)
        if step.event.kind in _QUIET or _is_repeated(step, line, result):
            before.step, before.cards = step, cards[i]
            continue
        if i in decisions:
            before.turn = _turn(before.step, outcome.decisions[decisions[i]])
        boards = _boards_so_far(outcome, every[: i + 1])
        doing = _doing(hand, before, step)
        result.append(Frame(step, line, [line], boards, cards[i], doing, decisions.get(i)))
    last_decision = max((i for i, f in enumerate(result) if f.decision is not None), default=0)
    for i, frame in enumerate(result):
        over = i >= last_decision
        frame.badges = badges(outcome, frame.step, frame.cards, frame.boards, betting_is_over=over)
        frame.middle = (("Pot", frame.step.pot),) if frame.step.pot else ()
    _settle(result, outcome)
    return result


def _is_repeated(step: Step, line: Line, so_far: list[Frame]) -> bool:
    """Rooms repeat the showdown for each board, and a file may fold a hand that is bust already."""
    if step.event.kind == "fold":
        return any(place.bust for place in so_far[-1].step.places if place.name == line.player)
    return step.event.kind in ("show", "muck") and any(line in each.lines for each in so_far)


def _settle(result: list[Frame], outcome: Outcome) -> None:
    """Side pots go into the log just before they are paid; the house's part and finishes after."""
    paid = [i for i, frame in enumerate(result) if frame.step.event.kind == "award"]
    if not paid:
        return
    if len(outcome.pots) > 1:
        result[paid[0]].lines[:0] = [
            Line("", (f"Side pot {number}:" if number else "Main pot:", pot.amount))
            for number, pot in enumerate(outcome.pots)
        ]
    taken = tuple(each for each in (("Rake", outcome.rake), ("Fees", outcome.fees)) if each[1])
    result[paid[-1]].lines += [Line("", (f"{name}:", amount)) for name, amount in taken]
    # The pot of a showdown that the file does not settle stays a pot.
    if result[-1].step.pot == outcome.rake + outcome.fees:
        for frame in result[paid[-1] :]:
            frame.middle = taken
    hand = outcome.hand
    result[-1].lines += [Line(f.player, narration.tell_finish(hand, f)) for f in hand.finishes]


def _line(hand: Hand, step: Step, viewer: str | None) -> Line:
    event, own = step.event, step.event.player == viewer
    phrase = narration.tell(hand, step, private=own)
    secret = () if own else narration.thrown(event)
    return Line(event.player, phrase, event.kind in ("street", "board"), secret)


def _opening_lines(hand: Hand, opening: list[Step]) -> list[Line]:
    lines = [Line("", (opening[0].street_name.capitalize(),), is_street=True)]
    antes = [step for step in opening if step.event.detail in ("ante", "bomb")]
    if len(antes) > 1:
        lines.append(Line("", (f"{len(antes)} antes make", sum(step.added for step in antes))))
        opening = [step for step in opening if step not in antes]
    return lines + [_line(hand, step, None) for step in opening if step.event.kind != "deal"]


def _decisions(every: list[Step], decisions: list[Decision]) -> dict[int, int]:
    """From the index of a step to that of its decision. A file may put many on one line."""
    found: dict[int, int] = {}
    for i, step in enumerate(every):
        if len(found) < len(decisions):
            due, event = decisions[len(found)], step.event
            if (event.player, event.line, event.kind) == (due.player.name, due.line, due.action):
                found[i] = len(found)
    return found


def _turn(before: Step, decision: Decision) -> NextToAct:
    name = decision.player.name
    matched = decision.to_call + next(each.bet for each in before.places if each.name == name)
    beyond = sum(max(0, place.bet - matched) for place in before.places)
    return NextToAct(name, decision.to_call, before.pot - beyond)


def _doing(hand: Hand, before: Frame, step: Step) -> dict[str, tuple[str, Phrase]]:
    doing = {} if step.event.kind == "street" else dict(before.doing)
    if label := narration.label(hand, step.event):
        doing[step.event.player] = label
    for place in step.places:
        if place.folded:
            doing[place.name] = "fold", ("Bust" if place.bust else "Fold",)
        elif place.all_in and doing.get(place.name, ("",))[0] not in ("award", "cash-out"):
            doing[place.name] = "all-in", ("All-in",)
    return doing


def _boards_so_far(outcome: Outcome, played: Sequence[Step]) -> tuple[Cards, ...]:
    if len(outcome.boards) < 2:
        return played[-1].boards or ((),)
    first = played[-1].boards[0]

    def own_cards(events: Iterable[Event], board: int) -> Cards:
        return tuple(c for e in events if e.kind == "board" and e.board == board for c in e.cards)

    boards = [first]
    for number, whole in enumerate(outcome.boards[1:], 1):
        shared = len(whole) - len(own_cards(outcome.hand.events, number))
        boards.append(first[:shared] + own_cards((step.event for step in played), number))
    return tuple(boards)
