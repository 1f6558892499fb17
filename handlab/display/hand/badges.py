"""The figure beside a stack in the replayer: the player's equity, or their total of points."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from handlab.display.hand.hindsight import Faces
from handlab.display.hand.narration import totals
from handlab.games.catalog import GAMES
from handlab.games.equity import Pots, can_price, hand_size, pot_equities
from handlab.model.cards import UNKNOWN, Cards
from handlab.rules.outcome import Outcome
from handlab.rules.steps import Step
from handlab.text.spelling import percent

_SIDE_POTS = "With side pots, each equity is a share of only the pots that the player can win."
_FOLDED_CARDS = (
    "Equities here leave out the up cards of folded hands. The all-in equity in lists does not."
)


class Badge(NamedTuple):
    text: str
    # It follows from cards that the viewer could not see.
    secret: bool
    # Why it is not the figure that one might expect.
    remark: str = ""


def badges(
    outcome: Outcome,
    step: Step,
    faces: Mapping[str, Faces],
    boards: Sequence[Cards],
    *,
    betting_is_over: bool,
) -> dict[str, Badge]:
    """By name, for those still in. Equity needs all their cards known, and more to come."""
    live = [place.name for place in step.places if not place.folded]
    known = {
        name: cards
        for name in live
        if UNKNOWN not in (cards := tuple(face.card for face in faces[name]))
    }

    def secret(*names: str) -> bool:
        return any(face.secret for name in names for face in faces[name])

    if GAMES[outcome.hand.game].targets:
        return {name: Badge(totals(cards), secret(name)) for name, cards in known.items()}
    if len(known) < max(2, len(live)) or not _has_equity(outcome, step, [*known.values()], boards):
        return {}
    pots = [(tuple(live), 1)]
    if betting_is_over and len(outcome.pots) > 1:
        # As the store's `all_in_equity` is, so that a list and its replayer agree.
        pots = [
            (tuple(player.name for player in pot.contenders), pot.amount - pot.fees)
            for pot in outcome.pots
        ]
    folded = {card for place in step.places if place.folded for card in place.up} - {UNKNOWN}
    shares = _shares(outcome, known, pots, boards, folded)
    remarks = [_SIDE_POTS] * (len(pots) > 1) + [_FOLDED_CARDS] * (betting_is_over and bool(folded))
    return {
        name: Badge(percent(share), secret(*live), " ".join(remarks))
        for name, share in shares.items()
    }


def _has_equity(outcome: Outcome, step: Step, hands: list[Cards], boards: Sequence[Cards]) -> bool:
    game = GAMES[outcome.hand.game]
    if not outcome.counted or not can_price(game) or step.event.kind == "award":
        return False
    if any(UNKNOWN in board for board in boards):
        return False
    if game.family == "stud":
        to_come = len(hands[0]) + len(boards[0]) < hand_size(game)
        return to_come and len(set(map(len, hands))) == 1 and len(hands) * hand_size(game) <= 52
    to_come = any(len(board) < game.board_size for board in boards)
    return to_come and all(len(cards) == hand_size(game) for cards in hands)


def _shares(
    outcome: Outcome,
    hands: Mapping[str, Cards],
    pots: Sequence[tuple[tuple[str, ...], int]],
    boards: Sequence[Cards],
    dead: set[str],
) -> dict[str, float]:
    """Each player's part of the pots that they contend for, averaged over the boards."""
    names, hand = list(hands), outcome.hand
    # Someone who went bust or left after the betting has no part in a pot any more.
    numbered = tuple(tuple(names.index(n) for n in pot if n in hands) for pot, _ in pots)
    expected, at_stake = dict.fromkeys(names, 0.0), dict.fromkeys(names, 0)
    for board in boards:
        gone = tuple(sorted(dead.union(*boards).difference(board)))
        equities = _equities(
            hand.game, tuple(hands.values()), numbered, board, gone, hand.house.trips_beat_straight
        )
        for contenders, (_, size), in_pot in zip(numbered, pots, equities, strict=True):
            for number, share in zip(contenders, in_pot, strict=True):
                expected[names[number]] += size * share
                at_stake[names[number]] += size
    return {name: expected[name] / at_stake[name] for name in names if at_stake[name]}


@lru_cache(maxsize=64)
def _equities(
    game: str, hands: tuple[Cards, ...], pots: Pots, board: Cards, dead: Cards, trips: bool
) -> list[list[float]]:
    """Cached, since every step of a street asks for the same."""
    found = pot_equities(GAMES[game], hands, pots, board, dead, trips)
    return [[equity.share for equity in pot] for pot in found]
