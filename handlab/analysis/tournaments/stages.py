"""How many players were left at each hand, and so the stage of its tournament.

No room prints that number. It is pinned between two bounds by the places that players take, and
it is exact once the hero's table is known to hold all the chips.
"""

import numpy as np
import pandas as pd

from handlab.analysis.query.frames import Column

# The bubble is one place, or in a large field this share of the places that are paid.
_BUBBLE_SHARE = 0.1


def players_left(log: pd.DataFrame, facts: pd.DataFrame) -> pd.DataFrame:
    """For each hand of the `hand_log`, with its tournament's `facts` in the same row.

    Before the hand, from `fewest` to `most` players were left. The `last_table` was the only one,
    and it dealt `everyone` in.
    """
    run, dealt_in, chips = log["run"], log["dealt_in"], log["table_chips"]
    # A summary's place belongs to the last hand only if the hands tell of every entry.
    is_exit = (run != run.shift(-1)) & (facts["comebacks"] + 1 >= facts["entries"])
    went_out = is_exit & ((log["stack_after"] == 0) | (log["survivors"] == 1))
    out = log["out"].fillna(facts["place"].where(went_out))

    played_out = facts["starts_level"] & facts["ends_decided"] & (facts["chip_totals"] == 1)
    played_out &= ~(facts["place"] > dealt_in.groupby(run).transform("max"))
    proven = (out <= dealt_in) | (facts["entrants"] <= dealt_in) | facts["one_table"] | played_out
    all_chips = chips.where(proven).groupby(run).transform("max")
    last_table = (proven | (chips == all_chips)).groupby(run).cummax()
    # A player who has just been moved, or is away in a home game, may not be dealt in.
    everyone = last_table & (chips >= chips.where(last_table).groupby(run).cummax())
    # One who never comes back takes chips out of play. A finish then shows what all the rest are.
    everyone |= last_table & (chips == chips.where(out == dealt_in).groupby(run).transform("min"))

    others = (chips < all_chips) & ~everyone
    at_least = pd.concat([out, dealt_in + others, facts["place"]], axis=1).max(axis=1).fillna(2)
    fewest = at_least[::-1].groupby(run).cummax()[::-1]
    # A hand's own finishes do not limit it, or the hands in which the hero went out would be
    # the ones with a known stage.
    after = out - (dealt_in - log["survivors"])
    at_most = pd.concat([after.groupby(run).shift(), dealt_in.where(everyone)], axis=1).min(axis=1)
    most = at_most.fillna(facts["entrants"]).fillna(np.inf).groupby(run).cummin()
    return pd.DataFrame(
        {
            "fewest": fewest.mask(everyone, dealt_in),
            # Late entries can break the bounds.
            "most": most.where(most >= fewest, np.inf).mask(everyone, dealt_in),
            "last_table": last_table,
            "everyone": everyone,
        }
    )


def stages(left: pd.DataFrame, facts: pd.DataFrame) -> Column:
    """The first of the conditions below that is known to hold. Missing where none is."""
    fewest, most = left["fewest"], left["most"]
    surely_paid, maybe_paid = facts["fewest_paid"], facts["most_paid"]

    def bubble_from(paid: Column) -> Column:
        return paid + (paid * _BUBBLE_SHARE).clip(lower=1)

    known = {
        "heads-up": most == 2,
        "bubble": (fewest > maybe_paid) & (most <= bubble_from(surely_paid)),
        "final-table": left["last_table"] & facts["many_tables"],
        "in-the-money": most <= surely_paid,
        "early": fewest > bubble_from(maybe_paid),
    }
    codes = np.select(list(known.values()), list(range(len(known))), -1)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(list(known))), left.index)
