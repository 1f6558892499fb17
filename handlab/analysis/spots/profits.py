"""Each action in a spot: how often it is chosen, and what it earns against folding."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handlab.analysis.filters.decision_filters import ACTIONS
from handlab.analysis.filters.names import BY_CARDS, SPLIT
from handlab.analysis.intervals import Floats, ratio
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Column, Mask, StatTable, mask
from handlab.analysis.query.scan import Rows
from handlab.analysis.records import Record, records
from handlab.analysis.spots import decisions as chosen
from handlab.analysis.spots.decisions import row_filters
from handlab.analysis.spots.situation import is_aggressive
from handlab.analysis.spots.totals import ScanSums, Totals, add_up, beside, mean
from handlab.analysis.views.games_played import GamesPlayed
from handlab.text.arguments import argument
from handlab.text.counts import count

# Filters and groups that say what was done or came of it, rather than what the spot was.
_OF_THE_ACTION = ("action", "bet_size", "response")
# Of an opponent whose cards are known, these would be figures of showdowns, not of the action.
_SELECTED_BY_SHOWDOWNS = ("profit", "folds", "frequency", "chances")
_MEANING = (
    "Profit is in big blinds a decision, against folding: the stack at the end of the hand less"
    " the stack just before. Above 0 beats folding; another action may still win more."
)
_NO_PROFIT = (
    "Opponents who are grouped or chosen by their cards get no profit: most rooms show only the"
    " hands that reached a showdown, and never a bluff that worked."
)


class Spots(StatTable):
    """A row for each action and group.

    `attrs["by"]` names the groups, and `attrs["totals"]` has each action over all of them.
    """


def spots(query: Query, by: str | Sequence[str] | None = None, *, pool: bool = True) -> Spots:
    """Without `pool`, its frequency is left missing, and the others' hands are not read."""
    query, names = chosen.at_decision(query), chosen.decision_groups(by)
    used = [*names, *(name for name, _ in query.steps)]
    by_cards = any(name in BY_CARDS for name in used)
    shown_only = by_cards and query.scope().subject.others
    tally = _Tally(query, names, shown_only)
    sums = tally.actions.frame()
    table = pd.concat([sums[tally.actions.names], _figures(tally, sums)], axis=1)
    if pool and chosen.has_pool(query) and not by_cards and len(sums):
        table[["pool_frequency", "pool_chances"]] = _of_the_pool(query, names, sums)
    if shown_only:
        hidden = [
            name for name in table.columns if any(word in name for word in _SELECTED_BY_SHOWDOWNS)
        ]
        table[hidden] = np.nan
    table = table.astype({"chances": "Int64", "pool_chances": "Int64"})

    result = Spots(
        chosen.with_leads(table, query, lambda row: row_filters(row, [*names, "action"]))
    )
    result.attrs["by"] = [name for name in names if name != "action"]
    result.attrs["totals"] = [] if shown_only else _totals(query, tally.overall.frame())
    result.attrs["notes"] = _notes(query, tally, sums, used, shown_only)
    return result


def could_take(decisions: Rows) -> dict[str, Mask]:
    """For each action, the decisions at which it was one of the choices."""
    owes = decisions["to_call"].to_numpy() > 0
    has_blind_in = (decisions["betting_round"] == 0) & (decisions["blind"] > 0)
    is_bet_in, can_raise = owes | mask(has_blind_in), mask(decisions["can_raise"])
    legal = {
        "fold": owes,
        "check": ~owes,
        "call": owes,
        "bet": can_raise & ~is_bet_in,
        "raise": can_raise & is_bet_in,
    }
    return {name: each | mask(decisions["action"] == name) for name, each in legal.items()}


class _Tally:
    """The subject's totals, from one walk."""

    def __init__(self, query: Query, names: Sequence[str], shown_only: bool) -> None:
        keys = [*SPLIT, *names]
        self.actions = Totals([*keys, "action"])
        self.groups = Totals(keys)
        self.overall = Totals([*SPLIT, "action"]) if names else self.actions
        self.spots = Totals([name for name in keys if name not in _OF_THE_ACTION])
        self.any_cards = Totals([name for name in self.actions.names if name not in BY_CARDS])
        self.games = GamesPlayed()
        self._first_rounds: list[int] = []

        on_cards = [step for step in query.steps if shown_only and step[0] in BY_CARDS]
        on_action = [step for step in query.steps if step[0] in _OF_THE_ACTION]
        self.walked = chosen.without(query, [name for name, _ in (*on_cards, *on_action)])

        def pieces(seats: Rows) -> Iterator[ScanSums]:
            every = seats.decisions
            yield self.spots.piece(every, could_take(every))
            taken = every.keep(chosen.passes(every, query, on_action))
            yield self.any_cards.piece(taken, {"seen": taken["cards_seen"]})
            yield from self._of_taken(taken.keep(chosen.passes(taken, query, on_cards)))

        add_up(self.walked, pieces)
        self.first_round = min(self._first_rounds, default=None)

    def _of_taken(self, taken: Rows) -> Iterator[ScanSums]:
        profit, adjusted = taken["profit_bb"], taken["ev_profit_bb"]
        amounts: dict[str, ArrayLike] = {
            "ev_profit": adjusted.where(profit.notna()),
            "no_ev": profit.notna() & adjusted.isna(),
            "invested": ratio(taken["invested"], taken["bb"]) * profit.notna(),
            "bets": is_aggressive(taken),
            "folds": mask(taken["response"] == "fold"),
            "break_even": taken["break_even"],
            "sized": taken["break_even"].notna(),
        }
        yield self.actions.piece(taken, amounts, profit)
        yield self.groups.piece(taken, profit=profit)
        if self.overall is not self.actions:
            yield self.overall.piece(taken, amounts, profit)
        if len(taken):
            self.games.add(taken)
            self._first_rounds.append(int(taken["betting_round"].min()))


def _figures(tally: _Tally, sums: pd.DataFrame) -> pd.DataFrame:
    group, spot, any_cards = (
        beside(sums, each.frame(), each.names)
        for each in (tally.groups, tally.spots, tally.any_cards)
    )
    chances = _chances(spot, sums["action"])
    of_cards = [name for name in tally.actions.names if name in BY_CARDS]
    in_range = sums["decisions"].where(sums[of_cards].notna().all(axis=1) & bool(of_cards))
    figures = {
        "decisions": sums["decisions"],
        "share": 100 * ratio(sums["decisions"], group["decisions"]),
        "frequency": 100 * ratio(sums["decisions"], chances),
        "chances": chances,
        "pool_frequency": np.nan,
        "pool_chances": np.nan,
        **_earnings(sums),
        "seen": 100 * ratio(any_cards["seen"], any_cards["decisions"]),
        "range_share": 100 * ratio(in_range, any_cards["seen"]),
        "invested_bb": ratio(sums["invested"], sums["priced"]),
        **mean(group, "group_profit_bb"),
    }
    return pd.DataFrame(figures, sums.index)


def _earnings(sums: pd.DataFrame) -> dict[str, Floats]:
    return {
        **mean(sums, "profit_bb"),
        "ev_profit_bb": ratio(sums["ev_profit"].where(sums["no_ev"] == 0), sums["priced"]),
        "folds": 100 * ratio(sums["folds"], sums["bets"]),
        "break_even": ratio(sums["break_even"], sums["sized"]),
    }


def _totals(query: Query, sums: pd.DataFrame) -> list[Record]:
    table = sums[[*SPLIT, "action", "decisions"]].assign(**_earnings(sums))
    return records(chosen.with_leads(table, query, lambda row: {"action": row["action"]}))


def _chances(spot: pd.DataFrame, action: Column) -> Column:
    """Of each row's spot, the chances at its own action."""
    column = action.map(ACTIONS.index).to_numpy(int)
    return pd.Series(spot[list(ACTIONS)].to_numpy(float)[np.arange(len(spot)), column], spot.index)


def _of_the_pool(query: Query, names: Sequence[str], rows: pd.DataFrame) -> pd.DataFrame:
    keys = [name for name in (*SPLIT, *names) if name not in ("player", "player_type")]
    actions = Totals([*keys, "action"])
    spots = Totals([name for name in keys if name not in _OF_THE_ACTION])
    on_action = [step for step in query.steps if step[0] in _OF_THE_ACTION]
    subject = query.scope().subject

    def pieces(seats: Rows) -> Iterator[ScanSums]:
        every = chosen.others(seats, subject).decisions
        yield spots.piece(every, could_take(every))
        yield actions.piece(every.keep(chosen.passes(every, query, on_action)))

    add_up(chosen.pool_of(chosen.without(query, _OF_THE_ACTION)), pieces)
    taken, spot = (beside(rows, each.frame(), each.names) for each in (actions, spots))
    chances = _chances(spot, rows["action"]).fillna(0)
    frequency = 100 * ratio(taken["decisions"].astype(float).fillna(0), chances)
    return pd.DataFrame({"pool_frequency": frequency, "pool_chances": chances})


def _notes(
    query: Query, tally: _Tally, sums: pd.DataFrame, used: Sequence[str], shown_only: bool
) -> list[str]:
    if tally.first_round is None:
        return [query.coverage().emptied_by or "The chosen hands have no decisions."]
    total, unpriced = sums["decisions"].sum(), int((sums["decisions"] - sums["priced"]).sum())
    notes = [f"{count(total, 'decision')} counted.", *chosen.coverage_notes(tally.walked)]
    if "game" not in tally.groups.names:
        notes += tally.games.notes()
    if shown_only:
        return [*notes, f"{chosen.seen_note(tally.any_cards.frame())} {_NO_PROFIT}"]
    notes.append(_MEANING)
    if unpriced:
        notes.append(f"Profit leaves out {unpriced:,} with no known winner or no big blind.")
    if (sums["kind"] == "tournament").any():
        notes.append("In tournaments it counts chips, not prize money.")
    if later := chosen.hindsight(used, tally.first_round):
        notes.append(
            f"Caution: {', '.join(map(argument, later))} can depend on what happened after the"
            " decision. Where it does, the profit is no fair measure of the action."
        )
    return notes
