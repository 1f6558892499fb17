"""Each player's cards at each step of a hand, with all that the file tells before and after it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from handlab.display.hand.narration import as_held, killed
from handlab.model.cards import UNKNOWN, Card, Cards
from handlab.model.hand import Hand
from handlab.rules.steps import Step


class Face(NamedTuple):
    card: Card
    up: bool = False
    # The viewer could not see it at this point.
    secret: bool = False
    # A kill card has put its rank out of play.
    killed: bool = False


Faces = tuple[Face, ...]


def faces_by_step(hand: Hand, steps: Sequence[Step], viewer: str | None) -> list[dict[str, Faces]]:
    """Everyone's cards after each step, by name."""
    result: list[dict[str, Faces]] = [{} for _ in steps]
    for seat, name in enumerate(place.name for place in steps[0].places):
        held = _carried_back(steps, name, _carried_forward(steps, seat))
        shown: Cards = ()
        drawn_from = None
        for step, down, everyone in zip(steps, held, result, strict=True):
            if step.event.player == name and step.event.kind in ("show", "muck"):
                shown += step.event.cards
            up = step.places[seat].up
            # Most steps change no card.
            if drawn_from != (drawn_from := (down, up, shown, step.kill_cards)):
                faces = _laid_out(hand, step, down, up, down if name == viewer else shown)
            everyone[name] = faces
    return result


def _laid_out(hand: Hand, step: Step, down: Cards, up: Cards, seen: Cards) -> Faces:
    face_down = [
        Face(card, secret=card not in seen, killed=killed(card, step))
        for card in as_held(hand.game, down)
    ]
    # Stud's last card comes face down, and lies after those face up.
    split = 2 if len(up) > 3 else len(down)
    return (*face_down[:split], *(Face(card, up=True) for card in up), *face_down[split:])


def _carried_forward(steps: Sequence[Step], seat: int) -> list[Cards]:
    """The face-down cards after each step, keeping the known ones through an unseen discard.

    The replay forgets them, as it could be any. But a file that names some of a player's cards
    and not the one thrown means one of those that it never named.
    """
    result: list[Cards] = []
    down: Cards = ()
    for step in steps:
        place, event = step.places[seat], step.event
        kept: Iterable[Card] = down
        if event.player == place.name and event.kind in ("draw", "discard", "expose"):
            unnamed = sum(card == UNKNOWN or card not in down for card in event.cards)
            certain = unnamed <= down.count(UNKNOWN)
            kept = [card for card in down if certain and card not in event.cards]
        elif len(place.down) < len(down):
            # A discard that the file leaves out altogether.
            kept = ()
        down = _filled(place.down, kept)
        result.append(down)
    return result


def _carried_back(steps: Sequence[Step], name: str, held: list[Cards]) -> list[Cards]:
    """Put each card that is learnt later into each earlier step at which it was surely held."""
    held = held.copy()
    drawn: Cards = ()
    for i in reversed(range(len(steps) - 1)):
        event, later = steps[i + 1].event, held[i + 1]
        earlier = later[: len(held[i])]
        if event.player == name:
            if event.kind == "deal":
                drawn = event.cards
            elif event.kind == "draw" and event.cards:
                # Unless every new card is named, any of the later hand may be a new one.
                named = len(drawn) == len(event.cards) and UNKNOWN not in drawn
                earlier = (*event.cards, *(card for card in later if named and card not in drawn))
                drawn = ()
            elif event.kind == "discard":
                earlier = (*event.cards, *later)
            elif event.kind == "expose":
                earlier = ()
        held[i] = _filled(held[i], earlier)
    return held


def _filled(cards: Cards, known: Iterable[Card]) -> Cards:
    """Put the known cards that are not there yet in the places of the unknown ones."""
    if UNKNOWN not in cards:
        return cards
    new = (card for card in known if card not in cards)
    return tuple(next(new, UNKNOWN) if card == UNKNOWN else card for card in cards)
