"""Small PokerStars hands, and ways to look at what a store holds."""

from collections import Counter, defaultdict
from pathlib import Path

import pyarrow.parquet as pq

from handlab import importing
from handlab.store import derived

SAMPLES = Path(__file__).parents[2] / "sample_histories"
KEPT = Path(__file__).parents[1] / "stores"

_HAND = """\
PokerStars Hand #{number}:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 20:15:02{zone}
Table 'Juniper' 6-max Seat #1 is the button
Seat 1: Mia ($200 in chips)
Seat 2: Omar ($200 in chips)
Seat 3: Lena ($200 in chips)
Omar: posts small blind $1
Lena: posts big blind $2
*** HOLE CARDS ***
Dealt to Mia [As Kd]
Mia: raises ${by} to ${to}
Omar: folds
Lena: calls ${by}
*** FLOP *** [2c 7h Kh]
Lena: checks
Mia: bets $8
Lena: folds
Uncalled bet ($8) returned to Mia
Mia collected ${won} from pot
*** SUMMARY ***
Total pot ${pot} | Rake $1
Board [2c 7h Kh]
Seat 1: Mia (button) collected (${won})
Seat 2: Omar (small blind) folded before Flop
Seat 3: Lena (big blind) folded on the Flop
"""
LINES = _HAND.count("\n") + 2

SUMMARY = """\
PokerStars Tournament #3001, No Limit Hold'em
Buy-In: $9.00/$1.00 USD
3 players
Total Prize Pool: $27.00 USD
Tournament started 2024/03/09 14:00:00 ET
Tournament finished 2024/03/09 14:40:00 ET
  1: Mia (Norway), $27.00 (100%)
  2: Omar (Canada),
  3: Lena (Germany),

You finished in 1st place.
"""

TYPED = """\
Hand 1: no-limit hold'em $1/$2
Date: 2026-03-06
Players: Ann 200, Bob 150, Dee 200
Dee has AsKd
Dee raises to 6
Ann folds
Bob calls
Flop Ah 10d 4c
Bob checks
Dee bets 15
Bob calls
Turn 7s
Bob checks
Dee bets 30
Bob folds
"""


def hand(number=1001, to=6, zone=" ET"):
    """Mia raises `to`, is called, and takes the pot on the flop. A raise to $3 is illegal."""
    return _HAND.format(number=number, by=to - 2, to=to, pot=2 * to + 1, won=2 * to, zone=zone)


def hands(numbers):
    return "\n\n".join(map(hand, numbers))


def watched(text):
    """The same hand, as someone saw it who had no seat."""
    return text.replace("Dealt to Mia [As Kd]\n", "")


def cut(text, before):
    return text[: text.index(before)]


def write(path, *texts):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(texts), encoding="utf-8", newline="")
    return path


def add(store, name, *texts, **options):
    """Write a file beside the store, and import it."""
    return importing.add(store, write(store.path.parent / name, *texts), **options)


def column(store, table, name):
    return store.snapshot().read(table, [name])[name].to_pylist()


def contents(store):
    """Every row that a reader can see, whatever part it is in."""
    snapshot = store.snapshot()
    tables = {name: snapshot.read(name) for name in ["record", *derived.SCHEMAS]}
    rows = {name: Counter(map(repr, table.to_pylist())) for name, table in tables.items()}
    return rows | {"notes": store.notes()}


def problems(store):
    return store.snapshot().problems()["kind"].to_pylist()


def figures(store):
    """By hand id: its derived rows, less what only says which hand it is and where it stood."""
    where = {"hand_key", "hand_id", "file", "line", "problem_line"}
    found = defaultdict(list)
    for table in ("hands", "seats", "actions", "pots"):
        for row in store.snapshot().read(table).to_pylist():
            found[row["hand_id"]].append({k: v for k, v in row.items() if k not in where})
    return found


def globbed(store, table, name):
    """What a tool that knows nothing of the manifest sees."""
    files = sorted(store.path.glob(f"{table}/*.parquet"))
    return [value for file in files for value in pq.read_table(file)[name].to_pylist()]


def on_disk(store):
    return {path: path.read_bytes() for path in store.path.rglob("*") if path.is_file()}
