"""Taking back a file, a hand or an owner."""

import errno
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import handlab
from handlab import importing
from handlab.model.problem import HandlabError
from handlab.store.notes import Note
from tests.store.helpers import SUMMARY, TYPED, add, column, globbed, hand, on_disk, problems, write


@pytest.fixture
def lab(store, tmp_path, monkeypatch):
    """Hands 1 and 2 from club/a.txt, 3 from club/b.txt and 4 from own.txt, each with a note."""
    monkeypatch.chdir(tmp_path)
    write(Path("club/a.txt"), hand(1), hand(2))
    write(Path("club/b.txt"), hand(3), SUMMARY)
    write(Path("club/list.txt"), "milk\n")
    importing.add(store, ["club", write(Path("own.txt"), hand(4))])
    rows = store.snapshot().read("hands").to_pylist()
    store.put_notes(Note("me", "hand_note", row["hand_key"], value=row["hand_id"]) for row in rows)
    return handlab.open(store.path)


def ids_anywhere(store):
    """Of the hands whose text is in any file of the store, live or not."""
    files = [*store.path.glob("record/*"), *store.path.rglob("record.*.spare")]
    return sorted({id for file in files for id in pq.read_table(file)["hand_id"].to_pylist() if id})


@pytest.mark.parametrize(
    "options, said, left",
    [
        (["--file", "club/a.txt"], "2 hands and 2 notes", "34"),
        (["--file", "./club/../club/"], "3 hands, 1 summary and 3 notes", "4"),
        (["--file", "own.txt", "--file", "club/a.txt"], "3 hands and", "3"),
        (["--hand", "#2", "--hand", "4"], "2 hands and", "13"),
    ],
)
def test_just_those_hands_go_after_saying_how_many(cli, lab, options, said, left):
    store, command = lab.store, ["remove", "me", *options, "--store", lab.store.path]
    before = on_disk(store)
    asked = cli(*command)
    assert (asked.code, said in asked.err, on_disk(store)) == (2, True, before)

    done = cli(*command, "--yes")
    assert (done.code, said in done.err) == (0, True)
    assert sorted(column(store, "hands", "hand_id")) == ids_anywhere(store) == list(left)
    assert len(globbed(store, "seats", "player")) == 3 * len(left)
    assert [note.value for note in store.notes()] == list(left)
    assert store.verify() == []
    assert sum(importing.add(store, ["club", "own.txt"]).verdicts.values()) == 4 - len(left)


def test_a_file_is_known_from_any_folder_and_after_it_is_deleted(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "other/own.txt", hand(5)).parent)
    lab.add("own.txt")
    (tmp_path / "own.txt").unlink()
    assert lab.remove("me", file="../own.txt") == 1
    assert ids_anywhere(lab.store) == list("1235")


def test_a_file_without_hands_is_forgotten_with_its_problem(lab):
    assert problems(lab.store) == ["no_hands"]
    assert (lab.remove("me", file="club/list.txt"), problems(lab.store)) == (0, [])


def test_a_zip_or_one_file_in_it(lab):
    with zipfile.ZipFile("march.zip", "w") as archive:
        for number in (5, 6, 7):
            archive.writestr(f"week/{number}.txt", hand(number))
    lab.add("march.zip")
    assert lab.remove("me", file="march.zip/week/5.txt") == 1
    assert lab.remove("me", file=Path("march.zip")) == 2


def test_another_owners_hands_from_the_file_stay(lab):
    lab.add("own.txt", owner="mia")
    assert lab.remove("me", file="own.txt") == 1
    assert len(lab.where(owner="mia").hands) == 1


@pytest.mark.slow
@pytest.mark.parametrize("wrong, pot", [("own.txt", 15), ("rival.txt", 13)])
def test_taking_out_one_copy_settles_a_conflict_and_keeps_the_notes(lab, wrong, pot):
    lab.add(write(Path("rival.txt"), hand(4, to=7), hand(5)))
    assert (
        str(lab.would_remove("me", file=wrong, hand=4)) == "0 hands and 1 copy of a hand that stays"
    )
    assert lab.remove("me", file=wrong, hand=4) == 0
    assert lab.hands.set_index("hand_id").pot.to_dict() == {**dict.fromkeys("1235", 13), "4": pot}
    assert (problems(lab.store), len(lab.store.notes())) == (["no_hands"], 4)


@pytest.mark.slow
@pytest.mark.parametrize("wrong, pot", [("own.txt", 15), ("rival.txt", 13)])
def test_the_command_that_a_conflict_prints_settles_it(cli, lab, wrong, pot):
    [conflict] = lab.add(write(Path("rival.txt"), hand(4, to=7))).problems
    _, *words = conflict.message.split("`")[1].replace("PATH", wrong).split()
    assert cli(*words, "--yes", "--store", lab.store.path).code == 0
    assert (lab.hands.set_index("hand_id").pot["4"], problems(lab.store)) == (pot, ["no_hands"])


def test_a_hand_that_two_files_had_alike_goes_with_the_first_and_that_is_said(cli, lab):
    assert lab.would_remove("me", file="own.txt").remarks == []
    lab.add(write(Path("backup.txt"), hand(4), hand(5)))
    asked = cli("remove", "me", "--file", "backup.txt", "--store", lab.store.path).err
    assert ("remove 1 hand " in asked, "had 1 duplicate" in asked) == (True, True)

    done = cli("remove", "me", "--file", "own.txt", "--yes", "--store", lab.store.path)
    assert ("brings them back" in done.err, ids_anywhere(lab.store)) == (True, list("1235"))
    assert lab.add("backup.txt").verdicts == {"verified": 1}


def test_a_typed_hand_goes_with_its_earlier_text(store):
    add(store, "friday.txt", TYPED)
    add(store, "friday.txt", TYPED.replace("bets 15", "bets 9"))
    assert handlab.open(store.path).remove("me", hand="1") == 1
    assert ids_anywhere(store) == []


@pytest.mark.parametrize(
    "choice",
    [
        {"file": "clu"},
        {"file": ""},
        {"file": []},
        {"hand": []},
        {"hand": ["1", "99"]},
        {"hand": "1", "file": "own.txt"},
    ],
    ids=str,
)
def test_what_names_nothing_removes_nothing(lab, choice):
    before = on_disk(lab.store)
    with pytest.raises(HandlabError):
        lab.remove("me", **choice)
    assert on_disk(lab.store) == before


@pytest.mark.slow
def test_a_file_that_the_first_release_imported_goes_by_its_name(released):
    lab = handlab.open(released.path)
    assert lab.remove("me", file="good.txt") == 1
    assert sorted(lab.where(owner="me").hands.verdict) == ["illegal", "incomplete", "verified"]


@pytest.fixture
def held_open(monkeypatch):
    """Files put in this list can be neither moved nor deleted, as on Windows while they are open."""
    held = []

    def refusing(method):
        def refuse(path, *arguments):
            if path in held:
                raise PermissionError(errno.EACCES, "The file is in use by another process")
            return method(path, *arguments)

        return refuse

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    return held


@pytest.mark.parametrize("options", [[], ["--file", "own.txt"]])
def test_remove_says_so_if_the_hands_are_still_on_the_disk(cli, lab, held_open, options):
    store = lab.store
    held_open += store.path.glob("record/*")
    run = cli("remove", "me", *options, "--yes", "--store", store.path)
    assert (run.code, "still be on the disk" in run.err, "Removed" in run.err) == (2, True, False)
    assert [each.state for each in store.verify()] == ["left over"]

    held_open.clear()
    assert cli("rebuild", "--store", store.path).code == 0
    assert ("4" in ids_anywhere(store), store.verify()) == (False, [])


def test_a_rebuild_says_so_if_other_tools_would_see_rows_twice(cli, lab, held_open):
    held_open += lab.store.path.glob("hands/*")
    assert "rows twice" in cli("rebuild", "--store", lab.store.path).out
    run = cli("verify", "--store", lab.store.path)
    assert (run.code, run.out) == (1, f"hands/{held_open[0].name}: left over\n")

    held_open.clear()
    assert lab.add("own.txt").problems == []
    assert sorted(globbed(lab.store, "hands", "hand_id")) == list("1234")


def test_with_a_file_really_open_remove_either_deletes_it_or_says_not(cli, lab):
    [path] = lab.store.path.glob("record/*")
    with path.open("rb"):
        run = cli("remove", "me", "--yes", "--store", lab.store.path)
    assert (run.code, ids_anywhere(lab.store)) in [(0, []), (2, list("1234"))]
