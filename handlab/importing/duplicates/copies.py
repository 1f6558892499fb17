"""Which of several texts of one hand is used, which are only kept, and which add nothing."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cached_property
from typing import Literal

from handlab.model.problem import COUNTED
from handlab.store.keys import bare

# The verdicts that a text can get merely by being cut short.
UNFINISHED = ("incomplete", "unreadable")
# A file's own name and a line in it. The folder is left out: it depends on how a path was typed.
Place = tuple[str, int]


def place(file: str, line: int) -> Place:
    return file[max(file.rfind("/"), file.rfind("\\")) + 1 :], line


@dataclass(eq=False)
class Copy:
    """A row of the record, stored or about to be."""

    hand_key: str
    in_use: bool
    text: str
    file: str
    line: int
    heroes: list[str]
    tz: str | None
    is_summary: bool
    hand_id: str
    time: datetime | None
    time_assumed: bool
    hero: str | None
    verdict: str | None
    money_hash: str | None
    # What `settle` decides. A spare text stays in the record, and nothing is derived from it.
    fate: Literal["unchanged", "spare", "dropped"] = "unchanged"
    conflict: str | None = None

    @cached_property
    def bare(self) -> str:
        return bare(self.text)

    @property
    def quality(self) -> int:
        """How far reading it got: cut off, not understood, at fault, or counted."""
        if self.verdict is None or self.verdict in COUNTED:
            return 3
        return {"incomplete": 0, "unreadable": 1, "unsupported": 1}.get(self.verdict, 2)

    def continues(self, other: "Copy") -> bool:
        return len(self.bare) > len(other.bare) and self.bare.startswith(other.bare)


COLUMNS = [field.name for field in fields(Copy)][:-2]


def settle(stored: Iterable[Copy], arrivals: Iterable[Copy]) -> bool:
    """Give each copy its fate. True if a text was read anew because of `--hero` or `--tz`."""
    by_key: dict[str, list[Copy]] = defaultdict(list)
    stubs: dict[Place, list[Copy]] = defaultdict(list)
    reread = False

    def hold(copy: Copy) -> None:
        by_key[copy.hand_key].append(copy)
        if copy.is_summary or copy.verdict in UNFINISHED:
            stubs[place(copy.file, copy.line)].append(copy)

    for copy in stored:
        hold(copy)
    for new in arrivals:
        # A text that was cut off before its id, or has none, is known only by where it stood.
        for stub in stubs.get(place(new.file, new.line), ()):
            if stub.hand_key != new.hand_key and _extends(new, stub):
                stub.fate = "dropped"
        held = [copy for copy in by_key[new.hand_key] if copy.fate != "dropped"]
        used = next((copy for copy in held if copy.in_use and copy.fate == "unchanged"), None)
        same = next((copy for copy in held if copy.text == new.text or copy.bare == new.bare), None)
        if same:
            told_otherwise = same is used and _told_otherwise(new, same)
            reread |= told_otherwise
            better = not used or told_otherwise or (same is used and _reads_better(new, same))
            (same if better else new).fate = "dropped"
        elif used and _finishes(new, used):
            used.fate = "dropped" if new.continues(used) else "spare"
        elif used:
            new.fate = "spare"
            new.conflict = _conflict(new, used)
        if new.fate != "dropped":
            hold(new)
    return reread


def _told_otherwise(new: Copy, old: Copy) -> bool:
    """An option that is left out never undoes one that was given."""
    other_time = (new.time, new.time_assumed) != (old.time, old.time_assumed)
    return bool((new.heroes and new.hero != old.hero) or (new.tz and other_time))


def _reads_better(new: Copy, old: Copy) -> bool:
    """The rest of a file that has grown can show its locale, or who the hero is."""
    return new.quality > old.quality or bool(new.hero and not old.hero)


def _finishes(new: Copy, old: Copy) -> bool:
    return _extends(new, old) or (old.verdict in UNFINISHED and new.quality > old.quality)


def _extends(new: Copy, old: Copy) -> bool:
    """A hand that is cut inside its summary can look whole. But junk after a hand is no ending."""
    return new.continues(old) and (old.verdict in UNFINISHED or new.verdict not in UNFINISHED)


def _conflict(new: Copy, used: Copy) -> str | None:
    comparable = min(new.quality, used.quality) >= 2 and not used.continues(new)
    if not comparable or new.money_hash == used.money_hash:
        return None
    return (
        f"hand {new.hand_id} is also at {used.file}:{used.line} with other amounts;"
        " that copy is the one in use"
    )
