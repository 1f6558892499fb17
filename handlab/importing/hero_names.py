"""Notices a `--hero` that is nobody's name, most often for its capitals."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class HeroNames:
    def __init__(self, given: Iterable[str]) -> None:
        # For each name that has not been met at a table yet, the nearest one that has.
        self._unmet: dict[str, str | None] = dict.fromkeys(given)
        self._given = len(self._unmet)
        self._met_anybody = False

    def meet(self, seated: Collection[str]) -> None:
        self._met_anybody |= bool(seated)
        self._unmet = {
            name: _nearest(name, [*seated, *filter(None, [near])])
            for name, near in self._unmet.items()
            if name not in seated
        }

    def mistaken(self) -> dict[str, str | None]:
        """A name from another room is no mistake, so long as one of the others was met."""
        none_met = self._met_anybody and len(self._unmet) == self._given
        return {name: near for name, near in self._unmet.items() if near or none_met}


def _nearest(name: str, names: Iterable[str]) -> str | None:
    spelled = {each.casefold(): each for each in sorted(names)}
    near = get_close_matches(name.casefold(), spelled, n=1, cutoff=0.8)
    return spelled[near[0]] if near else None
