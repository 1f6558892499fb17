"""How far the hands shown at showdowns mislead about a range, where every card is known.

    python benchmarks/showdowns.py PATH...

PATH holds hands that show everyone's cards. docs/spots.md has the figures.
"""

import sys

import handlab
from handlab.analysis.records import records
from handlab.analysis.spots.shown_ranges import whole_range

NO_PAIR = ("air", "draw")
SPOTS = {
    "3-bet": ({"street": "preflop", "facing": "raise", "action": "raise"}, ["premium"]),
    "4-bet": ({"street": "preflop", "facing": "3-bet", "action": "raise"}, ["premium"]),
    "flop bet": ({"street": "flop", "action": "bet"}, NO_PAIR),
    "flop raise": ({"street": "flop", "action": "raise"}, NO_PAIR),
    "turn bet": ({"street": "turn", "action": "bet"}, NO_PAIR),
    "river bet": ({"street": "river", "action": "bet"}, NO_PAIR),
    "river raise": ({"street": "river", "action": "raise"}, NO_PAIR),
}

if __name__ == "__main__":
    pool = handlab.load(sys.argv[1:], jobs=1).where(pool=True, game="holdem")
    for name, (filters, words) in SPOTS.items():
        spot = pool.where(**filters)
        every, shown = (whole_range(records(s.ranges())) for s in (spot, spot.where(showdown=True)))
        true, apparent = (sum(each[word] for word in words) for each in (every, shown))
        print(
            f"{name:12}{every['decisions']:6,} times, {every['seen']:.0f}% known,"
            f" {shown['decisions'] / every['decisions']:.0%} shown down;"
            f" {' or '.join(words)}: {true:.0f}% of all, {apparent:.0f}% of those shown down"
        )
