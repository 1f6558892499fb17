"""Push/fold: is it right, and is it quick enough?

    python benchmarks/pushfold.py known
    python benchmarks/pushfold.py dealt [--players 3] [--deals N]
    python benchmarks/pushfold.py speed HISTORIES [--jobs N]

`known` sets heads-up answers beside published ones. `dealt` sets gains beside those of hands dealt
out at random (see dealing_out.py). `speed` times a first and a second review against the import.
"""

import argparse
import tempfile
from collections import Counter

import numpy as np
from dealing_out import Dealer, Game

import handlab
from handlab.games.ranges import CLASSES, class_combos

# By stack, from exact equities: the shares that push and call, and the gains of some hands.
KNOWN = {
    5: (71.5, 62.1, {"AA": 2.994, "A2o": 0.946, "72o": -0.395}, {"AA": 4.499, "Q2o": 0.163}),
    10: (58.3, 37.4, {"AA": 3.478, "A2o": 0.823, "72o": -0.492}, {"AA": 7.924, "Q2o": -1.247}),
    15: (45.7, 28.5, {"AA": 3.719, "A2o": 0.540, "72o": -0.692}, {"AA": 11.35, "Q2o": -2.970}),
}
# From HoldemResources' heads-up chart: the stacks at which a hand's play changes.
THRESHOLDS = [("T3s", 0, 7.7), ("Q2o", 1, 5.6), ("63s", 0, 2.3), ("63s", 0, 5.1), ("63s", 0, 7.1)]
GAMES = {
    3: [Game([12, 8, 15], ante=0.1), Game([15, 9, 12], payouts=[65, 35])],
    6: [
        Game([10, 14, 7, 12, 9, 15], bb_ante=1),
        Game([9, 15, 6, 11, 13, 8], ante=0.1, payouts=[50, 30, 20]),
    ],
    9: [
        Game([10, 12, 8, 20, 5, 15, 9, 14, 11], ante=0.1),
        Game([12, 7, 15, 9, 20, 6, 11, 14, 10], bb_ante=1, payouts=[50, 30, 20]),
    ],
}
TIMES_THE_IMPORT, MEGABYTES = 40, 1000


def known() -> None:
    points, big_blinds = [], []
    for stack, (pushes, calls, *gains) in KNOWN.items():
        found = handlab.nash([stack, stack])
        points += [found["percent"][0] - pushes, found["percent"][1] - calls]
        for ours, theirs in zip(found["gain"], gains, strict=True):
            big_blinds += [ours[hand] - gain for hand, gain in theirs.items()]
    print(f"Ranges are off by at most {max(map(abs, points)):.2f} points,", end=" ")
    print(f"and gains by {max(map(abs, big_blinds)):.4f} bb.")
    for hand, row, stack in THRESHOLDS:
        near = [handlab.nash([stack + step] * 2)["gain"][row][hand] for step in (-0.1, 0, 0.1)]
        print(f"{hand} at {stack} bb gains {near[1]:+.4f}; a tenth below and above,", end=" ")
        print(f"{near[0]:+.4f} and {near[2]:+.4f}.")


def dealt(game: Game, deals: int) -> None:
    """All in big blinds, or their worth in prizes. Beyond three players, for six of the turns."""
    dealer, last = Dealer(game, game.solve()), len(game.stacks) - 1
    button = last - 2
    some = [(0, ()), (button, ()), (1, (0,)), (last, (0,)), (last, (button,))]
    turns = list(dealer.rows) if last == 2 else [*some, (last, (button, button + 1))]
    combos = np.array([len(class_combos(name)) for name in CLASSES])
    by_deviating = Counter()
    print(f"\n{game}\n{'':16}largest    usual    noise  deviating")
    for turn in turns:
        row, found = dealer.rows[turn], dealer.gains(*turn, CLASSES, deals)
        off = (np.array([row.gain[name] for name in CLASSES]) - found.gain) / game.worth
        shares = handlab.hand_range(row.range).by_class()
        goes_in = np.array([shares.get(name, 0) for name in CLASSES])
        missed = (found.gain.clip(0) - found.gain * goes_in) / game.worth
        each_time = np.average(missed, weights=combos * found.deals)
        by_deviating[row.position] += each_time * np.prod(
            [np.mean(x) for x in dealer.before(*turn)]
        )
        figures = abs(off).max(), usual(off), usual(found.standard_error) / game.worth
        name = " v ".join(filter(None, [row.position, "+".join(row.all_in)]))
        print(f"{name:14}", *(f"{each:8.3f}" for each in figures), f"{each_time:10.5f}", flush=True)
    if last == 2:
        print(f"No player gains over {max(by_deviating.values()):.5f} a hand by deviating.")


def usual(values: np.ndarray) -> float:
    """The root of the mean square."""
    return float(np.sqrt(np.mean(values**2)))


def speed(histories: str, jobs: int | None) -> None:
    import measuring

    cores = ["--jobs", jobs] if jobs else []
    with tempfile.TemporaryDirectory() as folder:
        imports = [
            measuring.handlab("import", histories, "--store", f"{folder}/{number}", *cores)
            for number in range(3)
        ]
        review = "pushfold", "--store", f"{folder}/0", "--format", "csv", *cores
        first, second = (measuring.handlab(*review) for _ in range(2))
    quickest = min(each.seconds for each in imports)
    print(f"The quickest of three imports: {quickest:.1f} s.")
    print(f"Judging {first.out.count(chr(10)) - 1:,} decisions: {first.seconds:.1f} s,", end=" ")
    print(f"{first.seconds / quickest:.1f} times as long (at most {TIMES_THE_IMPORT}).")
    print(f"The largest process: {first.megabytes:.0f} MB (under {MEGABYTES:,}).")
    print(f"A second look: {second.seconds:.1f} s, with the same rows: {first.out == second.out}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("part", choices=["known", "dealt", "speed"])
    parser.add_argument("histories", nargs="?")
    parser.add_argument("--players", type=int, choices=list(GAMES), action="append")
    parser.add_argument("--deals", type=int, help="for each turn")
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    if asked.part == "known":
        known()
    elif asked.part == "speed":
        speed(asked.histories or parser.error("speed needs a folder of histories"), asked.jobs)
    else:
        for players in asked.players or GAMES:
            for game in GAMES[players]:
                dealt(game, asked.deals or (4_000_000 if players == 3 else 1_000_000))


if __name__ == "__main__":
    main()
