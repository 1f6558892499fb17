"""Small typed hands for the pages and charts."""

import base64
import gzip
import json
import re

from handlab.files import sources_in
from handlab.formats.registry import read

ODD_NAMES = ["a: folds", "Seat 1", "[x] (y)", "<script>", "</script>", "$x$"]

# On the turn Cy's flush draw has seven outs among 44 cards: nine hearts, less the 7 and the 2.
# Cy calls 80 to win 121, and misses. Ann wins 101, and would win 201 x 37/44 - 100 on average.
SET_AGAINST_DRAW = """\
Hand 1: no-limit hold'em $1/$2
Id: 5550001
Table: Kitchen
Time: 2026-03-06 21:00 UTC
Players: Bob 200, Cy 100, Ann 200
Ann has KsKd
Ann raises to 6
Bob folds
Cy calls
Flop Kh 7c 4h
Cy checks
Ann bets 14
Cy calls
Turn 2s
Cy checks
Ann bets 150
Cy calls
River 3c
Cy shows AhQh
Ann shows KsKd
"""

# Ann loses 6 without a showdown, two days later.
GIVES_UP = """\
Hand 2: no-limit hold'em $1/$2
Id: 5550002
Time: 2026-03-08 21:00 UTC
Players: Cy 100, Bob 200, Dee 200, Ann 200
Ann has 9s8s
Dee folds
Ann raises to 6
Cy folds
Bob raises to 20
Ann folds
"""

# Ann steals 3 euros from the small blind's seat.
IN_EUROS = """\
Hand 3: no-limit hold'em €1.50/€3
Id: 5550003
Time: 2026-03-08 21:10 UTC
Players: Bob 300, Ann 300
Ann has 7d2c
Ann raises to 9
Bob folds
"""

TOO_SMALL_A_RAISE = """\
Hand 4: no-limit hold'em $1/$2
Id: 5550004
Players: Bob 200, Cy 100, Ann 200
Ann has JsJd
Ann raises to 6
Bob raises to 7
"""

# With five big blinds heads-up, any ace is worth going all-in.
FOLDS_AN_ACE = """\
Hand 5: no-limit hold'em 100/200
Id: 5550005
Tournament: 77, buy-in $5
Players: Bob 1000, Ann 1000
Ann has Ah9d
Ann folds
"""

CASH = "\n".join([SET_AGAINST_DRAW, GIVES_UP])


def with_odd_names(text):
    """The hero is `</script>`. The other odd names take the other seats."""
    quoted = [json.dumps(name) for name in ODD_NAMES]
    text = text.replace(
        "Players: Bob 200, Cy 100,",
        f"Players: Bob 200, Cy 100, {quoted[0]} 50, {quoted[1]} 50, {quoted[2]} 50,",
    )
    text = text.replace(
        "Ann has KsKd\n", f"Ann has KsKd\n{quoted[0]}, {quoted[1]}, {quoted[2]} fold\n"
    )
    text = text.replace("Kitchen", json.dumps("<img src=x onerror=alert(1)>"))
    return text.replace("Cy", quoted[3]).replace("Ann", quoted[4]).replace("Bob", quoted[5])


def hand_of(text):
    (source,) = sources_in(text)
    return read(source)


def saved(folder, *hands, name="friday.txt"):
    file = folder / name
    file.write_text("\n".join(hands), encoding="utf-8")
    return file


def unpacked(page):
    """A page's HTML, with the replayers that a report holds compressed."""

    def unpack(found):
        return gzip.decompress(base64.b64decode(found[0])).decode()

    return re.sub(r"H4sI[\w+/=]+", unpack, page.read_text(encoding="utf-8"))
