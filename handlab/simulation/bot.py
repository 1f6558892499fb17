"""A simulated player's decisions in one hand."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from handlab.model.cards import Card
from handlab.model.money import Money
from handlab.rules.betting import LegalMoves
from handlab.rules.table import Table
from handlab.simulation import cards
from handlab.simulation.strength import strength
from handlab.simulation.styles import Style

# A call of nothing is a check. Only a raise has an amount: the total for the round.
Choice = tuple[Literal["fold", "call", "raise"], Money]
FOLD: Choice = ("fold", 0)
CALL: Choice = ("call", 0)

# How often a regular opens, beside the cutoff, by the number of players still to act.
_BY_POSITION = (1.0, 1.5, 1.6, 1.0, 0.74, 0.58, 0.5, 0.44, 0.4)
# With no more big blinds than this, a player goes all-in or folds.
_SHORT_STACK = 12


class Bot:
    """Holds the player's real cards, which the table may not know."""

    def __init__(self, style: Style, table: Table, random: Random) -> None:
        self.style = style
        self.table = table
        self.random = random
        self.down: list[Card] = []
        self.up: list[Card] = []
        self._judged = (-1, 0.0)
        # The share of hands with which they came in, and the bets called or made since.
        self._range = 1.0
        self._bets_met = 0

    def act(self, options: LegalMoves) -> Choice:
        if self.table.game.family == "house":
            return self._against_the_house(options)
        choice = self._later_round(options) if self.table.index else self._first_round(options)
        return CALL if choice is FOLD and not options.to_call else choice

    def keeps(self) -> Sequence[Card]:
        """The cards to hold on to in a draw or a discard."""
        if self.table.game.family == "draw":
            return cards.keep_in_draw(self.table.game, self.down)
        return cards.keep_with_board(self.down, self.table.dealing.boards[0])

    def hits(self) -> bool:
        return cards.wants_a_card(self.table.game, self.down + self.up)

    def declares(self) -> str:
        return cards.declaration(self.table.game, self.down + self.up)

    def buys_up(self) -> bool:
        """Worth the fee with two wild cards, which a lower last card would spoil."""
        wild = min((card[0] for card in self.down), key=self.table.game.ranks.index)
        return wild != "2" and sum(card[0] == wild for card in self.down + self.up) > 1

    def _strength(self) -> float:
        table = self.table
        if self._judged[0] != table.index:
            down, board = self.down, table.dealing.boards[0]
            if killed := {card[0] for card in table.dealing.kill_cards}:
                down, board = ([c for c in each if c[0] not in killed] for each in (down, board))
            value = strength(table.game, table.index, down, self.up, board, self.random)
            self._judged = table.index, value
        return self._judged[1]

    def _first_round(self, options: LegalMoves) -> Choice:
        style, table, player = self.style, self.table, options.player
        betting = table.betting
        # 0 is the best hand. Nobody sticks to their ranges exactly.
        rank = (1 - self._strength()) * self.random.uniform(0.88, 1.12)
        if table.game.id != "holdem" or betting.limit == "FL":
            # With cheaper calls or closer hands, everyone plays more of them.
            rank *= 0.75
        blinds = (player.stack + player.bet) / betting.unit
        callers = sum(each.action == "call" for each in betting.decisions)
        if not betting.raises:
            return self._unraised(options, rank, callers, blinds <= _SHORT_STACK)
        # Calling off much of a stack takes a better hand, unless the pot is large beside the call.
        dear = options.to_call > min(player.stack / 3, 10 * betting.unit)
        if dear and betting.limit != "FL" and options.to_call * 3 > betting.pot:
            width = (0.03 + style.cold_call / 7) * max(1, 35 / (options.to_call / betting.unit))
            if rank < width / 2:
                return self._raise(options, 9.0)
            return CALL if rank < width else FOLD
        if betting.raises == 1:
            return self._against_a_raise(options, rank)
        if betting.raises == 2 and self._range < 1:
            if rank < self._range * style.four_bet:
                return self._raise(options, 0.55)
            stays = 1 if betting.limit == "FL" else 1 - style.fold_to_three_bet
            return CALL if rank < self._range * stays else FOLD
        if rank < style.three_bet / 4:
            return self._raise(options, 0.6)
        priced_in = options.to_call * 4 < betting.pot
        return CALL if priced_in or rank < (style.three_bet + style.cold_call) / 4 else FOLD

    def _unraised(self, options: LegalMoves, rank: float, limpers: int, short: bool) -> Choice:
        style, table = self.style, self.table
        behind = sum(p.acted_at is None and not p.folded for p in table.players) - 1
        by_seat = _BY_POSITION[min(behind, len(_BY_POSITION) - 1)] ** style.position_sense
        if len(table.players) == 2:
            by_seat *= 1.6
        width = style.open_raise * (min(by_seat, 1) * 0.75 if limpers else by_seat)
        if rank < width:
            self._range = width
            return self._raise(options, 9.0 if short else 0.6 + 0.4 * bool(limpers))
        limp = style.limp + (0.08 if limpers else 0) + (style.limp if options.player.blind else 0)
        return CALL if rank < width + limp and not short else FOLD

    def _against_a_raise(self, options: LegalMoves, rank: float) -> Choice:
        style, player = self.style, options.player
        calls = style.defend if player.position == "BB" else style.cold_call
        if player.acted_at is not None:
            calls = max(style.defend, style.limp)
        # Most re-raises are for value; the rest are the best hands that would otherwise fold.
        value = style.three_bet * 0.75
        if rank < value or 0 < rank - value - calls < style.three_bet - value:
            short = player.stack < 2 * _SHORT_STACK * self.table.betting.unit
            return self._raise(options, 9.0 if short else 1.0)
        return CALL if rank < value + calls else FOLD

    def _later_round(self, options: LegalMoves) -> Choice:
        style, betting, chance = self.style, self.table.betting, self.random.random()
        value = self._strength()
        if not options.to_call:
            if chance < self._betting_rate(options, value):
                self._bets_met += 1
                return self._raise(options, self.random.choice((0.33, 0.5, 0.5, 0.66, 0.75, 0.75)))
            return CALL
        # Beside a half-pot bet, which gives a price of a quarter.
        price = options.to_call / (betting.pot + options.to_call)
        met = min(self._bets_met, 3) + 1.3 * (betting.raises - 1)
        stays = (1 - style.fold_to_bet) * style.call_down**met * (0.25 / price) ** 0.55
        # Those who are still in hold better hands than most, and more so with each street.
        stays *= 0.98 - 0.12 * min(self.table.index - 1, 2)
        self._bets_met += 1
        if value < 1 - stays:
            bluffs = betting.raises == 1 and value > 0.4 and chance < style.bluff / 5
            return self._raise(options, 0.8) if bluffs and options.min_to else FOLD
        strong = value > 1 - 0.11 * 0.5 ** (met + betting.raises - 1)
        return self._raise(options, 0.8) if strong and chance < style.aggression else CALL

    def _betting_rate(self, options: LegalMoves, value: float) -> float:
        """How often to bet this hand when nobody has yet."""
        style, table = self.style, self.table
        raiser = next(
            (each for each in reversed(table.betting.decisions) if each.action in ("bet", "raise")),
            None,
        )
        strong = value > 0.78 + 0.03 * min(self._bets_met, 3)
        if raiser and raiser.street == table.index - 1:
            if raiser.player is options.player:
                rate = style.cbet if table.index == 1 else style.barrel
                # Strong hands bet more often and the rest less, about the same mean.
                return rate + min(rate, 1 - rate) * (0.7 if strong else -0.3 * min(table.index, 2))
            if raiser.player.acted_at is None and not (
                raiser.player.folded or raiser.player.all_in
            ):
                # Mostly check to the raiser.
                return style.aggression * (0.2 if strong else 0.05)
        if strong:
            return min(1, style.aggression + 0.15)
        return style.bluff * (1.6 if table.betting.live == 2 else 0.7)

    def _raise(self, options: LegalMoves, pots: float) -> Choice:
        """Raise by this many times the pot, as near as the rules allow."""
        if options.min_to is None or options.max_to is None:
            return CALL
        betting, player = self.table.betting, options.player
        if betting.limit == "FL":
            return "raise", options.min_to
        wanted = betting.bet + pots * (betting.pot + options.to_call)
        if wanted > 0.6 * (player.bet + player.stack):
            return "raise", options.max_to
        chip, blind = self.table.hand.chip, self.table.hand.stakes.big_blind
        step = max(chip, blind // 10 // chip * chip)
        return "raise", max(options.min_to, min(round(wanted / step) * step, options.max_to))

    def _against_the_house(self, options: LegalMoves) -> Choice:
        if options.min_to is None:
            return FOLD if options.to_call else CALL
        if not self.table.index:
            return ("raise", options.min_to) if self._strength() > 0.04 else FOLD
        return ("raise", options.min_to) if self._strength() > 0.5 else CALL
