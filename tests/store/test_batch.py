"""The rows of many hands are worked out together."""

import pyarrow as pa

from handlab.files import sources_in
from handlab.formats.notation.writer import write
from handlab.games.catalog import GAMES
from handlab.importing.batch import read_batches
from handlab.simulate.session import simulate
from handlab.store.tables import SCHEMAS, row_groups

LEAVERS = """Hand 1: no-limit hold'em $1/$2
Players: Ann 100, Bob 400, Cy 900, Dee 50, Eve 600
Eve folds out of turn
Cy calls
Bob folds out of turn
Dee calls
Ann calls
Flop Ah Td 4c
Ann checks
Cy bets 5
Dee and Ann fold
"""


def tables_of(sources):
    [batch] = read_batches(sources, "me")
    return batch


def test_no_hand_changes_the_rows_of_another():
    texts = [write(outcome) for game in GAMES for outcome in simulate(game, 2)]
    texts[3:3] = [LEAVERS, LEAVERS.replace("Cy calls", "Cy checks")]
    sources = list(sources_in("\n".join(texts)))
    together = tables_of(sources)
    assert together["hands"]["verdict"].to_pylist().count("illegal") == 1
    alone = [tables_of([source]) for source in sources]
    for name in SCHEMAS:
        joined = pa.concat_tables(each[name] for each in alone)
        assert row_groups(name, together[name]) == row_groups(name, joined)


def test_a_player_who_leaves_out_of_turn_counts_until_then():
    actions = tables_of(sources_in(LEAVERS))["actions"].to_pylist()
    cy = [row["effective_stack"] for row in actions if row["player"] == "Cy"]
    assert cy == [400, 98]
    assert {row["player"] for row in actions if row["in_position"]} == {"Dee"}


def test_the_heroes_rows_are_set_apart():
    seats = tables_of(sources_in("\n".join(map(write, simulate(hands=2)))))["seats"]
    heroes, others = row_groups("seats", seats)
    assert (heroes["is_hero"].to_pylist(), others["is_hero"].to_pylist()) == (
        [True] * 2,
        [False] * 10,
    )
