"""The derived table of what each hand and each summary says about its tournament.

Rows are facts as one text gives them. `analysis.tournaments` puts them together.
"""

from typing import Any

import numpy as np
import pyarrow as pa

from handlab.model.hand import Hand
from handlab.model.source import Source
from handlab.model.tournament import Finish, Summary, Tournament
from handlab.rules.outcome import Outcome
from handlab.store import arrow_columns
from handlab.store.arrow_columns import AMOUNT, MISSING, TIME
from handlab.store.tables import COUNT, FLAG, TEXT, Column

COLUMNS = (
    Column("hand_key", TEXT, "The key of the hand or summary that says this.", True),
    Column("owner", TEXT, "Whose files it came from.", True),
    Column("site", TEXT, "The room.", True),
    Column("tournament_id", TEXT, "The room's id of the tournament.", True),
    Column("summary", FLAG, "It comes from a summary, not from a hand.", True),
    Column("line", COUNT, "The text's first line in its file.", True),
    Column("time", TIME, "Of the hand, or of the tournament's start."),
    Column("name", TEXT, "The tournament's name."),
    Column("currency", TEXT, "Of every amount in this row."),
    Column("buy_in", AMOUNT, "The whole price of one entry."),
    Column("prize_part", AMOUNT, "The part of it that goes to the prize pool."),
    Column("bounty_part", AMOUNT, "The part that goes on the player's head."),
    Column("fee", AMOUNT, "The part that the room keeps."),
    Column("entrants", COUNT, "When the text was written."),
    Column("prize_pool", AMOUNT, "When the text was written."),
    Column("knockout", FLAG, "The text shows that there are bounties.", True),
    Column("entry", TEXT, "Tells entries apart where each has a summary of its own."),
    Column("re_entries", COUNT, "As a summary counts them."),
    Column("rebuys", COUNT, "Re-buys and add-ons."),
    Column("rebuy_cost", AMOUNT, "What they cost together."),
    Column("bounties", AMOUNT, "Won by the hero. Missing if the text tells of none."),
    Column("bounties_in_prize", FLAG, "`prize` is the sum of the prize and the bounties.", True),
    # A text has a row for each finish that it tells of, and one row if it tells of none.
    Column("finish", FLAG, "This row tells how one entry ended.", True),
    Column("player", TEXT, "The name, as printed."),
    Column("is_hero", FLAG, "False in the full list of a summary that names no hero.", True),
    Column("place", COUNT, "From 1."),
    Column("prize", AMOUNT, "Cash. 0 for an unpaid finish."),
    Column("ticket", TEXT, "A prize that is not cash, in the room's words."),
    Column("ticket_value", AMOUNT, "Its face value."),
)
SCHEMAS = {
    "results": pa.schema(pa.field(each.name, each.type, not each.required) for each in COLUMNS)
}

_NO_FINISH = (None, None, None, None)


class ResultBuilder:
    """Gathers the rows of a batch of hands and summaries."""

    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._rows: list[tuple[Any, ...]] = []

    def add(self, source: Source, key: str, read: Outcome | Summary) -> None:
        """Take any hand or summary. One that is not of the owner's tournaments adds no row."""
        if isinstance(read, Summary):
            if read.played and not read.fault:
                self._add_summary(key, read)
        elif read.hand.tournament and read.hand.tournament.id and read.hand.hero is not None:
            self._add_hand(key, read.hand, read.hand.tournament)

    def finish(self) -> dict[str, pa.Table]:
        values = zip(*self._rows, strict=True) if self._rows else [()] * len(COLUMNS)
        arrays = [_array(each, column.type) for each, column in zip(values, COLUMNS, strict=True)]
        return {"results": pa.Table.from_arrays(arrays, schema=SCHEMAS["results"])}

    def _add_summary(self, key: str, summary: Summary) -> None:
        event = summary.tournament
        facts = (
            *(key, self._owner, summary.site, event.id, True, summary.line, _microseconds(summary)),
            *_terms(event, event.knockout),
            *(summary.entry or None, summary.re_entries, summary.rebuys, summary.rebuy_cost),
            *(summary.bounties, summary.bounties_in_prize),
        )
        self._add_rows(facts, summary.finishes, None, summary.hero_known)

    def _add_hand(self, key: str, hand: Hand, event: Tournament) -> None:
        bounties, rebuys = None, []
        for each in hand.events:
            if each.kind == "bounty":
                bounties = (bounties or 0) + ((each.amount or 0) if each.player == hand.hero else 0)
            elif each.kind == "rebuy" and each.player == hand.hero:
                rebuys.append(each.amount)
        knockout = (
            event.knockout
            or bool(event.bounty_part)
            or bounties is not None
            or any(seat.bounty for seat in hand.seats)
        )
        rebuy_cost = None if None in rebuys else sum(filter(None, rebuys))
        facts = (
            *(key, self._owner, hand.site, event.id, False, hand.line, _microseconds(hand)),
            *_terms(event, knockout),
            *(None, None, len(rebuys), rebuy_cost, bounties, False),
        )
        finishes = [each for each in hand.finishes if each.player == hand.hero]
        self._add_rows(facts, finishes, hand.hero, True)

    def _add_rows(
        self, facts: tuple[Any, ...], finishes: list[Finish], hero: str | None, is_hero: bool
    ) -> None:
        for each in finishes:
            prize = 0 if each.ticket and each.prize is None else each.prize
            result = each.place, prize, each.ticket, each.ticket_value
            self._rows.append((*facts, True, each.player or None, is_hero, *result))
        if not finishes:
            self._rows.append((*facts, False, hero, is_hero, *_NO_FINISH))


def _terms(event: Tournament, knockout: bool) -> tuple[Any, ...]:
    price = event.buy_in, event.prize_part, event.bounty_part, event.fee
    return event.name, event.currency, *price, event.entrants, event.prize_pool, knockout


def _microseconds(read: Hand | Summary) -> int | None:
    return arrow_columns.microseconds(read.time) if read.time else None


def _array(values: tuple[Any, ...], kind: pa.DataType) -> pa.Array:
    if kind == TEXT:
        return arrow_columns.strings(values)
    # A number that the column cannot hold is no real one, and is left unknown.
    largest = {COUNT: 2**31, AMOUNT: 10**18}.get(kind, 2**63)
    known = [MISSING if each is None or abs(each) >= largest else each for each in values]
    numbers = np.array(known, np.int64)
    return (
        arrow_columns.amounts(numbers) if kind == AMOUNT else arrow_columns.integers(numbers, kind)
    )
