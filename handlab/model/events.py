"""What happens in a hand, in words that mean the same for every room."""

from dataclasses import dataclass
from typing import Literal

from handlab.model.cards import Cards
from handlab.model.money import Money

Kind = Literal[
    # Forced money. `amount` is the live part, `dead` the rest, `detail` a `Post`.
    "post",
    # Money that the house adds to the pot: `amount`.
    "drop",
    # The next street begins; `cards` are the first board's new cards (or the kill card, or a
    # shared stud card). The first street needs none; each later one does, draws included.
    "street",
    # New `cards` for further board number `board` (1 is the second). A second run lists only
    # the cards that it does not share. With `board` 0: Courchevel's card before the betting.
    "board",
    # New cards for a player: `cards` face down and `up` face up. Unseen deals may be left out.
    "deal",
    # Throws `cards` ("??" where unseen; none is standing pat). A `deal` may name the new ones.
    "draw",
    # Throws `cards` and gets none back, as in pineapple.
    "discard",
    # Roll your own: turns `cards` face up.
    "expose",
    # Low hole card wild: pays the dead `amount` to get the last card face up.
    "buy_up",
    # Points games: takes the card in `up`, or takes none.
    "hit",
    "pass",
    # Stud's forced opening `amount`. A completion is a `bet` or `raise` to the small bet.
    "bring_in",
    # `detail` is "early" where the file shows that the player left before their turn, and
    # "bust" where the card just taken put them over the top.
    "fold",
    "check",
    # `amount` is the chips added. With None, the replay works it out (nothing due is a check).
    "call",
    # `amount` is the player's total for the street. None means the fixed-limit size, or with
    # `all_in` the whole stack. The replay tells a bet from a raise itself.
    "bet",
    "raise",
    # All-in protection: a disconnected player stays in for what they have put in so far.
    "protect",
    # `cards` are some or all of the player's own, up cards included.
    "show",
    # Gives up the pot at the showdown; `cards` if the file tells them.
    "muck",
    # The file tells `cards` that the player did not table. It changes nothing but what is known.
    "reveal",
    # `detail` is "low", "high" or "both".
    "declare",
    # The room's claims: an uncalled `amount` goes back; `amount` is won, after rake.
    "return",
    "award",
    # Sells the hand for `amount`, after the fee in `dead`. The house keeps whatever it wins.
    "cash_out",
    # A signed side bet on the result; the pot is paid as usual. `detail` is "cash_out" for an EV
    # cash-out, "side_bet" for one between players, and otherwise empty.
    "insurance",
    # A signed change to the stack that is no poker result, such as a time bank card.
    "promotion",
    # Cash in the tournament's currency: won for a knockout; paid for a re-buy or add-on.
    "bounty",
    "rebuy",
]

Post = Literal[
    "ante",
    # One player antes for the table, as with a big-blind ante. It sets no side-pot level.
    "table_ante",
    "small_blind",
    # Of several, the first after the small blind is the blind and the rest are newcomers' posts.
    "big_blind",
    "button_blind",
    # `amount` is what this post adds, not the total that it reaches.
    "straddle",
    # A newcomer's or a missed blind, live, dead or both. It does not move the first turn.
    "extra",
    # A bomb pot's forced amount, in `dead`. It counts as an ante, and the first street has no
    # betting.
    "bomb",
]


@dataclass(slots=True)
class Event:
    """One thing that happened. `Kind` says which fields each kind uses."""

    kind: Kind
    line: int
    player: str = ""
    amount: Money | None = None
    # The file says that this puts the player all-in. The replay checks it, and does not need it.
    all_in: bool = False
    cards: Cards = ()
    up: Cards = ()
    dead: Money = 0
    detail: str = ""
    board: int = 0
    # The file does not print this; it follows from what the file does print.
    derived: bool = False
