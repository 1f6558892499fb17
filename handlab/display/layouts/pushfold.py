"""Push or fold: the calculator's ranges, the judged decisions and their totals, and prizes."""

from collections.abc import Iterator, Sequence

import pandas as pd

from handlab.analysis.records import Record, records
from handlab.coaching.pushfold import totals as sums
from handlab.coaching.pushfold import wording
from handlab.coaching.pushfold.prizes import spell_prize
from handlab.display import tables
from handlab.display.hand.narration import as_held, room_name
from handlab.display.tables import Cell, Column, Row, Table
from handlab.games.ranges import GRID
from handlab.model.cards import RANKS
from handlab.strategy.equilibrium import DEEP
from handlab.text import spelling
from handlab.text.arguments import argument

COSTLIEST = 10
# More rows than this get no grid each, and leave out the calls of two all-ins.
MOST_GRIDS = 6


def equilibrium(frame: pd.DataFrame) -> Iterator[Table | str]:
    rows = records(frame)
    shown = [row for row in rows if len(rows) <= MOST_GRIDS or len(row["all_in"]) < 2]
    columns = [
        tables.text("Position", "position"),
        tables.text("Facing", "all_in", lambda all_in: " ".join(all_in) or "nobody"),
        tables.percentage("Goes in", "percent"),
        tables.text("With", "range", lambda hands: hands or "nothing", look="prose"),
    ]
    yield tables.table_of(columns, shown or rows, keys=2)
    if shown and len(shown) < len(rows):
        two = ",".join(rows[-1]["all_in"])
        yield f"For calls of two all-ins, give both, as in {argument('facing', two)}."


def gain_table(row: Record) -> Table:
    """One row of the calculator as the 13x13 grid, in text. Whole numbers fit 80 columns."""
    places = gain_places(list(row["gain"].values()))
    ranks = RANKS[::-1]

    def line(rank: str, names: Sequence[str]) -> Row:
        gains = (str(round(row["gain"][name] * 10**places)) for name in names)
        return Row([Cell(rank), *map(Cell, gains)])

    lines = [line(rank, names) for rank, names in zip(ranks, GRID, strict=True)]
    unit = ("", " in tenths", " in hundredths", " in thousandths")[places]
    title = f"Gains{unit} for {wording.spot(row)}; suited hands lie above the pairs"
    return Table(tables.headings("", *ranks), lines, title=title)


def gain_places(gains: Sequence[float]) -> int:
    """The decimals that fit a grid's cell."""
    largest = max(map(abs, gains))
    return sum(largest < limit for limit in (0.5, 30, 300))


def pushfold(frame: pd.DataFrame, top: int = COSTLIEST) -> Iterator[Table]:
    if frame["mistake"].any():
        yield costliest(frame, top)
    for group in ["owner"] * (frame["owner"].nunique() > 1) + ["position", "depth"]:
        yield from totals(sums.totals(frame, [group]))


def costliest(frame: pd.DataFrame, top: int) -> Table:
    mistakes = frame[frame["mistake"]]
    shown = mistakes.head(top)
    offered = [
        (Column("Hand", lambda row: Cell(row["hand_id"] or row["hand_key"]), "text"), True),
        (tables.text("Owner", "owner"), frame["owner"].nunique() > 1),
        (Column("Spot", lambda row: Cell(_short_spot(row)), "text"), True),
        (Column("Cards", _cards, "text"), True),
        (tables.number("Eff. bb", "effective_bb"), True),
        (Column("Did", lambda row: Cell(wording.play(row, "action")), "text"), True),
        (Column("Lost bb", _lost), True),
        (Column("By ICM", _lost_prize), shown["lost_prize"].count()),
    ]
    some = f"The {top:,} costliest of {len(mistakes):,} mistakes" if top < len(mistakes) else ""
    table = Table([column for column, wanted in offered if wanted], title=some or "Mistakes")
    table.rows = [table.row(row, hand=row["hand_key"]) for row in records(shown)]
    if (shown["deepest_faced_bb"] > DEEP).any():
        table.note = f"A loss in brackets or grey is against an all-in for over {DEEP} big blinds."
    return table


def totals(frame: pd.DataFrame) -> Iterator[Table]:
    def kind(name: str) -> Column:
        def cell(row: Record) -> Cell:
            lost = row[f"{name}_bb"]
            spelled = (
                f"{spelling.number(lost, 1)} ({row[name]:,})" if row[name] else spelling.MISSING
            )
            return tables.figure(lost, spelled)

        what, _, way = name.split("_")
        return Column(f"{way.capitalize()} {what}", cell, hint="Big blinds lost, and mistakes")

    by = frame.attrs["by"]
    columns = [
        *(tables.text(tables.heading(name), name) for name in by),
        tables.whole("Judged", "decisions"),
        tables.number("Lost bb", "lost_bb"),
        *map(kind, sums.KINDS),
    ]
    title = f"Big blinds lost by {' and '.join(by)} (and mistakes)"
    yield tables.table_of(columns, records(frame), title=title, keys=len(by))


def formats(frame: pd.DataFrame) -> Iterator[Table]:
    def prizes(amounts: Sequence[float]) -> str:
        return spelling.some([f"{each:.12g}" for each in amounts], most=5)

    def from_files(row: Record) -> Cell:
        known = f"{row['known']:,} of {row['tournaments']:,}"
        return Cell(f"{prizes(row['payouts'])} ({known})" if row["known"] else spelling.MISSING)

    columns = [
        tables.text("Name", "name"),
        tables.text("Room", "site", room_name),
        tables.price("Buy-in", "buy_in"),
        tables.whole("Field", "entrants"),
        tables.whole("Last-table hands", "last_table_hands"),
        Column("In the files", from_files, "text"),
        tables.text("Given", "given", prizes),
    ]
    yield tables.table_of(columns, records(frame))


def _short_spot(row: Record) -> str:
    return " v ".join(filter(None, [row["position"], "+".join(row["all_in"])]))


def _cards(row: Record) -> Cell:
    return Cell("", cards=[as_held("holdem", row["cards"].split())])


def _lost(row: Record) -> Cell:
    """In brackets, or in grey, where it rests on the range of an all-in that is too deep."""
    look = "thin few" if (row["deepest_faced_bb"] or 0) > DEEP else ""
    return tables.figure(row["lost_bb"], spelling.number(row["lost_bb"], 2), look=look)


def _lost_prize(row: Record) -> Cell:
    lost = row["lost_prize"]
    return tables.figure(lost, spell_prize(lost, row["currency"]) if lost else spelling.MISSING)
