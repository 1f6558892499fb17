"""Reading what users give to filters, and naming the nearest valid word when they mistype."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta, tzinfo
from difflib import get_close_matches
from itertools import pairwise
from numbers import Real
from typing import NamedTuple

from handlab.model.problem import HandlabError
from handlab.text.arguments import command

_MOST_CHOICES_LISTED = 14
_MOST_GUESSES = 3
_NUMBER = r"(\d+\.?\d*|\.\d+)"


class BadValue(HandlabError):
    """A filter's value that makes no sense. `filter` is its name, for a form to point at."""

    filter = ""


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turns any refusal in the block into a `BadValue` of this filter."""
    try:
        yield
    except HandlabError as error:
        bad = BadValue(*error.args)
        bad.filter = name
        raise bad from None


def squeezed(word: object) -> str:
    """Case, spaces, hyphens and underscores do not count: "Top Pair" is "top-pair"."""
    return re.sub(r"[\s_'’-]", "", str(word).casefold())


def nearest(word: object, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_spelling = {squeezed(choice): choice for choice in choices}
    found = get_close_matches(squeezed(word), by_spelling, n=1, cutoff=cutoff)
    return by_spelling[found[0]] if found else None


def unknown(what: str, word: object, choices: Iterable[str], see: str = "") -> HandlabError:
    """The error for a mistyped word. `see` says where to look if the choices are many."""
    valid = list(dict.fromkeys(choices))
    message = f"no {what} is called {str(word)!r}"
    begun = [each for each in valid if squeezed(each).startswith(squeezed(word))]
    guesses = begun if 1 < len(begun) <= _MOST_GUESSES else [nearest(word, valid)]
    if len(valid) > _MOST_CHOICES_LISTED:
        rest = see and f"see {see}"
    else:
        rest = f"choose from {', '.join(valid)}" if valid and valid != guesses else ""
    if not guesses[0]:
        return HandlabError(f"{message}; {rest}" if rest else message)
    message += f"; did you mean {' or '.join(map(repr, guesses))}?"
    # Only a near miss is surely a slip of the finger: "all-in" is not one for "call".
    is_sure = nearest(word, valid, cutoff=0.9) is not None
    return HandlabError(f"{message} If not, {rest}" if rest and not is_sure else message)


def explained(topic: str) -> str:
    """Where a list such as "stats" or "filters" can be looked up."""
    return command(f"explain {topic}", f"handlab.explain({topic!r})")


def choice(
    what: str,
    word: object,
    choices: Iterable[str],
    aliases: Mapping[str, str] | None = None,
    see: str = "",
) -> str:
    """The valid word that `word` spells."""
    valid = list(choices)
    spellings = {**(aliases or {}), **{each: each for each in valid}}
    for spelling, meant in spellings.items():
        if squeezed(spelling) == squeezed(word):
            return meant
    raise unknown(what, word, valid, see)


def listed(value: object) -> list[object]:
    """One value or many, as a list."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [value]


def settled(value: object) -> object:
    """Many values as a list of their own, which no reading uses up and no caller changes."""
    many = isinstance(value, Iterable) and not isinstance(value, str | tuple)
    return listed(value) if many else value


def alternatives(value: object) -> list[object]:
    """The same, with text cut at its commas."""
    found: list[object] = []
    for each in listed(value):
        found += map(str.strip, each.split(",")) if isinstance(each, str) else [each]
    return found


def texts(value: object) -> list[str]:
    """A value as text that means the same: one for each time that its flag is given."""
    if isinstance(value, tuple) and _is_pair(value):
        low, high = value
        return [f"{low or 0}+" if high is None else f"{low or 0}-{high}"]
    return list(map(str, listed(value)))


def ids(given: Iterable[object]) -> list[str]:
    """Each as given, and without the "#" that may have been pasted with it."""
    return [text for each in map(str, given) for text in (each, each.strip().removeprefix("#"))]


def flag(what: str, value: object) -> bool:
    if value not in (True, False):
        raise HandlabError(f"{what} takes True or False, not {value!r}")
    return bool(value)


class Span(NamedTuple):
    """From `low` up to, but not including, `high`."""

    low: float
    high: float


def spans(what: str, value: object, *, whole: bool = False) -> list[Span]:
    """Read "20-40", "100+", "<15", 6 or (20, 40). With `whole` numbers, "2-6" includes 6."""
    if _is_pair(value):
        return [_span(what, value, whole)]
    return [span for each in listed(value) for span in _spans(what, each, whole)]


def _spans(what: str, value: object, whole: bool) -> list[Span]:
    """A comma parts ranges, but not in 1,000, nor in "12,5-20", where they would overlap."""
    if not isinstance(value, str):
        return [_span(what, value, whole)]
    text = re.sub(r"(?<=\d),(?=0\d\d\b)", "", value)
    text = text if whole else re.sub(r"(?<![\d.])0,(?=\d)", "0.", text)
    as_decimals = text if whole else re.sub(r"(?<![\d.])(\d+),(\d)(?![\d.])", r"\1.\2", text)
    try:
        found = [_span(what, each, whole) for each in alternatives(text)]
    except HandlabError:
        if as_decimals == text:
            raise
        return _spans(what, as_decimals, whole)
    overlap = any(second.low < first.high for first, second in pairwise(sorted(found)))
    has_pointless_number = overlap and any(
        re.fullmatch(r"\s*\d+\s*", each) for each in text.split(",")
    )
    if as_decimals != text and has_pointless_number:
        return _spans(what, as_decimals, whole)
    return found


def _is_pair(value: object) -> bool:
    if not isinstance(value, tuple) or len(value) != 2:
        return False
    return all(each is None or isinstance(each, Real) for each in value)


def _span(what: str, value: object, whole: bool) -> Span:
    if isinstance(value, tuple) and _is_pair(value):
        span = Span(value[0] or 0, math.inf if value[1] is None else value[1] + whole)
    else:
        text = re.sub(r"\s|%|bb|-?max", "", str(value).lower()).replace("–", "-")
        if match := re.fullmatch(f"{_NUMBER}-{_NUMBER}", text):
            span = Span(float(match[1]), float(match[2]) + whole)
        elif match := re.fullmatch(rf"{_NUMBER}\+|>={_NUMBER}", text):
            span = Span(float(match[1] or match[2]), math.inf)
        elif match := re.fullmatch(f">{_NUMBER}", text):
            span = Span(float(match[1]) + 1e-6, math.inf)
        elif match := re.fullmatch(f"<(=?){_NUMBER}", text):
            span = Span(0, float(match[2]) + (1e-6 if match[1] else 0))
        elif re.fullmatch(_NUMBER, text):
            span = Span(float(text) - 0.5, float(text) + 0.5)
        else:
            raise HandlabError(f"{what} takes a range such as 20-40, 100+ or <15, not {value!r}")
    if span.low >= span.high:
        raise HandlabError(f"the range {value!r} of {what} is empty; give the smaller number first")
    return span


def period(what: str, value: object, zone: tzinfo = UTC) -> tuple[datetime, datetime]:
    """The start of a year, month, day or moment, and the start of the next, in UTC.

    It is read in `zone` unless it names an offset. "A..B" runs from the start of A to the end of B.
    """
    text = value.isoformat() if isinstance(value, date) else str(value)
    try:
        ends = [_period(each.strip(), zone) for each in re.split(r"\.\.|\sto\s", text, maxsplit=1)]
        start, end = ends[0][0].astimezone(UTC), ends[-1][1].astimezone(UTC)
    except (ValueError, OverflowError):
        examples = "2026-01-31, 2026-01, 2026, '2026-01-31 18:00', today, or 2026-01..2026-03"
        raise HandlabError(f"{what} takes a date such as {examples}, not {value!r}") from None
    if start >= end:
        raise HandlabError(f"the range {value!r} of {what} is empty; give the earlier date first")
    return start, end


def as_date(text: str, zone: tzinfo) -> str:
    """The date that "today" or "yesterday" stands for, and any other text as it is."""
    days_ago = {"today": 0, "yesterday": 1}.get(text.lower())
    return text if days_ago is None else str(datetime.now(zone).date() - timedelta(days=days_ago))


def _period(text: str, zone: tzinfo) -> tuple[datetime, datetime]:
    text = as_date(text, zone)
    if not (match := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text)):
        moment = datetime.fromisoformat(text)
        moment = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
        return moment, moment + timedelta(microseconds=1)
    year, month, day = (int(each or 1) for each in match.groups())
    start = datetime(year, month, day, tzinfo=zone)
    if match[3]:
        return start, start + timedelta(days=1)
    if match[2]:
        return start, (start + timedelta(days=31)).replace(day=1)
    return start, start.replace(year=year + 1)
