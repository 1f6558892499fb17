"""Goes through the files of one import, passing over those that are as they were last time."""

from collections.abc import Sequence
from contextlib import closing
from itertools import chain, groupby

import pyarrow as pa
import pyarrow.compute as pc

from handlab.files import File
from handlab.formats.registry import formats
from handlab.importing import tasks
from handlab.importing.hero_names import HeroNames
from handlab.importing.intake import Intake
from handlab.importing.pipeline import Pipeline
from handlab.importing.receipt import Receipt
from handlab.model.problem import Problem
from handlab.model.source import Options
from handlab.store import imported_files
from handlab.store.imported_files import SeenFile
from handlab.store.keys import digest
from handlab.store.transaction import Transaction
from handlab.version import version


class Reading:
    def __init__(self, change: Transaction, owner: str, options: Options) -> None:
        self._change = change
        self._owner = owner
        self._given = options
        self._receipt = Receipt()
        stored = change.read_small("files", owner)
        self._stored = imported_files.SCHEMA.empty_table() if stored is None else stored
        self._known: dict[str, SeenFile] = {}
        self._read: dict[str, SeenFile] = {}
        # Another release may find hands in a file where this one found none.
        self._release = digest(version(), *sorted(formats()))[:6]

    def run(self, listed: Sequence[File | Problem], pipeline: Pipeline) -> Receipt:
        """Put the files' hands into the transaction."""
        receipt = self._receipt
        receipt.files = len(listed)
        receipt.problems += [each for each in listed if isinstance(each, Problem)]
        files = self._changed([each for each in listed if isinstance(each, File)])
        work = chain.from_iterable(
            tasks.of_files(list(alike), options, not pipeline.executor, self._note)
            for options, alike in groupby(files, self._options)
        )
        intake = Intake(self._change, self._owner)
        heroes = HeroNames(self._given.heroes)
        done, total = 0, sum(file.size for file in files) or 1
        with closing(pipeline.results(work, self._owner)) as results:
            for size, result in results:
                intake.add(result.batches)
                heroes.meet(result.seated)
                for file in result.files:
                    self._note(file)
                done += size
                pipeline.report(intake.taken, done / total)
        intake.finish()
        self._remember(others_stale=intake.options_changed)
        receipt.replaced = intake.replaced
        receipt._corrected = len(intake.corrected)
        receipt._unknown_heroes = heroes.mistaken()
        receipt.account_for(intake.added)
        return receipt

    def _changed(self, files: Sequence[File]) -> list[File]:
        """The files that need reading. The others are counted as they were."""
        keys = [file.key for file in files if not file.is_stream]
        self._known = {
            each.key: each for each in imported_files.files(self._stored.filter(self._among(keys)))
        }
        changed = []
        for file in files:
            known = self._known.get(file.key)
            now = (self._stamped(file.signature), *self._options(file))
            if known and (known.signature, known.heroes, known.tz) == now:
                self._count(known)
            else:
                changed.append(file)
        return changed

    def _options(self, file: File) -> Options:
        """A file keeps the `--hero` and `--tz` that it was given until it is given others."""
        if known := self._known.get(file.key):
            return self._given.over(Options(known.heroes, known.tz))
        return self._given

    def _note(self, file: SeenFile) -> None:
        self._read[file.key] = file._replace(signature=self._stamped(file.signature))
        self._count(file)

    def _count(self, file: SeenFile) -> None:
        self._receipt.found += file.hands
        self._receipt.add_summaries(file.summaries, file.ledgers)
        self._receipt.problems += file.problems

    def _remember(self, others_stale: bool) -> None:
        """Once a text is read with other options, another file with that text is out of date."""
        if not self._read:
            return
        rest = self._stored.filter(pc.invert(self._among(list(self._read))))
        read = imported_files.table(self._owner, self._read.values())
        rows = pa.concat_tables([imported_files.stale(rest) if others_stale else rest, read])
        self._change.write_small("files", self._owner, rows)

    def _among(self, keys: list[str]) -> pa.ChunkedArray:
        return pc.is_in(self._stored["key"], pa.array(keys, pa.string()))

    def _stamped(self, signature: str) -> str:
        return signature and f"{self._release}:{signature}"
