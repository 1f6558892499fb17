"""Every format that handlab reads."""

import importlib
import pkgutil
from functools import cache

from handlab.formats import rooms
from handlab.formats.format import Format
from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary


@cache
def formats() -> dict[str, Format]:
    """By id. No grammar is compiled until a hand needs it."""
    found = pkgutil.walk_packages(rooms.__path__, f"{rooms.__name__}.")
    names = [module.name for module in found if ".writer" not in module.name]
    names += [f"handlab.formats.{folder}.reader" for folder in ("notation", "ohh", "phh")]
    modules = map(importlib.import_module, names)
    return {each.id: each for module in modules for each in getattr(module, "FORMATS", ())}


def read(source: Source) -> Hand | Summary:
    """Read one hand or summary. The user's `--hero` names outrank the file's own hero."""
    result = formats()[source.format].read(source)
    if source.heroes and isinstance(result, Hand):
        for seat in result.seats:
            if seat.dealt_in and (seat.name in source.heroes or seat.person in source.heroes):
                result.hero = seat.name
                break
    return result
