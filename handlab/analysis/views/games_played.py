"""Saying so where one figure is of several games, as of hold'em and Omaha together."""

from collections.abc import Collection, Iterable

from handlab.analysis.filters.names import SPLIT
from handlab.analysis.query import frames
from handlab.analysis.query.scan import Rows
from handlab.text import spelling
from handlab.text.arguments import argument


class GamesPlayed:
    """The games of each owner, kind and currency, gathered scan by scan."""

    def __init__(self) -> None:
        self._games: dict[tuple[str, ...], set[str]] = {}

    def add(self, rows: Rows) -> None:
        columns = [rows[name] for name in (*SPLIT, "game")]
        _, first = frames.distinct(columns)
        for *section, game in zip(*(each.take(first) for each in columns), strict=True):
            self._games.setdefault(tuple(section), set()).add(game)

    def notes(self) -> list[str]:
        return mixed_games(self._games.values())


def mixed_games(sections: Iterable[Collection[str]]) -> list[str]:
    """A sentence, if any one section of a result has several games."""
    games = sorted({game for each in sections if len(each) > 1 for game in each})
    note = f"This mixes games ({spelling.some(games)}); {argument('game')} chooses one."
    return [note] if games else []
