"""Every stat, each defined once, in PokerTracker's style.

A definition gets one player's decisions, `d`, with the columns of the `actions` table. Its
docstring is what `handlab explain` and the docs say. It must judge each row by itself, and ask of
an amount only whether it is known and above 0: it is shown just one of the rows that are alike.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from handlab.analysis.stats.definition import STATS, Stat, register, stat

if TYPE_CHECKING:
    from pandas import DataFrame

    from handlab.analysis.query.frames import Column

__all__ = ["CORE", "READS", "STATS", "Stat", "stat"]

# What a tracker shows first.
CORE = (
    "vpip",
    "pfr",
    "rfi",
    "three_bet",
    "fold_to_three_bet",
    "steal",
    "cbet_flop",
    "af",
    "wtsd",
    "wsd",
    "wwsf",
)
# The columns that the definitions below look at.
READS = {
    "actions": (
        *("position", "betting_round", "street", "action", "response"),
        *("to_call", "blind", "can_raise", "raises", "callers", "checks"),
        *("previous", "previous_raises", "faced_position", "faced_over"),
        *("initiative", "initiative_round", "barrelling"),
    ),
    "seats": ("last_round", "showdown", "won"),
}

_POSTFLOP = ("flop", "turn", "river")
_LATE = ("CO", "BTN", "SB")
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _define(
    group: str, label: str, streets: tuple[str, ...] = (), id: str = "", **options: Any
) -> Callable[[_Function], _Function]:
    """With `streets` there is a stat for each, and the definition is told which."""

    def add(function: _Function) -> _Function:
        name, doc = id or function.__name__, function.__doc__ or ""
        settings = {"group": group, "built_in": True, **options}
        if not streets:
            register(function, name, label, doc, **settings)
        for street in streets:
            words = (text.format(street=street) for text in (f"{name}_{street}", label, doc))
            register(partial(function, street=street), *words, **{**settings, "needs": "flop"})
        return function

    return add


_entering = partial(_define, "Entering the pot")
_reraising = partial(_define, "Re-raising")
_stealing = partial(_define, "Steals", needs="button")
_cbetting = partial(_define, "Continuation bets", needs="flop", postflop=True)
_leading = partial(_define, "Other bets", needs="flop", postflop=True)
_postflop = partial(_define, "Aggression", postflop=True)
_showdown = partial(_define, "Showdown", rows="seats")


# A chance is a decision at which the counted action was legal.


def _aggressive(d: DataFrame) -> Column:
    return (d.action == "raise") | (d.action == "bet")


def _raised(d: DataFrame, spot: Column) -> Column:
    return _aggressive(d)[spot & d.can_raise]


def _called(d: DataFrame, spot: Column) -> Column:
    return (d.action == "call")[spot & (d.to_call > 0)]


def _folded(d: DataFrame, spot: Column) -> Column:
    return (d.action == "fold")[spot]


# Spots before the flop.


def _preflop(d: DataFrame, raises: int) -> Column:
    return (d.betting_round == 0) & (d.raises == raises)


def _folded_to(d: DataFrame) -> Column:
    return _preflop(d, 0) & (d.callers == 0) & (d.checks == 0)


def _limp_was_raised(d: DataFrame) -> Column:
    return (d.betting_round == 0) & (d.previous == "call") & (d.previous_raises == 0)


def _open_was_three_bet(d: DataFrame) -> Column:
    return _preflop(d, 2) & (d.previous_raises == 0) & d.previous.isin(("raise", "bet"))


def _can_steal(d: DataFrame) -> Column:
    return _folded_to(d) & d.position.isin(_LATE)


def _faces_steal(d: DataFrame) -> Column:
    stolen = _preflop(d, 1) & (d.faced_over == 0) & d.faced_position.isin(_LATE)
    return stolen & (d.callers == 0) & d.position.isin(("SB", "BB"))


# Spots after it. These stats get only the decisions from the second betting round on.


def _led(d: DataFrame, who: str, streets_ago: int) -> Column:
    """The last bet of an earlier street was made by `who`, so many streets ago."""
    return (d.initiative == who) & (d.initiative_round == d.betting_round - streets_ago)


def _unbet(d: DataFrame, street: str) -> Column:
    return (d.street == street) & (d.raises == 0)


def _faces_cbet(d: DataFrame, street: str) -> Column:
    return (d.street == street) & (d.raises == 1) & _led(d, "faced", 1) & d.barrelling


def _aggressor_faces_bet(d: DataFrame, streets_ago: int) -> Column:
    return d.street.isin(_POSTFLOP) & (d.raises == 1) & _led(d, "self", streets_ago)


@_entering("VPIP")
def vpip(d: DataFrame) -> Column:
    """Voluntarily put money in the pot: called or raised preflop, given a decision there."""
    return ((d.action == "call") | _aggressive(d))[d.betting_round == 0]


@_entering("PFR")
def pfr(d: DataFrame) -> Column:
    """Preflop raise: raised preflop, when a raise was possible there."""
    return _raised(d, d.betting_round == 0)


@_entering("RFI")
def rfi(d: DataFrame) -> Column:
    """Raise first in: raised when everyone before had folded."""
    return _raised(d, _folded_to(d))


@_entering("Open limp")
def open_limp(d: DataFrame) -> Column:
    """Called when everyone before had folded."""
    return _called(d, _folded_to(d))


@_entering("Over-limp")
def over_limp(d: DataFrame) -> Column:
    """Called behind limpers, with no raise before."""
    return _called(d, _preflop(d, 0) & (d.callers > 0))


@_entering("Isolate")
def isolate(d: DataFrame) -> Column:
    """Raised over limpers, with no raise before."""
    return _raised(d, _preflop(d, 0) & (d.callers > 0))


@_entering("Limp-fold")
def limp_fold(d: DataFrame) -> Column:
    """Folded at the next turn, having limped and been raised."""
    return _folded(d, _limp_was_raised(d))


@_entering("Limp-call")
def limp_call(d: DataFrame) -> Column:
    """Called at the next turn, having limped and been raised."""
    return _called(d, _limp_was_raised(d))


@_entering("Limp-raise")
def limp_raise(d: DataFrame) -> Column:
    """Re-raised at the next turn, having limped and been raised."""
    return _raised(d, _limp_was_raised(d))


@_entering("Cold call")
def cold_call(d: DataFrame) -> Column:
    """Called one raise, with no blind posted and no limp."""
    return _called(d, _preflop(d, 1) & (d.blind == 0) & d.previous.isna())


@_reraising("3-bet")
def three_bet(d: DataFrame) -> Column:
    """Re-raised preflop when facing exactly one raise."""
    return _raised(d, _preflop(d, 1))


@_reraising("Squeeze")
def squeeze(d: DataFrame) -> Column:
    """Re-raised preflop when facing one raise and a caller of it."""
    return _raised(d, _preflop(d, 1) & (d.callers > 0))


@_reraising("Fold to 3-bet")
def fold_to_three_bet(d: DataFrame) -> Column:
    """Folded to exactly one re-raise, having made the first raise."""
    return _folded(d, _open_was_three_bet(d))


@_reraising("Call 3-bet")
def call_three_bet(d: DataFrame) -> Column:
    """Called exactly one re-raise, having made the first raise."""
    return _called(d, _open_was_three_bet(d))


@_reraising("Fold to any 3-bet")
def fold_to_any_three_bet(d: DataFrame) -> Column:
    """Folded to a 3-bet, as the raiser, as a caller or at the first turn."""
    return _folded(d, _preflop(d, 2))


@_reraising("Fold to squeeze")
def fold_to_squeeze(d: DataFrame) -> Column:
    """Folded to a squeeze, having raised or called before it."""
    came_in = d.previous.isin(("call", "bet", "raise"))
    return _folded(d, _preflop(d, 2) & (d.faced_over > 0) & came_in)


@_reraising("4-bet")
def four_bet(d: DataFrame) -> Column:
    """Re-raised when facing a 3-bet."""
    return _raised(d, _preflop(d, 2))


@_reraising("Cold 4-bet")
def cold_four_bet(d: DataFrame) -> Column:
    """Re-raised when facing a 3-bet at the first turn."""
    return _raised(d, _preflop(d, 2) & d.previous.isna())


@_reraising("Fold to 4-bet")
def fold_to_four_bet(d: DataFrame) -> Column:
    """Folded to a 4-bet, having made the 3-bet."""
    return _folded(d, _preflop(d, 3) & (d.previous == "raise") & (d.previous_raises == 1))


@_reraising("5-bet")
def five_bet(d: DataFrame) -> Column:
    """Re-raised when facing a 4-bet."""
    return _raised(d, _preflop(d, 3))


@_stealing("Steal")
def steal(d: DataFrame) -> Column:
    """Raised from the cutoff, button or small blind when everyone before had folded."""
    return _raised(d, _can_steal(d))


@_stealing("Steal success")
def steal_success(d: DataFrame) -> Column:
    """Won the pot at once, having made a steal."""
    return (d.response == "fold")[_can_steal(d) & _aggressive(d)]


@_stealing("Fold to steal")
def fold_to_steal(d: DataFrame) -> Column:
    """Folded a blind to a steal that nobody had called."""
    return _folded(d, _faces_steal(d))


@_stealing("3-bet vs steal")
def three_bet_vs_steal(d: DataFrame) -> Column:
    """Re-raised from a blind against a steal that nobody had called."""
    return _raised(d, _faces_steal(d))


@_cbetting("C-bet {street}", _POSTFLOP)
def cbet(d: DataFrame, street: str) -> Column:
    """Bet the {street} with no bet before, having made the last preflop raise and an unraised
    c-bet on any street between."""
    return _raised(d, _unbet(d, street) & _led(d, "self", 1) & d.barrelling)


@_cbetting("Delayed c-bet")
def delayed_cbet(d: DataFrame) -> Column:
    """Bet the turn with no bet before, having passed up a c-bet on a flop that checked through."""
    return _raised(d, _unbet(d, "turn") & _led(d, "self", 2))


@_cbetting("Fold to {street} c-bet", _POSTFLOP)
def fold_to_cbet(d: DataFrame, street: str) -> Column:
    """Folded to a c-bet on the {street} that nobody had raised."""
    return _folded(d, _faces_cbet(d, street))


@_cbetting("Call {street} c-bet", _POSTFLOP)
def call_cbet(d: DataFrame, street: str) -> Column:
    """Called a c-bet on the {street} that nobody had raised."""
    return _called(d, _faces_cbet(d, street))


@_cbetting("Raise {street} c-bet", _POSTFLOP)
def raise_cbet(d: DataFrame, street: str) -> Column:
    """Raised a c-bet on the {street} that nobody had raised."""
    return _raised(d, _faces_cbet(d, street))


@_leading("Donk {street}", _POSTFLOP)
def donk(d: DataFrame, street: str) -> Column:
    """Made the first bet on the {street}, ahead of the last street's aggressor, who had chips."""
    return _raised(d, _unbet(d, street) & _led(d, "behind", 1))


@_leading("Probe {street}", ("turn", "river"))
def probe(d: DataFrame, street: str) -> Column:
    """Made the first bet on the {street}, ahead of an aggressor who had just checked back a chance
    to c-bet."""
    return _raised(d, _unbet(d, street) & _led(d, "behind", 2) & d.barrelling)


@_leading("Float {street}", _POSTFLOP, id="float")
def float_bet(d: DataFrame, street: str) -> Column:
    """Made the first bet on the {street} after a check by the aggressor, whom the player had called
    on the street before."""
    return _raised(d, _unbet(d, street) & _led(d, "acted", 1))


@_leading("Fold to donk")
def fold_to_donk(d: DataFrame) -> Column:
    """Folded, as the last street's aggressor, to an unraised bet made ahead of their turn."""
    return _folded(d, _aggressor_faces_bet(d, 1) & d.previous.isna())


@_leading("Fold to probe")
def fold_to_probe(d: DataFrame) -> Column:
    """Folded to an unraised probe, having checked back a chance to c-bet."""
    return _folded(d, _aggressor_faces_bet(d, 2) & d.barrelling & d.previous.isna())


@_leading("Fold to float")
def fold_to_float(d: DataFrame) -> Column:
    """Folded to an unraised bet, having checked as the last street's aggressor."""
    return _folded(d, _aggressor_faces_bet(d, 1) & (d.previous == "check"))


@_leading("Fold to {street} bet", _POSTFLOP)
def fold_to_bet(d: DataFrame, street: str) -> Column:
    """Folded to the first bet on the {street}, which nobody had raised."""
    return _folded(d, (d.street == street) & (d.raises == 1))


@_postflop("Check-raise")
def check_raise(d: DataFrame) -> Column:
    """Raised on any street after the first, having checked and been bet into."""
    return _raised(d, d.previous == "check")


@_postflop("Check-raise {street}", _POSTFLOP, id="check_raise")
def check_raise_on(d: DataFrame, street: str) -> Column:
    """Raised on the {street}, having checked and been bet into."""
    return _raised(d, (d.previous == "check") & (d.street == street))


@_postflop("AFq", once=False)
def afq(d: DataFrame) -> Column:
    """Aggression frequency: postflop bets and raises, among those, calls and folds."""
    return _aggressive(d)[d.action != "check"]


@_postflop("AF", once=False, ratio=True)
def af(d: DataFrame) -> Column:
    """Aggression factor: postflop bets and raises for each call. A ratio, not a percentage."""
    return _aggressive(d)[_aggressive(d) | (d.action == "call")]


@_showdown("WTSD")
def wtsd(seats: DataFrame) -> Column:
    """Went to showdown, having seen the flop. Mucking there counts, and so do all-in run-outs."""
    return seats.showdown[seats.last_round > 0]


@_showdown("W$SD")
def wsd(seats: DataFrame) -> Column:
    """Won money at showdown: any part of a pot, having reached one."""
    return (seats.won > 0)[seats.showdown & seats.won.notna()]


@_showdown("WWSF")
def wwsf(seats: DataFrame) -> Column:
    """Won when saw flop: any part of a pot, having seen the flop."""
    return (seats.won > 0)[(seats.last_round > 0) & seats.won.notna()]
