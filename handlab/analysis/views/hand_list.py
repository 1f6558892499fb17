"""A sorted page of hands. One walk finds its rows, and only those are then read in full."""

from contextlib import closing

import numpy as np
import pandas as pd

from handlab.analysis.filters.values import choice
from handlab.analysis.query import frames
from handlab.analysis.query.ahead import ahead
from handlab.analysis.query.chain import Chosen, Query
from handlab.analysis.query.scan import EVERYONE, Rows
from handlab.model.problem import HandlabError
from handlab.store.snapshot import Snapshot

_OF_THE_HAND = (
    *("hand_key", "hand_id", "owner", "site", "time", "game", "limit", "kind", "currency"),
    *("stakes", "big_blind", "board", "pot", "pot_bb", "rake", "verdict", "file", "line"),
)
_OF_THE_SEAT = (
    *("player", "position", "cards", "betting_line", "net", "net_bb", "ev_net"),
    *("stack", "effective_bb", "all_in", "showdown"),
)
# The columns that each order goes by, and whether they rise. Big blinds compare across stakes.
_SORTS = {
    "time": ((), False),
    "latest": ((), False),
    "won": (("net_bb", "net"), False),
    "lost": (("net_bb", "net"), True),
    "pot": (("pot_bb", "pot"), False),
}
# Where a row is: its scan, and its places there. A hand without the subject has the seat -1.
_PLACE = ["scan", "hand", "seat"]


def hand_list(query: Query, sort: str, limit: int | None, offset: int = 0) -> pd.DataFrame:
    sort = choice("order", sort, _SORTS)
    if offset < 0 or (limit or 0) < 0:
        raise HandlabError("limit and offset cannot be negative")
    end = None if limit is None else offset + limit

    def candidates(chosen: Chosen) -> tuple[int, pd.DataFrame]:
        hands, seats = chosen
        unseated = hands.keep(~hands.having(seats) & (not query.chooses_seats))
        best = [
            _best(rows, sort, end) for rows in ((seats, unseated) if len(unseated) else [seats])
        ]
        return len(seats) + len(unseated), frames.joined(best)

    snapshots: list[Snapshot] = []
    found, total = [], 0
    for (hands, _), (count, best) in query.walk_with(candidates):
        total += count
        found.append(best.assign(scan=len(snapshots)))
        snapshots.append(hands.scan.snapshot)
    page = _sorted(frames.joined(found), sort).iloc[offset:end]
    if sort == "time":
        page = page.sort_values(["time", *_PLACE], na_position="first" if end else "last")

    def in_full(number: int) -> pd.DataFrame:
        with closing(scope.scan(snapshots[number])) as scan:
            return _in_full(scan.hands(), page[page["scan"] == number]).assign(scan=number)

    scope = query.scope()
    pieces = ahead(in_full, page["scan"].unique().tolist() or [0])
    table = page[_PLACE].merge(frames.joined(pieces), "left", _PLACE).drop(columns=_PLACE)
    table.attrs["total"] = total
    return query.noted(table)


def _best(rows: Rows, sort: str, most: int | None) -> pd.DataFrame:
    """The places and sort keys of the hands or seats that may be among the first `most`."""
    by, rising = _SORTS[sort]
    keys = [name for name in (*by, "time") if name in rows.names()]
    if most and len(rows) > most and keys[0] == (*by, "time")[0]:
        if by:
            rank = np.nan_to_num(rows[by[0]].to_numpy() * (1 if rising else -1), nan=np.inf)
        else:
            # A missing time is the least of all numbers.
            rank = ~frames.utc(rows["time"]).view(np.int64)
        rows = rows.keep(rank <= np.partition(rank, most - 1)[most - 1])
    frame = rows.frame(keys).reindex(columns=[*by, "time"])
    if rows.parent is None:
        return frame.assign(hand=rows.chosen, seat=-1)
    return frame.assign(hand=rows.parent.chosen[rows.parent_rows], seat=rows.chosen)


def _sorted(rows: pd.DataFrame, sort: str) -> pd.DataFrame:
    """Missing values come last, so that hands with no time do not crowd out last night's."""
    by, rising = _SORTS[sort]
    ties = ["time", *_PLACE]
    return rows.sort_values([*by, *ties], ascending=[rising] * len(by) + [bool(by)] * len(ties))


def _in_full(every_hand: Rows, places: pd.DataFrame) -> pd.DataFrame:
    hands = every_hand.keep(np.isin(every_hand.chosen, places["hand"]))
    seats = hands.seats.keep(np.isin(hands.seats.chosen, places["seat"]))
    of_seats = seats.frame(_OF_THE_SEAT).astype({"all_in": "boolean", "showdown": "boolean"})
    of_seats = of_seats.assign(seat=seats.chosen, **_shown(hands, seats))
    of_hands = hands.frame(_OF_THE_HAND).assign(hand=hands.chosen)
    return places[["hand", "seat"]].merge(of_hands, on="hand").merge(of_seats, "left", "seat")


def _shown(hands: Rows, seats: Rows) -> dict[str, "pd.Series[str]"]:
    """For each seat, the others at the showdown whose cards are known, parted by " / "."""
    everyone = hands.seats_of(EVERYONE)
    shown = everyone.keep(everyone["showdown"])
    shown = shown.keep(shown["cards"].notna())
    by_hand: dict[int, list[tuple[int, str, str]]] = {}
    rows = zip(shown.chosen, shown["player"], shown["cards"], strict=True)
    for hand, row in zip(shown.parent_rows, rows, strict=True):
        by_hand.setdefault(hand, []).append(row)
    names, cards = [], []
    for hand, own in zip(seats.parent_rows, seats.chosen, strict=True):
        others = {name: held for seat, name, held in by_hand.get(hand, ()) if seat != own}
        names.append(" / ".join(others) or None)
        cards.append(" / ".join(others.values()) or None)
    return {
        "shown_by": pd.Series(names, dtype="string"),
        "shown_cards": pd.Series(cards, dtype="string"),
    }
