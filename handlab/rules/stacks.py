"""The players' stacks: who is dealt in with how much, and taking chips from them."""

from bisect import bisect_right

from handlab.games.game import Game
from handlab.model.hand import Hand
from handlab.model.money import Money, spell
from handlab.model.problem import Fault
from handlab.rules.outcome import BOTTOMLESS, Player


def seat_players(hand: Hand, game: Game) -> list[Player]:
    """Those dealt in, clockwise from the dealer's left."""
    seats = [seat for seat in hand.seats if seat.dealt_in]
    count = len(seats)
    if not 2 <= count <= game.max_players:
        raise Fault("illegal", f"{game.name} takes 2 to {game.max_players} players, not {count}")
    by_number = {seat.number: seat for seat in seats}
    if len(by_number) < count:
        raise Fault("illegal", "two players have the same seat")
    numbers = sorted(by_number)
    if hand.button is not None:
        first = bisect_right(numbers, hand.button)
        numbers = numbers[first:] + numbers[:first]
    most = hand.stakes.cap or BOTTOMLESS
    players = []
    for index, number in enumerate(numbers):
        seat = by_number[number]
        stack = most if seat.stack is None or seat.stack > most else seat.stack
        if stack <= 0:
            raise Fault("illegal", f"{seat.name} is dealt in with no chips")
        players.append(Player(seat, index, stack, []))
    return players


def pay(hand: Hand, player: Player, amount: Money, called_all_in: bool) -> None:
    """Take `amount` from the stack. An unknown stack ends where the file says all-in."""
    left = player.stack - amount
    if left < 0:
        had, wanted = spell(player.stack, hand.currency), spell(amount, hand.currency)
        raise Fault("illegal", f"{player.name} puts in {wanted} with only {had} left")
    if called_all_in and left:
        if left < BOTTOMLESS // 2 and player.seat.stack is not None:
            behind = spell(left, hand.currency)
            raise Fault("illegal", f"{player.name} is called all-in with {behind} left")
        left = 0
    player.stack = left
    if not left:
        player.all_in = True
