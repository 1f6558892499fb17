"""Filters on when a hand was played."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import (
    any_of,
    between,
    either,
    in_range,
    one_of,
)
from handlab.analysis.filters.definition import (
    Asked,
    Filter,
    Group,
    Section,
    Takes,
    Test,
    define,
    define_group,
)
from handlab.analysis.filters.values import alternatives, listed, squeezed
from handlab.analysis.query.fields import (
    WEEKDAYS,
    field,
)
from handlab.model.problem import HandlabError

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows


def _since(asked: Asked) -> Test:
    start = max(values.period("since", each)[0] for each in listed(asked.value))
    return lambda hands: hands["time"] >= start


def _until(asked: Asked) -> Test:
    end = min(values.period("until", each)[1] for each in listed(asked.value))
    return lambda hands: hands["time"] < end


def _date(text: str) -> Test:
    start, end = values.period("date", text)
    return lambda hands: (hands["time"] >= start) & (hands["time"] < end)


def _session(asked: Asked) -> Test:
    def is_last(owner: str, number: int | None) -> bool:
        return number == len(asked.scope.sessions(owner)[0])

    def one(each: object) -> Test:
        if squeezed(each) == "last":
            return lambda hands: hands.match(is_last, "owner", "session")
        if str(each).isalpha():
            raise HandlabError(
                f"session takes a number, a range such as 3-5, or last, not {each!r}"
            )
        return any_of(
            between("session", span) for span in values.spans("session", each, whole=True)
        )

    given = asked.value
    return any_of(map(one, [given] if isinstance(given, tuple) else alternatives(given)))


@field("hands")
def date(hands: Rows) -> Column:
    return hands.label(lambda day: day and str(day.date()), hands["time"].dt.floor("D"))


@field("hands")
def month(hands: Rows) -> Column:
    return hands.label(lambda day: day and day[:7], "date")


@field("hands")
def weekday(hands: Rows) -> Column:
    days = hands["time"].dt.day_of_week
    return hands.label(lambda day: None if day is None else WEEKDAYS[int(day)], days)


@field("hands")
def hour(hands: Rows) -> Column:
    return hands["time"].dt.hour.astype("Int32")


define(
    Filter(
        "since",
        Section.WHEN,
        "From this day on: `2026-01-31`, `2026-01`, `today`. In UTC.",
        Takes(_since, "DATE"),
        before_deal=True,
    ),
    Filter(
        "until",
        Section.WHEN,
        "Up to and including this day, month or year.",
        Takes(_until, "DATE"),
        before_deal=True,
    ),
    Filter(
        "date",
        Section.WHEN,
        "On this day, or in this month or year.",
        either(_date, "DATE"),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "weekday",
        Section.WHEN,
        "Such as `Saturday`.",
        one_of(WEEKDAYS, {day[:3]: day for day in WEEKDAYS}, placeholder="DAY"),
        group=Group(order=WEEKDAYS),
        before_deal=True,
    ),
    Filter(
        "hour",
        Section.WHEN,
        "The hour of the day in UTC: `18-23`.",
        in_range(whole=True),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "session",
        Section.WHEN,
        "A number or range from `handlab sessions`, or `last`.",
        Takes(_session, "N", ("last",)),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "session_gap",
        Section.WHEN,
        "The longest break within a session. By default 30.",
        Takes(None, "MINUTES"),
        before_deal=True,
    ),
)
define_group("month", Group(chosen_by=lambda month: {"date": month}))
