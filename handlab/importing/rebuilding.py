"""Making every derived table again from the record. This is also how a store is upgraded."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, nullcontext, suppress
from itertools import product

import pyarrow as pa
import pyarrow.compute as pc

from handlab.formats.registry import formats, read
from handlab.formats.rooms.pokernow.stored_logs import with_tournaments
from handlab.importing import tasks
from handlab.importing.duplicates import corrections
from handlab.importing.intake import Intake
from handlab.importing.pipeline import Pipeline
from handlab.importing.receipt import Receipt, stray_problems
from handlab.importing.rows.record_rows import hand_key
from handlab.model.problem import COUNTED, HandlabError, Problem
from handlab.model.source import Source
from handlab.store import derived, imported_files, notes, record, upkeep
from handlab.store.folder import Damaged
from handlab.store.manifest import Manifest, TableFile
from handlab.store.snapshot import Part
from handlab.store.store import Store
from handlab.store.transaction import Transaction, Unwritable, begin
from handlab.text.arguments import command
from handlab.text.counts import count
from handlab.text.progress import Progress, progress_bar, say


def rebuild(
    store: Store,
    *,
    salvage: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Receipt:
    """Read the whole record again. With `salvage`, go on without what is lost of it."""
    pipeline = Pipeline(jobs, executor, progress)
    with suppress(Damaged) if salvage else nullcontext():
        store.require()
    recover = upkeep.recover_manifest if salvage else None
    with begin(store.folder, pipeline.waiting, recover) as change:
        receipt = _Rebuild(change, salvage).run(pipeline)
    receipt.problems += stray_problems(store)
    return receipt


def upgrade(store: Store, pipeline: Pipeline | None = None) -> None:
    """Rebuild a store whose tables an earlier release made. Any other store is left as it is."""
    if not _needs_upgrade(store.manifest()):
        return
    say(f"Bringing the store at {store.path} up to date. This happens once, and loses nothing.")
    try:
        with ExitStack() as stack:
            pipeline = pipeline or Pipeline(
                progress=stack.enter_context(progress_bar(or_lines=True))
            )
            change = stack.enter_context(begin(store.folder, pipeline.waiting))
            # Another process may have done it while this one waited for the lock.
            if not _needs_upgrade(change.before):
                return
            receipt = _Rebuild(change, salvage=False).run(pipeline)
    except Unwritable as error:
        raise HandlabError(
            f"the store at {store.path} is from an earlier release of handlab and must be brought"
            f" up to date, but it cannot be written: {error.reason}. It is unchanged. Make the"
            " folder writable, with room for a second copy, or copy it elsewhere and use the copy"
        ) from error
    say(_what_changed(change.before, receipt))
    if unread := store.snapshot().problems()["kind"].to_pylist().count("no_hands"):
        # Only hands are in the record, so a file in a format that is new was not kept.
        say(f"{count(unread, 'file')} had no hands for the earlier release. Try importing again.")
    for problem in stray_problems(store):
        say(str(problem))


def _needs_upgrade(manifest: Manifest) -> bool:
    """Never back to earlier tables: two releases that share a store would rebuild it in turns."""
    return derived.is_outdated(manifest) and not derived.is_from_later_release(manifest)


def _what_changed(before: Manifest, receipt: Receipt) -> str:
    """New readers may rescue or refuse a hand, and figures should not move without a word."""
    then = sum(part.verdicts.get(verdict, 0) for part in before.parts for verdict in COUNTED)
    now = sum(receipt.verdicts.get(verdict, 0) for verdict in COUNTED)
    earlier = "as before" if now == then else f"against {then:,} before"
    said = f"Done: {count(now, 'hand')} in the stats, {earlier}."
    if receipt.problems:
        listing = command("problems", "lab.problems")
        said += f" {listing} lists {count(len(receipt.problems), 'problem')} with hands."
    return said


class _Rebuild:
    def __init__(self, change: Transaction, salvage: bool) -> None:
        self.change = change
        self.folder = change.folder
        self.receipt = Receipt()
        self.file_names: set[str] = set()
        self.old_parts, change.parts = change.parts, []
        self.rows = sum(part.rows["record"] for part in self.old_parts)
        self.rows_done = 0
        self.damaged: set[TableFile] = set()
        for file in change.before.files():
            if file.table in derived.SCHEMAS or not (damage := upkeep.examine(self.folder, file)):
                continue
            self.damaged.add(file)
            if damage.derived:
                continue
            if not salvage:
                raise HandlabError(
                    f"{self.folder.path / file.path} is {damage.state}, and cannot be made again;"
                    " restore it from a backup, or go on without it: `handlab rebuild --salvage`"
                )
            upkeep.set_aside(self.folder, file)
            message = (
                "what could not be read of it is lost; importing the files again restores hands"
            )
            self.receipt.problems.append(Problem(file.path, 1, damage.state, message))

    def run(self, pipeline: Pipeline) -> Receipt:
        for owner in dict.fromkeys(file.owner for file in self.change.before.files()):
            self._rebuild_owner(owner, pipeline)
        self.change.layout = derived.layout()
        # Whatever an unlisted file was derived from, it is no part of these tables.
        self.change.discarded += [each.file for each in upkeep.strays(self.folder) if each.derived]
        self.change.commit()
        self.receipt.files = len(self.file_names)
        return self.receipt

    def _rebuild_owner(self, owner: str, pipeline: Pipeline) -> None:
        parts = [part for part in self.old_parts if part.owner == owner]
        intake = Intake(self.change, owner)
        sound = [part for part in parts if self._is_sound(part)]
        corrected = corrections.warned_of(sound)
        self._gather_notes(owner)
        sources = with_tournaments(self._sources(parts, corrected))
        with closing(pipeline.results(tasks.of_sources(sources), owner)) as results:
            for _, result in results:
                intake.add(result.batches)
                done = self.rows_done + intake.taken
                pipeline.report(done, done / (self.rows or 1))
        intake.finish()
        self.rows_done += intake.taken
        self.receipt.account_for(intake.added)
        self.change.move_notes(owner, self._new_keys(owner, sound) | corrected)
        self._carry_files(owner, lost_hands=sound != parts)

    def _is_sound(self, part: Part) -> bool:
        return part.entry.files["record"] not in self.damaged

    def _sources(self, parts: Sequence[Part], corrected: Mapping[str, str]) -> Iterator[Source]:
        """The texts in use come first, so that each stays in use unless another is better."""
        for in_use, part in product((True, False), parts):
            for rows in self._row_groups(part, in_use):
                rows = rows.filter(pc.equal(rows["in_use"], in_use))
                keys = rows["hand_key"].to_pylist()
                for key, source in zip(keys, record.sources(rows), strict=True):
                    source.corrected_by = corrected.get(key, source.corrected_by)
                    self._count(source)
                    yield source

    def _count(self, source: Source) -> None:
        if source.format not in formats():
            raise HandlabError(
                f"the store holds hands in a format, {source.format!r}, that this release does"
                " not read; upgrade handlab"
            )
        self.file_names.add(source.file)
        if formats()[source.format].summary:
            self.receipt.add_summaries(1, ledgers=source.format == tasks.LEDGER)
        else:
            self.receipt.found += 1

    def _row_groups(self, part: Part, in_use: bool) -> Iterator[pa.Table]:
        columns = ["hand_key", "in_use", *record.SOURCE_COLUMNS]
        if not self._is_sound(part):
            yield from upkeep.sound_rows(
                self.folder, part.entry.files["record"], record.SCHEMA, columns
            )
        elif in_use or not pc.all(part.read("record", ["in_use"])["in_use"]).as_py():
            with part.parquet("record") as parquet:
                for group in range(parquet.num_row_groups):
                    yield parquet.read_row_group(group, columns)

    def _gather_notes(self, owner: str) -> None:
        """A salvage may find several files of notes, or a damaged one. The latest of each stays."""
        files = [
            f for f in self.change.before.small_files if (f.table, f.owner) == ("notes", owner)
        ]
        if len(files) > 1 or self.damaged.intersection(files):
            found = [
                note
                for file in files
                for rows in upkeep.sound_rows(self.folder, file, notes.SCHEMA, notes.SCHEMA.names)
                for note in notes.notes(rows)
            ]
            latest = {note.key: note for note in sorted(found, key=lambda note: note.time)}
            self.change.write_small("notes", owner, notes.table(latest.values()))

    def _new_keys(self, owner: str, parts: Sequence[Part]) -> dict[str, str]:
        """Of the hands that have notes. A key changes if, say, the hand's id can now be read."""
        subjects = {note.subject for note in self.change.notes(owner)}
        return {
            key: hand_key(owner, source, read(source))
            for part in (parts if subjects else ())
            for key, source in part.sources(subjects).items()
        }

    def _carry_files(self, owner: str, lost_hands: bool) -> None:
        """The list of files keeps each one's options. If in doubt, a file is read again."""
        if not (file := self.change.small_files.get(("files", owner))):
            return
        rows = None if file in self.damaged else self.folder.read(file)
        if rows is None:
            self.change.write_small("files", owner, imported_files.SCHEMA.empty_table())
        elif lost_hands or not rows.schema.equals(imported_files.SCHEMA):
            again = imported_files.table(owner, imported_files.files(rows))
            self.change.write_small("files", owner, imported_files.stale(again))
