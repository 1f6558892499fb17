"""Betting rounds: whose turn it is, and what they may do."""

from typing import NamedTuple

from handlab.model.events import Event
from handlab.model.hand import Hand, Limit
from handlab.model.money import Money, spell
from handlab.model.problem import Fault
from handlab.rules.outcome import BOTTOMLESS, Action, Decision, Player
from handlab.rules.stacks import pay

# `Decision(...)` runs a Python-level constructor, which is a tenth of a replay's time.
_record = tuple.__new__


class LegalMoves(NamedTuple):
    """What the player to act may do. They may also fold, unless the bring-in is due."""

    player: Player
    # 0 is a check.
    to_call: Money
    # The least and most that they may bet or raise to; None where they may not. At fixed limit,
    # only these two amounts themselves.
    min_to: Money | None
    max_to: Money | None
    # Where not None, they must post this or bet.
    bring_in: Money | None = None


class Betting:
    """The chips in the middle, and the round being played."""

    def __init__(self, hand: Hand, players: list[Player]) -> None:
        self.hand = hand
        self.house = hand.house
        self.players = players
        self._twice_round = players * 2
        self.decisions: list[Decision] = []
        # Everything in the middle, this street's bets included.
        self.pot: Money = 0
        # Players who have not folded, and those of them who have chips to bet.
        self.live = len(players)
        self.active = len(players)
        self.actor: Player | None = None
        # The last player with chips, who has nothing to decide. Some rooms still ask them.
        self._idle: Player | None = None

        self.street = 0
        self.limit: Limit = hand.limit
        self.last_round = False
        # The amount to match; bets and raises made; bets that count toward a fixed-limit cap.
        self.bet: Money = 0
        self.raises = 0
        self.full_bets = 0
        # The smallest full raise; at fixed limit, the size of a bet.
        self.unit: Money = 0
        # A second size on offer, with an open pair.
        self.big_unit: Money = 0
        # The last bet that was a full one, and the last that was not a short all-in.
        self.full_bet: Money = 0
        self.free_bet: Money = 0
        # Added to the pot when sizing a pot-limit bet.
        self.pot_adjustment: Money = 0
        self.bring_in_due = False
        # While the bet is less, no stack and no cap keeps anybody from raising.
        self._all_can_raise_below: Money = 0

    def open(self, street: int, unit: Money, blind: Money = 0) -> None:
        """Start a round in which `blind` is the amount to match. `start_with` gives the turn."""
        self.street = street
        if street and self.hand.later_limit:
            self.limit = self.hand.later_limit
        self.unit = unit
        self.bet = self.full_bet = self.free_bet = blind
        self.full_bets = 1 if blind else 0
        self.raises = self.big_unit = self.pot_adjustment = 0
        self.actor = self._idle = None
        active, shortest = 0, BOTTOMLESS
        for player in self.players:
            player.acted_at = None
            if not (player.folded or player.all_in):
                active += 1
                if player.stack < shortest:
                    shortest = player.stack
        self.active = active
        self._all_can_raise_below = 0 if self.limit == "FL" else shortest

    def start_with(self, index: int) -> None:
        """Give the turn to the first player from `index` on who has something to decide."""
        if self.live > 1:
            for player in self._twice_round[index:]:
                if player.folded or player.all_in:
                    continue
                if player.acted_at is None or player.bet < self.bet:
                    if self.active > 1 or player.bet < self._largest_other_bet(player):
                        self.actor, self._idle = player, None
                    else:
                        self.actor, self._idle = None, player
                    return
        self.actor = self._idle = None

    def close(self) -> None:
        """End the round, and hand back the top of a bet that nobody matched."""
        top, second, bettor = 0, 0, self.players[0]
        for player in self.players:
            bet = player.bet
            if bet:
                player.bet = 0
                if bet > top:
                    top, second, bettor = bet, top, player
                elif bet > second:
                    second = bet
        if top > second:
            bettor.live -= top - second
            self._hand_back(bettor, top - second)
        if not self.street and self.players[0].ante:
            *_, next_most, most = sorted(self.players, key=lambda player: player.ante)
            if unmatched := most.ante - next_most.ante:
                most.ante -= unmatched
                self._hand_back(most, unmatched)

    def options(self) -> LegalMoves | None:
        player = self.actor
        if player is None:
            return None
        least = most = None
        if self._can_raise(player):
            least, most = self._raise_bounds(player)
        due = min(self.hand.stakes.bring_in, player.stack) if self.bring_in_due else None
        return LegalMoves(player, self._to_call(player), least, most, due)

    def act(self, player: Player, event: Event) -> None:
        """Check and play a fold, check, call, bet or raise."""
        if player is not self.actor:
            self._act_out_of_turn(player, event)
            return
        kind, bet, before, stack = event.kind, self.bet, player.bet, player.stack
        pot, raises, live = self.pot, self.raises, self.live
        if before <= bet < self._all_can_raise_below and self.active > 1:
            # Mostly, no stack is short enough to matter.
            to_call = bet - before
            can_raise = player.acted_at is None or not self._closed_to(player)
        else:
            to_call = self._to_call(player) if bet > before else 0
            can_raise = stack > to_call and self._can_raise(player)
        action: Action
        if kind == "fold" and not self.bring_in_due:
            action = "fold"
            self.fold(player)
        elif kind == "raise" or kind == "bet":
            action = "raise" if bet or self.bring_in_due else "bet"
            self._raise(player, event)
            if self.raises == raises:
                action = "call"
        elif self.bring_in_due:
            raise Fault("illegal", f"{player.name} must bring it in")
        elif kind == "check" or (not to_call and not event.amount):
            action = "check"
            if to_call:
                raise Fault("illegal", f"{player.name} checks with {self._spell(to_call)} to call")
        else:
            action = "call"
            self._call(player, event, to_call)
        player.acted_at = self.bet
        self.decisions.append(
            _record(
                Decision,
                (player, event.line, self.street, action, player.bet - before, player.bet,
                 player.all_in, pot, to_call, stack, raises, can_raise, live),
            )
        )  # fmt: skip
        self.start_with(player.index + 1)

    def bring_in(self, player: Player, event: Event) -> None:
        if not self.bring_in_due:
            raise Fault("illegal", f"{player.name} brings it in, but no bring-in is due")
        if player is not self.actor:
            raise self._out_of_turn(player)
        full = self.hand.stakes.bring_in
        due = min(full, player.stack)
        amount = due if event.amount is None else event.amount
        if amount != due and not (event.all_in and amount < due):
            message = f"{player.name} brings it in for {self._spell(amount)}"
            raise Fault("illegal", f"{message}; the bring-in is {self._spell(full)}")
        self._put_in(player, amount, event.all_in)
        player.blind = amount
        # The bring-in has had a turn: merely called, it has no option.
        self.bet = player.acted_at = full
        self.bring_in_due = False
        self.start_with(player.index + 1)

    def fold(self, player: Player) -> None:
        player.folded = True
        player.folded_after = len(self.decisions)
        self.live -= 1
        self.active -= not player.all_in

    def protect(self, player: Player) -> None:
        """Treat a disconnected player as all-in for what they have put in."""
        self.active -= not (player.all_in or player.folded)
        player.all_in = True
        player.stack = 0
        if self.actor:
            self.start_with(self.actor.index)

    def _act_out_of_turn(self, player: Player, event: Event) -> None:
        if player is self._idle and event.kind in ("fold", "check", "call") and not event.amount:
            if event.kind == "fold":
                self.fold(player)
            self._idle = None
        elif event.kind == "fold" and self._may_fold_early(player, event):
            # They never faced a decision, so none is recorded.
            self.fold(player)
            if self.actor:
                self.start_with(self.actor.index)
        else:
            raise self._out_of_turn(player)

    def _may_fold_early(self, player: Player, event: Event) -> bool:
        if player.folded or self.live < 2:
            return False
        if player.all_in:
            absent = all(decision.player is not player for decision in self.decisions)
            return absent and self.house.folds_absent_all_ins
        return event.detail == "early"

    def _out_of_turn(self, player: Player) -> Fault:
        if player.folded:
            return Fault("illegal", f"{player.name} acts after folding")
        if player.all_in:
            return Fault("illegal", f"{player.name} acts when already all-in")
        if self.actor is None:
            return Fault("illegal", f"{player.name} acts after the betting round has ended")
        return Fault("illegal", f"{player.name} acts out of turn; it is {self.actor.name}'s turn")

    def _to_call(self, player: Player) -> Money:
        # A short blind is called in full, unless nobody is left who could match it.
        due = (self.bet if self.active > 1 else self._largest_other_bet(player)) - player.bet
        return due if due < player.stack else player.stack

    def _call(self, player: Player, event: Event, to_call: Money) -> None:
        amount = to_call if event.amount is None else event.amount
        if (
            amount != to_call
            and amount != min(self.bet - player.bet, player.stack)
            and not (event.all_in and amount < to_call)
        ):
            owed = f"it is {self._spell(to_call)} to call" if to_call else "there is no bet"
            raise Fault("illegal", f"{player.name} calls {self._spell(amount)}; {owed}")
        self._put_in(player, amount, event.all_in)

    def _can_raise(self, player: Player) -> bool:
        bet = self.bet
        if player.bet + player.stack <= bet:
            return False
        if (player.acted_at is not None or self.limit == "FL") and self._closed_to(player):
            return False
        for other in self.players:
            if other.bet + other.stack > bet and not other.folded and other is not player:
                return True
        return False

    def _closed_to(self, player: Player) -> str:
        """Why the rules bar this player from raising; empty if they do not."""
        fixed = self.limit == "FL"
        if fixed and self._capped():
            return f"the betting is capped at {self.house.max_bets} bets"
        acted_at = player.acted_at
        if acted_at is None or acted_at < self.free_bet or self.house.short_all_in_reopens:
            return ""
        # Short all-ins add up. At fixed limit, half a bet is enough.
        if (self.bet - acted_at) * (2 if fixed else 1) >= self.unit:
            return ""
        return "a short all-in does not reopen the betting"

    def _capped(self) -> bool:
        cap, lifted = self.house.max_bets, self.house.uncapped_heads_up
        if cap is None or self.full_bets < cap:
            return False
        return not (
            self.live == 2 and (lifted == "always" or (lifted == "river" and self.last_round))
        )

    def _raise_bounds(self, player: Player) -> tuple[Money, Money]:
        everything = player.bet + player.stack
        if self.limit == "FL":
            sizes = self._fixed_sizes()
            least, most = sizes[0], sizes[-1] if self.big_unit else sizes[0]
        else:
            least = self.bet + self.unit
            if self.house.raise_over_last_full_bet or not self._has_bet():
                least = max(self.full_bet + self.unit, self.bet + self.hand.chip)
            most = everything
            if self.limit == "PL":
                most = max(least, 2 * self.bet - player.bet + self.pot + self.pot_adjustment)
        return min(least, everything), min(most, everything)

    def _fixed_sizes(self) -> list[Money]:
        """Each amount that a fixed-limit raise may go to."""
        units = (self.unit, self.big_unit) if self.big_unit else (self.unit,)
        all_ins = self.bet - self.free_bet
        if not all_ins or not self._has_bet():
            return [self.full_bet + unit for unit in units]
        return [
            {
                "half_bet": self.full_bet + unit,
                "whole_bet": self.bet + unit,
                "rounds_up": self.free_bet + ((2 * all_ins + unit) // (2 * unit) + 1) * unit,
                "next_multiple": self.free_bet + (all_ins // unit + 1) * unit,
            }[style]
            for unit in units
            for style in self.house.short_raise
        ]

    def _has_bet(self) -> bool:
        """False while only a bring-in stands, which is completed and not raised."""
        return bool(self.raises or self.full_bets)

    def _raise(self, player: Player, event: Event) -> None:
        everything = player.bet + player.stack
        least, most = self._raise_bounds(player)
        to = event.amount
        if to is None:
            if event.all_in and everything < BOTTOMLESS // 2:
                to = everything
            elif self.limit == "FL":
                to = least
            else:
                raise Fault("illegal", f"{player.name} bets, but no amount is given")
        all_in = to == everything or event.all_in
        if to <= self.bet:
            if not all_in or to <= player.bet:
                raise self._wrong_size(player, to, f"the minimum is {self._spell(least)}")
            # All that they have is no more than a call.
            self._put_in(player, to - player.bet, True)
            return
        if reason := self._closed_to(player):
            raise self._wrong_size(player, to, reason)
        if self.active < 2 and not self.house.raise_over_all_ins:
            raise self._wrong_size(player, to, "everyone else is all-in")
        if to > everything:
            raise self._wrong_size(player, to, f"they have only {self._spell(everything)}")
        if self.limit == "FL":
            sizes = self._fixed_sizes()
            if to not in sizes and not (to < max(sizes) and (all_in or self._covers(player, to))):
                raise self._wrong_size(player, to, f"the limit is {self._spell(sizes[0])}")
            if self.big_unit and to - self.bet > self.unit:
                self.unit, self.big_unit = self.big_unit, 0
        elif to > most:
            raise self._wrong_size(player, to, f"the pot limit is {self._spell(most)}")
        elif to < least and not all_in and not self._covers(player, to):
            raise self._wrong_size(player, to, f"the minimum is {self._spell(least)}")
        self._put_in(player, to - player.bet, event.all_in)
        self._move_bet(to, all_in)

    def _move_bet(self, to: Money, all_in: bool) -> None:
        if self.limit == "FL":
            if 2 * (to - self.full_bet) >= self.unit:
                self.full_bet = to
                self.full_bets += 1
        elif to - self.bet >= self.unit or not all_in:
            self.unit = max(self.unit, to - self.bet)
            self.full_bet = to
        if not all_in:
            self.free_bet = to
        self.bet = to
        self.raises += 1
        self.bring_in_due = False

    def _covers(self, player: Player, to: Money) -> bool:
        """A bet that puts every opponent all-in need be no bigger."""
        return all(
            other.folded or other is player or other.bet + other.stack <= to
            for other in self.players
        )

    def _largest_other_bet(self, player: Player) -> Money:
        return max(other.bet for other in self.players if other is not player and not other.folded)

    def _put_in(self, player: Player, amount: Money, called_all_in: bool) -> None:
        pay(self.hand, player, amount, called_all_in)
        player.bet += amount
        player.live += amount
        self.pot += amount
        self.active -= player.all_in

    def _hand_back(self, player: Player, amount: Money) -> None:
        player.returned += amount
        player.stack += amount
        self.pot -= amount

    def _wrong_size(self, player: Player, to: Money, reason: str) -> Fault:
        verb = "raises to" if self.bet else "bets"
        return Fault("illegal", f"{player.name} {verb} {self._spell(to)}; {reason}")

    def _spell(self, amount: Money) -> str:
        return spell(amount, self.hand.currency)
