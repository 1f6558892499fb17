"""What players held when they took an action, as far as their cards were seen."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from handlab.analysis.filters.decision_filters import STRENGTHS
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.filters.values import alternatives, squeezed
from handlab.analysis.intervals import ratio, wilson
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import StatTable, mask
from handlab.analysis.records import Record
from handlab.analysis.spots import decisions as chosen
from handlab.analysis.spots.totals import Totals
from handlab.games.holdings import STARTING_STRENGTHS
from handlab.games.holdings import STRENGTHS as ON_A_BOARD
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument

_NO_PAIR = ("air", "draw")
# docs/spots.md has the measurement.
_SHOWN_ARE_STRONGER = (
    "Most rooms show an opponent's only at a showdown, and those hands tend to be stronger than"
    " the whole range."
)


class Ranges(StatTable):
    """A row for each street, action and group. `attrs["by"]` names them all."""


def ranges(query: Query, by: str | Sequence[str] | None = None) -> Ranges:
    """By default the groups are the size of the bet: the one made, or else the one faced."""
    query = chosen.at_decision(query)
    asked = chosen.decision_groups(by) if by is not None else [_size(query)]
    if "strength" in asked:
        raise HandlabError("ranges has a column for each strength already; group by something else")
    names = list(dict.fromkeys(["street", "action", *asked]))
    totals, games = Totals([*SPLIT, *names]), set[str]()
    for decisions in chosen.walk_decisions(query):
        strength = decisions["strength"]
        each = {word: mask(strength == word) for word in STRENGTHS}
        totals.add(decisions, {"seen": decisions["cards_seen"], **each})
        games.update(decisions["game"][strength.notna()].unique())
    sums = totals.frame()
    classed = sums[list(STRENGTHS)].sum(axis=1).astype(int)

    table = sums[[*totals.names, "decisions"]].assign(
        seen=100 * ratio(sums["seen"], sums["decisions"]), classed=classed
    )
    preflop = mask(sums["street"] == "preflop")
    for words, applies in ((STARTING_STRENGTHS, preflop), (ON_A_BOARD, ~preflop)):
        for word in words:
            table[word] = 100 * ratio(sums[word], classed * applies)
    unpaired, on_board = sums[list(_NO_PAIR)].sum(axis=1), classed * ~preflop
    table["no_pair"] = 100 * ratio(unpaired, on_board)
    table["no_pair_low"], table["no_pair_high"] = 100 * np.array(wilson(unpaired, on_board))
    result = Ranges(chosen.with_leads(table, query, lambda row: chosen.row_filters(row, names)))
    result.attrs = {"by": names, "notes": _notes(query, sums, int(classed.sum()), games)}
    return result


def whole_range(rows: Sequence[Record]) -> dict[str, float | None]:
    """Rows of one street as one: `decisions`, `seen`, `classed` and each strength."""

    def pooled(name: str, sample: str) -> float | None:
        known = [row for row in rows if row[name] is not None]
        total = sum(row[sample] for row in known)
        return sum(row[name] * row[sample] for row in known) / total if known else None

    return {
        **{name: sum(row[name] for row in rows) for name in ("decisions", "classed")},
        "seen": pooled("seen", "decisions"),
        **{word: pooled(word, "classed") for word in STRENGTHS},
    }


def starting_hands(query: Query) -> tuple[dict[str, int], int]:
    """How often each two-card hand made a chosen decision, and how many decisions there were."""
    totals = Totals(["cards"])
    for decisions in chosen.walk_decisions(chosen.at_decision(query)):
        totals.add(decisions)
    sums = totals.frame()
    known = sums.dropna(subset="cards")
    return dict(zip(known["cards"], known["decisions"], strict=True)), int(sums["decisions"].sum())


def _size(query: Query) -> str:
    wanted = {
        squeezed(each)
        for name, value in query.steps
        if name == "action"
        for each in alternatives(value)
    }
    return "facing_size" if wanted and not wanted & {"bet", "raise"} else "bet_size"


def _notes(query: Query, sums: pd.DataFrame, classed: int, games: Collection[str]) -> list[str]:
    if sums.empty:
        return [query.coverage().emptied_by or "The chosen hands have no decisions."]
    seen, every = int(sums["seen"].sum()), int(sums["decisions"].sum())
    notes = [chosen.seen_note(sums) + f" {_SHOWN_ARE_STRONGER}" * (seen < every)]
    if len(games) > 1:
        notes.append(
            f"This mixes {len(games)} games, and top pair is not worth the same in each;"
            f" {argument('game')} chooses one."
        )
    if classed < seen:
        notes.append(
            f"{seen - classed:,} of those seen have no class: strength is for games with a flop,"
            " and before it for hands of two cards."
        )
    return [*notes, *chosen.coverage_notes(query)]
