"""Makes handlab/strategy/all_in_odds.npz, the table that push/fold solves with.

    python scripts/all_in_odds.py

It takes about five minutes on one core.
"""

from itertools import chain, combinations, combinations_with_replacement
from math import comb
from pathlib import Path

import numpy as np

from handlab.games.catalog import GAMES
from handlab.games.equity import CARD_NUMBERS, pot_equities
from handlab.games.equity.ranked import scale
from handlab.games.ranges import CLASSES, class_combos
from handlab.strategy.orders import ORDERS

COMBOS = np.array([[CARD_NUMBERS[c] for c in cards] for n in CLASSES for cards in class_combos(n)])
SIZES = np.array([len(class_combos(name)) for name in CLASSES])
CLASS_OF = np.repeat(np.arange(len(CLASSES)), SIZES)
# So that an array of boards stays in the processor's cache.
BOARDS_AT_ONCE = 256
# Of a range. With 40, the largest errors of a three-way equity are nearly twice as large.
COORDINATES = 52
# The variance allowed for in the share of any one class, beyond that among likely ranges.
UNLIKELY = 1e-6
# The core is rounded to whole steps, which pack well.
STEP = 5e-6
TABLE = Path(__file__).parents[1] / "handlab" / "strategy" / "all_in_odds.npz"


def boards(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A board of each kind, and how many it stands for.

    Boards are of a kind if they have the same ranks, and the same ranks toward a flush. The other
    suits only shift which combinations are left. Kinds with no flush are large, and give three.
    """
    every = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5)
    every = random.permutation(every)
    ranks, suits = (every >> 2).astype(np.int64), every & 3
    flush = np.zeros(len(every), np.int64)
    for suit in range(4):
        flush += ((suits == suit) << ranks).sum(axis=1) * ((suits == suit).sum(axis=1) >= 3)
    flush = np.where(flush, flush, random.integers(3, size=len(every)))
    kinds = ranks @ 13 ** np.arange(5) << 13 | flush
    _, first, counts = np.unique(kinds, return_index=True, return_counts=True)
    return every[first].T.astype(np.intp), counts


def strengths(dealt: np.ndarray) -> np.ndarray:
    """Of each combination on each board; 0 where they share a card."""
    found = np.zeros((len(COMBOS), dealt.shape[1]), np.int16)
    for row, cards in zip(found, COMBOS, strict=True):
        free = ~np.isin(dealt, cards).any(axis=0)
        hole = np.repeat(cards[:, None], free.sum(), axis=1)
        row[free] = scale("high", False).best(np.vstack([hole, dealt[:, free]]))
    return found


def padded(groups: list[np.ndarray]) -> np.ndarray:
    """Groups of combinations as rows of one length. The filler is one past the last combination."""
    longest = max(map(len, groups))
    return np.array([[*each, *[len(COMBOS)] * (longest - len(each))] for each in groups])


class Chains:
    """Counts the deals in which a first hand is at least as good as a second, and that as a third.

    On one board and around one second hand, these are the hands above it times the hands below
    it, less the pairs of them that need the same card.
    """

    def __init__(self) -> None:
        holding = [(card == COMBOS).any(axis=1) for card in range(52)]
        self.classes_with = np.array([np.unique(CLASS_OF[each]) for each in holding])
        self.by_class = padded([np.flatnonzero(each == CLASS_OF) for each in range(len(CLASSES))])
        self.by_card = padded(
            [
                np.flatnonzero(holding[card] & (each == CLASS_OF))
                for card in range(52)
                for each in self.classes_with[card]
            ]
        )

    def around(self, second: int, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """By whether the first ties, its class, whether the third ties, and its class."""
        clashing = np.isin(COMBOS, COMBOS[second]).any(axis=1)
        pairs, clashes = np.zeros((2 * 169, 2 * 169)), np.zeros((52, 50, 50))
        same = np.zeros(169)
        for start in range(0, len(weights), BOARDS_AT_ONCE):
            some = values[start : start + BOARDS_AT_ONCE].T.copy()
            weight = weights[start : start + BOARDS_AT_ONCE].astype(np.float32)
            own = some[second].copy()
            some[clashing] = 0
            # Below, level and above.
            flags = np.zeros((3, len(COMBOS) + 1, len(own)), np.uint8)
            for flag, test in zip(flags, (np.less, np.equal, np.greater), strict=True):
                test(some, own, out=flag[:-1].view(bool))
            flags[0, :-1] &= (some > 0).view(np.uint8)
            each = added(flags, self.by_class)
            pairs += products(each[None], weight)[0]
            same += each[:, 1] @ weight
            clashes += products(added(flags, self.by_card).reshape(52, 25, 3, -1), weight)
        counts = pairs.reshape(169, 2, 169, 2)
        for classes, clash in zip(self.classes_with, clashes, strict=True):
            counts[np.ix_(classes, range(2), classes, range(2))] -= clash.reshape(25, 2, 25, 2)
        # A combination paired with itself was taken off for both of its cards.
        counts[range(169), 1, range(169), 1] += same
        return counts.transpose(1, 0, 3, 2)


def added(flags: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each group of combinations, how many have each flag on each board."""
    total = flags.take(groups[:, 0], axis=1)
    for members in groups.T[1:]:
        total += flags.take(members, axis=1)
    return total.transpose(1, 0, 2)


def products(counts: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """From counts below, level and above: (above, level) times (below, level), over the boards."""
    shape = len(counts), -1, len(weight)
    upper = counts[:, :, :0:-1].astype(np.float32, order="C").reshape(shape)
    lower = counts[:, :, :2].astype(np.float32, order="C").reshape(shape)
    upper *= weight
    return upper @ lower.transpose(0, 2, 1)


def three_way(dealt: np.ndarray, counts: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For three classes and an order: the chance that their cards differ, and finish like that."""
    values, chains = strengths(dealt), Chains()
    by_board = values.T.copy()
    found = np.zeros((2, 2, 169, 169, 169), np.float32)
    for second in range(169):
        combos = np.flatnonzero(second == CLASS_OF)
        own = values[combos]
        # Of the combinations that are level on a board, one at random stands for them all.
        level = (own[:, None] == own) & (own > 0)
        chosen = (level * random.random(own.shape)).argmax(axis=1) == np.arange(len(own))[:, None]
        weights = level.sum(axis=1) * chosen * counts
        for combo, weight in zip(combos, weights, strict=True):
            around = chains.around(combo, by_board[weight > 0], weight[weight > 0])
            found[:, :, :, second] += around.transpose(0, 2, 1, 3)
    found /= comb(46, 5) * np.einsum("a,b,c->abc", SIZES, SIZES, SIZES)
    each = []
    for places in ORDERS:
        ranked = np.argsort(places, kind="stable")
        ties = (np.diff(places[ranked]) == 0).astype(int)
        each.append(found[ties[0], ties[1]].transpose(np.argsort(ranked)))
    return np.stack(each, axis=-1)


def two_way() -> np.ndarray:
    """For two classes: the chances that their cards differ and the first wins, or they tie."""
    found = np.zeros((2, 169, 169))
    for first, second in combinations_with_replacement(range(169), 2):
        # Suits are alike, so one combination of the first class stands for them all.
        own = class_combos(CLASSES[first])[0]
        for other in class_combos(CLASSES[second]):
            if set(own).isdisjoint(other):
                ((ours, theirs),) = pot_equities(GAMES["holdem"], [own, other], ((0, 1),))
                found[:, first, second] += np.array([ours.win, ours.tie]) / SIZES[second]
                if first != second:
                    found[:, second, first] += np.array([theirs.win, ours.tie]) / SIZES[second]
    return found


def likely_ranges(pairs: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Such as players go all-in with: the best hands against some range, give or take a few."""
    win, tie = pairs
    share, apart = win + tie / 2, win + win.T + tie
    suited = np.array([name.endswith("s") for name in CLASSES])

    def best(scores: np.ndarray, narrowest: float) -> np.ndarray:
        order = np.argsort(-scores)
        wanted = 1326 * narrowest ** random.random()
        combos = np.zeros(169)
        combos[order] = (wanted - SIZES[order].cumsum() + SIZES[order]).clip(0, SIZES[order])
        return combos / combos.sum()

    found = []
    for _ in range(20_000):
        against = best(share @ SIZES / 1225, 0.01)
        equity = share @ against / (apart @ against)
        bluffing = random.random() * 0.3 * (1 - apart @ against) * random.integers(2)
        noise = random.normal(0, 0.012, 169) + 0.02 * random.random() * suited
        found.append(best(equity + bluffing + noise, 0.003))
    return np.array(found)


def reduced(triples: np.ndarray, ranges: np.ndarray) -> dict[str, np.ndarray]:
    """The few coordinates of an opponent's range that tell most about showdowns against it."""
    # In these units likely ranges vary alike in every direction, so rounding errs evenly.
    root = np.linalg.cholesky(ranges.T @ ranges / len(ranges) + UNLIKELY * np.eye(169))
    scaled = np.einsum("abco,bk,cl->klao", triples, root, root, optimize=True)
    flat = scaled.reshape(169, -1)
    axes = np.linalg.eigh(flat @ flat.T).eigenvectors[:, ::-1][:, :COORDINATES]
    core = np.einsum("bcao,bk,cl->klao", scaled, axes, axes, optimize=True)
    return {
        "basis": np.linalg.solve(root.T, axes).astype(np.float32),
        "core": (core[np.triu_indices(COORDINATES)] / STEP).round().astype(np.int32),
        "step": np.array(STEP),
    }


def main() -> None:
    random = np.random.default_rng(0)
    pairs, triples = two_way(), three_way(*boards(random), random)
    table = reduced(triples, likely_ranges(pairs, np.random.default_rng(0)))
    np.savez_compressed(TABLE, **table, two_way=pairs.astype(np.float32))
    print(f"Wrote {TABLE.name}: {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
