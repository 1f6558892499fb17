"""Tournament results: the list, the totals, play by stage or depth, and one tournament."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from handlab.analysis.intervals import wilson
from handlab.analysis.records import Record, records
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.tournaments.story import Story
from handlab.analysis.tournaments.totals import UNSURE, filters_of
from handlab.display import tables
from handlab.display.hand.narration import as_held, game_name, room_name
from handlab.display.tables import Cell, Column, Headline, Row, Table, minor
from handlab.formats.export.anonymize import Names
from handlab.model.money import SYMBOLS, UNSTATED
from handlab.text import spelling
from handlab.text.counts import count, ordinal

_AS_THEY_ARE = Names()
_LONGEST_NAME = 28
_HEADINGS = {"site": "Room", "buy_in": "Buy-in", "name": "Tournament", "tournament": "Id"}
# Everyone starts these with the same stack, so players compare them in chips.
_COUNTED_IN_CHIPS = ("spin", "sit-and-go")


def listed(frame: pd.DataFrame, names: Names = _AS_THEY_ARE) -> Iterator[Table]:
    """From `Lab.tournaments`, a table for each owner."""

    def name(row: Record) -> Cell:
        return Cell(names.tournament_name(row["name"]))

    columns = [
        Column("Tournament", name, "prose"),
        Column("Profit", lambda row: _at_least(row, "net", signed=True)),
        Column("Place", lambda row: tables.figure(row["place"], finish(row))),
        tables.date("Date", "time"),
        tables.text("Id", "tournament_id", names.tournament_id),
        minor(Column("Cost", lambda row: tables.figure(row["cost"], _money(row, "cost")))),
        minor(Column("Won", _won)),
        minor(tables.text("Room", "site", room_name)),
        minor(tables.whole("Hands", "hands")),
    ]
    for title, rows in tables.sections(records(frame), ["owner"]):
        yield tables.table_of(columns, rows, title=title and names.owner(title), filters=_own)


def totalled(frame: pd.DataFrame, overall: pd.DataFrame | None = None) -> Iterator[Table]:
    """From `Lab.tournament_stats`. The `overall` totals, without groups, make the last rows."""
    by = list(frame.columns[2 : frame.columns.get_loc("tournaments")])
    split = ["owner", "currency"] if by else ["owner"]
    labels = [_label(name) for name in by] or [
        Column("Currency", lambda row: Cell(row["currency"]), "text")
    ]
    for title, rows in tables.sections(records(frame), split):
        table = tables.table_of(
            [*labels, *_figures(rows)],
            rows,
            title=title,
            keys=len(labels),
            filters=lambda row: filters_of(row, by),
        )
        every = [] if overall is None or len(rows) == 1 else records(overall)
        for total in (row for row in every if all(row[n] == rows[0][n] for n in split)):
            cells = [column.cell(total) for column in table.columns[len(labels) :]]
            table.total = Row([Cell("All"), *[Cell("")] * (len(labels) - 1), *cells])
        yield table


def play(frame: pd.DataFrame) -> Iterator[Table]:
    """From `Lab.stats` of tournament hands, without the sums of chips."""
    ends = frame.columns.get_loc("hands")
    by = [name for name in frame.columns[:ends] if name not in ("owner", "kind", "currency")]
    columns = [
        *map(_label, by),
        tables.whole("Hands", "hands"),
        tables.win_rate("EV bb/100", "ev_bb100", beside="95%"),
        tables.win_rate("bb/100", "bb100"),
        *(minor(tables.stat_column(STATS[n], short=True)) for n in frame.columns if n in STATS),
    ]

    def filters(row: Record) -> dict[str, object] | None:
        return tables.group_filters(row, by)

    for title, rows in tables.sections(records(frame), ["owner"] if "owner" in frame else []):
        yield tables.table_of(columns, rows, title=title, keys=len(by), filters=filters)


def narrowed(table: Table, width: int) -> Table:
    """The table for a terminal: long names are cut, and minor columns go until it fits."""
    rows = [*table.rows, *filter(None, [table.total])]
    for row in rows if table.columns[0].heading == "Tournament" else ():
        if len(name := row.cells[0].text) > _LONGEST_NAME:
            row.cells[0] = row.cells[0]._replace(text=name[: _LONGEST_NAME - 1] + "…")

    def needs(index: int) -> int:
        column, cells = table.columns[index], [row.cells[index] for row in rows]
        texts = (" ".join([c.text, *map("".join, c.cards)]).strip() for c in cells)
        brackets = 2 * any("few" in cell.look for cell in cells)
        beside = 2 + max(len(cell.under) for cell in cells) if column.beside else 0
        return 2 + max(len(column.heading), max(map(len, texts)) + brackets) + beside

    columns = list(table.columns)
    while sum(map(needs, range(len(columns)))) - 2 > width and "roomy" in columns[-1].look:
        columns.pop()
    table.columns = columns
    return table


def headlines(total: Record) -> Iterator[Headline]:
    """Profit, ROI and the other figures in large type, from one row of totals."""
    remarks = [_entries(total["entries"])]
    if total["unknown"]:
        remarks.append(f"{total['unknown']:,} with an unknown result, left out of profit and ROI")
    yield Headline("Tournaments", f"{total['tournaments']:,}", remarks)

    def remark(sentence: str, name: str) -> str:
        return sentence.format(_money(total, name)) if total[name] else ""

    won = "Won at least {}" if total["at_least"] else "Won {}"
    remarks = [remark(won, "winnings"), remark("{} of it in bounties", "bounties")]
    yield Headline("Profit", _profit(total).text, remarks, tables.tone(total["net"]))
    interval = _interval(total).text if total["roi"] is not None else ""
    remarks = [interval and f"95% interval {interval}", remark("On a cost of {}", "cost")]
    yield Headline("ROI", _roi(total).text, remarks, _roi(total).look)

    if total["itm"] is not None:
        low, high = wilson(total["itm"] * total["itm_n"] / 100, total["itm_n"])
        remarks = [f"95% interval {100 * low:.1f} to {100 * high:.1f}", _entries(total["itm_n"])]
        yield Headline("In the money", f"{total['itm']:.1f}%", remarks)
        remarks = [f"Second {total['seconds']:,.0f}, third {total['thirds']:,.0f}"]
        yield Headline("Wins", f"{total['wins']:,.0f}", remarks)
    if total["ev_bb100"] is not None:
        actual, adjusted = (
            spelling.number(total[n], 1, signed=True) for n in ("bb100", "ev_bb100")
        )
        remarks = [tables.interval(total, "ev_bb100"), f"Actual {actual}"]
        yield Headline("Chip EV", adjusted, remarks, unit="bb/100")


def about(event: Record, names: Names = _AS_THEY_ARE) -> list[str]:
    """What a tournament is, in a few phrases."""
    game = event["game"] and (
        "Mixed games"
        if "mixed" in (event["game"], event["limit"])
        else game_name(event["game"], event["limit"] or "")
    )
    phrases = [
        f"{room_name(event['site'])} {names.tournament_id(event['tournament_id'])}",
        event["time"] and f"{event['time']:%Y-%m-%d %H:%M %Z}",
        game,
        ", ".join(filter(None, [event["format"], "knockout" * event["knockout"]])),
    ]
    return list(filter(None, phrases))


def story_headlines(story: Story) -> Iterator[Headline]:
    event, hands = story.result, story.hands
    paid = event["places_paid"] and f"{count(event['places_paid'], 'place')} paid"
    field = event["entrants"] and count(event["entrants"], "entrant")
    place = ordinal(event["place"]) if event["place"] else spelling.MISSING
    yield Headline("Finish", place, [field or "", paid or ""])
    remarks = [
        f"Prize {_money(event, 'prize')}" if event["prize"] else "",
        f"Bounties {_at_least(event, 'bounties').text}" if event["bounties_at_least"] else "",
        "A ticket" * bool(event["ticket"]),
        f"Cost {_money(event, 'cost')}" if event["cost"] is not None else "",
        _entries(event["entries"]) if event["entries"] > 1 else "",
    ]
    profit = _at_least(event, "net", signed=True)
    yield Headline("Profit", profit.text, remarks, profit.look)
    if len(hands):
        minutes = (hands["time"].max() - hands["time"].min()) / pd.Timedelta(minutes=1)
        yield Headline("Hands", f"{len(hands):,}", [spelling.duration(minutes) * (minutes > 0)])
    if len(all_ins := story.all_ins):
        luck = all_ins["luck_bb"].sum(skipna=False)
        remarks = [f"Won {(all_ins['net'] > 0).sum():,} of {count(len(all_ins), 'all-in')}"]
        yield Headline("All-in luck", spelling.number(luck, 1, signed=True), remarks, unit="bb")


def story_hands(hands: pd.DataFrame, names: Names = _AS_THEY_ARE) -> Table:
    """Rows of `Story.hands`, such as its all-ins."""

    def held(name: str) -> Column:
        def cell(row: Record) -> Cell:
            sets = (row[name] or "").split(" / ")
            return Cell("", cards=[as_held(row["game"], each.split()) for each in sets])

        return Column(tables.heading(name), cell, "text")

    columns = [
        tables.whole("Hand", "number"),
        held("cards"),
        held("against"),
        tables.whole("Equity", "all_in_equity", spelling.percent),
        tables.number("Won bb", "net_bb", signed=True),
        tables.number("Without luck", "ev_net_bb", signed=True),
        minor(tables.text("Hand id", "hand_id", names.hand_id)),
        minor(tables.number("Stack bb", "stack_bb")),
        minor(tables.text("Stage", "stage", stage_name)),
        minor(tables.text("Position", "position")),
    ]
    return tables.table_of(columns, records(hands), filters=lambda row: {"hand": row["hand_key"]})


def finish(row: Record) -> str:
    """Such as "3rd of 9"."""
    place = ordinal(row["place"]) if row["place"] else "?"
    if row["entrants"]:
        return f"{place} of {row['entrants']:,}"
    return place if row["place"] else spelling.MISSING


def stage_name(stage: str) -> str:
    return (stage if stage == "heads-up" else stage.replace("-", " ")).capitalize()


def _own(row: Record) -> dict[str, object]:
    return {"owner": row["owner"], "site": row["site"], "tournament": row["tournament_id"]}


def _label(name: str) -> Column:
    def spelled(value: Any, row: Record) -> str:
        match name:
            case "site" | "room":
                return room_name(value)
            case "buy_in":
                return _money(row, name)
            case "knockout":
                return "knockout" if value else "no knockout"
            case "stage":
                return stage_name(value)
            case "game" if value != "mixed":
                return game_name(value)
        return str(value)

    def cell(row: Record) -> Cell:
        return Cell("not known" if row[name] is None else spelled(row[name], row))

    heading = _HEADINGS.get(name, tables.heading(name.removeprefix("tournament_")))
    return Column(heading, cell, "text")


def _figures(rows: Sequence[Record]) -> list[Column]:
    columns = [
        Column("Profit", _profit),
        Column("ROI", _roi),
        Column("95% interval", _interval),
        tables.whole("Played", "tournaments"),
        tables.percentage("ITM", "itm")._replace(hint="In the money: the entries that were paid."),
        minor(tables.win_rate("EV bb/100", "ev_bb100", beside="95%")),
        minor(tables.price("Cost", "cost")),
        minor(Column("Won", lambda row: _floor(tables.price("", "winnings").cell(row), row))),
        minor(tables.whole("Wins", "wins")),
    ]

    def chips(row: Record) -> Cell:
        each = row["ev_chips_each"] if row.get("format") in _COUNTED_IN_CHIPS else None
        return tables.figure(each, spelling.number(each, signed=True))

    if any(chips(row).text != spelling.MISSING for row in rows):
        hint = "All-in adjusted chips won in each tournament."
        columns.append(minor(Column("Chip EV", chips, hint=hint)))
    return columns


def _profit(total: Record) -> Cell:
    return _floor(tables.result("", "net").cell(total), total)


def _roi(total: Record) -> Cell:
    """The ROI, coloured only where the sample can tell a winner from a loser."""
    cell = tables.percentage("", "roi", signed=True).cell(total)
    look = "" if total["conclusion"] == UNSURE else tables.tone(total["roi"])
    return _floor(cell._replace(look=look, about="roi"), total)


def _interval(total: Record) -> Cell:
    if total["roi_low"] is None or total["roi_high"] is None:
        return tables.figure(None, spelling.MISSING)
    low, high = (spelling.number(total[name], signed=True) for name in ("roi_low", "roi_high"))
    return tables.figure(total["roi_low"], f"{low}% to {high}%")


def _floor(cell: Cell, total: Record) -> Cell:
    is_floor = total["at_least"] and cell.text != spelling.MISSING
    return cell._replace(text=f"≥ {cell.text}") if is_floor else cell


def _at_least(row: Record, name: str, signed: bool = False) -> Cell:
    """A tournament's amount, or else the least that it can be."""
    source = name if row[name] is not None else f"{name}_at_least"
    mark = "≥ " * (source != name and row[source] is not None)
    look = tables.tone(row[source]) if signed else ""
    return tables.figure(row[source], mark + _money(row, source, signed), look=look)


def _won(row: Record) -> Cell:
    cell = _at_least(row, "winnings")
    if row["ticket"]:
        return cell._replace(text=f"{cell.text} + ticket" if row["winnings_at_least"] else "ticket")
    return cell


def _money(row: Record, name: str, signed: bool = False) -> str:
    """An amount of the row, followed by its currency's code where that has no symbol."""
    text, code = spelling.amount(row[name], row["currency"], signed=signed), row["currency"]
    is_plain = code in (*SYMBOLS, UNSTATED) or not row[name]
    return text if is_plain else f"{text} {code}"


def _entries(n: int) -> str:
    return count(n, "entry", "entries")
