"""From PHH's arrays of antes and blinds to the posts that they stand for."""

from handlab.model.events import Event, Post
from handlab.model.hand import Hand
from handlab.model.money import LARGEST, Money


class ForcedBets:
    """Adds the posts to a hand whose seats are in PHH's order, and fills in its stakes.

    The arrays give what is due. A player with less posts what they have, the ante first.
    """

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.left = [LARGEST if seat.stack is None else seat.stack for seat in hand.seats]

    def antes(self, due: list[Money], trimmed: bool, line: int) -> None:
        """Untrimmed antes are dead money, all of which even a player short of the ante can win."""
        due = self._by_player(due)
        in_full = [ante for ante, left in zip(due, self.left, strict=True) if ante < left]
        common = min(in_full) if in_full and all(due) else min(due)
        self.hand.stakes.ante = common
        if not trimmed and min(self.left) < common:
            common = 0
        for index, ante in enumerate(due):
            self._post(index, "ante", min(ante, common), line)
            self._post(index, "table_ante", ante - common, line)

    def blinds(self, due: list[Money], min_bet: Money, line: int, short_are_dead: bool) -> None:
        """A negative entry is a newcomer's post. `short_are_dead` applies below a big blind."""
        due, stakes = self._by_player(due), self.hand.stakes
        posters = [index for index, amount in enumerate(due) if amount > 0]
        small, big = self._blind_posters(due, posters)
        if big is not None:
            stakes.big_blind = max(due[big], min_bet if due[big] >= self.left[big] else 0)
        if small is not None:
            stakes.small_blind = due[small]
            stakes.big_blind = max(stakes.big_blind, due[small])
            self._post(small, "small_blind", due[small], line)
        if big is not None:
            on_button = small is None and big == len(due) - 1
            self._post(big, "button_blind" if on_button else "big_blind", due[big], line)
        largest = stakes.big_blind
        for index, amount in enumerate(due):
            if index not in (small, big):
                dead = short_are_dead and -stakes.big_blind < amount < 0
                role: Post = "straddle" if amount >= largest else "extra"
                self._post(index, role, abs(amount), line, dead)
                largest = max(largest, amount)

    def _blind_posters(self, due: list[Money], posters: list[int]) -> tuple[int | None, int | None]:
        if posters[:2] != [0, 1]:
            return None, posters[0] if posters else None
        small, big = (1, 0) if len(due) == 2 else (0, 1)
        if due[small] <= due[big] or due[big] >= self.left[big]:
            return small, big
        return (big, small) if len(due) == 2 else (None, small)

    def _by_player(self, due: list[Money]) -> list[Money]:
        # Heads-up the first entry is the button's, who is the second player.
        return due[::-1] if len(due) == 2 else due

    def _post(self, index: int, role: Post, due: Money, line: int, dead: bool = False) -> None:
        if (amount := min(due, self.left[index])) > 0:
            self.left[index] -= amount
            post = Event("post", line, self.hand.seats[index].name, amount, detail=role)
            if dead:
                post.amount, post.dead = 0, amount
            self.hand.events.append(post)
