"""The report's chapters: one for each owner, kind and currency, in the order of their weight."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from handlab.analysis.query.chain import Query
from handlab.display import tables
from handlab.display.page import render
from handlab.display.report.notable import notable
from handlab.display.report.panels import Panel
from handlab.display.report.section import Section
from handlab.display.report.survey import Part
from handlab.display.report.tournaments import tournament_results
from handlab.display.tables import Headline
from handlab.formats.export.anonymize import Names
from handlab.text import spelling

PanelMaker = Callable[[Section], Sequence[Panel]]

# Panels from other modules: before a chapter's headlines, and after its stats by position.
# A maker returns none where it does not apply.
_OPENING: list[PanelMaker] = []
_AFTER_STATS: list[PanelMaker] = []

# What all chapters share, so that the page stays under 5 MB however many there are.
_REPLAYER_CHARACTERS = 1_200_000
_ROWS = 300
_FEWEST_ROWS = 24
# The largest few chapters have everything, the next have less, and the rest only headlines.
_IN_FULL = 3
_IN_BRIEF = 12
# Beside a larger one, a chapter on fewer hands than this starts folded.
_MINOR = 100


class Chapter(NamedTuple):
    id: str
    owner: str
    title: str
    about: list[str]
    headlines: list[Headline]
    # In hands. An owner's main tournament results just outweigh their hands, and so precede them.
    weight: float
    html: Markup

    @property
    def panels(self) -> list[tuple[str, str]]:
        """The id and name of each that the contents list."""
        return re.findall(r' id="([\w-]+)" data-contents="([^"&]+)"', self.html)


def chapters(query: Query, parts: list[Part], played: pd.DataFrame, names: Names) -> list[Chapter]:
    every = [*_of_hands(query, parts, names), *_of_tournaments(played, parts, names)]
    return sorted(every, key=lambda chapter: (chapter.owner, -chapter.weight))


def _of_hands(query: Query, parts: list[Part], names: Names) -> Iterator[Chapter]:
    keys = [key for part in parts for hands in part.notable.values() for key in hands["hand_key"]]
    sources = query.snapshot().sources(keys)
    parts = sorted(parts, key=lambda part: -part.hands)
    # Larger chapters get more of the page, but not in proportion.
    claims = [part.hands**0.5 if rank < _IN_BRIEF else 0 for rank, part in enumerate(parts)]
    for rank, part in enumerate(parts):
        id, share = f"part-{rank + 1}", claims[rank] / sum(claims)
        own = {"owner": part.owner, "kind": part.kind, "currency": part.currency}
        steps = [*(step for step in query.steps if step[0] not in own), *own.items()]
        section = Section(
            part,
            query.where(own),
            names,
            # Flags would give names away.
            filters=[] if names.anonymous else steps,
            rows=max(_FEWEST_ROWS, int(_ROWS * share)),
            brief=rank >= _IN_FULL,
        )
        detailed = rank < _IN_BRIEF
        html = render(
            "section.html",
            id=id,
            opening=[panel for make in _OPENING if detailed for panel in make(section)],
            after_stats=[panel for make in _AFTER_STATS if detailed for panel in make(section)],
            section=section,
            hands=notable(part, sources, names, id, int(_REPLAYER_CHARACTERS * share)),
            folded=part.hands < _MINOR <= parts[0].hands,
            detailed=detailed,
            cell=tables.stat_cell,
        )
        owner, title = names.owner(part.owner), spelling.part_name(part.kind, part.currency)
        yield Chapter(id, owner, title, section.about, section.headlines(), part.hands, html)


def _of_tournaments(played: pd.DataFrame, parts: list[Part], names: Names) -> Iterator[Chapter]:
    hands = {part.owner: part.hands for part in parts if part.kind == "tournament"}
    counts = played["owner"].value_counts()
    most_rows = max(_FEWEST_ROWS, _ROWS // max(1, len(counts)))
    for number, results in enumerate(tournament_results(played, names, most_rows), 1):
        id, owner = f"results-{number}", results.owner
        is_main = 2 * results.played > counts[owner]
        weight = max(hands.get(owner, 0), results.played) if is_main else results.played
        yield Chapter(
            id,
            names.owner(owner),
            f"Tournament results, {spelling.unit_name(results.currency)}",
            results.about,
            results.headlines,
            weight + 0.5,
            render("tournaments.html", id=id, results=results),
        )
