"""The report's section on one owner's hands of one kind and currency."""

from itertools import groupby
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from handlab.analysis.query.chain import Query
from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import CORE, STATS, Stat
from handlab.analysis.views import swings
from handlab.display import tables
from handlab.display.charts import drawing
from handlab.display.charts.grid import GRID_GAMES, grid_html
from handlab.display.charts.pictures import Picture, half_picture, wide_picture
from handlab.display.hand.narration import game_name, room_name
from handlab.display.report.breakdowns import Breakdowns
from handlab.display.report.survey import Part
from handlab.display.tables import Filters, Headline
from handlab.formats.export.anonymize import Names
from handlab.games.catalog import GAMES
from handlab.model.money import CHIPS
from handlab.text import spelling
from handlab.text.counts import count

_ON_THE_GRID = ("vpip", "pfr", "three_bet")
_GAMES_WITH_A_TAB = 6
# Fewer hands than this make charts of noise.
_FEWEST_FOR_CHARTS = 30


class GameStats(NamedTuple):
    game: str
    flags: str
    row: Record
    core: list[Stat]
    groups: list[tuple[str, list[Stat]]]


class Grid(NamedTuple):
    html: Markup
    caption: str
    game: str
    flags: str


class Section:
    """`section.html` calls what it needs. Whatever does not apply comes back empty."""

    def __init__(
        self, part: Part, query: Query, names: Names, filters: Filters, rows: int, brief: bool
    ) -> None:
        """A table has at most `rows`. A `brief` section, one of many, has less of everything."""
        self.part = part
        # Chooses just the hands of `part`.
        self.query = query
        self.rows = rows
        self.names = names
        self.filters = filters
        self.brief = brief
        self.tables = Breakdowns(part, names, filters, rows)
        self.total = self.tables.total
        self.games = self.tables.games
        self.simulated = part.counts["simulated"][True]
        self.sessions = pd.DataFrame() if part.pool else part.sessions()

    @property
    def about(self) -> list[str]:
        """Who, where, what and when."""
        part = self.part
        players = [self.names.player(str(name)) for name, _ in part.counts["player"].most_common(4)]
        rooms = [room_name(str(site)) for site, _ in part.counts["site"].most_common()]
        whom = "The hero's opponents" if part.counts["hero"] else "Everyone"
        everyone = f"{whom} in {count(part.hands, 'hand')}"
        return [
            everyone if part.pool else spelling.some(players),
            "Simulated" if self.simulated == part.hands else spelling.some(rooms),
            spelling.some([game_name(game) for game in self.games]),
            spelling.period(part.stats("date")["date"].dropna().tolist()),
        ]

    def headlines(self) -> list[Headline]:
        total, currency = self.total, self.part.currency
        lines = [Headline("Hands", f"{self.part.hands:,}", self._time_played())]
        if self.part.pool:
            return lines
        split = [
            f"Showdown {self._signed(total['showdown_net'])}",
            f"Non-showdown {self._signed(total['non_showdown_net'])}",
        ]
        net, unit = total["net"], "chips" if currency == CHIPS else ""
        lines.append(Headline("Net", self._signed(net), split, tables.tone(net), unit))
        priced = f"{total['all_ins_priced']:,} of {count(total['all_ins'], 'all-in')} priced"
        adjusted = f"{self._signed(total['ev_net'])}; {priced}"
        for label, name, remark in (
            ("Win rate", "bb100", ""),
            ("All-in adjusted", "ev_bb100", adjusted),
        ):
            if (rate := total[name]) is not None:
                value, remarks = (
                    spelling.number(rate, 2, signed=True),
                    [tables.interval(total, name), remark],
                )
                lines.append(Headline(label, value, remarks, tables.tone(rate), "bb/100"))
        if total["weighted"]:
            remarks = ["Shared by chips put in"]
            if total["fees"]:
                remarks.append(f"And {spelling.amount(total['fees'], currency)} in other fees")
            lines.append(
                Headline("Rake paid", spelling.amount(total["weighted"], currency), remarks)
            )
        return lines

    def reading(self) -> str:
        """What the sample can say, in plain words."""
        hands = self.part.results.dropna(subset="net_bb")
        if len(hands) < _FEWEST_FOR_CHARTS:
            return ""
        return " ".join(swings.reading({"p_value": None} | swings.summary(hands)))

    def winnings(self) -> dict[str, Picture]:
        hands, currency = self.part.results, self.part.currency
        units = [("Money", "net", currency), ("Big blinds", "net_bb", drawing.BIG_BLINDS)]
        if currency == CHIPS:
            units = [units[1], ("Chips", "net", currency)]
        known = [(tab, unit) for tab, column, unit in units if hands[column].count()]
        shown = known[:1] if self.brief else known
        return {tab: wide_picture(drawing.winnings, hands, unit) for tab, unit in shown}

    def stats(self) -> dict[str, GameStats]:
        """For each game apart, since one game's VPIP says nothing of another's."""
        rows = {row["game"]: row for row in records(self.part.stats("game", stats=STATS))}
        result = {}
        for game in self.games[:_GAMES_WITH_A_TAB]:
            row = rows[game]
            stats = [s for s in STATS.values() if s.applies(GAMES[game]) and row[f"{s.id}_n"]]
            core = [STATS[id] for id in CORE if STATS[id] in stats]
            groups = [(name, list(each)) for name, each in groupby(stats, lambda s: s.group)]
            if stats:
                flags = tables.as_flags(self.filters, game=game)
                result[game_name(game)] = GameStats(
                    game, flags, row, core, [] if self.brief else groups
                )
        return result

    def pictures(self) -> dict[str, Picture]:
        part, result = self.part, {}
        if self.brief or part.hands < _FEWEST_FOR_CHARTS:
            return {}
        positions = part.stats("position").dropna(subset=["position", "bb100"])
        if len(positions):
            result["Win rate by position"] = half_picture(drawing.positions, positions)
        if part.bet_sizes:
            result["Bet sizes"] = half_picture(drawing.bet_sizes, part.bet_sizes)
        return result

    def session_picture(self) -> Picture | None:
        # A session's chips say little: they come from tournaments of any depth and price.
        if self.part.currency == CHIPS or len(self.sessions) < 2:
            return None
        return wide_picture(drawing.sessions, self.sessions, self.part.currency, height=2.6)

    def grids(self) -> list[dict[str, Grid]]:
        """How each starting hand was played, and what it won, in the most played game."""
        game = next((game for game in self.games if game in GRID_GAMES), "")
        if self.brief:
            return []
        table = self.part.stats("game", "cards", stats=_ON_THE_GRID)
        dealt = table[table["game"] == game]
        known = dealt.dropna(subset="cards")
        # Of an opponent's cards, only those that reach a showdown are known, and they mislead.
        if known["hands"].sum() < max(_FEWEST_FOR_CHARTS, 0.9 * dealt["hands"].sum()):
            return []
        unit = spelling.unit_name(self.part.currency)
        play = [(STATS[id].label, id, f"{STATS[id].label} in percent") for id in _ON_THE_GRID]
        results = [
            ("Net", "net", f"Net in {unit}"),
            ("All-in adjusted", "ev_net", f"All-in adjusted net in {unit}"),
            ("bb/100", "bb100", "Big blinds won in a hundred deals of each hand"),
        ]
        rows = records(known)
        return [
            {tab: self._grid(rows, column, caption, game) for tab, column, caption in choices}
            for choices in (play, results)
        ]

    def _grid(self, rows: list[Record], column: str, caption: str, game: str) -> Grid:
        def hint(row: Record) -> str:
            if column in STATS:
                return tables.stat_cell(row, STATS[column]).detail or "No chances"
            return count(row["hands"], "hand")

        html = grid_html(
            {row["cards"]: row[column] for row in rows},
            results=column not in STATS,
            about=column,
            counts={row["cards"]: row.get(f"{column}_n", row["hands"]) for row in rows},
            hints={row["cards"]: hint(row) for row in rows},
        )
        flags = tables.as_flags(self.filters, game=game, cards=None)
        return Grid(html, f"{caption}. {game_name(game)}. A small sample is paler.", game, flags)

    def _time_played(self) -> list[str]:
        if self.sessions.empty:
            return []
        length = spelling.duration(self.sessions["minutes"].sum())
        return [f"{count(len(self.sessions), 'session')}, {length}"]

    def _signed(self, value: float | None) -> str:
        return spelling.amount(value, self.part.currency, signed=True)
