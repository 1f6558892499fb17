"""What a PokerStars header says in words: the room, the game and the buy-in."""

import re
from functools import lru_cache
from typing import NamedTuple

from handlab.formats.interchange.venues import site_of
from handlab.formats.parsing.local_spellings import read_money
from handlab.games.catalog import GAMES
from handlab.model.hand import Limit
from handlab.model.money import CURRENCIES, PLAY_MONEY
from handlab.model.problem import Fault
from handlab.model.tournament import Tournament

_GAMES = {
    "hold'em": "holdem",
    "split hold'em": "holdem",
    "showtime hold'em": "holdem",
    "deep water hold'em": "holdem",
    "all-in poker": "holdem",
    "6+ hold'em": "short_deck",
    "texas hold'em": "holdem",
    "short deck": "short_deck",
    "short deck hold'em": "short_deck",
    "omaha": "omaha",
    "omaha 5": "omaha5",
    "split omaha": "omaha",
    "showtime omaha": "omaha",
    "5 card omaha": "omaha5",
    "6 card omaha": "omaha6",
    "courchevel": "courchevel",
    "7 card stud": "stud",
    "razz": "razz",
    "5 card draw": "five_card_draw",
    "single draw 2-7 lowball": "deuce_seven_single_draw",
    "triple draw 2-7 lowball": "deuce_seven_triple_draw",
    "badugi": "badugi",
}
_LIMITS: dict[str, tuple[Limit, Limit | None]] = {
    "pot limit pre-flop, no limit post-flop": ("PL", "NL"),
    "no limit": ("NL", None),
    "pot limit": ("PL", None),
    "fixed limit": ("FL", None),
    "limit": ("FL", None),
}
_HIGH_LOW = re.compile(r" hi(/lo( 8 or better)?)?$")
_SYMBOLS = "".join(CURRENCIES)


class Variant(NamedTuple):
    game: str
    limit: Limit
    later_limit: Limit | None


@lru_cache(maxsize=64)
def site_named(brand: str) -> str:
    """The `site` for "PokerStars", "Full Tilt", or whatever name a club app goes by."""
    site = site_of(brand)
    return "suprema" if site == "supremapoker" else site


@lru_cache(maxsize=256)
def variant_named(title: str) -> Variant:
    """Read "Omaha Hi/Lo Pot Limit". Converters from PokerNow put the limit first."""
    # A mixed game names the one being played in brackets.
    name = title.rpartition("(")[2].rstrip(")").lower().replace("\xa0", " ")
    for words, limits in _LIMITS.items():
        if name.endswith(f" {words}") or name.startswith(f"{words} "):
            base = name.replace(words, "").strip()
            game = _GAMES.get(_HIGH_LOW.sub("", base), "") + ("_hilo" if "hi/lo" in base else "")
            if game in GAMES:
                return Variant(game, *limits)
            break
    raise Fault("unsupported", f"handlab does not play {title}")


def priced(id: str, buy_in: str | None, unit: str | None) -> Tournament:
    """Read "$4+$4+$1" as prize, bounty and fee, or "$4.50+$0.50" as prize and fee."""
    if not buy_in:
        return Tournament(id)
    if buy_in.lower() == "freeroll":
        return Tournament(id, buy_in=0, prize_part=0, bounty_part=0, fee=0)
    prize, *others = (read_money(part.lstrip(_SYMBOLS)) for part in buy_in.split("+"))
    bounty, fee = [0, 0, *others][-2:]
    return Tournament(
        id,
        currency=unit or CURRENCIES.get(buy_in[0], PLAY_MONEY),
        buy_in=prize + bounty + fee,
        prize_part=prize,
        bounty_part=bounty,
        fee=fee,
    )
