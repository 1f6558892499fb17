"""Who is who: the accounts in a store, what each person is called, and whom a name means."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from handlab.analysis.filters.values import listed, unknown
from handlab.analysis.home.aliases import ALIASED, aliases, key_of
from handlab.analysis.home.home_games import home_parts, home_sites
from handlab.analysis.query import frames
from handlab.analysis.query.frames import Column
from handlab.analysis.query.scan import EVERYONE, Rows, Subject
from handlab.model.problem import HandlabError
from handlab.store.snapshot import Snapshot
from handlab.text.arguments import argument, command
from handlab.text.counts import count

if TYPE_CHECKING:
    from handlab.analysis.query.scope import Scope

_SEEN = ("account", "player", "owner", "site", "is_hero")


def aliases_of(scope: "Scope") -> dict[str, str]:
    return aliases(scope.store)


def sightings(scope: "Scope", only: Snapshot | None = None) -> pd.DataFrame:
    """A row for each account under each of its names. Of `only` some parts, the latest is last.

    `key` is the person. An anonymous seat has neither that nor an account.
    """
    pieces = []
    for scan in scope.scans(only or scope.snapshot, EVERYONE):
        seats = scan.hands().seats
        group, values = frames.grouped({name: seats[name] for name in _SEEN})
        seen = pd.DataFrame(values)
        last = seats["time"].groupby(group).max().array if only else None
        pieces.append(seen.assign(hands=np.bincount(group, minlength=len(seen)), last=last))
    found = frames.joined(pieces or [pd.DataFrame(columns=[*_SEEN, "hands", "last"])])
    joined = {account: ALIASED + name for account, name in scope.once(aliases_of).items()}
    found["key"] = found["account"].map(joined).astype(object).fillna(found["account"])
    return found.sort_values("last", kind="stable", na_position="first", ignore_index=True)


def at_home(scope: "Scope") -> pd.DataFrame:
    """The `sightings` of people in home games."""
    seen = sightings(scope, home_parts(scope))
    return seen[seen["site"].isin(scope.once(home_sites)) & seen["key"].notna()]


def labels(scope: "Scope") -> dict[str, str]:
    """By key, what to call those in home games and those with an alias. No two are alike.

    It is the alias, or else the latest name, with the id where someone else has it too.
    """
    seen = scope.once(at_home)
    names = dict(zip(seen["key"], seen["player"], strict=True))
    names |= {ALIASED + name: name for name in scope.once(aliases_of).values()}
    bearers = Counter(names.values())
    return {
        key: name if bearers[name] == 1 or key.startswith(ALIASED) else with_id(name, key)
        for key, name in names.items()
    }


def with_id(name: str, account: str) -> str:
    """As PokerNow prints it: "Mia @ x1Y". Where the name is the id, the site stands for it."""
    site, _, id = account.partition(":")
    return f"{name} @ {site if id == name else id}"


def person_keys(seats: Rows) -> Column:
    """Like `player_key`, but it follows aliases, and knows whose the hero's seat is."""
    known = seats.scope.once(aliases_of)
    return seats.label(lambda account: account and key_of(account, known), "account")


def person_names(seats: Rows) -> Column:
    """Missing for an anonymous seat."""
    printed = seats["player"].where(seats["player_key"].notna())
    if not (called := seats.scope.once(labels)):
        return printed
    return seats.label(lambda key, name: called.get(key, name), "person_key", printed)


def matching(seen: pd.DataFrame, text: str) -> pd.DataFrame:
    """The sightings that a key, an id, a screen name or "name @ id" stands for."""
    name, _, id = text.rpartition(" @ ")
    accounts = seen["account"].fillna("").astype(str)
    ids = accounts.str.replace(r"^[^:]*:", "", n=1, regex=True)
    with_its_id = (seen["player"] == name) & ((ids == id) | (seen["site"] == id))
    by_key = (accounts == text) | (seen["key"] == text)
    return seen[by_key | with_its_id | (ids == text) | (seen["player"] == text)]


def choices(seen: pd.DataFrame, keys: Iterable[str], called: dict[str, str]) -> str:
    """Some people, each as a name that means them alone, with their hands."""
    hands = seen[seen["key"].isin(list(keys))].groupby("key")["hands"].sum()
    return ", ".join(
        f"{called.get(str(key), key)!r} ({count(int(number), 'hand')})"
        for key, number in hands.sort_values(ascending=False, kind="stable").items()
    )


def nobody(scope: "Scope", seen: pd.DataFrame, text: str) -> HandlabError:
    known = seen[seen["key"].notna() | seen["is_hero"].astype(bool)]
    names = {*scope.once(aliases_of).values(), *known["player"]}
    return unknown("player", text, sorted(names), see=command("players"))


def find_player(scope: "Scope", value: object) -> Subject:
    """The person with this alias, name, id or key, through all their accounts and names."""
    if len(listed(value)) != 1:
        raise HandlabError(
            "player takes one name; to compare several, use pool and group by player"
        )
    text, seen, called = str(listed(value)[0]), sightings(scope), scope.once(labels)
    named = matching(seen, text)
    labelled = {key for key, label in called.items() if label == text}
    if any(key.startswith(ALIASED) for key in labelled):
        named = seen[seen["key"].isin(labelled)]
    elif labelled:
        # Someone else may have borrowed the name for a night.
        named = named[named["key"].isin(labelled) | ~named["key"].isin(called)]
    seats = seen[seen["key"].isin(named["key"].dropna())]
    # The key of an owner's own seats is the owner's name.
    keys = {*seats["account"], *({text} & {*seen["owner"][seen["is_hero"].astype(bool)]})}
    if not keys and not named["is_hero"].any():
        if named.empty:
            raise nobody(scope, seen, text)
        raise HandlabError(
            f"{text!r} is an anonymous seat, not one person;"
            f" {argument('pool', True)} studies all opponents"
        )
    opponents = set(seats["key"][~seats["is_hero"].astype(bool)])
    several = opponents | (set(seats["key"]) & called.keys())
    remark = (
        f"That name is {len(several)} players: {choices(seen, several, called)}."
        f" Give one of those, or join them with {command('alias', 'lab.alias()')}."
    )
    return Subject(True, bool(opponents), text, frozenset(keys), remark * (len(several) > 1))
