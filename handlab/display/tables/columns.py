"""The kinds of column: each takes a result's column by name, and spells it."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

from handlab.analysis.records import Record
from handlab.analysis.stats.definition import FEW_CHANCES, Stat
from handlab.display.tables.model import Cell, Column
from handlab.text import spelling
from handlab.text.counts import count

# A win rate on fewer hands is set in grey italics, as is a stat on few chances.
FEW_HANDS = 500
FEW_NOTE = f"A figure in brackets rests on under {FEW_CHANCES} chances."
# As a tracker's HUD has them.
_SHORT_LABELS = {"three_bet": "3Bet", "fold_to_three_bet": "F3B", "cbet_flop": "CBet"}


def tone(value: float | None) -> str:
    if value is None or not round(value, 4):
        return ""
    return "won" if value > 0 else "lost"


def figure(value: float | None, text: str, **more: Any) -> Cell:
    return Cell(text, float("nan") if value is None else value, **more)


def text(heading: str, name: str, spell: Callable[[Any], str] = str, look: str = "text") -> Column:
    return Column(
        heading, lambda r: Cell(spelling.MISSING if r[name] is None else spell(r[name])), look
    )


def date(heading: str, name: str) -> Column:
    return text(heading, name, lambda moment: f"{moment:%Y-%m-%d}")


def time(heading: str, name: str) -> Column:
    return text(heading, name, lambda moment: f"{moment:%Y-%m-%d %H:%M}")


def whole(heading: str, name: str, spell: Callable[[Any], str] = spelling.number) -> Column:
    return Column(heading, lambda row: figure(row[name], spell(row[name])))


def number(heading: str, name: str, places: int = 1, *, signed: bool = False) -> Column:
    """A signed one is coloured as a win or a loss."""

    def cell(row: Record) -> Cell:
        spelled = spelling.number(row[name], places, signed=signed)
        return figure(row[name], spelled, look=tone(row[name]) if signed else "")

    return Column(heading, cell)


def percentage(heading: str, name: str, places: int = 1, *, signed: bool = False) -> Column:
    """A figure that is in percent already, followed by "%"."""

    def spell(value: float | None) -> str:
        return spelling.number(value, places, signed=signed) + "%" * (value is not None)

    return whole(heading, name, spell)


def span(heading: str, name: str, places: int = 1, *, signed: bool = False) -> Column:
    """From `<name>_low` to `<name>_high`."""

    def cell(row: Record) -> Cell:
        return figure(row[f"{name}_low"], _span(row, name, places, signed) or spelling.MISSING)

    return Column(heading, cell)


def price(heading: str, name: str, currency: str | None = None) -> Column:
    """An amount that is neither won nor lost. By default in the row's `currency`."""
    return Column(
        heading,
        lambda row: figure(row[name], spelling.amount(row[name], currency or row["currency"])),
    )


def result(heading: str, name: str, currency: str | None = None, about: str = "") -> Column:
    """An amount won or lost. By default in the row's `currency`."""

    def cell(row: Record) -> Cell:
        spelled = spelling.amount(row[name], currency or row["currency"], signed=True)
        return figure(row[name], spelled, look=tone(row[name]), about=about)

    return Column(heading, cell)


def win_rate(heading: str, name: str, beside: str = "") -> Column:
    """A rate in bb/100, with half of its 95% interval below."""

    def cell(row: Record) -> Cell:
        rate, high = row[name], row.get(f"{name}_high")
        return figure(
            rate,
            spelling.number(rate, 1, signed=True),
            look="thin" if row["hands"] < FEW_HANDS else tone(rate),
            under="" if high is None else f"±{spelling.number(high - rate)}",
            about=name,
            detail=". ".join(filter(None, (count(row["hands"], "hand"), interval(row, name)))),
        )

    return Column(heading, cell, beside=beside)


def minor(column: Column) -> Column:
    """The column, marked as one that a phone hides and a narrow terminal may drop."""
    return column._replace(look=f"{column.look} roomy".strip())


def stat_column(stat: Stat, *, short: bool = False) -> Column:
    label = _SHORT_LABELS.get(stat.id, stat.label) if short else stat.label
    return Column(label, lambda row: stat_cell(row, stat), hint=stat.doc)


def stat_cell(row: Record, stat: Stat) -> Cell:
    """A stat's value, with its chances below. A ratio's chances are its misses."""
    value, n = row[stat.id], row[f"{stat.id}_n"]
    if value is None:
        return figure(None, spelling.MISSING, look="quiet")
    hits = round(value * n / (1 if stat.ratio else 100))
    sample = f"{hits:,} to {n:,}" if stat.ratio else f"{hits:,} of {count(n, 'chance')}"
    return figure(
        value,
        spelling.number(value, 2 if stat.ratio else 1),
        look="thin few" if n < FEW_CHANCES else "",
        under=f"{n:,}",
        about=stat.id,
        detail=". ".join(filter(None, (sample, interval(row, stat.id)))),
        filters={"hit": stat.id},
    )


def interval(row: Record, name: str) -> str:
    ends = _span(row, name, 1, False)
    return ends and f"95% interval {ends}"


def _span(row: Record, name: str, places: int, signed: bool) -> str:
    ends = [row.get(f"{name}_low"), row.get(f"{name}_high")]
    if None in ends:
        return ""
    return " to ".join(spelling.number(end, places, signed=signed) for end in ends)


def heading(name: str) -> str:
    return name.replace("_", " ").capitalize()


def headings(first: str, *others: str) -> list[Column]:
    """For a table whose rows are made cell by cell: a column of text, and then figures."""
    return [text(first, first), *(whole(name, name) for name in others)]


def plain(name: str, rows: Iterable[Record], *, signed: bool = False) -> Column:
    """For a column of which nothing is known but its values' types."""

    def cell(row: Record) -> Cell:
        value = row[name]
        if not _is_figure(value):
            return Cell(spelling.value(value))
        return figure(
            float(value), spelling.value(value, signed=signed), look=tone(value) if signed else ""
        )

    return Column(str(name), cell, "" if any(_is_figure(row[name]) for row in rows) else "text")


def _is_figure(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)
