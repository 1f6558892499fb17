"""The lesson: one offline page of hands, each stopped at the student's decision."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pyarrow.compute as pc

from handlab.analysis.query.chain import Query
from handlab.coaching.lessons import Lesson, plan
from handlab.display.hand.replayer import replayer
from handlab.display.hand.view import read_hand
from handlab.display.page import write_page
from handlab.files import AnyPath
from handlab.files.outputs import safe_output
from handlab.formats.export.anonymize import Anonymizer, Names
from handlab.store.snapshot import Snapshot
from handlab.version import version


def write_lesson(
    query: Query,
    path: AnyPath,
    *,
    title: str | None = None,
    intro: str = "",
    chart: AnyPath | None = None,
    top: int | None = None,
    anonymize: bool = False,
) -> tuple[Path, Lesson]:
    lesson = plan(query, chart, top)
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
            hand, names=names, viewer=each.player, stop=each.stop, note=each.ask, answer=each.answer
        )
        for hand, each in zip(hands, exercises, strict=True)
    ]
    written = write_page(
        safe_output(path, inputs=[chart] if chart else []),
        "lesson.html",
        title=names.text(title) if title else f"Lesson{whose}",
        intro=names.text(intro),
        hands=list(zip(exercises, replayers, strict=True)),
        anonymous=anonymize,
        version=version(),
    )
    return written, lesson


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
