"""Puts together all that hands and summaries say about each tournament, in exact amounts.

A fact is None until some text gives it. The same tournament may come in several summaries,
written at different times, and in hands that go on after the last of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from handlab.analysis.records import Record
from handlab.analysis.tournaments.hand_log import KEY
from handlab.analysis.tournaments.payouts import standings_of
from handlab.model.money import UNSTATED
from handlab.store.snapshot import Part

Row = dict[str, Any]

_PRICE = ("buy_in", "prize_part", "bounty_part", "fee")
_TERMS = ("name", "currency", *_PRICE, "entrants", "prize_pool", "format")
# How one part's hands of a tournament are summed up, under the same names.
_OVER_HANDS = {
    **dict.fromkeys(_TERMS, "max"),
    **dict.fromkeys(("bounties", "rebuys", "rebuy_cost"), "sum"),
    "knockout": "any",
    "buy_in_from_name": "all",
    "time": "min",
}


@dataclass
class _Texts:
    """What is stored about one tournament."""

    # Each summary's rows, by its key.
    summaries: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))
    # The hands' sums, part by part, and the rows of those in which the hero finished.
    hands: list[Row] = field(default_factory=list)
    finishes: list[Row] = field(default_factory=list)
    # Anyone's finishes in those hands.
    standings: list[Row] = field(default_factory=list)
    # Its row of `hand_log.runs`. Empty without hands.
    run: Row = field(default_factory=dict)


class _Telling(NamedTuple):
    """The hero's tournament as the summaries tell it, or as the hands do."""

    entries: int
    finishes: list[Row]
    # Every entry has ended, and its prize is known.
    settled: bool
    rebuys: int
    rebuy_cost: Decimal | None


def tournament_rows(parts: Sequence[Part], runs: Iterable[Record]) -> Iterator[Row]:
    """One row for each tournament of each owner. `runs` are the rows of `hand_log.runs`."""
    texts: dict[tuple[str, ...], _Texts] = defaultdict(_Texts)
    names: dict[tuple[str, str], set[str]] = defaultdict(set)
    for part in parts:
        if part.rows.get("results"):
            _gather(part.read("results", filters=pc.field("is_hero")), texts, names)
    for part in parts:
        if part.rows.get("results"):
            _gather_lists(part.read("results", filters=~pc.field("is_hero")), texts, names)
    for run in runs:
        texts[_key(run)].run = dict(run)
    for key, each in texts.items():
        yield dict(zip(KEY, key, strict=True)) | _merge(each)


def _key(row: Record) -> tuple[str, ...]:
    return tuple(row[name] for name in KEY)


def _gather(
    table: pa.Table, texts: dict[tuple[str, ...], _Texts], names: dict[tuple[str, str], set[str]]
) -> None:
    for row in table.group_by(["owner", "site", "player"]).aggregate([]).to_pylist():
        names[row["owner"], row["site"]].add(row["player"])
    for row in table.filter(table["summary"]).to_pylist():
        texts[_key(row)].summaries[row["hand_key"]].append(row)
    hands = table.filter(pc.invert(table["summary"]))
    for row in hands.filter(hands["finish"]).to_pylist():
        texts[_key(row)].finishes.append(row)
    for row in hands.filter(hands["standings"].is_valid()).select([*KEY, "standings"]).to_pylist():
        texts[_key(row)].standings += row["standings"]
    unpriced = ("rebuy_cost", "count", pc.CountOptions("only_null"))
    sums = hands.group_by(KEY).aggregate([*_OVER_HANDS.items(), ("time", "max"), unpriced])
    for row in sums.to_pylist():
        facts = {name: row[f"{name}_{how}"] for name, how in _OVER_HANDS.items()}
        if row["rebuy_cost_count"]:
            facts["rebuy_cost"] = None
        texts[_key(row)].hands.append(facts | {"last": row["time_max"]})


def _gather_lists(
    table: pa.Table, texts: dict[tuple[str, ...], _Texts], names: dict[tuple[str, str], set[str]]
) -> None:
    """In a summary that names no hero, look for a name that the owner has at that room."""
    keys = table["hand_key"].combine_chunks()
    for first in table.take(pc.index_in(keys.unique(), keys)).to_pylist():
        texts[_key(first)].summaries[first["hand_key"]].append(first | {"finish": False})
    anyones = pa.array([name for own in names.values() for name in own if name], pa.string())
    for row in table.filter(pc.is_in(table["player"], anyones)).to_pylist():
        if row["player"] in names[row["owner"], row["site"]]:
            texts[_key(row)].summaries[row["hand_key"]].append(row)


def _merge(texts: _Texts) -> Row:
    # Newest first.
    summaries = sorted(texts.summaries.values(), key=_progress, reverse=True)
    told = [rows[0] for rows in summaries]
    facts = [*told, *texts.hands]
    knockout = any(each["knockout"] for each in facts)
    currency = _first(facts, "currency")
    price = _price([each for each in facts if each["currency"] in (currency, None)], knockout)

    by_hands = _by_hands(texts)
    account, bounties = _by_summaries(summaries) if summaries else (by_hands, None)
    if not summaries:
        account = account._replace(entries=_entries_played(texts))
    elif by_hands.entries > account.entries or (
        by_hands.entries == account.entries and by_hands.settled and not account.settled
    ):
        # The hands go on after the last summary.
        account = by_hands._replace(rebuys=account.rebuys, rebuy_cost=account.rebuy_cost)
        bounties = None
    if by_hands.rebuys > account.rebuys:
        account = account._replace(rebuys=by_hands.rebuys, rebuy_cost=by_hands.rebuy_cost)

    prize = _sum(each["prize"] for each in account.finishes) if account.settled else None
    in_hands = sum(_known(texts.hands, "bounties"), Decimal(0))
    if bounties is None and _hands_tell_every_bounty(texts, account.entries):
        bounties = in_hands
    some_bounties = max([in_hands, *_known(told, "bounties")]) if bounties is None else bounties
    if in_prize := any(each["bounties_in_prize"] for each in told):
        bounties, some_bounties, winnings = None, Decimal(0), prize
    else:
        if not knockout:
            bounties = Decimal(0) if account.settled else None
        winnings = _sum([prize, bounties])
    at_least = sum(_known(account.finishes, "prize"), some_bounties)
    entry_cost = None if price["buy_in"] is None else price["buy_in"] * account.entries
    cost = _sum([entry_cost, account.rebuy_cost])
    tickets = [each for each in account.finishes if each["ticket"]]
    # A prize that holds the bounties says nothing of the payouts.
    listed = (
        [] if in_prize else _known([row for rows in summaries[::-1] for row in rows], "standings")
    )
    paid = sum(bool(each["prize"] or each["ticket"]) for each in account.finishes)
    return {
        "time": _first(told, "time") or min(_known(texts.hands, "time"), default=None),
        "name": _first(facts, "name"),
        "currency": currency or UNSTATED,
        **price,
        "knockout": knockout,
        "format": _first(facts, "format"),
        **{name: _first(told, name) or texts.run.get(name) for name in ("game", "limit")},
        "entrants": max(_known(facts, "entrants"), default=None),
        "prize_pool": _first(facts, "prize_pool"),
        "entries": account.entries,
        "rebuys": account.rebuys,
        "cost": cost,
        "place": min(_known(account.finishes, "place"), default=None),
        "paid": paid if account.settled else None,
        "prize": prize,
        "bounties": bounties,
        "winnings": winnings,
        "net": None if winnings is None or cost is None else winnings - cost,
        "bounties_at_least": None if in_prize else some_bounties,
        "winnings_at_least": at_least if account.settled or at_least else None,
        "net_at_least": at_least - cost if account.settled and cost is not None else None,
        "standings": standings_of(chain(texts.standings, *listed)),
        "only_a_ticket": bool(tickets) and not prize and not knockout,
        "ticket": " + ".join(each["ticket"] for each in tickets) or None,
        "ticket_value": _sum(each["ticket_value"] for each in tickets) if tickets else None,
    }


def _progress(rows: list[Row]) -> tuple[Any, ...]:
    """Orders the summaries of one tournament by how late they were written."""
    finishes = [each for each in rows if each["finish"]]
    return (
        max(1 + rows[0]["re_entries"], len(finishes)),
        bool(finishes) and all(each["prize"] is not None for each in finishes),
        len(_known(finishes, "place")),
        rows[0]["entrants"] or 0,
        rows[0]["prize_pool"] or 0,
        rows[0]["hand_key"],
    )


def _by_summaries(summaries: list[list[Row]]) -> tuple[_Telling, Decimal | None]:
    """With the bounties won. Each entry counts once, in its newest state."""
    by_entry: dict[str | None, list[list[Row]]] = defaultdict(list)
    for rows in summaries:
        by_entry[rows[0]["entry"]].append(rows)
    entries, finishes, bought, bounties = 0, [], [], []
    for states in by_entry.values():
        ended = [each for each in states[0] if each["finish"]]
        entries += max(1 + states[0][0]["re_entries"], len(ended))
        finishes += ended
        # A list sent for later lacks the personal lines of the one written at the table.
        bought.append(max((rows[0] for rows in states), key=lambda row: row["rebuys"]))
        bounties.append(max(_known([rows[0] for rows in states], "bounties"), default=None))
    account = _Telling(
        entries,
        finishes,
        bool(finishes) and all(each["prize"] is not None for each in finishes),
        sum(each["rebuys"] for each in bought),
        _sum(each["rebuy_cost"] for each in bought),
    )
    return account, _sum(bounties)


def _by_hands(texts: _Texts) -> _Telling:
    finishes, still_in = _finishes_in_hands(texts), _still_in(texts)
    return _Telling(
        len(finishes) + still_in,
        finishes,
        not still_in and all(each["prize"] is not None for each in finishes),
        sum(each["rebuys"] for each in texts.hands),
        _sum(each["rebuy_cost"] for each in texts.hands),
    )


def _finishes_in_hands(texts: _Texts) -> list[Row]:
    # Some rooms repeat the result on every hand. Entries that end with no place are all distinct.
    return list({each["place"] or each["hand_key"]: each for each in texts.finishes}.values())


def _still_in(texts: _Texts) -> bool:
    """No line of the hands says that the hero's last entry ended."""
    last_finish = max(_known(texts.finishes, "time"), default=None)
    last_hand = max(_known(texts.hands, "last"), default=None)
    return not texts.finishes or bool(last_finish and last_hand and last_hand > last_finish)


def _entries_played(texts: _Texts) -> int:
    """By the hands. A new stack after losing the last is a re-entry, unless it was a re-buy."""
    by_stacks: int = 1 + texts.run["comebacks"] - texts.run["rebuys"]
    return max(by_stacks, _by_hands(texts).entries)


def _hands_tell_every_bounty(texts: _Texts, entries: int) -> bool:
    """The room prints bounties, and the hands of every entry run unbroken to its end."""
    if not texts.run or texts.run["gaps"] or _entries_played(texts) < entries:
        return False
    # A room that prints finishes prints bounties too. In Zoom there are only the bounties.
    return not _still_in(texts) or (texts.run["ends_out"] and bool(_known(texts.hands, "bounties")))


def _price(facts: list[Row], knockout: bool) -> Row:
    """The most detailed price. Parts from different texts are mixed only to find a bounty."""
    priced = [each for each in facts if each["buy_in"] is not None]
    best = max(
        priced or facts,
        key=lambda each: (
            not each["buy_in_from_name"],
            bool(each["bounty_part"]),
            each["fee"] is not None,
        ),
    )
    price = {name: best[name] for name in (*_PRICE, "buy_in_from_name")}
    if knockout and not price["bounty_part"] and price["buy_in"]:
        price["prize_part"] = price["bounty_part"] = None
        for each in facts:
            rest = _sum([each["prize_part"], each["fee"]])
            if each["buy_in"] is None and rest is not None and rest < price["buy_in"]:
                price["prize_part"], price["fee"] = each["prize_part"], each["fee"]
                price["bounty_part"] = price["buy_in"] - rest
    elif not knockout and price["prize_part"] is not None:
        price["bounty_part"] = Decimal(0)
    return price


def _known(rows: Iterable[Row], name: str) -> list[Any]:
    return [each[name] for each in rows if each[name] is not None]


def _first(rows: Iterable[Row], name: str) -> Any:
    return next(iter(_known(rows, name)), None)


def _sum(amounts: Iterable[Decimal | None]) -> Decimal | None:
    """Unknown if any of them is."""
    total = Decimal(0)
    for amount in amounts:
        if amount is None:
            return None
        total += amount
    return total
