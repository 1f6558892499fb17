"""What going all-in gains over folding, at every turn and with every hand, given all the ranges.

A hand's value after a choice is the mean of the payoffs of the endings that can follow, weighted
by how likely the others' choices are when that hand is held. There are two ways to work it out:
`Gains.rough` is quick enough for every round of a solve, and `Gains.fine` is what is reported.
"""

import numpy as np

from handlab.model.cards import RANKS
from handlab.strategy.all_in_odds import (
    ANY_TWO,
    APART,
    RANK_COUNTS,
    Floats,
    Numbers,
    shift_in_equity,
    three_way,
    two_way,
)
from handlab.strategy.orders import ORDERS, relabelled
from handlab.strategy.tree import Tree

# No choice is quite impossible, so that the turns after it have an answer too.
_RAREST = 1e-4
# Fitted to hands dealt out at a table of nine.
_OVERLAP = 0.6
_WITHOUT_TIES = ORDERS.max(axis=1) == 2
# For each contender, the two others.
_RIVALS = ((1, 2), (0, 2), (0, 1))
# Orders in which the first hand wins, ties and loses against the second.
_WIN_TIE_LOSE = [ORDERS.tolist().index(each) for each in ([0, 1, 2], [0, 0, 1], [1, 0, 2])]


class Gains:
    """`ranges` have a row for each turn: how often each of the 169 hands goes all-in there."""

    def __init__(self, tree: Tree, payoffs: Floats) -> None:
        self._tree, self._payoffs = tree, payoffs.astype(np.float32)
        self._turns = len(tree.turns)
        # A row for each player's choice on the way to each ending.
        self._ending, self._player = np.nonzero(tree.choices >= 0)
        self._choice = tree.choices[self._ending, self._player]
        self._paths = self._by_choice(np.ones(len(self._choice), np.float32)).T.copy()
        self._contested = (tree.contenders >= 0).sum(axis=1)

        odds = two_way()
        edge = (odds.win - odds.lose) / 2
        self._against = np.hstack([odds.apart, edge]) * ANY_TWO[:, None] / APART
        # Whoever goes in where they never should is taken to have a strong hand.
        strength = ANY_TWO @ edge
        self._slip = (_RAREST * (strength / strength.max()).clip(0.1) ** 8).astype(np.float32)
        self._prepare_rough()

    def rough(self, ranges: Floats) -> Floats:
        """Each opponent is dealt from a deck that lacks only the player's own cards, and each of
        them adds to a showdown's payoff in proportion to the player's equity against them."""
        chances, edges = self._facing(ranges)
        sums = self._even_sums @ chances
        total, value = sums[: 2 * self._turns], sums[2 * self._turns :]
        value[self._turns :] += self._slopes @ (chances[self._met_at] * edges[self._met])
        return self._difference(value, total)

    def fine(self, ranges: Floats) -> Floats:
        """With true showdowns, and card removal among the opponents, folded or not."""
        if self._tree.players == 2:
            # Prizes rise evenly with chips here, so the rough gains are exact.
            return self.rough(ranges)
        chances, _ = self._facing(ranges)
        held = np.vstack([1 + _RAREST - ranges, ranges + self._slip]) * ANY_TWO
        held /= held.sum(axis=1, keepdims=True)
        weights = chances[self._ending] * self._together(held)[:, None]
        values = self._values(held)[self._ending, self._player]
        adding = (np.arange(2 * self._turns)[:, None] == self._choice).astype(np.float32)
        gains = self._difference(adding @ (weights * values), adding @ weights)
        bunching = self._slopes @ (chances[self._met_at] * self._bunching(held))
        gains += bunching / (self._paths[:, self._turns :].T @ chances)
        return gains

    def _facing(self, ranges: Floats) -> tuple[Floats, Floats]:
        """For each own hand: each ending's chance, and the equity over a half against each range.

        The chance has a factor for the player's own choice too. All the endings that follow a
        choice share it, so it cancels in their mean.
        """
        sums = (ranges + self._slip) @ self._against
        goes_in, edges = sums[:, : len(ANY_TWO)], sums[:, len(ANY_TWO) :]
        each = np.maximum(np.concatenate([1 - goes_in, goes_in]), _RAREST)
        return np.exp(self._paths @ np.log(each)), edges / goes_in

    def _difference(self, value: Floats, total: Floats) -> Floats:
        # No ending follows a fold by a player who cannot fold.
        means = value / np.maximum(total, np.finfo(np.float32).tiny)
        return means[self._turns :] - means[: self._turns]

    def _by_choice(self, values: Floats) -> Floats:
        """From a value for each choice on the way to an ending, a table of choices and endings."""
        table = np.zeros((2 * self._turns, len(self._tree.endings)), np.float32)
        table[self._choice, self._ending] = values
        return table

    def _prepare_rough(self) -> None:
        tree, payoffs = self._tree, self._payoffs[:, _WITHOUT_TIES]
        even = self._by_choice(payoffs.mean(axis=1)[self._ending, self._player])
        self._even_sums = np.vstack([self._paths.T, even])
        # A column for each range that can be met at each showdown.
        self._met_at, seat = np.nonzero((tree.contenders >= 0) & (self._contested > 1)[:, None])
        self._met = tree.choices[self._met_at, tree.contenders[self._met_at, seat]] - self._turns
        self._slopes = np.zeros((self._turns, len(seat)), np.float32)
        places = ORDERS[_WITHOUT_TIES].T
        for own in range(3):
            player = tree.contenders[self._met_at, own]
            (met,) = np.nonzero((player >= 0) & (seat != own))
            ending, beats = self._met_at[met], np.sign(places[seat[met]] - places[own])
            slopes = 2 * (payoffs[ending, :, player[met]] * beats).mean(axis=1)
            self._slopes[tree.choices[ending, player[met]] - self._turns, met] = slopes

    def _together(self, held: Floats) -> Floats:
        """How much likelier the opponents' choices are together than each by itself would suggest.

        Two strong ranges want the same cards, and folds leave good cards for the others. It is
        taken pair by pair.
        """
        pairs = np.log(held @ two_way().apart @ held.T / APART)
        np.fill_diagonal(pairs, 0)
        with_others = self._paths @ pairs
        everyone = (with_others * self._paths).sum(axis=1) / 2
        factors: Floats = np.exp(everyone[self._ending] - with_others[self._ending, self._choice])
        return factors

    def _bunching(self, held: Floats) -> Floats:
        """What the folded hands add to each hand's equity against each range met at a showdown."""
        folds = self._paths[:, : self._turns]
        # By ending and rank: how many cards the folds leave in the deck, beyond the usual.
        left = folds @ (ANY_TWO - held[: self._turns]) @ RANK_COUNTS
        # Each further fold draws from a deck that the others have left richer in aces.
        others = 1 - 1 / folds.sum(axis=1).clip(1)
        left /= (1 - others * left[:, RANKS.index("A")] / 4)[:, None]
        # With three in, a card that helps against one rival mostly helps against both.
        left[self._contested == 3] *= _OVERLAP
        return shift_in_equity(held[self._turns :], left, self._met, self._met_at)

    def _values(self, held: Floats) -> Floats:
        """The payoff to expect, by ending, player and own hand."""
        tree = self._tree
        values = self._payoffs[:, 0, :, None].repeat(len(ANY_TWO), axis=2)
        (twos,), (threes,) = np.nonzero(self._contested == 2), np.nonzero(self._contested == 3)
        hands = np.take_along_axis(tree.choices, tree.contenders, axis=1)
        asked = [hands[twos, :2], *(hands[threes][:, rivals] for rivals in _RIVALS)]
        chances = three_way(held, *np.concatenate(asked).T)
        beside_two, *by_seat = np.split(chances, len(twos) + len(threes) * np.arange(3))

        # First for everyone as if they had folded. Beside two, their own cards are the third hand.
        values[twos] = self._seen_from(2, twos) @ beside_two.transpose(0, 2, 1)
        on_average = by_seat[2].transpose(0, 2, 1) @ held[hands[threes, 2], :, None]
        values[threes] = self._seen_from(2, threes) @ on_average
        for own in range(2):
            player = tree.contenders[twos, own]
            payoffs = self._seen_from(own, twos)[np.arange(len(twos)), player]
            odds = held[hands[twos, 1 - own]] @ np.array(two_way())
            values[twos, player] = np.einsum(
                "et,teh->eh", payoffs[:, _WIN_TIE_LOSE], odds / sum(odds)
            )
        for own, orders in enumerate(by_seat):
            player = tree.contenders[threes, own]
            payoffs = self._seen_from(own, threes)[np.arange(len(threes)), player]
            values[threes, player] = np.einsum("eo,eho->eh", payoffs, orders)
        return values

    def _seen_from(self, own: int, endings: Numbers) -> Floats:
        """Payoffs by ending, player and order, where the orders put this contender's hand first."""
        numbers = np.argsort(relabelled((own, *_RIVALS[own])))
        return self._payoffs[endings][:, numbers].transpose(0, 2, 1)
