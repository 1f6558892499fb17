"""Filters on how the hand was played."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from handlab.analysis.filters import values
from handlab.analysis.filters.conditions import (
    all_of,
    among,
    between,
    either,
    on_street,
    one_of,
    switch,
)
from handlab.analysis.filters.definition import NEVER, Filter, Group, Section, Takes, Test, define
from handlab.analysis.filters.values import choice, squeezed
from handlab.analysis.query.fields import LETTERS, POT_TYPES, STREETS, field
from handlab.analysis.stats.catalog import STATS
from handlab.games.catalog import GAMES

if TYPE_CHECKING:
    from handlab.analysis.query.frames import Column
    from handlab.analysis.query.scan import Rows

_POT_TYPE_NAMES = {
    "SRP": "single-raised",
    "3BP": "3-bet",
    "4BP": "4-bet",
    "bomb pot": "bomb",
    "three-bet": "3-bet",
    "four-bet": "4-bet",
}
# In percent of the pot.
BET_SIZES = (30, 40, 60, 80, 110)


@field("hands")
def multiway(hands: Rows) -> Column:
    """Missing without a flop."""
    return (hands["flop_players"] > 2).where((hands["flop_players"] > 0).fillna(False))


def _reached(text: str) -> Test:
    street = choice("street", text, STREETS)
    if street == "showdown":
        return lambda seats: seats["showdown"]

    def reached(game: str, last_round: int) -> bool:
        return any(each.name == street for each in GAMES[game].streets[: last_round + 1])

    return lambda seats: seats.match(reached, "game", "last_round")


@field("seats")
def last_street(seats: Rows) -> Column:
    def name(game: str, last_round: int, showdown: bool) -> str:
        streets = GAMES[game].streets
        return "showdown" if showdown else streets[min(last_round, len(streets) - 1)].name

    return seats.label(name, "game", "last_round", "showdown")


def _line(text: str) -> Test:
    """Streets that the pattern does not come to may be anything."""
    street, rest = on_street(text, STREETS[:-1])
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

    return lambda seats: seats.match(matches, "game", "betting_line")


def _letters(text: str) -> str:
    """One street of a line: "xr" and "check-raise" are both "xr"."""
    if re.fullmatch(r"[fxcbr]*|\*", squeezed(text)):
        return squeezed(text)
    return "".join(
        LETTERS[choice("action", word, LETTERS)] for word in re.findall(r"[^\s_-]+", text)
    )


def _size(name: str, column: str) -> Takes:
    def one(text: str) -> Test:
        street, rest = on_street(text, STREETS[:-1])
        tests = [between(column, span) for span in values.spans(name, rest)]
        test = all_of([*tests, among("street", [street])] if street else tests)
        return lambda seats: seats.having(seats.actions, test(seats.actions))

    return either(one, "RANGE")


@field("seats")
def bet_band(seats: Rows) -> Column:
    """The band of sizes that holds the player's first bet after the flop."""
    return _first_band(seats, "bet_percent")


@field("seats")
def facing_band(seats: Rows) -> Column:
    """The band of sizes that holds the first bet that the player faced after the flop."""
    return _first_band(seats, "facing_percent")


def _first_band(seats: Rows, name: str) -> Column:
    first = seats.actions[name].groupby(seats.actions.parent_rows).first()
    return seats.bands(first.reindex(range(len(seats))), BET_SIZES)


def _stat(*results: bool) -> Takes:
    def one(text: str) -> Test:
        from handlab.analysis.stats.chances import find_stat, having_chance

        stat = find_stat(text)
        return lambda seats: having_chance(seats, stat, results)

    return either(one, "STAT", STATS, free=False)


define(
    Filter(
        "pot_type",
        Section.PLAY,
        "`limped`, `single-raised`, `3-bet`, `4-bet`, `walk`, `bomb`.",
        one_of(POT_TYPES, _POT_TYPE_NAMES, placeholder="TYPE"),
        group=Group(order=POT_TYPES),
        known_from=1,
    ),
    Filter(
        "multiway",
        Section.PLAY,
        "Three or more saw the flop, or exactly two.",
        switch(off="heads-up"),
        group=Group(),
    ),
    Filter(
        "in_position",
        Section.PLAY,
        "Acted last on the flop, or did not.",
        switch(off="out-of-position"),
        rows="seats",
        group=Group(),
    ),
    Filter(
        "reached",
        Section.PLAY,
        "Was still in on this street, or at the `showdown`.",
        either(_reached, "STREET", STREETS, free=False),
        rows="seats",
        group=Group(
            "last_street",
            "The last street that the player was in, or the showdown.",
            STREETS,
            chosen_by=lambda street: {"reached": street} if street == "showdown" else None,
        ),
        known_from=NEVER,
    ),
    Filter(
        "line",
        Section.PLAY,
        "The player's actions: `r/b/xc`, `flop:check-raise`.",
        either(_line, "LINE"),
        caution="A line is all that the player did on a street, so a call leaves out check-calls,"
        " and a bet leaves out bet-folds.",
        rows="seats",
        group=Group(
            "betting_line", "The player's whole line.", chosen_by=lambda line: {"line": f"{line}/"}
        ),
        all_of=True,
        known_from=NEVER,
    ),
    Filter(
        "bet_size",
        Section.PLAY,
        "Bet this % of the pot: `25-40`, `river:100+`.",
        _size("bet_size", "bet_percent"),
        caution="Bet size keeps the hands with such a bet, on any street unless one is named; it"
        " need not be the bet that a stat counts.",
        rows="seats",
        group=Group(
            "bet_band",
            "Bands of the player's first postflop bet, as a percentage of the pot.",
            "amount",
            title="First bet",
            caution="Each hand is under the size of the player's first bet after the flop, on any"
            " street. That need not be the bet that a stat counts, and a hand without a bet has no"
            " size, so a row's rate of betting means nothing.",
            chosen_by=lambda _: None,
        ),
        all_of=True,
    ),
    Filter(
        "facing_size",
        Section.PLAY,
        "Faced a bet of this % of the pot.",
        _size("facing_size", "facing_percent"),
        caution="Facing size keeps the hands with such a bet, on any street unless one is named.",
        rows="seats",
        group=Group(
            "facing_band",
            "Bands of the first postflop bet that the player faced.",
            "amount",
            title="First bet faced",
            caution="Each hand is under the size of the first bet that the player faced after the"
            " flop, on any street. That need not be the bet that a stat is about.",
            chosen_by=lambda _: None,
        ),
        all_of=True,
    ),
    Filter(
        "hit",
        Section.PLAY,
        "Did what a stat counts, such as `three_bet`.",
        _stat(True),
        rows="seats",
        all_of=True,
        known_from=NEVER,
    ),
    Filter(
        "missed",
        Section.PLAY,
        "Had the chance, and passed it up.",
        _stat(False),
        rows="seats",
        all_of=True,
        known_from=NEVER,
    ),
    Filter(
        "chance",
        Section.PLAY,
        "Had the chance, taken or not.",
        _stat(True, False),
        rows="seats",
        all_of=True,
        known_from=NEVER,
    ),
)
