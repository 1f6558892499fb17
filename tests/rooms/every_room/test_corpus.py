"""Real files: every hand is found, and is usable or listed with the reason why it is not."""

import csv
from collections import Counter
from datetime import timedelta
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest

from handlab.model.problem import COUNTED
from tests.corpus import CORPUS, MORE, needs_corpus, needs_more
from tests.rooms.playing import play_files
from tests.rooms.profiles import profiles

pytestmark = [needs_corpus, pytest.mark.slow]
rooms = [room for room in profiles() if room.corpus]
SITTINGS = [folder for room in rooms for folder in room.sittings]
every_room = pytest.mark.parametrize("room", rooms, ids=lambda room: room.corpus)


class Seen(NamedTuple):
    file: str
    line: int
    verdict: str


def headers_in(corpus):
    """By folder, the number of hands that a plain search for headers finds."""
    with (corpus / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["folder"]: row["hand_headers"] for row in rows}


def folders(room):
    return {
        folder: int(headers)
        for folder, headers in headers_in(CORPUS).items()
        if folder.startswith(f"{room.corpus}/") or folder == f"damaged/{room.corpus}"
    }


@cache
def replayed(folder):
    """What became of each hand and, of a sitting, how stacks carry on from one to the next."""
    seen, stacks, last = [], Counter(), None
    for source, outcome in play_files(CORPUS / folder):
        seen.append(Seen(source.file, outcome.fault.line if outcome.fault else 0, outcome.verdict))
        if outcome.counted and all(player.net is not None for player in outcome.players):
            won = sum(player.net - player.cashout for player in outcome.players)
            assert won + outcome.rake + outcome.fees == outcome.house_money, (
                source.file,
                source.line,
            )
        if folder in SITTINGS and last and seen[-2].file == source.file:
            stacks.update(compare_stacks(last, outcome))
        last = outcome
    return seen, stacks


@every_room
def test_every_hand_is_found_and_each_that_is_not_usable_is_the_files_fault(room):
    flagged = {}
    for folder, headers in folders(room).items():
        seen, _ = replayed(folder)
        assert len(seen) == room.headers.get(folder, (headers,))[0], folder
        for hand in seen:
            if hand.verdict not in (*COUNTED, "cancelled"):
                listed = (
                    key
                    for key in room.at_fault
                    if hand.file.endswith(key[0]) and hand.line == key[1]
                )
                flagged[next(listed, (hand.file, hand.line))] = hand.verdict
    assert flagged == {key: verdict for key, (verdict, _) in room.at_fault.items()}


@pytest.mark.parametrize("folder", SITTINGS)
def test_our_ending_stacks_are_the_next_hands_starting_stacks(folder):
    """A player may top up between hands, and hands may be missing, but most must agree exactly."""
    _, tally = replayed(folder)
    assert tally["same"] > 50
    assert tally["less"] <= tally["same"] / 1000, tally
    assert tally["more"] <= tally["same"] / 4, tally


# In the further sets, by file and line: why the file is at fault.
MORE_AT_FAULT = {
    ("7_17_2020.csv", 1332): "a player's fold is logged twice",
    ("7_17_2020.csv", 1269): "the big blind left, and no fold is logged",
}


@needs_more
@pytest.mark.parametrize("folder", headers_in(MORE) if MORE.is_dir() else [])
def test_each_further_set_is_usable_and_its_stacks_carry_on(folder):
    played = list(play_files(MORE / folder))
    assert len(played) == int(headers_in(MORE)[folder])
    files = {Path(source.file).name for source, _ in played}
    flagged = {(Path(s.file).name, each.fault.line) for s, each in played if not each.counted}
    assert flagged == {(file, line) for file, line in MORE_AT_FAULT if file in files}
    tally = Counter()
    for (one, first), (other, second) in pairwise(played):
        if one.file == other.file:
            tally.update(compare_stacks(first, second))
    assert tally["same"] > 250
    # In some of these a seat's player can change unseen, or take chips off the table.
    assert tally["less"] <= tally["same"] / 200, tally
    assert tally["more"] <= tally["same"] / 10, tally


def compare_stacks(first, second):
    """Of neighbours in a file."""
    if first.hand.table != second.hand.table or first.hand.fast:
        return
    if first.hand.time and second.hand.time:
        # Some files run backwards. After a longer gap, hands may be missing.
        first, second = sorted((first, second), key=lambda outcome: outcome.hand.time)
        if second.hand.time - first.hand.time > timedelta(minutes=2):
            return
    following = {seat.number: seat for seat in second.hand.seats}
    for player in first.players:
        seat = following.get(player.seat.number)
        if seat and player.net is not None and player.seat.stack and seat.stack:
            # Where names change with every hand, the seat stands for the player.
            if seat.person != player.seat.person:
                continue
            extras = [
                e.amount
                for e in first.hand.events
                if e.kind == "promotion" and e.player == player.name
            ]
            ending = player.seat.stack + player.net + sum(extras)
            if ending:
                yield "same" if seat.stack == ending else "more" if seat.stack > ending else "less"
