from pathlib import Path

import pytest

from handlab.files import sources
from handlab.formats.export.anonymize import Anonymizer
from handlab.formats.registry import read
from handlab.rules.replay import replay
from tests.display.hands import GIVES_UP, SET_AGAINST_DRAW, hand_of

ROOMS = Path(__file__).parents[2] / "sample_histories" / "rooms"


def test_a_player_keeps_one_stand_in_from_hand_to_hand():
    names, original = Anonymizer(), hand_of(SET_AGAINST_DRAW)
    first, second = names.hand(original), names.hand(hand_of(GIVES_UP))
    assert [seat.name for seat in first.seats] == ["Player1", "Player2", "Player3"]
    assert [seat.name for seat in second.seats] == ["Player2", "Player1", "Player4", "Player3"]
    assert (first.hero, first.table, first.hand_id, second.hand_id) == (
        "Player3",
        "Table1",
        "1",
        "2",
    )
    assert original == hand_of(SET_AGAINST_DRAW)


def test_a_note_loses_whole_names_in_any_case():
    names = Anonymizer()
    names.hand(hand_of(SET_AGAINST_DRAW))
    note = "In #5550001 ANN's 3-bet cannot fold Cy out at the kitchen table."
    assert names.text(note) == "In #1 Player3's 3-bet cannot fold Player2 out at the Table1 table."


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("will", "What will you do? Will you fold?"),
        ("UTG", "With QQ, the chart [UTG first in] says raise."),
        ("UTG+1", "UTG+1 opens."),
        ("Small Blind", "The Small Blind should 3-bet."),
        ("Hero", "Hero folds."),
        ("river", "Bet the River."),
        ("AKs", "AKs is a call."),
        ("Thinking", "Thinking about it, I would NEVER stop thinking."),
        ("1500", "Bet 1500."),
    ],
)
def test_poker_and_english_are_left_alone(name, note):
    names = Anonymizer()
    names.player(name)
    assert names.text(note) == note
    assert names.replaced == {}


@pytest.mark.parametrize(
    ("note", "anonymous"),
    [
        ("Will, what will you do?", "Owner1, what will you do?"),
        ("Will folds too much. Ask Will.", "Owner1 folds too much. Ask Owner1."),
        ("Will's call in hand 1500 cost 1500.", "Owner1's call in hand 1 cost 1500."),
    ],
)
def test_an_ordinary_word_goes_where_it_is_written_as_a_name(note, anonymous):
    names = Anonymizer()
    names.owner("will"), names.hand_id("1500")
    assert names.text(note) == anonymous
    assert names.replaced["Will"] == "Owner1"


def test_names_that_look_like_stand_ins_are_replaced_only_once():
    names = Anonymizer()
    assert [names.player(name) for name in ("Player2", "Player1")] == ["Player1", "Player2"]
    assert names.text("Player2 beats Player1") == "Player1 beats Player2"


@pytest.mark.parametrize("file", sorted(ROOMS.iterdir()), ids=lambda file: file.name)
def test_a_rooms_hands_keep_their_result_and_lose_their_names(file):
    names = Anonymizer()
    for hand in map(read, sources([file])):
        anonymous = names.hand(hand)
        before, after = replay(hand), replay(anonymous)
        assert after.verdict == before.verdict
        assert [each.net for each in after.players] == [each.net for each in before.players]
        secrets = [hand.table, hand.hand_id, *(seat.name for seat in hand.seats), *(seat.person for seat in hand.seats)]  # fmt: skip
        telling = [
            each for each in secrets if each and len(each) > 3 and not each.startswith("Player")
        ]
        assert [each for each in telling if repr(each) in repr(anonymous)] == []
