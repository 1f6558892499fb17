"""How a hand can end for a player, in players' words."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from handlab.games.catalog import GAMES

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows

Outcome: TypeAlias = "Callable[[Rows], Column]"
OUTCOMES: dict[str, Outcome] = {}

_SPLIT_GAMES = [game.id for game in GAMES.values() if len(game.sides) > 1]


def _outcome(word: str) -> Callable[[Outcome], Outcome]:
    def add(test: Outcome) -> Outcome:
        OUTCOMES[word] = test
        return test

    return add


def _took_all(seats: Rows) -> Column:
    # The share is a hair short of 1 where the rake of several pots was rounded.
    return seats["showdown"] & (seats["share"] > 0.999)


@_outcome("won")
def _won(seats: Rows) -> Column:
    """Ended the hand with more than at its start."""
    return seats["net"] > 0


@_outcome("lost")
def _lost(seats: Rows) -> Column:
    """Ended the hand with less than at its start."""
    return seats["net"] < 0


@_outcome("all-in")
def _all_in(seats: Rows) -> Column:
    """Having every chip in the pot. As a filter: the player was all-in, or showed down against
    someone who was."""
    return seats["all_in"] | (seats["showdown"] & seats["all_in_pricing"].notna())


@_outcome("cash-out")
def _cash_out(seats: Rows) -> Column:
    """Sold an all-in hand to the room, or insured it, instead of letting the cards decide."""
    return seats["cashout"] != 0


@_outcome("bad beat")
def _bad_beat(seats: Rows) -> Column:
    """Losing as a big favourite. As a filter: lost an all-in with 75% equity or more."""
    return (seats["all_in_equity"] >= 0.75) & (seats["share"] == 0)


@_outcome("suck-out")
def _suck_out(seats: Rows) -> Column:
    """Winning from far behind. As a filter: won all of an all-in with at most 25% equity."""
    return (seats["all_in_equity"] <= 0.25) & _took_all(seats)


@_outcome("drawing dead")
def _drawing_dead(seats: Rows) -> Column:
    """No card to come can win any of the pot. As a filter: all-in with no equity."""
    return seats["all_in_equity"] == 0


@_outcome("double through")
def _double_through(seats: Rows) -> Column:
    """Put a whole stack in and won every pot that it was in, which doubles it, less rake."""
    return seats["all_in"] & _took_all(seats)


@_outcome("scoop")
def _scoop(seats: Rows) -> Column:
    """Won the whole pot at the showdown of a split game, or on several boards."""
    several_boards = seats["board"].str.contains("/", regex=False, na=False)
    return _took_all(seats) & (seats["game"].isin(_SPLIT_GAMES) | several_boards)


@_outcome("quartered")
def _quartered(seats: Rows) -> Column:
    """Won a quarter of the pot in a split game, by tying for one half of it."""
    return seats["game"].isin(_SPLIT_GAMES) & seats["share"].between(0.21, 0.29)


@_outcome("split pot")
def _split_pot(seats: Rows) -> Column:
    """A pot that several players share. As a filter: the player was one of them."""
    assert seats.parent is not None
    pots = seats.parent.pots
    pots = pots.keep(pots["winners"].map(len).astype(int) > 1)
    sharers = {
        (hand, name)
        for hand, names in zip(pots.parent_rows, pots["winners"], strict=True)
        for name in names
    }
    shared = seats["showdown"].copy()
    at_showdown = shared.to_numpy(copy=True)
    candidates = zip(seats.parent_rows[at_showdown], seats["player"][at_showdown], strict=True)
    shared[at_showdown] = [each in sharers for each in candidates]
    return shared


@_outcome("side pot")
def _side_pot(seats: Rows) -> Column:
    """The chips bet beyond a shorter all-in, which that player cannot win. As a filter: the player
    stayed to the end of a hand that had one."""
    return (seats["pots"] > 1) & seats["showdown"]
