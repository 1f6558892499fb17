"""A hand to paste in a forum or chat: no names, no ids, no result, and amounts in big blinds."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from handlab.display.hand import narration
from handlab.model.cards import UNKNOWN
from handlab.model.hand import Hand
from handlab.model.money import ONE, Money
from handlab.rules.outcome import Outcome
from handlab.rules.steps import Step
from handlab.text import spelling

Spell = Callable[[Money], str]

_DECISIONS = ("fold", "check", "call", "bet", "raise", "draw", "discard", "hit", "pass", "declare")
_OTHER_PLAY = ("bring_in", "expose", "buy_up", "protect", "drop")
_USUAL_POSTS = ("ante", "small_blind", "big_blind")
_KINDS = {"cash": "cash game", "tournament": "tournament", "play": "play money"}


def in_big_blinds(hand: Hand) -> Spell | None:
    """At fixed limit the small bet stands in for a big blind. None where there is neither."""
    unit = hand.win_rate_unit

    def spell(amount: Money) -> str:
        return f"{amount / unit:z,.2f}".rstrip("0").removesuffix(".") + " bb"

    return spell if unit else None


def told(phrase: narration.Phrase, spell: Spell) -> str:
    spelled = tuple(spell(part) if isinstance(part, int) else part for part in phrase)
    return narration.as_text(spelled, "")


def forum_text(outcome: Outcome, steps: Sequence[Step]) -> str:
    """It ends at the last decision: the cards that came after an all-in are part of the result."""
    hand = outcome.hand
    spell = in_big_blinds(hand) or (lambda amount: spelling.amount(amount / ONE, hand.currency))
    labels = _labels(outcome)
    last = max((n for n, step in enumerate(steps) if step.event.kind in _DECISIONS), default=-1)
    game = [narration.game_name(hand.game, hand.limit), _KINDS[hand.kind], f"{len(labels)} players"]
    game += [f"ante {spell(hand.stakes.ante)}"] * bool(hand.stakes.ante)
    stacks = [
        f"{labels[each.name]} {'unknown' if each.seat.stack is None else spell(each.seat.stack)}"
        for each in outcome.players
    ]
    opening = f"{', '.join(game + ['simulated'] * hand.simulated)}\nStacks: {', '.join(stacks)}"
    streets = groupby(steps[: last + 1], lambda step: step.street)
    return "\n\n".join(
        [opening, *("\n".join(_street(hand, list(own), labels, spell)) for _, own in streets)]
    )


def _labels(outcome: Outcome) -> dict[str, str]:
    labels = {}
    for player in outcome.players:
        place = player.position or f"Seat {player.seat.number}"
        labels[player.name] = f"Hero ({place})" if player.name == outcome.hand.hero else place
    return labels


def _street(hand: Hand, steps: list[Step], labels: dict[str, str], spell: Spell) -> Iterator[str]:
    forced = [step for step in steps if step.event.kind in ("post", "street", "board", "drop")]
    start = forced[-1] if forced else steps[0]
    boards = " ".join(f"[{' '.join(board)}]" for board in start.boards if board)
    killed = f"kill [{' '.join(start.kill_cards)}]" if start.kill_cards else ""
    heading = (start.street_name.capitalize(), boards, killed, f"(pot {spell(start.pot)})")
    yield " ".join(filter(None, heading))
    for step in steps:
        event, own = step.event, step.event.player == hand.hero
        seen = event.kind == "deal" and (event.up or (own and set(event.cards) - {UNKNOWN}))
        unusual_post = event.kind == "post" and event.detail not in _USUAL_POSTS
        if seen or unusual_post or event.kind in (*_DECISIONS, *_OTHER_PLAY):
            action = told(narration.tell(hand, step, private=own), spell)
            yield f"{labels.get(event.player, '')} {action}".strip()
