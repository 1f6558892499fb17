"""All that a report needs from the store, read in one walk and cut into its parts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from handlab.analysis.filters import groups
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.intervals import Floats, ratio
from handlab.analysis.query.frames import Column, Mask, distinct, mask
from handlab.analysis.query.scan import POOL, Rows
from handlab.analysis.query.selection import Selection
from handlab.analysis.stats import tally
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.views import rake
from handlab.model.money import CHIPS

Key = tuple[str, str, str]

LIST_LENGTH = 10
# More hands than this never fit in a page.
_LATEST = 2000
_ENTERED, _FOLDED = "entered", "folded"

# The report's tables are sums over these finer groups. They are few, since each takes a pass
# over every stat.
_GROUPINGS = (
    ("game", "position", "pot_type"),
    ("stakes", "effective_stack"),
    ("month", "date", "session"),
    ("game", "cards"),
)
_RESULTS = ("time", "session", "net", "net_bb", "ev_net", "ev_net_bb", "showdown")
LISTED = (
    *("hand_key", "hand_id", "time", "game", "stakes", "position", "cards", "board", "player"),
    *("pot", "pot_bb", "net", "net_bb", "all_in_equity", "line"),
)
_COUNTED = ("site", "game", "player", "hero", "simulated", "time_assumed")


def _size(seats: Rows, money: str, blinds: str) -> Column:
    """Money at a cash table. Chips are worth less as the blinds rise, so those go by big blinds."""
    return seats[money].mask((seats["currency"] == CHIPS) & seats[blinds].notna(), seats[blinds])


def _contested(seats: Rows) -> Column:
    """A big pot that the player left early is not theirs to review."""
    return seats["showdown"] | (seats["won"] > 0) | (4 * seats["put_in"] >= seats["pot"])


# Each list of notable hands, with a score for each hand. It lists the highest scores above 0.
NOTABLE: dict[str, Callable[[Rows], Column]] = {
    "Biggest pots": lambda s: _size(s, "pot", "pot_bb").where(mask(_contested(s))),
    "Biggest wins": lambda s: _size(s, "net", "net_bb"),
    "Biggest losses": lambda s: -_size(s, "net", "net_bb"),
    "Biggest folds": lambda s: (
        -_size(s, "net", "net_bb").mask(s["showdown"] | s["last_round"].eq(0))
    ),
    "Unluckiest all-ins": lambda s: (
        _size(s, "ev_net", "ev_net_bb") - _size(s, "net", "net_bb")
    ).where(s["all_in_equity"].notna()),
}


@dataclass
class Part:
    """The hands of one owner, kind and currency."""

    owner: str
    kind: str
    currency: str
    # Of many players taken as one.
    pool: bool
    # For each of `_GROUPINGS`.
    sums: list[pd.DataFrame]
    # A row for each hand, in time order. Empty for a pool, whose results only add up to the rake.
    results: pd.DataFrame
    players: pd.DataFrame
    notable: dict[str, pd.DataFrame]
    # The latest hands that the player entered, and that they folded at once, the oldest first.
    entered: pd.DataFrame
    folded: pd.DataFrame
    bet_sizes: dict[str, Floats]
    # For each of `_COUNTED`, how often each value occurs.
    counts: dict[str, Counter[object]]
    hands: int
    hands_entered: int

    def stats(self, *by: str, stats: Iterable[str] = ()) -> pd.DataFrame:
        """As `Selection.stats` gives them with intervals, and with the rake and fees paid."""
        grouping = next(each for each in _GROUPINGS if set(by) <= set(each))
        fine = self.sums[_GROUPINGS.index(grouping)]
        counts = fine.drop(columns=[*grouping, *SPLIT])
        sums = counts.groupby([fine[name] for name in ("owner", *by)], dropna=False).sum()
        sums = groups.in_order(sums.copy().reset_index(), by or ["owner"])
        columns = {name: sums[name] for name in (*by, "weighted", "fees")} | tally.money_rates(sums)
        for id in stats:
            columns |= tally.stat_rates(sums, STATS[id], intervals=True)
        return pd.DataFrame(columns)

    def sessions(self) -> pd.DataFrame:
        """Each session's results, with its start and its length in minutes."""
        spans = self.results.groupby("session")["time"].agg(start="min", end="max")
        table = self.stats("session").merge(spans, on="session")
        minutes = (table["end"] - table["start"]).dt.total_seconds() / 60
        return table.assign(minutes=minutes, hands_per_hour=ratio(60 * table["hands"], minutes))


@dataclass
class _Pile:
    """What one part has gathered so far, scan by scan."""

    results: list[pd.DataFrame] = field(default_factory=list)
    best: dict[str, list[pd.DataFrame]] = field(default_factory=lambda: defaultdict(list))
    bets: list[pd.DataFrame] = field(default_factory=list)
    counts: dict[str, Counter[object]] = field(default_factory=lambda: defaultdict(Counter))
    hands: int = 0
    hands_entered: int = 0

    def add(self, seats: Rows, pool: bool) -> None:
        self.bets.append(bets(seats))
        if pool:
            # A pool has several seats in a hand. Lists show that of the biggest winner.
            winners = seats["net"].fillna(0).groupby(seats.parent_rows).idxmax()
            seats = seats.keep(np.isin(np.arange(len(seats)), winners))
        else:
            self.results.append(seats.frame(_RESULTS))
        self.hands += len(seats)
        for name in _COUNTED:
            self.counts[name] += Counter(seats[name].value_counts().to_dict())
        for title, score in list(NOTABLE.items())[: 1 if pool else None]:
            self._keep_best(title, seats, score(seats), LIST_LENGTH)
        entered = np.ones(len(seats), bool) if pool else _entered(seats)
        self.hands_entered += int(entered.sum())
        lateness = (seats["time"] - pd.Timestamp(0, tz="UTC")).dt.total_seconds().fillna(1)
        self._keep_best(_ENTERED, seats, lateness.where(entered), _LATEST)
        self._keep_best(_FOLDED, seats, lateness.where(~entered), _LATEST)

    def lists(self) -> dict[str, pd.DataFrame]:
        lists = {title: self._best(title, LIST_LENGTH) for title in NOTABLE if title in self.best}
        return {title: hands for title, hands in lists.items() if len(hands)}

    def latest(self, which: str) -> pd.DataFrame:
        return self._best(which, _LATEST).sort_values(["score", "line"])

    def _best(self, title: str, most: int) -> pd.DataFrame:
        found = pd.concat(self.best[title])
        return found.sort_values(["score", "time"], ascending=[False, True]).head(most)

    def _keep_best(self, title: str, seats: Rows, score: Column, most: int) -> None:
        best = score[score > 0].nlargest(most).sort_index()
        rows = {name: seats[name].take(best.index.to_numpy()).astype(object) for name in LISTED}
        self.best[title].append(pd.DataFrame(rows).assign(score=best))


def _entered(seats: Rows) -> Mask:
    """Whether the player did anything but fold at their first turn, or stayed in without one."""
    played = seats.having(seats.actions, seats.actions["action"] != "fold")
    return played | mask(seats["showdown"]) | mask(seats["last_round"] > 0)


def survey(selection: Selection) -> list[Part]:
    """A part for each owner, kind and currency."""
    pool = selection.query.scope().subject == POOL
    piles: dict[Key, _Pile] = defaultdict(_Pile)

    def gather(seats: Rows) -> dict[str, Column]:
        """Called by the tally for each scan, which spares a second reading of the store."""
        for key, own in _parts(seats):
            piles[key].add(own, pool)
        return rake.amounts(seats)

    sums = tally.totals(selection.query, _GROUPINGS, list(STATS.values()), gather)
    players = selection.players() if pool else pd.DataFrame(columns=SPLIT)
    return [
        Part(
            *key,
            pool=pool,
            sums=[_of(key, each) for each in sums],
            results=_in_time_order(pile.results),
            players=_of(key, players),
            notable=pile.lists(),
            entered=pile.latest(_ENTERED),
            folded=pile.latest(_FOLDED),
            bet_sizes=sizes_by_street(pd.concat(pile.bets)),
            counts=pile.counts,
            hands=pile.hands,
            hands_entered=pile.hands_entered,
        )
        for key, pile in piles.items()
    ]


def bets(seats: Rows) -> pd.DataFrame:
    """Bets after the first round, but for those whose size the limit or the house fixes."""
    actions = seats.actions
    made = actions.keep(actions["bet_percent"].notna())
    made = made.keep((made["limit"] != "FL") & (made["game"] != "holdem_bonus"))
    return made.frame(["street", "bet_percent"])


def sizes_by_street(bets: pd.DataFrame) -> dict[str, Floats]:
    """For the three streets with the most bets, in the order of play."""
    busiest = bets["street"].value_counts().head(3).rename_axis("reached").reset_index()
    streets = groups.in_order(busiest, ["reached"])["reached"]
    return {name: bets["bet_percent"][bets["street"] == name].to_numpy(float) for name in streets}


def _parts(seats: Rows) -> Iterator[tuple[Key, Rows]]:
    columns = [seats[name] for name in SPLIT]
    group, first = distinct(columns)
    for number, row in enumerate(first):
        owner, kind, currency = (str(column.iloc[row]) for column in columns)
        yield (owner, kind, currency), seats.keep(group == number)


def _of(key: Key, table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(table[(table[list(SPLIT)] == list(key)).all(axis="columns")])


def _in_time_order(pieces: list[pd.DataFrame]) -> pd.DataFrame:
    if not pieces:
        return pd.DataFrame(columns=_RESULTS)
    return pd.concat(pieces).sort_values("time", kind="stable", ignore_index=True)
