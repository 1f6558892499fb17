"""The report: one offline page on a selection of hands."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from handlab.analysis import glossary
from handlab.analysis.home.home_games import home_sites
from handlab.analysis.query.coverage import NO_HERO, Coverage
from handlab.analysis.query.scan import HEROES
from handlab.analysis.query.selection import Selection
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.time_zone import zone_name
from handlab.analysis.tournaments.returns import tournaments
from handlab.display.page import render, write_page
from handlab.display.receipt import (
    PROBLEMS_SHOWN,
    anonymous_problems,
    chosen_receipt,
    receipt_html,
    stored_receipt,
)
from handlab.display.report.chapters import Chapter, chapters, hand_panels
from handlab.display.report.survey import Part, survey
from handlab.files import AnyPath
from handlab.formats.export.anonymize import Anonymizer, Names
from handlab.importing import Receipt
from handlab.model.problem import HandlabError
from handlab.store.store import Store
from handlab.text.counts import count
from handlab.text.shell import command_line
from handlab.version import version

MOST_BYTES = 5_000_000

_FIGURES = {
    "net": "Net",
    "bb100": "bb/100",
    "ev_net": "All-in adjusted net",
    "ev_bb100": "All-in adjusted bb/100",
    "showdown_net": "Showdown winnings",
    "non_showdown_net": "Non-showdown winnings",
    "chance": "Chance",
    "interval": "95% interval",
    "session": "Session",
    "roi": "ROI",
    "itm": "ITM",
}


def write_report(
    selection: Selection,
    path: AnyPath,
    *,
    anonymize: bool = False,
    receipt: Receipt | None = None,
    paths: Sequence[str] = (),
    hero: Sequence[str] = (),
    tz: str | None = None,
) -> Path:
    """For a report straight from files, `receipt` is that of reading `paths` with `hero` and `tz`.

    Otherwise the store gives one.
    """
    names = Anonymizer() if anonymize else Names()
    query = selection.query
    parts, played = survey(selection), tournaments(query)
    heroless = not parts and _lacks_a_hero(selection)
    if heroless:
        selection = selection.where(pool=True)
        parts = survey(selection)
    coverage = selection.coverage()
    # Where no hand at all counts, the page is still of use for its problems.
    filtered = query.filters_hands
    if not parts and played.empty and (filtered or not coverage.left_out):
        raise HandlabError(coverage.emptied_by or "there are no hands to report on")

    written = chapters(selection.query, parts, played, names)
    snapshot = query.snapshot()
    whole = receipt or stored_receipt(snapshot)
    account = chosen_receipt(whole, selection.query) if filtered else whole
    problems = account.problems[:PROBLEMS_SHOWN]
    if anonymize:
        problems = anonymous_problems(problems, snapshot, names)
        coverage = replace(coverage, remarks=[])
    page = dict(  # noqa: C408
        chapters=written,
        receipt=account,
        receipt_html=receipt_html(account, problems, of_store=receipt is None, chosen=filtered),
        other_problems=len(whole.problems) - len(account.problems),
        of_store=receipt is None,
        coverage=coverage,
        notes=_notes(coverage, parts, played),
        time_zone=zone_name(selection.store),
        heroless=heroless,
        without_hero=coverage.left_out[NO_HERO],
        in_ledger=_ledger_has_the_rest(selection, written, coverage),
        anonymous=anonymize,
        filters=command_line(query.flags()),
        # The demo's hands are in no file, and a command would give names away.
        listable=not anonymize and (receipt is None or bool(paths)),
        store_flag=_store_flag(selection.store),
        import_command=_import_command(paths, snapshot.owners, hero, tz),
        figures={id: (label, _meaning(id)) for id, label in _FIGURES.items()},
        stats=list(STATS.values()),
        version=version(),
    )
    room = MOST_BYTES - len(render("report.html", hands={}, **page).encode("utf-8", "replace"))
    return write_page(path, "report.html", hands=hand_panels(written, room), **page)


def _lacks_a_hero(selection: Selection) -> bool:
    wanted = selection.query.scope().subject == HEROES
    return wanted and selection.coverage().left_out[NO_HERO] > 0


def _ledger_has_the_rest(selection: Selection, written: list[Chapter], coverage: Coverage) -> bool:
    """Whether the chapter on home games counts every hand that has no hero."""
    if not coverage.left_out[NO_HERO] or all(chapter.id != "home" for chapter in written):
        return False
    at_home = selection.where(site=sorted(selection.query.scope().once(home_sites)))
    return at_home.coverage().left_out[NO_HERO] == coverage.left_out[NO_HERO]


def _notes(coverage: Coverage, parts: list[Part], played: pd.DataFrame) -> list[str]:
    """What the figures stand on."""
    notes = coverage.notes() if parts else []
    if len(played):
        notes += played.attrs["notes"]
    if assumed := sum(part.counts["time_assumed"][True] for part in parts):
        notes.append(f"The time zone of {count(assumed, 'hand')} is assumed; --tz gives it.")
    return notes


def _store_flag(store: Store) -> str:
    temporary = store.path.match(str(Path(tempfile.gettempdir(), "handlab-*")))
    needless = temporary or store.path == Store().path
    return "" if needless else command_line(["--store", str(store.path)])


def _import_command(
    paths: Sequence[str], owners: list[str], hero: Sequence[str], tz: str | None
) -> str:
    """It must read the files as the report did, or the other commands would find other hands."""
    given = [("--hero", name) for name in hero] + [("--tz", tz)] * bool(tz)
    if len(owners) == 1 and owners != ["me"]:
        given.append(("--owner", owners[0]))
    words = ["handlab", "import", *paths, *(word for pair in given for word in pair if word)]
    return command_line(words) if paths else ""


def _meaning(word: str) -> str:
    meaning = next(entry.meaning for entry in glossary.explain(word) if entry.topic == "words")
    # A sentence that quotes a column's name is for those who read the tables in Python.
    return meaning.partition(" `")[0]
