"""Push/fold gains found the slow way: deal cards at random, play the ranges, and settle the pots.

It shares nothing with the solver. Hands are ranked by eval7, the ranges are read from their text,
and the pots and prizes are worked out here.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

import handlab
from handlab.games.ranges import class_combos, combo

RANKS, SUITS = "23456789TJQKA", "cdhs"
CARDS = [rank + suit for suit in SUITS for rank in RANKS]
COMBOS = list(combinations(range(52), 2))
# Sums of up to seven of these differ wherever the ranks do.
KEYS = np.array([0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181] * 4)
BITS = np.int64(1) << np.arange(52)
COMBO_KEYS, COMBO_BITS = KEYS[COMBOS].sum(axis=1), BITS[COMBOS].sum(axis=1)
DEALS_AT_ONCE = 20_000


class Game(NamedTuple):
    stacks: Sequence[float]
    ante: float = 0
    bb_ante: float = 0
    payouts: Sequence[float] | None = None

    def solve(self):
        return handlab.nash(self.stacks, ante=self.ante, bb_ante=self.bb_ante, payouts=self.payouts)

    @property
    def worth(self) -> float:
        """Of a big blind, for a table of which the last is paid nothing."""
        return sum(self.payouts) / sum(self.stacks) if self.payouts else 1


class Dealt(NamedTuple):
    """For each hand that was asked for."""

    gain: np.ndarray
    standard_error: np.ndarray
    deals: np.ndarray


def evaluate(cards: list[str]) -> int:
    import eval7

    return eval7.evaluate(list(map(eval7.Card, cards)))


@cache
def strengths() -> tuple[np.ndarray, np.ndarray]:
    """By the sum of seven cards' keys, and by the ranks that they have in one suit."""
    by_key, by_suit = np.zeros(7 * KEYS.max(), np.int32), np.zeros(1 << 13, np.int32)
    for ranks in combinations_with_replacement(range(13), 7):
        if max(map(ranks.count, ranks)) <= 4:
            hand = [CARDS[rank + 13 * (i % 4)] for i, rank in enumerate(ranks)]
            by_key[KEYS[list(ranks)].sum()] = evaluate(hand)
    for size in (5, 6, 7):
        for ranks in combinations(range(13), size):
            by_suit[BITS[list(ranks)].sum()] = evaluate([CARDS[rank] for rank in ranks])
    return by_key, by_suit


class Boards:
    def __init__(self, taken: np.ndarray, random: np.random.Generator) -> None:
        self.bits, self.key = np.zeros_like(taken), np.zeros_like(taken)
        for _ in range(5):
            cards = random.integers(52, size=len(taken))
            while len(again := np.flatnonzero(BITS[cards] & (taken | self.bits))):
                cards[again] = random.integers(52, size=len(again))
            self.bits |= BITS[cards]
            self.key += KEYS[cards]
        in_suits = [np.bitwise_count(self.bits >> 13 * suit & 8191) for suit in range(4)]
        self.shift = 13 * np.argmax(in_suits, axis=0)

    def strength(self, hands: np.ndarray | int) -> np.ndarray:
        by_key, by_suit = strengths()
        suited = (self.bits | COMBO_BITS[hands]) >> self.shift & 8191
        return np.maximum(by_key.take(self.key + COMBO_KEYS[hands]), by_suit.take(suited))


def icm(stacks: dict[int, float], prizes: Sequence[float]) -> dict[int, float]:
    values = dict.fromkeys(stacks, 0.0)
    for first, chips in stacks.items() if any(prizes) else ():
        chance = chips / sum(stacks.values())
        values[first] += chance * prizes[0]
        rest = {player: stack for player, stack in stacks.items() if player != first}
        for player, value in icm(rest, prizes[1:]).items():
            values[player] += chance * value
    return values


def result(game: Game, ranked: dict[int, int], player: int) -> float:
    """The player's chips or prize money, after those who are in show hands of these strengths."""
    players = range(len(game.stacks))
    blinds = [0] * (len(players) - 2) + [0.5, 1]
    left = list(game.stacks)
    pot = min(game.bb_ante, max(0, left[-1] - 1 - game.ante))
    left[-1] -= pot
    bets = [left[i] if i in ranked else min(left[i], game.ante + blinds[i]) for i in players]
    left = [stack - bet for stack, bet in zip(left, bets, strict=True)]
    while live := [i for i in ranked if bets[i] > 1e-9]:
        layer = min(bets[i] for i in live)
        pot += sum(min(bet, layer) for bet in bets)
        bets = [max(0, bet - layer) for bet in bets]
        winners = [i for i in live if ranked[i] == max(map(ranked.get, live))]
        for winner in winners:
            left[winner] += pot / len(winners)
        pot = 0
    if not game.payouts:
        return left[player]
    prizes = [*game.payouts, *[0] * len(players)]
    alive = {i: left[i] for i in players if left[i] > 1e-9}
    if player in alive:
        return icm(alive, prizes[: len(alive)])[player]
    out = sorted((game.stacks[i] for i in players if i not in alive), reverse=True)
    shared = [len(alive) + i for i, stack in enumerate(out) if stack == game.stacks[player]]
    return float(np.mean([prizes[place] for place in shared]))


class Dealer:
    """Plays a solved game. Players go by their place in the order of play."""

    def __init__(self, game: Game, solved) -> None:
        self.game, self.random = game, np.random.default_rng(0)
        first_in = [row.position for row in solved.itertuples() if not row.all_in]
        self.names = [*first_in, "BB"]
        self.rows = {
            (self.names.index(row.position), tuple(map(self.names.index, row.all_in))): row
            for row in solved.itertuples()
        }

    @cache  # noqa: B019 (a dealer lives as long as the run)
    def goes_in(self, player: int, all_in: tuple[int, ...]) -> np.ndarray:
        """By combination. With no row, the big blind has a walk, or three are in already."""
        if (player, all_in) not in self.rows:
            return np.full(len(COMBOS), float(not all_in))
        text = self.rows[player, all_in].range
        held = handlab.hand_range(text) if text else {}
        return np.array([held.get(combo(CARDS[a], CARDS[b]), 0) for a, b in COMBOS])

    def before(self, player: int, all_in: tuple[int, ...]) -> list[np.ndarray]:
        """How likely each earlier player was to do as they did, by combination."""
        each = [self.goes_in(i, tuple(j for j in all_in if j < i)) for i in range(player)]
        return [goes if i in all_in else 1 - goes for i, goes in enumerate(each)]

    def gains(
        self, player: int, all_in: tuple[int, ...], hands: Sequence[str], deals: int
    ) -> Dealt:
        """Each deal of the others' cards and the board serves every hand that it has left."""
        sums = np.zeros((3, len(hands)))
        numbers = [
            [COMBOS.index(tuple(sorted(map(CARDS.index, cards)))) for cards in class_combos(name)]
            for name in hands
        ]
        for held in self._deals(player, all_in, deals):
            taken = sum(COMBO_BITS[each] for each in held.values())
            boards = Boards(taken, self.random)
            taken |= boards.bits
            shown = {other: boards.strength(each) for other, each in held.items()}
            *_, folded = self._played_on(player, all_in, held, shown)
            first, second, pushed = self._played_on(player, (*all_in, player), held, shown)
            gains = (pushed - folded[:, :1]).ravel()
            starts = 9 * np.arange(len(taken)) + 4
            for column, combos in enumerate(numbers):
                own = self.random.choice(combos)
                strength, free = boards.strength(own), taken & COMBO_BITS[own] == 0
                gain = gains[starts + 3 * np.sign(strength - first) + np.sign(strength - second)]
                gain *= free
                sums[:, column] += np.count_nonzero(free), gain.sum(), np.einsum("i,i", gain, gain)
        count, mean = sums[0], sums[1] / sums[0]
        return Dealt(mean, np.sqrt((sums[2] / count - mean**2).clip(0) / count), count)

    def _deals(self, player: int, all_in: tuple, deals: int) -> Iterator[dict[int, np.ndarray]]:
        """The others' hands, given what they did. A clash among the earlier ones voids the deal."""
        urns = [
            np.repeat(np.arange(len(COMBOS)), (100 * each).round().astype(int))
            for each in self.before(player, all_in)
        ]
        while deals > 0:
            held: dict[int, np.ndarray] = {}
            taken = np.zeros(DEALS_AT_ONCE * (1 + len(urns) // 2), np.int64)
            for other, urn in enumerate(urns):
                held[other] = self.random.choice(urn, len(taken))
                (free,) = np.nonzero(taken & COMBO_BITS[held[other]] == 0)
                taken = (taken | COMBO_BITS[held[other]])[free]
                held = {each: hands[free] for each, hands in held.items()}
            for other in range(player + 1, len(self.names)):
                held[other] = hands = self.random.integers(len(COMBOS), size=len(taken))
                while len(again := np.flatnonzero(taken & COMBO_BITS[hands])):
                    hands[again] = self.random.integers(len(COMBOS), size=len(again))
                taken |= COMBO_BITS[hands]
            deals -= len(taken)
            yield held

    def _played_on(self, player: int, all_in: tuple, held: dict, shown: dict) -> tuple:
        """For each deal: two rivals' strengths, and the player's result if below, level or above
        the first (in threes) and the second. After a fold, all nine are the same."""
        size = len(next(iter(held.values())))
        deals = {all_in: np.arange(size)}
        for other in range(player + 1, len(self.names)):
            for those, some in list(deals.items()):
                goes = self.random.random(len(some)) < self.goes_in(other, those)[held[other][some]]
                deals[those], deals[*those, other] = some[~goes], some[goes]
            deals = {those: some for those, some in deals.items() if len(some)}
        strengths_met, results = np.zeros((2, size), np.int32), np.empty((size, 9))
        for those, some in deals.items():
            rivals = [each for each in those if each != player]
            met = [shown[each][some] for each in rivals]
            # Each rival's strength as the number of the others that it beats.
            beaten = [sum(own > other for other in met) for own in met]
            code = sum((3**i * each for i, each in enumerate(beaten)), np.zeros(len(some), int))
            results[some] = self._results(player, those)[code]
            for row, each in zip(strengths_met, met, strict=False):
                row[some] = each
        return *strengths_met, results

    @cache  # noqa: B019
    def _results(self, player: int, those: tuple[int, ...]) -> np.ndarray:
        rivals = [each for each in those if each != player]
        table = np.zeros((3 ** len(rivals), 9))
        for beaten in product(range(3), repeat=len(rivals)):
            ranked = {rival: 2 * each for rival, each in zip(rivals, beaten, strict=True)}
            code = sum(3**i * each for i, each in enumerate(beaten))
            if player not in those:
                table[code] = result(self.game, ranked, player)
            for own in range(-1, 6) if player in those else ():
                first, second = [*(np.sign(own - each) for each in ranked.values()), 1, 1][:2]
                table[code, 4 + 3 * first + second] = result(
                    self.game, ranked | {player: own}, player
                )
        return table
