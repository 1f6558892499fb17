"""How good a simulated player thinks their hand is: 0 for the worst, 1 for the best.

The figure is roughly the share of hands that are worse, so that a player who goes on with the
top 30% can be written as just that. It uses nothing that the player could not see.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random

from handlab.games import holdings, rankings
from handlab.games.catalog import GAMES
from handlab.games.game import Game, Ranking
from handlab.games.ranges import hand_class, parse_range
from handlab.model.cards import RANKS, Card
from handlab.simulation.cards import distance, keep_in_draw, keep_with_board

# Two-card hands, best first, in the order in which a regular adds them to an opening range.
_STARTING_ORDER = (
    "AA KK QQ AKs JJ AKo AQs TT AJs KQs AQo 99 ATs KJs 88 QJs AJo KTs KQo 77 JTs QTs A5s A9s 66"
    " A4s ATo A8s T9s A7s A3s 55 K9s KJo A6s A2s Q9s J9s 98s 44 QJo KTo 87s 33 22 K8s T8s 76s QTo"
    " JTo A9o K7s 65s 97s K6s Q8s J8s K5s 54s A8o 86s K4s T9o A5o A7o K9o K3s K2s Q7s Q6s T7s J7s"
    " 75s Q9o J9o A6o A4o Q5s 96s 64s A3o Q4s 98o K8o A2o Q3s T6s J6s J5s 85s 53s Q2s T8o J4s 43s"
    " K7o Q8o J8o 87o 74s J3s J2s 95s K6o T5s T4s 63s 76o 97o K5o 84s T3s T2s 52s 65o K4o Q7o 42s"
    " J7o T7o K3o K2o 86o Q6o 94s 93s 73s 32s 54o Q5o 92s 62s 83s 82s 72s Q4o 75o 96o Q3o Q2o J6o"
    " T6o J5o 64o J4o 85o J3o 53o J2o T5o 95o T4o 43o 74o T3o T2o 63o 84o 94o 52o 93o 92o 42o 73o"
    " 83o 82o 62o 32o 72o"
)
# The band in which each made hand lies. Its top card says where in the band.
_MADE = {
    "no pair": (0.0, 0.5), "underpair": (0.48, 0.72), "weak pair": (0.56, 0.7),
    "second pair": (0.66, 0.8), "top pair": (0.79, 0.92), "overpair": (0.84, 0.955),
    "two pair": (0.93, 0.97), "trips": (0.94, 0.98), "set": (0.975, 0.995),
    "straight": (0.97, 0.99), "flush": (0.97, 0.998), "full house": (0.985, 1.0),
    "quads": (1.0, 1.0), "straight flush": (1.0, 1.0),
}  # fmt: skip
_DRAWS = {"nut flush draw": 0.85, "flush draw": 0.77, "open-ended draw": 0.73, "gutshot": 0.54}
_SAMPLE = 200
_RIVALS = 8


def strength(
    game: Game,
    street: int,
    down: Sequence[Card],
    up: Sequence[Card],
    board: Sequence[Card],
    random: Random,
) -> float:
    """Cards that a kill card has put out of play must already be left out."""
    if game.targets:
        nearest = min(distance(game, side, [*down, *up]) for side in ("low", "high"))
        # Early on, any hand can still get there.
        return max(1 / (1 + nearest / 4), random.uniform(0.2, 0.9) if street < 2 else 0)
    if street and game.board_size:
        if game.hole_cards <= 4 and not game.must_use:
            return _holdem(game, keep_with_board(down, board), board, random)
        return _against_rivals(game, down, board, random)
    if game.hole_cards == 2 and game.board_size:
        ours = _two_cards(game.ranks)[hand_class(down)]
        return random.uniform(*ours)
    shares = [
        bisect(_sample(game.id, side, street), _score(game, side, street, down, up)) / _SAMPLE
        for side in game.sides
    ]
    # The better of two sides is high more often than one side is.
    return max(shares) ** len(shares)


@cache
def _two_cards(ranks: str) -> dict[str, tuple[float, float]]:
    """The band of each starting hand in a deck of these ranks."""
    names = [name for name in _STARTING_ORDER.split() if name[1] in ranks]
    sizes = [len(parse_range(name)) for name in names]
    total = left = sum(sizes)
    bands = {}
    for name, size in zip(names, sizes, strict=True):
        bands[name] = (left - size) / total, left / total
        left -= size
    return bands


def _holdem(game: Game, hole: Sequence[Card], board: Sequence[Card], random: Random) -> float:
    made = holdings.made_hand(game, hole, board) or "no pair"
    low, high = _MADE[made]
    height = sum(RANKS.index(card[0]) for card in hole) / 24
    value = low + (high - low) * (0.7 * height**2 + 0.3 * random.random())
    suits = "".join(board)
    if value < 0.97 or made in ("set", "trips", "straight"):
        # Three or four of a suit on the board take the shine off any lesser hand.
        value *= (1, 1, 1, 0.96, 0.8, 0.6)[max(map(suits.count, "cdhs"))]
    if value < 0.85 and len(board) < 5:
        best = max([_DRAWS.get(word, 0) for word in holdings.draws(game, hole, board)], default=0)
        value = max(value, best - 0.04 * (len(board) - 3) * random.random())
    return value


def _against_rivals(
    game: Game, down: Sequence[Card], board: Sequence[Card], random: Random
) -> float:
    """Where the board decides what a hand is worth: the share of random hands that it beats."""
    unseen = [card for card in _deck(game.id) if card not in down and card not in board]
    rivals = [random.sample(unseen, len(down)) for _ in range(_RIVALS)]
    best = 0
    for side in game.sides:
        if (ours := rankings.strength(game, side, down, (), board)) is not None:
            theirs = [rankings.strength(game, side, rival, (), board) or 0 for rival in rivals]
            best = max(best, sum(ours >= each for each in theirs))
    return ((best + random.random()) / (_RIVALS + 1)) ** len(game.sides)


def _score(
    game: Game, side: Ranking, street: int, down: Sequence[Card], up: Sequence[Card]
) -> float:
    """A number that orders the hands of one street."""
    if side == "eight_or_better":
        return rankings.ace_five([*down, *up])
    if game.must_use or game.streets[0].discard or game.streets[1].discard:
        bands = _two_cards(game.ranks)
        return sum(bands[hand_class(two)][1] ** 3 for two in combinations(down, 2))
    if game.family == "draw" and side != "high" and street < len(game.streets) - 1:
        down = keep_in_draw(game, down)
    return (rankings.strength(game, side, down, up, ()) or 0) if down or up else 0


@cache
def _sample(game_id: str, side: Ranking, street: int) -> list[float]:
    """The scores of hands taken at random to this street, in order."""
    game, random = GAMES[game_id], Random(0)
    downs = sum(each.down for each in game.streets[: street + 1])
    ups = sum(each.up for each in game.streets[: street + 1])
    scores = []
    for _ in range(_SAMPLE):
        deck = random.sample(_deck(game_id), len(game.deck) if game.family == "draw" else 7)
        down, up, stub = deck[:downs], deck[downs : downs + ups], deck[downs:]
        for _ in range(street if game.family == "draw" else 0):
            kept = keep_in_draw(game, down)
            down = kept + [stub.pop() for _ in range(downs - len(kept))]
        scores.append(_score(game, side, street, down, up))
    return sorted(scores)


@cache
def _deck(game_id: str) -> list[Card]:
    return sorted(GAMES[game_id].deck)
