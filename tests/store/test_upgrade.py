"""A store that an earlier release wrote opens, whole, with no step from the user."""

import errno
import json
import shutil
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

import handlab
from handlab import importing
from handlab.formats.registry import read
from handlab.importing import batch, rebuilding
from handlab.importing.pipeline import Pipeline
from handlab.store import derived
from handlab.store.folder import Folder
from handlab.store.store import Store
from tests.store.helpers import KEPT, SAMPLES, add, column, hand, on_disk, write


def rows(folder, columns=None):
    return sorted(pq.read_table(folder, columns=columns).to_pylist(), key=repr)


def is_outdated(store):
    return derived.is_outdated(store.folder.manifest())


@pytest.fixture
def outdated(store, monkeypatch):
    """Far quicker to rebuild than `released`, which holds every room."""
    with monkeypatch.context() as older_release:
        older_release.setattr(derived, "layout", lambda: "older")
        add(store, "a.txt", hand(1), hand(2))
    return store


@pytest.mark.slow
@pytest.mark.parametrize("name", [path.parent.name for path in KEPT.glob("*/manifest.json")])
def test_every_kept_store_opens_with_nothing_lost(store, name, capsys):
    kept = KEPT / name
    shutil.copytree(kept, store.path)
    assert store.verify() == []
    hands = handlab.open(store.path).hands
    assert capsys.readouterr().err.count("up to date") == 1
    assert store.verify() == []

    texts = ["owner", "format", "text", "file", "line", "context", "heroes", "tz"]
    assert rows(store.path / "record", texts) == rows(kept / "record", texts)
    assert rows(store.path / "notes") == rows(kept / "notes")
    before = [row for row in rows(kept / "hands") if row["owner"] != "dee"]
    assert set(hands.hand_key) >= {row["hand_key"] for row in before}
    pots = dict(zip(hands.hand_key, hands.pot, strict=True))
    assert all(pots[row["hand_key"]] == float(row["pot"]) for row in before if row["pot"])


@pytest.mark.slow
def test_notes_and_goals_of_the_first_release_are_shown(cli, released):
    run = cli("notes", "--store", released.path, "--format", "json")
    assert {(row["hand_id"], row["note"]) for row in run.json} == {
        ("3", "Bet smaller here."),
        (None, "Calls too much."),
    }
    run = cli("goals", "--store", released.path, "--format", "json")
    assert [(row["owner"], row["stat"]) for row in run.json] == [("me", "vpip")]
    assert "up to date" not in run.err


def test_each_release_rebuilds_the_stores_of_those_before_it():
    """For a new release, raise `derived.REVISION`, add it here, and run tests/stores/make.py."""
    revisions = {"0.1.0": 1, "0.2.0": 3}
    project = tomllib.loads((SAMPLES.parent / "pyproject.toml").read_text("utf-8"))["project"]
    *earlier, latest = revisions
    assert (latest, revisions[latest]) == (project["version"], derived.REVISION)
    for release in earlier:
        kept = Store(KEPT / f"release-{release}").manifest()
        assert kept.layout.startswith(f"{revisions[release]}-")
        assert revisions[release] < derived.REVISION


def test_a_later_release_is_not_undone_unasked(cli, store, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(derived, "REVISION", derived.REVISION + 1)
        later_release.setattr(derived, "layout", lambda: f"{derived.REVISION}-0")
        add(store, "a.txt", hand(1))
    before = on_disk(store)
    for command in (["problems"], ["import", store.path.parent / "a.txt"]):
        run = cli(*command, "--store", store.path)
        assert (run.code, "upgrade handlab" in run.err, on_disk(store)) == (2, True, before)
    assert importing.rebuild(store).verdicts == {"verified": 1}


def test_an_upgrade_tells_how_far_it_is_and_what_changed(
    store, tmp_path, small_parts, monkeypatch, capsys
):
    with monkeypatch.context() as older_release:
        older_release.setattr(derived, "layout", lambda: "older")
        older_release.setattr(batch, "read", lambda text: read(replace(text, text=hand(text.line))))
        played = write(tmp_path / "a.txt", hand(1), hand(2), hand(3), hand(4, to=3))
        importing.add(store, [played, write(tmp_path / "list.txt", "milk")])
    rebuilding.upgrade(store)
    assert capsys.readouterr().err.splitlines()[1:] == [
        "50%: 2 hands",
        "Done: 3 hands in the stats, against 4 before. `lab.problems` lists 1 problem with hands.",
        "1 file had no hands for the earlier release. Try importing again.",
    ]


def test_a_removal_upgrades_first(outdated):
    assert handlab.open(outdated.path).remove("me", hand=2) == 1
    assert column(outdated, "hands", "hand_id") == ["1"]


def test_an_import_upgrades_first(outdated):
    assert add(outdated, "b.txt", hand(2), hand(3)).verdicts == {"verified": 1}
    assert sorted(column(outdated, "hands", "hand_id")) == ["1", "2", "3"]


def test_a_roster_upgrades_first(outdated, tmp_path):
    write(tmp_path / "students/mia/a.txt", hand(3))
    handlab.open(outdated.path).roster(tmp_path / "students")
    assert outdated.snapshot().owners == ["me", "mia"]


def test_the_message_is_no_part_of_the_data(cli, outdated):
    run = cli("problems", "--store", outdated.path, "--format", "json")
    assert (json.loads(run.out), "up to date" in run.err) == ([], True)


def test_verify_changes_nothing(cli, outdated):
    before = on_disk(outdated)
    assert cli("verify", "--store", outdated.path).code == 0
    assert on_disk(outdated) == before


@pytest.mark.parametrize("step", ["lock", "write", "commit"])
def test_a_store_that_cannot_be_written_names_the_remedy(cli, outdated, monkeypatch, step):
    def refuse(*arguments):
        raise OSError(errno.EROFS, "Read-only file system")

    before = on_disk(outdated)
    monkeypatch.setattr(Folder, step, refuse)
    run = cli("problems", "--store", outdated.path)
    assert (run.code, run.out) == (2, "")
    assert "Read-only file system" in run.err
    assert "copy it elsewhere" in run.err
    assert on_disk(outdated) == before


def test_an_upgrade_that_is_stopped_leaves_the_old_store(outdated):
    def ctrl_c(doing, done):
        raise KeyboardInterrupt

    before = on_disk(outdated)
    with pytest.raises(KeyboardInterrupt):
        importing.add(outdated, outdated.path.parent / "a.txt", progress=ctrl_c)
    assert on_disk(outdated) == before


def test_of_two_processes_that_wait_only_one_rebuilds(outdated):
    waiting, rebuilt = threading.Semaphore(0), []

    def progress(doing, done):
        waiting.release() if done is None else rebuilt.append(doing)

    pipeline = Pipeline(progress=progress)
    with ThreadPoolExecutor(2) as threads:
        with outdated.folder.lock():
            both = [
                threads.submit(rebuilding.upgrade, Store(outdated.path), pipeline) for _ in "ab"
            ]
            assert waiting.acquire(timeout=30) and waiting.acquire(timeout=30)
        assert [each.result() for each in both] == [None, None]
    assert (rebuilt, is_outdated(outdated)) == (["2 hands"], False)
