"""The user's time zone, which days, hours and shown times follow. The store itself keeps UTC."""

from datetime import UTC, tzinfo
from zoneinfo import available_timezones

from handlab.analysis.filters.values import nearest, squeezed
from handlab.formats.parsing.clock import zone
from handlab.model.problem import HandlabError
from handlab.store.notes import Note
from handlab.store.store import Store

_KIND = "time_zone"


def zone_name(store: Store) -> str:
    notes = store.notes(_KIND)
    return str(max(notes, key=lambda note: note.time).value) if notes else "UTC"


def users_zone(store: Store) -> tzinfo:
    name = zone_name(store)
    return UTC if name == "UTC" else zone(name)


def set_zone(store: Store, name: str) -> None:
    """It is kept under every owner, so that removing one does not take it along."""
    name = _proper(name)
    store.put_notes(Note(owner, _KIND, value=name) for owner in store.snapshot().owners or ["me"])


def _proper(name: str) -> str:
    """The zone's own spelling, which every system finds. A city will do: "new york"."""
    # "Etc/GMT+2" is two hours behind UTC, which nobody means by "GMT+2".
    places = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    cities = {each.rpartition("/")[2]: each for each in reversed(places)}
    known = {**cities, **{each: each for each in places}}
    for spelling, meant in known.items():
        if squeezed(spelling) == squeezed(name):
            return meant
    try:
        zone(name.upper())
    except HandlabError:
        near = nearest(name, known, cutoff=0.75)
        hint = f"did you mean {known[near]!r}?" if near else "use a name like Europe/Paris"
        raise HandlabError(f"no time zone is called {name!r}; {hint}") from None
    return name.upper()
