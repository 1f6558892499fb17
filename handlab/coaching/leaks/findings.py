"""A player's leaks: plays that lose, then differences from a baseline. See docs/leaks.md."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from handlab.analysis.evidence import FALSE_DISCOVERY_RATE
from handlab.analysis.filters.definition import NEVER
from handlab.analysis.filters.groups import group_names
from handlab.analysis.filters.names import BY_CARDS
from handlab.analysis.filters.values import alternatives, choice
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import HEROES, POOL
from handlab.analysis.spots import decisions
from handlab.coaching.bands import countable
from handlab.coaching.leaks import baselines, differences, prices
from handlab.coaching.leaks.baselines import GAME, THE_POOL, THE_TIGHT, Trial
from handlab.coaching.leaks.differences import DIFFERS
from handlab.coaching.leaks.examples import Sought, typical
from handlab.coaching.leaks.prices import Priced
from handlab.coaching.leaks.targets import read_targets
from handlab.coaching.leaks.wording import HABITS, spell_play, spell_spot
from handlab.coaching.students import Student, students
from handlab.files import AnyPath
from handlab.model.drawn import Drawn
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument
from handlab.text.counts import count

LOSES = "loses"
# Each is settled before the decision that a stat counts, and is known for every player.
SPLITS = ("position", "effective_stack", "dealt_in", "stakes")

_EXAMPLES = 3
_COLUMNS = (
    *("owner", "stat", "spot", "game", "limit", "kind", "answer", "rate", "hits", "chances"),
    *("unmatched", "baseline", "baseline_chances", "target", "difference", "difference_low"),
    *("difference_high", "per_100_hands", "p_value", "q_value", "finding", "examples", "flags"),
    *("cost_bb100", "cost_bb100_low", "cost_bb100_high", "profit_bb", "against", "harmless"),
    "filters",
)
_Row = dict[str, Any]


class Leaks(Drawn, pd.DataFrame):
    """A row for each spot, findings first. A notebook shows the findings as sentences."""

    def __repr__(self) -> str:
        return "\n".join([*self["finding"].dropna(), *self.attrs.get("notes", ())])


def leaks(
    query: Query,
    stats: Sequence[str] = (),
    *,
    against: str | None = None,
    targets: AnyPath | None = None,
    by: str | Sequence[str] | None = None,
    whole_pool: bool = False,
) -> Leaks:
    """Each student's plays are a family of tests of their own, and so are their habits."""
    if (against is not None) + (targets is not None) + whole_pool > 1:
        choices = map(argument, ("against", "targets", "whole_pool"))
        raise HandlabError("choose one baseline: {}, {} or {}".format(*choices))
    named = list(dict.fromkeys(map(countable, alternatives(stats))))
    splits = [choice("split", name, SPLITS) for name in group_names(by)]
    sections = read_targets(targets) if targets is not None else None
    for stat in named:
        if sections and not any(stat in section.bands for section in sections):
            raise HandlabError(f"{targets} has no target for {stat.id}")
    other = baselines.other_player(query, against) if against is not None else None
    chosen = [each for each in students(query) if not _is(each, against)]
    if not chosen:
        raise HandlabError(f"{against} cannot be their own baseline")

    rows: list[_Row] = []
    remarks: list[str] = []
    for student in chosen:
        if sections:
            trials = list(baselines.against_targets(student, sections, named, splits))
        else:
            habits = named or [countable(id) for id in HABITS]
            found = baselines.against_players(student, other, habits, splits, whole_pool=whole_pool)
            trials = list(found)
        losing, on_prices = ([], "") if named or sections else _losing_plays(student)
        obvious = _obvious(trials, losing)
        priced = [_priced(student, each, obvious) for each in losing]
        compared = differences.differences(student, trials, against, obvious)
        _add_hands(student, priced, compared, [] if sections else obvious)
        rows += ({"owner": student.owner, **row} for row in (*priced, *compared))
        if student.query.coverage().hands:
            said = filter(None, (on_prices, _baseline(trials), differences.summary(compared)))
            remarks.append(f"{student.name}: " * (len(chosen) > 1) + " ".join(said))
    table = Leaks(rows, columns=list(_COLUMNS))
    table["baseline_chances"] = table["baseline_chances"].astype("Int64")
    coverage = (chosen[0].query if len(students(query)) == 1 else query).coverage()
    table.attrs["notes"] = [*coverage.notes()[:1], *remarks, *_cautions(rows)]
    return table


def _is(student: Student, name: str | None) -> bool:
    subject = student.query.scope().subject
    return name is not None and name == (student.owner if subject == HEROES else subject.name)


def _losing_plays(student: Student) -> tuple[list[Priced], str]:
    """The student's plays that lose against folding, and a sentence on what was tested."""
    query = decisions.at_decision(student.query)
    names, subject = [name for name, _ in query.steps], query.scope().subject
    unfair = decisions.hindsight(names, NEVER - 1)
    unfair += [name for name in names if name in BY_CARDS and subject.others]
    if subject == POOL:
        return [], "Plays are priced for one player, not for the pool."
    if unfair:
        return [], f"No play was priced: {argument(unfair[0])} can choose hands by how they ended."
    losing, tested = prices.losing_plays(prices.count_plays(query), FALSE_DISCOVERY_RATE)
    if not tested:
        return [], f"No play was made {prices.FEWEST_TIMES} times, so none was priced."
    lose = "lose" if len(losing) > 1 else "loses"
    return losing, f"Of {count(tested, 'play')} priced, {len(losing) or 'none'} measurably {lose}."


def _obvious(trials: Sequence[Trial], losing: Sequence[Priced]) -> list[str]:
    """The conditions that every spot shares, and that need no saying in each."""
    spots = [trial.spot for trial in trials]
    every = [*spots, *(each.play for each in losing)]
    values: dict[str, set[object]] = {
        "game": {(spot.get("game"), spot.get("limit")) for spot in every},
        "kind": {spot.get("kind") for spot in every},
    }
    if len(trials) > 1 and trials[0].band:
        values |= {
            name: {spot.get(name) for spot in spots} for name in ("dealt_in", "effective_stack")
        }
    return [name for name, found in values.items() if len(found) == 1]


def _priced(student: Student, found: Priced, obvious: Sequence[str]) -> _Row:
    play, price = found.play, found.price
    game = {name: play[name] for name in GAME}
    where, doing = spell_spot(game, obvious), spell_play(play)
    cost, least, most = (-100 * each for each in (price.mean, price.high, price.low))
    each_time = price.mean * found.hands / found.times
    return {
        "stat": f"{play['street']}_{play['action']}".replace(" ", "_"),
        "spot": ", ".join(filter(None, (doing, where))),
        **game,
        "answer": LOSES,
        "hits": found.times,
        "chances": found.hands,
        "unmatched": 0,
        **dict.fromkeys(("rate", "per_100_hands"), 100 * found.times / found.hands),
        "p_value": found.p_value,
        "q_value": found.q_value,
        "cost_bb100": cost,
        "cost_bb100_low": least,
        "cost_bb100_high": most,
        "profit_bb": each_time,
        "against": "folding",
        "harmless": False,
        "finding": f"{where}: " * bool(where)
        + f"{student.name} loses {cost:,.1f} bb/100 (95% interval {least:,.1f} to {most:,.1f}) by"
        + f" {doing}: {count(found.times, 'time')}, each {-each_time:,.1f} bb worse than folding.",
        "sought": Sought(play),
    }


def _add_hands(
    student: Student, priced: Sequence[_Row], compared: Sequence[_Row], obvious: Sequence[str]
) -> None:
    """Give each finding a few examples, and the filters that choose all of its hands."""
    needless = [*obvious, *["limit"] * ("game" in obvious)]
    several_owners = len(student.query.store.snapshot().owners) > 1
    for query, rows in ((decisions.at_decision(student.query), priced), (student.query, compared)):
        findings = [row for row in rows if "sought" in row]
        examples = typical(query, [row["sought"] for row in findings])
        own = query if several_owners else decisions.without(query, ["owner"])
        for row, hands in zip(findings, examples, strict=True):
            spot, stat, hit = row.pop("sought")
            more = {name: value for name, value in spot.items() if name not in needless}
            row |= decisions.leads(
                own, more | ({"hit" if hit else "missed": stat.id} if stat else {})
            )
            ids = hands["hand_id"].where(hands["hand_id"].fillna("") != "", hands["hand_key"])
            row["examples"] = ids.head(_EXAMPLES).tolist()


def _baseline(trials: Sequence[Trial]) -> str:
    pools = {each.pool for each in trials}
    if THE_TIGHT in pools:
        where = f", in games with {baselines.FEWEST_TIGHT_HANDS:,} hands of theirs" * (
            THE_POOL in pools
        )
        return f"The baseline is {THE_TIGHT}{where}; {argument('whole_pool', True)} takes everyone."
    return "The baseline is the whole pool." * (THE_POOL in pools)


def _cautions(rows: Sequence[_Row]) -> list[str]:
    answers = {row["answer"] for row in rows}
    said = [f"The false discovery rate is {FALSE_DISCOVERY_RATE:.0%}."]
    if LOSES in answers:
        said.append(
            "A cost is against folding, all-in adjusted, and includes the later streets of those"
            " hands, so costs do not add up."
        )
    if any(row["answer"] == LOSES and row["kind"] == "tournament" for row in rows):
        said.append("In tournaments it counts chips, not prize money.")
    if DIFFERS in answers:
        said.append(
            "A difference is a reason to look at the hands: it is not proof of a mistake, and says"
            " nothing of what it costs."
        )
    return [" ".join(said)] if said[1:] else []
