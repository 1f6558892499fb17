"""Filters on the subject's seat: its cards, its play and its result."""

import re
from collections.abc import Iterable
from itertools import combinations

import numpy as np

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import (
    Maker,
    Test,
    all_of,
    among,
    between,
    either,
    in_range,
    marked,
    one_of,
    switch,
)
from handlab.analysis.filters.outcomes import OUTCOMES
from handlab.analysis.filters.values import choice, listed, squeezed
from handlab.analysis.query.fields import (
    BOARD_CARDS,
    LETTERS,
    POSITIONS,
    STREETS,
    first_board,
)
from handlab.analysis.query.frames import Mask, mask, match_rows
from handlab.analysis.query.scan import EVERYONE, POOL, Rows
from handlab.analysis.query.scope import Scope
from handlab.analysis.stats.chances import Counter, find_stat
from handlab.games import holdings, ranges
from handlab.games.catalog import GAMES
from handlab.model.cards import UNKNOWN

_WORDS = "`handlab explain words`"


def _on_street(text: str, streets: Iterable[str]) -> tuple[str | None, str]:
    """Read "turn:set"; with no street named, it is None."""
    street, colon, rest = text.rpartition(":")
    return choice("street", street, streets) if colon else None, rest


def _cards(value: object, _: Scope) -> Test:
    wanted = ranges.parse_range(",".join(map(str, listed(value))))

    def holds(text: str | None) -> bool:
        known = [card for card in (text or "").split() if card != UNKNOWN]
        return any(ranges.combo(*two) in wanted for two in combinations(known, 2))

    return lambda seats: match_rows(holds, seats["starting_cards"])


def _flop(text: str) -> Test:
    words = re.sub(r"(?i)\s(?=(high|tone)\b)", "-", text).split() or [text]
    wanted = {choice("flop texture", word, holdings.TEXTURES) for word in words}

    def matches(game: str, flop: str | None) -> bool:
        return wanted <= holdings.flop_texture(first_board(flop), GAMES[game])

    return lambda seats: match_rows(
        matches, seats["game"], seats["flop_cards"].where(seats["last_round"] > 0)
    )


def _holding(text: str) -> Test:
    """With no street named, on any street that the player saw."""
    street, rest = _on_street(text, BOARD_CARDS)
    word = choice("holding", rest, holdings.HOLDINGS, see=_WORDS)
    sizes = [BOARD_CARDS[street]] if street else list(BOARD_CARDS.values())

    def holds(game_id: str, cards: str, board: str | None, last_round: int) -> bool:
        game, hole, shared = GAMES[game_id], cards.split(), first_board(board)
        seen = [shared[:size] for size in sizes if size <= min(last_round + 2, len(shared))]
        if word in holdings.MADE_HANDS:
            return any(holdings.made_hand(game, hole, each) == word for each in seen)
        describe = holdings.draws if word in holdings.DRAWS else holdings.holdings
        return any(word in describe(game, hole, each) for each in seen)

    def test(seats: Rows) -> Mask:
        found = mask((seats["last_round"] > 0) & seats["cards"].notna()).copy()
        known = seats.keep(found)
        found[found] = match_rows(
            holds, *(known[c] for c in ("game", "cards", "board", "last_round"))
        )
        return found

    return test


def _reached(text: str) -> Test:
    street = choice("street", text, STREETS)
    if street == "showdown":
        return lambda seats: seats["showdown"]

    def reached(game: str, last_round: int) -> bool:
        return any(each.name == street for each in GAMES[game].streets[: last_round + 1])

    return lambda seats: match_rows(reached, seats["game"], seats["last_round"])


def _line(text: str) -> Test:
    """Streets that the pattern does not come to may be anything."""
    street, rest = _on_street(text, STREETS[:-1])
    wanted = [_letters(each) for each in rest.split("/")]
    anywhere = not street and len(wanted) == 1 and wanted[0] != squeezed(rest)

    def matches(game: str, line: str | None) -> bool:
        played = (line or "").split("/")
        if anywhere:
            return wanted[0] in played
        names = [each.name for each in GAMES[game].streets]
        if street and street not in names:
            return False
        played = played[names.index(street) if street else 0 :] + [""] * len(wanted)
        return all(each in ("*", own) for each, own in zip(wanted, played, strict=False))

    return lambda seats: match_rows(matches, seats["game"], seats["betting_line"])


def _letters(text: str) -> str:
    """One street of a line: "xr" and "check-raise" are both "xr"."""
    if re.fullmatch(r"[fxcbr]*|\*", squeezed(text)):
        return squeezed(text)
    return "".join(
        LETTERS[choice("action", word, LETTERS)] for word in re.findall(r"[^\s_-]+", text)
    )


def _size(name: str, column: str) -> Maker:
    def one(text: str) -> Test:
        street, rest = _on_street(text, STREETS[:-1])
        tests = [between(column, span) for span in values.spans(name, rest)]
        test = all_of([*tests, among("street", [street])] if street else tests)
        return lambda seats: seats.having(seats.actions, test(seats.actions))

    return either(one)


def _stat(*results: bool) -> Maker:
    def one(text: str) -> Test:
        stat = find_stat(text)

        def test(seats: Rows) -> Mask:
            chances = Counter(seats).chances(stat)
            found = np.zeros(len(seats), bool)
            found[chances.seats[np.isin(chances.hits, results)]] = True
            return found

        return test

    return either(one)


def _outcome(text: str) -> Test:
    return OUTCOMES[choice("outcome", text, OUTCOMES, {"double up": "double through"})]


def _player_mark(kind: str) -> Maker:
    """Of the pool, the marked players; of anyone else, the hands that a marked player was in."""

    def maker(value: object, scope: Scope) -> Test:
        named = marked(kind, value, scope)

        def is_marked(seats: Rows) -> Mask:
            return match_rows(lambda *key: key in named, seats["owner"], seats["player_key"])

        def with_marked(seats: Rows) -> Mask:
            hands = scope.scan(seats.scan.snapshot, EVERYONE).hands()
            assert seats.parent is not None
            found = hands.having(hands.seats, is_marked(hands.seats))
            return found[seats.parent.chosen][seats.parent_rows]

        return is_marked if scope.subject == POOL else with_marked

    return maker


SEAT_FILTERS: dict[str, Maker] = {
    "position": one_of("position", POSITIONS),
    "seats_from_button": in_range("seats_from_button", whole=True),
    "effective_stack": in_range("effective_stack", "effective_bb"),
    "cards": _cards,
    "flop": either(_flop),
    "holding": either(_holding),
    "in_position": switch("in_position"),
    "reached": either(_reached),
    "line": either(_line),
    "bet_size": _size("bet_size", "bet_percent"),
    "facing_size": _size("facing_size", "facing_percent"),
    "hit": _stat(True),
    "missed": _stat(False),
    "chance": _stat(True, False),
    "outcome": either(_outcome),
    "player_tag": _player_mark("player_tag"),
    "player_note": _player_mark("player_note"),
}
