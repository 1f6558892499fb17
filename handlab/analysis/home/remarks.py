"""The notes under a ledger: what it counts, what it leaves out, and what to look into."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from handlab.analysis.home import site_ledgers
from handlab.analysis.home.book import Book
from handlab.model.money import ONE, UNSTATED, Money
from handlab.text import spelling
from handlab.text.arguments import argument, by_front, command
from handlab.text.counts import count, listing

# Stakes this far apart suggest that the games' chips were not worth the same.
_UNLIKE_STAKES = 10
# PokerNow's cents mode prints 100 chips as 1.00, and a host may switch it during a game.
_UNLIKE_UNITS = 50


def remarks(book: Book, *, with_names: bool = True) -> list[str]:
    return [
        *_coverage(book),
        *missing_hands(book),
        *_tournaments(book),
        *_money(book),
        *(_people(book) if with_names else ()),
        *site_checks(book, with_names),
    ]


def _coverage(book: Book) -> Iterator[str]:
    counted = [game for game in book.games if game.results]
    hands = sum(game.chosen["hand_key"].nunique() for game in counted)
    games = len({game.name for game in counted})
    yield book.emptied_by or f"{count(hands, 'hand')} in {count(games, 'game')} counted."
    if in_part := sum(bool(game.rate) and not game.seats["chosen"].all() for game in counted):
        yield (
            f"The filters leave out some hands of {count(in_part, 'game')};"
            f" {argument('night')} chooses whole ones."
        )
    if book.elsewhere:
        yield (
            f"Left out: {count(book.elsewhere, 'hand')} from outside home games;"
            f" {argument('site')} chooses a room."
        )
    if book.games and not book.at_home:
        yield "These are no PokerNow or typed hands, so a game is one day, or one tournament."


def missing_hands(book: Book) -> Iterator[str]:
    """A ledger adds up to 0 even without them, so nothing else would show it."""
    problems = command("problems", "lab.problems")
    if book.left_out:
        yield (
            f"What was won and lost in {count(book.left_out.total(), 'hand')} is missing"
            f" ({listing(book.left_out)}); {problems} says why."
        )
    of_whole_files = set(replace(book.scope.snapshot, parts=()).problems()["file"].to_pylist())
    if damaged := sum(not of_whole_files.isdisjoint(game.seats["file"]) for game in book.games):
        yield (
            f"Hands may be missing from {count(damaged, 'game')} whose file is cut short or"
            f" damaged; {problems} says where."
        )


def _people(book: Book) -> Iterator[str]:
    here = {key for game in book.games for key in game.chosen["key"].unique()}
    if book.asked_for is not None:
        if book.namesakes:
            yield book.namesakes
        if not book.asked_for & here:
            yield "That player is in none of these games."
        return
    bearers = Counter(book.names[key].partition(" @ ")[0].casefold() for key in here)
    names = {book.names[key].partition(" @ ")[0] for key in here}
    if shared := sorted(name for name in names if bearers[name.casefold()] > 1):
        yield (
            f"Several players share a name ({spelling.some(shared)}). If they are one person,"
            f" {command('alias', 'lab.alias_suggestions()')} shows how to join them."
        )
        seats = pd.concat(game.seats for game in book.games)
        if book.at_home and seats.groupby("file")["site"].nunique().max() > 1:
            yield "One file has hands of several sites. Give every typed hand the same `Site:`."


def _tournaments(book: Book) -> Iterator[str]:
    unpriced = [game for game in book.games if not game.results]
    if unpriced and not book.at_home:
        hands = sum(game.chosen["hand_key"].nunique() for game in unpriced)
        yield f"Left out: {count(hands, 'tournament hand')}, whose chips are not money."
        return
    if finished := sum(game.standings is not None for game in unpriced):
        yield (
            f"Left out: {count(finished, 'tournament')}, until {command('worth')} is given the"
            " buy-in and prizes."
        )
    if unfinished := len(unpriced) - finished:
        yield (
            f"Left out: {count(unfinished, 'tournament')} whose hands do not show everyone's"
            f" place; with a chip's worth, {command('worth')} settles one by its last stacks."
        )


def _money(book: Book) -> Iterator[str]:
    totals: Counter[str] = Counter()
    blinds = []
    for game in book.games:
        if game.results:
            nets, currency = game.results
            totals[currency] += sum(nets.values())
            if currency == UNSTATED and not game.terms:
                blinds += game.seats["bb"].dropna().tolist()[:1]
    for currency, total in totals.items():
        if total:
            yield (
                f"The results add up to {_amount(total, currency)}, not 0: rake or outside money"
                " is in these hands."
            )
    for game in book.games:
        own = game.chosen["bb"]
        if not game.is_tournament and own.max() >= _UNLIKE_UNITS * own.min():
            yield (
                f"The big blind of {game.night} runs from {_blind(own.min())} to"
                f" {_blind(own.max())}. If cents mode was switched, its amounts are in two units;"
                f" take each part alone, with {argument('stakes')}."
            )
    if blinds and max(blinds) >= _UNLIKE_STAKES * min(blinds):
        low, high = _blind(min(blinds)), _blind(max(blinds))
        yield (
            f"Games with big blinds of {low} and of {high} are added chip for chip;"
            f" {command('worth')} says what a chip is worth in each."
        )


def site_checks(book: Book, with_names: bool = True) -> Iterator[str]:
    checks = site_ledgers.check(book)
    if agreeing := sum(not check.differing for check in checks.games.values()):
        yield f"PokerNow's own ledger agrees with the hands in {count(agreeing, 'game')}."
    how = by_front(terminal="`handlab ledger --check`", python="`lab.ledger(check=True)`")
    for check in checks.games.values():
        if not (lines := check.differing):
            continue
        who = ", ".join(
            f"{line.name} ({_amount(line.net)} in the hands, {_amount(line.site_net)} there)"
            for line in lines
        )
        yield (
            f"PokerNow's own ledger of {check.game.night} differs for"
            f" {who if with_names else count(len(lines), 'player')}. The figures here are the"
            f" hands'; {how} sets them side by side."
        )
    if checks.unmatched and with_names:
        files = spelling.some(checks.unmatched)
        yield f"Left out: the ledger in {files}, whose game has no hands here; import its log too."


def _blind(size: float) -> str:
    return spelling.value(size).removesuffix(".00")


def _amount(amount: Money, currency: str = UNSTATED) -> str:
    return spelling.amount(amount / ONE, currency, signed=True)
