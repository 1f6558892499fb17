"""Every filter and group, by name. Nothing heavy is imported here: `handlab --help` reads it."""

import importlib
import pkgutil

from handlab.analysis import filters
from handlab.analysis.filters.definition import DEFINED, DEFINED_GROUPS, Section
from handlab.text.arguments import by_front

for _module in pkgutil.iter_modules(filters.__path__, f"{filters.__name__}."):
    if _module.name.endswith("_filters"):
        importlib.import_module(_module.name)

FILTERS = {
    each.name: each for section in Section for each in DEFINED.values() if each.section == section
}
GROUPS = dict(sorted(DEFINED_GROUPS.items()))
SWITCHES = tuple(name for name, each in FILTERS.items() if each.takes.switch)
BLIND_FILTERS = tuple(name for name, each in FILTERS.items() if each.before_deal)

# Money is never added across these groups.
SPLIT = ("owner", "kind", "currency")


def flags(name: str, value: object) -> list[str]:
    """A filter as the words of a command line."""
    about = FILTERS[name]
    if about.takes.switch:
        return [about.flag] if value else [f"--{about.takes.off}"] if about.takes.off else []
    return [word for text in about.texts(value) for word in (about.flag, text)]


def spelled(name: str, value: object) -> str:
    """A filter as a message names it: `--position BTN`, or `position='BTN'`."""
    return by_front(terminal=" ".join(flags(name, value)), python=f"{name}={value!r}")
