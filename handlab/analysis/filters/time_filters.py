"""Filters on when a hand was played."""

from __future__ import annotations

import re
from datetime import datetime
from typing import TYPE_CHECKING

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import among, any_of, between, either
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
from handlab.analysis.filters.values import alternatives, choice, listed, squeezed
from handlab.analysis.query.fields import WEEKDAYS, field
from handlab.model.problem import HandlabError

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows


def _since(asked: Asked) -> Test:
    start = max(values.period("since", each, asked.scope.zone)[0] for each in listed(asked.value))
    return lambda hands: hands["time"] >= start


def _until(asked: Asked) -> Test:
    end = min(values.period("until", each, asked.scope.zone)[1] for each in listed(asked.value))
    return lambda hands: hands["time"] < end


def _date(asked: Asked) -> Test:
    def within(start: datetime, end: datetime) -> Test:
        return lambda hands: (hands["time"] >= start) & (hands["time"] < end)

    periods = (values.period("date", each, asked.scope.zone) for each in alternatives(asked.value))
    return any_of(within(*each) for each in periods)


def _weekdays(text: str) -> Test:
    short = {day[:size]: day for day in WEEKDAYS for size in (3, 4, 5)}
    days = (choice("weekday", each, WEEKDAYS, short) for each in re.split("[-–]", text, maxsplit=1))
    ends = list(map(WEEKDAYS.index, days))
    return among("weekday", (WEEKDAYS[day] for day in _round_the_clock(ends[0], ends[-1], 7)))


def _hour(asked: Asked) -> Test:
    """A range may run past midnight."""

    def one(text: str) -> Test:
        ends = re.fullmatch(r"(\d\d?)\s*[-–]\s*(\d\d?)", text)
        if ends and 24 >= int(ends[1]) > int(ends[2]):
            return among("hour", _round_the_clock(int(ends[1]), int(ends[2]), 24))
        if re.search("[a-z:]", text.lower()):
            raise HandlabError(f"hour takes hours from 0 to 23, as in 18-23 or 22-2, not {text!r}")
        return any_of(between("hour", span) for span in values.spans("hour", text, whole=True))

    return any_of(one(str(each)) for each in alternatives(values.texts(asked.value)))


def _round_the_clock(first: int, last: int, length: int) -> list[int]:
    return [(first + step) % length for step in range((last - first) % length + 1)]


def _session(asked: Asked) -> Test:
    def one(each: object) -> Test:
        if squeezed(each) == "last":
            return asked.scope.sessions.last()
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
    days = hands["time"].dt.tz_localize(None).dt.floor("D")
    return hands.label(lambda day: day and str(day.date()), days)


@field("hands")
def month(hands: Rows) -> Column:
    return hands.label(lambda day: day and day[:7], "date")


@field("hands")
def year(hands: Rows) -> Column:
    return hands.label(lambda day: day and day[:4], "date")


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
        "From this day on: `2026-01-31`, `2026-01`, `today`.",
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
        "On this day, in this month or year, or in `2026-01..2026-03`.",
        Takes(_date, "DATE"),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "weekday",
        Section.WHEN,
        "Such as `Saturday`, or `Fri-Sun`.",
        either(_weekdays, "DAY", WEEKDAYS, free=False),
        group=Group(order=WEEKDAYS),
        before_deal=True,
    ),
    Filter(
        "hour",
        Section.WHEN,
        "The hour of the day: `18-23`, `22-2`.",
        Takes(_hour, "RANGE"),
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
define_group("year", Group(chosen_by=lambda year: {"date": year}))
