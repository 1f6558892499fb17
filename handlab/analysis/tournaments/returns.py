"""The tournaments that a query chooses, each with its cost, its result and its chips."""

from dataclasses import replace

import numpy as np
import pandas as pd

from handlab.analysis.filters.names import spelled
from handlab.analysis.home.home_games import POKERNOW
from handlab.analysis.query.chain import Query
from handlab.analysis.query.fields import FIELDS
from handlab.analysis.query.frames import Column, Mask, StatTable, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.query.scope import SETTINGS, Scope
from handlab.analysis.tournaments.career import career
from handlab.analysis.tournaments.hand_log import KEY, MIXED
from handlab.analysis.views import results
from handlab.model.money import CHIPS
from handlab.text import spelling
from handlab.text.arguments import command
from handlab.text.counts import count

_COLUMNS = [
    *KEY, "time", "name", "currency", "buy_in", "prize_part", "bounty_part", "fee", "knockout",
    "entrants", "prize_pool", "entries", "rebuys", "cost", "place", "paid", "prize", "bounties",
    "winnings", "net", "ticket", "ticket_value", "format", "game", "limit", "stakes",
    "places_paid", "bounties_at_least", "winnings_at_least", "net_at_least",
    "buy_in_from_name",
]  # fmt: skip
_CHIP_SUMS = {
    "chips": "net",
    "ev_chips": "ev_net",
    "net_bb": "net_bb",
    "ev_net_bb": "ev_net_bb",
    "ev_bb_squares": "squares",
}
# The filters on what a tournament is, each with the column that it judges by, and that in words.
_OF_TOURNAMENTS = {
    **dict.fromkeys(("owner", "site", "kind", "currency", "tournament"), ("owner", "")),
    **dict.fromkeys(("tournament_name", "knockout"), ("owner", "")),
    **dict.fromkeys(("since", "until", "date", "weekday", "hour"), ("time", "start")),
    **dict.fromkeys(("stakes", "buy_in"), ("buy_in", "buy-in")),
    "game": ("game", "game"),
    "limit": ("limit", "limit"),
    "tournament_format": ("format", "format"),
    "field_size": ("entrants", "field"),
}
# These hold for each hand of a tournament that they choose, and save reading the others.
_ALSO_OF_HANDS = ("owner", "site", "tournament")
_WITH_SUMMARIES = ("pokerstars", "ggpoker", "winamax")


class TournamentList(StatTable):
    """A row for each tournament."""


class TournamentRows(Rows):
    """Tournaments in the guise of hands, so that they share the hands' filters and groups."""

    def __init__(self, table: pd.DataFrame, scope: Scope) -> None:
        self.scope = scope
        self.chosen = np.arange(len(table))
        self._table = table.reset_index(drop=True).assign(kind="tournament")

    def __getitem__(self, name: str) -> Column:
        return self._table[name] if name in self._table else FIELDS["hands"][name](self)

    def stored(self, name: str) -> Column:
        return self["own_currency" if name == "currency" else name]


def tournaments(query: Query) -> pd.DataFrame:
    """A row for each, in time order. A filter on play keeps those with such hands, and only those
    hands count.
    """
    scope = query.scope()
    every = career(scope).tournaments
    table, unjudged = _chosen(every[:0] if scope.subject.others else every, query)
    on_play = [step for step in query.steps if step[0] not in (*_OF_TOURNAMENTS, *SETTINGS)]
    on_play += [("player", scope.subject.name)] if scope.subject.name else []
    if on_play and (without_hands := int(table["tables"].isna().sum())):
        given = " ".join(spelled(*step) for step in on_play)
        unjudged.append(_could_not_judge(given, without_hands, "with no hands"))

    chips = _chips(query, len(table))
    table = table[_COLUMNS].merge(chips, how="inner" if on_play else "left", on=list(KEY))
    table["hands"] = table["hands"].fillna(0).astype("int64")
    found = TournamentList(table.infer_objects())
    if scope.subject.others:
        notes = ["Tournament results are known only for the owner, not for other players."]
    else:
        notes = [*accounted(table), *unjudged]
    found.attrs["notes"] = notes
    return found


def accounted(table: pd.DataFrame) -> list[str]:
    """How many tournaments these are, and what the money figures make of those not fully known."""
    if table.empty:
        return ["No tournaments of yours are among the chosen hands and summaries."]
    left_out, no_result = table["net_at_least"].isna(), table["prize"].isna()
    summed_up, at_home = table["site"].isin(_WITH_SUMMARIES), table["site"] == POKERNOW
    unknown = "with no known finish or prize"
    reasons = {
        f"{unknown}; import their summaries": no_result & summed_up,
        f"{unknown}; {command('worth')} takes a home game's buy-in": no_result & at_home,
        unknown: no_result & ~summed_up & ~at_home,
        "whose cost is not known": left_out & ~no_result,
    }
    notes = [f"{count(len(table), 'tournament')}."]
    for why, rows in reasons.items():
        if rows.any():
            won = _amounts(table[rows], "winnings_at_least")
            notes.append(f"Money and ROI leave out {rows.sum():,} {why}.")
            notes[-1] += f" They won at least {won}." if won else ""
    if partly := int((~left_out & table["net"].isna()).sum()):
        notes.append(
            f"In {count(partly, 'knockout')} the files do not tell every bounty won. What is known"
            " counts, so the true profit and ROI are at least those given."
        )
    if named := int(table["buy_in_from_name"].sum()):
        notes.append(f"The buy-in of {named:,} is read from the tournament's name.")
    if table["ticket"].notna().any():
        worth = _amounts(table, "ticket_value")
        notes.append("Tickets count as paid finishes, but not as winnings.")
        notes[-1] += f" Those with a known value are worth {worth}." if worth else ""
    return notes


def _amounts(table: pd.DataFrame, name: str) -> str:
    sums = table.groupby("currency")[name].sum()
    return " and ".join(spelling.amount(each, str(code)) for code, each in sums[sums > 0].items())


def _chosen(table: pd.DataFrame, query: Query) -> tuple[pd.DataFrame, list[str]]:
    """Those that pass the filters on what a tournament is, and notes on those that might."""
    steps = [step for step in query.steps if step[0] in _OF_TOURNAMENTS]
    unknown = [mask(table[_OF_TOURNAMENTS[name][0]].isna()) for name, _ in steps]
    wanted, possible = np.ones(len(table), bool), np.ones(len(table), bool)
    for (name, value), missing in zip(steps, unknown, strict=True):
        passing = _passing(table, query, name, value)
        wanted &= passing
        possible &= passing | missing
    notes = [
        _could_not_judge(spelled(name, value), n, f"whose {_OF_TOURNAMENTS[name][1]} is not known")
        for (name, value), missing in zip(steps, unknown, strict=True)
        if (n := int((possible & missing).sum()))
    ]
    return table[wanted], notes


def _passing(table: pd.DataFrame, query: Query, name: str, value: object) -> Mask:
    scope = query.scope()

    def passes(rows: pd.DataFrame) -> Mask:
        test = query.filter(name).test(value, scope)
        return mask(test(TournamentRows(rows, scope))) if len(rows) else np.zeros(0, bool)

    passing = passes(table)
    if name == "currency":
        # Every tournament is played in chips, whatever it is paid in.
        return passing | passes(table.assign(currency=CHIPS))
    if name in ("game", "limit"):
        hands = career(scope).hands
        mixed = hands[hands["tournament"].isin(table.index[table[name] == MIXED])]
        return passing | table.index.isin(mixed["tournament"][passes(mixed)])
    return passing


def _could_not_judge(given: str, number: int, why: str) -> str:
    return f"{given} could not judge {count(number, 'tournament')} {why}, and left them out."


def _chips(query: Query, tournaments: int) -> pd.DataFrame:
    """The hero's chips in each tournament. A sum is missing if any hand's figure is."""
    if not tournaments:
        none = {name: pd.Series(dtype=float) for name in ("hands", *_CHIP_SUMS)}
        return pd.DataFrame({name: pd.Series(dtype=object) for name in KEY} | none)
    # A tournament that is chosen by its date keeps the hands after midnight.
    steps = [s for s in query.steps if s[0] in _ALSO_OF_HANDS or s[0] not in _OF_TOURNAMENTS]
    of_hands = replace(query, steps=(*steps, ("kind", "tournament")))
    hands = results.columns(of_hands, (*KEY, "net", "ev_net", "net_bb", "ev_net_bb"))
    hands["squares"] = hands["ev_net_bb"] ** 2
    each = hands.groupby(list(KEY))[list(_CHIP_SUMS.values())]
    sums = each.sum().where(each.count().eq(each.size(), axis=0)).set_axis(list(_CHIP_SUMS), axis=1)
    sums.insert(0, "hands", each.size())
    return sums.reset_index()
