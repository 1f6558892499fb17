"""What a hand was played for: the prizes that its files show, or else those that the user gave.

The user gives them once for a *format*: the tournaments of one room with the same name, buy-in
and field. They are kept as notes, so they hold for later imports too.
"""

import json
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from handlab.analysis.nash import read_payouts
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import StatTable
from handlab.analysis.query.scope import Scope
from handlab.analysis.records import Record, records
from handlab.analysis.tournaments.career import career
from handlab.analysis.tournaments.hand_log import KEY
from handlab.analysis.tournaments.returns import tournaments
from handlab.model.money import SYMBOLS, UNSTATED
from handlab.model.problem import HandlabError
from handlab.store.notes import Note
from handlab.store.store import Store
from handlab.text import spelling
from handlab.text.arguments import argument, command
from handlab.text.counts import count

_KIND = "payouts"
# The unit of prizes that were given in percent, where the pool is not known.
_OF_THE_POOL = "percent"
_NO_TOURNAMENT = "the chosen hands and summaries hold no tournament of yours"
NO_PRIZES = "where the prizes are not known"
_COLUMNS = (
    *("site", "name", "buy_in", "currency", "entrants", "tournaments", "known"),
    *("last_table_hands", "payouts", "given"),
)


class Formats(StatTable):
    """What `formats` returns."""


class AtStake(NamedTuple):
    # One for each player left. Empty where the model is chips.
    prizes: tuple[float, ...] = ()
    currency: str | None = None
    # As in "12 in cash games".
    why_chips: str | None = None
    knockout: bool = False


class Stakes:
    """For the hands of one scope."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._given = _given(scope.store)
        self._events: dict[int, Record] = {}

    def of(self, hand: Record) -> AtStake:
        """`hand` has its `hand_key`, `kind` and `dealt_in`."""
        if hand["kind"] != "tournament":
            return AtStake(why_chips="in cash games, with no rake counted")
        events, hands = career(self._scope)
        if hand["hand_key"] not in hands.index:
            return AtStake(why_chips=NO_PRIZES)
        number = hands["tournament"][hand["hand_key"]]
        if number not in self._events:
            (self._events[number],) = records(events.loc[[number]])
        event = self._events[number]
        prizes, currency = self._prizes(event)
        left = (*prizes, *[0.0] * hand["dealt_in"])[: hand["dealt_in"]]
        if len(prizes) == 1:
            why = "where the winner takes all"
        elif not hands["everyone"][hand["hand_key"]]:
            why = "where the table is not known to hold everyone left"
        elif not prizes:
            why = NO_PRIZES
        elif left[0] == left[-1]:
            why = "where everyone left wins the same"
        else:
            return AtStake(left, currency, None, event["knockout"])
        return AtStake(why_chips=why, knockout=event["knockout"])

    def _prizes(self, event: Record) -> tuple[tuple[float, ...], str]:
        """In the event's `currency`, which a rate may have changed from its own."""
        rate = self._scope.rates.worth.get(event["own_currency"], 1)
        given = self._given.get(_format(event, self._scope), ())
        known = event["payouts"] or ()
        if given and len(known) == 1 and not event["standings"]:
            # That the winner of a small field takes all is only a custom.
            known = ()
        if known or not math.isclose(sum(given), 100, abs_tol=0.2):
            return tuple(rate * each for each in known or given), event["currency"]
        if pool := _pool(event):
            return tuple(pool * each / sum(given) for each in given), event["currency"]
        return given, _OF_THE_POOL


def spell_prize(amount: float, currency: str) -> str:
    """A mistake in a small game may cost under a cent."""
    figure = spelling.number(amount, 3 if abs(amount) < 1 else 2, symbol=SYMBOLS.get(currency, ""))
    if currency == _OF_THE_POOL:
        return f"{figure}% of a pool"
    return figure if currency in (*SYMBOLS, UNSTATED) else f"{figure} {currency}"


def _pool(event: Record) -> float | None:
    """Without bounties, which some rooms count in the pool."""
    if event["prize_pool"] and not event["knockout"]:
        return float(event["prize_pool"])
    if event["format"] == "sit-and-go" and event["entrants"] and event["prize_part"]:
        return float(event["entrants"] * event["prize_part"])
    return None


def _format(event: Record, scope: Scope) -> str:
    rate = scope.rates.worth.get(event["own_currency"], 1)
    price = None if event["buy_in"] is None else round(event["buy_in"] / rate, 2)
    name = event["shared_name"].casefold()
    return json.dumps([event["site"], name, price, event["own_currency"], event["entrants"]])


def _given(store: Store) -> dict[str, tuple[float, ...]]:
    notes = sorted(store.notes(_KIND), key=lambda note: note.time)
    return {note.name: tuple(note.value) for note in notes}


def _chosen(query: Query) -> dict[str, list[Record]]:
    """The chosen tournaments by format, each with its `last_table_hands`."""
    scope = query.scope()
    events, hands = career(scope)
    at_last_table = hands.groupby("tournament")["everyone"].sum()
    events = events.assign(last_table_hands=at_last_table.reindex(events.index, fill_value=0))
    found: dict[str, list[Record]] = {}
    for event in records(events.merge(tournaments(query)[list(KEY)])):
        found.setdefault(_format(event, scope), []).append(event)
    return found


def formats(query: Query) -> pd.DataFrame:
    """Those to which prizes matter: ICM needs a hand at the last table."""
    given, rows, chosen = _given(query.store), [], _chosen(query)
    for format, events in chosen.items():
        hands = sum(each["last_table_hands"] for each in events)
        known = [each["payouts"] for each in events if each["payouts"]]
        if hands or format in given:
            first = events[0]
            rows.append(
                (
                    *(first[name] for name in ("site", "shared_name", *_COLUMNS[2:5])),
                    *(len(events), len(known), hands),
                    list(known[-1]) if known else None,
                    list(given[format]) if format in given else None,
                )
            )
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype({"entrants": "Int64"})
    frame = Formats(table.sort_values("last_table_hands", ascending=False, ignore_index=True))
    frame.attrs["notes"] = ["Prizes that a tournament's own files show come before those given."]
    if not chosen:
        frame.attrs["notes"] = [f"{_NO_TOURNAMENT.capitalize()}."]
    elif len(rows) < len(chosen):
        frame.attrs["notes"].append(
            f"Left out: {count(len(chosen) - len(rows), 'format')} with no hand at a table that is"
            " known to hold everyone left. ICM applies only there."
        )
    return frame


def give(query: Query, payouts: Iterable[float]) -> None:
    """For each format of the chosen tournaments. Several must be asked for with a filter."""
    prizes = [each for each in read_payouts(payouts) if each]
    chosen = _some(query)
    for first, *_ in chosen.values():
        if (first["entrants"] or math.inf) < len(prizes):
            raise HandlabError(
                f"{len(prizes)} prizes are more than the {first['entrants']} players of"
                f" {first['shared_name']!r}"
            )
    query.store.put_notes(
        Note(owner, _KIND, name=format, value=prizes)
        for format, events in chosen.items()
        for owner in {each["owner"] for each in events}
    )


def forget(query: Query) -> None:
    chosen = _some(query)
    notes: Sequence[Note] = [note for note in query.store.notes(_KIND) if note.name in chosen]
    if not notes:
        raise HandlabError("no payouts were given for the chosen tournaments")
    query.store.delete_notes(notes)


def _some(query: Query) -> dict[str, list[Record]]:
    chosen = _chosen(query)
    if not chosen:
        raise HandlabError(_NO_TOURNAMENT)
    if len(chosen) > 1 and not query.steps:
        raise HandlabError(
            f"there are {len(chosen):,} formats; choose with {argument('tournament_name')},"
            f" {argument('tournament')} or another filter. {command('payouts')} lists them"
        )
    return chosen
