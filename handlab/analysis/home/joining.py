"""Giving, listing and undoing aliases, and pointing out who may be one person."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

import pandas as pd

from handlab.analysis.filters.values import unknown
from handlab.analysis.home import aliases, people
from handlab.analysis.home.aliases import ALIASED
from handlab.analysis.home.home_games import home_parts
from handlab.analysis.query.frames import StatTable
from handlab.analysis.query.scan import EVERYONE
from handlab.analysis.query.scope import Scope
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument
from handlab.text.escaping import printable

_SHORTEST_BEGINNING = 3
_NEARLY_THE_SAME = 0.85


class _Likeness(NamedTuple):
    # 0 for the very same name.
    doubt: int
    why: str
    name: str


class AliasTable(StatTable):
    """A row for each account that has an alias."""


class SuggestionTable(StatTable):
    """Pairs who may be one person."""


def join(scope: Scope, name: str, members: Sequence[str], every: bool) -> None:
    """With `every`, a screen name stands for all who have used it."""
    if not name or printable(name).strip() != name:
        raise HandlabError(f"{name!r} cannot be an alias")
    if not members:
        raise HandlabError(f"say whom {name!r} stands for: screen names or ids, after the alias")
    seen = people.sightings(scope)
    keys = {key for member in members for key in _keys(scope, seen, member, every)}
    keys |= _already_called(scope, name, seen, keys)
    joined = seen[seen["key"].isin(keys)].drop_duplicates(["account", "owner"])
    aliases.save(scope.store, name, zip(joined["account"], joined["owner"], strict=True))


def undo(scope: Scope, name: str, members: Sequence[str]) -> None:
    """Part these accounts from the alias, or with none given all of them."""
    known = scope.once(people.aliases_of)
    accounts = {account for account, alias in known.items() if alias == name}
    if not accounts:
        raise unknown("alias", name, known.values())
    if members:
        seen = people.sightings(scope)
        theirs = seen[seen["account"].isin(accounts)]
        accounts = set()
        for member in members:
            if (found := people.matching(theirs, member)).empty:
                raise unknown(f"part of {name}", member, _with_ids(theirs))
            accounts.update(found["account"])
    aliases.forget(scope.store, accounts)


def _keys(scope: Scope, seen: pd.DataFrame, member: str, every: bool) -> set[str]:
    called = scope.once(people.labels)
    labelled = {key for key, label in called.items() if label == member}
    keys = labelled | set(people.matching(seen, member)["key"].dropna())
    if not keys:
        raise people.nobody(scope, seen.dropna(subset="key"), member)
    if every or len(keys) == 1:
        return keys
    if labelled:
        return labelled
    raise HandlabError(
        f"{member!r} is {len(keys)} players: {people.choices(seen, keys, called)};"
        f" give those that you mean, or {argument('all', True)} for all of them"
    )


def _already_called(scope: Scope, name: str, seen: pd.DataFrame, keys: set[str]) -> set[str]:
    """`alias Mia miami7` says that miami7 is Mia, where one other person goes by that name."""
    if (seen["player"][seen["key"].isin(keys)] == name).any():
        return set()
    return {key for key, label in scope.once(people.labels).items() if label == name}


def _with_ids(seen: pd.DataFrame) -> list[str]:
    return list(map(people.with_id, seen["player"], seen["account"]))


def listing(scope: Scope) -> AliasTable:
    known = scope.once(people.aliases_of)
    seen = people.sightings(scope) if known else pd.DataFrame(columns=["account"])
    rows = []
    for account, alias in sorted(known.items(), key=lambda pair: pair[::-1]):
        own = seen[seen["account"] == account]
        site, _, id = account.partition(":")
        rows.append((alias, site, id, list(dict.fromkeys(own["player"])), int(own["hands"].sum())))
    table = AliasTable(rows, columns=["alias", "site", "id", "names", "hands"])
    table.attrs["notes"] = [
        f"Two of {key.removeprefix(ALIASED)}'s accounts were dealt into the same hand."
        for key in (_seated_twice(scope) if known else ())
    ]
    return table


def suggestions(scope: Scope) -> SuggestionTable:
    """In home games. Each person is paired at most once, with someone who has more hands."""
    seen, called = scope.once(people.at_home), scope.once(people.labels)
    hands = seen.groupby("key")["hands"].sum().sort_values(ascending=False, kind="stable")
    names = {
        key: {*own["player"], called[str(key)].partition(" @ ")[0]}
        for key, own in seen.groupby("key")
    }
    played = _seats(scope).groupby("person_key")["hand_key"].agg(set)
    keys, rows = hands.index.tolist(), []
    for place, key in enumerate(keys):
        likely = [
            (likeness, other)
            for other in keys[:place]
            if played[key].isdisjoint(played[other])
            for likeness in _likenesses(sorted(names[key]), sorted(names[other]))
        ]
        if likely:
            likeness, other = min(likely, key=lambda each: each[0].doubt)
            pair = called[other], hands[other], called[key], hands[key]
            alias = next((called[k] for k in (other, key) if k.startswith(ALIASED)), likeness.name)
            rows.append((*pair, likeness.why, alias, other, key))
    columns = ["player", "hands", "other", "other_hands", "why", "alias", "player_key", "other_key"]
    table = SuggestionTable(sorted(rows, key=lambda row: row[0].casefold()), columns=columns)
    table.attrs["notes"] = [
        "These go by likeness of names, among people who were never dealt into the same hand."
        " Nothing is joined until you say so."
        if rows
        else "No two people in your home games look like one."
    ]
    return table


def _letters(name: str) -> str:
    """People vary a name by case, spaces and digits."""
    return re.sub(r"[\W\d_]", "", name.casefold()) or name


def _likenesses(ones: Sequence[str], others: Sequence[str]) -> Iterator[_Likeness]:
    for one, other in product(ones, others):
        short, long = sorted((_letters(one), _letters(other)), key=len)
        if one == other:
            yield _Likeness(0, f"both were {one}", one)
        elif short == long or (len(short) >= _SHORTEST_BEGINNING and long.startswith(short)):
            yield _Likeness(1 + len(long) - len(short), f"{other} and {one}", other)
        elif SequenceMatcher(None, short, long).ratio() >= _NEARLY_THE_SAME:
            yield _Likeness(len(long), f"{other} and {one}", other)


def _seats(scope: Scope) -> pd.DataFrame:
    columns = ["hand_key", "person_key"]
    scans = scope.scans(home_parts(scope), EVERYONE)
    pieces = [scan.hands().seats.frame(columns).dropna() for scan in scans]
    return pd.concat(pieces) if pieces else pd.DataFrame(columns=columns)


def _seated_twice(scope: Scope) -> list[str]:
    seats = _seats(scope)
    return sorted(set(seats["person_key"][seats.duplicated()]))
