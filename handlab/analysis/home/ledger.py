"""A book's results as tables: who is up, who pays whom, and the list of nights."""

from collections.abc import Sequence
from typing import TypeVar

import pandas as pd

from handlab.analysis.filters.values import choice
from handlab.analysis.home import site_ledgers
from handlab.analysis.home.book import Book
from handlab.analysis.home.payments import payments
from handlab.analysis.home.remarks import missing_hands, remarks, site_checks
from handlab.analysis.query.frames import StatTable
from handlab.model.money import ONE

HOUSE = "(rake and outside money)"
# The columns that each value of `by` puts first.
PERIODS = {"game": ["game", "date"], "date": ["date"], "month": ["month"], "year": ["year"]}
_LINE = ["game", "date", "player_key", "player", "hands", "net", "currency"]


class LedgerTable(StatTable):
    """Each person's result."""


class PaymentTable(StatTable):
    """Who pays whom."""


class NightTable(StatTable):
    """A row for each game."""


class CheckTable(StatTable):
    """The hands against the site's ledger."""


_Table = TypeVar("_Table", bound=StatTable)


def lines(book: Book) -> pd.DataFrame:
    """A row for each person in each game whose money is known. `net` is `Money`."""
    rows = []
    for game in book.games:
        if game.results:
            nets, currency = game.results
            hands = game.chosen.groupby("key")["hand_key"].nunique()
            rows += [
                (game.name, game.night, key, book.names[key], hands.get(key, 0), net, currency)
                for key, net in nets.items()
            ]
    found = pd.DataFrame(rows, columns=_LINE).astype({"hands": "int64", "net": "int64"})
    day = found["date"].astype("str")
    return found.assign(month=day.str[:7], year=day.str[:4])


def ledger(book: Book, by: str | None = None) -> LedgerTable:
    periods = _periods(by)
    table = _totals(book, periods)
    if periods:
        table["total"] = table.groupby(["currency", "player_key"])["net"].cumsum() / ONE
    table[["net", "best", "worst"]] /= ONE
    if book.asked_for is not None:
        table = table[table["player_key"].isin(book.asked_for)]
    first = [*periods, "player", "games", "hands", "net", "currency"]
    last = ["games_up", "best", "worst", *(["total"] if periods else []), "player_key"]
    return noted(LedgerTable(table[first + last].reset_index(drop=True)), book)


def settlement(book: Book, by: str | None = None) -> PaymentTable:
    periods = _periods(by)
    names = {**book.names, HOUSE: HOUSE}
    rows = []
    groups = _totals(book, periods).groupby([*periods, "currency"], sort=False, dropna=False)
    for (*period, currency), own in groups:
        balances = dict(zip(own["player_key"], own["net"].tolist(), strict=True))
        balances[HOUSE] = -sum(balances.values())
        cleared = sorted(payments(balances), key=lambda p: (balances[p.payer], p.payer, -p.amount))
        rows += [
            (*period, names[each.payer], names[each.payee], each.amount / ONE, currency)
            for each in cleared
            if book.asked_for is None or book.asked_for & {each.payer, each.payee}
        ]
    table = PaymentTable(rows, columns=[*periods, "from", "to", "amount", "currency"])
    return noted(table, book, *(["Nobody owes anything."] if groups.ngroups and not rows else []))


def nights(book: Book) -> NightTable:
    checks = site_ledgers.check(book).games
    columns = ["game", "date", "kind", "stakes", "players", "hands", "winner", "won", "currency"]
    rows = []
    for game in book.games:
        if book.asked_for is not None and book.asked_for.isdisjoint(game.seats["key"]):
            continue
        nets, currency = game.results or ({}, None)
        places = game.standings.places if game.standings else {}
        winner = (
            max(nets, key=nets.__getitem__)
            if nets
            else min(places, key=places.__getitem__, default="")
        )
        check = checks.get(game.name)
        rows.append(
            {
                "game": game.name,
                "date": game.night,
                "kind": "tournament" if game.is_tournament else "cash",
                "stakes": None
                if game.is_tournament
                else next(iter(game.chosen["stakes"].mode()), None),
                "players": game.chosen["key"].nunique(),
                "hands": game.chosen["hand_key"].nunique(),
                "winner": book.names.get(winner),
                "won": nets[winner] / ONE if nets else None,
                "currency": currency,
                "worth": game.terms and str(game.terms),
                "site_ledger": check and ("differs" if check.differing else "agrees"),
            }
        )
    return noted(NightTable(rows, columns=[*columns, "worth", "site_ledger"]), book)


def ledger_check(book: Book) -> CheckTable:
    """Each net by the hands and by the site's ledger, in the table's own chips."""
    checks = site_ledgers.check(book).games.values()
    rows = [
        (check.game.name, check.game.night, line.name, *(n / ONE for n in amounts), line.key)
        for check in checks
        for line in check.lines
        if book.asked_for is None or line.key in book.asked_for
        for amounts in [(line.net, line.site_net, line.net - line.site_net)]
    ]
    columns = ["game", "date", "player", "net", "site_net", "difference", "player_key"]
    none = "No PokerNow ledger fits these games. Download one beside the log, and import it."
    table = CheckTable(rows, columns=columns)
    table.attrs["notes"] = [*site_checks(book), *(missing_hands(book) if checks else [none])]
    return table


def running_totals(book: Book, currency: str) -> pd.DataFrame:
    """A column for each person's key. A row for each game or, of a lone cash game, each hand."""
    games = [game for game in book.games if game.results and game.results[1] == currency]
    if len(games) == 1 and games[0].rate:
        seats = games[0].chosen
        hand = pd.factorize(seats["hand_key"])[0] + 1
        steps = seats["net"].groupby([hand, seats["key"].to_numpy()]).sum().unstack(fill_value=0)
        return (steps.cumsum() * float(games[0].rate.worth) / ONE).rename_axis("hand")
    nets = [game.results[0] for game in games if game.results]
    days = pd.Index([game.night or "" for game in games], name="date")
    return pd.DataFrame(nets, days).fillna(0).cumsum() / ONE


def noted(table: _Table, book: Book, *more: str) -> _Table:
    table.attrs["notes"] = [*remarks(book), *more]
    return table


def _periods(by: str | None) -> list[str]:
    if by is None:
        return []
    return PERIODS[choice("period", by, PERIODS, {"night": "game", "home_game": "game"})]


def _totals(book: Book, periods: Sequence[str]) -> pd.DataFrame:
    """Periods in the order of play, and in each the biggest winner first."""
    found = lines(book).assign(up=lambda each: each["net"] > 0)
    keys = [*periods, "currency"]
    found["order"] = found.groupby(keys, sort=False, dropna=False).ngroup()
    sums = found.groupby(["order", *keys, "player_key"], dropna=False).agg(
        player=("player", "first"),
        games=("game", "nunique"),
        hands=("hands", "sum"),
        net=("net", "sum"),
        games_up=("up", "sum"),
        best=("net", "max"),
        worst=("net", "min"),
    )
    return sums.reset_index().sort_values(["order", "net", "player"], ascending=[True, False, True])
