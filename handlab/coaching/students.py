"""What the parts of coaching share: whose hands they are, and which stats can be judged."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from handlab.analysis.evidence import Band
from handlab.analysis.filters.names import SWITCHES, flags
from handlab.analysis.filters.values import spans
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import POOL
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.stats.chances import find_stat
from handlab.model.problem import HandlabError

Steps = Iterable[tuple[str, object]]


class Student(NamedTuple):
    owner: str
    query: Query

    @property
    def name(self) -> str:
        """For the start of a sentence."""
        subject = self.query.scope().subject
        if subject == POOL:
            return "The pool"
        return subject.name or ("The hero" if self.owner == "me" else self.owner)


def students(query: Query) -> list[Student]:
    """The chosen hands of each owner. Two owners' hands are never judged together."""
    owners = query.snapshot().owners
    if not owners:
        raise HandlabError(query.coverage().emptied_by or "there are no hands")
    return [Student(owner, query.where({"owner": owner})) for owner in owners]


def one_student(query: Query, what: str) -> Student:
    """Owners of whom the filters leave no hand do not count."""
    found = students(query)
    if len(found) > 1:
        found = [each for each in found if each.query.coverage().hands]
    if not found:
        raise HandlabError(query.coverage().emptied_by or "there are no hands")
    if len(found) > 1:
        owners = ", ".join(each.owner for each in found)
        raise HandlabError(f"{what} is for one student; choose with --owner from {owners}")
    return found[0]


def with_steps(query: Query, steps: Steps) -> Query:
    for name, value in steps:
        query = query.where({name: value})
    return query


def as_flags(steps: Steps, without: Collection[str] = ()) -> list[str]:
    return [word for name, value in steps if name not in without for word in flags(name, value)]


def as_text(name: str, value: object) -> object:
    """A filter's value as the command line would give it, which JSON can hold."""
    return bool(value) if name in SWITCHES else flags(name, value)[1::2]


def countable(name: object) -> Stat:
    """A stat whose chances can be taken as separate trials."""
    stat = find_stat(name)
    if not stat.once:
        raise HandlabError(
            f"{stat.id} counts several actions of one hand, so it cannot be tested;"
            " choose a stat with one chance a hand, such as cbet_flop"
        )
    return stat


def read_band(target: object) -> Band:
    """Read percentages: "45-55", "20+", "<8", a pair, or one number."""
    text = str(target).strip().removesuffix("%")
    if text.replace(".", "", 1).isdecimal():
        low = high = float(text)
    else:
        (low, high), *more = spans("a target", target)
        if more:
            raise HandlabError(f"a target is one range, such as 45-55, not {target!r}")
    if low > 100 or 100 < high < float("inf"):
        raise HandlabError(f"a target is in percent, from 0 to 100, not {target!r}")
    return Band(round(low, 4) / 100, round(min(high, 100), 4) / 100)


def spell_band(band: Band) -> str:
    low, high = (f"{100 * each:.4g}" for each in band)
    if low == high:
        return f"{low}%"
    if band.low == 0:
        return f"at most {high}%"
    return f"at least {low}%" if band.high == 1 else f"{low}-{high}%"
