"""The book of some home games: everyone's seat in every hand, and what each game comes to."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from handlab.analysis.home.home_games import home_hands, home_parts, home_sites
from handlab.analysis.home.payments import to_cents
from handlab.analysis.home.terms import GameTerms, terms_by_game
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.scan import EVERYONE, Rows, counted
from handlab.analysis.query.scope import Scope
from handlab.model.money import ONE, Money
from handlab.model.problem import HandlabError
from handlab.rules.finishing import Stack, Standings, standings

ANONYMOUS = "(anonymous seats)"
# A book holds every seat in memory, which a whole online career would fill.
_MOST_ONLINE_HANDS = 100_000
_OF_A_SEAT = (
    *("hand_key", "hand_id", "owner", "site", "time", "line", "date", "kind", "tournament_id"),
    *("file", "stakes", "bb", "account", "person_key", "person", "is_hero"),
)


class Rate(NamedTuple):
    """What one unit at the table is worth."""

    worth: Fraction
    currency: str


@dataclass
class HomeGame:
    """One night at one table, in one currency."""

    name: str
    # Of all its hands that count, in order of play, whatever the filters: `chosen` marks theirs.
    # `key` is the person, and `net` and `stack` are `Money` at the table.
    seats: pd.DataFrame
    terms: GameTerms | None
    scope: Scope

    @property
    def night(self) -> str | None:
        """The day on which it began."""
        return next(iter(self.seats["night"].dropna()), None)

    @property
    def chosen(self) -> pd.DataFrame:
        return self.seats[self.seats["chosen"]]

    @property
    def is_tournament(self) -> bool:
        return bool((self.seats["kind"] == "tournament").any())

    @cached_property
    def rate(self) -> Rate | None:
        """None in a tournament, unless the user has said what its chips are worth."""
        if self.terms and self.terms.chips:
            return self._converted(self.terms.per_chip, self.terms.price.currency)
        if self.is_tournament:
            return None
        return self._converted(Fraction(1), self.seats["currency"].iloc[0])

    @cached_property
    def standings(self) -> Standings | None:
        """By person, of a tournament whose hands show all of it."""
        if not self.is_tournament or self.seats["stack"].isna().any():
            return None
        hands: dict[str, dict[str, Stack]] = {}
        for hand, key, stack, net in self.seats[["hand_key", "key", "stack", "net"]].to_numpy():
            hands.setdefault(hand, {})[key] = Stack(int(stack), int(stack + net))
        return standings(list(hands.values()))

    @cached_property
    def prizes(self) -> list[Fraction] | None:
        """From first place down, of a tournament with a buy-in. All buy-ins are paid out."""
        if not (self.terms and self.terms.prizes and self.standings):
            return None
        shares = self.terms.prizes[: len(self.standings.places)]
        pool = self.terms.price.amount * self.standings.entries.total()
        return [Fraction(pool * share, sum(shares)) for share in shares]

    def prize_for(self, place: int) -> Fraction:
        """Those who share a place share its prize and the next ones."""
        assert self.prizes and self.standings
        tied = list(self.standings.places.values()).count(place) or 1
        return sum(self.prizes[place - 1 :][:tied], Fraction()) / tied

    @cached_property
    def results(self) -> tuple[dict[str, Money], str] | None:
        """Each person's net in whole cents, and the currency. None if that cannot be known."""
        if rate := self.rate:
            nets = self.chosen.groupby("key")["net"].sum()
            exact = {str(key): int(net) * rate.worth for key, net in nets.items()}
        elif self.prizes and self.terms and self.standings:
            buy_in, entries = self.terms.price, self.standings.entries
            rate = self._converted(Fraction(1), buy_in.currency)
            exact = {
                key: (self.prize_for(place) - buy_in.amount * entries[key]) * rate.worth
                for key, place in self.standings.places.items()
            }
        else:
            return None
        return to_cents(exact), rate.currency

    def _converted(self, worth: Fraction, currency: str) -> Rate:
        rates = self.scope.rates
        if currency in rates.worth:
            return Rate(worth * Fraction(str(rates.worth[currency])), rates.to)
        return Rate(worth, currency)


@dataclass
class Book:
    # Oldest first.
    games: list[HomeGame]
    # What to call each person, by key.
    names: dict[str, str]
    # The people that `player` means. None where it is not given.
    asked_for: set[str] | None
    # Whom that name may mean, if it is several people's.
    namesakes: str
    # The chosen hands that are in no game here, by the reason.
    left_out: Counter[str]
    # Chosen hands from online rooms, which are no part of the book.
    elsewhere: int
    # False where no home game was chosen, so that the book is of online rooms.
    at_home: bool
    # Where the filters leave no hand, why.
    emptied_by: str | None
    scope: Scope


def open_book(query: Query) -> Book:
    """Filters choose hands, and everyone in those hands is in the book."""
    asked = query.scope().subject
    query = replace(query, steps=tuple(step for step in query.steps if step[0] != "player"))
    scope = query.scope()
    hands = frames.joined(_chosen_hands(query))
    is_home = hands["site"].isin(scope.once(home_sites))
    at_home = bool(is_home.any())
    hands = hands[is_home] if at_home else hands
    if not at_home and len(hands) > _MOST_ONLINE_HANDS:
        raise HandlabError(
            f"none of these {len(hands):,} hands is of a home game; for a private table at an"
            f" online room, choose at most {_MOST_ONLINE_HANDS:,} with the filters"
        )
    seats = _each_hand_once(_seats(scope, hands, at_home))
    unsettled = seats["hand_key"].isin(seats["hand_key"][seats["net"].isna()])
    left_out = Counter(hands["verdict"][~hands["counts"]])
    left_out["with no known winner"] = seats["hand_key"][unsettled & seats["chosen"]].nunique()
    seats = seats[~unsettled].astype({"net": "int64"})

    terms = terms_by_game(scope.store, scope.once(home_hands)["home_game"])
    games = [
        HomeGame(str(name), own, terms.get(str(name)), scope)
        for (name, _), own in seats.groupby(["game", "currency"], sort=False)
        if own["chosen"].any()
    ]
    theirs = seats["account"].isin(asked.keys) | (
        seats["is_hero"] & seats["owner"].isin(asked.keys)
    )
    return Book(
        games,
        names=dict(zip(seats["key"], seats["name"], strict=True)),
        asked_for=None if asked.name is None else set(seats["key"][theirs]),
        namesakes=asked.remark,
        left_out=+left_out,
        elsewhere=int((~is_home).sum()) if at_home else 0,
        at_home=at_home,
        emptied_by=_why_empty(query) if hands.empty else None,
        scope=scope,
    )


def _why_empty(query: Query) -> str | None:
    """The pool is asked first, since a book needs no hero."""
    return query.where({"pool": True}).coverage().emptied_by or query.coverage().emptied_by


def _chosen_hands(query: Query) -> Iterator[pd.DataFrame]:
    for chosen in map(query.hands_of, query.walk()):
        yield chosen.frame(["hand_key", "site", "verdict"]).assign(counts=counted(chosen))


def _seats(scope: Scope, chosen: pd.DataFrame, at_home: bool) -> pd.DataFrame:
    """Of the chosen hands and, at home, of the other hands of their games."""
    wanted, games = chosen["hand_key"], scope.once(home_hands)
    if at_home:
        wanted = games.index[games["home_game"].isin(games["home_game"][wanted])].to_series()
    pieces = []
    for scan in scope.scans(home_parts(scope) if at_home else scope.snapshot):
        hands = scan.hands()
        pieces.append(_frame(hands.keep(hands["hand_key"].isin(wanted))))
    nothing = scope.scan(replace(scope.snapshot, parts=())).hands()
    seats = frames.joined(pieces or [_frame(nothing)])
    seats["chosen"] = seats["hand_key"].isin(chosen["hand_key"])
    if at_home:
        of_hand = games.assign(order=range(len(games))).loc[seats["hand_key"]]
        seats[["game", "night", "order"]] = of_hand[["home_game", "night", "order"]].to_numpy()
        return seats.sort_values("order", kind="stable")
    day = seats["date"].fillna("undated")
    day = day.mask(seats["kind"] == "tournament", day + " tournaments")
    seats = seats.assign(game=seats["tournament_id"].fillna(day), night=seats["date"])
    return seats.sort_values(["time", "line"], kind="stable")


def _frame(hands: Rows) -> pd.DataFrame:
    seats = hands.seats_of(EVERYONE)
    frame = seats.frame(_OF_A_SEAT)
    # An online room may know the hero by no lasting name.
    unnamed = frame["owner"].where(frame["is_hero"], ANONYMOUS)
    return frame.assign(
        key=frame["person_key"].fillna(unnamed),
        name=frame["person"].fillna(unnamed),
        # Not as `rate` converts them: the book does that itself, and exactly.
        currency=frames.plain(hands.stored("currency")).take(seats.parent_rows).array,
        **{name: (seats.stored(name) * ONE).round() for name in ("net", "stack")},
    )


def _each_hand_once(seats: pd.DataFrame) -> pd.DataFrame:
    """Two friends' copies of a hand, imported under two owners, are one hand."""
    hands = seats.drop_duplicates("hand_key").sort_values("chosen", ascending=False, kind="stable")
    first_owner = hands.groupby(["site", "hand_id", "time"])["owner"].transform("first")
    copies = hands["hand_key"][first_owner.notna() & (first_owner != hands["owner"])]
    return seats[~seats["hand_key"].isin(copies)]
