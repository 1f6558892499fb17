"""The same spoiled hands and odd names, in every room's words."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from handlab.formats.registry import formats
from tests.rooms.playing import nets, play_all
from tests.rooms.profiles import profiles

VERDICTS = {
    "wrong winner": "mismatch",
    "out of turn": "illegal",
    "card twice": "illegal",
    "payout too large": "mismatch",
    "raise too small": "illegal",
    "missing action": "illegal",
    "unknown line": "unreadable",
    "cut-off ending": "incomplete",
}
PLAIN_NAMES = ("Ann", "Bo", "Cy")
ODD_NAMES = ("a: folds", "Seat 1", "[x] (y)", "<script>", "Bo raises", "123", "Bo.", "#1 é", "Cy 2")
# In the profiles' hands: an amount, or else digits that are none.
_DIGITS = re.compile(
    r"""\d\d(?:\d\d)?[/ -]\d\d?[/ -]\d{1,4} | \d+:[\d:]+ | Mar\w*\ \d+ | \b20\d\d\b | \d[- ][Mm]ax
      | (?:Seat\W{1,2}|players\ :\ |dealer\ \[|\#|Creek\ -\ |Cuisine\ |ID\ ')[\d/-]+ | \d*[A-Za-z]\w*
      | \d+\ seconds | (?<=T\ )7 | \d{10} | (?P<amount>\d+(?:\.\d+)?)""",
    re.VERBOSE,
)

every_room = pytest.mark.parametrize("room", profiles(), ids=lambda room: room.format)


def written(room, id, names=PLAIN_NAMES, edits=None, chat=False):
    text = room.hand
    for old, new in (edits or {}).items():
        assert old in text
        text = text.replace(old, new)
    text = text.replace("<CHAT>\n", f"{room.chat}\n" if chat else "").replace("<ID>", str(id))
    return named(room, text, names)


def named(room, text, names=PLAIN_NAMES):
    for mark, name in zip(("<A>", "<B>", "<C>"), names, strict=True):
        text = text.replace(mark, (room.escape or str)(name))
    return text


def results(outcome):
    return sorted(nets(outcome).values())


def expected(room):
    return [-14, -1, 15 - room.rake]


@every_room
def test_the_sound_hand_is_verified(room):
    [outcome] = play_all(room.document([written(room, 101)]))
    assert outcome.verdict == "verified", outcome.fault
    assert results(outcome) == expected(room)
    assert [player.position for player in outcome.players] == ["SB", "BB", "BTN"]


@every_room
@pytest.mark.parametrize("scenario", VERDICTS)
def test_a_spoiled_hand_gets_its_verdict_and_line_and_costs_no_other(room, scenario):
    if scenario == "cut-off ending":
        whole, blamed = written(room, 102), named(room, room.cut_after)
        spoiled = whole[: whole.index("\n", whole.index(blamed)) + 1]
    else:
        spoil = room.spoils[scenario]
        spoiled, blamed = written(room, 102, edits=spoil.edits), named(room, spoil.blamed)
    text = room.document([written(room, 101), spoiled, written(room, 103)])

    before, bad, after = play_all(text)

    assert (before.verdict, after.verdict) == ("verified", "verified")
    assert bad.verdict == VERDICTS[scenario], bad.fault
    assert spoiled.count(blamed) == 1
    assert blamed in text.split("\n")[bad.fault.line - 1], bad.fault
    assert bad.fault.line not in (
        event.line for good in (before, after) for event in good.hand.events
    )


@pytest.mark.parametrize("room", [p for p in profiles() if p.escape], ids=lambda room: room.format)
@pytest.mark.parametrize("name", ODD_NAMES)
def test_an_odd_name_changes_nothing_in_any_seat(room, name):
    for seat in range(3):
        names = tuple(name if at == seat else plain for at, plain in enumerate(PLAIN_NAMES))
        [outcome] = play_all(room.document([written(room, 101, names, chat=bool(room.chat))]))
        assert outcome.verdict == "verified", outcome.fault
        assert results(outcome) == expected(room)
        assert name in outcome.players[(seat + 2) % 3].name


@pytest.mark.parametrize("room", [p for p in profiles() if p.chat], ids=lambda room: room.format)
def test_chat_that_imitates_an_action_changes_nothing(room):
    assert "<CHAT>\n" in room.hand
    [outcome] = play_all(room.document([written(room, 101, chat=True)]))
    assert outcome.verdict == "verified", outcome.fault
    assert results(outcome) == expected(room)


line_rooms = [room for room in profiles() if not formats()[room.format].split]


@pytest.mark.parametrize("room", line_rooms, ids=lambda room: room.format)
def test_only_a_player_may_chat_without_a_mark(room):
    text = written(room, 101).split("\n")
    text.insert(len(text) // 2, "Jackpot fee: $5")
    [outcome] = play_all("\n".join(text))
    assert (outcome.verdict, outcome.fault.line) == ("unreadable", len(text[:-1]) // 2 + 1)


@pytest.mark.parametrize("room", line_rooms, ids=lambda room: room.format)
def test_no_line_takes_a_further_clause(room):
    lines = written(room, 101).rstrip().split("\n")
    for at, line in enumerate(lines[2:], 2):
        text = "\n".join([*lines[:at], f"{line} and pays a fee of $5", *lines[at + 1 :], ""])
        assert not any(outcome.counted for outcome in play_all(text)), line


@pytest.mark.parametrize("mark", [",", "'", "’", " "])
@pytest.mark.parametrize("room", line_rooms, ids=lambda room: room.format)
def test_every_amount_may_have_any_thousands_mark(room, mark):
    if (room.format, mark) == ("wpn_old", " "):
        pytest.skip("a space is all that sets the table's name off from the stakes")

    def larger(found):
        if not found["amount"]:
            return found[0]
        return f"{Decimal(found[0]) * 1000:,}".replace(",", mark)

    [outcome] = play_all(written(replace(room, hand=_DIGITS.sub(larger, room.hand)), 101))
    assert outcome.verdict == "verified", outcome.fault
    assert results(outcome) == [1000 * net for net in expected(room)]


def test_every_room_has_a_profile():
    rooms = {id for id, format in formats().items() if not format.summary}
    tested_apart = {"handlab", "phh", "ohh", "pokernow_json"}
    assert rooms - tested_apart == {room.format for room in profiles()}
