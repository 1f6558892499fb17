"""The report's chapters: one for each owner, kind and currency, in the order of their weight."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from handlab.analysis.query.chain import Query
from handlab.display import tables
from handlab.display.page import render
from handlab.display.report.hand_lists import HandLists
from handlab.display.report.home_games import home_games
from handlab.display.report.money import money_panels
from handlab.display.report.panels import Panel
from handlab.display.report.section import Section
from handlab.display.report.short_stacks import pushfold_panels
from handlab.display.report.survey import Part
from handlab.display.report.tournaments import tournament_results
from handlab.display.tables import Headline
from handlab.formats.export.anonymize import Names
from handlab.text import spelling

PanelMaker = Callable[[Section], Sequence[Panel]]

# Panels from other modules, after a chapter's stats. A maker returns none where it does not apply.
_AFTER_STATS: list[PanelMaker] = [pushfold_panels, money_panels]

# The chapters' longest tables share these rows, which keeps the page small however many there are.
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
    # Heavier chapters come first. It is a count of hands or tournaments.
    weight: float
    html: Markup
    # The rest, which may start folded.
    details: Markup = Markup()
    folded: bool = False
    hands: HandLists | None = None

    @property
    def panels(self) -> list[tuple[str, str]]:
        """The id and name of each that the contents list."""
        found = re.findall(r' id="([\w-]+)" data-contents="([^"]+)"', self.html + self.details)
        listed = [(id, Markup(name).unescape()) for id, name in found]
        return [*listed, (f"{self.id}-hands", "Hands")] if self.hands else listed


def chapters(query: Query, parts: list[Part], played: pd.DataFrame, names: Names) -> list[Chapter]:
    every = [*_of_hands(query, parts, names), *_of_tournaments(query, played, parts, names)]
    every.sort(key=lambda chapter: (chapter.owner, -chapter.weight))
    if every and (home := home_games(query, names)):
        html = render("home_games.html", id="home", panels=home.panels)
        ledger = Chapter("home", every[0].owner, "Home games", home.about, home.headlines, 0, html)
        every.insert(0 if home.is_main else len(every), ledger)
    return every


def hand_panels(every: list[Chapter], room: int) -> dict[str, Markup]:
    """By chapter, in `room` bytes together. Small chapters go first, and leave what they spare."""
    waiting = sorted((each.hands for each in every if each.hands), key=lambda each: each.part.hands)
    panels = {}
    while waiting:
        share = _claim(waiting[0].part) / sum(_claim(each.part) for each in waiting)
        lists = waiting.pop(0)
        panels[lists.id] = lists.html(int(room * share))
        room -= len(panels[lists.id].encode("utf-8", "replace"))
    return panels


def _claim(part: Part) -> float:
    """Larger chapters get more of the page, but not in proportion."""
    return math.sqrt(part.hands)


def _of_hands(query: Query, parts: list[Part], names: Names) -> Iterator[Chapter]:
    parts = sorted(parts, key=lambda part: -part.hands)
    claims = [_claim(part) if rank < _IN_BRIEF else 0 for rank, part in enumerate(parts)]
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
        yield _chapter(id, section, rank < _IN_BRIEF, folded=part.hands < _MINOR <= parts[0].hands)


def _chapter(id: str, section: Section, detailed: bool, folded: bool) -> Chapter:
    part = section.part
    chapter = Chapter(
        id,
        section.names.owner(part.owner),
        spelling.part_name(part.kind, part.currency),
        section.about,
        section.headlines(),
        part.hands,
        render("opening.html", section=section),
    )
    if not detailed:
        return chapter
    later = [panel for make in _AFTER_STATS for panel in make(section)]
    return chapter._replace(
        details=render("section.html", id=id, section=section, panels=later, cell=tables.stat_cell),
        folded=folded,
        hands=HandLists(section, later, id),
    )


def _of_tournaments(
    query: Query, played: pd.DataFrame, parts: list[Part], names: Names
) -> Iterator[Chapter]:
    hands = {part.owner: part.hands for part in parts if part.kind == "tournament"}
    counts = played["owner"].value_counts()
    most_rows = max(_FEWEST_ROWS, _ROWS // max(1, len(counts)))
    for number, results in enumerate(tournament_results(played, names, most_rows, query), 1):
        id, owner = f"results-{number}", results.owner
        is_main = 2 * results.played > counts[owner]
        # Results in money come just before the hands of those tournaments, in chips.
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
