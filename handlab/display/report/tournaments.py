"""The report's section on tournament results: money, where the section on hands has chips."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from handlab.analysis.intervals import wilson
from handlab.analysis.records import Record, records
from handlab.analysis.tournaments.returns import totals
from handlab.display import tables
from handlab.display.charts import drawing
from handlab.display.charts.pictures import Picture, wide_picture
from handlab.display.hand.narration import room_name
from handlab.display.tables import Cell, Column, Headline, Table
from handlab.formats.export.anonymize import Names
from handlab.model.money import UNSTATED
from handlab.text import spelling
from handlab.text.counts import count

# A shorter list of tournaments needs no chart and no totals.
_FEWEST_TO_SUM = 8


class Results(NamedTuple):
    """One owner's tournaments in one currency."""

    owner: str
    currency: str
    played: int
    about: list[str]
    headlines: list[Headline]
    bankroll: Picture | None
    tables: dict[str, Table]


def tournament_results(table: pd.DataFrame, names: Names, most_rows: int) -> Iterator[Results]:
    """From the rows of `analysis.tournaments`."""
    table = table.assign(currency=table["currency"].fillna(UNSTATED))
    for key, own in table.groupby(["owner", "currency"]):
        owner, currency = map(str, key)
        (total,) = records(totals(own))
        rooms = [room_name(str(site)) for site in own["site"].value_counts().index]
        about = [spelling.some(rooms), spelling.period(own["time"].dropna().dt.date.tolist())]
        profits, bankroll = own["net"].dropna().to_numpy(float), None
        if len(profits) >= _FEWEST_TO_SUM:
            bankroll = wide_picture(drawing.bankroll, profits, currency, height=3.2)
        lists = {"Each tournament": _each(own, names, currency, most_rows)}
        if len(own) >= _FEWEST_TO_SUM:
            buy_in, month = (
                tables.price("Buy-in", "buy_in", currency),
                tables.text("Month", "month"),
            )
            lists = {
                "By buy-in": _summed(own, "buy_in", buy_in, currency),
                "By month": _summed(own, "month", month, currency),
                **lists,
            }
        headlines = list(_headlines(total, currency))
        yield Results(owner, currency, len(own), about, headlines, bankroll, lists)


def _headlines(total: Record, currency: str) -> Iterator[Headline]:
    remarks = [_entries(total["entries"])]
    if total["unknown"]:
        remarks.append(f"{total['unknown']:,} with an unknown result, left out of profit and ROI")
    yield Headline("Tournaments", f"{total['tournaments']:,}", remarks)

    def remark(sentence: str, name: str) -> str:
        return sentence.format(spelling.amount(total[name], currency)) if total[name] else ""

    net, roi = total["net"], total["roi"]
    remarks = [remark("Won {}", "winnings"), remark("{} of it in bounties", "bounties")]
    yield Headline("Profit", spelling.amount(net, currency, signed=True), remarks, tables.tone(net))
    remarks = [remark("On a cost of {}", "cost")]
    yield Headline("ROI", _percent(roi, signed=True), remarks, tables.tone(roi))

    if total["itm"] is not None:
        low, high = wilson(total["itm"] * total["itm_n"] / 100, total["itm_n"])
        remarks = [f"95% interval {100 * low:.1f} to {100 * high:.1f}", _entries(total["itm_n"])]
        yield Headline("In the money", _percent(total["itm"]), remarks)
        remarks = [f"Second {total['seconds']:,.0f}, third {total['thirds']:,.0f}"]
        yield Headline("Wins", f"{total['wins']:,.0f}", remarks)
    if total["ev_chips_each"] is not None:
        actual = spelling.number(total["chips_each"], signed=True)
        remarks = ["Adjusted chips a tournament", f"Actual {actual}"]
        yield Headline("Chip EV", spelling.number(total["ev_chips_each"], signed=True), remarks)


def _entries(n: int) -> str:
    return count(n, "entry", "entries")


def _summed(own: pd.DataFrame, group: str, first: Column, currency: str) -> Table:
    columns = [
        first._replace(look="text"),
        tables.whole("Tournaments", "tournaments"),
        tables.result("Profit", "net", currency),
        tables.whole("ROI", "roi", lambda roi: _percent(roi, signed=True)),
        tables.whole("In the money", "itm", _percent),
        tables.whole("Wins", "wins"),
        tables.price("Cost", "cost", currency),
        tables.price("Won", "winnings", currency),
        tables.whole("Result unknown", "unknown"),
    ]
    return tables.table_of(columns, records(totals(own, group)))


def _each(own: pd.DataFrame, names: Names, currency: str, most_rows: int) -> Table:
    def name(row: Record) -> Cell:
        id = names.tournament_id(row["tournament_id"])
        return Cell(names.tournament_name(row["name"]), under=id) if row["name"] else Cell(id)

    extras = {"Bounties": "bounties", "Ticket": "ticket_value"}
    amounts = {"Cost": "cost", "Prize": "prize"}
    amounts |= {heading: name for heading, name in extras.items() if own[name].sum()}
    columns = [
        tables.time("Start (UTC)", "time"),
        Column("Tournament", name, "prose"),
        tables.result("Profit", "net", currency),
        tables.whole("Place", "place"),
        tables.whole("Entrants", "entrants"),
        tables.whole("Hands", "hands"),
        *(tables.price(heading, name, currency) for heading, name in amounts.items()),
    ]
    table = tables.table_of(columns, records(own[::-1].head(most_rows)))
    if len(own) > most_rows:
        table.note = f"The latest {most_rows:,} of {len(own):,}; handlab tournaments has them all."
    return table


def _percent(value: float | None, signed: bool = False) -> str:
    return spelling.MISSING if value is None else spelling.number(value, 1, signed=signed) + "%"
