"""Stats: their definitions, and counting them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handlab.analysis.stats.catalog import CORE, READS, STATS, Stat, stat

__all__ = ["CORE", "READS", "STATS", "Stat", "stat"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the command line starts without pandas.
    if name in __all__:
        return getattr(import_module(f"{__name__}.catalog"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
