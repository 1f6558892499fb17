"""A coach's targets: the rates that they want to see, read from their own file."""

from typing import NamedTuple

from handlab.analysis.evidence import Band
from handlab.analysis.stats.catalog import Stat
from handlab.coaching.bands import countable, read_band
from handlab.coaching.outline import Conditions, at, conditions, for_a_game, read_sections
from handlab.files import AnyPath
from handlab.model.problem import HandlabError


class Targets(NamedTuple):
    """One section of the file."""

    heading: str
    conditions: Conditions
    bands: dict[Stat, Band]


def read_targets(path: AnyPath) -> list[Targets]:
    found: list[Targets] = []
    for section in read_sections(path):
        with at(path, section.line):
            where = for_a_game(section.inherited | conditions(section.heading.split(",")))
        bands: dict[Stat, Band] = {}
        for entry in section.entries:
            with at(path, entry.line):
                stat = countable(entry.name)
                earlier = (each.bands for each in found if each.conditions == where)
                if any(stat in each for each in (bands, *earlier)):
                    raise HandlabError(f"{stat.id} has a target here already; keep one of them")
                bands[stat] = read_band(" ".join(entry.lines.values()))
        found.append(Targets(section.heading, where, bands))
    return found
