import pytest

from handlab import HandlabError
from handlab.coaching.notes import Marks, hand_marks
from tests.analysis.hands import hand, lab_of

HANDS = [hand("CO r6, BB c / CO b8", id=1), hand("CO f", id=2), hand("BTN r6", "BTN", id=3)]


def ids(selection):
    return selection.hands["hand_id"].tolist()


def test_notes_and_tags_can_be_filtered_on_and_outlive_imports_and_rebuilds(tmp_path):
    lab = lab_of(tmp_path, *HANDS)
    lab.note("Bet smaller here.", hand=1, tag="Review")
    lab.note(hand=[1, 2], tag=["review", "week-1"])
    lab.note("Never bluffs.", player="Bo", tag="rock")
    lab_of(tmp_path, *HANDS, hand("CO r6", id=4))
    lab.rebuild(jobs=1)

    assert ids(lab.where(tag="review")) == ["1", "2"]
    assert ids(lab.where(note="smaller")) == ["1"]
    assert ids(lab.where(player_tag="rock")) == ids(lab.where(player_note="bluffs")) == ["1", "2", "4"]  # fmt: skip
    assert lab.notes()["tags"].tolist() == [["Review", "week-1"], ["Review", "week-1"], ["rock"]]
    assert lab.where(hit="rfi").notes()["note"].tolist() == ["Bet smaller here."]


def test_a_tag_can_be_deleted_alone_or_with_the_note(tmp_path, cli, monkeypatch):
    monkeypatch.setenv("HANDLAB_STORE", str(lab_of(tmp_path, *HANDS).store.path))
    cli("note", "Old.", "--hand", 1, "--tag", "a,b")
    cli("note", "New.\x1b[31m", "--hand", 1)
    cli("note", "--hand", 1, "--tag", "a", "--delete")
    assert cli("notes").out.startswith("Hand 1 [b]\n  New.")
    assert "\x1b" not in cli("notes").out
    cli("note", "--hand", 1, "--delete")
    assert cli("notes", "--format", "json").json == []


def test_replacing_leaves_exactly_the_marks_given(tmp_path):
    lab = lab_of(tmp_path, *HANDS)
    lab.note("Old.", hand=1, tag=["a", "b"], ask="Why?")
    lab.note(hand=1, tag="b", stop="flop", replace=True)
    assert list(hand_marks(lab.store, "me").values()) == [Marks(["b"], stop="flop")]
    for _ in range(2):
        lab.note(hand=1, replace=True)
    assert lab.notes().empty


def test_a_note_is_on_one_students_copy_of_a_hand(tmp_path):
    lab_of(tmp_path, *HANDS, owner="mia")
    lab = lab_of(tmp_path, *HANDS, owner="bo")
    with pytest.raises(HandlabError, match="2 hands have the id 1; give owner="):
        lab.note("Whose?", hand=1)
    lab.where(owner="bo").note("Bo's.", hand=1)
    lab.note(player="Sam", tag="fish")
    assert lab.where(owner="mia").notes()["player"].tolist() == ["pokerstars:Sam"]
    lab.remove("bo")
    assert lab.notes()["owner"].tolist() == ["mia"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"text": "?"}, "either hand='ID' or player='NAME'"),
        ({"hand": 1}, "give the note's text"),
        ({"hand": 9, "tag": "a"}, "no hand has the id"),
        ({"player": "Beaa", "tag": "a"}, "did you mean 'Bea'"),
        ({"hand": 1, "stop": "river"}, "no decision at river; theirs are at: preflop, flop"),
        ({"hand": 1, "delete": True}, "has no such note"),
    ],
)
def test_a_note_that_cannot_be_written_says_why(tmp_path, given, message):
    with pytest.raises(HandlabError, match=message):
        lab_of(tmp_path, *HANDS).note(**given)
