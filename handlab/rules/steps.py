"""A hand step by step, for those who show it or write it out."""

from dataclasses import dataclass, replace

from handlab.model.cards import Cards
from handlab.model.events import Event
from handlab.model.money import Money
from handlab.model.problem import Fault
from handlab.rules.outcome import BOTTOMLESS, Outcome, Player
from handlab.rules.table import Table


@dataclass(frozen=True, slots=True)
class Place:
    """One player after a step."""

    name: str
    # The whole stack, also at a cap table. None where it is not known.
    stack: Money | None
    # In front of them on this street.
    bet: Money
    folded: bool
    all_in: bool
    # As far as the file has told them by this step.
    down: Cards
    up: Cards
    # In a points game, folded by going over the top.
    bust: bool


@dataclass(frozen=True, slots=True)
class Step:
    """An event, and the table after it.

    Calls, bets and raises have their true kind, amount and `all_in`. Returns and awards are the
    replay's own, one to a player, so that they mean the same whatever the room printed.
    """

    event: Event
    street: int
    street_name: str
    # Chips that this step put into the pot, and what the player had to call before it.
    added: Money
    to_call: Money
    # Bets on this street included.
    pot: Money
    # From the dealer's left.
    places: tuple[Place, ...]
    # Each in full, shared cards included.
    boards: tuple[Cards, ...]
    kill_cards: Cards


def steps(outcome: Outcome) -> list[Step]:
    """Every step of a counted hand; of any other, those up to its fault."""
    walk = None
    try:
        if outcome.hand.game and outcome.verdict != "unsupported":
            walk = _Walk(outcome)
            walk.run()
    except Fault:
        # The outcome already holds this fault.
        pass
    return walk.steps if walk else []


class _Walk:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.table = Table(outcome.hand)
        self.steps: list[Step] = []
        # What has moved outside the table's own count, and the returns already shown.
        self.paid = dict.fromkeys(self.table.players, 0)
        self.returned = dict.fromkeys(self.table.players, 0)
        self.awarded = 0

    def run(self) -> None:
        table, events = self.table, self.outcome.hand.events
        after_the_pot = []
        for event in events:
            if event.kind in ("return", "award", "cash_out", "insurance", "promotion", "bounty"):
                after_the_pot.append(event)
                continue
            if event.kind == "street" or (
                event.kind in ("show", "muck") and self._betting_is_over()
            ):
                self._return_uncalled(event.line)
            self._play(event)
        if not self.outcome.counted:
            return
        self._return_uncalled(events[-1].line)
        table.finish()
        self._pay(after_the_pot)

    def _betting_is_over(self) -> bool:
        # Asking for the options would open a round whose cards may still be on their way.
        return bool(self.table.betting.decisions) and self.table.betting.actor is None

    def _play(self, event: Event) -> None:
        table = self.table
        pot, made = table.betting.pot, len(table.betting.decisions)
        table.apply(event)
        added, to_call = table.betting.pot - pot, 0
        player = table.by_name.get(event.player)
        if len(table.betting.decisions) > made:
            decision = table.betting.decisions[-1]
            amounts = {"call": decision.amount, "bet": decision.to, "raise": decision.to}
            event = replace(event, kind=decision.action, amount=amounts.get(decision.action))
            to_call = decision.to_call
        elif event.kind in ("bring_in", "buy_up"):
            event = replace(event, amount=added)
        elif event.kind == "call":
            event = replace(event, kind="check", amount=None)
        if player and added > 0:
            event = replace(event, all_in=player.all_in)
        self._add(event, max(added, 0), to_call)

    def _return_uncalled(self, line: int) -> None:
        table = self.table
        if table.exchanges.waiting or table.options():
            return
        table.betting.close()
        for player in table.players:
            if amount := player.returned - self.returned[player]:
                self.returned[player] = player.returned
                printed = self._printed("return", player)
                event = Event("return", printed or line, player.name, amount, derived=not printed)
                self._add(event)

    def _pay(self, events: list[Event]) -> None:
        line = self.outcome.hand.events[-1].line
        sold = {event.player for event in events if event.kind == "cash_out"}
        for player, result in zip(self.table.players, self.outcome.players, strict=True):
            # The house's stake in a banked game goes in only as it pays.
            self.paid[player] -= result.put_in - player.put_in
            self.awarded -= result.put_in - player.put_in
        for player, result in zip(self.table.players, self.outcome.players, strict=True):
            if result.won:
                printed = self._printed("award", player)
                self.paid[player] += 0 if player.name in sold else result.won
                self.awarded += result.won
                self._add(
                    Event("award", printed or line, player.name, result.won, derived=not printed)
                )
        for event in events:
            if event.kind not in ("return", "award"):
                player_paid = self.table.by_name.get(event.player)
                if player_paid and event.kind != "bounty":
                    self.paid[player_paid] += event.amount or 0
                self._add(event)

    def _printed(self, kind: str, player: Player) -> int:
        """The line at which the file itself has this event; 0 if it does not."""
        events = self.outcome.hand.events
        mine = (e for e in events if e.kind == kind and e.player == player.name and not e.derived)
        return next((event.line for event in mine), 0)

    def _add(self, event: Event, added: Money = 0, to_call: Money = 0) -> None:
        table = self.table
        self.steps.append(
            Step(
                event,
                table.index,
                table.street.name,
                added,
                to_call,
                table.betting.pot - self.awarded,
                tuple(map(self._place, table.players)),
                self._boards(),
                tuple(table.dealing.kill_cards),
            )
        )

    def _boards(self) -> tuple[Cards, ...]:
        first, *others = self.table.dealing.boards
        boards = [tuple(first)]
        for number, own in enumerate(others, 1):
            events = self.outcome.hand.events
            in_all = sum(len(e.cards) for e in events if e.kind == "board" and e.board == number)
            boards.append((*first[: max(0, len(first) - in_all)], *own))
        return tuple(boards)

    def _place(self, player: Player) -> Place:
        start = player.seat.stack
        if start is None:
            known = player.stack < BOTTOMLESS // 2 and not self.outcome.hand.stakes.cap
            stack = player.stack + self.paid[player] if known else None
        else:
            stack = start - player.put_in + self.paid[player]
        return Place(
            player.name, stack, player.bet, player.folded, player.all_in,
            tuple(player.down), tuple(player.up), player in self.table.exchanges.busted,
        )  # fmt: skip
