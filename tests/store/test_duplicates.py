import pytest

from handlab import importing
from handlab.store.store import Store
from tests.store.helpers import (
    SUMMARY,
    add,
    column,
    contents,
    cut,
    globbed,
    hand,
    hands,
    write,
)


def test_the_same_hand_in_another_file_is_a_duplicate(store):
    add(store, "a.txt", hand(1), hand(2))
    receipt = add(store, "b.txt", hand(2), hand(3), hand(3))
    assert (receipt.found, receipt.duplicates, receipt.verdicts) == (3, 2, {"verified": 1})
    assert column(store, "hands", "hand_id") == ["1", "2", "3"]
    assert column(store, "record", "hand_id") == ["1", "2", "3"]
    assert len(column(store, "seats", "player")) == 9


@pytest.mark.parametrize("old, new", [("\n", "\r\n"), ("\n", "\n\n"), ("\n", "\n    ")])
@pytest.mark.parametrize("text", [hand(), "PokerStars Hand #7 is all that is left\nof it\n"])
def test_line_ends_indents_and_blank_lines_make_no_new_text(store, text, old, new):
    add(store, "a.txt", text)
    assert add(store, "b.txt", text.replace(old, new)).duplicates == 1
    assert column(store, "record", "text") == [text]


def test_two_owners_of_one_hand_stay_apart(store):
    add(store, "a.txt", hand(), owner="mia")
    assert add(store, "a.txt", hand(), owner="omar", hero="Omar").verdicts == {"verified": 1}
    assert column(store, "hands", "hero") == ["Mia", "Omar"]
    assert len({found.hand_key for found in store.snapshot().find("1001")}) == 2


def test_another_text_with_the_same_money_is_kept_and_is_no_problem(store):
    chatty = hand().replace("Lena: checks", 'Omar said, "gl"\nLena: checks')
    receipt = add(store, "a.txt", hand(), chatty)
    assert (receipt.duplicates, receipt.problems) == (1, [])
    assert column(store, "record", "in_use") == [True, False]
    assert column(store, "hands", "line") == [1]


@pytest.mark.parametrize(
    "before", ["Lena: checks", "ecks", "ke $1", "Seat 2: Omar (small", "'em No"]
)
def test_a_finished_copy_replaces_one_that_was_cut_off(store, before):
    add(store, "a.txt", hand(1), cut(hand(2), before))
    receipt = add(store, "a.txt", hand(1), hand(2))
    assert (receipt.duplicates, receipt.verdicts, receipt.replaced) == (1, {"verified": 1}, 1)
    assert column(store, "record", "text")[1] == hand(2)
    assert sorted(globbed(store, "hands", "hand_id")) == ["1", "2"]
    assert len(globbed(store, "seats", "player")) == 6
    assert not store.snapshot().problems()


@pytest.mark.parametrize("before", ["Lena: checks", "Seat 2: Omar (small"])
@pytest.mark.parametrize("order", [1, -1])
def test_in_one_import_the_finished_copy_wins_whichever_comes_first(store, before, order):
    receipt = add(store, "a.txt", *[cut(hand(), before), hand()][::order])
    assert (receipt.found, receipt.verdicts, receipt.problems) == (2, {"verified": 1}, [])
    assert receipt.replaced == 0
    [source] = store.snapshot().sources(column(store, "hands", "hand_key")).values()
    assert source.text.strip() == hand().strip()


@pytest.mark.slow
def test_a_file_imported_at_every_length_ends_as_if_imported_once(store, tmp_path):
    text = hands([1, 2])
    start = text.rindex("PokerStars")
    for length in [*range(start, start + 40, 4), *range(start + 40, len(text), 37), len(text)]:
        add(store, "a.txt", text[:length])
    once = Store(tmp_path / "once")
    add(once, "a.txt", text)
    assert not store.snapshot().problems()
    for table in ("hands", "seats", "actions", "pots"):
        assert contents(store)[table] == contents(once)[table]


def test_a_summary_is_counted_apart_and_replaces_its_cut_off_self(store):
    add(store, "a.txt", cut(SUMMARY, "  2: Omar"))
    receipt = add(store, "a.txt", SUMMARY, hand())
    assert (receipt.found, receipt.summaries, receipt.replaced) == (1, 1, 1)
    assert column(store, "record", "is_summary") == [True, False]
    assert not store.snapshot().problems()


@pytest.mark.parametrize("again", ["a.txt", "copy.txt"])
def test_another_hero_takes_effect(store, again):
    add(store, "a.txt", hand())
    receipt = add(store, again, hand(), hero="Lena")
    assert (receipt.verdicts, receipt.replaced) == ({"verified": 1}, 1)
    assert column(store, "hands", "hero") == ["Lena"]
    assert add(store, "third.txt", hand()).duplicates == 1
    importing.rebuild(store)
    assert column(store, "hands", "hero") == ["Lena"]


def test_a_file_keeps_its_hero_when_it_is_given_a_zone(store):
    path = write(store.path.parent / "a.txt", hand(zone=""))
    importing.add(store, path, hero="Lena")
    assert column(store, "hands", "time_assumed") == [True]
    importing.add(store, path, tz="Europe/Paris")
    assert [time.hour for time in column(store, "hands", "time")] == [19]
    assert column(store, "hands", "hero") == ["Lena"]
    assert importing.add(store, path).duplicates == 1


def test_an_unchanged_file_can_take_its_hero_back(store):
    path = write(store.path.parent / "a.txt", hand())
    importing.add(store, path, hero="Lena")
    add(store, "copy.txt", hand(), hero="Omar")
    importing.add(store, path, hero="Lena")
    assert column(store, "hands", "hero") == ["Lena"]
