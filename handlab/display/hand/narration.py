"""A hand in players' words, for the replayer and the terminal alike."""

from collections.abc import Sequence

from handlab.formats.registry import formats
from handlab.games import hand_names, points, rankings
from handlab.games.catalog import GAMES
from handlab.model.cards import RANKS, UNKNOWN, Card, Cards
from handlab.model.hand import Hand
from handlab.model.money import Money, spell
from handlab.rules.steps import Place, Step
from handlab.text.counts import count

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
    "award": "wins",
    "return": "takes back",
    "cash_out": "cashes out for",
    "insurance": "settles a side bet:",
    "promotion": "gets from the room",
    "buy_up": "pays to take the last card face up:",
}
_PLAIN = {
    "fold": "folds",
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
    known = private and any(card != UNKNOWN for card in event.cards)
    unshown = (event.cards,) if known else ()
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
            throwing = ("throwing", *unshown) if unshown else ()
            return (f"draws {len(event.cards)}", *throwing) if event.cards else ("stands pat",)
        case "discard":
            return ("discards", *(unshown or (count(len(event.cards), "card"),)))
        case "expose":
            return ("turns up", event.cards)
        case "hit":
            return ("takes", event.up)
        case "declare":
            return (f"declares {event.detail}",)
        case "show":
            place = next((each for each in step.places if each.name == event.player), None)
            held = holding(hand, step, place) if place else ""
            return ("shows", event.cards, f"({held})" if held else "")
        case "muck":
            return ("mucks", event.cards)
        case "reveal":
            return ("held", event.cards)
        case "bounty" | "rebuy":
            # These are cash, where every other amount is in the table's chips.
            currency = hand.tournament.currency if hand.tournament else hand.currency
            cash = f"({spell(event.amount, currency or '')})" if event.amount else ""
            return ("wins a bounty" if event.kind == "bounty" else "buys more chips", cash)
    if event.kind in _PLAIN:
        return (_PLAIN[event.kind],)
    return (_WITH_AMOUNT[event.kind], event.amount or 0, *all_in)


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
    """In a points game: "6½/16½"."""
    return "/".join(f"{total // 2 or ''}{'½' * (total % 2)}" for total in points.totals(cards))


def holding(hand: Hand, step: Step, place: Place) -> str:
    """What the player's cards make; empty where that is unknown, or differs from board to board."""
    game = GAMES[hand.game]
    cards, board = place.down + place.up, step.boards[0] if step.boards else ()
    if UNKNOWN in cards + board or len(step.boards) > 1 or step.kill_cards:
        return ""
    if game.targets:
        return totals(cards)
    if step.street < len(game.streets) - 1:
        return ""
    trips = hand.house.trips_beat_straight
    return "; ".join(
        hand_names.describe(side, strength, trips)
        for side in game.sides
        if (strength := rankings.strength(game, side, place.down, place.up, board, trips))
        is not None
    )
