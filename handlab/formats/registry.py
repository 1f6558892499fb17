"""Every format that handlab reads."""

import importlib
import pkgutil
from functools import cache

from handlab.formats import notation, ohh, phh, rooms
from handlab.formats.format import Format
from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Summary


@cache
def formats() -> dict[str, Format]:
    """By id: the `FORMATS` of each module that has any. No grammar is compiled until needed."""
    modules = (
        importlib.import_module(module.name)
        for package in (rooms, notation, ohh, phh)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    )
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
