"""The report's chapter on home games: who is up, and who pays whom."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from handlab.analysis.home import ledger
from handlab.analysis.home.book import Book, open_book
from handlab.analysis.home.head_to_head import RULE, head_to_head
from handlab.analysis.home.home_games import home_sites
from handlab.analysis.home.remarks import remarks
from handlab.analysis.query.chain import Query
from handlab.analysis.records import records
from handlab.display import tables
from handlab.display.charts.pictures import wide_picture
from handlab.display.charts.standings import standings
from handlab.display.layouts import home
from handlab.display.report.panels import Panel
from handlab.display.tables import Headline, Table
from handlab.formats.export.anonymize import Names
from handlab.text import spelling
from handlab.text.arguments import in_terminal
from handlab.text.counts import count

_MOST_ROWS = 150
_MOST_PAIRS = 40


class HomeChapter(NamedTuple):
    about: list[str]
    # More of the chosen hands are of home games than not.
    is_main: bool
    headlines: list[Headline]
    panels: list[Panel]


def home_games(query: Query, names: Names) -> HomeChapter | None:
    """None where no home game is chosen, or where filters on play leave only scraps of games."""
    on_play = any(query.filter(name).rows != "hands" for name, _ in query.steps)
    if on_play or not query.scope().once(home_sites):
        return None
    book = open_book(query)
    if not (book.at_home and book.games):
        return None
    book = _renamed(book, names)
    hands = sum(game.chosen["hand_key"].nunique() for game in book.games)
    people = {key for game in book.games for key in game.chosen["key"]}
    days = [game.night for game in book.games if game.night]
    with in_terminal():
        panels = list(_panels(book, names))
    about = [count(len(book.games), "game"), count(len(people), "player"), spelling.period(days)]
    headlines = [Headline("Hands", f"{hands:,}"), *(panels[0].headlines[:1])]
    return HomeChapter(about, hands > book.elsewhere, headlines, panels)


def _renamed(book: Book, names: Names) -> Book:
    games = [replace(game, name=names.table(game.name)) for game in book.games]
    called = {key: names.player(name) for key, name in book.names.items()}
    return replace(book, games=games, names=called)


def _panels(book: Book, names: Names) -> Iterator[Panel]:
    """Two for each currency, the commonest first, and then the list of games."""
    season, owed = ledger.ledger(book), ledger.settlement(book)
    nightly, rivals = ledger.ledger(book, "game"), head_to_head(book)
    notes = remarks(book, with_names=not names.anonymous)
    currencies = nightly.drop_duplicates(["game", "currency"])["currency"].value_counts().index
    for currency in currencies:
        results, payments, pairs = (
            table[table["currency"] == currency] for table in (season, owed, rivals)
        )
        unit = f", {spelling.unit_name(currency)}" if len(currencies) > 1 else ""
        yield Panel(
            f"Who is up{unit}",
            _headlines(results, payments),
            wide_picture(standings, book, currency),
            _tabs({"Standings": _only(home.ledger(results), _MOST_ROWS)}),
            notes if currency == currencies[0] else (),
        )
        between = {
            "Payments": _only(home.payments(payments), _MOST_ROWS),
            "Head to head": _only(home.head_to_head(pairs), _MOST_PAIRS, RULE),
        }
        if tabs := _tabs(between):
            yield Panel(f"Who pays whom{unit}", tables=tabs)
    games = {
        "Games": _only(home.nights(ledger.nights(book).iloc[::-1]), _MOST_ROWS),
        "Each player": _game_by_game(nightly),
    }
    yield Panel("Games", tables=_tabs(games), notes=() if len(currencies) else notes)


def _tabs(by_name: Mapping[str, Table | None]) -> dict[str, Table]:
    return {name: table for name, table in by_name.items() if table}


def _headlines(results: pd.DataFrame, payments: pd.DataFrame) -> list[Headline]:
    if results.empty:
        return []
    rows = records(results)
    ends = {"Most won": rows[0], "Most lost": rows[-1]} if len(rows) > 1 else {"Net": rows[0]}
    lines = [
        Headline(
            label,
            spelling.amount(row["net"], row["currency"], signed=True),
            [f"{row['player']}, in {count(row['games'], 'game')}"],
            tables.tone(row["net"]),
        )
        for label, row in ends.items()
    ]
    owed = spelling.amount(payments["amount"].sum(), rows[0]["currency"])
    return [*lines, Headline("To settle", owed, [f"In {count(len(payments), 'payment')}"])]


def _game_by_game(rows: pd.DataFrame) -> Table | None:
    """The latest first. None for a lone game, which the standings show."""
    if rows["game"].nunique() < 2:
        return None
    latest = rows.iloc[(-pd.factorize(rows["game"])[0]).argsort(kind="stable")]
    columns = [
        tables.text("Date", "date"),
        tables.text("Player", "player"),
        tables.result("Net", "net"),
        tables.result("So far", "total"),
        tables.whole("Hands", "hands"),
    ]
    return _only(iter([tables.table_of(columns, records(latest))]), _MOST_ROWS)


def _only(laid_out: Iterator[Table], most: int, note: str = "") -> Table | None:
    """The one table of a layout, cut short if need be."""
    table = next(laid_out, None)
    if table is None or not table.rows:
        return None
    cut = f"The first {most} of {len(table.rows):,} rows. " * (len(table.rows) > most)
    return replace(table, rows=table.rows[:most], note=(cut + note).strip())
