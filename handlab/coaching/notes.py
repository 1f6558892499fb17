"""Notes and tags on hands and players. They are the user's own, and outlive any import."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

import pandas as pd

from handlab.analysis.filters.values import alternatives, choice, listed, squeezed
from handlab.analysis.home.aliases import aliases, key_of
from handlab.analysis.query.chain import Query
from handlab.analysis.query.fields import STREETS
from handlab.analysis.query.scan import POOL
from handlab.analysis.views import results
from handlab.coaching.stops import Stop, chosen_stops, find_stop, stored_stop_names
from handlab.coaching.students import one_student, students
from handlab.files import AnyPath
from handlab.model.problem import HandlabError
from handlab.store.notes import Note
from handlab.store.store import Store
from handlab.text.arguments import argument, command

Tags = str | Iterable[str] | None
# An owner, and a `hand_key` or `player_key`.
Subject = tuple[str, str]

# A lesson, or a tag put on the hands of a spot, takes so many unless told otherwise.
USUAL_HANDS = 10
# A note's kind is "hand_" or "player_" and one of these. The filters read the first two.
_PARTS = ("note", "tag", "ask", "stop")
_COLUMNS = ("owner", "hand_id", "player", "tags", "note", "ask", "stop", "time", "key")


class TaggedAt(TypedDict):
    """The value of a tag that was given from a leak, a spot or a chart: a `Stop`, by its name."""

    stop: str
    reason: str
    answer: str


class Marks(NamedTuple):
    """All that the user put on one hand."""

    tags: list[str]
    note: str = ""
    ask: str = ""
    stop: str = ""
    tagged_at: TaggedAt | None = None


def write_note(
    query: Query,
    text: str | None = None,
    *,
    hand: object = None,
    player: str | None = None,
    tag: Tags = None,
    ask: str | None = None,
    stop: str | None = None,
    chart: AnyPath | None = None,
    top: int | None = None,
    delete: bool = False,
    replace: bool = False,
) -> pd.DataFrame:
    """Returns the `owner`, `key`, `hand_id` and new `stop` of each hand or player marked.

    What is not given stays as it was, unless `replace`.
    """
    if player is not None and (ask or stop):
        raise HandlabError(
            f"{argument('ask')} and {argument('stop')} are for a hand in a lesson, not for a player"
        )
    tags = [str(each) for each in alternatives(tag or ())]
    if not all(map(squeezed, tags)):
        raise HandlabError("a tag cannot be empty")
    subjects, stops = _subjects(query, hand, player, chart, top)
    on = "hand" if player is None else "player"
    saved = [note for note in query.store.notes() if note.kind.startswith(f"{on}_")]
    theirs = [note for note in saved if (note.owner, note.subject) in subjects]

    if delete:
        if text or ask or stop:
            raise HandlabError(
                f"{argument('delete', True)} takes no text;"
                f" with {argument('tag')} it deletes only that tag"
            )
        gone = [note for note in theirs if not tags or squeezed(note.name) in map(squeezed, tags)]
        if not gone:
            raise HandlabError(f"that {on} has no such note or tag; {command('notes')} lists them")
        query.store.delete_notes(gone)
        return _marked({(n.owner, n.subject): subjects[n.owner, n.subject] for n in gone}, {})

    stop = stop and _checked_stop(query, stop, subjects)
    given = {"note": text, "ask": ask, "stop": stop}
    if not (tags or any(given.values()) or replace):
        raise HandlabError(f"give the note's text, or a {argument('tag')}")
    # Filters take "Big Pot" and "big-pot" as one tag, so the first spelling stands.
    spelled = {squeezed(note.name): note.name for note in saved}
    tags = [spelled.get(squeezed(each), each) for each in tags]
    tagged_at = _tagged_at(query, stops) if tags else {}
    before = {note.key: note.value for note in theirs}
    put = []
    for owner, key in subjects:
        for name in tags:
            value = tagged_at.get(key) or before.get((owner, f"{on}_tag", key, name))
            put.append(Note(owner, f"{on}_tag", key, name, value))
        put += [Note(owner, f"{on}_{part}", key, "", each) for part, each in given.items() if each]
    kept = {note.key for note in put}
    gone = [note for note in theirs if replace and note.key not in kept]
    if put or gone:
        query.store.change_notes(put, gone)
    at = {key: each["stop"] for key, each in tagged_at.items()}
    return _marked(subjects, {key: stop or at.get(key) for _, key in subjects})


def hand_marks(store: Store, owner: str, prefer: Sequence[str] = ()) -> dict[str, Marks]:
    """By `hand_key`, in the order first marked.

    Of several tags that keep a decision, one of `prefer` counts, or else the last to be added.
    """
    found: dict[str, Marks] = {}
    settled = set()
    for note in store.notes(owner=owner):
        on, _, part = note.kind.partition("_")
        if on != "hand" or part not in _PARTS:
            continue
        marks = found.setdefault(note.subject, Marks([]))
        if part != "tag":
            found[note.subject] = marks._replace(**{part: note.value})
            continue
        marks.tags.append(note.name)
        if note.value and note.subject not in settled:
            found[note.subject] = marks._replace(tagged_at=note.value)
            if squeezed(note.name) in map(squeezed, prefer):
                settled.add(note.subject)
    return found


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
                if note.value:
                    row.setdefault("stop", note.value["stop"])
            else:
                row[part] = note.value

    marked = [subject for _, on, subject in rows if on == "hand"]
    hands = results.table(query.where({"hand": marked}), "hands")
    ids = dict(zip(hands["hand_key"], hands["hand_id"], strict=True))
    people = query.scope().subject.keys
    kept = [
        row | {"hand_id": ids.get(subject)}
        for (_, _, subject), row in rows.items()
        if subject in ids or subject in people or not query.filters_hands
    ]
    return pd.DataFrame(kept, columns=list(_COLUMNS))


def _subjects(
    query: Query, hand: object, player: str | None, chart: AnyPath | None, top: int | None
) -> tuple[dict[Subject, str | None], dict[str, Stop]]:
    """What the note is on, with any `hand_id`; and the decisions that the query is about."""
    if player is not None and hand is None:
        return dict.fromkeys(_players(query, player)), {}
    if player is None and hand is not None:
        hands = _hands(query, hand)
        chosen = query.where({"hand": [key for _, key in hands]})
        stops = chosen_stops(chosen, chart) if query.scope().subject != POOL else None
        return hands, stops or {}
    if player is None and query.scope().subject != POOL:
        stops = chosen_stops(query, chart)
        if stops is not None:
            owner, query = one_student(query, "a tag on the hands of a spot")
            if not stops:
                raise HandlabError(query.coverage().emptied_by or "no hands are chosen")
            keys = list(stops)[: top or USUAL_HANDS]
            ids = results.columns(query.where({"hand": keys}), ["hand_key", "hand_id"])
            by_key = dict(zip(ids["hand_key"], ids["hand_id"], strict=True))
            return {(owner, key): by_key[key] for key in keys}, {key: stops[key] for key in keys}
    raise HandlabError(
        f"say what the note is on: either {argument('hand', 'ID')} or {argument('player', 'NAME')},"
        " or the filters of a leak or a spot"
    )


def _tagged_at(query: Query, stops: dict[str, Stop]) -> dict[str, TaggedAt]:
    names = stored_stop_names(query, stops) if stops else {}
    return {
        key: TaggedAt(stop=own[step], reason=stops[key].reason, answer=stops[key].answer)
        for (key, _), own in names.items()
        if (step := stops[key].step) is not None and step in own
    }


def _marked(subjects: dict[Subject, str | None], stops: dict[str, str | None]) -> pd.DataFrame:
    rows = [(owner, key, id, stops.get(key) or None) for (owner, key), id in subjects.items()]
    return pd.DataFrame(rows, columns=["owner", "key", "hand_id", "stop"])


def _checked_stop(query: Query, stop: str, hands: Iterable[Subject]) -> str:
    street, colon, number = stop.partition(":")
    if colon and not (number.isdecimal() and int(number)):
        raise HandlabError(
            f"{argument('stop')} takes a street, or one such as flop:2, not {stop!r}"
        )
    stop = choice("street", street, STREETS[:-1]) + (f":{int(number)}" if colon else "")
    seat = Query(query.store, tuple(step for step in query.steps if step[0] == "player"))
    # A hand with no hero has no names here, and is checked when a lesson names its player.
    for names in stored_stop_names(seat, (key for _, key in hands)).values():
        if find_stop(names, stop) is None:
            there = ", ".join(names.values())
            raise HandlabError(f"the hero has no decision at {stop}; theirs are at: {there}")
    return stop


def _hands(query: Query, ids: object) -> dict[Subject, str | None]:
    snapshot = query.snapshot()
    subjects: dict[Subject, str | None] = {}
    for id in map(str, listed(ids)):
        found = snapshot.find(id)
        if not found:
            raise HandlabError(f"no hand has the id or key {id!r}")
        if len(found) > 1:
            keys = ", ".join(f"{each.hand_key} ({each.owner})" for each in found[:10])
            raise HandlabError(
                f"{len(found)} hands have the id {id}; give {argument('owner')} or a key: {keys}"
            )
        subjects[found[0].owner, found[0].hand_key] = found[0].hand_id
    return subjects


def _players(query: Query, name: str) -> list[Subject]:
    """The player of this name as a subject of notes, for each chosen owner who has met them."""
    owners = [step for step in query.steps if step[0] == "owner"]
    subjects: list[Subject] = []
    for owner, chosen in students(Query(query.store, tuple(owners)).where({"player": name})):
        keys = results.columns(chosen, ["player_key"])["player_key"].dropna().unique()
        subjects += [(owner, key) for key in keys]
    if not subjects:
        raise HandlabError(f"{name!r} is in none of these hands")
    people = sorted({key for owner, key in subjects if key != owner})
    joined = aliases(query.store)
    if len({key_of(key, joined) for key in people}) > 1:
        raise HandlabError(f"{name!r} is {len(people)} players; give one of {', '.join(people)}")
    return subjects
