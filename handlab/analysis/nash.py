"""The push/fold calculator: from stacks as a player gives them to a table of ranges."""

import math
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real

from handlab.analysis.filters.values import alternatives, unknown
from handlab.analysis.query.frames import StatTable
from handlab.games.ranges import CLASSES, spell_range
from handlab.model.problem import HandlabError
from handlab.rules.posts import position_names
from handlab.strategy.equilibrium import SIMPLER_GAME, solve
from handlab.strategy.setup import MOST_ALL_IN, MOST_PLAYERS, Setup
from handlab.text.arguments import argument
from handlab.text.counts import count

# In big blinds.
_SHORTEST, _DEEPEST = 0.001, 1000
_COLUMNS = ("position", "all_in", "stack", "percent", "range", "gain", "error")


class Equilibrium(StatTable):
    """What `nash` returns."""


def nash(
    stacks: Iterable[float],
    *,
    ante: float = 0,
    bb_ante: float = 0,
    small_blind: float = 0.5,
    payouts: Iterable[float] | None = None,
    position: str | Sequence[str] | None = None,
    facing: str | Sequence[str] | None = None,
) -> Equilibrium:
    """The push/fold equilibrium: a row for each position, and for each set of all-ins before it.

    Amounts are in big blinds. `stacks` are before any post, from the first to act to the big
    blind. With `payouts`, from first place down, gains are in prize money by ICM. `position`
    keeps the rows of some positions, and `facing` those with just these all-in, or "nobody".
    """
    prizes = [] if payouts is None else read_payouts(payouts)
    setup = _setup(_stacks(stacks), ante, bb_ante, small_blind, prizes)
    names = [name for name, _ in position_names(len(setup.stacks), 0, 1)]
    names = names[2:] + names[:2]
    deciding = names if position is None else _positions(position, names)
    faced = None if facing is None else _positions(facing, [*names, "nobody"])

    solution, worth = solve(setup), setup.big_blind_worth
    if not solution:
        raise HandlabError("with these stacks nobody has a decision: the posts put them all-in")
    rows = [
        (
            names[turn.player],
            [names[each] for each in turn.all_in],
            setup.stacks[turn.player],
            answer.percent,
            spell_range(answer.shares),
            dict(zip(CLASSES, (answer.gains.astype(float) * worth).tolist(), strict=True)),
            answer.error * worth,
        )
        for turn, answer in sorted(solution.items(), key=lambda each: len(each[0].all_in))
        if names[turn.player] in deciding
        and faced in (None, [names[each] for each in turn.all_in] or ["nobody"])
    ]
    if not rows:
        raise HandlabError(
            f"no decision fits that {argument('position')} and {argument('facing')};"
            f" the order of play is {', '.join(names)}, and at most {MOST_ALL_IN} go all-in"
        )
    frame = Equilibrium(rows, columns=list(_COLUMNS))
    frame.attrs = {
        "model": "icm" if prizes else "chips",
        "notes": list(_notes(setup, names, prizes)),
    }
    return frame


def _setup(
    stacks: list[float], ante: float, bb_ante: float, small_blind: float, prizes: list[float]
) -> Setup:
    """A short player posts the ante before the blind, but the blind before a table's ante."""
    ante, bb_ante = _amount(ante, "the ante", 5), _amount(bb_ante, "the big-blind ante", 10)
    others = [0.0] * (len(stacks) - 2)
    due = [*others, _amount(small_blind, "the small blind", 1), 1.0]
    antes = [min(stack, ante) for stack in stacks]
    blinds = [
        min(blind, stack - paid) for blind, stack, paid in zip(due, stacks, antes, strict=True)
    ]
    dead = [*others, 0.0, min(bb_ante, stacks[-1] - antes[-1] - blinds[-1])]
    left = (prizes + [0.0] * len(stacks))[: len(stacks)] if prizes else []
    if left and left[0] == left[-1]:
        raise HandlabError("these payouts give every player left the same, so nothing is at stake")
    setup = Setup(tuple(stacks), tuple(blinds), tuple(antes), tuple(dead), tuple(left))
    if setup.is_crowded:
        raise HandlabError(
            f"{sum(setup.posted_all)} players are all-in by their posts, which leaves no room for a"
            f" push and a call: at most {MOST_ALL_IN} can be all-in at once"
        )
    return setup


def _stacks(given: Iterable[float]) -> list[float]:
    stacks = _numbers(given, "stacks", "[10, 8.5, 12]")
    if not 2 <= len(stacks) <= MOST_PLAYERS:
        raise HandlabError(f"push/fold takes from 2 to {MOST_PLAYERS} stacks, not {len(stacks)}")
    for stack in stacks:
        if not _SHORTEST <= stack <= _DEEPEST:
            raise HandlabError(
                f"a stack is given in big blinds, from {_SHORTEST} to {_DEEPEST:,}, not {stack:g}"
            )
    return stacks


def read_payouts(given: Iterable[float]) -> list[float]:
    prizes = _numbers(given, "payouts", "[65, 35]")
    if not all(0 <= each < 1e15 for each in prizes) or not any(prizes):
        raise HandlabError("payouts cannot be negative, and the first must be above zero")
    if prizes != sorted(prizes, reverse=True):
        raise HandlabError("payouts go from first place down, so none may be above the one before")
    return prizes


def _numbers(given: Iterable[float], what: str, example: str) -> list[float]:
    listed = list(given) if isinstance(given, Iterable) else [None]
    if not all(map(_is_number, listed)):
        raise HandlabError(f"{what} must be a list of numbers, such as {example}")
    return [float(each) for each in listed if each is not None]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _amount(value: float, what: str, most: float) -> float:
    if not (_is_number(value) and 0 <= value <= most):
        raise HandlabError(f"{what} is given in big blinds, from 0 to {most}, not {value}")
    return float(value)


def _positions(given: str | Sequence[str], names: list[str]) -> list[str]:
    """In the order of play."""
    asked = {str(each).upper() for each in alternatives(given)}
    for name in asked.difference(map(str.upper, names)):
        raise unknown("position", name, names)
    return [name for name in names if name.upper() in asked]


def _notes(setup: Setup, names: list[str], prizes: list[float]) -> Iterator[str]:
    if prizes:
        paid = ", ".join(f"{each:,.12g}" for each in prizes[: len(names)])
        yield (
            f"Gains are over folding, in prize money by ICM with prizes of {paid}. A big blind is"
            f" worth {setup.big_blind_worth:,.3g} on average."
        )
        if (more := len(prizes) - len(names)) > 0:
            yield f"Left out as paid already: the last {count(more, 'prize')}."
    else:
        yield "Gains are over folding, in big blinds."
    if posted := [name for name, all_in in zip(names, setup.posted_all, strict=True) if all_in]:
        yield f"All-in by posting: {', '.join(posted)}."
    yield SIMPLER_GAME
