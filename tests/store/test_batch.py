"""The rows of many hands are worked out together, and must be as if each were taken alone."""

from decimal import Decimal

import pytest

from handlab.files import sources, sources_in
from handlab.formats.notation.writer import write
from handlab.formats.registry import read
from handlab.games.catalog import GAMES
from handlab.importing.batch import read_batches
from handlab.importing.rows.hand_rows import Played
from handlab.importing.rows.hand_tables import hand_tables
from handlab.model.hand import Hand
from handlab.model.money import ONE
from handlab.model.source import Source
from handlab.rules.replay import replay
from handlab.simulation.session import simulate
from handlab.store.tables import row_groups
from tests.store import plain_actions
from tests.store.helpers import SAMPLES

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
UNKNOWN_STACK = LEAVERS.replace("Bob 400", "Bob")
CAPPED = UNKNOWN_STACK.replace("$1/$2", "$1/$2, cap 60")
ILLEGAL = LEAVERS.replace("Cy calls", "Cy checks")


def tables_of(sources):
    [batch] = read_batches(sources, "me")
    return batch


def as_money(row, columns):
    chosen = {name: row[name] for name in columns}
    return {name: v * ONE if isinstance(v, Decimal) else v for name, v in chosen.items()}


def assert_as_the_plain_twin(outcomes):
    hands = [Played(str(n), Source("", ""), each, None) for n, each in enumerate(outcomes)]
    made = hand_tables("me", hands)
    # As played, and not with the heroes' rows first.
    place = {(n, p.name): p.index for n, each in enumerate(outcomes) for p in each.players}
    actions = sorted(made["actions"].to_pylist(), key=lambda r: (int(r["hand_key"]), r["step"]))
    seated = sorted(
        made["seats"].to_pylist(), key=lambda r: (n := int(r["hand_key"]), place[n, r["player"]])
    )
    counted = [each for each in outcomes if each.counted]
    spots = [spot for each in counted for spot in plain_actions.spots(each)]
    assert [as_money(row, spots[0]) for row in actions] == spots
    seats = [spot for each in counted for spot in plain_actions.seat_spots(each).values()]
    assert [as_money(row, seats[0]) for row in seated] == seats


def replayed(found):
    hands = (read(source) for source in found if isinstance(source, Source))
    return [replay(hand) for hand in hands if isinstance(hand, Hand)]


def test_the_spots_of_odd_hands_are_those_of_the_plain_twin():
    assert_as_the_plain_twin(replayed(sources_in(LEAVERS + ILLEGAL + UNKNOWN_STACK + CAPPED)))


@pytest.mark.slow
def test_the_spots_of_every_game_and_room_are_those_of_the_plain_twin():
    dealt = [outcome for game in GAMES for outcome in simulate(game, 2)]
    samples = replayed(sources([SAMPLES / "games", SAMPLES / "rooms"]))
    assert_as_the_plain_twin([*dealt, *simulate(hands=150), *samples])


def test_a_player_who_leaves_out_of_turn_counts_until_then():
    actions = tables_of(sources_in(LEAVERS))["actions"].to_pylist()
    cy = [row["effective_stack"] for row in actions if row["player"] == "Cy"]
    assert cy == [400, 98]
    assert {row["player"] for row in actions if row["in_position"]} == {"Dee"}


def test_a_batch_in_which_no_hand_counts_has_only_hands():
    sizes = {name: len(rows) for name, rows in tables_of(sources_in(ILLEGAL)).items()}
    assert sizes == {"record": 1, "hands": 1, "seats": 0, "actions": 0, "pots": 0, "results": 0}


def test_the_heroes_rows_are_set_apart():
    seats = tables_of(sources_in("\n".join(map(write, simulate(hands=2)))))["seats"]
    groups = [each["is_hero"].to_pylist() for each in row_groups(seats)]
    assert groups == [[True] * 2, [False] * 10]
