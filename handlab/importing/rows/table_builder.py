"""From replayed hands to the derived tables."""

from functools import lru_cache
from math import nan

import numpy as np
import pyarrow as pa

from handlab.games.catalog import GAMES
from handlab.importing.rows.action_rows import ActionRows
from handlab.importing.rows.packing import LARGEST_COUNT, Columns, Numbers, Packed, codes
from handlab.importing.rows.seat_rows import SeatRows
from handlab.model.hand import Hand
from handlab.model.money import UNSTATED, Money, spell
from handlab.model.source import Source
from handlab.model.tournament import Summary
from handlab.rules.all_in import AllIn
from handlab.rules.outcome import Outcome
from handlab.store import arrow_columns
from handlab.store.arrow_columns import AMOUNT, MISSING, microseconds
from handlab.store.tables import FLOAT, NAMES, SCHEMAS, TEXT, check

# The last two only serve other tables, and the raises are counted from `actions`.
_HAND_FACTS = (
    *(name for name in SCHEMAS["hands"].names if name != "preflop_raises"),
    *("decisions", "cap"),
)
# Those of them from `dealt_in` on, and those that tell of an all-in.
_NO_ALL_IN = (MISSING, MISSING, nan)
_NOT_COUNTED = (MISSING,) * 10 + _NO_ALL_IN + (0, 0)


class TableBuilder:
    """Collects hands of any verdict. Only those that count get seats, actions and pots."""

    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._text, self._names = codes(), codes()
        self._hands = Packed(_HAND_FACTS, floats=["all_in_error"])
        self._seats = SeatRows(self._text)
        self._actions = ActionRows(self._text)
        self._pots = Packed(SCHEMAS["pots"].names)

    def add(
        self, source: Source, hand_key: str, outcome: Outcome | Summary, all_in: AllIn | None
    ) -> None:
        if isinstance(outcome, Summary):
            return
        hand, fault, text = outcome.hand, outcome.fault, self._text
        stakes = hand.stakes
        key, id = text[hand_key], text[hand.hand_id or None]
        play = self._add_play(outcome, key, id, all_in) if outcome.counted else _NOT_COUNTED
        facts = (
            key,
            id,
            text[self._owner],
            text[hand.site],
            text[source.file or None],
            hand.line,
            text[outcome.verdict],
            text[fault.message] if fault else MISSING,
            (fault.line or hand.line) if fault else MISSING,
            microseconds(hand.time) if hand.time else MISSING,
            hand.time_assumed,
            text[hand.game or None],
            text[hand.limit if hand.game else None],
            text[hand.kind],
            text[hand.currency],
            text[_stakes(hand)],
            stakes.small_blind or MISSING,
            stakes.big_blind or MISSING,
            stakes.ante or MISSING,
            stakes.big_blind or (hand.limit == "FL" and stakes.small_bet) or MISSING,
            text[hand.tournament.id] if hand.tournament else MISSING,
            text[hand.table or None],
            min(hand.table_size, LARGEST_COUNT) if hand.table_size else MISSING,
            hand.fast,
            hand.simulated,
            text[hand.hero],
        )
        self._hands.rows.append(self._hands.pack(*facts + play))

    def finish(self) -> dict[str, pa.Table]:
        """Every table, checked against its schema."""
        hands = self._hands.columns()
        seats = self._seats.columns(hands)
        actions = self._actions.columns(hands, seats)
        numbers = {
            "hands": hands,
            "seats": _heroes_first(seats),
            "actions": _heroes_first(actions),
            "pots": self._pots.columns(),
        }
        values = {
            TEXT: arrow_columns.strings(list(self._text)[1:]),
            NAMES: arrow_columns.lists(list(self._names)[1:], NAMES),
        }
        tables = {}
        for name, schema in SCHEMAS.items():
            arrays = [_array(numbers[name][field.name], field.type, values) for field in schema]
            tables[name] = pa.Table.from_arrays(arrays, schema=schema)
            check(name, tables[name])
        return tables

    def _add_play(
        self, outcome: Outcome, key: int, id: int, all_in: AllIn | None
    ) -> tuple[float, ...]:
        """Add the seats, actions and pots, and return what `hands` says of the play."""
        players, text, names = outcome.players, self._text, self._names
        self._seats.add(outcome, GAMES[outcome.hand.game], self._owner, all_in)
        self._actions.add(outcome.decisions)
        for number, pot in enumerate(outcome.pots):
            contenders = winners = names[tuple([player.name for player in pot.contenders])]
            if [*pot.shares] != pot.contenders:
                winners = names[tuple([player.name for player in pot.shares])]
            row = self._pots.pack(key, id, number, pot.amount, pot.fees, contenders, winners)
            self._pots.rows.append(row)

        pricing: tuple[float, ...] = _NO_ALL_IN
        if all_in:
            error = all_in.error if all_in.priced else nan
            pricing = text["priced" if all_in.priced else all_in.reason], all_in.street, error
        return (
            len(players),
            sum([player.last_street > 0 for player in players]) if outcome.last_street else 0,
            outcome.bomb_pot,
            text[" / ".join(map(" ".join, outcome.boards))] if outcome.boards[0] else MISSING,
            len(outcome.pots),
            outcome.pot,
            outcome.rake,
            outcome.fees,
            outcome.house_money,
            text[", ".join(outcome.derived)] if outcome.derived else MISSING,
            *pricing,
            len(outcome.decisions),
            outcome.hand.stakes.cap,
        )


def _heroes_first(table: Columns) -> Columns:
    """The files keep them apart, and numbers are quicker to move than text."""
    order = np.argsort(table["is_hero"] == 0, kind="stable")
    return {name: column.take(order) for name, column in table.items()}


def _array(numbers: Numbers, kind: pa.DataType, values: dict[pa.DataType, pa.Array]) -> pa.Array:
    if kind in values:
        return values[kind].take(arrow_columns.integers(numbers, pa.int64()))
    if kind == AMOUNT:
        return arrow_columns.amounts(numbers)
    return arrow_columns.floats(numbers) if kind == FLOAT else arrow_columns.integers(numbers, kind)


def _stakes(hand: Hand) -> str | None:
    stakes, tournament = hand.stakes, hand.tournament
    if hand.kind == "tournament":
        if tournament is None or tournament.buy_in is None:
            return None
        return _label(tournament.currency or UNSTATED, "{} buy-in", tournament.buy_in)
    if hand.limit == "FL" and stakes.big_bet:
        return _label(hand.currency, "{}/{} limit", stakes.small_bet, stakes.big_bet)
    if stakes.small_blind:
        return _label(hand.currency, "{}/{}", stakes.small_blind, stakes.big_blind)
    if stakes.big_blind:
        return _label(hand.currency, "{} blind", stakes.big_blind)
    return _label(hand.currency, "{} ante", stakes.ante) if stakes.ante else None


@lru_cache(maxsize=1024)
def _label(currency: str, form: str, *amounts: Money) -> str:
    return form.format(*(spell(amount, currency) for amount in amounts))
