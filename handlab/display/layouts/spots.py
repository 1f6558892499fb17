"""Decisions: what each action earns, the ranges behind them, and the red line."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pandas as pd

from handlab.analysis.filters.decision_filters import STRENGTHS
from handlab.analysis.filters.names import SPLIT
from handlab.analysis.records import Record, records
from handlab.analysis.spots.red_line import SHOWDOWN
from handlab.analysis.spots.shown_ranges import whole_range
from handlab.analysis.stats.definition import FEW_CHANCES
from handlab.display import tables
from handlab.display.tables import Cell, Column, Table
from handlab.display.tables.model import Narrowing
from handlab.text import spelling

_HEADINGS = {"vs": "Versus", "bet_size": "Size %", "facing_size": "Faced %"}
_LEGEND = {
    "profit_bb": "± is the 95% margin.",
    "ev_profit_bb": "EV is the profit, all-in adjusted.",
    "frequency": "Chosen is of the times that the action was possible.",
    "range_share": "Of range is of the hands seen to take that action.",
    "folds": "Folds is how often a bet won at once; a pure bluff pays where that is above Needs.",
}
_OF_THE_SEEN = "Each class is in percent of the hands that were seen."
_FEW = f"A figure in brackets or grey italics rests on under {FEW_CHANCES} decisions."
# Two wins of one size would make an interval of no width.
_FEWEST_FOR_AN_INTERVAL = 5


def spots(frame: pd.DataFrame) -> Iterator[Table]:
    by, used = frame.attrs["by"], set[str]()
    figures = {
        "profit_bb": profit("Profit, bb", "profit_bb"),
        "ev_profit_bb": _or_blank(tables.whole("EV", "ev_profit_bb", _signed), "ev_profit_bb"),
        "frequency": _rate("Chosen", "frequency", "chances"),
        "pool_frequency": _rate("Pool", "pool_frequency", "pool_chances"),
        "range_share": _rate("Of range", "range_share"),
        "folds": _rate("Folds", "folds", "decisions"),
        "break_even": _rate("Needs", "break_even"),
        "seen": _rate("Seen", "seen"),
    }
    found = []
    for title, rows in tables.sections(records(frame), [name for name in SPLIT if name not in by]):
        shown = [name for name in figures if _tells_something(name, rows)]
        used.update(shown)
        keys = [*by, "action"]
        if by and len({row["action"] for row in rows}) == 1:
            actions = f"{rows[0][keys.pop()]}s"
            title = f"{title}: {actions}" if title else actions.capitalize()
        columns = [
            *_naming(keys),
            tables.whole("Times", "decisions"),
            *map(figures.__getitem__, shown),
        ]
        if "profit_bb" in shown:
            rows = [*_with_group_totals(rows, by), *_action_totals(rows, by, frame.attrs["totals"])]
        found.append(tables.table_of(columns, rows, title=title, keys=len(keys), filters=_filters))
    legend = [text for name, text in _LEGEND.items() if name in used]
    found[-1].note = " ".join([*legend, *_on_few(found)])
    yield from found


def _tells_something(name: str, rows: Sequence[Record]) -> bool:
    if name == "seen":
        by_cards = any(row["range_share"] is not None or row["chances"] is None for row in rows)
        return by_cards and any(row["seen"] < 100 for row in rows)
    if name == "ev_profit_bb":
        adjusted = (row for row in rows if row[name] is not None)
        return any(_signed(row[name]) != _signed(row["profit_bb"]) for row in adjusted)
    return any(row["folds" if name == "break_even" else name] is not None for row in rows)


def _on_few(found: Sequence[Table]) -> list[str]:
    cells = (cell for table in found for row in table.rows for cell in row.cells)
    return [_FEW] * any("few" in cell.look.split() for cell in cells)


def _filters(row: Record) -> Narrowing | None:
    found: Narrowing | None = row["filters"]
    return found


def _with_group_totals(rows: Sequence[Record], by: Sequence[str]) -> Iterator[Record]:
    for _, group in groupby(rows, lambda row: [row[name] for name in by]):
        first, *others = actions = list(group)
        yield from actions
        # With no size, it holds the actions that are left over, and is no spot.
        if others and not ("bet_size" in by and first["bet_size"] is None):
            taken = {"action": [row["action"] for row in actions]}
            yield {
                **{name: first[name] for name in by},
                **{
                    f"profit_bb{end}": first[f"group_profit_bb{end}"]
                    for end in ("", "_low", "_high")
                },
                "action": "all",
                "decisions": sum(row["decisions"] for row in actions),
                "filters": first["filters"] and first["filters"] | taken,
            }


def _action_totals(
    rows: Sequence[Record], by: Sequence[str], totals: Sequence[Record]
) -> Iterator[Record]:
    """For each action that is spread over several rows, unless they mix kinds of money."""
    if by and not {*by} & {*SPLIT}:
        for total in totals:
            own = [row for row in rows if all(row[n] == total[n] for n in (*SPLIT, "action"))]
            if len(own) > 1 and sum(row["decisions"] for row in own) == total["decisions"]:
                yield dict.fromkeys(by, "") | {by[0]: "All", **total}


def ranges(frame: pd.DataFrame) -> Iterator[Table]:
    """A table for each street and action at which a hand was classed."""
    keys = frame.attrs["by"][2:] or ["action"]
    split, found = [name for name in SPLIT if name not in keys], []
    for section, rows in tables.sections(records(frame), split):
        for (street, action), group in groupby(rows, lambda row: (row["street"], row["action"])):
            lines = list(group)
            words = [word for word in STRENGTHS if any(row[word] is not None for row in lines)]
            if not words:
                continue
            columns = [
                *_naming(keys),
                tables.whole("Times", "decisions"),
                _rate("Seen", "seen"),
                *(_strength(word) for word in words if (street, word) != ("river", "draw")),
            ]
            actions = f"{street} {action}s"
            title = f"{section}: {actions}" if section else actions.capitalize()
            table = tables.table_of(columns, lines, title=title, keys=len(keys), filters=_filters)
            if len(lines) > 1:
                labels = {**dict.fromkeys(keys, ""), keys[0]: "All"}
                table.total = table.row(labels | whole_range(lines))
            found.append(table)
    if found:
        found[-1].note = " ".join([_OF_THE_SEEN, *_on_few(found)])
    yield from found


def _strength(word: str) -> Column:
    rate = _rate(word.capitalize(), word, "classed")

    def cell(row: Record) -> Cell:
        return rate.cell(row)._replace(filters={"strength": word})

    return rate._replace(cell=cell)


def red_line(frame: pd.DataFrame) -> Iterator[Table | str]:
    for title, rows in tables.sections(records(frame)):
        red = [row for row in rows if row["ending"] != SHOWDOWN]
        table = endings(red)
        table.title = title
        yield table
        yield _reading(red, [row for row in rows if row["ending"] == SHOWDOWN])


def endings(rows: Sequence[Record]) -> Table:
    """A table of some rows of `redline`, with their total."""
    figures = [tables.whole("Hands", "hands"), tables.number("bb/100", "bb100", signed=True)]
    added = ["hands", "bb100"]
    if any(row["pool_bb100"] is not None for row in rows):
        figures.append(tables.number("Pool", "pool_bb100", signed=True))
        figures.append(_difference())
        added += ["pool_bb100", "difference"]
    columns = [*_naming(["street", "ending"]), *figures]
    table = tables.table_of(columns, rows, keys=2, filters=_filters)
    total = {name: sum(row[name] for row in rows) for name in added}
    table.total = table.row({"street": "All", "ending": "no showdown", **total})
    return table


def _difference() -> Column:
    number = tables.number("Difference", "difference", signed=True)

    def cell(row: Record) -> Cell:
        if (high := row.get("difference_high")) is None:
            return number.cell(row)
        found = number.cell(row)._replace(under=f"±{spelling.number(high - row['difference'], 1)}")
        return found if _differs(row) else found._replace(look="")

    return Column(number.heading, cell, beside="95%")


def _reading(red: Sequence[Record], showdowns: Sequence[Record]) -> str:
    def rate(rows: Sequence[Record], name: str) -> str:
        return f"{sum(row[name] for row in rows):+z,.1f}"

    said = f"The red line is {rate(red, 'bb100')} bb/100, and showdowns"
    said += f" make {rate(showdowns, 'bb100')}."
    if not red or red[0]["pool_bb100"] is None:
        return said
    said += f" The pool's are {rate(red, 'pool_bb100')} and {rate(showdowns, 'pool_bb100')}."
    clear = sorted(filter(_differs, red), key=lambda row: row["difference"])
    for words, end, sign in (("below", 0, -1), ("above", -1, 1)):
        if clear and (gap := sign * clear[end]["difference"]) > 0:
            name = ": ".join(filter(None, (clear[end]["street"], clear[end]["ending"])))
            said += f' Furthest {words} the pool, beyond chance, is "{name}", by {gap:.1f}.'
    said += " No row differs from the pool's by more than chance." * (not clear)
    return said + " A lower red line is no fault where showdowns make up for it."


def _differs(row: Record) -> bool:
    """Whether a row of `redline` differs from the pool's by more than chance."""
    low, high = row["difference_low"], row["difference_high"]
    return bool(row["hands"] >= FEW_CHANCES and low is not None and low * high > 0)


def profit(heading: str, name: str) -> Column:
    """A column of profit over half its 95% interval, coloured only where that leaves out 0."""
    number = tables.number(heading, name, 2, signed=True)

    def cell(row: Record) -> Cell:
        found, low, high = number.cell(row), row[f"{name}_low"], row[f"{name}_high"]
        # A fold is 0 by definition.
        if row["action"] == "fold" or row[name] is None:
            return found
        if low is not None and row["decisions"] >= _FEWEST_FOR_AN_INTERVAL:
            found = found._replace(under=f"±{spelling.number(high - row[name], 2)}")
        if row["decisions"] < FEW_CHANCES:
            return found._replace(look="thin few")
        return found if low is not None and low * high > 0 else found._replace(look="")

    return Column(heading, cell, beside="95%")


def _signed(value: float | None) -> str:
    return spelling.number(value, 2, signed=True)


def _or_blank(column: Column, name: str) -> Column:
    """The same column, with an empty cell in a row of totals that lacks this figure."""
    return column._replace(
        cell=lambda row: column.cell(row) if name in row else tables.figure(None, "")
    )


def _naming(groups: Sequence[str]) -> list[Column]:
    return [
        tables.text(_HEADINGS.get(name) or tables.heading(name), name, _spell) for name in groups
    ]


def _spell(value: object) -> str:
    return spelling.value(value) if isinstance(value, bool) else str(value)


def _rate(heading: str, name: str, sample: str = "") -> Column:
    """A whole percentage, marked where its sample is small."""
    percentage = tables.percentage(heading, name, 0)

    def cell(row: Record) -> Cell:
        few = sample and row[name] is not None and row[sample] < FEW_CHANCES
        return percentage.cell(row)._replace(look="thin few" if few else "")

    return _or_blank(percentage._replace(cell=cell), name)
