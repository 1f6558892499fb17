"""A coach's students: a folder or zip for each, and a table of them all."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from handlab import importing
from handlab.analysis.filters.values import listed, unknown
from handlab.analysis.query.chain import Query
from handlab.analysis.query.coverage import NO_HERO
from handlab.analysis.query.frames import StatTable
from handlab.analysis.query.selection import chosen_stats
from handlab.analysis.stats import tally
from handlab.analysis.stats.catalog import CORE
from handlab.files import AnyPath
from handlab.files.archives import is_litter
from handlab.formats.parsing.clock import zone
from handlab.importing.pipeline import Pipeline
from handlab.importing.rebuilding import upgrade
from handlab.model.problem import COUNTED, HandlabError
from handlab.store.notes import Note
from handlab.store.store import Store
from handlab.text.counts import count

Heroes = Mapping[str, str | Iterable[str]]
Zones = str | Mapping[str, str]

# A student's screen names and time zone are kept as notes of this kind.
_KIND = "roster"
_COLUMNS = ("owner", "files", "found", "new", "duplicates", "left_out", "problems", "error")


def add_roster(
    store: Store,
    folder: AnyPath,
    *,
    hero: Heroes | None = None,
    tz: Zones | None = None,
    **means: Any,
) -> StatTable:
    """Import each student's files under their name. One whose files fail does not stop the rest."""
    upgrade(store, Pipeline(**means))
    paths, loose = _students(Path(folder).expanduser(), store)
    given = _settings(list(paths), hero or {}, tz)
    saved = {(note.owner, note.name): note.value for note in store.notes(_KIND)}
    saved |= {(note.owner, note.name): note.value for note in given}
    rows: list[tuple[object, ...]] = []
    for owner, own in paths.items():
        options = {name: saved.get((owner, name)) for name in ("hero", "tz")}
        try:
            receipt = importing.add(store, own, owner=owner, **options, **means)
        except HandlabError as error:
            rows.append((owner, 0, 0, 0, 0, 0, 0, str(error)))
            continue
        if settings := [note for note in given if note.owner == owner]:
            store.put_notes(settings)
        new = sum(receipt.verdicts.values())
        left_out = sum(n for verdict, n in receipt.verdicts.items() if verdict not in COUNTED)
        counts = receipt.files, receipt.found, new, receipt.duplicates, left_out
        rows.append((owner, *counts, len(receipt.problems), None))

    table = StatTable(rows, columns=list(_COLUMNS))
    if table["error"].notna().all():
        raise HandlabError(f"nothing was imported; {rows[0][0]}: {rows[0][-1]}")
    notes = _without_hero(store, table.loc[table["error"].isna(), "owner"])
    if table["problems"].any():
        notes.append("`handlab problems --owner NAME` lists a student's problems.")
    if loose:
        names = ", ".join(loose[:5]) + ", ..." * (len(loose) > 5)
        notes.append(f"Not imported, since they are in no student's folder: {names}.")
    table.attrs["notes"] = notes
    return table


def student_table(query: Query, stats: Sequence[str] = (), always_split: bool = False) -> StatTable:
    """A row for each student and game, with those who play the same game next to each other."""
    chosen = chosen_stats(stats or CORE)
    (table,) = tally.stat_tables(
        query, [["owner", "game", "limit"]], chosen, intervals=always_split, always_split=True
    )
    game = ["kind", "game", "limit"]
    played = table.groupby(game, dropna=False)["hands"].transform("sum")
    order = table.assign(played=-played).sort_values(["played", *game, "owner"]).index
    keys = [name for name in (*game, "currency") if always_split or table[name].nunique() > 1]
    rest = [name for name in table.columns if name not in ("owner", *game, "currency")]
    result = StatTable(table.loc[order, ["owner", *keys, *rest]].reset_index(drop=True))
    result.attrs["notes"] = list(table.attrs["notes"])
    absent = [each for each in query.snapshot().owners if each not in set(table["owner"])]
    if absent and len(table):
        result.attrs["notes"].append(f"No hands count for {', '.join(absent)}.")
    return result


def _students(folder: Path, store: Store) -> tuple[dict[str, list[Path]], list[str]]:
    """Each student's paths, and the names of files that are nobody's."""
    if not folder.is_dir():
        raise HandlabError(
            f"{folder} is not a folder; give one with a folder or zip for each student"
        )
    paths: dict[str, list[Path]] = {}
    loose = []
    # Windows and macOS take "Mia" and "mia" for one folder, so they are one student.
    spelled = {owner.casefold(): owner for owner in store.owners()}
    for path in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if path.name.startswith(".") or is_litter(path.name):
            continue
        if path.resolve() == store.path.resolve():
            continue
        if path.is_dir() or path.suffix.lower() == ".zip":
            name = (path.name if path.is_dir() else path.stem).strip()
            paths.setdefault(spelled.setdefault(name.casefold(), name), []).append(path)
        else:
            loose.append(path.name)
    if not paths:
        raise HandlabError(
            f"{folder} holds no folder or zip; for one student, use `handlab import --owner NAME`"
        )
    return paths, loose


def _settings(owners: list[str], heroes: Heroes, zones: Zones | None) -> list[Note]:
    if not isinstance(heroes, Mapping):
        raise HandlabError('say whose screen name it is: hero={"mia": "MiaK"}')
    zones = dict.fromkeys(owners, zones) if isinstance(zones, str) else zones or {}
    for owner in (*heroes, *zones):
        if owner not in owners:
            raise unknown("student", owner, owners)
    for each in zones.values():
        zone(each)
    names = {owner: [str(each) for each in listed(own)] for owner, own in heroes.items()}
    return [
        *(Note(owner, _KIND, name="hero", value=value) for owner, value in names.items()),
        *(Note(owner, _KIND, name="tz", value=value) for owner, value in zones.items()),
    ]


def _without_hero(store: Store, owners: Iterable[str]) -> list[str]:
    notes = []
    for owner in (each for each in owners if each in store.snapshot().owners):
        query = Query(store).where({"owner": owner})
        if hands := query.coverage().left_out[NO_HERO]:
            notes.append(
                f"{owner}: no seat is known to be theirs in {count(hands, 'hand')}. If they played"
                f" there, run this again with --hero {owner}=NAME; `handlab players --owner"
                f" {owner}` lists the names."
            )
    return notes
