"""Frames with a row for each hand, seat, action, pot or chance."""

from collections.abc import Callable, Collection, Iterable

import numpy as np
import pandas as pd

from handlab.analysis.filters import groups
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Chosen, Query
from handlab.analysis.query.fields import FIELDS
from handlab.analysis.query.scan import EVERYONE, Rows, counted
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.stats.chances import Counter
from handlab.store.tables import SCHEMAS

_RESULT = (
    *("hand_key", "owner", "kind", "currency", "time"),
    *("net", "net_bb", "ev_net", "ev_net_bb", "showdown"),
)
_WHEN = "(when)"


def table(query: Query, name: str) -> pd.DataFrame:
    """Every player's rows of a stored table, for the chosen hands."""

    def rows(chosen: Chosen) -> pd.DataFrame:
        hands = query.hands_of(chosen)
        if name == "hands":
            return _frame(hands, SCHEMAS[name].names)
        if name == "pots":
            return _frame(hands.pots, SCHEMAS[name].names)
        seats = hands.seats_of(EVERYONE)
        found = seats if name == "seats" else seats.actions
        # The store keeps the heroes' rows apart from the others'.
        hand = seats.parent_rows if name == "seats" else seats.parent_rows[found.parent_rows]
        order = np.lexsort((found["seat" if name == "seats" else "step"], hand))
        return _frame(found, SCHEMAS[name].names).take(order)

    return _gather(query, rows)


def keys(query: Query) -> list[str]:
    def rows(chosen: Chosen) -> pd.DataFrame:
        hands = query.hands_of(chosen)
        return _frame(hands.keep(counted(hands)), ["hand_key"])

    return _gather(query, rows)["hand_key"].tolist()


def results(query: Query, more: Iterable[str]) -> pd.DataFrame:
    names = [*_RESULT, *more]
    return _gather(query, lambda chosen: _frame(chosen.seats, names), names)


def columns(query: Query, names: Iterable[str]) -> pd.DataFrame:
    """Like `results`, with only these columns."""
    wanted = list(names)
    return _gather(query, lambda chosen: _frame(chosen.seats, wanted))


def decisions(query: Query, more: Collection[str]) -> pd.DataFrame:
    names = [*SCHEMAS["actions"].names, *more]
    return _gather(query, lambda chosen: _frame(chosen.seats.actions, names), more)


def chosen_decisions(query: Query, more: Collection[str]) -> pd.DataFrame:
    """Those of `decisions` that pass the filters on a decision."""
    stored = SCHEMAS["actions"].names
    names, of_hands = [*stored, *more], set(more).difference(stored, FIELDS["actions"])
    found = _gather(query, lambda chosen: _frame(chosen.seats.decisions, names), of_hands)
    # The cautions are for results of whole hands.
    found.attrs["notes"] = [note for note in found.attrs["notes"] if note not in query.cautions()]
    return found


def chances(query: Query, stat: Stat, more: Iterable[str]) -> pd.DataFrame:
    names = ["hand_key", "hand_id", "player", *more]

    def rows(chosen: Chosen) -> pd.DataFrame:
        found = Counter(chosen.seats, [stat]).chances(stat)
        if stat.once:
            found = found.only(np.argsort(found.seats))
        if stat.rows == "actions":
            frame = _frame(chosen.seats.actions, [*names, "street", "action", "step", "line"])
            frame = frame.take(found.actions)
        else:
            frame = _frame(chosen.seats, names).take(found.seats)
        frame.insert(3, "hit", found.hits)
        return frame

    return _gather(query, rows, names)


def _frame(rows: Rows, names: Collection[str]) -> pd.DataFrame:
    """A stored column goes by its own name, even where a group has the same."""
    rows.load(names)
    own = set(rows.names())
    found = {name: rows[name if name in own else groups.source(name)] for name in names}
    found[_WHEN] = rows["time"]
    return pd.DataFrame({name: frames.plain(each) for name, each in found.items()}, copy=False)


def _gather(
    query: Query, rows: Callable[[Chosen], pd.DataFrame], names: Iterable[str] = ()
) -> pd.DataFrame:
    """In time order, then that of the import; hands with no time come last."""
    frame = frames.joined(map(rows, query.walk()))
    if not frame[_WHEN].is_monotonic_increasing:
        frame = frame.sort_values(_WHEN, kind="stable", ignore_index=True)
    return query.noted(frame.drop(columns=_WHEN), *groups.cautions(names))
