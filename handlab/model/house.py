"""House rules: everything in which one room, or one kitchen table, differs from another."""

from dataclasses import dataclass
from typing import Literal

Uncalled = Literal[
    "silent",  # in no line at all
    "in_award",  # inside the player's award, outside the printed pot
    "in_pot",  # inside both
]
ShortRaise = Literal[
    "half_bet",  # half a bet or more counts as a bet; less can only be completed
    "whole_bet",  # the next raise adds a whole bet to the all-in
    "rounds_up",  # half a bet or more counts as a whole one, and the next raise adds another
    "next_multiple",  # the next raise goes to the next multiple of the bet
]


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The defaults are the standard rules. A tuple lists the ways that a room is known to use."""

    # Where an uncalled bet with no line of its own is found, likeliest first. Empty: it has one.
    uncalled: tuple[Uncalled, ...] = ()
    # On a walk the room hands back the whole big blind, and calls the rest the pot.
    walk_returns_whole_blind: bool = False
    # Where rake is only what is left over, the largest believable percentage of the pot.
    max_rake_percent: int = 0
    # Fees beside the rake, such as a jackpot drop, may fall on one winner of a split pot.
    fees_fall_unevenly: bool = False
    # A player who is away has their hand folded even when a post has put them all-in.
    folds_absent_all_ins: bool = False
    # The room lets a player push in more than the call when everyone else is all-in.
    raise_over_all_ins: bool = False
    # A newcomer who posts on the straddler's left is passed over, as if they had straddled too.
    post_behind_straddle_acts_last: bool = False

    # No-limit and pot-limit.
    straddle_sets_minimum: bool = True
    short_all_in_reopens: bool = False
    # A short all-in lowers the next minimum: a full raise over the last full bet is enough.
    raise_over_last_full_bet: bool = False
    antes_count_for_pot_limit: bool = True
    short_blinds_count_in_full: bool = False

    # Fixed limit. `max_bets` counts the big blind or first bet; None is no cap.
    max_bets: int | None = 4
    uncapped_heads_up: Literal["never", "river", "always"] = "never"
    short_raise: tuple[ShortRaise, ...] = ("half_bet",)
    # The betting round, from 1, at which the big bet starts, where it is not the game's own.
    big_bet_round: int | None = None

    # Stud.
    open_pair_big_bet: bool | None = None  # None: as the game has it
    showing_ties: tuple[Literal["seat", "suit"], ...] = ("seat",)
    bring_in: bool = True
    roll_your_own: bool = False
    face_up_fee: int | None = None

    # Other games.
    trips_beat_straight: bool = False
    draw_three_or_four_with_ace: bool = False
    kill_in_hands_only: bool = False
