"""What the commands that need no store do: simulating hands, and looking things up."""

import pandas as pd

from handlab.analysis import glossary
from handlab.files import AnyPath
from handlab.files.outputs import writing
from handlab.formats.notation.writer import write
from handlab.games.catalog import GAMES, find_game
from handlab.model.hand import Limit
from handlab.model.problem import HandlabError
from handlab.simulation import session, shuffles

_LIMITS: dict[str, Limit] = {"NL": "NL", "PL": "PL", "FL": "FL"}
_MOST_SHUFFLES = 100


def explain(word: str = "") -> pd.DataFrame:
    """What a stat, filter or players' word means. With no word, all of them."""
    return pd.DataFrame(glossary.explain(word) if word else glossary.entries())


def game_rules(id: str | None = None) -> pd.DataFrame:
    """A row for each game that handlab plays, or for this one."""
    columns = ["id", "name", "family", "max_players", "rules"]
    chosen = GAMES.values() if id is None else [find_game(id)]
    return pd.DataFrame([{name: getattr(game, name) for name in columns} for game in chosen])


def simulate(
    path: AnyPath | None = None,
    *,
    game: str = "holdem",
    hands: int = 100,
    seed: int = 1,
    limit: str | None = None,
    players: int | None = None,
    shuffle: str = "uniform",
) -> str | None:
    """Deal simulated hands in handlab's notation: into a file, or with no path as text."""
    if limit is not None and limit.upper() not in _LIMITS:
        raise HandlabError(f"unknown limit {limit!r}; use NL, PL or FL")
    betting = _LIMITS[limit.upper()] if limit else None
    dealt = session.simulate(
        game, hands, seed, limit=betting, players=players, shuffle=_shuffle(shuffle)
    )
    texts = ("\n" * bool(number) + write(outcome) for number, outcome in enumerate(dealt))
    if path is None:
        return "".join(texts)
    with writing(path) as file:
        file.writelines(texts)
    return None


def _shuffle(text: str) -> shuffles.Shuffle:
    kind, colon, digits = text.lower().partition(":")
    times = int(digits) if digits.isdecimal() and len(digits) < 9 else 0
    if not colon or 1 <= times <= _MOST_SHUFFLES:
        if kind == "uniform" and not colon:
            return shuffles.uniform
        if kind == "riffle":
            return shuffles.riffle(times or 7)
        if kind == "perfect":
            return shuffles.perfect("out", times or 1)
    kinds = f"uniform, riffle, perfect, riffle:N or perfect:N, with N from 1 to {_MOST_SHUFFLES}"
    raise HandlabError(f"unknown shuffle {text!r}; use {kinds}")
