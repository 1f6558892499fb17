"""Filters on the hand as a whole, which need no hero."""

import re

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import (
    Maker,
    Test,
    among,
    any_of,
    either,
    in_range,
    marked,
    one_of,
    switch,
)
from handlab.analysis.filters.values import alternatives, listed, squeezed
from handlab.analysis.query.fields import (
    POT_TYPES,
    WEEKDAYS,
)
from handlab.analysis.query.frames import match_rows
from handlab.analysis.query.scope import Scope
from handlab.games.catalog import GAMES
from handlab.model.money import CURRENCIES
from handlab.model.problem import VERDICTS, HandlabError


def _owner(value: object, scope: Scope) -> Test:
    names = [str(each) for each in listed(value)]
    for name in names:
        if name not in scope.snapshot.owners:
            raise values.unknown("owner", name, scope.snapshot.owners)
    return among("owner", names)


def _site(value: object, scope: Scope) -> Test:
    """A room that the store lacks matches nothing, unless it looks like a slip for one it has."""
    known = {squeezed(site): site for part in scope.snapshot.parts for site in part.sites}
    names = [str(each) for each in alternatives(value)]
    for name in names:
        if squeezed(name) not in known and values.nearest(name, known.values(), cutoff=0.75):
            raise values.unknown("room", name, known.values())
    return among("site", (known.get(squeezed(name), name) for name in names))


def _currency(value: object, _: Scope) -> Test:
    """Converted hands answer to both their own currency and the new one."""
    codes = {CURRENCIES.get(str(each), str(each)).casefold() for each in alternatives(value)}
    return lambda hands: match_rows(
        lambda *own: any(code.casefold() in codes for code in own),
        hands["currency"],
        hands.stored("currency"),
    )


def _stakes(value: object, _: Scope) -> Test:
    return any_of(
        _one_stakes(each.strip())
        for text in listed(value)
        for each in re.split(r",(?!\d{3}\b)", str(text))
    )


def _one_stakes(text: str) -> Test:
    if match := re.fullmatch(r"(NL|PL|PLO)(\d+)|(\d+)(NL|PL|PLO)", text.upper()):
        limit, hundred_blinds = (match[1] or match[4])[:2], int(match[2] or match[3])
        return lambda hands: (
            (hands["kind"] != "tournament")
            & (hands["limit"] == limit)
            & ((100 * hands.stored("big_blind")).round(4) == hundred_blinds)
        )
    amounts, words = _stakes_parts(text)
    if not amounts:
        raise HandlabError(f"stakes takes blinds such as 0.05/0.10 or NL10, not {text!r}")

    def matches(label: str | None) -> bool:
        own_amounts, own_words = _stakes_parts(label or "")
        # A label as `stats` prints it, symbol and all, means that row and no other.
        exact = not words.isdisjoint(CURRENCIES)
        return own_amounts == amounts and (words == own_words if exact else words <= own_words)

    return lambda hands: match_rows(matches, hands["stakes"])


def _stakes_parts(text: str) -> tuple[list[float], set[str]]:
    amounts = [float(each) for each in re.findall(r"\d*\.?\d+", text.replace(",", ""))]
    return amounts, set(re.findall(r"[a-z]+|[^\w\s.,/-]", text.lower()))


def _since(value: object, _: Scope) -> Test:
    start = max(values.period("since", each)[0] for each in listed(value))
    return lambda hands: hands["time"] >= start


def _until(value: object, _: Scope) -> Test:
    end = min(values.period("until", each)[1] for each in listed(value))
    return lambda hands: hands["time"] < end


def _date(text: str) -> Test:
    start, end = values.period("date", text)
    return lambda hands: (hands["time"] >= start) & (hands["time"] < end)


def _session(value: object, scope: Scope) -> Test:
    def is_last(owner: str, number: int | None) -> bool:
        return number == len(scope.sessions(owner)[0])

    def one(each: object) -> Test:
        if squeezed(each) == "last":
            return lambda hands: match_rows(is_last, hands["owner"], hands["session"])
        if str(each).isalpha():
            raise HandlabError(
                f"session takes a number, a range such as 3-5, or last, not {each!r}"
            )
        return in_range("session", whole=True)(each, scope)

    return any_of(map(one, [value] if isinstance(value, tuple) else alternatives(value)))


def _hand(value: object, _: Scope) -> Test:
    ids = [str(each) for each in listed(value)]
    return any_of(among(column, ids) for column in ("hand_key", "hand_id"))


def _hand_mark(kind: str) -> Maker:
    return lambda value, scope: among("hand_key", (key for _, key in marked(kind, value, scope)))


HAND_FILTERS: dict[str, Maker] = {
    "owner": _owner,
    "site": _site,
    "game": one_of("game", GAMES),
    "limit": one_of("limit", ("NL", "PL", "FL")),
    "kind": one_of("kind", ("cash", "tournament", "play")),
    "currency": _currency,
    "stakes": _stakes,
    "tournament": lambda value, _: among("tournament_id", map(str, alternatives(value))),
    "table_size": in_range("table_size", whole=True),
    "dealt_in": in_range("dealt_in", whole=True),
    "since": _since,
    "until": _until,
    "date": either(_date),
    "weekday": one_of("weekday", WEEKDAYS),
    "hour": in_range("hour", whole=True),
    "session": _session,
    "pot_type": one_of("pot_type", POT_TYPES),
    "multiway": switch("multiway"),
    "pot_size": in_range("pot_size", "pot_bb"),
    "verdict": one_of("verdict", VERDICTS),
    "hand": _hand,
    "tag": _hand_mark("hand_tag"),
    "note": _hand_mark("hand_note"),
}
