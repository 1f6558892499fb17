"""A hand as the pictures that a replayer steps through."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from handlab.display.hand.narration import Phrase, as_held, tell, totals
from handlab.games.catalog import GAMES
from handlab.games.equity import can_price, equities, hand_size
from handlab.model.cards import UNKNOWN, Card, Cards
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.rules.outcome import Decision, Outcome
from handlab.rules.steps import Place, Step, steps
from handlab.text.spelling import percent

_OPENING = ("post", "deal", "drop")
# These change the picture that stands, and need none of their own.
_QUIET = ("deal", "reveal")


class Line(NamedTuple):
    """A line of the log. Without a player, it is a new street or the house's doing."""

    player: str
    phrase: Phrase
    is_street: bool = False


class Face(NamedTuple):
    card: Card
    up: bool
    # The viewer could not see it at this point.
    secret: bool


class Badge(NamedTuple):
    """A player's equity, or in a points game their total."""

    text: str
    # It follows from cards that the viewer could not see.
    secret: bool


class Turn(NamedTuple):
    """What the next player faces."""

    player: str
    to_call: Money
    # The pot, less whatever part of a larger bet they cannot match.
    to_win: Money


@dataclass
class Frame:
    step: Step
    lines: list[Line]
    # With the runs that are yet to be dealt, which stand at the cards that they will share.
    boards: tuple[Cards, ...]
    # By name, as are `doing` and `badges`.
    cards: dict[str, tuple[Face, ...]]
    # A kind of event, and its words for the name plate.
    doing: dict[str, tuple[str, Phrase]] = field(default_factory=dict)
    # The index in `Outcome.decisions` of the action that led here.
    decision: int | None = None
    turn: Turn | None = None
    badges: dict[str, Badge] = field(default_factory=dict)


def frames(outcome: Outcome, viewer: str | None) -> list[Frame]:
    """The first has the posts made and the cards dealt. Empty if the hand breaks off before."""
    hand, every = outcome.hand, steps(outcome)
    if not every:
        return []
    opening = len(list(takewhile(lambda step: step.event.kind in _OPENING, every)))
    cards = _cards(hand.game, every, viewer)
    decisions = _decisions(every, outcome.decisions)
    # A hand with no posts or deals opens with an action, which then has to be the first picture.
    first = max(opening - 1, 0)
    lines = _opening_lines(hand, every[: first + 1])
    boards = _boards_so_far(outcome, every[: first + 1])
    result = [Frame(every[first], lines, boards, cards[first])]
    for i in range(first + 1, len(every)):
        step, before = every[i], result[-1]
        line = _line(hand, step, viewer)
        # With several boards, rooms repeat the showdown for each.
        repeated = step.event.kind in ("show", "muck") and any(line in f.lines for f in result)
        if step.event.kind in _QUIET or repeated:
            before.step, before.cards = step, cards[i]
            continue
        if i in decisions:
            before.turn = _turn(before.step, outcome.decisions[decisions[i]])
        boards = _boards_so_far(outcome, every[: i + 1])
        result.append(Frame(step, [line], boards, cards[i], _doing(before, step), decisions.get(i)))
    for frame in result:
        frame.badges = _badges(outcome, frame)
    _name_the_pots(result, outcome)
    return result


def _name_the_pots(result: list[Frame], outcome: Outcome) -> None:
    """Side pots go into the log just before they are paid."""
    paid = next((frame for frame in result if frame.step.event.kind == "award"), None)
    if paid and len(outcome.pots) > 1:
        paid.lines[:0] = [
            Line("", (f"Side pot {number}:" if number else "Main pot:", pot.amount))
            for number, pot in enumerate(outcome.pots)
        ]


def _line(hand: Hand, step: Step, viewer: str | None) -> Line:
    event = step.event
    phrase = tell(hand, step, private=event.player == viewer)
    return Line(event.player, phrase, event.kind in ("street", "board"))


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


def _turn(before: Step, decision: Decision) -> Turn:
    name = decision.player.name
    matched = decision.to_call + next(each.bet for each in before.places if each.name == name)
    beyond = sum(max(0, place.bet - matched) for place in before.places)
    return Turn(name, decision.to_call, before.pot - beyond)


def _doing(before: Frame, step: Step) -> dict[str, tuple[str, Phrase]]:
    event = step.event
    doing = {} if event.kind == "street" else dict(before.doing)
    if event.kind in ("check", "call", "bet", "raise", "pass", "muck", "bring_in", "cash_out"):
        doing[event.player] = event.kind, (event.kind.replace("_", " ").capitalize(),)
    elif event.kind == "draw":
        doing[event.player] = "draw", (f"Drew {len(event.cards)}" if event.cards else "Pat",)
    elif event.kind == "declare":
        doing[event.player] = "declare", (event.detail.capitalize(),)
    elif event.kind == "award":
        doing[event.player] = "award", ("Wins", event.amount or 0)
    for place in step.places:
        if place.folded:
            doing[place.name] = "fold", ("Fold",)
        elif place.all_in and doing.get(place.name, ("",))[0] not in ("award", "cash_out"):
            doing[place.name] = "all-in", ("All-in",)
    return doing


def _cards(game: str, every: list[Step], viewer: str | None) -> list[dict[str, tuple[Face, ...]]]:
    """Everyone's cards after each step, those that are only learnt later included."""
    result: list[dict[str, tuple[Face, ...]]] = [{} for _ in every]
    for seat, name in enumerate(place.name for place in every[0].places):
        shown: set[Card] = set()
        for step, place, faces in zip(every, _with_hindsight(every, seat), result, strict=True):
            if step.event.player == name and step.event.kind in ("show", "muck"):
                shown.update(step.event.cards)
            down = [
                Face(card, False, name != viewer and card not in shown)
                for card in as_held(game, place.down)
            ]
            up = [Face(card, True, False) for card in place.up]
            # Stud's last card comes face down, and lies after those face up.
            split = 2 if len(up) > 3 else len(down)
            faces[name] = (*down[:split], *up, *down[split:])
    return result


def _with_hindsight(every: list[Step], seat: int) -> list[Place]:
    """Carry shown cards back through the hand, as far as the last time that any was changed."""
    places = [step.places[seat] for step in every]
    for i in reversed(range(len(every) - 1)):
        now, later, event = places[i], places[i + 1], every[i + 1].event
        stood_pat = event.kind == "draw" and not event.cards
        changed = event.player == now.name and event.kind in ("draw", "discard", "expose")
        # Unseen discards have no event, but leave fewer cards.
        if (stood_pat or not changed) and len(later.down) >= len(now.down) and UNKNOWN in now.down:
            places[i] = replace(now, down=later.down[: len(now.down)])
    return places


def _badges(outcome: Outcome, frame: Frame) -> dict[str, Badge]:
    def secret(*names: str) -> bool:
        return any(face.secret for name in names for face in frame.cards[name])

    if not GAMES[outcome.hand.game].targets:
        shares = _equity(outcome, frame)
        return {name: Badge(percent(share), secret(*shares)) for name, share in shares.items()}
    held = {
        place.name: [face.card for face in frame.cards[place.name]]
        for place in frame.step.places
        if not place.folded
    }
    known = {name: cards for name, cards in held.items() if UNKNOWN not in cards}
    return {name: Badge(totals(cards), secret(name)) for name, cards in known.items()}


def _equity(outcome: Outcome, frame: Frame) -> dict[str, float]:
    """Of those still in, if all their cards are known and any are to come."""
    game, step = GAMES[outcome.hand.game], frame.step
    live = [place.name for place in step.places if not place.folded]
    hands = tuple(tuple(face.card for face in frame.cards[name]) for name in live)
    if not outcome.counted or not can_price(game) or len(live) < 2 or step.event.kind == "award":
        return {}
    boards = frame.boards
    known = not any(UNKNOWN in cards for cards in (*hands, *boards))
    if game.family == "stud":
        to_come = len(hands[0]) + len(boards[0]) < hand_size(game)
        fits = len(set(map(len, hands))) == 1 and len(live) * hand_size(game) <= 52
    else:
        to_come = any(len(board) < game.board_size for board in boards)
        fits = all(len(cards) == hand_size(game) for cards in hands)
    if not (known and to_come and fits):
        return {}
    seen = {card for place in step.places if place.folded for card in place.up}
    seen.update(*boards)
    trips = outcome.hand.house.trips_beat_straight
    shares = [
        _equities(game.id, hands, board, tuple(sorted(seen - {UNKNOWN, *board})), trips)
        for board in boards
    ]
    return {name: sum(each) / len(boards) for name, *each in zip(live, *shares, strict=True)}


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


@lru_cache(maxsize=64)
def _equities(
    game: str, hands: tuple[Cards, ...], board: Cards, dead: Cards, trips: bool
) -> list[float]:
    return equities(GAMES[game], hands, board, dead, trips)
