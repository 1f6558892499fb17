"""Filters on the room, the game, the stakes and the table."""

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import all_of, among, either, in_range, one_of, word_of
from handlab.analysis.filters.definition import Asked, Filter, Group, Section, Takes, Test, define
from handlab.analysis.filters.stakes import stakes_test
from handlab.analysis.filters.values import alternatives, squeezed
from handlab.formats.interchange.venues import site_of
from handlab.games.catalog import GAMES, GAMES_BY_NAME, INITIALS, letters
from handlab.model.money import CURRENCIES

_KINDS = ("cash", "tournament", "play")
_LIMITS = {"no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL", "limit": "FL"}


def _site(asked: Asked) -> Test:
    """A room that the store lacks matches nothing, unless it looks like a slip for one it has."""
    known = {squeezed(site): site for part in asked.scope.snapshot.parts for site in part.sites}
    # "Bovada" is `ignition`, unless a typed hand's site has that very name.
    given = map(str, alternatives(asked.value))
    names = [name if squeezed(name) in known else known.get(site_of(name), name) for name in given]
    for name in names:
        if squeezed(name) not in known and values.nearest(name, known.values(), cutoff=0.75):
            raise values.unknown("room", name, known.values())
    return among("site", (known.get(squeezed(name), name) for name in names))


def _game(text: str) -> Test:
    """By id, name or nickname. Initials such as PLO choose the limit too."""
    if letters(text) in INITIALS:
        game, limit = INITIALS[letters(text)]
        return all_of([among("game", [game]), among("limit", [limit])])
    named = GAMES_BY_NAME.get(letters(text))
    return among("game", [named.id if named else word_of("game", text, GAMES)])


def _currency(asked: Asked) -> Test:
    """Converted hands answer to both their own currency and the new one."""
    codes = {CURRENCIES.get(str(each), str(each)).casefold() for each in alternatives(asked.value)}
    return lambda hands: hands.match(
        lambda *own: any(code.casefold() in codes for code in own),
        "currency",
        hands.stored("currency"),
    )


define(
    Filter(
        "site",
        Section.GAME,
        "The room, such as `PokerStars`.",
        Takes(_site, "ROOM"),
        group=Group(),
        before_deal=True,
        alias="room",
        title="Room",
    ),
    Filter(
        "game",
        Section.GAME,
        "An id from `handlab games`, such as `holdem`; or `NLH`, `PLO`, `PLO5`.",
        either(_game, "ID", GAMES, free=False),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "limit",
        Section.GAME,
        "`NL`, `PL` or `FL`.",
        one_of(("NL", "PL", "FL"), _LIMITS, placeholder="LIMIT"),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "kind",
        Section.GAME,
        "`cash`, `tournament` or `play` (play money).",
        one_of(_KINDS, {"play money": "play", "tournaments": "tournament"}, placeholder="KIND"),
        group=Group(order=_KINDS),
        before_deal=True,
    ),
    Filter(
        "currency",
        Section.GAME,
        "Such as `USD`, or `chips`.",
        Takes(_currency, "CODE"),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "rate",
        Section.GAME,
        "Convert a currency at your rate, such as `EUR=1.08USD`.",
        Takes(None, "RATE"),
        title="Exchange rate",
    ),
    Filter(
        "stakes",
        Section.GAME,
        "`0.05/0.10`, `NL10`, or a tournament's buy-in.",
        Takes(stakes_test, "STAKES"),
        group=Group(help="The blinds, or a tournament's buy-in.", order="amount"),
        before_deal=True,
    ),
    Filter(
        "tournament",
        Section.GAME,
        "The room's id of a tournament.",
        Takes(lambda asked: among("tournament_id", values.ids(alternatives(asked.value))), "ID"),
        group=Group("tournament_id"),
        before_deal=True,
    ),
    Filter(
        "table_size",
        Section.GAME,
        "Seats at the table: `6`, `7-9`.",
        in_range(whole=True),
        group=Group(),
        before_deal=True,
    ),
    Filter(
        "dealt_in",
        Section.GAME,
        "Players dealt in: `2`, `5+`.",
        in_range(whole=True),
        group=Group(),
        before_deal=True,
    ),
)
