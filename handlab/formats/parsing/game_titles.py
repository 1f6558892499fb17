"""The game that a tournament summary names, in any room's order of words."""

import re

from handlab.games.catalog import GAMES

# "limit" comes last, since the others hold it.
_LIMITS = {"nolimit": "NL", "potlimit": "PL", "fixedlimit": "FL", "limit": "FL"}
_OTHER_NAMES = {
    "aofholdem": "holdem",
    "aofomaha": "omaha",
    "6+holdem": "short_deck",
    "plo": "omaha",
    "plo5": "omaha5",
    "plo6": "omaha6",
    "omaha8": "omaha_hilo",
    "5cardomaha": "omaha5",
    "5cardomahahilo": "omaha5_hilo",
    "6cardomaha": "omaha6",
    "7cardstud": "stud",
    "7cardstudhilo": "stud_hilo",
    "7stud": "stud",
    "7stud8": "stud_hilo",
    "5carddraw": "five_card_draw",
    "singledraw27lowball": "deuce_seven_single_draw",
    "tripledraw27lowball": "deuce_seven_triple_draw",
    "lowball27": "deuce_seven_triple_draw",
}
_GAMES = {id.replace("_", ""): id for id in GAMES} | _OTHER_NAMES


def game_and_limit(title: str) -> tuple[str | None, str | None]:
    """Of "No Limit Hold'em" or "omaha-pot-limit". Neither, for a mix such as 8-Game."""
    letters = re.sub(r"[^a-z\d+]", "", title.lower())
    word = next((word for word in _LIMITS if word in letters), "")
    game = _GAMES.get(letters.replace(word, ""))
    limit = _LIMITS.get(word, "PL" if letters.startswith("plo") else None)
    return game, limit if game else None
