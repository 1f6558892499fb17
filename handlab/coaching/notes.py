"""Notes and tags on hands and players. They are the user's own, and outlive any import."""

from collections.abc import Iterable

import pandas as pd

from handlab.analysis.filters.values import alternatives, choice, listed, squeezed
from handlab.analysis.query.chain import Query
from handlab.analysis.query.fields import STREETS
from handlab.analysis.views import results
from handlab.coaching.students import students
from handlab.model.problem import HandlabError
from handlab.store.notes import Note

Tags = str | Iterable[str] | None

# A note's kind is "hand_" or "player_" and one of these. The filters read the first two.
_PARTS = ("note", "tag", "ask", "stop")
_COLUMNS = ("owner", "hand_id", "player", "tags", "note", "ask", "stop", "time", "key")


def write_note(
    query: Query,
    text: str | None = None,
    *,
    hand: object = None,
    player: str | None = None,
    tag: Tags = None,
    ask: str | None = None,
    stop: str | None = None,
    delete: bool = False,
) -> int:
    """Returns how many hands or players were marked. What is not given stays as it was."""
    if (hand is None) == (player is None):
        raise HandlabError("say what the note is on: either --hand ID or --player NAME")
    if player is not None and (ask or stop):
        raise HandlabError("--ask and --stop are for a hand in a lesson, not for a player")
    on = "hand" if player is None else "player"
    subjects = _hands(query, hand) if player is None else _players(query, player)
    tags = [str(each) for each in alternatives(tag or ())]
    if not all(map(squeezed, tags)):
        raise HandlabError("a tag cannot be empty")
    saved = [note for note in query.store.notes() if note.kind.startswith(f"{on}_")]

    if delete:
        if text or ask or stop:
            raise HandlabError("--delete takes no text; with --tag it deletes only that tag")
        gone = [note for note in saved if (note.owner, note.subject) in subjects]
        gone = [note for note in gone if not tags or squeezed(note.name) in map(squeezed, tags)]
        if not gone:
            raise HandlabError(f"that {on} has no such note or tag; `handlab notes` lists them")
        query.store.delete_notes(gone)
        return len({note.subject for note in gone})

    if stop:
        stop = _checked_stop(query, stop, subjects)
    # Filters take "Big Pot" and "big-pot" as one tag, so the first spelling stands.
    spelled = {squeezed(note.name): note.name for note in saved}
    parts = [("tag", spelled.get(squeezed(each), each), None) for each in tags]
    given = {"note": text, "ask": ask, "stop": stop}
    written = [*parts, *((part, "", value) for part, value in given.items() if value)]
    if not written:
        raise HandlabError("give the note's text, or a --tag")
    query.store.put_notes(
        Note(owner, f"{on}_{part}", subject, name, value)
        for owner, subject in subjects
        for part, name, value in written
    )
    return len({subject for _, subject in subjects})


def notes(query: Query) -> pd.DataFrame:
    """A row for each marked hand or player. Any filter but `owner` leaves only its hands."""
    owners = query.snapshot().owners
    kinds = {f"{on}_{part}": (on, part) for on in ("hand", "player") for part in _PARTS}
    rows: dict[tuple[str, str, str], dict[str, object]] = {}
    tags: dict[tuple[str, str, str], list[str]] = {}
    for note in query.store.notes():
        if note.kind in kinds and note.owner in owners:
            on, part = kinds[note.kind]
            key = note.owner, on, note.subject
            row = rows.setdefault(key, {"owner": note.owner, "key": note.subject})
            row |= {"time": note.time, "tags": tags.setdefault(key, [])}
            if on == "player":
                row["player"] = note.subject
            if part == "tag":
                tags[key].append(note.name)
            else:
                row[part] = note.value

    marked = [subject for _, on, subject in rows if on == "hand"]
    hands = results.table(query.where({"hand": marked}), "hands")
    ids = dict(zip(hands["hand_key"], hands["hand_id"], strict=True))
    filtered = any(name != "owner" for name, _ in query.steps)
    people = query.scope().subject.keys
    kept = [
        row | {"hand_id": ids.get(subject)}
        for (_, _, subject), row in rows.items()
        if subject in ids or subject in people or not filtered
    ]
    return pd.DataFrame(kept, columns=list(_COLUMNS))


def find_stop(decisions: pd.DataFrame, stop: str) -> int | None:
    """The step at which a lesson stops: "turn" is a player's first there, "turn:2" their second."""
    street, _, number = stop.partition(":")
    steps = decisions.loc[decisions["street"] == street, "step"].sort_values().tolist()
    return next(iter(steps[int(number or 1) - 1 :]), None)


def _checked_stop(query: Query, stop: str, hands: list[tuple[str, str]]) -> str:
    street, colon, number = stop.partition(":")
    if colon and not (number.isdecimal() and int(number)):
        raise HandlabError(f"--stop takes a street, or one such as flop:2, not {stop!r}")
    stop = choice("street", street, STREETS[:-1]) + colon + number
    for _, key in hands:
        decisions = results.decisions(Query(query.store).where({"hand": key}), ())
        # A hand with no hero is checked when a lesson names its player.
        if len(decisions) and find_stop(decisions, stop) is None:
            there = ", ".join(decisions["street"])
            raise HandlabError(f"the hero has no decision at {stop}; theirs are at: {there}")
    return stop


def _hands(query: Query, ids: object) -> list[tuple[str, str]]:
    snapshot, subjects = query.snapshot(), []
    for id in map(str, listed(ids)):
        found = snapshot.find(id)
        if not found:
            raise HandlabError(f"no hand has the id or key {id!r}")
        if len(found) > 1:
            keys = ", ".join(f"{each.hand_key} ({each.owner})" for each in found[:10])
            raise HandlabError(
                f"{len(found)} hands have the id {id}; give --owner or a key: {keys}"
            )
        subjects.append((found[0].owner, found[0].hand_key))
    return subjects


def _players(query: Query, name: str) -> list[tuple[str, str]]:
    """For each chosen owner who has met them."""
    owners = [step for step in query.steps if step[0] == "owner"]
    subjects: list[tuple[str, str]] = []
    for owner, chosen in students(Query(query.store, tuple(owners)).where({"player": name})):
        keys = results.columns(chosen, ["player_key"])["player_key"].dropna().unique()
        subjects += [(owner, key) for key in keys]
    if not subjects:
        raise HandlabError(f"{name!r} is in none of these hands")
    people = sorted({key for owner, key in subjects if key != owner})
    if len(people) > 1:
        raise HandlabError(f"{name!r} is {len(people)} players; give one of {', '.join(people)}")
    return subjects
