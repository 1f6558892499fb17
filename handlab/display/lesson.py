"""The lesson: one offline page of hands, each stopped at the student's decision."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pyarrow.compute as pc

from handlab.analysis.query.chain import Query
from handlab.analysis.records import records
from handlab.coaching.lessons import LAST_DECISION, Lesson, plan
from handlab.display import tables
from handlab.display.gain_grids import pushfold_asides
from handlab.display.hand.replayer import replayer, what_followed
from handlab.display.hand.view import read_hand
from handlab.display.page import render, write_page
from handlab.files import AnyPath
from handlab.files.outputs import safe_output
from handlab.formats.export.anonymize import Anonymizer, Names
from handlab.rules.replay import replay
from handlab.store.snapshot import Snapshot
from handlab.text.arguments import argument, by_front
from handlab.text.counts import count
from handlab.version import version


# Before Python 3.12, only this system's own kind of `Path` can be subclassed.
class LessonFile(type(Path())):  # type: ignore[misc]
    """The path of a lesson that was just written. In a notebook it is a link, with its `hands`."""

    # `hand_id`, `hand_key`, `stop`, `step` and `reason`, with remarks in `attrs["notes"]`.
    # None on any path that is made from this one.
    hands: pd.DataFrame | None = None

    def _repr_html_(self) -> str | None:
        if self.hands is None:
            return None
        # A notebook follows a relative link within its own folders.
        address = self.as_uri() if self.is_absolute() else quote(self.as_posix())
        blocks = [*stops_table(self.hands), *self.hands.attrs["notes"]]
        html = render("lesson_link.html", address=address, name=str(self), blocks=blocks)
        return str(render("cell.html", html=html, replays=False))


def stops_table(hands: pd.DataFrame) -> Iterator[tables.Table]:
    columns = [
        tables.text("Hand", "hand_id"),
        tables.text("Stops at", "stop"),
        tables.text("Which is", "reason", look="prose"),
    ]
    yield tables.table_of(columns, records(hands))


def write_lesson(
    query: Query,
    path: AnyPath,
    *,
    title: str | None = None,
    intro: str = "",
    chart: AnyPath | None = None,
    pushfold: bool = False,
    top: int | None = None,
    anonymize: bool = False,
) -> LessonFile:
    lesson = plan(query, chart, top, pushfold=pushfold)
    exercises = lesson.exercises
    sources = query.snapshot().of([lesson.owner]).sources(each.hand_key for each in exercises)
    hands = [read_hand(sources[each.hand_key]) for each in exercises]
    names = Anonymizer() if anonymize else Names()
    if anonymize:
        for hand in hands:
            names.hand(hand)
        texts = [title or "", intro, *(each.ask + "\n" + each.answer for each in exercises)]
        _meet_those_named(names, query.store.snapshot(), texts)
    whose = "" if anonymize or lesson.owner == "me" else f" for {lesson.owner}"
    replayers = [
        replayer(
            hand,
            names=names,
            zone=query.scope().zone,
            viewer=each.player,
            stop=each.stop,
            note=each.ask,
            answer=each.answer,
            asides=pushfold_asides(query, each.hand_key)(replay(hand), each.player),
        )
        for hand, each in zip(hands, exercises, strict=True)
    ]
    written = write_page(
        safe_output(path, inputs=[chart] if chart else []),
        "lesson.html",
        title=names.text(title) if title else f"Lesson{whose}",
        intro=names.text(intro),
        hands=list(zip(exercises, replayers, strict=True)),
        answers=[
            (what_followed(hand, each.stop, names), names.text(each.answer))
            for hand, each in zip(hands, exercises, strict=True)
        ],
        anonymous=anonymize,
        version=version(),
    )
    file = LessonFile(written)
    columns = ["hand_id", "hand_key", "stop", "step", "reason"]
    rows = [(e.hand_id, e.hand_key, e.stop_name, e.stop, e.reason) for e in exercises]
    file.hands = pd.DataFrame(rows, columns=columns).astype({"step": "Int64"})
    file.hands.attrs["notes"] = list(_remarks(lesson, names))
    return file


def _remarks(lesson: Lesson, names: Names) -> Iterator[str]:
    if (shown := len(lesson.exercises)) < lesson.chosen_from:
        more = f"{argument('top')} shows more"
        yield f"It has {count(shown, 'hand')} of {lesson.chosen_from:,}; {more}."
    if any(each.reason == LAST_DECISION for each in lesson.exercises):
        how = by_front(
            terminal="handlab note --hand ID --stop preflop",
            python="lab.note(hand=ID, stop='preflop')",
        )
        yield (
            f"To stop a hand elsewhere: `{how}`, or tag it with the filters of its leak or spot."
        )
    if isinstance(names, Anonymizer):
        swaps = ", ".join(f"{written} by {new}" for written, new in names.replaced.items())
        yield f"Replaced in your text: {swaps}." if swaps else "Nothing was replaced in your text."
        if names.left_alone:
            words = ", ".join(names.left_alone)
            yield f"Left as ordinary words, though they are also names: {words}."


def _meet_those_named(names: Names, snapshot: Snapshot, texts: Sequence[str]) -> None:
    """A note may speak of any player, table or hand in the store, not just the lesson's."""
    text = "\n".join(texts).lower()
    if not text.strip():
        return
    columns: dict[tuple[str, str], Callable[[str], str]] = {
        ("seats", "player"): names.player,
        ("hands", "table"): names.table,
        ("hands", "hand_id"): names.hand_id,
        ("hands", "tournament_id"): names.tournament_id,
        ("hands", "file"): names.file,
    }
    for part in snapshot.parts:
        for (table, column), meet in columns.items():
            for value in pc.unique(part.read(table, [column])[column]).drop_null().to_pylist():
                name = Path(value).name if column == "file" else value
                if name.lower() in text:
                    meet(name)
    for owner in snapshot.owners:
        names.owner(owner)
