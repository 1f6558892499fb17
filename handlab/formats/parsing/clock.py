"""From a room's wall-clock time to UTC."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from handlab.model.problem import Fault, HandlabError

# Rooms print these labels all year round, so each stands for a place.
_PLACES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "AKT": "America/Anchorage",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "MSKS": "Europe/Moscow",
    "BRT": "America/Sao_Paulo",
    "ART": "America/Argentina/Buenos_Aires",
    "AET": "Australia/Sydney",
    "ACT": "Australia/Adelaide",
    "AWT": "Australia/Perth",
    "NZT": "Pacific/Auckland",
}
# IST, CST and BST are left out: each is the name of several zones.
_HOURS = {
    "UTC": 0, "GMT": 0, "Z": 0, "WEST": 1, "CEST": 2, "EEST": 3, "MSD": 4, "CCT": 8, "AWST": 8,
    "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "HST": -10,
}  # fmt: skip


def _labelled(label: str) -> tzinfo | None:
    if label in _PLACES:
        return ZoneInfo(_PLACES[label])
    return timezone(timedelta(hours=_HOURS[label])) if label in _HOURS else None


@lru_cache(maxsize=64)
def zone(name: str) -> tzinfo:
    """The zone that the user means by `--tz`: an IANA name, or a label such as ET."""
    try:
        # No zone has a longer name, and ZoneInfo recurses once for each "/" in it.
        return _labelled(name.upper()) or ZoneInfo(name[:64])
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise HandlabError(f"unknown time zone {name!r}; use a name like Europe/Paris") from None


def to_utc(fields: tuple[int, ...], label: str | None, tz: str | None) -> tuple[datetime, bool]:
    """The UTC time for (year, month, day, hour, minute, second), and whether it is assumed.

    The file's own `label` comes first, then the user's `tz`. With neither, UTC is assumed.
    """
    known = (_labelled(label) if label else None) or (zone(tz) if tz else None)
    year, month, day, hour, minute, second = fields
    try:
        local = datetime(year, month, day, hour, minute, second, 0, known or UTC)
        if not 1900 <= year <= 2200:
            raise ValueError(f"year {year} is out of range")
    except (ValueError, OverflowError) as error:
        raise Fault("unreadable", f"no such date or time: {error}") from None
    return local.astimezone(UTC), known is None
