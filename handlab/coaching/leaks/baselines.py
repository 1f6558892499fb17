"""Holding a student's counts against a baseline's, spot by spot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from handlab.analysis import evidence
from handlab.analysis.evidence import Band, RateTest
from handlab.analysis.filters.definition import Section
from handlab.analysis.filters.names import BY_CARDS, FILTERS, SPLIT
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import HEROES, POOL
from handlab.analysis.spots.decisions import pool_of
from handlab.analysis.stats import tally
from handlab.analysis.stats.catalog import STATS, Stat
from handlab.analysis.views import player_types
from handlab.coaching.leaks.targets import Targets
from handlab.coaching.outline import Conditions
from handlab.coaching.students import Student, students, with_steps
from handlab.games.catalog import GAMES
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument
from handlab.text.spelling import is_missing

# No test reaches across these.
GAME = ("game", "limit", "kind")
_CELL = ("dealt_in", "position", "effective_stack")
# Deep stacks play much alike, and finer cells would leave more chances without a match.
_DEPTHS = {"60-90": "60-125", "90-125": "60-125", "125-200": "125+", "200+": "125+"}
# Too wide from one seat and too tight from another would cancel out.
_BY_POSITION = ("rfi", "fold_to_steal")
# With fewer hands of a game than this, its tight-aggressive players are no baseline on their own.
FEWEST_TIGHT_HANDS = 1000
THE_POOL, THE_TIGHT = "the pool", "the pool's tight-aggressive players"
# Filters that describe a spot, and so hold for the baseline's hands too.
_OF_THE_SPOT = (
    *(
        name
        for name, about in FILTERS.items()
        if about.section in (Section.SEAT, Section.PLAY, Section.DECISION)
    ),
    *("pot_size", "outcome"),
)


@dataclass(frozen=True)
class Trial:
    """One stat in one spot."""

    stat: Stat
    # Filters that choose the spot's hands among the student's.
    spot: Conditions
    hits: int
    chances: int
    # Of the chances that the baseline has a match for. None if it has none.
    comparison: RateTest | None
    band: Band | None = None
    # Which part of the pool the baseline is, if it is the pool, and whether that plays loose.
    pool: str | None = None
    is_loose: bool = False


def against_targets(
    student: Student, targets: Sequence[Targets], stats: Sequence[Stat], by: Sequence[str]
) -> Iterator[Trial]:
    for section in targets:
        wanted = [stat for stat in section.bands if stat in stats or not stats]
        keys = list(dict.fromkeys([*GAME, *by]))
        if not wanted:
            continue
        counts = _counts(student.query.where(section.conditions), keys, wanted)
        for values, rows in counts.groupby(keys, sort=False):
            spot = section.conditions | dict(zip(keys, values, strict=True))
            for stat in wanted:
                hits, chances = (int(rows[name].sum()) for name in _columns(stat))
                if chances:
                    band = section.bands[stat]
                    comparison = evidence.against_band(hits, chances, band)
                    yield Trial(stat, spot, hits, chances, comparison, band)


def against_players(
    student: Student,
    other: Query | None,
    stats: Sequence[Stat],
    by: Sequence[str],
    *,
    whole_pool: bool = False,
) -> Iterator[Trial]:
    """Against `other`, or else the others in the student's own hands."""
    keys = list(dict.fromkeys([*GAME, *by, *_CELL, "in_position"]))
    pools: dict[tuple[object, ...], tuple[str, bool]] = {}
    if other is None:
        ours, theirs = _beside_the_pool(student, keys, stats)
        theirs, pools = _best_of_the_pool(theirs, whole_pool)
    else:
        ours, theirs = _counts(student.query, keys, stats), _counts(other, keys, stats)
    counted = [name for stat in stats for name in _columns(stat)]
    both = pd.concat([ours, theirs.set_index(keys)[counted].add_prefix("their_").reset_index()])

    for stat in stats:
        spots = list(dict.fromkeys([*GAME, *by, *["position"] * (stat.id in _BY_POSITION)]))
        # Who acts last on the flop is settled by the play before it, so it is no cell for that.
        cell = list(dict.fromkeys([*spots, *_CELL, *["in_position"] * stat.postflop]))
        columns = [*_columns(stat), *(f"their_{name}" for name in _columns(stat))]
        cells = both.groupby(cell, dropna=False, sort=False)[columns].sum().reset_index()
        for values, rows in cells.groupby(spots, dropna=False, sort=False):
            named = dict(zip(spots, values, strict=True))
            counts = rows[columns].to_numpy(int)
            hits, chances = map(int, counts[:, :2].sum(axis=0))
            if not chances or not stat.applies(GAMES[str(named["game"])]):
                continue
            # Stud has no positions.
            spot: Conditions = {name: each for name, each in named.items() if not is_missing(each)}
            if any(name not in spot for name in by):
                continue
            matched = counts[(counts[:, 1] > 0) & (counts[:, 3] > 0)]
            comparison = evidence.against_counts(*matched.T) if len(matched) else None
            pool, is_loose = pools.get(tuple(map(named.get, GAME)), (None, False))
            yield Trial(stat, spot, hits, chances, comparison, None, pool, is_loose)


def _beside_the_pool(
    student: Student, keys: Sequence[str], stats: Sequence[Stat]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The student's counts, and everyone else's by their type."""
    keys, stats = [*keys, "player_type"], list(dict.fromkeys([*stats, STATS["vpip"]]))
    ours = _counts(student.query, [*keys, "is_hero"], stats)
    theirs = _counts(_pool(student), [*keys, "hero"], stats)
    if student.query.scope().subject == HEROES:
        # In a hand with no hero, the student may be sitting under a name that we do not know.
        return ours, theirs[theirs["hero"].notna()]
    # A player who is not the hero is in the pool, and must not be their own baseline.
    own = ours[~ours["is_hero"].astype(bool)].drop(columns="is_hero").set_index(keys)
    return ours, pd.concat([theirs, (-own).reset_index()], ignore_index=True)


def _best_of_the_pool(
    counts: pd.DataFrame, whole_pool: bool
) -> tuple[pd.DataFrame, dict[tuple[object, ...], tuple[str, bool]]]:
    """In each game, the tight-aggressive players if there is enough of them, and else everyone."""
    kept, pools = [counts.iloc[:0]], {}
    for game, rows in counts.groupby(list(GAME)):
        tight = rows[rows["player_type"] == "tight-aggressive"]
        if tight["hands"].sum() >= FEWEST_TIGHT_HANDS and not whole_pool:
            rows, pools[game] = tight, (THE_TIGHT, False)
        else:
            sums = rows[["vpip_hits", "vpip_n", "loose", "typed"]].sum().to_frame().T
            pools[game] = THE_POOL, bool(player_types.looseness(sums).item() > 1)
        kept.append(rows)
    return frames.joined(kept), pools


def other_player(query: Query, name: str) -> Query:
    """An owner's own play, or a player's in the files of the owner who met them most."""
    everyone = Query(query.store)
    if name in everyone.snapshot().owners:
        other = everyone.where({"owner": name})
    else:
        # Owners who sat at one table hold the same hands, which must not count twice.
        met = students(everyone.where({"player": name}))
        other = max(met, key=lambda each: each.query.coverage().hands).query
        _refuse_card_filters(query, name)
    return with_steps(other, (step for step in query.steps if step[0] in _OF_THE_SPOT))


def _pool(student: Student) -> Query:
    if student.query.scope().subject == POOL:
        raise HandlabError(
            "the pool cannot be its own baseline;"
            f" give {argument('against')} or {argument('targets')}"
        )
    _refuse_card_filters(student.query, "the pool")
    return pool_of(student.query)


def _refuse_card_filters(query: Query, whose: str) -> None:
    for name, _ in query.steps:
        if name in BY_CARDS:
            raise HandlabError(
                f"the cards of {whose} are known only when shown, so {argument(name)} would bias"
                f" the baseline; compare with another student or with {argument('targets')}"
            )


def _counts(query: Query, keys: Sequence[str], stats: Sequence[Stat]) -> pd.DataFrame:
    (sums,) = tally.totals(query, [keys], stats, player_types.type_amounts)
    if "effective_stack" in keys:
        sums["effective_stack"] = sums["effective_stack"].replace(_DEPTHS)
    return sums.drop(columns=[name for name in SPLIT if name not in keys])


def _columns(stat: Stat) -> tuple[str, str]:
    return f"{stat.id}_hits", f"{stat.id}_n"
