"""Plays that measurably lose against folding, and what each costs. docs/leaks.md has the method."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handlab.analysis import evidence
from handlab.analysis.evidence import Moments, Price
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.spots import decisions as chosen
from handlab.analysis.spots.totals import ScanSums, Totals, add_up
from handlab.coaching.leaks.baselines import GAME
from handlab.coaching.outline import Conditions
from handlab.games.catalog import GAMES

# A play that was made fewer times is not tested.
FEWEST_TIMES = 20
PLAY = ("street", "facing", "action")
# In pots: how much one more hand is taken to win or lose, as far as the stacks allow.
_LARGE_RESULT = 4
PARTS = ("strength", "position", "facing_size")
_STRENGTHS = (
    *(["air"], ["draw"], ["marginal"], ["good"], ["air", "draw"], ["air", "draw", "marginal"]),
    *(["offsuit"], ["suited"], ["broadway"], ["pair"], ["offsuit", "suited"]),
)
_LARGE_BETS = {"60+": ["60-80", "80-110", "110+"], "80+": ["80-110", "110+"], "110+": ["110+"]}


class Priced(NamedTuple):
    """A play, or a part of one."""

    # The filters that choose its decisions.
    play: Conditions
    profits: Moments
    # All of the student's, in this game.
    hands: int
    price: Price
    # It has one in so many of the play's allowance for luck.
    shares: int
    q_value: float = np.nan

    @property
    def times(self) -> int:
        return int(self.profits.times)

    @property
    def p_value(self) -> float:
        return min(1.0, self.shares * self.price.p_value)


class Plays(NamedTuple):
    """A student's calls, bets and raises, added up by game, play and part."""

    sums: pd.DataFrame
    hands: Mapping[Hashable, int]


def count_plays(query: Query) -> Plays:
    totals, hands = Totals([*GAME, *PLAY, *PARTS]), []

    def pieces(seats: Rows) -> Iterator[ScanSums]:
        rated = seats.keep(seats["net_bb"].notna())
        hands.append(rated.frame(GAME, plain=False).groupby(list(GAME), observed=True).size())
        plays = plays_of(rated, query)
        yield totals.piece(plays, moments(plays))

    add_up(query, pieces)
    sums = totals.frame().rename(columns={"decisions": "times"})
    if query.scope().subject.others:
        # An opponent's cards are known only where the hand went on to a showdown.
        sums["strength"] = None
    return Plays(sums, pd.concat(hands).groupby(level=list(GAME), observed=True).sum().to_dict())


def plays_of(seats: Rows, query: Query) -> Rows:
    """The calls, bets and raises at which the player knew all that the query's filters go by."""
    every, first_round = seats.decisions, chosen.fair_from(name for name, _ in query.steps)
    paid = every["action"].isin(("call", "bet", "raise"))
    plays = every.keep(paid & (every["betting_round"] >= first_round))
    # A player may meet a 4-bet and then a 6-bet, and the hand's result must count once.
    _, first = frames.distinct([pd.Series(plays.parent_rows), *(plays[name] for name in PLAY)])
    return plays.keep(np.bincount(first, minlength=len(plays)) > 0)


def moments(plays: Rows) -> dict[str, ArrayLike]:
    """Each decision's part of `Moments`, all-in adjusted where that can be done."""

    def is_last(game: str, betting_round: int) -> bool:
        return betting_round == len(GAMES[game].streets) - 1

    profit = plays["ev_profit_bb"].fillna(plays["profit_bb"])
    large = _LARGE_RESULT * (plays["pot"] + plays["amount"])
    ends_betting = mask(plays["action"] == "call") & plays.match(is_last, "game", "betting_round")
    at_stake = plays["effective_stack"].mask(ends_betting, plays["amount"])
    return {
        "total": profit,
        "squares": profit**2,
        "cubes": profit**3,
        "best": np.fmin(large, plays["pot"] + at_stake - plays["to_call"]) / plays["bb"],
        "worst": np.fmin(large, at_stake) / plays["bb"],
    }


def losing_plays(plays: Plays, false_discovery_rate: float) -> tuple[list[Priced], int]:
    """The dearest part of each play that loses, dearest first; and how many plays were tested."""
    tested = []
    for values, rows in plays.sums.groupby([*GAME, *PLAY], sort=False):
        if rows["times"].sum() >= FEWEST_TIMES:
            play: Conditions = dict(zip((*GAME, *PLAY), values, strict=True))
            tested.append(_tested(play, rows, plays.hands[values[: len(GAME)]]))
    q_values = evidence.q_values([min(each.p_value for each in parts) for parts in tested])
    cutoff = false_discovery_rate * (q_values <= false_discovery_rate).sum() / max(len(tested), 1)
    found = []
    for parts, q_value in zip(tested, q_values, strict=True):
        losing = [each for each in parts if each.p_value <= cutoff]
        if losing and q_value <= false_discovery_rate:
            part = min(losing, key=_mean)
            price = evidence.against_folding(
                part.profits, part.hands, found_at=cutoff / part.shares
            )
            found.append(part._replace(price=price, q_value=q_value))
    return sorted(found, key=_mean), len(tested)


def _mean(each: Priced) -> float:
    return each.price.mean


def _tested(play: Conditions, rows: pd.DataFrame, hands: int) -> list[Priced]:
    """The whole play has half of the allowance for luck, and its parts share the rest."""
    sums = rows[list(Moments._fields)].to_numpy(float)
    parts: dict[bytes, tuple[Conditions, Moments]] = {}
    for narrower, within in _parts(play, rows):
        profits = Moments(*sums[within].sum(axis=0))
        if profits.times >= FEWEST_TIMES:
            parts.setdefault(within.tobytes(), (narrower, profits))
    found = []
    for narrower, profits in parts.values():
        price = evidence.against_folding(profits, hands)
        shares = 2 * (len(parts) - 1) if narrower else min(2, len(parts))
        found.append(Priced(play | narrower, profits, hands, price, shares))
    return found


def _parts(play: Conditions, rows: pd.DataFrame) -> Iterator[tuple[Conditions, frames.Mask]]:
    strength, position, size = (rows[name].to_numpy(object, na_value="") for name in PARTS)
    yield {}, np.ones(len(rows), bool)
    for words in _STRENGTHS:
        yield {"strength": [word for word in words if word in strength]}, np.isin(strength, words)
    if play["street"] == GAMES[str(play["game"])].streets[0].name:
        for seat in filter(None, dict.fromkeys(position)):
            yield {"position": seat}, position == seat
    elif play["action"] == "call":
        for name, bands in _LARGE_BETS.items():
            yield {"facing_size": name}, np.isin(size, bands)
