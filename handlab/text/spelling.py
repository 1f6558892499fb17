"""How numbers and names are written, the same in charts, pages and the terminal."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from numbers import Integral, Real

from handlab.model.money import CHIPS, PLAY_MONEY, SYMBOLS, UNSTATED

MISSING = "–"
MINUS = "−"
KINDS = {"cash": "cash", "tournament": "tournaments", "play": "play money"}
_UNITS = {CHIPS: "chips", PLAY_MONEY: "play money", UNSTATED: "unstated currency"}


def is_missing(value: object) -> bool:
    """None, NaN or pandas' NA, which is known by name so that pandas need not be loaded."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def number(value: float | None, places: int = 0, *, signed: bool = False, symbol: str = "") -> str:
    """With thousands marks and a true minus. What rounds to zero has no sign."""
    if value is None or is_missing(value):
        return MISSING
    digits = "∞" if math.isinf(value) else f"{abs(value):,.{places}f}"
    if not digits.strip("0."):
        return symbol + digits
    return (MINUS if value < 0 else "+" if signed else "") + symbol + digits


def amount(value: float | None, currency: str, *, signed: bool = False) -> str:
    """Money to the cent, stated in a currency or not; chips whole, unless small and broken."""
    if value is None or is_missing(value):
        return MISSING
    whole = currency in (CHIPS, PLAY_MONEY) and (
        abs(value) >= 100 or abs(value - round(value)) < 0.005
    )
    return number(value, 0 if whole else 2, signed=signed, symbol=SYMBOLS.get(currency, ""))


def big_blinds(value: float) -> str:
    """To a tenth: "2.5 bb", "100 bb"."""
    return number(value, 1).removesuffix(".0") + " bb"


def unit_name(currency: str) -> str:
    return _UNITS.get(currency, currency)


def part_name(kind: str, currency: str) -> str:
    """For hands whose money may be added up: "Cash games, USD"."""
    name = {"cash": "Cash games", "tournament": "Tournament play", "play": "Play money"}[kind]
    obvious = (kind, currency) in (("tournament", CHIPS), ("play", PLAY_MONEY))
    return name if obvious else f"{name}, {unit_name(currency)}"


def percent(share: float | None) -> str:
    """Of a share from 0 to 1. Only what is certain is 0% or 100%."""
    if share is None:
        return MISSING
    if 1e-9 < share < 0.005 or 0.995 <= share < 1 - 1e-9:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def some(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (" and more" if len(names) > most else "")


def period(days: Sequence[object]) -> str:
    """From the first to the last of some dates, given as such or as 2026-01-31."""
    return " to ".join(dict.fromkeys(pick(map(str, days)) for pick in (min, max) if days))


def duration(minutes: float) -> str:
    if is_missing(minutes):
        return MISSING
    hours, rest = divmod(round(minutes), 60)
    return f"{hours:,} h {rest:02} min" if hours else f"{rest} min"


def value(value: object, *, signed: bool = False) -> str:
    """Anything that a table may hold, by its type."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    match value:
        case _ if is_missing(value):
            return MISSING
        case bool():
            return "yes" if value else "no"
        case Integral():
            return number(int(value), signed=signed)
        case Real() | Decimal():
            real = float(value)
            return number(real, 4 if 0.00005 <= abs(real) < 0.01 else 2, signed=signed)
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
        case timedelta():
            return duration(value.total_seconds() / 60)
        case list() | tuple():
            return " ".join(map(str, value))
    return str(value)
