"""Poker hand histories, replayed under the rules and turned into numbers you can trust.

lab = handlab.load("sample_histories/")
lab.where(position="BTN").stats("vpip", "three_bet")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handlab.lab import (
        HandlabError,
        Lab,
        check,
        equity,
        explain,
        game_rules,
        hand_range,
        icm,
        load,
        nash,
        open,
        or_say_why,
        read,
        simulate,
        stat,
    )

__all__ = [
    "HandlabError",
    "Lab",
    "check",
    "equity",
    "explain",
    "game_rules",
    "hand_range",
    "icm",
    "load",
    "nash",
    "open",
    "or_say_why",
    "read",
    "simulate",
    "stat",
]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the command line starts without pandas.
    if name in __all__:
        return getattr(import_module("handlab.lab"), name)
    if name == "__version__":
        return import_module("handlab.version").version()
    raise AttributeError(f"module 'handlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
