"""The receipt, for the report and for a notebook cell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import counted
from handlab.display import tables
from handlab.display.page import render
from handlab.display.tables import Cell, Column
from handlab.formats.export.anonymize import Names
from handlab.formats.registry import read
from handlab.importing import Receipt
from handlab.model.hand import Hand
from handlab.model.problem import COUNTED, VERDICTS, Problem
from handlab.rules.replay import replay
from handlab.store.snapshot import Snapshot
from handlab.text.arguments import command

PROBLEMS_SHOWN = 200
_LONGEST_MESSAGE = 300

_MEANINGS = {
    "verified": "Legal, and handlab's own pots and winners equal the room's.",
    "unverified": "Legal and consistent, but the file hides what would confirm the winner.",
    "illegal": "An action or a card breaks the rules.",
    "mismatch": "Legal, but the room's money or winner differs from handlab's.",
    "incomplete": "Cut off.",
    "cancelled": "Called off by the room.",
    "unreadable": "Holds a line that handlab does not know.",
    "unsupported": "A game that handlab does not play.",
}


def receipt_html(
    receipt: Receipt, problems: Sequence[Problem], *, of_store: bool = False, chosen: bool = False
) -> Markup:
    """It lists only `problems`. Files and duplicates are counted only for a whole import."""
    verdicts = tables.table_of(
        [
            tables.text("Verdict", "verdict"),
            tables.whole("Hands", "hands"),
            Column(
                "In stats", lambda row: Cell("yes" if row["verdict"] in COUNTED else "no"), "text"
            ),
            tables.text("Meaning", "verdict", _MEANINGS.__getitem__, "prose"),
        ],
        ({"verdict": verdict, "hands": hands} for verdict, hands in receipt.verdicts.items()),
    )
    listed = tables.table_of(
        [
            tables.text("Where", "where", look="prose"),
            tables.text("Kind", "kind"),
            tables.text("Problem", "message", look="prose"),
        ],
        (
            {"where": f"{p.file}:{p.line}", "kind": p.kind, "message": p.message[:_LONGEST_MESSAGE]}
            for p in problems
        ),
    )
    if len(problems) < len(receipt.problems):
        rest = command("problems" if of_store else "check", "lab.problems")
        listed.note = (
            f"The first {len(problems):,} of {len(receipt.problems):,}; {rest} lists them all."
        )
    return render(
        "receipt.html",
        receipt=receipt,
        verdicts=verdicts,
        problems=listed,
        of_store=of_store,
        chosen=chosen,
    )


def stored_receipt(snapshot: Snapshot) -> Receipt:
    """The verdicts and problems of every hand in a store."""
    counts = snapshot.verdicts
    rows = snapshot.problems().select(["file", "line", "kind", "message"])
    return Receipt(
        found=counts.total(),
        verdicts={verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]},
        problems=[
            Problem(**row)
            for row in rows.sort_by([("file", "ascending"), ("line", "ascending")]).to_pylist()
        ],
    )


def chosen_receipt(whole: Receipt, query: Query) -> Receipt:
    """The part of a receipt that is about the chosen hands.

    A filter on seats cannot be tried on a hand that does not count, so such a hand stays in.
    """
    if not query.filters_hands:
        return whole
    counts: Counter[str] = Counter()
    keys: set[str] = set()
    for hands, seats in query.walk():
        if query.chooses_seats:
            hands = hands.keep(hands.having(seats) | ~counted(hands))
        counts.update({str(k): int(n) for k, n in hands["verdict"].value_counts().items()})
        keys.update(hands.keep(hands["verdict"] != "verified")["hand_key"])
    rows = query.snapshot().problems().select(["file", "line", "hand_key"]).to_pylist()
    places = {(row["file"], row["line"]) for row in rows if row["hand_key"] in keys}
    return Receipt(
        found=counts.total(),
        verdicts={verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]},
        problems=[each for each in whole.problems if (each.file, each.line) in places],
        summaries=whole.summaries,
    )


def anonymous_problems(problems: list[Problem], snapshot: Snapshot, names: Names) -> list[Problem]:
    """A hand's message is made anew from its anonymous copy. Any other message is withheld."""
    rows = snapshot.problems().select(["file", "line", "hand_key"]).to_pylist()
    keys = {(row["file"], row["line"]): row["hand_key"] for row in rows}
    wanted = [keys.get((problem.file, problem.line)) or "" for problem in problems]
    sources = snapshot.sources(filter(None, wanted))
    result = []
    for problem, key in zip(problems, wanted, strict=True):
        anonymous = names.problem(problem)
        hand = read(sources[key]) if key in sources else None
        if isinstance(hand, Hand) and (fault := replay(names.hand(hand)).fault):
            anonymous = replace(anonymous, message=fault.message)
        result.append(anonymous)
    return result
