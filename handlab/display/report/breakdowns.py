"""A section's tables: by position, stakes, game, date and so on; sessions; and players."""

import re
from collections.abc import Callable, Sequence

import pandas as pd

from handlab.analysis.records import records
from handlab.analysis.stats.catalog import STATS
from handlab.display import tables
from handlab.display.hand.narration import game_name
from handlab.display.report.survey import Part
from handlab.display.tables import Cell, Column, Filters, Table
from handlab.formats.export.anonymize import Names
from handlab.games.catalog import GAMES
from handlab.model.money import CHIPS
from handlab.text import spelling

_LATER = ("cbet_flop", "af", "wtsd", "wsd", "wwsf")
_BY_POSITION = ("vpip", "pfr", "rfi", "three_bet", "fold_to_three_bet", *_LATER)
_BY_OTHERS = ("vpip", "pfr", "three_bet", *_LATER)
_FOR_PLAYERS = ("vpip", "pfr", "three_bet", "af", "wtsd")
_OF_A_SEAT = ("position", "effective_stack")
_SPELLINGS: dict[str, Callable[[str], str]] = {
    "game": game_name,
    "effective_stack": "{} bb".format,
}
# Every group that the rows of a table or the cells of a grid go by.
ROW_GROUPS = (
    *("position", "effective_stack", "stakes", "game", "month", "date", "pot_type"),
    *("session", "cards"),
)


def row_flags(group: str, value: object) -> str | None:
    """The flags that choose the hands of one row. None where no filter can say which."""
    if value is None or (group == "stakes" and not re.search(r"\d", str(value))):
        return None
    return tables.as_flags([("date" if group == "month" else group, value)])


def player_flags(key: str, names: Names) -> str:
    return tables.as_flags((), player=names.player(key))


class Breakdowns:
    def __init__(self, part: Part, names: Names, filters: Filters, most_rows: int) -> None:
        self.part = part
        self.names = names
        self.filters = filters
        self.most_rows = most_rows
        (self.total,) = records(part.stats(stats=_BY_POSITION))
        # The most played first.
        self.games = [str(game) for game, _ in part.counts["game"].most_common()]

    def positions(self) -> Table | None:
        return self._stats("Position", "position", _BY_POSITION)

    def others(self, brief: bool) -> dict[str, Table]:
        """The tables by stakes, game, date and the like, under their headings."""
        tournament = self.part.kind == "tournament"
        groups = {"Stack depth": "effective_stack"} if tournament else {}
        groups |= {"Buy-in" if tournament else "Stakes": "stakes", "Game": "game"}
        # Within a filter on days, a month's row would lead to more hands than it counts.
        if len(self.part.stats("month")) > 1 and "date" not in dict(self.filters):
            groups["Month"] = "month"
        if not brief:
            groups["Day"] = "date"
        if not brief and all(GAMES[game].family == "flop" for game in self.games):
            groups["Pot type"] = "pot_type"
        found = {name: self._stats(name, group, _BY_OTHERS) for name, group in groups.items()}
        return {name: table for name, table in found.items() if table}

    def sessions(self, sessions: pd.DataFrame) -> Table:
        columns = [
            tables.time("Start", "start"),
            *self._results(),
            tables.result("All-in adjusted", "ev_net", self.part.currency, about="ev_net"),
            tables.whole("Length", "minutes", spelling.duration),
            tables.whole("Hands an hour", "hands_per_hour"),
        ]
        return self._linked(columns, sessions, "session", "handlab sessions")

    def players(self) -> Table | None:
        """Of a pool: those in it who can be followed from hand to hand."""
        named = self.part.players.dropna(subset="player_key") if self.part.pool else None
        if named is None or named.empty:
            return None
        columns = [
            tables.text("Player", "player", self.names.player),
            *self._results(adjusted=False),
            *([tables.text("Type", "type")] if named["type"].count() else []),
            *self._stat_columns(_FOR_PLAYERS),
        ]
        table = Table(columns, flags=tables.as_flags(self.filters, pool=None))
        for row in records(named.head(self.most_rows)):
            table.rows.append(table.row(row, player_flags(row["player_key"], self.names)))
        table.note = self._cut_short(len(named), "handlab players")
        return table

    def _stats(self, heading: str, group: str, ids: Sequence[str]) -> Table | None:
        frame = self.part.stats(group, stats=ids)
        if not frame[group].count():
            return None
        results = self._results("Seats" if self.part.pool else "Hands")
        # Over whole hands, a pool's results say nothing: they cancel out.
        if self.part.pool and group not in _OF_A_SEAT:
            results = [tables.whole("Seats", "hands")]
        columns = [
            tables.text(heading, group, _SPELLINGS.get(group, str)),
            *results,
            *self._stat_columns(ids),
        ]
        table = self._linked(columns, frame, group, f"handlab stats --by {group}")
        for row in table.rows:
            if row.cells[0].text == spelling.MISSING:
                row.cells[0] = Cell(f"No {heading.lower()}")
        if len(frame) > 1:
            narrowed = [step for step in self.filters if step[0] == group]
            table.total = table.row({**self.total, group: None}, tables.as_flags(narrowed))
            table.total.cells[0] = Cell("All")
        return table

    def _results(self, counted: str = "Hands", adjusted: bool = True) -> list[Column]:
        """The most telling first, since a phone shows only the first few columns."""
        net = tables.result("Net", "net", self.part.currency, about="net")
        rate, adjusted_rate = (
            [tables.win_rate(label, id)] if self.total[id] is not None else []
            for label, id in (("bb/100", "bb100"), ("Adj. bb/100", "ev_bb100"))
        )
        # A tournament's chips are worth less as the blinds rise.
        first = [*rate, net] if self.part.currency == CHIPS else [net, *rate]
        return [*first, tables.whole(counted, "hands"), *(adjusted_rate if adjusted else [])]

    def _stat_columns(self, ids: Sequence[str]) -> list[Column]:
        return [
            tables.stat_column(STATS[id])
            for id in ids
            if self.total[f"{id}_n"] and any(STATS[id].applies(GAMES[game]) for game in self.games)
        ]

    def _linked(self, columns: list[Column], frame: pd.DataFrame, group: str, more: str) -> Table:
        """Dated rows come newest first. Each row leads to its hands, if a filter can say which."""
        name = "date" if group == "month" else group

        ordered = frame[::-1] if name in ("date", "session") else frame
        table = Table(columns, flags=tables.as_flags(self.filters, **{name: None}))
        table.rows = [
            table.row(row, row_flags(group, row[group]))
            for row in records(ordered.head(self.most_rows))
        ]
        table.note = self._cut_short(len(frame), more)
        return table

    def _cut_short(self, rows: int, command: str) -> str:
        if rows <= self.most_rows:
            return ""
        return f"{self.most_rows:,} of {rows:,} rows; {command} has them all."
