"""The report's section on tournament results: money, where the section on hands has chips."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from handlab.analysis.query.chain import Query
from handlab.analysis.records import records
from handlab.analysis.tournaments.returns import accounted
from handlab.analysis.tournaments.story import story
from handlab.analysis.tournaments.totals import totals
from handlab.display.charts import drawing
from handlab.display.charts.pictures import Picture, wide_picture
from handlab.display.hand.narration import room_name
from handlab.display.layouts import tournaments as layouts
from handlab.display.tables import Headline, Table
from handlab.display.tournament_page import TournamentView
from handlab.formats.export.anonymize import Names
from handlab.text import spelling

# A shorter list of tournaments needs no chart and no totals.
_FEWEST_TO_SUM = 8
_BREAKDOWNS = {
    "format": "By format",
    "knockout": "Knockouts",
    "field_size": "By field",
    "buy_in": "By buy-in",
    "month": "By month",
}
# Replayers are large, so only the largest sections show a tournament hand by hand.
_WITH_A_BEST_RUN = 2
_ALL_INS_REPLAYED = 8


class Results(NamedTuple):
    """One owner's tournaments in one currency."""

    owner: str
    currency: str
    played: int
    about: list[str]
    headlines: list[Headline]
    notes: list[str]
    breakdowns: dict[str, Table]
    bankroll: Picture | None
    each: Table
    best: Markup | None


def tournament_results(
    table: pd.DataFrame, names: Names, most_rows: int, query: Query
) -> Iterator[Results]:
    """A section for each owner and currency in `table`, which is from `returns.tournaments`."""
    sections = table.groupby(["owner", "currency"])
    largest = sections.size().nlargest(_WITH_A_BEST_RUN).index.tolist()
    for number, (key, own) in enumerate(sections, 1):
        owner, currency = map(str, key)
        own.attrs["notes"] = accounted(own)
        overall = totals(own, query.scope())
        rooms = [room_name(str(site)) for site in own["site"].value_counts().index]
        profits = own["net_at_least"].dropna().to_numpy(float)
        is_drawn = len(profits) >= _FEWEST_TO_SUM
        yield Results(
            owner=owner,
            currency=currency,
            played=len(own),
            about=[spelling.some(rooms), spelling.period(own["time"].dropna().dt.date.tolist())],
            headlines=list(layouts.headlines(records(overall)[0])),
            notes=overall.attrs["notes"][1:],
            breakdowns=_breakdowns(query, own, overall) if len(own) >= _FEWEST_TO_SUM else {},
            bankroll=wide_picture(drawing.bankroll, profits, currency, height=3.2)
            if is_drawn
            else None,
            each=_each(own, names, most_rows),
            best=_best(query, own, names, f"best-{number}") if key in largest else None,
        )


def _breakdowns(query: Query, own: pd.DataFrame, overall: pd.DataFrame) -> dict[str, Table]:
    found = {}
    for group, title in _BREAKDOWNS.items():
        sums = totals(own, query.scope(), group)
        if len(sums) > 1 or group in ("buy_in", "month"):
            (found[title],) = layouts.totalled(sums, overall)
    return found


def _each(own: pd.DataFrame, names: Names, most_rows: int) -> Table:
    (table,) = layouts.listed(own[::-1].head(most_rows), names)
    if len(own) > most_rows:
        table.note = f"The latest {most_rows:,} of {len(own):,}; handlab tournaments has them all."
    return table


def _best(query: Query, own: pd.DataFrame, names: Names, id: str) -> Markup | None:
    """The largest profit among those with hands, and else the most hands."""
    played = own[own["hands"] > 0]
    if played.empty:
        return None
    ranked = played.assign(gain=played["net_at_least"].clip(lower=0).fillna(0))
    (row,) = records(ranked.nlargest(1, ["gain", "hands"]))
    view = TournamentView(query.store, story(query, row))
    label = "Best run: " if len(own) > 1 else ""
    return view.html(names=names, id=id, label=label, replayed=_ALL_INS_REPLAYED)
