"""Hold'em Bonus: one player against the house, which sits on the button and decides nothing."""

from fractions import Fraction

from handlab.games import rankings
from handlab.model.cards import UNKNOWN, Card
from handlab.model.events import Event
from handlab.model.money import Money
from handlab.model.problem import Fault
from handlab.rules.betting import Betting, LegalMoves
from handlab.rules.outcome import Action, Decision, Player, Pot

_RIVER = 3


class BonusBetting(Betting):
    """The player bets twice the ante or folds, then may bet one ante on the flop and the turn."""

    def start_with(self, index: int) -> None:
        player = self.players[0]
        if not self.street and (player.dead != self.hand.stakes.ante or self.pot != player.dead):
            raise Fault("illegal", f"only {player.name} posts, and exactly the ante")
        # A player who is all-in on the ante cannot pay to see the flop, and must still fold.
        waiting = self.street < _RIVER and not player.folded and (not self.street or player.stack)
        self.actor = player if waiting else None

    def close(self) -> None:
        self.players[0].bet = 0

    def options(self) -> LegalMoves | None:
        player = self.actor
        if player is None:
            return None
        size = self._size() if self._size() <= player.stack else None
        # Before the flop there is no check: `to_call` is the bet that must be made.
        return LegalMoves(player, 0 if self.street else self._size(), size, size)

    def act(self, player: Player, event: Event) -> None:
        if player is not self.actor:
            raise self._out_of_turn(player)
        pot, stack, size = self.pot, player.stack, self._size()
        action: Action
        if event.kind == "fold" and not self.street:
            action = "fold"
            self.fold(player)
        elif event.kind in ("bet", "raise") or (event.kind == "call" and not self.street):
            action = "bet" if self.street else "call"
            if event.amount not in (None, size):
                raise self._wrong_size(player, event.amount or 0, f"the bet is {self._spell(size)}")
            self._put_in(player, size, event.all_in)
        elif self.street and event.kind != "fold" and not event.amount:
            action = "check"
        else:
            choice = "check" if self.street else "fold"
            raise Fault("illegal", f"{player.name} must bet {self._spell(size)} or {choice}")
        self.decisions.append(
            Decision(
                player, event.line, self.street, action, player.bet, player.bet, player.all_in,
                pot, 0 if self.street else size, stack, 0, bool(self.street) and stack >= size, 2,
            )
        )  # fmt: skip
        self.actor = None

    def _size(self) -> Money:
        return self.hand.stakes.ante * (1 if self.street else 2)


def bonus_pot(players: list[Player], board: list[Card], events: list[Event]) -> Pot:
    """The player's bets, with what the house adds to them if it loses."""
    player, house = players
    if player.folded:
        return Pot(player.put_in, [house], shares={house: Fraction(1)})
    if player.mucked:
        return Pot(player.put_in, players, shares={house: Fraction(1)})
    if UNKNOWN in player.down + house.down + board:
        # With cards unseen, any payout that the game can make is taken as it is written.
        paid = sum(e.amount or 0 for e in events if e.kind == "award" and e.player == player.name)
        if paid - player.put_in in (player.live, player.put_in):
            house.live = paid - player.put_in
        return Pot(player.put_in + house.live, players)
    mine, theirs = (rankings.high(each.down + board) for each in players)
    if mine > theirs:
        house.live = player.live + (player.dead if rankings.is_straight_or_better(mine) else 0)
    winner = house if theirs > mine else player
    return Pot(player.put_in + house.live, players, shares={winner: Fraction(1)})
