"""The hero's tournament hands in the order of play, and what each run of them shows as a whole."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from handlab.analysis.query import frames
from handlab.store.snapshot import Snapshot

KEY = ("owner", "site", "tournament_id")
# The game, or the limit, of a tournament whose hands have several.
MIXED = "mixed"

_COLUMNS = (
    *(*KEY, "hand_key", "time", "line", "game", "limit", "table", "place", "rebuys"),
    *("dealt_in", "survivors", "table_chips", "level_stacks", "stack", "stack_after"),
)


def hand_log(snapshot: Snapshot) -> pd.DataFrame:
    """A row for each hand. `run` numbers its tournament, and `out` is the worst place taken in it.

    Counts are floats, since those of a hand that does not count are missing.
    """
    stored = snapshot.read("results", [*_COLUMNS, "standings"], ~pc.field("summary"))
    log = pd.DataFrame({name: frames.column(stored[name]) for name in _COLUMNS})
    log["level_stacks"] = log["level_stacks"].eq(True)

    standings = stored["standings"].combine_chunks()
    places = pd.DataFrame(
        {
            "hand": pc.list_parent_indices(standings).to_numpy(),
            "place": pc.struct_field(pc.list_flatten(standings), "place").to_numpy(),
        }
    )
    # iPoker repeats the hero's finish on every hand, also where someone else goes out.
    own_place = log["place"].where(log["stack_after"] > 0).to_numpy(float)
    places = places[places["place"] != own_place[places["hand"]]]
    log["out"] = places.groupby("hand")["place"].max().reindex(log.index).astype(float)
    log["out"] = log["out"].where(log["survivors"] < log["dealt_in"])

    log = log.drop_duplicates("hand_key").sort_values([*KEY, "time", "line", "hand_key"])
    log["run"] = log.groupby(list(KEY)).ngroup()
    return log.reset_index(drop=True)


def runs(log: pd.DataFrame) -> pd.DataFrame:
    """A row for each `run`, with its tournament's `KEY`."""
    each = log.groupby("run")
    before = each["stack_after"].shift()
    bought = (log["rebuys"] > 0) | (each["rebuys"].shift() > 0)
    fresh = log["stack"] == each["stack"].transform("first")
    marked = log.assign(
        # The hero's stack is not what the last hand left, so hands are missing in between.
        gap=(before > 0) & ((log["stack"] - before).abs() > 0) & ~bought,
        comeback=(before == 0) & fresh & log["time"].notna(),
    )
    found = marked.groupby("run").agg(
        **{name: (name, "first") for name in KEY},
        gaps=("gap", "sum"),
        comebacks=("comeback", "sum"),
        rebuys=("rebuys", "sum"),
        tables=("table", "nunique"),
        chip_totals=("table_chips", "nunique"),
        worst_place=("out", "max"),
    )
    for name in ("game", "limit"):
        found[name] = np.where(each[name].nunique() > 1, MIXED, each[name].first())
    first, last = (each.nth(end).set_index("run") for end in (0, -1))
    return found.assign(
        starts_level=first["level_stacks"],
        ends_out=last["stack_after"] == 0,
        ends_decided=last["survivors"] == 1,
    )
