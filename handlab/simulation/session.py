"""Simulated hands of any game, at its usual stakes."""

from collections.abc import Iterator

from handlab.formats.notation.terms import LIMITS, has_blinds
from handlab.games.catalog import find_game
from handlab.games.game import Game
from handlab.model.hand import Limit
from handlab.model.problem import HandlabError
from handlab.rules.outcome import Outcome
from handlab.simulation.room import Room
from handlab.simulation.shuffles import Shuffle, uniform
from handlab.simulation.styles import REGULAR, Style

HERO = "Robin"
_USUAL_PLAYERS = 6
_SESSION_HANDS = (80, 240)


def simulate(
    game: str = "holdem",
    hands: int = 100,
    seed: int = 0,
    *,
    limit: Limit | None = None,
    players: int | None = None,
    shuffle: Shuffle = uniform,
    style: Style = REGULAR,
) -> Iterator[Outcome]:
    """The hero's cash sessions, one an evening. The same arguments give the same hands."""
    rules = find_game(game)
    players = min(_USUAL_PLAYERS, rules.max_players) if players is None else players
    if not 2 <= players <= rules.max_players:
        raise HandlabError(f"{rules.name} takes 2 to {rules.max_players} players, not {players}")
    if rules.family == "house" and limit not in (None, "FL"):
        raise HandlabError(f"{rules.name} has fixed bets; leave out the limit")
    terms = usual_terms(rules, limit or usual_limit(rules))
    return _sessions(Room(seed, shuffle), terms, hands, players, style)


def _sessions(room: Room, terms: str, hands: int, players: int, style: Style) -> Iterator[Outcome]:
    while room.hands < hands:
        length = min(room.random.randint(*_SESSION_HANDS), hands - room.hands)
        yield from room.cash_session(terms, length, {HERO: style}, players)
        room.next_evening()


def usual_limit(game: Game) -> Limit:
    if game.must_use:
        return "PL"
    no_limit = game.family == "flop" or game.id == "deuce_seven_single_draw"
    return "NL" if no_limit and has_blinds(game) else "FL"


def usual_terms(game: Game, limit: Limit) -> str:
    """The first line of a hand in the notation, after the colon."""
    if game.family == "house":
        return f"{game.id}, ante $5"
    title = f"{LIMITS[limit]} {game.id}"
    if has_blinds(game):
        if limit == "FL":
            return f"{title} $1/$2"
        with_antes = game.id == "short_deck"
        return f"{title}, ante $1, button blind $1" if with_antes else f"{title} $0.50/$1"
    bets = " $1/$2" if limit == "FL" else ", minimum bet $1"
    bring_in = ", bring-in $0.50" if game.family == "stud" else ""
    return f"{title}{bets}, ante $0.25{bring_in}"
