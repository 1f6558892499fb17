"""What a replay finds."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from handlab.model.cards import Card
from handlab.model.hand import Hand, Seat
from handlab.model.money import Money
from handlab.model.problem import COUNTED, Fault, Verdict

Action = Literal["fold", "check", "call", "bet", "raise"]

# Stands for a stack that the file does not give. Any stack over half of it is unknown.
BOTTOMLESS: Money = 2**62


class Player:
    """Someone dealt in: their state during the replay, and their result after it."""

    __slots__ = (
        "acted_at",
        "all_in",
        "ante",
        "bet",
        "blind",
        "cashout",
        "dead",
        "declared",
        "down",
        "folded",
        "folded_after",
        "index",
        "last_street",
        "live",
        "mucked",
        "name",
        "net",
        "position",
        "returned",
        "seat",
        "seats_from_button",
        "showdown",
        "shown",
        "stack",
        "starting_cards",
        "up",
        "won",
    )

    def __init__(self, seat: Seat, index: int, stack: Money, down: list[Card]) -> None:
        self.seat = seat
        self.name = seat.name
        # 0 is on the dealer's left.
        self.index = index
        # "BTN", "SB" and so on, and 0 on the button. None in games without a button.
        self.position: str | None = None
        self.seats_from_button: int | None = None
        # What can still be bet: at a cap table, only up to the cap.
        self.stack = stack
        # Put in on this street; on all streets, less what came back; as ante; as dead money.
        self.bet: Money = 0
        self.live: Money = 0
        self.ante: Money = 0
        self.dead: Money = 0
        self.returned: Money = 0
        # The live part of any blind, straddle or bring-in.
        self.blind: Money = 0
        # The bet that stood after their last action on this street; None before it.
        self.acted_at: Money | None = None
        self.folded = False
        # Once they have folded: how many decisions had been made by then.
        self.folded_after = 0
        self.all_in = False
        # The index of the last street that they were dealt into.
        self.last_street = 0
        # In the order dealt, with "??" where unseen.
        self.down = down
        self.up: list[Card] = []
        # In games where cards are thrown away, the hand before the first of them; else None.
        self.starting_cards: list[Card] | None = None
        self.shown = False
        self.mucked = False
        self.declared = ""
        self.showdown = False
        # Their share of the pots after rake, even if a cash-out left it with the house.
        self.won: Money = 0
        # The signed amount by which cashing out or insurance changed the result.
        self.cashout: Money = 0
        # None only where the file names no winner and hides the cards that would.
        self.net: Money | None = None

    @property
    def put_in(self) -> Money:
        return self.live + self.ante + self.dead


class Decision(NamedTuple):
    """A choice that a player really had, and what they faced. Posts are not decisions."""

    player: Player
    line: int
    # 0 is the first betting round.
    street: int
    # Over a blind it is a raise. Completing a bring-in is a raise too.
    action: Action
    # Chips added, and the player's total for the street afterwards.
    amount: Money
    to: Money
    all_in: bool
    # All that follows is as it stood before the action. `pot` includes this street's bets.
    pot: Money
    to_call: Money
    stack: Money
    # Bets and raises so far on this street, short all-ins included and forced bets not.
    raises: int
    can_raise: bool
    # Players who have not folded, this one included.
    players: int


@dataclass(slots=True)
class Pot:
    """The main pot or a side pot."""

    # Before rake and fees.
    amount: Money
    # Those who can win it, in order from the dealer's left.
    contenders: list[Player]
    # Its part of rake and fees, in proportion to its size.
    fees: Money = 0
    # Each winner's part. Empty where the cards that decide it are not known.
    shares: dict[Player, Fraction] = field(default_factory=dict)


@dataclass(slots=True)
class Outcome:
    """The verdict on a hand. The rest is filled in only if the hand is `counted`."""

    hand: Hand
    verdict: Verdict
    # The reason for any verdict but `verified`.
    fault: Fault | None = None
    # In order from the dealer's left.
    players: list[Player] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    pots: list[Pot] = field(default_factory=list)
    # Each board in full, shared cards included. There is always one, though it may be empty.
    boards: list[list[Card]] = field(default_factory=list)
    kill_cards: list[Card] = field(default_factory=list)
    # The index of the last street dealt.
    last_street: int = 0
    bomb_pot: bool = False
    # The gross pot, uncalled bets aside, and what the house took from it and added to it.
    pot: Money = 0
    rake: Money = 0
    fees: Money = 0
    house_money: Money = 0
    # What the file left out and the replay worked out: "uncalled bet", "rake", "awards", and
    # "odd chip" where the room gave one to another player than we would. Then `Hand.derived`,
    # and the kind of each event that the reader supplied.
    derived: list[str] = field(default_factory=list)

    @property
    def counted(self) -> bool:
        return self.verdict in COUNTED
