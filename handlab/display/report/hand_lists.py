"""The report's lists of notable hands, each of which it can replay."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from handlab.analysis.records import Record, records
from handlab.display import tables
from handlab.display.hand.narration import as_held, game_name
from handlab.display.hand.replayer import replayer
from handlab.display.hand.view import read_hand
from handlab.display.report.survey import Part
from handlab.display.tables import Cell, Column, Table
from handlab.formats.export.anonymize import Names
from handlab.model.source import Source
from handlab.text import spelling

_ON_A_PHONE = ("hand_id", "cards", "board", "net")


class Notable(NamedTuple):
    lists: dict[str, Table]
    # By the id of the element that holds each. The first is on show when the page opens.
    replayers: dict[str, Markup]


def notable(
    part: Part, sources: Mapping[str, Source], names: Names, prefix: str, room: int
) -> Notable:
    """Lists fill place by place, so each loses only its end if `room` characters run out."""
    lists = {title: records(hands) for title, hands in part.notable.items()}
    result = Notable(
        {title: Table(_columns(part, names, hands)) for title, hands in lists.items()}, {}
    )
    ids: dict[str, str] = {}
    for place in range(max(map(len, lists.values()), default=0)):
        for title, hands in lists.items():
            if place >= len(hands):
                continue
            row, table = hands[place], result.lists[title]
            if row["hand_key"] not in ids:
                if room <= 0:
                    table.note = "The list is cut short, to keep this page small."
                    continue
                id = ids[row["hand_key"]] = f"{prefix}-hand-{len(ids) + 1}"
                hand = read_hand(sources[row["hand_key"]])
                viewer = None if part.pool else row["player"]
                result.replayers[id] = replayer(hand, names=names, viewer=viewer, rewound=True)
                room -= len(result.replayers[id])
            if not table.note:
                table.rows.append(table.row(row, hand=ids[row["hand_key"]]))
    return Notable({k: table for k, table in result.lists.items() if table.rows}, result.replayers)


def _columns(part: Part, names: Names, hands: list[Record]) -> list[Column]:
    """Only those that say something of these hands."""
    columns = {
        "hand_id": tables.text("Hand", "hand_id", names.hand_id),
        "time": tables.time("Time (UTC)", "time"),
        "game": tables.text("Game", "game", game_name),
        "stakes": tables.text("Buy-in" if part.kind == "tournament" else "Stakes", "stakes"),
        "player": tables.text("Winner", "player", names.player),
        "position": tables.text("Position", "position"),
        "cards": Column("Cards", _held, "text"),
        "board": Column("Board", _boards, "text"),
        "all_in_equity": tables.whole("All-in equity", "all_in_equity", spelling.percent),
        "pot": tables.price("Pot", "pot", part.currency),
        "net": tables.result("Net", "net", part.currency),
        "net_bb": tables.whole("Net bb", "net_bb", lambda bb: spelling.number(bb, 1, signed=True)),
    }
    needless = {"game": len(part.counts["game"]) == 1, "player": not part.pool}
    return [
        column if name in _ON_A_PHONE else column._replace(look=f"{column.look} roomy")
        for name, column in columns.items()
        if name == "hand_id" or (not needless.get(name) and any(row[name] for row in hands))
    ]


def _held(row: Record) -> Cell:
    return Cell("", cards=[as_held(row["game"], (row["cards"] or "").split())])


def _boards(row: Record) -> Cell:
    return Cell("", cards=[board.split() for board in (row["board"] or "").split(" / ")])
