"""What each person won from and lost to each other person."""

import numpy as np
import pandas as pd

from handlab.analysis.home.book import Book, HomeGame
from handlab.analysis.home.ledger import noted
from handlab.analysis.query import frames
from handlab.analysis.query.frames import StatTable
from handlab.model.money import ONE

RULE = (
    "In each hand, a loser's loss goes to those who came out ahead, in proportion to what they"
    " won. Rake is nobody's win, and a tournament counts only if its chips have a worth."
    " Each figure is rounded to the cent."
)
_PAIR = ["currency", "player_key", "opponent_key"]
_COLUMNS = ["player", "opponent", "hands", "won", "lost", "net", *_PAIR]


class RivalTable(StatTable):
    """A row for each person against each opponent."""


def head_to_head(book: Book) -> RivalTable:
    """Every pair has a row from either side. `hands` are those that both were dealt into."""
    pairs = [_pairs(game) for game in book.games if game.rate]
    if not pairs:
        return noted(RivalTable(columns=_COLUMNS), book, RULE)
    table = frames.joined(pairs).groupby(_PAIR, as_index=False).sum()
    table[["won", "lost"]] = table[["won", "lost"]].round(2)
    table["net"] = (table["won"] - table["lost"]).round(2)
    for name in ("player", "opponent"):
        table[name] = table[f"{name}_key"].map(book.names)
    if book.asked_for is not None:
        table = table[table["player_key"].isin(book.asked_for)]
    table = table.sort_values(["currency", "net", "player"], ascending=[True, False, True])
    return noted(RivalTable(table[_COLUMNS].reset_index(drop=True)), book, RULE)


def _pairs(game: HomeGame) -> pd.DataFrame:
    assert game.rate
    # A row for each hand and a column for each person, missing where they were not dealt in.
    nets = game.chosen.pivot_table("net", "hand_key", "key", aggfunc="sum")
    dealt_in = nets.notna().to_numpy(int)
    amounts = nets.fillna(0).to_numpy(float) * float(game.rate.worth) / ONE
    wins, losses = amounts.clip(min=0), (-amounts).clip(min=0)
    # The two differ by rake or outside money.
    moved = np.maximum(wins.sum(axis=1), losses.sum(axis=1))[:, None]
    won = np.divide(wins, moved, out=np.zeros_like(wins), where=moved > 0).T @ losses
    together = dealt_in.T @ dealt_in
    np.fill_diagonal(together, 0)
    player, opponent = together.nonzero()
    return pd.DataFrame(
        {
            "currency": game.rate.currency,
            "player_key": nets.columns[player],
            "opponent_key": nets.columns[opponent],
            "hands": together[player, opponent],
            "won": won[player, opponent],
            "lost": won[opponent, player],
        }
    )
