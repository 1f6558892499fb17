"""From replayed hands to the tables `hands`, `seats`, `actions` and `pots`."""

from collections.abc import Sequence

import pyarrow as pa

from handlab.importing.rows.action_rows import (
    Decisions,
    Opponents,
    action_columns,
    seat_columns_from_play,
)
from handlab.importing.rows.hand_rows import Played, hand_row, pot_rows
from handlab.importing.rows.seat_rows import Seats, seat_columns, who
from handlab.store.arrow_columns import from_columns, from_rows
from handlab.store.tables import SCHEMAS, check, heroes_first


def hand_tables(owner: str, hands: Sequence[Played]) -> dict[str, pa.Table]:
    """The hands may have any verdict. Only those that count get seats, actions and pots."""
    counted = [hand for hand in hands if hand.outcome.counted]
    seats = Seats(counted)
    play = Decisions(seats)
    opponents = Opponents(play)
    players = who(seats, owner)
    actions = action_columns(play, opponents, players)
    seated = players | seat_columns(seats) | seat_columns_from_play(play, opponents, actions)
    tables = {
        "hands": from_rows([hand_row(owner, hand) for hand in hands], SCHEMAS["hands"]),
        "seats": from_columns(seated, SCHEMAS["seats"]),
        "actions": from_columns(actions, SCHEMAS["actions"]),
        "pots": from_rows([row for hand in counted for row in pot_rows(hand)], SCHEMAS["pots"]),
    }
    for name, table in tables.items():
        check(name, table)
    # Here it is a worker's job, and leaves the process that writes nothing to move.
    return {name: heroes_first(table) for name, table in tables.items()}
