"""A coach's results: the roster's receipt, the students, their goals and their preflop charts."""

from collections.abc import Iterator

import pandas as pd

from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import STATS
from handlab.display import tables
from handlab.display.tables import Cell, Column, Row, Table
from handlab.display.tables.sectioning import title
from handlab.games.catalog import GAMES


def roster(frame: pd.DataFrame) -> Iterator[Table]:
    counts = ("files", "found", "new", "duplicates", "left_out", "problems")
    columns = [tables.whole(tables.heading(name), name) for name in counts]
    yield tables.table_of([tables.text("Student", "owner"), *columns], records(frame))


def students(frame: pd.DataFrame) -> Iterator[Table]:
    """A table for each game."""
    figures = [
        tables.whole("Hands", "hands"),
        tables.win_rate("bb/100", "bb100", beside="95%"),
        *(tables.stat_column(STATS[name], short=True) for name in frame.columns if name in STATS),
    ]
    games: dict[str, list[Record]] = {}
    for row in records(frame):
        game = f"{row['limit']} {GAMES[row['game']].name}, {title(row, ['kind'])}"
        games.setdefault(game, []).append(row)
    for game, rows in games.items():
        twice = len({row["owner"] for row in rows}) < len(rows)
        names = [tables.text("Student", "owner"), *[tables.text("Currency", "currency")] * twice]
        yield tables.table_of([*names, *figures], rows, title=game)


def goals(frame: pd.DataFrame) -> Iterator[Table | str]:
    def line(row: Record, name: str) -> Row:
        signed = name == "change"
        cells = [each("", name, signed=signed).cell(row) for each in (tables.number, tables.span)]
        chances = Cell("") if signed else tables.whole("", f"{name}_n").cell(row)
        return Row([Cell(name.capitalize()), *cells, chances])

    for row in records(frame):
        spot = f" ({row['spot']})" if row["spot"] else ""
        aim = f"{row['owner']}: {row['stat']}{spot} {row['target']}, from {row['start']:%Y-%m-%d}"
        if row["answer"]:
            lines = [line(row, name) for name in ("before", "after", "change")]
            headings = tables.headings("", "Rate", "95% interval", "Chances")
            yield Table(headings, lines, note=row["summary"], title=aim)
        else:
            yield from (aim, row["summary"])


def chart(decisions: pd.DataFrame, *, every: bool) -> Iterator[Table]:
    """For each owner, the hands off the chart or else `every` one, and the totals by spot."""

    def beside_chart(action: str) -> Column:
        return Column(
            action.capitalize(),
            lambda row: Cell(f"{row[action]:.0f}% ({row[f'chart_{action}']:.0f}%)", row[action]),
        )

    of_hands = [
        Column("Hand", lambda row: Cell(row["hand_id"] or row["hand_key"]), "text"),
        tables.text("Spot", "spot"),
        tables.text("Cards", "hand_class"),
        tables.text("Played", "action"),
        tables.text("Chart", "chart"),
        *[tables.text("Off", "off_chart", lambda off: "yes" if off else "no")] * every,
    ]
    of_spots = [
        tables.text("Spot", "spot"),
        tables.whole("Decisions", "decisions"),
        tables.whole("Off chart", "off_chart"),
        *map(beside_chart, ("raise", "call")),
    ]
    for owner, rows in tables.sections(records(decisions), ["owner"]):
        if listed := [row for row in rows if every or row["off_chart"]]:
            yield tables.table_of(of_hands, listed, title=owner)
        own = [row for row in decisions.attrs["by_spot"] if row["owner"] == rows[0]["owner"]]
        yield tables.table_of(of_spots, own, title="" if listed else owner)
