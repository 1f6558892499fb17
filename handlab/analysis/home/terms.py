"""What a home game was played for, as the user gives it. Terms are kept as notes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import pandas as pd

from handlab.formats.parsing.local_spellings import read_money
from handlab.model.money import CURRENCIES, ONE, UNSTATED, BadAmount, Money, spell
from handlab.model.problem import HandlabError
from handlab.store.notes import Note
from handlab.store.store import Store

_KIND = "home game"
_UNIT = rf"[A-Za-z]{{3,4}}|[{''.join(CURRENCIES)}]"
_PRICE = re.compile(rf"(?P<before>{_UNIT})? ?(?P<figure>[\d.,' ]+?) ?(?P<after>{_UNIT})?")


class Cost(NamedTuple):
    amount: Money
    currency: str

    def __str__(self) -> str:
        has_no_symbol = self.currency not in (*CURRENCIES.values(), UNSTATED)
        return spell(self.amount, self.currency) + f" {self.currency}" * has_no_symbol


@dataclass(frozen=True)
class GameTerms:
    """With `chips`, `price` buys so many of them. Without, it buys an entry to a tournament."""

    price: Cost
    chips: Money = 0
    # Each place's part of the pool, from the winner down, in any unit.
    prizes: tuple[Money, ...] = ()

    @property
    def per_chip(self) -> Fraction:
        return Fraction(self.price.amount, self.chips)

    def __str__(self) -> str:
        if self.chips:
            chips = "a chip" if self.chips == ONE else f"for {spell(self.chips)} chips"
            return f"{self.price} {chips}"
        shares = "/".join(f"{100 * each / sum(self.prizes):.3g}" for each in self.prizes)
        return f"{self.price} buy-in, paying {shares}%"


def chip_terms(text: str) -> GameTerms:
    """From "0.05USD" for one chip, or "$20/1000" for a thousand."""
    price, _, chips = text.partition("/")
    example = "0.05USD, or 20USD/1000 for a thousand chips"
    return GameTerms(
        _price(price, "a chip's worth", example), _figure(chips or "1", "chips", "1000")
    )


def tournament_terms(buy_in: str, prizes: Sequence[object]) -> GameTerms:
    shares = (_figure(str(each).strip("% "), "a prize", "70,30") for each in prizes or [100])
    return GameTerms(_price(buy_in, "a buy-in", "20USD"), prizes=tuple(shares))


def _price(text: str, what: str, example: str) -> Cost:
    found = _PRICE.fullmatch(text.strip())
    if not found or (found["before"] and found["after"]):
        raise HandlabError(f"give {what} like {example}, not {text[:40]!r}")
    unit = found["before"] or found["after"]
    currency = CURRENCIES.get(unit, unit.upper()) if unit else UNSTATED
    return Cost(_figure(found["figure"], what, example), currency)


def _figure(text: str, what: str, example: str) -> Money:
    try:
        amount = read_money(text.strip())
    except BadAmount as error:
        raise HandlabError(f"{error}; give {what} like {example}") from None
    if not amount:
        raise HandlabError(f"{what} must be above 0, like {example}")
    return amount


def any_buy_in(store: Store) -> bool:
    return any(note.value["prizes"] for note in store.notes(_KIND))


def terms_by_game(store: Store, games: "pd.Series[str]") -> dict[str, GameTerms]:
    """`games` has each hand's game by `hand_key`.

    A note hangs on one of the game's hands, so that it holds when more hands rename the game.
    """
    return {
        games[note.subject]: GameTerms(
            Cost(note.value["price"], note.value["currency"]),
            note.value["chips"],
            tuple(note.value["prizes"]),
        )
        for note in sorted(store.notes(_KIND), key=lambda note: note.time)
        if note.subject in games.index
    }


def save(store: Store, terms: GameTerms, hands: Iterable[tuple[str, str]]) -> None:
    """`hands` has the owner and key of one hand from each game."""
    price = {"price": terms.price.amount, "currency": terms.price.currency}
    value = {**price, "chips": terms.chips, "prizes": list(terms.prizes)}
    store.put_notes(Note(owner, _KIND, key, value=value) for owner, key in hands)


def forget(store: Store, hand_keys: Iterable[str]) -> None:
    keys = set(hand_keys)
    store.delete_notes([note for note in store.notes(_KIND) if note.subject in keys])
