"""All that a store knows about its owners' tournaments, whatever the filters."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from handlab.analysis.query import frames
from handlab.analysis.query.frames import Column
from handlab.analysis.query.scan import Rows
from handlab.analysis.query.scope import Scope
from handlab.analysis.records import records
from handlab.analysis.tournaments import labels
from handlab.analysis.tournaments.entries import tournament_rows
from handlab.analysis.tournaments.hand_log import KEY, hand_log, runs
from handlab.analysis.tournaments.home_prizes import with_home_terms
from handlab.analysis.tournaments.payouts import payouts
from handlab.analysis.tournaments.stages import players_left, stages

_AMOUNTS = (
    *("buy_in", "prize_part", "bounty_part", "fee", "prize_pool", "cost", "prize", "bounties"),
    *("winnings", "net", "ticket_value", "winnings_at_least", "net_at_least", "bounties_at_least"),
)
_TYPES: dict[str, Any] = {
    **dict.fromkeys((*KEY, "name", "currency", "ticket", "format", "game", "limit"), object),
    **dict.fromkeys((*_AMOUNTS, "entrants", "place", "paid"), "float64"),
    **dict.fromkeys(("entries", "rebuys"), "int64"),
    **dict.fromkeys(("knockout", "only_a_ticket", "buy_in_from_name"), "bool"),
    "time": "datetime64[us, UTC]",
    "standings": object,
}
_COUNTS = dict.fromkeys(("entrants", "place", "paid", "places_paid"), "Int64")


class Career(NamedTuple):
    # A row for each tournament, in time order, in the scope's time zone and currency.
    # `payouts` has every prize from first place down, in `own_currency`, where all are known.
    tournaments: pd.DataFrame
    # A row for each of the heroes' hands, by `hand_key`. `tournament` is its row above, and
    # `everyone` says that the players dealt in are known to have been all who were left.
    hands: pd.DataFrame


def career(scope: Scope) -> Career:
    return scope.once(_gathered)


def of_tournament(hands: Rows, name: str) -> Column:
    """A column of `Career.tournaments`, for each hand. Missing for a hand of no such tournament."""
    table = career(hands.scope).tournaments
    keys = [hands[each] for each in KEY]
    numbers, first = frames.distinct(keys)
    wanted = pd.MultiIndex.from_arrays([each.take(first).astype(object) for each in keys])
    places = pd.MultiIndex.from_frame(table[list(KEY)]).get_indexer(wanted)
    values = table[name].astype("boolean" if name == "knockout" else table[name].dtype)
    if not pd.api.types.is_numeric_dtype(values):
        values = values.astype("category")
    return pd.Series(values.array.take(places[numbers], allow_fill=True))


def of_hand(hands: Rows, name: str) -> Column:
    """A column of `Career.hands`, for each hand. Missing outside tournaments."""
    known, wanted = career(hands.scope).hands, frames.mask(hands["kind"] == "tournament")
    places = np.full(len(hands), -1)
    if wanted.any():
        places[wanted] = known.index.get_indexer(pd.Index(hands.keep(wanted)["hand_key"]))
    return pd.Series(known[name].array.take(places, allow_fill=True))


def _gathered(scope: Scope) -> Career:
    log = hand_log(scope.snapshot)
    seen = runs(log)
    rows = tournament_rows(scope.snapshot.parts, records(seen))
    table = pd.DataFrame(list(rows), columns=list(_TYPES)).astype(_TYPES)
    table = table.sort_values(["time", *KEY], ignore_index=True)
    # Each run's row in the table.
    own = pd.MultiIndex.from_frame(table[list(KEY)]).get_indexer(
        pd.MultiIndex.from_frame(seen[list(KEY)])
    )
    table = table.join(seen.set_axis(own).drop(columns=[*KEY, "rebuys", "game", "limit"]))
    log["tournament"] = own[log["run"]]

    def by_hand(*names: str) -> pd.DataFrame:
        return table.loc[log["tournament"], list(names)].set_axis(log.index).infer_objects()

    spins = pd.Series(list(map(labels.is_spin, records(table))), dtype=bool)
    table["one_table"] = spins | (table["format"] == "sit-and-go")
    facts = by_hand(
        *("entrants", "entries", "place", "one_table"),
        *("comebacks", "chip_totals", "starts_level", "ends_decided"),
    )
    left = players_left(log, facts)
    _complete_from_hands(table, log[left["everyone"]], log)
    with_home_terms(table, scope)
    _label(table)

    paid = pd.DataFrame(payouts(table), columns=["fewest_paid", "most_paid", "payouts"])
    table = table.join(paid.astype({"fewest_paid": float, "most_paid": float}))
    table["places_paid"] = table["most_paid"].where(table["fewest_paid"] == table["most_paid"])
    table["many_tables"] = (table["entrants"] > labels.ONE_TABLE) | (
        table["format"] == "multi-table"
    )
    hands = log[["hand_key", "tournament", "game", "limit"]].assign(
        stage=stages(left, by_hand("fewest_paid", "most_paid", "many_tables")),
        players_left=left["most"].where(left["most"] == left["fewest"]).astype("Int32"),
        everyone=left["everyone"],
    )
    return Career(_converted(table.astype(_COUNTS), scope), hands.set_index("hand_key"))


def _complete_from_hands(table: pd.DataFrame, whole: pd.DataFrame, log: pd.DataFrame) -> None:
    """Hands that held the `whole` field show its size at the start, and the place at the end."""
    each = log.groupby("run")
    first, last = (whole[whole.index.isin(each.nth(end).index)] for end in (0, -1))
    entrants = first["dealt_in"].where(first["level_stacks"])
    went_alone = (last["stack_after"] == 0) & (last["survivors"] == last["dealt_in"] - 1)
    won = (last["stack_after"] > 0) & (last["survivors"] == 1)
    place = last["dealt_in"].where(went_alone).mask(won, 1)
    table["entrants"] = table["entrants"].fillna(entrants.set_axis(first["tournament"]))
    table["place"] = table["place"].fillna(place.set_axis(last["tournament"]))


def _label(table: pd.DataFrame) -> None:
    table["format"] = pd.Series(list(map(labels.format_of, records(table))), dtype=object)
    rows = records(table.astype({"entrants": "Int64"}))
    table["name"] = [row["name"] or labels.described(row) for row in rows]
    # Winamax writes "Kill The Fish" and "KILL THE FISH" for one event.
    table["shared_name"] = table["name"].groupby(table["name"].map(str.casefold)).transform("max")
    # As the hands' `stakes` spell it.
    table["stakes"] = [price and f"{price} buy-in" for price in map(labels.price_of, rows)]


def _converted(table: pd.DataFrame, scope: Scope) -> pd.DataFrame:
    table["time"] = table["time"].dt.tz_convert(scope.zone)
    table["own_currency"] = table["currency"]
    for code, worth in scope.rates.worth.items():
        own = table["own_currency"] == code
        table.loc[own, list(_AMOUNTS)] = (table.loc[own, list(_AMOUNTS)] * worth).round(8)
        table.loc[own, "currency"] = scope.rates.to
    return table
