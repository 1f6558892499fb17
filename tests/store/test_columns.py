"""The value of every stored column, worked out by hand. tests/tournaments has those of `results`."""

from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from operator import itemgetter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from handlab import importing
from handlab.store import imported_files, notes, record, results
from handlab.store.arrow_columns import AMOUNT, from_columns
from handlab.store.notes import Note
from handlab.store.store import Store
from handlab.store.tables import SCHEMAS
from tests.store.helpers import SAMPLES, write

# Omar has a set, and Lena has 8 outs among 42 cards to beat both him and Mia. The house takes 2%,
# which leaves $122.50 of the main pot and $156.80 of the side pot.
SIDE_POT = """\
Hand: no-limit hold'em $1/$2, ante 0.25
Id: 7001
Site: Riverside
Time: 2024-03-09 20:15 UTC
Table: Juniper, 9 seats, fast-fold
Seat 2: Omar 40.25
Seat 3: Lena 300.25
Seat 5: Ravi 500.25
Seat 6: Sam 80.25, anonymous
Seat 8: Mia 120.25
House money: 1.75
Mia has AsKd
Ravi calls
Sam folds
Mia raises to 10
Omar calls
Lena calls
Ravi folds
Flop Kh 7d 2c
Omar checks
Lena checks
Mia bets 14
Omar calls
Lena calls
Turn 9s
Omar is all-in
Lena raises to 200
Mia calls
River 3d
Omar shows 7h7s
Lena shows Th8h
Mia shows
Rake: 4
Fees: 1.70
"""
DRAW = """\
Simulated hand: fixed-limit 2-7 single draw €4/€8, bomb pot 10
Players: Ann 100, Bob 100
Ann has 7c 5d 4h 2s Kc
Draw
Ann discards Kc and gets 8d
Bob stands pat
Ann bets
Bob folds
Ann pays 3 for insurance
"""
ILLEGAL = """\
Hand 3: pot-limit omaha 200/400
Date: 2024-03-10
Tournament: March freezeout, buy-in $20
Players: Ann 12k, Bob 2,400
Bob checks
"""

# The rows' values in order, "-" for a missing one. "_" stands for a space.
HANDS = """
hand_id         7001 - 3
owner           dana dana dana
site            Riverside simulated live
line            1 36 46
verdict         verified verified illegal
problem         - - Bob_checks_with_200_to_call
problem_line    - - 50
time            2024-03-09T20:15 - 2024-03-09T23:00
time_assumed    no no no
game            holdem deuce_seven_single_draw omaha
limit           NL FL PL
kind            cash cash tournament
currency        USD EUR chips
stakes          $1/$2 €4/€8_limit $20_buy-in
small_blind     1 2 200
big_blind       2 4 400
ante            0.25 - -
bb              2 4 400
tournament_id   - - March_freezeout
table           Juniper - -
table_size      9 - -
fast            yes no no
simulated       no yes no
hero            Mia Ann -
dealt_in        5 2 -
flop_players    3 2 -
preflop_raises  1 0 -
bomb_pot        no yes -
board           Kh_7d_2c_9s_3d - -
pots            2 1 -
pot             285 20 -
rake            4 0 -
fees            1.70 0 -
house_money     1.75 0 -
all_in_pricing  priced - -
all_in_round    2 - -
all_in_error    0 - -
"""
SEATS = """
hand_id            7001 7001 7001 7001 7001
player             Omar Lena Ravi Sam Mia
player_key         Riverside:Omar Riverside:Lena Riverside:Ravi - dana
account            Riverside:Omar Riverside:Lena Riverside:Ravi - Riverside:Mia
is_hero            no no no no yes
position           SB BB HJ CO BTN
seat               2 3 5 6 8
seats_from_button  4 3 2 1 0
stack              40.25 300.25 500.25 80.25 120.25
effective_stack    40.25 300.25 300.25 80.25 120.25
cards              7h_7s Th_8h - - As_Kd
starting_cards     7h_7s Th_8h - - As_Kd
in_position        no no - - yes
last_round         3 3 0 0 3
all_in             yes no no no yes
showdown           yes yes no no yes
put_in             40.25 120.25 2.25 0.25 120.25
won                122.50 0 0 0 156.80
share              1 0 - - 1568/2793
net                82.25 -120.25 -2.25 -0.25 36.55
net_bb             41.125 -60.125 -1.125 -0.125 18.275
cashout            0 0 0 0 0
ev_net             58.9167 -67.05 -2.25 -0.25 6.6833
all_in_equity      34/42 8/42 - - 53312/117306
rake_weighted      644/1133 1924/1133 36/1133 4/1133 1924/1133
rake_dealt         0.8 0.8 0.8 0.8 0.8
rake_taken         4900/2793 0 0 0 6272/2793
"""
ACTIONS = """
player            Ravi Sam  Mia   Omar Lena Ravi  Omar  Lena  Mia   Omar  Lena  Omar  Lena  Mia
is_hero           no   no   yes   no   no   no    no    no    yes   no    no    no    no    yes
position          HJ   CO   BTN   SB   BB   HJ    SB    BB    BTN   SB    BB    SB    BB    BTN
step              0    1    2     3    4    5     6     7     8     9     10    11    12    13
line              13   14   15    16   17   18    20    21    22    23    24    26    27    28
betting_round     0    0    0     0    0    0     1     1     1     1     1     2     2     2
street            preflop preflop preflop preflop preflop preflop flop flop flop flop flop turn turn turn
action            call fold raise call call fold  check check bet   call  call  bet   raise call
amount            2    0    10    9    8    0     0     0     14    14    14    16    200   96
to                2    0    10    10   10   2     0     0     14    14    14    16    200   96
all_in            no   no   no    no   no   no    no    no    no    no    no    yes   no    yes
response          -    -    call  -    -    -     -     -     call  -     -     raise call  -
pot               6    8    8     18   27   35    35    35    35    49    63    77    93    293
to_call           2    2    2     9    8    8     0     0     0     14    14    0     16    96
stack             500  80   120   39   298  498   30    290   110   30    290   16    276   96
effective_stack   300  80   120   39   298  298   30    110   110   30    110   16    96    96
invested          0.25 0.25 0.25  1.25 2.25 2.25  10.25 10.25 10.25 10.25 10.25 24.25 24.25 24.25
blind             0    0    0     1    2    0     1     2     0     1     2     1     2     0
can_raise         yes  yes  yes   yes  yes  yes   yes   yes   yes   yes   yes   yes   yes   no
players           5    5    4     4    4    4     3     3     3     3     3     3     3     3
in_position       no   no   yes   no   no   no    no    no    yes   no    no    no    no    yes
raises            0    0    0     1    1    1     0     0     0     1     1     0     1     2
callers           0    1    1     0    1    2     0     0     0     0     1     0     0     0
checks            0    0    0     0    0    0     0     1     2     2     2     0     0     0
previous          -    -    -     -    -    call  -     -     -     check check -     -     -
previous_raises   -    -    -     -    -    0     -     -     -     0     0     -     -     -
faced_position    -    -    -     BTN  BTN  BTN   -     -     -     BTN   BTN   -     SB    BB
faced_size        -    -    -     0.8  0.8  0.8   -     -     -     0.4   0.4   -     16/77 184/109
faced_over        -    -    -     1    1    1     -     -     -     2     2     -     0     0
initiative        -    -    -     -    -    -     behind behind self faced faced behind behind self
initiative_round  -    -    -     -    -    -     0     0     0     0     0     1     1     1
barrelling        no   no   no    no   no   no    yes   yes   yes   yes   yes   yes   yes   yes
"""
POTS = """
hand_id     7001 7001
number      0 1
amount      125 160
fees        2.50 3.20
contenders  Omar_Lena_Mia Lena_Mia
winners     Omar Mia
"""
GRIDS = {"hands": HANDS, "seats": SEATS, "actions": ACTIONS, "pots": POTS}
# What the grids leave to a test of its own below: columns, and pairs whose values there are equal.
ELSEWHERE = {
    "hands": {"hand_key", "file", "derived", ("big_blind", "bb")},
    "seats": {"hand_key", ("cards", "starting_cards")},
    "actions": {"hand_key", "hand_id", "player_key", ("is_hero", "in_position")},
    "pots": {"hand_key"},
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("columns")
    store = Store(folder / "store")
    path = write(folder / "hands.txt", SIDE_POT + "\n" + DRAW + "\n" + ILLEGAL)
    importing.add(store, path, owner="dana", tz="Europe/Paris")
    return store


def rows_of(store, table, hand_id="7001"):
    rows = store.snapshot().read(table).to_pylist()
    rows = [row for row in rows if table == "hands" or row["hand_id"] == hand_id]
    return sorted(rows, key=lambda row: row.get("step", row.get("seat", 0)))


def grid(table):
    return {name: cells for name, *cells in map(str.split, GRIDS[table].strip().splitlines())}


def is_as_written(value, cell):
    match value:
        case None:
            return cell == "-"
        case bool():
            return cell == ("yes" if value else "no")
        case int() | Decimal():
            return cell != "-" and value == Fraction(cell)
        case float():
            return cell != "-" and value == pytest.approx(float(Fraction(cell)))
        case datetime():
            return value == datetime.fromisoformat(cell).replace(tzinfo=UTC)
        case list():
            return value == cell.split("_")
    return cell == value.replace(" ", "_")


@pytest.mark.parametrize("table", GRIDS)
def test_every_column_has_its_value(stored, table):
    rows = rows_of(stored, table)
    found = {name: [row[name] for row in rows] for name in grid(table)}
    wrong = {
        name: found[name]
        for name, cells in grid(table).items()
        if len(cells) != len(rows) or not all(map(is_as_written, found[name], cells))
    }
    assert wrong == {}


@pytest.mark.parametrize("table", GRIDS)
def test_no_column_is_left_out_and_no_two_could_be_swapped(table):
    columns = grid(table)
    equal = {(a, b) for a, b in combinations(columns, 2) if columns[a] == columns[b]}
    assert equal | (set(SCHEMAS[table].names) - columns.keys()) == ELSEWHERE[table]


def test_every_table_says_whose_hand_it_is(stored):
    first, draw, _ = hands = rows_of(stored, "hands")
    assert len({row["hand_key"] for row in hands}) == 3
    assert first["file"] == str(stored.path.parent / "hands.txt")
    for table in ("seats", "actions", "pots"):
        assert {row["hand_key"] for row in rows_of(stored, table)} == {first["hand_key"]}
        assert {row["hand_key"] for row in rows_of(stored, table, None)} == {draw["hand_key"]}
    people = [row["player_key"] for row in rows_of(stored, "actions")]
    assert people[:3] == ["Riverside:Ravi", None, "dana"]


def test_the_row_numbers_in_the_files_lead_to_the_hand_and_the_seat(stored):
    files = {table: pq.read_table(stored.path / table).to_pylist() for table in SCHEMAS}
    for row in files["seats"] + files["actions"] + files["pots"]:
        assert files["hands"][row["hand_row"]]["hand_key"] == row["hand_key"]
    seats = [files["seats"][row["seat_row"]] for row in files["actions"]]
    whose = itemgetter("hand_key", "player")
    assert list(map(whose, seats)) == list(map(whose, files["actions"]))
    assert len(seats) == 16


def test_the_manual_has_each_column_of_results():
    page = (SAMPLES.parent / "docs/tables.md").read_text("utf-8")
    rows = "".join(f"| `{column.name}` | {column.doc} |\n" for column in results.COLUMNS)
    assert f"|---|\n{rows}\n" in page


def test_a_draw_changes_the_cards_and_insurance_the_result(stored):
    ann, _ = rows_of(stored, "seats", None)
    assert (ann["starting_cards"], ann["cards"]) == ("7c 5d 4h 2s Kc", "7c 5d 4h 2s 8d")
    assert (ann["cashout"], ann["net"]) == (-3, 7)
    bet, _ = rows_of(stored, "actions", None)
    assert (bet["is_hero"], bet["in_position"], bet["response"]) == (True, False, "fold")


def test_a_stud_hand_has_no_big_blind_and_a_time_without_a_zone_is_assumed(store):
    razz = "Hand: FL razz 2/4, ante 0.25, bring-in 1; Date: 2024-03-10; Players: Ann, Bob"
    text = razz + "; Ann has As 2d 7c; Bob gets Kh; Bob brings in; Ann folds"
    importing.add(store, write(store.path.parent / "a.txt", text.replace("; ", "\n")))
    [row] = rows_of(store, "hands")
    assert (row["big_blind"], row["bb"], row["time_assumed"]) == (None, 2, True)
    assert "awards" in row["derived"].split(", ")


def test_every_column_of_the_record(store, monkeypatch):
    monkeypatch.chdir(store.path.parent)
    path = write(store.path.parent / "a.txt", "", ILLEGAL)
    importing.add(store, "a.txt", owner="dana", hero="Ann", tz="Europe/Paris")
    [row] = store.snapshot().read("record").to_pylist()
    assert row == {
        "hand_key": rows_of(store, "hands")[0]["hand_key"],
        "owner": "dana",
        "in_use": True,
        "format": "handlab",
        "text": ILLEGAL,
        "file": "a.txt",
        "line": 3,
        "context": "",
        "heroes": ["Ann"],
        "tz": "Europe/Paris",
        "path": str(path),
        "corrected_by": None,
        "is_summary": False,
        "is_typed": True,
        "site": "live",
        "hand_id": "3",
        "time": datetime(2024, 3, 9, 23, tzinfo=UTC),
        "time_assumed": False,
        "hero": "Ann",
        "verdict": "illegal",
        "problem_kind": "illegal",
        "problem_line": 7,
        "problem_message": "Bob checks with 200 to call",
    }
    [source] = record.sources(store.snapshot().read("record"))
    assert (source.text, source.path, source.options) == (ILLEGAL, str(path), (("Ann",), row["tz"]))


def test_every_column_of_the_small_tables():
    time = datetime(2024, 3, 9, tzinfo=UTC)
    assert notes.table([Note("dana", "goal", "key", "vpip", {"to": 24}, time)]).to_pylist() == [
        {"owner": "dana", "kind": "goal", "subject": "key", "name": "vpip", "value": '{"to": 24}', "time": time}
    ]  # fmt: skip
    seen = {
        "key": "/a.txt",
        "signature": "s",
        "tz": "UTC",
        "hands": 3,
        "summaries": 2,
        "ledgers": 1,
    }
    file = imported_files.SeenFile(**seen, heroes=("Ann",), problems=())
    rows = imported_files.table("dana", [file])
    assert rows.to_pylist() == [{**seen, "owner": "dana", "heroes": ["Ann"], "problems": []}]
    assert imported_files.files(rows) == [file]


def test_amounts_stay_exact_and_any_text_can_be_stored():
    columns = {"amount": [12_345, -1, None, 3 * 10**16], "text": ["Zoë", None, "", "\udcff"]}
    assert from_columns(
        columns, pa.schema({"amount": AMOUNT, "text": pa.string()})
    ).to_pydict() == {
        "amount": [Decimal("1.2345"), Decimal("-0.0001"), None, 3 * 10**12],
        "text": ["Zoë", None, "", "?"],
    }
