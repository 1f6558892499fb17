"""The hands that a chapter of the report holds: their lists, and a replayer for each."""

import base64
import gzip
from collections.abc import Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from markupsafe import Markup

from handlab.analysis.records import Record, records
from handlab.analysis.views import results
from handlab.display import tables
from handlab.display.hand.narration import as_held, game_name
from handlab.display.hand.replayer import replayer
from handlab.display.hand.view import read_hand
from handlab.display.page import render
from handlab.display.report import figure_index
from handlab.display.report.panels import Panel
from handlab.display.report.section import Section
from handlab.display.report.survey import LISTED
from handlab.display.tables import Cell, Column, Table
from handlab.text import spelling
from handlab.text.counts import count

_NOT_PLAYED = "Not played"
_MOST_ROWS_PRINTED = 60
_ON_A_PHONE = ("hand_id", "net", "cards", "board")
# Up to this many hands have a single list.
_FEW_HANDS = 30
# Each row of another module's panel gets so many of its hands into the page before the latest do.
_EXAMPLES = 3
# The bytes that a hand takes beside its replayer, as a first guess: its row and its labels.
_BESIDE_REPLAYER = 900


class _Held(NamedTuple):
    row: Record
    # Its replayer, gzipped to a sixth of its size and in base 64.
    packed: str


class HandLists:
    """Fills the room that the rest of the page leaves, with the most telling hands first."""

    def __init__(self, section: Section, panels: Sequence[Panel], id: str) -> None:
        self.id = id
        self.section = section
        self.part = section.part
        self.panels = panels
        self.notable = {title: records(hands) for title, hands in self.part.notable.items()}
        self.entered, self.folded = records(self.part.entered), records(self.part.folded)

    def html(self, room: int) -> Markup:
        """The panel, in at most `room` bytes. Empty where not even one hand fits."""
        held = self._fill(room)
        if not held:
            return Markup()
        seats = self._seats(list(held))
        while held:
            html = self._render(held, seats)
            size = len(html.encode("utf-8", "replace"))
            if size <= room:
                return html
            held = dict(islice(held.items(), int(0.99 * len(held) * room / size)))
        return Markup()

    def _fill(self, room: int) -> dict[str, _Held]:
        """Lists fill place by place, so that each loses only its end if the room runs out."""
        telling = chain(*zip_longest(*self.notable.values()), self._examples())
        latest = chain(self.entered[::-1], self.folded[::-1])
        rows = {row["hand_key"]: row for row in chain(telling, latest) if row}
        sources = self.section.query.snapshot().sources(rows)
        names, zone = self.section.names, self.section.query.scope().zone
        asides = {key: each for panel in self.panels for key, each in panel.asides.items()}
        held = {}
        for key, row in rows.items():
            viewer = None if self.part.pool else row["player"]
            hand = read_hand(sources[key])
            html = replayer(
                hand, names=names, zone=zone, viewer=viewer, rewound=True, asides=asides.get(key)
            )
            packed = base64.b64encode(gzip.compress(html.encode("utf-8", "replace"), 6, mtime=0))
            room -= len(packed) + _BESIDE_REPLAYER
            if room < 0:
                break
            held[key] = _Held(row, packed.decode())
        return held

    def _examples(self) -> list[Record]:
        of_rows = [hands for panel in self.panels for hands in panel.hands.values()]
        keys = [key for hands in of_rows for key in islice(hands, _EXAMPLES)]
        if not keys:
            return []
        found = results.columns(self.section.query.where({"hand": keys}), LISTED)
        # Where a pool has several seats in a hand, the last stands: that of the biggest winner.
        return records(found.sort_values("net", na_position="first"))

    def _seats(self, keys: list[str]) -> list[figure_index.LabelledSeat]:
        seats = figure_index.labelled_seats(self.section.query, keys, self.section.names)
        labels = {seat.hand_key: seat.labels for seat in seats}
        for panel in self.panels:
            for flags, steps in panel.hands.items():
                for key in labels.keys() & steps.keys():
                    step = steps[key]
                    labels[key][flags] = None if step is None else int(step)
        return seats

    def _render(self, held: Mapping[str, _Held], seats: list[figure_index.LabelledSeat]) -> Markup:
        folded = {row["hand_key"] for row in self.folded}
        in_order = sorted((each.row for each in held.values()), key=_when)
        numbers = {row["hand_key"]: number for number, row in enumerate(in_order)}
        played = [row for row in in_order if row["hand_key"] not in folded]
        every = {"Every hand": in_order}
        if len(held) > _FEW_HANDS or len(held) < self.part.hands:
            folds = [row for row in in_order if row["hand_key"] in folded]
            every = {"Hands played": played, _NOT_PLAYED: folds}
        # A session is stepped through from its start. In more hands, the biggest matter most.
        one_session = len(self.section.sessions) == 1
        lists = every | self.notable if one_session else self.notable | every
        columns = self._columns(in_order)
        listed = {title: _table(columns, rows, numbers) for title, rows in lists.items()}
        listed = {title: table for title, table in listed.items() if table.rows}
        packed = [held[key].packed for key in numbers]
        first = packed[int(next(iter(listed.values())).rows[0].hand)]
        whole = len(held) == self.part.hands
        return render(
            "hand_lists.html",
            id=self.id,
            lists=listed,
            printed=[title for title, table in listed.items() if _is_worth_paper(title, table)],
            holds=self._what_it_holds(len(held), len(played)),
            first=Markup(gzip.decompress(base64.b64decode(first)).decode()),
            data={"replayers": packed, "whole": whole, **figure_index.as_json(seats, numbers)},
        )

    def _what_it_holds(self, held: int, played: int) -> str:
        hands, entered = self.part.hands, self.part.hands_entered
        if held == hands:
            return f"This page holds {'the only hand' if hands == 1 else f'all {hands:,} hands'}."
        start = f"To stay under 5 MB, this page holds {held:,} of {count(hands, 'hand')}:"
        if played >= entered:
            return f"{start} all {entered:,} that were played, and the latest of the others."
        narrower = "part of the session" if len(self.section.sessions) == 1 else "one session"
        return (
            f"{start} the notable ones and the latest of the {entered:,} that were played."
            f" A report on {narrower} holds more of its hands."
        )

    def _columns(self, hands: list[Record]) -> list[Column]:
        """The lists' columns, without those that say nothing of these hands."""
        part, names = self.part, self.section.names
        columns = {
            "hand_id": tables.text("Hand", "hand_id", names.hand_id),
            "net": tables.result("Net", "net", part.currency),
            "net_bb": tables.number("Net bb", "net_bb", signed=True),
            "cards": Column("Cards", _cards, "text"),
            "board": Column("Board", _boards, "text"),
            "player": tables.text("Winner", "player", names.player),
            "position": tables.text("Position", "position"),
            "pot": tables.price("Pot", "pot", part.currency),
            "all_in_equity": tables.whole("All-in equity", "all_in_equity", spelling.percent),
            "game": tables.text("Game", "game", game_name),
            "stakes": tables.text("Buy-in" if part.kind == "tournament" else "Stakes", "stakes"),
            "time": tables.time("Time", "time"),
        }
        needless = {"game": len(part.counts["game"]) == 1, "player": not part.pool}
        return [
            column if name in _ON_A_PHONE else column._replace(look=f"{column.look} roomy")
            for name, column in columns.items()
            if name == "hand_id" or (not needless.get(name) and any(row[name] for row in hands))
        ]


def _table(columns: list[Column], rows: list[Record], numbers: Mapping[str, int]) -> Table:
    table = Table(columns)
    kept = [row for row in rows if row["hand_key"] in numbers]
    table.rows = [table.row(row, hand=str(numbers[row["hand_key"]])) for row in kept]
    if len(kept) < len(rows):
        table.note = "The list is cut short, to keep this page small."
    return table


def _is_worth_paper(title: str, table: Table) -> bool:
    """Other lists would fill pages, and are of use only where they can be clicked."""
    return title != _NOT_PLAYED and len(table.rows) <= _MOST_ROWS_PRINTED


def _when(row: Record) -> tuple[float, int]:
    """Hands of one time, or of none, keep the order of their file."""
    return row["time"].timestamp() if row["time"] else float("inf"), row["line"]


def _cards(row: Record) -> Cell:
    return Cell("", cards=[as_held(row["game"], (row["cards"] or "").split())])


def _boards(row: Record) -> Cell:
    return Cell("", cards=[board.split() for board in (row["board"] or "").split(" / ")])
