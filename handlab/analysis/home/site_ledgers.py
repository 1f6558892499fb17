"""PokerNow's own ledgers, held against the hands of the games that they belong to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import PureWindowsPath
from typing import NamedTuple

import pandas as pd
import pyarrow.compute as pc

from handlab.analysis.home.aliases import key_of
from handlab.analysis.home.book import Book, HomeGame
from handlab.analysis.home.home_games import POKERNOW, home_hands, home_parts
from handlab.analysis.home.people import aliases_of
from handlab.formats.rooms.pokernow import ledger_file
from handlab.formats.rooms.pokernow.ledger_file import Sitting
from handlab.model.money import Money
from handlab.store import record

# A sitting starts as its first hand is dealt, give or take the rounding of a spreadsheet.
_SAME_MOMENT = pd.Timedelta(seconds=90)
_GAME_IN_FILE_NAME = re.compile(r"ledger_([\w-]{20,40})")
_CENTS = 100


class Balance(NamedTuple):
    """One person's net in a game, at the table: by its hands, and by the site's ledger."""

    key: str
    name: str
    net: Money
    site_net: Money


@dataclass
class Check:
    game: HomeGame
    lines: list[Balance]

    @property
    def differing(self) -> list[Balance]:
        return [line for line in self.lines if line.net != line.site_net]


class Checks(NamedTuple):
    # By the game's name.
    games: dict[str, Check]
    # The files of ledgers whose games have no hands in the store.
    unmatched: list[str]


def check(book: Book) -> Checks:
    """Always against a game's whole log, whatever the filters."""
    found: dict[str, list[tuple[datetime, Check]]] = {}
    unmatched = []
    games = [game for game in book.games if game.seats["site"].iloc[0] == POKERNOW]
    for file, sittings in _stored(book):
        if game := _game_of(file, sittings, games):
            starts = (each.start for each in sittings if each.start)
            latest = max(starts, default=datetime.min.replace(tzinfo=UTC))
            found.setdefault(game.name, []).append((latest, _compare(book, game, sittings)))
        elif not _has_hands(book, sittings):
            unmatched.append(PureWindowsPath(file).name)
    # Of several downloads the latest counts. One that nobody joined after may be from mid-game.
    best = {
        name: max(each, key=lambda pair: (pair[0], -len(pair[1].differing)))[1]
        for name, each in found.items()
    }
    return Checks({game.name: best[game.name] for game in games if game.name in best}, unmatched)


def _stored(book: Book) -> Iterator[tuple[str, list[Sitting]]]:
    sound = (pc.field("format") == ledger_file.FORMAT) & pc.field("verdict").is_null()
    rows = home_parts(book.scope).read("record", record.SOURCE_COLUMNS, sound)
    for source in sorted(record.sources(rows), key=lambda source: source.text):
        yield source.file, ledger_file.sittings(source)


def _has_hands(book: Book, sittings: Sequence[Sitting]) -> bool:
    times = book.scope.once(home_hands)["time"]
    return any(((times - s.start).abs() < _SAME_MOMENT).any() for s in sittings if s.start)


def _game_of(file: str, sittings: Sequence[Sitting], games: Sequence[HomeGame]) -> HomeGame | None:
    """The game in the file's name, or else the one at which most of its players sat down."""
    id = _GAME_IN_FILE_NAME.search(PureWindowsPath(file).name)
    if named := next((game for game in games if id and game.name == id[1]), None):
        return named
    starts = [(f"{POKERNOW}:{each.id}", each.start) for each in sittings if each.start]

    def arrivals(game: HomeGame) -> int:
        accounts, times = game.seats["account"], game.seats["time"]
        return sum(
            bool(((accounts == account) & ((times - start).abs() < _SAME_MOMENT)).any())
            for account, start in starts
        )

    then = [game for game in games if any(_is_during(game, start) for _, start in starts)]
    best = max(then, key=arrivals, default=None)
    return best if best and arrivals(best) else None


def _is_during(game: HomeGame, moment: datetime) -> bool:
    times = game.seats["time"]
    return bool(times.iloc[0] - _SAME_MOMENT <= moment <= times.iloc[-1] + _SAME_MOMENT)


def _compare(book: Book, game: HomeGame, sittings: Sequence[Sitting]) -> Check:
    known, unit = book.scope.once(aliases_of), _unit(game, sittings)
    theirs: Counter[str] = Counter()
    names = {}
    for sitting in sittings:
        key = key_of(f"{POKERNOW}:{sitting.id}", known)
        theirs[key] += sitting.net // unit
        names[key] = sitting.name
    ours = {str(key): int(net) for key, net in game.seats.groupby("key")["net"].sum().items()}
    names |= book.names
    lines = [Balance(key, names[key], ours.get(key, 0), theirs[key]) for key in {*ours, *theirs}]
    return Check(game, sorted(lines, key=lambda line: (-line.net, line.name)))


def _unit(game: HomeGame, sittings: Sequence[Sitting]) -> int:
    """A game with cents has its ledger in cents. Only the size of the buy-ins shows it."""
    first_stacks = game.seats.drop_duplicates("account").set_index("account")["stack"]
    ratios = [
        sitting.buy_in / first_stacks[account]
        for sitting in sittings
        if (account := f"{POKERNOW}:{sitting.id}") in first_stacks
    ]
    return _CENTS if ratios and pd.Series(ratios).median() > _CENTS / 4 else 1
