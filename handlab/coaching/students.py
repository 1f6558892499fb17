"""Students: the chosen hands of each owner, who is always judged alone."""

from typing import NamedTuple

from handlab.analysis.filters.names import Steps
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import POOL
from handlab.model.problem import HandlabError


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
