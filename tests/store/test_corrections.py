"""A corrected typed hand replaces the old one, with or without an `Id:`."""

import io
import os
import sys

import pytest

from handlab import importing
from handlab.store.notes import Note
from tests.store.helpers import TYPED, add, column, contents, problems, write

WITH_ID = TYPED.replace("Date:", "Id: 7\nDate:")
both_ways = pytest.mark.parametrize("text", [TYPED, WITH_ID], ids=["no id", "id"])


def betting(text, amount):
    """The pot is 13 and twice this. A bet of 1 is illegal."""
    return text.replace("bets 15", f"bets {amount}")


def pots(store):
    return sorted(column(store, "hands", "pot"), key=lambda pot: pot or 0)


@both_ways
@pytest.mark.parametrize("first", [15, 1])
def test_a_hand_corrected_in_its_file_replaces_the_old_one(store, text, first):
    add(store, "friday.txt", betting(text, first))
    store.put_notes([Note("me", "hand_note", column(store, "hands", "hand_key")[0], value="thin")])
    receipt = add(store, "friday.txt", "# Friday", betting(text, 12))
    assert (receipt.verdicts, receipt.replaced, receipt.problems) == ({"verified": 1}, 1, [])
    assert (pots(store), problems(store)) == ([37], [])
    assert [note.subject for note in store.notes()] == column(store, "hands", "hand_key")
    assert len(column(store, "record", "text")) == 2, "the earlier text is kept"

    before = contents(store)
    importing.rebuild(store)
    assert contents(store) == before


@pytest.mark.slow
@both_ways
def test_each_edit_counts_in_turn_even_one_that_is_taken_back(store, text):
    for amount in (15, 12, 10, 15, 12):
        add(store, "friday.txt", "#" * amount, betting(text, amount))
        assert (pots(store), problems(store)) == ([13 + 2 * amount], [])


@both_ways
def test_a_correction_with_a_mistake_is_reported_and_changes_nothing_until_mended(store, text):
    add(store, "friday.txt", text)
    [problem] = add(store, "friday.txt", betting(text, 1)).problems
    assert "illegal" in str(problem)
    assert pots(store)[-1] == 43
    add(store, "friday.txt", betting(text, 9) + "# mended")
    assert (pots(store), problems(store)) == ([31], [])


@pytest.mark.parametrize(
    "after",
    [
        TYPED.replace("Hand 1", "Hand 12"),
        TYPED.replace("$1/$2", "€1/€2"),
        TYPED.replace("2026-03-06", "2026-03-07 "),
        WITH_ID,
    ],
    ids=["number", "stakes", "date", "id"],
)
def test_a_correction_of_the_facts_is_one_too(store, after):
    add(store, "friday.txt", TYPED)
    assert "1 typed hand as corrected" in str(add(store, "friday.txt", after))
    assert pots(store) == [43]


@pytest.mark.parametrize(
    "name, after",
    [
        ("friday.txt", TYPED + betting(TYPED, 9)),
        ("friday.txt", betting(TYPED, 9).replace("03-06", "03-13")),
        ("club/friday.txt", betting(TYPED, 9)),
    ],
    ids=["both are in the file", "another night", "another file"],
)
def test_a_hand_that_is_merely_alike_is_another_hand(store, name, after):
    add(store, "friday.txt", TYPED)
    add(store, name, after)
    assert pots(store) == [31, 43]


def test_pasted_hands_never_correct_one_another(store, monkeypatch):
    for text in (TYPED, betting(TYPED, 9)):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        importing.add(store, "-")
    assert pots(store) == [31, 43]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("first", [15, 1])
def test_with_an_id_the_file_saved_last_counts_whatever_the_order(store, tmp_path, order, first):
    old = write(tmp_path / "old.txt", betting(WITH_ID, first))
    os.utime(old, (1e9, 1e9))
    for path in [old, write(tmp_path / "new.txt", betting(WITH_ID, 12))][::order]:
        importing.add(store, path)
    assert (pots(store), problems(store)) == ([37], [])


def test_one_id_on_two_unlike_hands_is_a_conflict(store):
    other = "Hand: NLH $1/$2\nId: 7\nPlayers: Cy 50, Eve 50\nEve folds\n"
    add(store, "friday.txt", WITH_ID)
    add(store, "monday.txt", other)
    assert problems(store) == ["conflict"]
