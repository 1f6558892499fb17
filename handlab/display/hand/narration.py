"""A hand in players' words, for the replayer and the terminal alike."""

from collections.abc import Sequence

from handlab.formats.registry import formats
from handlab.games import hand_names, points, rankings
from handlab.games.catalog import GAMES
from handlab.model.cards import RANKS, UNKNOWN, Card, Cards
from handlab.model.events import Event
from handlab.model.hand import Hand
from handlab.model.money import Money, spell
from handlab.model.tournament import Finish
from handlab.rules.steps import Place, Step
from handlab.text.counts import count, ordinal

# Words, amounts and cards, each of which a page writes in its own way.
Phrase = tuple[str | Money | Cards, ...]

_POSTS = {
    "ante": "antes",
    "table_ante": "antes for the table",
    "small_blind": "posts the small blind",
    "big_blind": "posts the big blind",
    "button_blind": "posts the button blind",
    "straddle": "straddles",
    "extra": "posts",
    "bomb": "posts for the bomb pot",
}
_WITH_AMOUNT = {
    "call": "calls",
    "bet": "bets",
    "raise": "raises to",
    "bring_in": "brings it in for",
    "return": "takes back",
    "buy_up": "pays to take the last card face up:",
}
# Money from outside the pot, by the event's detail or else its kind: when gained, and when paid.
_SIDE_MONEY = {
    "cash_out": (("receives", "from an EV cash-out"), ("pays", "for an EV cash-out")),
    "side_bet": (("wins", "on a side bet"), ("pays", "on a side bet")),
    "insurance": (("receives", "from insurance"), ("pays", "for insurance")),
    "promotion": (("gets", "from the room"), ("pays", "to the room")),
}
_PLAIN = {
    "check": "checks",
    "pass": "passes",
    "protect": "is disconnected, and stays in as if all-in",
}
_LIMITS = {"NL": "No-Limit", "PL": "Pot-Limit", "FL": "Limit"}


def game_name(game: str, limit: str = "") -> str:
    """As in "No-Limit Hold'em". A game that we do not play keeps the name it came with."""
    if game not in GAMES:
        return game
    betting = "" if GAMES[game].family == "house" else _LIMITS.get(limit, "")
    return f"{betting} {GAMES[game].name}".strip()


def room_name(site: str) -> str:
    """As players write it. A site that shares another's format keeps its id."""
    return formats()[site].room if site in formats() else site


def title(hand: Hand) -> str:
    """The game and its stakes."""
    stakes = hand.stakes
    if hand.limit == "FL" and stakes.big_bet:
        sizes = (stakes.small_bet, stakes.big_bet)
    else:
        sizes = (stakes.small_blind, stakes.big_blind)
    name = game_name(hand.game, hand.limit)
    blinds = "/".join(spell(size, hand.currency) for size in sizes if size)
    ante = f"ante {spell(stakes.ante, hand.currency)}" if stakes.ante else ""
    return ", ".join(filter(None, (name, blinds, ante))) or "Hand"


def tell(hand: Hand, step: Step, *, private: bool = True) -> Phrase:
    """What happened, without the player's name. Only if `private` are unshown cards named."""
    event = step.event
    all_in = ("and is all-in",) if event.all_in else ()
    place = next((each for each in step.places if each.name == event.player), None)
    bust = place is not None and place.bust
    unshown = thrown(event) if private else ()
    match event.kind:
        case "post":
            return (_POSTS[event.detail], step.added, *all_in)
        case "drop":
            return ("The house adds", event.amount or 0)
        case "street":
            return (step.street_name.capitalize(), event.cards)
        case "board":
            return (f"Board {event.board + 1}", event.cards)
        case "deal":
            showing = ("showing", event.up) if event.up else ()
            return ("is dealt", event.cards if private else (), *showing)
        case "draw":
            return (f"draws {len(event.cards)}", *unshown) if event.cards else ("stands pat",)
        case "discard":
            return (f"discards {count(len(event.cards), 'card')}", *unshown)
        case "expose":
            return ("turns up", event.cards)
        case "hit":
            return ("takes", event.up, "and is bust" if bust else "")
        case "fold":
            return ("is bust" if bust else "folds",)
        case "declare":
            return (f"declares {event.detail}",)
        case "show":
            held = holding(hand, step, place) if place else ""
            alive = tuple(card for card in event.cards if not killed(card, step))
            dead = tuple(card for card in event.cards if card not in alive)
            lost = ("with", dead, "killed") if dead else ()
            return ("shows", alive, f"({held})" if held else "", *lost)
        case "muck":
            return ("mucks", event.cards)
        case "reveal":
            return ("held", event.cards)
        case "award" | "cash_out" | "insurance" | "promotion" | "bounty" | "rebuy":
            return _payment(hand, event)
    if event.kind in _PLAIN:
        return (_PLAIN[event.kind],)
    return (_WITH_AMOUNT[_as_played(hand, event)], event.amount or 0, *all_in)


def thrown(event: Event) -> Phrase:
    """The end of the sentence on a draw or discard, where the file names any of the cards."""
    if event.kind not in ("draw", "discard") or set(event.cards) <= {UNKNOWN}:
        return ()
    return ("throwing", event.cards) if event.kind == "draw" else (event.cards,)


def label(hand: Hand, event: Event) -> tuple[str, Phrase] | None:
    """For the player's name plate: the kind of thing that they did, and a word or two for it."""
    kind = _as_played(hand, event)
    if kind == "award" and _cashed_out(hand, event.player):
        kind = "cash_out"
    if "cash_out" in (kind, event.detail):
        return "cash-out", ("Cashed out",)
    if kind == "award":
        return kind, ("Wins", event.amount or 0)
    if kind == "draw":
        return kind, (f"Drew {len(event.cards)}" if event.cards else "Pat",)
    if kind == "declare":
        return kind, (event.detail.capitalize(),)
    if kind in ("check", "call", "bet", "raise", "pass", "muck", "bring_in"):
        return kind, (kind.replace("_", "-").capitalize(),)
    return None


def tell_finish(hand: Hand, finish: Finish) -> Phrase:
    """How a player's tournament ended, without their name."""
    place = f"finishes {ordinal(finish.place)}" if finish.place else "is out of the tournament"
    return (place, f"for {_cash(hand, finish.prize)}" if finish.prize else "")


def killed(card: Card, step: Step) -> bool:
    """Whether a kill card has put its rank out of play."""
    return card != UNKNOWN and any(card[0] == each[0] for each in step.kill_cards)


def _payment(hand: Hand, event: Event) -> Phrase:
    amount = event.amount or 0
    match event.kind:
        case "award" if _cashed_out(hand, event.player):
            return ("would have won", amount, "but cashed out, so the house keeps it")
        case "award":
            return ("wins", amount)
        case "cash_out":
            return ("cashes out for", amount, *(("after a fee of", event.dead) * bool(event.dead)))
        case "bounty" | "rebuy":
            what = "wins a bounty" if event.kind == "bounty" else "buys more chips"
            return (what, f"({_cash(hand, amount)})" if amount else "")
    gained, paid = _SIDE_MONEY[event.detail or event.kind]
    verb, what_for = paid if amount < 0 else gained
    return (verb, abs(amount), what_for)


def _cashed_out(hand: Hand, player: str) -> bool:
    return any(event.kind == "cash_out" and event.player == player for event in hand.events)


def _as_played(hand: Hand, event: Event) -> str:
    """The replay takes the first bet against the house as a call, since the choice is to fold."""
    return "bet" if event.kind == "call" and GAMES[hand.game].family == "house" else event.kind


def _cash(hand: Hand, amount: Money) -> str:
    """A tournament's prizes and bounties are money, where every other amount is in chips."""
    return spell(amount, (hand.tournament.currency if hand.tournament else hand.currency) or "")


def as_text(phrase: Phrase, currency: str) -> str:
    def written(part: str | Money | Cards) -> str:
        if isinstance(part, tuple):
            return f"[{' '.join(part)}]" if part else ""
        return part if isinstance(part, str) else spell(part, currency)

    return " ".join(filter(None, map(written, phrase)))


def as_held(game: str, cards: Sequence[Card]) -> list[Card]:
    """Highest first, as players sort them. Where some lie face up, the order of the deal stays."""
    if GAMES[game].family in ("stud", "points"):
        return list(cards)
    return sorted(cards, key=lambda card: -RANKS.find(card[0]))


def totals(cards: Sequence[Card]) -> str:
    """What cards add up to in a points game: "6½/16½"."""
    return "/".join(f"{total // 2 or ''}{'½' * (total % 2)}" for total in points.totals(cards))


def holding(hand: Hand, step: Step, place: Place) -> str:
    """What the player's cards make; empty where that is unknown, or differs from board to board."""
    game = GAMES[hand.game]
    cards, board = place.down + place.up, step.boards[0] if step.boards else ()
    if UNKNOWN in cards + board + step.kill_cards or len(step.boards) > 1:
        return ""
    if game.targets:
        return totals(cards)
    if step.street < len(game.streets) - 1:
        return ""
    down = tuple(card for card in place.down if not killed(card, step))
    if not hand.house.kill_in_hands_only:
        board = tuple(card for card in board if not killed(card, step))
    if step.kill_cards and len(down + board) < 5:
        return ""
    trips = hand.house.trips_beat_straight
    return "; ".join(
        hand_names.describe(side, strength, trips)
        for side in game.sides
        if (strength := rankings.strength(game, side, down, place.up, board, trips)) is not None
    )
