"""What a player holds on a board, and what kind of flop it is, in players' words.

For flop games with a board of three cards or more. In hi-lo games the words describe the high hand.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from handlab.games import rankings
from handlab.games.catalog import GAMES
from handlab.games.game import Game
from handlab.games.hand_names import CATEGORIES
from handlab.games.rankings import ALL_RANKS, CATEGORY_SHIFT, MADE_SHIFT, straight_top
from handlab.model.cards import RANKS, SUITS, UNKNOWN, Card

MADE_HANDS = {
    "straight flush": "Five cards of one suit in a row.",
    "quads": "Four of a kind.",
    "full house": "Three of one rank and two of another.",
    "flush": "Five cards of one suit.",
    "straight": "Five ranks in a row.",
    "set": "Three of a kind, made with a pocket pair and one card of the board.",
    "trips": "Three of a kind, made with one hole card and a pair on the board.",
    "two pair": "Two pairs, each made with a hole card. A pair on the board does not count.",
    "overpair": "A pocket pair above every card of the board.",
    "top pair": "A hole card pairs the highest card of the board.",
    "second pair": "A hole card pairs the second-highest rank of the board.",
    "weak pair": "A hole card pairs the third-highest rank of the board, or a lower one.",
    "underpair": "A pocket pair below the highest card of the board.",
    "no pair": "The hole cards add nothing but kickers to the board.",
}
DRAWS = {
    "flush draw": "One card short of a flush, using a hole card.",
    "nut flush draw": "A flush draw with the highest card of the suit that is not on the board.",
    "open-ended draw": "Either of two ranks makes a straight. Double gutshots count.",
    "gutshot": "Only one rank makes a straight.",
    "wrap": "In Omaha, any of three or more ranks makes a straight.",
    "backdoor flush draw": "On the flop, a flush that needs both the turn and the river.",
    "backdoor straight draw": "On the flop, a straight that needs both the turn and the river.",
    "backdoor": "On the flop, a flush or straight that needs both the turn and the river.",
    "overcards": "No pair yet, and two hole cards above every card of the board.",
}
HOLDINGS = {
    **MADE_HANDS,
    **DRAWS,
    "nuts": "No opponent can hold a better high hand on this board.",
    "top pair top kicker": "Top pair with the best other card that there can be.",
    "aces up": "Two pair, of which the higher is aces.",
    "wheel": "The lowest straight, ace to five.",
    "broadway": "The highest straight, ten to ace.",
    "playing the board": "The five cards of the board are the player's best hand.",
}
# Few enough classes to compare ranges by, the weakest first.
STRENGTHS = {
    "air": "No pair and no flush or straight draw, or playing the board.",
    "draw": "No pair, with a flush draw or any straight draw.",
    "marginal": "Second pair, a weak pair or an underpair.",
    "good": "Top pair or an overpair.",
    "strong": "Two pair, trips or a set.",
    "monster": "A straight or better.",
}
STARTING_STRENGTHS = {
    "offsuit": "Before the flop, two suits and a card below ten.",
    "suited": "Before the flop, one suit and a card below ten.",
    "broadway": "Before the flop, two ranks from ten up, but not AK.",
    "pair": "Before the flop, 22 to JJ.",
    "premium": "Before the flop, QQ or better, and AK.",
}
STRENGTH_OF = {
    **dict.fromkeys(("straight flush", "quads", "full house", "flush", "straight"), "monster"),
    **dict.fromkeys(("set", "trips", "two pair"), "strong"),
    **dict.fromkeys(("overpair", "top pair"), "good"),
    **dict.fromkeys(("second pair", "weak pair", "underpair"), "marginal"),
    "no pair": "air",
}
TEXTURES = {
    "monotone": "A flop of one suit.",
    "two-tone": "A flop of two suits.",
    "rainbow": "A flop of three suits.",
    "paired": "A flop with two or three cards of one rank.",
    "unpaired": "A flop of three ranks.",
    "connected": "A flop on which a straight is already possible.",
    "disconnected": "A flop on which no straight is possible yet.",
    "ace-high": "A flop whose highest card is an ace.",
    "king-high": "A flop whose highest card is a king.",
    "queen-high": "A flop whose highest card is a queen.",
    "jack-high": "A flop whose highest card is a jack.",
    "ten-high": "A flop whose highest card is a ten.",
    "low": "A flop with no card above a nine.",
}

_ACE = 1 << 12
_RANK_BIT = {rank: 1 << i for i, rank in enumerate(RANKS)}
_HIGH_CARDS = dict(zip("AKQJT", [word for word in TEXTURES if word.endswith("-high")], strict=True))
_REAL_DRAWS = {"flush draw", "open-ended draw", "gutshot", "wrap"}
_SUIT_WORDS = {1: "monotone", 2: "two-tone", 3: "rainbow"}


def holdings(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> frozenset[str]:
    """Every word of `HOLDINGS` that applies; none where the cards are unknown."""
    made = made_hand(game, hole, board)
    if made is None:
        return frozenset()
    value = _value(game, hole, board)
    top = value >> MADE_SHIFT & ALL_RANKS
    words = {made, *draws(game, hole, board)}
    if made == "two pair" and top & _ACE:
        words.add("aces up")
    elif made == "straight" and top in (_ACE, _RANK_BIT["5"]):
        words.add("broadway" if top == _ACE else "wheel")
    elif made == "top pair" and _highest(ALL_RANKS & ~_ranks(board)) & _ranks(hole):
        words.add("top pair top kicker")
    if _plays_the_board(game, hole, board):
        words.add("playing the board")
    if _is_nuts(game, hole, board, value):
        words.add("nuts")
    return frozenset(words)


def made_hand(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> str | None:
    """The one word of `MADE_HANDS` that fits; None where the cards are unknown."""
    if not _can_describe(game, hole, board):
        return None
    value = _value(game, hole, board)
    kind = _category(game, value)
    made = value >> MADE_SHIFT & ALL_RANKS
    if kind >= rankings.STRAIGHT:
        return "quads" if kind == rankings.QUADS else CATEGORIES[kind]

    hole_ranks, board_ranks = _ranks(hole), _ranks(board)
    own = made & hole_ranks & ~_ranks_held(board, 3 if kind == rankings.TRIPS else 2)
    if not own:
        return "no pair"
    if kind == rankings.TRIPS:
        return "trips" if own & _ranks_held(board, 2) else "set"
    if own.bit_count() == 2:
        return "two pair"
    if not own & board_ranks:
        return "overpair" if own > board_ranks else "underpair"
    above = (board_ranks >> own.bit_length()).bit_count()
    return ("top pair", "second pair", "weak pair")[min(above, 2)]


def draws(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> frozenset[str]:
    """The words of `DRAWS` that apply. There is no draw to a hand already made or bettered."""
    if not _can_describe(game, hole, board) or len(board) == 5:
        return frozenset()
    value = _value(game, hole, board)
    words: set[str] = set()
    if _category(game, value) < rankings.FLUSH:
        words.update(_flush_draws(game, hole, board))
    if _category(game, value) < rankings.STRAIGHT:
        words.update(_straight_draws(game.id, _ranks(hole), _ranks(board), len(board) == 3))
    if words & {"backdoor flush draw", "backdoor straight draw"}:
        words.add("backdoor")
    over = _ranks(hole) >> _ranks(board).bit_length()
    if over.bit_count() >= 2 and made_hand(game, hole, board) == "no pair":
        words.add("overcards")
    return frozenset(words)


def strength_class(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> str | None:
    """The one word of `STRENGTHS` that fits; None where the cards are unknown."""
    made = made_hand(game, hole, board)
    if made == "no pair" and _REAL_DRAWS & draws(game, hole, board):
        return "draw"
    if made and _plays_the_board(game, hole, board):
        return "air"
    return made and STRENGTH_OF[made]


def starting_strength(hand_class: str) -> str:
    """The one word of `STARTING_STRENGTHS` for a class such as "AKs"."""
    high, low = hand_class[0], hand_class[1]
    if high + low in ("AA", "KK", "QQ", "AK"):
        return "premium"
    if high == low:
        return "pair"
    if low in "TJQK":
        return "broadway"
    return "suited" if hand_class.endswith("s") else "offsuit"


def flop_texture(board: Sequence[Card], game: Game = GAMES["holdem"]) -> frozenset[str]:
    """The words of `TEXTURES` for the first three cards; none before the flop."""
    flop = board[:3]
    if len(flop) < 3 or UNKNOWN in flop:
        return frozenset()
    ranks = _ranks(flop)
    connected = ranks.bit_count() == 3 and any(ranks & run == ranks for run in straights(game))
    return frozenset(
        (
            _SUIT_WORDS[len({card[1] for card in flop})],
            "unpaired" if ranks.bit_count() == 3 else "paired",
            "connected" if connected else "disconnected",
            _HIGH_CARDS.get(RANKS[ranks.bit_length() - 1], "low"),
        )
    )


def _plays_the_board(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> bool:
    can = game.must_use is None and len(board) == 5
    return can and _value(game, hole, board) == _value(game, (), board)


def _can_describe(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> bool:
    shared_five = game.board_size == 5 and not game.streets[-1].kill
    known = UNKNOWN not in hole and UNKNOWN not in board
    return shared_five and known and len(hole) >= 2 and len(board) >= 3


def _value(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> int:
    return rankings.strength(game, game.sides[0], hole, (), board) or 0


def _category(game: Game, value: int) -> int:
    if game.sides[0] == "short_deck":
        value = rankings.reorder_short_deck(value, False)
    return value >> CATEGORY_SHIFT


def _flush_draws(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> Iterator[str]:
    for suit in {card[1] for card in hole}:
        own = _ranks([card for card in hole if card[1] == suit])
        shared = _ranks([card for card in board if card[1] == suit])
        if own.bit_count() < (game.must_use or 1):
            continue
        suited = (game.must_use or own.bit_count()) + shared.bit_count()
        if suited == 4:
            yield "flush draw"
            if own & _highest(ALL_RANKS & ~shared):
                yield "nut flush draw"
        elif suited == 3 and len(board) == 3:
            yield "backdoor flush draw"


@lru_cache(maxsize=1 << 14)
def _straight_draws(game_id: str, hole: int, board: int, on_flop: bool) -> tuple[str, ...]:
    game = GAMES[game_id]
    outs, backdoor = 0, False
    for run in straights(game):
        missing = run & ~hole & ~board
        if game.must_use is None:
            backdoor |= missing.bit_count() == 2 and bool(run & hole & ~board)
            # A card that gives everybody the same straight is no out.
            if missing.bit_count() == 1 and _top(game, run) > _top(game, board | missing):
                outs |= missing
            continue
        for own in combinations([bit for bit in _RANK_BIT.values() if bit & hole & run], 2):
            missing = run & ~sum(own) & ~board
            backdoor |= missing.bit_count() == 2
            if missing.bit_count() == 1:
                outs |= missing
    if outs.bit_count() >= 3 and game.must_use:
        return ("wrap",)
    if outs:
        return ("gutshot",) if outs.bit_count() == 1 else ("open-ended draw",)
    return ("backdoor straight draw",) if backdoor and on_flop else ()


def _is_nuts(game: Game, hole: Sequence[Card], board: Sequence[Card], value: int) -> bool:
    left = [rank + suit for rank in reversed(game.ranks) for suit in SUITS]
    left = [card for card in left if card not in hole and card not in board]
    board_ranks = {card[0] for card in board}
    # Most hands lose to one that matches the board, so those are tried first.
    likeliest = combinations([card for card in left if card[0] in board_ranks], 2)
    if any(_value(game, other, board) > value for other in likeliest):
        return False
    # Suits matter only where a flush is possible, so two cards of each rank stand for the rest.
    flush_suit = next((suit for suit in SUITS if "".join(board).count(suit) >= 3), "")
    others = [card for card in left if card[1] == flush_suit]
    for rank in game.ranks:
        others += [card for card in left if card[0] == rank and card[1] != flush_suit][:2]
    return all(_value(game, other, board) <= value for other in combinations(others, 2))


def straights(game: Game) -> list[int]:
    """The ranks of each straight as bits, from the wheel up."""
    lowest = RANKS.index(game.ranks[0])
    return [_ACE | 0b1111 << lowest, *(0b11111 << low for low in range(lowest, 9))]


def _top(game: Game, ranks: int) -> int:
    return straight_top(ranks, _RANK_BIT[game.ranks[0]])


def _ranks(cards: Sequence[Card]) -> int:
    return sum({_RANK_BIT[card[0]] for card in cards})


def _ranks_held(cards: Sequence[Card], times: int) -> int:
    text = "".join(cards)
    return _ranks([card for card in cards if text.count(card[0]) >= times])


def _highest(ranks: int) -> int:
    return 1 << ranks.bit_length() - 1
