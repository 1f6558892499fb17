"""Every filter and group, by name. Nothing heavy is imported here: `handlab --help` reads it."""

import importlib
import pkgutil
from collections.abc import Iterable, Mapping, Sequence

from handlab.analysis import filters
from handlab.analysis.filters.definition import DEFINED, DEFINED_GROUPS, Filter, Group, Section
from handlab.analysis.filters.values import blaming
from handlab.text.arguments import by_front
from handlab.text.spelling import is_missing

for _module in pkgutil.iter_modules(filters.__path__, f"{filters.__name__}."):
    if _module.name.endswith("_filters"):
        importlib.import_module(_module.name)

FILTERS = {
    each.name: each for section in Section for each in DEFINED.values() if each.section == section
}
GROUPS = dict(sorted(DEFINED_GROUPS.items()))
ALIASES = {each.alias: name for name, each in FILTERS.items() if each.alias}
SWITCHES = tuple(name for name, each in FILTERS.items() if each.takes.switch)
BLIND_FILTERS = tuple(name for name, each in FILTERS.items() if each.before_deal)
_EITHER: dict[str, Filter | Group] = {**GROUPS, **FILTERS}
BY_CARDS = tuple(name for name, each in _EITHER.items() if each.by_cards)
KNOWN_FROM = {name: each.known_from for name, each in _EITHER.items()}

# Filters in the order given, each by its name and with its value.
Steps = Iterable[tuple[str, object]]

# Money is never added across these groups.
SPLIT = ("owner", "kind", "currency")


def flags(name: str, value: object) -> list[str]:
    """A filter as the words of a command line."""
    about = FILTERS[name]
    if about.takes.switch:
        return [about.flag] if value else [f"--{about.takes.off}"] if about.takes.off else []
    return [word for text in about.texts(value) for word in (about.flag, text)]


def flag_words(steps: Steps) -> list[str]:
    """Several filters as the words of a command line."""
    return [word for name, value in steps for word in flags(name, value)]


def spelled(name: str, value: object) -> str:
    """A filter as a message names it: `--position BTN`, or `position='BTN'`."""
    return by_front(terminal=" ".join(flags(name, value)), python=f"{name}={value!r}")


def from_form(texts: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """A form's fields as `where` takes them. Blank fields and other names are passed over."""
    found = {}
    for name in texts:
        with blaming(name):
            if name in FILTERS and (value := FILTERS[name].from_texts(texts[name])) is not None:
                found[name] = value
    return found


def group_filters(row: Mapping[str, object], groups: Iterable[str]) -> dict[str, object] | None:
    """The arguments of `where` that choose a row of a grouped table, or None if none can."""
    found: dict[str, object] = {}
    names = dict.fromkeys([*(each for each in SPLIT if each in row), *groups])
    for name in sorted(names, key=lambda name: name == "year"):
        value, chosen_by = row[name], GROUPS[name].chosen_by
        if is_missing(value):
            return None
        name = ALIASES.get(name, name)
        if chosen_by is None and name in FILTERS:
            found[name] = bool(value) if name in SWITCHES else str(value)
        elif chosen_by and (filters := chosen_by(value)):
            # The narrowest of a day, month and year holds, which is why the year comes last.
            found = filters | found
        else:
            return None
    if "player" in found and not is_missing(row.get("player_key")):
        found["player"] = row["player_key"]
    elif "player" in found and not is_missing(row.get("site")):
        # One name at two rooms has two rows.
        found["site"] = row["site"]
    return found


def group_title(name: str) -> str:
    """The heading of a group of whole hands."""
    return (GROUPS[name].title if name in GROUPS else "") or name.replace("_", " ").capitalize()
