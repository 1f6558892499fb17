"""PokerNow games in which a test says only who wins how much from whom."""

from decimal import Decimal

from tests.rooms.profiles.pokernow import log

_BOARD = ["Flop:  [2♣, 7♦, 10♥]", "Turn: 2♣, 7♦, 10♥ [J♠]", "River: 2♣, 7♦, 10♥, J♠ [3♥]"]


class Night:
    """Each hand is a bomb pot between those named, so that no blind disturbs the sums."""

    def __init__(self, day="2024-03-09", ids=None, **stacks):
        self.day, self.ids = day, ids or {}
        self.stacks = {name: Decimal(str(stack)) for name, stack in stacks.items()}
        self.entries = ["The game's big blind was changed from 1 to 2."]
        self.hands = 0

    def who(self, name):
        return f'"{name} @ {self.ids.get(name, name.lower() + "1")}"'

    def blinds(self, big):
        self.entries.append(f"The game's big blind was changed from 1 to {big}.")
        return self

    def pot(self, winner, **losses):
        """Everyone named puts in the same amount; a smaller one must be a whole stack."""
        put_in = {name: Decimal(str(loss)) for name, loss in losses.items()}
        put_in[winner] = max(put_in.values())
        seated = [name for name in self.stacks if name in put_in]
        self.hands += 1
        id = f"n{self.day.replace('-', '')}h{self.hands}"
        seats = (f"#{n} {self.who(p)} ({self.stacks[p]})" for n, p in enumerate(seated, 1))
        dealer = f"(dealer: {self.who(seated[-1])})"
        self.entries += [
            f"-- starting hand #{self.hands} (id: {id})  No Limit Texas Hold'em {dealer} --",
            f"Player stacks: {' | '.join(seats)}",
            *(f"{self.who(name)} calls {put_in[name]} (bomb pot bet)" for name in seated),
        ]
        with_chips = [name for name in seated if self.stacks[name] > put_in[name]]
        for street in _BOARD:
            checks = [f"{self.who(name)} checks" for name in with_chips]
            self.entries += [street, *(checks if len(checks) > 1 else [])]
        pot = sum(put_in.values())
        self.entries += [
            f"{self.who(winner)} collected {pot} from pot",
            f"-- ending hand #{self.hands} --",
        ]
        for name, amount in put_in.items():
            self.stacks[name] -= amount
        self.stacks[winner] += pot
        return self

    def log(self):
        return log(self.entries).replace("2024-03-09", self.day)

    def save(self, folder, game=None):
        path = folder / f"poker_now_log_{game or 'pgl' + self.day}.csv"
        path.write_text(self.log(), encoding="utf-8")
        return path
