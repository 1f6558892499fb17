"""A judged decision in sentences, for the replayer and for lessons."""

from handlab.analysis.records import Record
from handlab.coaching.pushfold.prizes import spell_prize
from handlab.coaching.pushfold.review import Ruling
from handlab.games.ranges import hand_class
from handlab.strategy.equilibrium import DEEP
from handlab.text import spelling

_DOING = {"shove": "Shoving", "call": "Calling", "fold": "Folding"}


def play(row: Record, column: str) -> str:
    """A row's `action` or `best` as "shove", "call" or "fold"."""
    return str("fold" if row[column] == "fold" else row["decision"])


def spot(row: Record) -> str:
    """Such as "BB against BTN and SB"."""
    against = " and ".join(row["all_in"])
    return f"{row['position']} against {against}" if against else f"{row['position']} first in"


def range_in_words(row: Record) -> str:
    return (
        f"At {spelling.big_blinds(row['effective_bb'])}, {spot(row)} {row['decision']}s"
        f" {row['percent']:.1f}% of hands."
    )


def verdict(row: Record) -> str:
    hand, gain = hand_class(row["cards"].split()), row["gain_bb"]
    doing = _DOING[row["decision"]]
    if abs(gain) <= row["error_bb"]:
        return f"{doing} {hand} is too close to folding to tell them apart."
    worth = f"{doing} {hand} {'gains' if gain > 0 else 'loses'} {abs(gain):,.2f} bb against folding"
    if not row["mistake"]:
        return f"{worth}, so the {play(row, 'action')} was right."
    prize = f" of {spell_prize(row['lost_prize'], row['currency'])}" if row["lost_prize"] else ""
    return f"{worth}, so the {play(row, 'action')} was a mistake{prize}."


def answer(row: Record) -> str:
    """For a lesson on a mistake."""
    return f"The better play is to {play(row, 'best')}, by {row['lost_bb']:,.2f} bb."


def model(ruling: Ruling) -> str:
    """What the figures count, and what they leave out."""
    at_stake = ruling.asked.at_stake
    paid = ", ".join(f"{each:,.6g}" for each in at_stake.prizes if each)
    how = (
        f"By ICM, with prizes of {paid}" if paid else f"Chips are the measure {at_stake.why_chips}"
    )
    bounties = " Bounties are not counted." * at_stake.knockout
    faced = ruling.row["deepest_faced_bb"] or 0
    deep = f" Facing an all-in for {faced:,.0f} bb, that is far from real play." * (faced > DEEP)
    assumed = "It assumes that everyone folds or goes all-in, and does so perfectly."
    return f"{how}.{bounties} {assumed}{deep}"
