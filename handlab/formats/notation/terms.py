"""A hand's first line: the game, the limit and the stakes."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from handlab.formats.notation import words
from handlab.games.catalog import GAMES, GAMES_BY_NAME, letters
from handlab.games.game import Game
from handlab.model.hand import Limit, Stakes, TableKind
from handlab.model.money import CHIPS, PLAY_MONEY, Money
from handlab.model.problem import Fault

LIMITS: dict[Limit, str] = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
_LIMIT_WORDS: dict[str, Limit] = {
    "nolimit": "NL", "potlimit": "PL", "fixedlimit": "FL", "limit": "FL",
    "nl": "NL", "pl": "PL", "fl": "FL",
}  # fmt: skip
# What may follow "NL" or "PL", as in NLHE and PLO8.
_INITIALS = {
    "h": "holdem", "he": "holdem", "o": "omaha", "o5": "omaha5", "o6": "omaha6", "o8": "omaha_hilo",
}  # fmt: skip
_GAME_WORDS = GAMES_BY_NAME | {initials: GAMES[id] for initials, id in _INITIALS.items()}
# These halves are no stakes.
_HALVES = re.compile(r"\b5 1/2 ?- ?21 1/2")
_STAKES = re.compile(rf"(?<!\S)({words.AMOUNT}) ?/ ?({words.AMOUNT})(?!\S)")
_COMMA_IN_A_NAME = re.compile(r",(?= down the river)", re.IGNORECASE)

_STAKE_PHRASES = {
    "blinds _/_": ("small_blind", "big_blind"),
    "bets _/_": ("small_bet", "big_bet"),
    "ante _": ("ante",),
    "bring in _": ("bring_in",),
    "minimum bet _": ("small_bet",),
    "cap _": ("cap",),
}
PHRASES = (
    *("blinds _/_", "no blinds", "button blind _", "ante _", "big-blind ante _", "bring-in _"),
    *("bets _/_", "minimum bet _", "cap _", "bomb pot _", "posts as written", "smallest chip _"),
    *(f"then {limit}" for limit in LIMITS.values()),
    *("in CAD", "in chips", "play money", "tournament"),
)


@dataclass(slots=True)
class Terms:
    """What a first line says. None, 0 and False mean that it says nothing of the matter."""

    game: Game
    limit: Limit
    stakes: Stakes = field(default_factory=Stakes)
    later_limit: Limit | None = None
    kind: TableKind | None = None
    currency: str | None = None
    chip: Money = 0
    # How the forced bets are made, beside the blinds and antes of `stakes`.
    button_blind: bool = False
    big_blind_ante: Money = 0
    bomb: Money = 0
    posts_as_written: bool = False
    # At fixed limit "2/4" gives the bets, and the blinds are only those that usually go with them.
    blinds_assumed: bool = False


def has_blinds(game: Game) -> bool:
    """Whether the game is played with blinds unless the hand says otherwise."""
    return game.family in ("flop", "draw") and not game.streets[-1].kill


def usual_stakes(game: Game, limit: Limit, low: Money, high: Money) -> Stakes:
    """What "2/4" means: the bets at fixed limit, and otherwise the blinds."""
    if limit != "FL":
        return Stakes(low, high)
    blind = low if has_blinds(game) else 0
    return Stakes(blind // 2, blind, small_bet=low, big_bet=high)


# Without this cache, importing simulated hands takes about 19% longer.
@lru_cache(maxsize=256)
def read_terms(text: str) -> Terms:
    """The result is shared between hands: copy its `stakes` before use."""
    title, *phrases = words.items(_COMMA_IN_A_NAME.sub("", _HALVES.sub("5½-21½", text))) or [""]
    found = _STAKES.search(title)
    terms = Terms(*_game_and_limit(_STAKES.sub("", title, 1).strip()))
    if found:
        low, high = found.groups()
        terms.stakes = usual_stakes(terms.game, terms.limit, words.amount(low), words.amount(high))
        terms.blinds_assumed = terms.limit == "FL" and has_blinds(terms.game)
        terms.currency = words.currency_of(low) or words.currency_of(high)
    for item in phrases:
        _take(terms, item)
    stakes = terms.stakes
    if stakes.small_blind > stakes.big_blind > 0 or stakes.small_bet > stakes.big_bet > 0:
        raise Fault("unreadable", "the stakes are the wrong way round; put the smaller first")
    if terms.game.family == "house":
        if not stakes.ante:
            raise Fault("unreadable", "the ante is missing; add it, as in `, ante 5`")
    elif terms.limit == "FL" and not stakes.small_bet:
        raise Fault("unreadable", "the small and big bet are missing; add them, as in `2/4`")
    elif not found and not phrases:
        raise Fault("unreadable", "the stakes are missing; add them, as in `1/2`")
    return terms


def currency(item: str) -> str | None:
    """The currency of "in CAD"; None for any other phrase."""
    word, _, unit = item.partition(" ")
    unit = unit.strip()
    if word.lower() != "in" or not unit:
        return None
    if unit.startswith('"'):
        return words.name(unit)
    return CHIPS if unit.lower() == CHIPS else unit.upper()


def _take(terms: Terms, item: str) -> None:
    if unit := currency(item):
        terms.currency = unit
        return
    key, values = words.phrase(item)
    amounts = [words.amount(value) for value in values]
    terms.currency = terms.currency or next(filter(None, map(words.currency_of, values)), None)
    if "blind" in key:
        terms.blinds_assumed = False
    stakes = terms.stakes
    if key in _STAKE_PHRASES:
        for name, value in zip(_STAKE_PHRASES[key], amounts, strict=True):
            setattr(stakes, name, value)
        return
    match key:
        case "no blinds":
            stakes.small_blind = stakes.big_blind = 0
        case "button blind _":
            stakes.small_blind, stakes.big_blind, terms.button_blind = 0, amounts[0], True
        case "big blind ante _":
            terms.big_blind_ante = amounts[0]
        case "bomb pot _":
            terms.bomb = amounts[0]
        case "posts as written":
            terms.posts_as_written = True
        case "smallest chip _":
            terms.chip = amounts[0]
        case "then no limit" | "then pot limit" | "then fixed limit":
            terms.later_limit = _LIMIT_WORDS[letters(key.removeprefix("then"))]
        case "play money":
            terms.kind, terms.currency = "play", PLAY_MONEY
        case "tournament":
            terms.kind = "tournament"
        case _:
            raise words.unknown(item, "a term of a game", PHRASES)


def _game_and_limit(title: str) -> tuple[Game, Limit]:
    said = letters(title)
    said = "flhe" if said == "lhe" else said
    if said in _GAME_WORDS:
        game = _GAME_WORDS[said]
        if game.family == "house":
            return game, "FL"
        remedy = f"write no-limit, pot-limit or fixed-limit before `{title}`"
        raise Fault("unreadable", f"the limit is missing; {remedy}")
    for word, limit in _LIMIT_WORDS.items():
        for rest in (said.removeprefix(word), said.removesuffix(word)):
            if rest in _GAME_WORDS:
                return _GAME_WORDS[rest], limit
    titles = [f"{limit} {id}" for id in GAMES for limit in LIMITS.values()]
    near = get_close_matches(title.lower(), titles, 1)
    hint = f"did you mean `{near[0]}`? " if near else ""
    remedy = "Begin like `Hand: no-limit holdem 1/2, ante 1`; `handlab games` lists the games"
    raise Fault("unreadable", f"`{title}` is not a limit and a game. {hint.capitalize()}{remedy}")
