"""The rows of the `results` table: what a hand or a summary says about its tournament."""

from decimal import Decimal
from typing import Any

import pyarrow as pa

from handlab.model.hand import Hand
from handlab.model.money import LARGEST, ONE
from handlab.model.source import Source
from handlab.model.tournament import Finish, Summary, Tournament
from handlab.rules.outcome import Outcome
from handlab.store import arrow_columns
from handlab.store.arrow_columns import AMOUNT
from handlab.store.results import COLUMNS, SCHEMAS
from handlab.store.tables import COUNT

# By the column's name. A column that a row leaves out is missing.
_Row = dict[str, Any]
_TOO_LARGE = {COUNT: 2**31, AMOUNT: 10**18}
_LIMITS = {each.name: _TOO_LARGE[each.type] for each in COLUMNS if each.type in (COUNT, AMOUNT)}


class ResultBuilder:
    """Gathers the rows of a batch of hands and summaries."""

    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._rows: list[_Row] = []

    def add(self, source: Source, key: str, read: Outcome | Summary) -> None:
        """Take any hand or summary. One that is not of the owner's tournaments adds no row."""
        if isinstance(read, Summary):
            if read.played and not read.fault:
                standings = _around_the_money(read.standings or read.finishes)
                self._add_rows(key, _of_summary(read), read.finishes, standings)
        elif read.hand.tournament and read.hand.tournament.id and read.hand.hero is not None:
            hand = read.hand
            finishes = [each for each in hand.finishes if each.player == hand.hero]
            facts = _of_hand(hand, read.hand.tournament) | _of_stacks(read)
            self._add_rows(key, facts, finishes, hand.finishes)

    def finish(self) -> dict[str, pa.Table]:
        return {"results": arrow_columns.from_rows(self._rows, SCHEMAS["results"])}

    def _add_rows(
        self, key: str, facts: _Row, finishes: list[Finish], standings: list[Finish]
    ) -> None:
        """A row for each finish, or one row if the text tells of none."""
        facts |= {"hand_key": key, "owner": self._owner, "finish": False}
        rows = [facts | _of_finish(each) for each in finishes] or [facts]
        placed = [each for each in standings if each.place and each.place < _TOO_LARGE[COUNT]]
        rows[0]["standings"] = [_standing(each) for each in placed] or None
        self._rows += map(_fitting, rows)


def _of_text(text: Hand | Summary, event: Tournament) -> _Row:
    return {
        "site": text.site,
        "tournament_id": event.id,
        "line": text.line,
        "time": text.time,
        "name": event.name,
        "currency": event.currency,
        "buy_in": event.buy_in,
        "prize_part": event.prize_part,
        "bounty_part": event.bounty_part,
        "fee": event.fee,
        "entrants": event.entrants,
        "prize_pool": event.prize_pool,
        "format": event.format,
        "game": text.game or None,
        "limit": text.limit if text.game else None,
    }


def _of_summary(summary: Summary) -> _Row:
    return _of_text(summary, summary.tournament) | {
        "summary": True,
        "buy_in_from_name": False,
        "knockout": summary.tournament.knockout,
        "entry": summary.entry or None,
        "re_entries": summary.re_entries,
        "rebuys": summary.rebuys,
        "rebuy_cost": summary.rebuy_cost,
        "bounties": summary.bounties,
        "bounties_in_prize": summary.bounties_in_prize,
        "is_hero": summary.hero_known,
    }


def _of_hand(hand: Hand, event: Tournament) -> _Row:
    knockouts = [each for each in hand.events if each.kind == "bounty"]
    bounties = sum(each.amount or 0 for each in knockouts if each.player == hand.hero)
    rebuys = [e.amount for e in hand.events if e.kind == "rebuy" and e.player == hand.hero]
    on_heads = any(seat.bounty for seat in hand.seats)
    return _of_text(hand, event) | {
        "summary": False,
        "buy_in_from_name": "buy-in" in hand.derived,
        "knockout": bool(event.knockout or event.bounty_part or knockouts or on_heads),
        "rebuys": len(rebuys),
        "rebuy_cost": None if None in rebuys else sum(filter(None, rebuys)),
        "bounties": bounties if knockouts else None,
        "bounties_in_prize": False,
        "player": hand.hero,
        "is_hero": True,
        "table": hand.table or None,
        "table_size": hand.table_size or None,
    }


def _of_stacks(outcome: Outcome) -> _Row:
    if not outcome.counted:
        return {}
    before = {p.name: p.seat.stack for p in outcome.players if p.seat.stack is not None}
    nets = {p.name: p.net for p in outcome.players if p.net is not None}
    after = {name: stack + nets[name] for name, stack in before.items() if name in nets}
    dealt_in, hero = len(outcome.players), outcome.hand.hero or ""
    return {
        "dealt_in": dealt_in,
        "survivors": sum(map(bool, after.values())) if len(after) == dealt_in else None,
        "table_chips": sum(before.values()) if len(before) == dealt_in else None,
        "level_stacks": len(set(before.values())) == 1 if len(before) == dealt_in else None,
        "stack": before.get(hero),
        "stack_after": after.get(hero),
    }


def _around_the_money(finishes: list[Finish]) -> list[Finish]:
    """The paid finishes and the best unpaid one: all that a list says of the payouts."""
    paid = [each for each in finishes if each.prize or each.ticket]
    unpaid = [each for each in finishes if each.place and each.prize == 0 and not each.ticket]
    return paid + sorted(unpaid, key=lambda each: each.place or 0)[:1]


def _standing(finish: Finish) -> _Row:
    worth = finish.prize
    if finish.ticket:
        worth = None if finish.ticket_value is None else (worth or 0) + finish.ticket_value
    return {
        "place": finish.place,
        "paid": True if finish.ticket else None if worth is None else worth > 0,
        "prize": None if worth is None or abs(worth) > LARGEST else Decimal(worth) / ONE,
    }


def _of_finish(finish: Finish) -> _Row:
    return {
        "finish": True,
        "player": finish.player or None,
        "place": finish.place,
        "prize": 0 if finish.ticket and finish.prize is None else finish.prize,
        "ticket": finish.ticket,
        "ticket_value": finish.ticket_value,
    }


def _fitting(row: _Row) -> _Row:
    """A number that its column cannot hold is no real one, and is left unknown."""
    too_large = [name for name, limit in _LIMITS.items() if abs(row.get(name) or 0) >= limit]
    return row | dict.fromkeys(too_large)
