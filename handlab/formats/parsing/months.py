"""The names of the months, in the languages in which clients print them."""

from handlab.model.problem import Fault

# English first, then the other spellings of each month's first letters.
_NAMES = (
    "jan ene gen", "feb fév fev", "mar mär mrz mrt", "apr avr abr", "may mai mag mei maj",
    "jun juin giu", "jul juil lug", "aug aoû ago", "sep set", "oct okt ott out", "nov",
    "dec déc dez dic",
)  # fmt: skip
_MONTHS = {name: number for number, names in enumerate(_NAMES, 1) for name in names.split()}


def month_number(name: str) -> int:
    """1 for "January" or "Jan"."""
    number = _MONTHS.get(name[:4].lower()) or _MONTHS.get(name[:3].lower())
    if not number:
        raise Fault("unreadable", f"no such month: {name}")
    return number
