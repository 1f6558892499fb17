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
    "river call": ({"street": "river", "action": "call"}, ("air", "marginal")),
}

if __name__ == "__main__":
    pool = handlab.load(sys.argv[1:], jobs=1).where(pool=True, game="holdem")
    for name, (filters, words) in SPOTS.items():
        spot = pool.where(**filters)
        shown = spot.where(showdown=True)
        parts = {"all": spot, "shown down": shown, "won at showdown": shown.where(outcome="won")}
        said = []
        for part, selection in parts.items():
            held = whole_range(records(selection.ranges()))
            said.append(f"{sum(held[word] for word in words):.0f}% of {held['classed']:,} {part}")
        print(f"{name}, {' or '.join(words)}: {'; '.join(said)}")
