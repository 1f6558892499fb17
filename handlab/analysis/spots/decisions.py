"""The decisions that a query chooses, and the filters that lead back to some of them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from handlab.analysis.filters import groups
from handlab.analysis.filters.decision_filters import NONE
from handlab.analysis.filters.definition import AT_DECISION, Section
from handlab.analysis.filters.names import (
    FILTERS,
    KNOWN_FROM,
    SPLIT,
    SWITCHES,
    Steps,
    flag_words,
    group_filters,
)
from handlab.analysis.filters.values import listed
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Mask, mask
from handlab.analysis.query.scan import POOL, Rows, Subject
from handlab.analysis.query.scope import SETTINGS
from handlab.analysis.records import Record, records
from handlab.analysis.spots import situation  # noqa: F401 (importing it adds the fields)
from handlab.text.counts import count, listing
from handlab.text.shell import command_line
from handlab.text.spelling import is_missing, percent

# What `where` takes.
Filters = dict[str, object]


def about_decisions(query: Query) -> bool:
    """Whether it has a filter on decisions."""
    return any(query.filter(name).rows == "actions" for name, _ in query.steps)


def at_decision(query: Query) -> Query:
    """With `holding` and the like as they stood at the decision."""
    return query if query.at_decision else query.where({"at_decision": True})


def without(query: Query, names: Collection[str]) -> Query:
    return replace(query, steps=tuple(step for step in query.steps if step[0] not in names))


def walk_decisions(query: Query) -> Iterator[Rows]:
    return (seats.decisions for _, seats in query.walk())


def chosen_decisions(query: Query) -> pd.DataFrame:
    """`hand_key`, `hand_id`, `player` and `step` of each, in time order."""
    names = ["hand_key", "hand_id", "player", "step", "time"]
    found = frames.joined(each.frame(names) for each in walk_decisions(query))
    return found.sort_values("time", kind="stable", ignore_index=True).drop(columns="time")


def passes(rows: Rows, query: Query, steps: Steps) -> Mask:
    """Which rows pass more filters, in the meaning that they have in the query."""
    found = np.ones(len(rows), bool)
    for name, value in steps:
        if name not in SETTINGS:
            about = query.filter(name)
            table, places = rows, np.arange(len(rows))
            while table.table != about.rows:
                assert table.parent is not None
                table, places = table.parent, table.parent_rows[places]
            found &= mask(about.test(value, rows.scope)(table))[places]
    return found


def fair_from(names: Iterable[str]) -> int:
    """The first betting round in which all of these filters or groups are known to the player."""
    return max((KNOWN_FROM.get(name, 0) for name in names), default=0)


def hindsight(names: Iterable[str], betting_round: int) -> list[str]:
    """Those of these filters or groups that may depend on what came after such a decision."""
    return [name for name in dict.fromkeys(names) if fair_from([name]) > betting_round]


def pool_of(query: Query) -> Query:
    """Everyone but the hero, under the same filters."""
    # On the pool these would choose the marked players themselves, not their company.
    return without(query, ("player", "player_tag", "player_note", "player_type")).where(
        {"pool": True}
    )


def walk_pool(query: Query) -> Iterator[Rows]:
    """The seats of everyone but the subject, under the same filters."""
    subject = query.scope().subject
    return (others(seats, subject) for _, seats in pool_of(query).walk())


def others(pool: Rows, subject: Subject) -> Rows:
    """Those of the pool's seats that are surely not the subject's."""
    if subject.name is not None:
        return pool.keep(~pool["player_key"].isin(subject.keys))
    # In a hand with no hero, the hero may be sitting under a name that we do not know.
    return pool.keep(pool["hero"].notna())


def has_pool(query: Query) -> bool:
    return query.scope().subject != POOL


def with_leads(
    table: pd.DataFrame, query: Query, choose: Callable[[Record], Filters | None]
) -> pd.DataFrame:
    """With the `flags` and `filters` of each row, from the filters that `choose` adds for it."""
    varied = [name for name in SPLIT if table[name].nunique() > 1]

    def more(row: Record) -> Filters | None:
        found = choose(row)
        return None if found is None else {name: row[name] for name in varied} | found

    found = [leads(query, more(row)) for row in records(table)]
    return table.join(pd.DataFrame(found, table.index, ["flags", "filters"], object))


def row_filters(row: Mapping[str, object], names: Iterable[str]) -> Filters | None:
    """What chooses the decisions that have a row's values of some groups; None if nothing can."""
    steps: list[tuple[str, object]] = []
    for name in names:
        value, found = row[name], None
        if name not in AT_DECISION:
            found = group_filters({name: value}, [name])
        elif not is_missing(value) or name not in SWITCHES:
            found = {name: NONE if is_missing(value) else value}
        if found is None:
            return None
        steps += found.items()
    return _merged(steps)


def leads(query: Query, more: Filters | None) -> dict[str, object]:
    """`filters` and `flags`: the query's own, narrowed by more, for `where` and for a shell."""
    if more is None:
        return {"flags": None, "filters": None}
    every = _merged([*query.steps, *more.items()])
    names = every.keys() & AT_DECISION
    # A group such as `turn_holding` has decisions from before its street too, as whole hands do.
    own = {name for name, _ in query.steps}
    if "holding" not in own and all(":" in str(each) for each in listed(more.get("holding", ()))):
        names -= {"holding"}
    has_two_meanings = (FILTERS[name].section != Section.DECISION for name in names)
    if not any(has_two_meanings):
        every.pop("at_decision", None)
    return {"flags": command_line(flag_words(every.items())), "filters": every}


def _merged(steps: Steps) -> Filters:
    """A flag given twice mostly means either value, so the later, narrower one must replace it."""
    found: Filters = {}
    for name, value in steps:
        about = FILTERS[name]
        if name in SWITCHES:
            found[name] = bool(value)
        else:
            before = listed(found.get(name, ())) if about.all_of or name == "rate" else []
            texts = list(dict.fromkeys([*before, *about.texts(value)]))
            found[name] = texts[0] if len(texts) == 1 else texts
        if name == "player":
            found.pop("pool", None)
        elif name == "pool" and value:
            found.pop("player", None)
    return found


def decision_groups(by: str | Collection[str] | None) -> list[str]:
    names = groups.group_names(by if by is None or isinstance(by, str) else list(by))
    # One name at two rooms may be two people.
    return [*names, "site"] if "player" in names and not {"site", "room"} & {*names} else names


def coverage_notes(query: Query) -> list[str]:
    """Sentences on the hands that do not count, and on an owner whose hands alone do."""
    hands = query.coverage().left_out
    notes = [f"Left out: {count(hands.total(), 'hand')} ({listing(hands)})."] if hands else []
    return notes + query.lone_owner()


def seen_note(sums: pd.DataFrame) -> str:
    """From totals with `decisions` and `seen`."""
    seen, every = int(sums["seen"].sum()), int(sums["decisions"].sum())
    return (
        f"The cards were seen in {seen:,} of {count(every, 'decision')} ({percent(seen / every)})."
    )
