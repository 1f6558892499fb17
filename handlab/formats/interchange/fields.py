"""The values of a TOML or JSON document, which may be of any type whatever its format says."""

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from handlab.model.money import CENT, LARGEST, ONE, Money
from handlab.model.problem import Fault

# Programs that count in floats write 0.30000000000000004 or 10.100000381.
_FLOAT_ERROR = Decimal("2e-7")
_LARGEST_COUNT = 10**9
# A longer list of players is refused before any is seated.
MOST_PLAYERS = 99


class Fields:
    """One table or object. Missing, null and empty are alike; a wrong type is a `Fault`."""

    def __init__(self, values: Mapping[str, Any], line: int) -> None:
        self.values = values
        self.line = line

    def line_of(self, key: str) -> int:
        return self.line

    def has(self, key: str) -> bool:
        return self.values.get(key) not in (None, "", [])

    def wrong(self, key: str, what: str) -> Fault:
        return Fault("unreadable", f"`{key}` {what}", self.line_of(key))

    def text(self, key: str) -> str:
        """A whole number will do, as ids are written both ways."""
        return self.as_text(key, self.values[key]) if self.has(key) else ""

    def count(self, key: str) -> int | None:
        return self.as_count(key, self.values[key]) if self.has(key) else None

    def amount(self, key: str) -> Money:
        return self.as_amount(key, self.values[key]) if self.has(key) else 0

    def flag(self, key: str) -> bool:
        value = self.values.get(key) or False
        if value not in (True, False):
            raise self.wrong(key, "must be true or false")
        return bool(value)

    def items(self, key: str) -> list[Any]:
        value = self.values[key] if self.has(key) else []
        if not isinstance(value, list):
            raise self.wrong(key, "must be a list")
        return value

    def as_text(self, key: str, value: object) -> str:
        if type(value) is int and value.bit_length() < 1000:
            return str(value)
        if isinstance(value, Decimal):
            return str(self.as_count(key, value))
        if not isinstance(value, str):
            raise self.wrong(key, "must be text")
        # JSON can spell half of a surrogate pair, which no file can hold.
        return value.encode("utf-8", "replace").decode()

    def as_count(self, key: str, value: object) -> int:
        if isinstance(value, str) and value.isdecimal() and len(value) < 10:
            return int(value)
        number = self._as_number(key, value)
        if not -_LARGEST_COUNT < number < _LARGEST_COUNT or number != int(number):
            raise self.wrong(key, "must be a whole number of at most nine digits")
        return int(number)

    def as_amount(
        self, key: str, value: object, signed: bool = False, rounded: bool = False
    ) -> Money:
        number = self._as_number(key, value)
        if not -LARGEST // ONE <= number <= LARGEST // ONE:
            raise self.wrong(key, "is too large an amount")
        exact = Decimal(number) * ONE
        amount = round(exact)
        if (
            amount != exact
            and not rounded
            and abs(amount - exact) > (ONE + abs(exact)) * _FLOAT_ERROR
        ):
            raise self.wrong(key, f"has more than four decimal places: {str(number)[:30]}")
        if amount < 0 and not signed:
            raise self.wrong(key, f"cannot be negative: {str(number)[:30]}")
        return amount

    def _as_number(self, key: str, value: object) -> int | Decimal:
        if type(value) is int or (isinstance(value, Decimal) and value.is_finite()):
            return value
        if isinstance(value, str) and value.replace(".", "", 1).isdecimal():
            return Decimal(value)
        raise self.wrong(key, "must be a number")


def smallest_chip(amounts: Iterable[Money], whole: bool) -> Money:
    """A chip if `whole` and no amount belies it; otherwise a cent, or less where some amount is."""
    fractions = {amount % ONE for amount in amounts}
    if whole and not any(fractions):
        return ONE
    return 1 if any(fraction % CENT for fraction in fractions) else CENT


def canonical(values: object) -> str:
    """The same text for the same content, however it was laid out. Keys rest on it."""

    def spelled(value: object) -> object:
        if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 30:
            return int(value) if value == int(value) else str(value.normalize())
        return str(value)

    return json.dumps(values, sort_keys=True, default=spelled)


def distinct_names(names: list[str]) -> list[tuple[str, str | None]]:
    """A name for each seat, and the person: nobody, where the name is empty or is given twice."""
    taken = set(names)
    seats: list[tuple[str, str | None]] = []
    for number, name in enumerate(names, 1):
        if name.strip() and names.count(name) == 1:
            seats.append((name, name))
            continue
        name = f"{name} (p{number})" if name.strip() else f"p{number}"
        while name in taken:
            name += "'"
        seats.append((name, None))
    return seats
