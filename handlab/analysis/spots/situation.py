"""How things stood at each decision, and what came of it, as columns of actions."""

import numpy as np
import pandas as pd

from handlab.analysis.filters.decision_filters import FACING, ROLES, STRENGTHS
from handlab.analysis.filters.play_filters import BET_SIZES
from handlab.analysis.intervals import ratio
from handlab.analysis.query.fields import BOARD_CARDS, field
from handlab.analysis.query.frames import Column, Mask, coded, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.spots.made_hands import made_hands, strengths
from handlab.games.catalog import GAMES
from handlab.games.holdings import starting_strength
from handlab.model.cards import UNKNOWN

_WITH_A_BRING_IN = [id for id, game in GAMES.items() if game.streets[0].opener == "bring_in"]


def is_aggressive(actions: Rows) -> Mask:
    return mask(actions["action"].isin(("bet", "raise")))


@field("actions")
def facing(actions: Rows) -> Column:
    """A blind or a bring-in stands for a bet, so the first to put in more has raised."""
    raises, first_round = actions["raises"].to_numpy(), actions["betting_round"].to_numpy() == 0
    forced = mask(actions["big_blind"].notna() | actions["game"].isin(_WITH_A_BRING_IN))
    bets = np.minimum(raises + (first_round & forced), 4)
    unraised = np.where(first_round & (actions["callers"] > 0), FACING.index("limp"), 0)
    return coded(np.where(raises > 0, FACING.index("limp") + bets, unraised), FACING)


@field("actions")
def role(actions: Rows) -> Column:
    """In the first round it goes by the player's last action, so their first decision has none."""
    assert actions.parent is not None
    seats = actions.parent
    every = seats.actions
    raises = actions["preflop_raises"].to_numpy(int, na_value=0)
    is_last = every["raises"] + 1 == every["preflop_raises"]
    raised_last = seats.having(
        every, is_aggressive(every) & mask(is_last & (every["betting_round"] == 0))
    )
    later = (actions["betting_round"].to_numpy() > 0) & ~mask(actions["bomb_pot"])
    previous = actions["previous"].where(actions["betting_round"] == 0)
    first_that_fits = {
        "raiser": later & raised_last[actions.parent_rows] | mask(previous.isin(("bet", "raise"))),
        "limper": later & (raises == 0)
        | mask(previous.notna() & (actions["previous_raises"] == 0)),
        "caller": later | mask(previous.notna()),
    }
    return coded(
        np.select([*first_that_fits.values()], [*map(ROLES.index, first_that_fits)], -1), ROLES
    )


@field("actions")
def still_multiway(actions: Rows) -> Column:
    return actions["players"] > 2


@field("actions")
def size_percent(actions: Rows) -> Column:
    """A bet, or a raise beyond the call, as a percentage of the pot with that call."""
    size = ratio(actions["amount"] - actions["to_call"], actions["pot"] + actions["to_call"])
    return pd.Series(100 * size).round(9).where(is_aggressive(actions))


@field("actions")
def faced_percent(actions: Rows) -> Column:
    return (100 * actions["faced_size"]).round(9)


@field("actions")
def size_band(actions: Rows) -> Column:
    return actions.bands("size_percent", BET_SIZES)


@field("actions")
def faced_band(actions: Rows) -> Column:
    return actions.bands("faced_percent", BET_SIZES)


@field("actions")
def board_size(actions: Rows) -> Column:
    """The cards on the board. 0 before the flop, and in games that have none."""
    return pd.Series(sum(mask(actions["street"] == s) * size for s, size in BOARD_CARDS.items()))


@field("actions")
def street_holding(actions: Rows) -> Column:
    """The made hand on the street of the decision."""
    size = actions["board_size"].to_numpy()
    return made_hands(actions["game"], actions["cards"], actions["board"], size)


@field("actions")
def strength(actions: Rows) -> Column:
    size = actions["board_size"].to_numpy()
    on_board = strengths(actions["game"], actions["cards"], actions["board"], size)
    dealt = actions.label(lambda name: name and starting_strength(name), "hand_class")
    before, after = (each.cat.set_categories(STRENGTHS).cat.codes for each in (dealt, on_board))
    return coded(np.where(actions["street"] == "preflop", before, after), STRENGTHS)


@field("actions")
def cards_seen(actions: Rows) -> Column:
    return pd.Series(actions.match(lambda cards: cards and UNKNOWN not in cards, "cards"))


@field("actions")
def profit_bb(actions: Rows) -> Column:
    """The stack at the end of the hand less the stack before the action. A fold is 0."""
    return _over_folding(actions, "net")


@field("actions")
def ev_profit_bb(actions: Rows) -> Column:
    """`profit_bb`, all-in adjusted."""
    return _over_folding(actions, "ev_net")


def _over_folding(actions: Rows, net: str) -> Column:
    gain = (actions[net] + actions["invested"]).mask(actions["action"] == "fold", 0)
    return pd.Series(ratio(gain, actions["bb"]))


@field("actions")
def break_even(actions: Rows) -> Column:
    """The percentage of folds at which a bet that never wins when called neither gains nor loses.

    Chips that no opponent can match are not at risk.
    """
    risk = np.fmin(actions["amount"], actions["effective_stack"])
    return pd.Series(100 * ratio(risk, risk + actions["pot"])).where(is_aggressive(actions))


def at_first_decision(seats: Rows, column: str) -> Column:
    """For each seat, the value at the first of its chosen decisions."""
    decisions = seats.decisions
    # A seat's actions are stored in order, and the last to be written stays.
    first = np.full(len(seats), -1)
    first[decisions.parent_rows[::-1]] = np.arange(len(decisions))[::-1]
    return pd.Series(decisions[column].array.take(first, allow_fill=True))
