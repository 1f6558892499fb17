"""From a store's chosen hands to a file that another tool can read."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from handlab.analysis.filters.values import choice
from handlab.analysis.query.chain import Query
from handlab.analysis.query.coverage import NO_HERO
from handlab.analysis.query.scan import counted
from handlab.files import AnyPath
from handlab.files.outputs import STANDARD_OUTPUT, safe_output, writing
from handlab.formats import registry
from handlab.formats.export.anonymize import Anonymizer
from handlab.formats.export.refusals import Refused
from handlab.formats.export.targets import TARGETS, Target, convert
from handlab.formats.interchange.venues import is_room
from handlab.formats.phh.document import without_header
from handlab.model.hand import Hand
from handlab.model.problem import HandlabError
from handlab.model.source import Source
from handlab.rules.replay import replay
from handlab.store.keys import bare, mark
from handlab.text.arguments import argument, by_front
from handlab.text.counts import count, listing
from handlab.text.progress import Progress, progress_bar

# Texts that are held at once.
_BATCH = 2000


@dataclass
class Exported:
    """What became of the chosen hands. `str` of it says the same in sentences."""

    path: str
    to: str
    written: int = 0
    # Hands that the format cannot hold, by what it has no room for.
    refused: Counter[str] = field(default_factory=Counter)
    # Written hands, by each fact that other tools will not find in them.
    lost: Counter[str] = field(default_factory=Counter)
    # Hands that do not count in stats, by verdict. They are never exported.
    left_out: Counter[str] = field(default_factory=Counter)
    # For each reason in `refused`, the `hand_key` of the first such hand.
    examples: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        name = TARGETS[self.to].name
        where = "standard output" if self.path == STANDARD_OUTPUT else self.path
        lines = [f"Wrote {count(self.written, 'hand')} to {where} as {name}."]
        if self.to == "phh" and self.written > 1 and self.path.lower().endswith(".phh"):
            lines.append("Other tools expect a file of several hands to end in .phhs.")
        if self.left_out:
            lines.append(f"Left out, as they are of stats: {listing(self.left_out)}.")
        if self.refused:
            refused = count(self.refused.total(), "hand")
            lines.append(f"Not written, as {name} cannot hold them: {refused}")
            for reason, hands in self.refused.most_common():
                lines.append(f"{hands:>9,}  {reason} ({_see(self.examples[reason])})")
        if self.lost:
            lines.append("Written, but other tools will not see, in this many hands:")
            lines += [f"{hands:>9,}  {fact}" for fact, hands in self.lost.most_common()]
        return "\n".join(lines)

    __repr__ = __str__


def export(query: Query, path: AnyPath, to: str, *, anonymize: bool = False) -> Exported:
    """Write the chosen hands that count. With none to write, `path` is left as it is."""
    target = TARGETS[choice("format", to, list(TARGETS))]
    report = Exported(os.fspath(path), target.id)
    coverage = query.coverage()
    report.left_out.update({why: n for why, n in coverage.left_out.items() if why != NO_HERO})
    expected = max(coverage.hands + coverage.left_out[NO_HERO], 1)

    def watched(texts: Iterator[str], progress: Progress) -> Iterator[str]:
        for done, text in enumerate(texts):
            if not done % 100:
                progress("Writing", (done + report.refused.total()) / expected)
            yield text

    texts = _texts(query, target, Anonymizer() if anonymize else None, report)
    with progress_bar() as progress:
        report.written = _write(watched(texts, progress), report.path, target)
    if not report.written:
        raise HandlabError(_why_nothing(report, coverage.emptied_by))
    return report


def _write(texts: Iterator[str], name: str, target: Target) -> int:
    """Returns how many there were. With none, the file is left as it is."""
    first = list(islice(texts, 2))
    if not first:
        return 0
    # A .phh file is one bare hand. Any other PHH file has a table for each.
    tables = target.id == "phh" and not (len(first) == 1 and name.lower().endswith(".phh"))
    with writing(name) as file:
        for number, text in enumerate(chain(first, texts), 1):
            file.write(target.gap if number > 1 else "")
            file.write(f"[{number}]\n{text}" if tables else text)
    return number


def _texts(
    query: Query, target: Target, names: Anonymizer | None, report: Exported
) -> Iterator[str]:
    origins = set()
    for key, owner, source in _sources(query):
        if source.file not in origins and report.path != STANDARD_OUTPUT:
            origins.add(source.file)
            safe_output(report.path, inputs=[source.file])
        hand = registry.read(source)
        assert isinstance(hand, Hand)
        if not names and (text := _as_it_came(source, hand, target)):
            yield text
            continue
        outcome = replay(_nameless(hand, names) if names else _marked(hand, key, owner, target))
        if not outcome.counted:
            # The store was last built by a release that read this hand otherwise.
            report.left_out[outcome.verdict] += 1
            continue
        try:
            written = convert(outcome, target)
        except Refused as refusal:
            report.refused[str(refusal)] += 1
            report.examples.setdefault(str(refusal), key)
            continue
        report.lost.update(written.lost)
        yield written.text


def _sources(query: Query) -> Iterator[tuple[str, str, Source]]:
    """Each hand's key, owner and text. Within each stretch of the store, they are in time order."""
    for hands in map(query.hands_of, query.walk()):
        frame = hands.keep(counted(hands)).frame(["hand_key", "owner", "time"])
        frame = frame.sort_values("time", kind="stable")
        for at in range(0, len(frame), _BATCH):
            batch = frame.iloc[at : at + _BATCH]
            sources = hands.scan.snapshot.sources(batch["hand_key"])
            for key, owner in zip(batch["hand_key"], batch["owner"], strict=True):
                yield key, owner, sources[key]


def _as_it_came(source: Source, hand: Hand, target: Target) -> str | None:
    """The original text of a hand that is in this format already, and needs nothing added."""
    if source.format != target.id or source.context:
        return None
    if source.heroes or source.tz:
        unaided = registry.read(replace(source, heroes=(), tz=None))
        assert isinstance(unaided, Hand)
        if (unaided.hero, unaided.time) != (hand.hero, hand.time):
            return None
    if target.id == "pokerstars":
        # Other rooms' copies of the format are no more use to a tracker than any other file.
        is_genuine = source.text.startswith("PokerStars") and hand.time_text.endswith(" ET")
        return bare(source.text) + "\n" if is_genuine else None
    text = without_header(source.text).strip() if target.id == "phh" else source.text.strip()
    if target.id == "phh" and any(line.startswith("[") for line in bare(text).split("\n")):
        # A table of its own would not stay inside its hand.
        return None
    return text + "\n"


def _marked(hand: Hand, key: str, owner: str, target: Target) -> Hand:
    """A hand that is known by its text must say which it is, or it would count twice on return."""
    if hand.hand_id and hand.id_scope is not None:
        return hand
    # The notation has room for a scope only beside an id.
    hand_id = hand.hand_id or ("" if target.with_note else key)
    return replace(hand, hand_id=hand_id, id_scope=mark(owner, key))


def _nameless(hand: Hand, names: Anonymizer) -> Hand:
    """Stand-ins start from 1 in every export, so they cannot be trusted to tell hands apart."""
    hand = replace(names.hand(hand), id_scope=None)
    # A home game's site and a ticket's name are free text, which may hold a name or an id.
    if not (is_room(hand.site) or hand.simulated):
        hand.site = "other"
    hand.finishes = [replace(each, ticket=each.ticket and "ticket") for each in hand.finishes]
    return hand


def _see(key: str) -> str:
    return by_front(terminal=f"handlab show {key}", python=f"lab.hand({key!r})")


def _why_nothing(report: Exported, emptied_by: str | None) -> str:
    if report.refused:
        reasons = ", ".join(f"{what} ({n:,})" for what, n in report.refused.most_common())
        name = TARGETS[report.to].name
        remedy = f"`{argument('to', 'handlab')}` holds any hand"
        return f"nothing written: {name} cannot hold {reasons}; {remedy}"
    if report.left_out:
        return f"nothing written: no chosen hand counts ({listing(report.left_out)})"
    return f"nothing written. {emptied_by or 'No hand is chosen.'}"
