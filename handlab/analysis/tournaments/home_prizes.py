"""The money of a home tournament, from the buy-in and prizes that the user gave for it."""

import pandas as pd

from handlab.analysis.home.book import HomeGame, open_book
from handlab.analysis.home.home_games import home_hands
from handlab.analysis.home.terms import any_buy_in
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scope import Scope
from handlab.analysis.records import Record, records
from handlab.analysis.tournaments.hand_log import KEY
from handlab.analysis.tournaments.payouts import Standing
from handlab.model.money import ONE


def with_home_terms(tournaments: pd.DataFrame, scope: Scope) -> None:
    """Fill in the rows of those games."""
    if not any_buy_in(scope.store):
        return
    games = {game.name: game for game in open_book(Query(scope.store)).games if game.prizes}
    names = scope.once(home_hands).groupby(list(KEY))["home_game"].first().to_dict()
    for index, row in zip(tournaments.index, records(tournaments), strict=True):
        name = names.get(tuple(row[each] for each in KEY))
        if name in games and row["place"]:
            for column, value in _money(games[name], row).items():
                tournaments.at[index, column] = value


def _money(game: HomeGame, row: Record) -> Record:
    assert game.terms and game.prizes
    buy_in, prizes = game.terms.price.amount / ONE, [float(each) / ONE for each in game.prizes]
    cost, prize = buy_in * row["entries"], round(float(game.prize_for(int(row["place"]))) / ONE, 2)
    standings = {place: Standing(True, each) for place, each in enumerate(prizes, 1)}
    return {
        "currency": game.terms.price.currency,
        **dict.fromkeys(("buy_in", "prize_part"), buy_in),
        **dict.fromkeys(("bounty_part", "fee", "bounties", "bounties_at_least"), 0.0),
        **dict.fromkeys(("prize", "winnings", "winnings_at_least"), prize),
        **dict.fromkeys(("net", "net_at_least"), round(prize - cost, 4)),
        "cost": cost,
        "paid": float(prize > 0),
        "prize_pool": round(sum(prizes), 4),
        "standings": standings | {len(prizes) + 1: Standing(False, 0.0)},
    }
