"""Each short-stack decision of the subject's, set against the equilibrium for its own table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from numbers import Real
from typing import NamedTuple

import pandas as pd

from handlab.analysis.query import frames
from handlab.analysis.query.chain import Chosen, Query
from handlab.analysis.query.frames import StatTable
from handlab.analysis.records import Record, records
from handlab.coaching.pushfold import totals
from handlab.coaching.pushfold.fitting import Fit, fit
from handlab.coaching.pushfold.kept import answers
from handlab.coaching.pushfold.prizes import NO_PRIZES, AtStake, Stakes
from handlab.formats.registry import read
from handlab.games.ranges import CLASSES, hand_class
from handlab.model.cards import UNKNOWN
from handlab.model.hand import Hand
from handlab.model.problem import HandlabError
from handlab.rules.outcome import Outcome
from handlab.rules.replay import replay
from handlab.strategy.equilibrium import DEEP, SIMPLER_GAME, Answer
from handlab.strategy.tree import Turn, effective_stack
from handlab.text.arguments import argument, command
from handlab.text.counts import count, listing
from handlab.text.progress import Progress

# In big blinds, effective.
UP_TO = 15
_DEEPEST = 100
_HANDS_AT_ONCE = 5_000
_STORED = (
    *("hand_key", "hand_id", "owner", "player", "time", "kind", "tournament_id", "dealt_in"),
    *("position", "starting_cards", "effective_bb", "step"),
)
_TYPES = {
    **dict.fromkeys(("hand_id", "position", "cards"), "str"),
    "effective_bb": "float64",
    **dict.fromkeys(("action", "best"), "str"),
    **dict.fromkeys(("gain_bb", "lost_bb"), "float64"),
    "model": "str",
    "lost_prize": "float64",
    "currency": "str",
    "mistake": "bool",
    "error_bb": "float64",
    "decision": "str",
    "all_in": "object",
    "percent": "float64",
    "deepest_faced_bb": "float64",
    "players": "int64",
    "why_chips": "str",
    "knockout": "bool",
    **dict.fromkeys(("owner", "player"), "str"),
    "time": "object",
    **dict.fromkeys(("tournament_id", "hand_key"), "str"),
    "step": "int64",
}


class PushFold(StatTable):
    """A row for each decision that was judged."""


class Asked(NamedTuple):
    """A decision that fits the game. `stored` has the columns of `_STORED`."""

    stored: Record
    fit: Fit
    at_stake: AtStake


class Ruling(NamedTuple):
    # Of the result of `pushfold`.
    row: Record
    asked: Asked
    answer: Answer


@dataclass
class Review:
    up_to: float
    # The costliest first.
    rulings: list[Ruling] = field(default_factory=list)
    # By reason.
    not_judged: Counter[str] = field(default_factory=Counter)


def review(
    query: Query,
    up_to: float = UP_TO,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    most_new: int | None = None,
) -> Review:
    """With `most_new`, only so many tables are solved that the store has not kept, the latest."""
    if not (isinstance(up_to, Real) and 0 < up_to <= _DEEPEST):
        raise HandlabError(
            f"{argument('up_to')} takes big blinds above 0 and up to {_DEEPEST}, not {up_to!r}"
        )
    if jobs is not None and jobs < 1:
        raise HandlabError(f"jobs must be at least 1, not {jobs}")
    found = Review(up_to)
    asked = list(_fitting(query, found))
    questions = [(each.fit.setup, each.fit.turn) for each in asked]
    answered = answers(query.store, questions, jobs=jobs, progress=progress, most_new=most_new)
    for each, question in zip(asked, questions, strict=True):
        if question in answered:
            found.rulings.append(Ruling(_row(each, answered[question]), each, answered[question]))
        else:
            found.not_judged[f"not solved yet, which {command('pushfold')} does"] += 1
    found.rulings.sort(key=lambda each: (not each.row["mistake"], -each.row["lost_bb"]))
    return found


def rulings_in(query: Query, hand_key: str, outcome: Outcome, player: str | None) -> list[Ruling]:
    """On one player's play in a stored hand, or else the hero's, whatever the query's filters."""
    hand = outcome.hand
    stacks = [each.seat.stack or 0 for each in outcome.players]
    # Most hands are deep, and need no look into the store.
    if not stacks or min(*stacks, hand.stakes.cap or max(stacks)) > UP_TO * hand.stakes.big_blind:
        return []
    is_hero = player in (None, hand.hero)
    own = replace(query, steps=()).where({"hand": hand_key, "pool": None if is_hero else True})
    return [each for each in review(own).rulings if is_hero or each.row["player"] == player]


def as_table(query: Query, found: Review) -> pd.DataFrame:
    rows = [each.row for each in found.rulings]
    table = pd.DataFrame(rows, columns=list(_TYPES))
    # pandas 2 would spell a missing text as "None".
    types = {name: kind for name, kind in _TYPES.items() if kind not in ("str", "object")}
    frame = PushFold(table.astype(types))
    coverage = query.coverage()
    frame.attrs["notes"] = [*coverage.notes()[:1], *coverage.remarks, *_notes(found, frame)]
    return frame


def _first_decisions(query: Query, found: Review) -> list[Record]:
    """Those with a short stack in no-limit hold'em, the latest first."""

    def short(chosen: Chosen) -> pd.DataFrame:
        seats = chosen.seats
        actions = seats.keep(seats["effective_bb"] <= found.up_to).decisions
        first = actions.keep((actions["betting_round"] == 0) & actions["previous"].isna())
        return first.frame((*_STORED, "game", "limit"))

    every = frames.joined(map(short, query.walk()))
    in_game = every[(every["game"] == "holdem") & (every["limit"] == "NL")]
    found.not_judged += {"in other games than no-limit hold'em": len(every) - len(in_game)}
    return records(in_game.sort_values("time", kind="stable", na_position="first")[::-1])


def _fitting(query: Query, found: Review) -> Iterator[Asked]:
    stakes, waiting = Stakes(query.scope()), iter(_first_decisions(query, found))
    while some := list(islice(waiting, _HANDS_AT_ONCE)):
        sources = query.snapshot().sources(each["hand_key"] for each in some)
        for stored in some:
            hand = read(sources[stored["hand_key"]])
            assert isinstance(hand, Hand)
            fitted = fit(replay(hand), stored["step"])
            if isinstance(fitted, str):
                found.not_judged[fitted] += 1
            elif UNKNOWN in (stored["starting_cards"] or UNKNOWN):
                found.not_judged["with cards that were not seen"] += 1
            else:
                at_stake = stakes.of(stored)
                setup = replace(fitted.setup, prizes=at_stake.prizes)
                yield Asked(stored, fitted._replace(setup=setup), at_stake)


def _row(asked: Asked, answer: Answer) -> Record:
    stored, (setup, turn, positions, went_in), at_stake = asked
    gain = float(answer.gains[CLASSES.index(hand_class(stored["starting_cards"].split()))])
    lost = max(0.0, -gain if went_in else gain)
    faced = (
        effective_stack(setup, Turn(each, turn.all_in[:i])) for i, each in enumerate(turn.all_in)
    )
    return {
        **stored,
        "cards": stored["starting_cards"],
        "action": "all-in" if went_in else "fold",
        "best": "all-in" if gain > 0 else "fold",
        "gain_bb": gain,
        "lost_bb": lost,
        "model": "icm" if setup.prizes else "chips",
        "lost_prize": lost * setup.big_blind_worth if setup.prizes else None,
        "currency": at_stake.currency,
        "mistake": lost > answer.error,
        "error_bb": answer.error,
        "decision": "call" if turn.all_in else "shove",
        "all_in": [positions[each] for each in turn.all_in],
        "percent": answer.percent,
        "deepest_faced_bb": max(faced, default=None),
        "players": len(positions),
        "why_chips": at_stake.why_chips,
        "knockout": at_stake.knockout,
    }


def _notes(found: Review, frame: pd.DataFrame) -> Iterator[str]:
    short = count(len(frame) + found.not_judged.total(), "first decision")
    depth = f"at up to {found.up_to:g} big blinds effective"
    if frame.empty and not found.not_judged:
        yield f"Nothing to judge: these hands have no decision in no-limit hold'em {depth}."
        return
    yield f"Judged {len(frame):,} of {short} {depth}."
    if found.not_judged:
        yield f"Not judged: {listing(found.not_judged)}."
    if frame.empty:
        return
    yield from totals.in_words(frame)
    if (owners := frame["owner"].nunique()) > 1:
        yield f"That is {owners} owners together; choose one with {argument('owner')}."
    if deep := int((frame["mistake"] & (frame["deepest_faced_bb"] > DEEP)).sum()):
        yield (
            f"Trust least the {count(deep, 'mistake')} against an all-in for over {DEEP} big"
            " blinds: real players that deep have other plays, and other ranges."
        )
    if by_icm := int((frame["model"] == "icm").sum()):
        yield (
            f"By ICM: {count(by_icm, 'decision')}. There a big blind stands for its average worth:"
            " the prizes still at stake, over all the chips."
        )
    if why := Counter(frame["why_chips"].dropna()):
        hint = f" Give prizes with {command('payouts')}." * (NO_PRIZES in why)
        yield f"In chips: {listing(why)}.{hint}"
    if knockouts := int(frame["knockout"].sum()):
        yield (
            f"Bounties are not counted ({count(knockouts, 'decision')} in knockouts). They make it"
            " right to go in wider against a player whom you cover."
        )
    yield SIMPLER_GAME
