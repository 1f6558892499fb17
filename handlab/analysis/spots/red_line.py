"""The red line taken apart: how the hands without a showdown ended, and what each way cost."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from handlab.analysis.filters.decision_filters import NONE
from handlab.analysis.filters.names import BY_CARDS, SPLIT
from handlab.analysis.intervals import mean_interval, ratio
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.fields import STREETS
from handlab.analysis.query.frames import StatTable, coded, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.records import Record
from handlab.analysis.spots import decisions as chosen
from handlab.analysis.spots.decisions import Filters
from handlab.analysis.spots.totals import beside
from handlab.analysis.views.games_played import GamesPlayed
from handlab.text.counts import count

SHOWDOWN = "showdown"
_RAISES = ["raise", "3-bet", "4-bet"]
# The ways in which a player's last decision ends their hand. The first that fits counts.
ENDINGS: dict[str, Filters] = {
    "folded at once (blinds)": {"action": "fold", "role": NONE},
    "raised, then folded": {"action": "fold", "role": "raiser"},
    "called, then folded": {"action": "fold", "role": ["caller", "limper"]},
    "folded to a bet": {"action": "fold", "facing": ["nothing", "bet"]},
    "folded to a raise": {"action": "fold", "facing": _RAISES},
    "bet, and all folded": {"action": "bet", "response": "fold"},
    "raised, and all folded": {"action": "raise", "response": "fold"},
}
# The others are for any street.
_FIRST_ROUND_ONLY, _LATER_ONLY = list(ENDINGS)[:3], list(ENDINGS)[3:5]
_UNOPPOSED = "won without a bet"
_EVERY_ENDING = [*ENDINGS, _UNOPPOSED, SHOWDOWN]
_KEYS = [*SPLIT, "street", "ending"]


class RedLine(StatTable):
    """A row for each street and way of ending, and last one for showdowns."""


def red_line(query: Query, *, pool: bool = True) -> RedLine:
    """The rows' `bb100` add up to the win rate. Without `pool`, the others' hands are not read."""
    games = GamesPlayed()

    def own_seats() -> Iterator[Rows]:
        for _, seats in query.walk():
            games.add(seats)
            yield seats

    sums = _totals(query, own_seats())
    on_cards = any(name in BY_CARDS for name, _ in query.steps)
    compared = pool and chosen.has_pool(query) and not on_cards and len(sums) > 0
    theirs = _totals(query, chosen.walk_pool(query)) if compared else sums.iloc[:0]
    # An ending that the player never has is a difference too.
    rows = frames.joined([sums[_KEYS], theirs[_KEYS]]).drop_duplicates()
    rows = rows.merge(sums[list(SPLIT)].drop_duplicates())
    rows = rows.sort_values(_KEYS, key=_places, ignore_index=True)

    ours, theirs = (_rates(rows, each) for each in (sums, theirs))
    table = rows.join(ours)
    table["pool_share"], table["pool_bb100"] = theirs["share"], theirs["bb100"]
    table["difference"] = ours["bb100"] - theirs["bb100"]
    margin = np.hypot(ours["bb100_high"] - ours["bb100"], theirs["bb100_high"] - theirs["bb100"])
    table["difference_low"] = table["difference"] - margin
    table["difference_high"] = table["difference"] + margin
    result = RedLine(chosen.with_leads(table, query, lambda row: _filters(query, row)))
    coverage = query.coverage()
    result.attrs["notes"] = [*coverage.notes()[:1], *games.notes()]
    if unrated := coverage.no_net + coverage.no_bb:
        note = f"That leaves out {count(unrated, 'hand')} with no known winner or no big blind."
        result.attrs["notes"].append(note)
    return result


def _totals(query: Query, walk: Iterable[Rows]) -> pd.DataFrame:
    def of_scan(seats: Rows) -> pd.DataFrame:
        seats = seats.keep(seats["net_bb"].notna())
        keys = {name: seats[name] for name in SPLIT} | _endings(query, seats)
        group, values = frames.grouped(keys)
        net = seats["net_bb"].to_numpy()
        amounts = {"hands": np.ones(len(net)), "net_bb": net, "squares": net**2}
        return pd.DataFrame(
            values | {name: np.bincount(group, each) for name, each in amounts.items()}
        )

    return frames.joined(map(of_scan, walk)).groupby(_KEYS, dropna=False).sum().reset_index()


def _endings(query: Query, seats: Rows) -> dict[str, frames.Column]:
    """The street of each seat's last decision, and the way in which it ended the hand."""
    every = seats.actions
    last = every.keep((every["action"] == "fold") | (every["response"] == "fold"))
    first_round = last["betting_round"].to_numpy() == 0
    applies = dict.fromkeys(_FIRST_ROUND_ONLY, first_round) | dict.fromkeys(
        _LATER_ONLY, ~first_round
    )
    fits = [
        chosen.passes(last, query, filters.items()) & applies.get(name, True)
        for name, filters in ENDINGS.items()
    ]
    ending = np.full(len(seats), _EVERY_ENDING.index(_UNOPPOSED))
    ending[last.parent_rows] = np.select(fits, range(len(fits)), _EVERY_ENDING.index(_UNOPPOSED))
    street = np.full(len(seats), -1)
    street[last.parent_rows] = last["street"].cat.set_categories(STREETS).cat.codes
    showdown = mask(seats["showdown"])
    ending[showdown], street[showdown] = _EVERY_ENDING.index(SHOWDOWN), -1
    return {"street": coded(street, STREETS), "ending": coded(ending, _EVERY_ENDING)}


def _places(values: frames.Column) -> frames.Column:
    order = {"street": STREETS, "ending": _EVERY_ENDING}.get(str(values.name))
    return values.map({word: place for place, word in enumerate(order)}) if order else values


def _rates(rows: pd.DataFrame, sums: pd.DataFrame) -> pd.DataFrame:
    """In a hundred of all the hands, so each hand of another row counts here as 0."""
    own = beside(rows, sums, _KEYS)[["hands", "net_bb", "squares"]].astype(float).fillna(0)
    every = beside(rows, sums.groupby(list(SPLIT))["hands"].sum().reset_index(), SPLIT)["hands"]
    low, high = mean_interval(every.astype(float), own["net_bb"], own["squares"])
    rates = {
        "hands": own["hands"].astype(int),
        "share": 100 * ratio(own["hands"], every),
        "net_bb": own["net_bb"],
        "bb100": 100 * ratio(own["net_bb"], every),
        "bb100_low": 100 * low,
        "bb100_high": 100 * high,
    }
    return pd.DataFrame(rates)


def _filters(query: Query, row: Record) -> Filters | None:
    """Beside the query's own filters on a decision, a second decision cannot be chosen."""
    if row["ending"] == SHOWDOWN:
        return {"reached": SHOWDOWN}
    if row["ending"] == _UNOPPOSED or chosen.about_decisions(query):
        return None
    return {"street": row["street"], **ENDINGS[row["ending"]]}
