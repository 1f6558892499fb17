"""What a filter and a group are, and how one is added."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from handlab.analysis.filters import values
from handlab.analysis.query.fields import Table
from handlab.text import arguments

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column, Mask
    from handlab.analysis.query.scan import Rows
    from handlab.analysis.query.scope import Scope

Test: TypeAlias = "Callable[[Rows], Column | Mask]"

# For `known_from`: it can depend on how the hand ends.
NEVER = 99


class Section(StrEnum):
    """The headings of `--help`, the docs and the web form, in their order."""

    WHO = "Whose hands"
    GAME = "Which games"
    TOURNAMENT = "Tournaments"
    WHEN = "When"
    SEAT = "Seat and cards"
    PLAY = "How it was played"
    DECISION = "One decision"
    RESULT = "Result and marks"


class Asked(NamedTuple):
    """A filter's name, the value that the user gave it, and what the query is about."""

    name: str
    value: object
    scope: Scope


@dataclass(frozen=True)
class Takes:
    """The values that a filter takes. `conditions` has the usual kinds."""

    # Gives the test for a value, or raises HandlabError. None for a setting, which `Scope` reads.
    parse: Callable[[Asked], Test] | None
    # What stands for the value in `--help`.
    placeholder: str = ""
    # The words that a form offers. With `free`, other text is valid too.
    choices: Collection[str] = ()
    free: bool = True
    # It is on or off. `off` is the flag for off, where there is one.
    switch: bool = False
    off: str = ""


@dataclass(frozen=True)
class Group:
    """What `--by` makes a row for."""

    # The column or field that holds its values. By default, the one with the group's name.
    column: str = ""
    help: str = ""
    # As players expect them; "amount" goes by the numbers in them. By default they are sorted.
    order: Sequence[str] | Literal["amount"] = ()
    # The filters that choose the row of a value, or None if none can. By default, its namesake.
    chosen_by: Callable[[object], dict[str, object] | None] | None = None
    # Said below a table that is grouped by it, where its meaning is easy to mistake.
    caution: str = ""
    # Its heading in a table, where its name would mislead.
    title: str = ""
    # As for a filter. A filter's own group goes by the filter's.
    known_from: int = 0
    by_cards: bool = False


@dataclass(frozen=True)
class Filter:
    """All about one filter. The flags, `where`, `explain`, the docs and the form come from it."""

    name: str
    section: Section
    help: str
    takes: Takes
    # What its test is given. All of a query's tests of actions must hold for one and the same.
    rows: Table = "hands"
    # Makes it a group as well, under the same name.
    group: Group | None = None
    # Given several values, a hand must match all of them. Otherwise any one is enough.
    all_of: bool = False
    # It is settled before the cards are dealt, so it cannot pick hands by their cards.
    before_deal: bool = False
    # The betting round from which the player knows it. For a decision before that, it is hindsight.
    known_from: int = 0
    # It goes by the player's own cards, which for an opponent are mostly known only at a showdown.
    by_cards: bool = False
    # Another name for it.
    alias: str = ""
    # Its heading in a form, where that is not its name.
    title: str = ""
    # Said below a result that it filters, where its meaning is easy to mistake.
    caution: str = ""

    @property
    def flag(self) -> str:
        return arguments.flag(self.name)

    @property
    def label(self) -> str:
        return self.title or self.name.replace("_", " ").capitalize()

    @property
    def control(self) -> Literal["switch", "choice", "text"]:
        """How a form asks for it. Text may have `takes.choices` as suggestions."""
        return "switch" if self.takes.switch else "text" if self.takes.free else "choice"

    def test(self, value: object, scope: Scope) -> Test:
        """Raises HandlabError if the value makes no sense."""
        from handlab.analysis.filters.conditions import all_of

        parse = self.takes.parse
        assert parse is not None, f"{self.name} is a setting, and chooses no rows"
        each = values.listed(value) if self.all_of else [value]
        return all_of(parse(Asked(self.name, one, scope)) for one in each)

    def texts(self, value: object) -> list[str]:
        """A value as the texts of its flags, or of a form's field."""
        return values.texts(value)

    def from_texts(self, texts: Sequence[str]) -> object:
        """The way back, as from a form. A switch takes yes or no. None where all are blank."""
        given = [text.strip() for text in texts if text.strip()]
        if given and self.takes.switch:
            spellings = {"true": "yes", "on": "yes", "false": "no", "off": "no"}
            return (
                values.choice(f"value of {self.name}", given[-1], ("yes", "no"), spellings) == "yes"
            )
        return given or None

    def in_words(self, value: object) -> str:
        """Such as "Position: CO or BTN", or "Out of position"."""
        if not self.takes.switch:
            return f"{self.label}: {(' and ' if self.all_of else ' or ').join(self.texts(value))}"
        if value:
            return self.label
        return self.takes.off.replace("-", " ").capitalize() or f"{self.label}: no"


DEFINED: dict[str, Filter] = {}
DEFINED_GROUPS: dict[str, Group] = {}
# Second meanings, as things stood at one decision, which hold where `at_decision` is on.
AT_DECISION: dict[str, Filter] = {}


def define(*filters: Filter) -> None:
    for each in filters:
        assert each.name not in DEFINED, f"two filters are called {each.name}"
        DEFINED[each.name] = each
        if each.group:
            define_group(each.name, each.group)
            if each.alias:
                about = f"Another name for `{each.name}`."
                define_group(each.alias, replace(DEFINED_GROUPS[each.name], help=about))


def define_group(name: str, group: Group) -> None:
    """For a group that is no filter."""
    assert name not in DEFINED_GROUPS, f"two groups are called {name}"
    DEFINED_GROUPS[name] = replace(group, column=group.column or name)


def define_at_decision(*filters: Filter) -> None:
    """Give filters of these names, and their groups, a meaning for one row of actions."""
    AT_DECISION.update({each.name: replace(each, rows="actions") for each in filters})
