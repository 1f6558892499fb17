"""Whatever stops a write, the store is as before or as after it, and a second run finishes it."""

import errno
import gc
import itertools
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from handlab import importing
from handlab.importing import workers
from handlab.model.problem import HandlabError
from handlab.store import folder, parts
from handlab.store.notes import Note
from handlab.store.store import Store
from handlab.store.transaction import begin
from tests.store.helpers import add, column, contents, cut, globbed, hand, hands, write

ROOT = Path(__file__).parents[2]
needs_unix = pytest.mark.skipif(sys.platform != "linux", reason="the test itself forks and signals")
STOPPED, RAN_THROUGH = 3, 4


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def ctrl_c():
    raise KeyboardInterrupt


def full_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def first_import(store):
    importing.add(store, store.path.parent / "b.txt")


def later_import(store):
    """Into a store that has a.txt, this adds a hand, finishes a stored one, and compacts."""
    first_import(store)


def rebuild(store):
    importing.rebuild(store)


def note(store):
    store.put_notes([Note("me", "tag", name="new")])


def remove(store):
    if "mia" in store.snapshot().owners:
        store.remove("mia")
    # A crash after the commit leaves the deleting to whatever writes next.
    store.put_notes([])


def fail_at(step, fault, action, store):
    """In a child: run `action`, with `fault` at its `step`th change to the disk."""
    steps = itertools.count()
    fsync = os.fsync

    def tick():
        if next(steps) == step:
            fault()

    def watch(event, args):
        writes = event in ("os.rename", "os.remove") or (event == "open" and args[1] == "x")
        if writes and str(args[0]).startswith(str(store.path)):
            tick()

    def sync(descriptor):
        tick()
        fsync(descriptor)

    # A kill there leaves on disk just what a kill at the next step does.
    os.fsync = fsync if fault is kill else sync
    sys.addaudithook(watch)
    try:
        action(store)
    except (KeyboardInterrupt, HandlabError):
        os._exit(STOPPED)
    os._exit(RAN_THROUGH if next(steps) <= step else 0)


@pytest.mark.slow
@needs_unix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    "action, fault",
    [
        *((action, kill) for action in (first_import, later_import, rebuild, note, remove)),
        (later_import, ctrl_c),
        (later_import, full_disk),
    ],
)
def test_a_fault_at_every_step_of_a_write(store, tmp_path, monkeypatch, action, fault):
    monkeypatch.setattr(parts, "_SMALL_PARTS", 1)
    start = Store(tmp_path / "start")
    start.path.mkdir()
    if action is not first_import:
        add(start, "a.txt", hand(1), cut(hand(2), "Lena: checks"))
        start.put_notes([Note("me", "tag", name="old")])
    if action is remove:
        add(start, "c.txt", hand(1), owner="mia")
    write(tmp_path / "b.txt", hand(2), hand(3))

    def reset():
        shutil.rmtree(store.path, ignore_errors=True)
        shutil.copytree(start.path, store.path)

    reset()
    before, ids_before = contents(store), globbed(store, "hands", "hand_key")
    action(store)
    after, ids_after = contents(store), sorted(globbed(store, "hands", "hand_key"))

    committed = []
    # An exception unwinds alike from one file's steps and the next's, so it skips some.
    for step in itertools.count(0, 1 if fault is kill else 7):
        reset()
        child = multiprocessing.get_context("fork").Process(
            target=fail_at, args=(step, fault, action, store)
        )
        child.start()
        child.join()
        if child.exitcode == RAN_THROUGH:
            break
        assert child.exitcode in ([-signal.SIGKILL] if fault is kill else [0, STOPPED])
        committed.append(store.snapshot().id != start.snapshot().id)
        assert contents(store) == (after if committed[-1] else before)
        # Other tools would see a replaced file that the crash left in place, so verify names it.
        found = {each.state for each in store.verify()} if store.exists else set()
        assert found <= ({"left over"} if committed[-1] else set())
        if not committed[-1]:
            assert globbed(store, "hands", "hand_key") == ids_before
            assert fault is kill or len(spares(store)) == len(spares(start))
        action(store)
        assert (contents(store), store.verify()) == (after, [])
        assert sorted(globbed(store, "hands", "hand_key")) == ids_after
        assert action is not remove or not spares(store)
    assert set(committed) == {False, True}, "faults fell on both sides of the commit"


def spares(store):
    return list(store.path.rglob("*.spare"))


def run_python(code, *args, **options):
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.slow
@needs_unix
def test_a_write_that_the_system_cuts_short_gets_one_line(store, tmp_path):
    add(store, "a.txt", hand(1))
    before = contents(store)
    code = (
        "import resource, sys; from handlab.cli import main; sys.dont_write_bytecode = True;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)); sys.exit(main())"
    )
    child = run_python(code, "import", write(tmp_path / "b.txt", hand(2)), "--store", store.path)
    message = child.communicate()[1]
    assert (child.returncode, message.count("\n")) == (2, 1)
    assert "cannot write to the store" in message
    assert (contents(store), spares(store)) == (before, [])


@pytest.mark.slow
@needs_unix
@pytest.mark.parametrize("sent", ["SIGINT", "SIGKILL"])
def test_a_stopped_import_is_quiet_and_leaves_no_worker(store, sent):
    add(store, "a.txt", hand(1))
    before = contents(store)
    code = (
        "import sys; from handlab.cli import main; from handlab.importing import tasks;"
        "from handlab.importing import intake; intake.PART_ROWS = 20; tasks.TASK_SIZE = 20_000;"
        # A shell's background job starts with Ctrl-C ignored.
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "sys.exit(main())"
    )
    arguments = ["import", "-", "--jobs", "2", "--store", store.path]
    child = run_python(code, *arguments, stdin=subprocess.PIPE, start_new_session=True)
    # Standard input stays open, so the import cannot end by itself.
    child.stdin.write(hands(range(2, 8000)))
    child.stdin.flush()
    while not spares(store) and child.poll() is None:
        time.sleep(0.02)
    # A terminal sends Ctrl-C to the workers too.
    (os.killpg if sent == "SIGINT" else os.kill)(child.pid, getattr(signal, sent))
    child.wait(timeout=60)
    # Each worker holds this pipe open, so it ends only when they all have.
    message = child.communicate(timeout=60)[1]
    if sent == "SIGINT":
        assert (child.returncode, message, spares(store)) == (130, "", [])
    assert contents(store) == before
    assert add(store, "b.txt", hand(2)).verdicts == {"verified": 1}
    assert len(spares(store)) == 1, "only the replaced list of files is still kept"


@pytest.mark.slow
def test_a_worker_that_dies_stops_the_import(store, small_parts):
    add(store, "a.txt", hand(1))
    before = contents(store)
    with workers.local(1) as pool, pytest.raises(HandlabError, match="worker process died"):

        def die(doing, done):
            if doing == "8 hands":
                pool.submit(os._exit, 1)

        add(store, "b.txt", hands(range(2, 60)), executor=pool, jobs=1, progress=die)
    assert (contents(store), spares(store)) == (before, [])
    assert add(store, "b.txt", hands(range(2, 60)), jobs=1).verdicts == {"verified": 58}


def test_a_bug_names_the_hand_and_changes_nothing(store, monkeypatch):
    monkeypatch.setattr("handlab.importing.batch.replay", lambda hand: 1 / 0)
    with pytest.raises(ZeroDivisionError) as caught:
        add(store, "a.txt", hand())
    assert caught.value.__notes__[0].endswith("a.txt:1")
    assert not store.exists
    assert gc.isenabled()


def test_two_imports_at_once_take_turns(store):
    waiting = threading.Semaphore(0)

    def progress(doing, done):
        if done is None:
            waiting.release()

    with ThreadPoolExecutor(2) as threads:
        with begin(store.folder):
            imports = [
                threads.submit(
                    add, store, f"{first}.txt", hands(range(first, 9)), progress=progress
                )
                for first in (1, 5)
            ]
            assert waiting.acquire(timeout=30) and waiting.acquire(timeout=30)
        assert sum(each.result().duplicates for each in imports) == 4
    assert sorted(column(store, "hands", "hand_id")) == list("12345678")


def test_a_writer_with_little_patience_says_that_the_store_is_busy(store):
    with begin(store.folder), pytest.raises(HandlabError, match="the store is busy"):
        Store(store.path, patience=0.01).put_notes([Note("me", "tag")])


def test_a_reader_sees_nothing_of_an_import_until_all_of_it(store, small_parts):
    add(store, "a.txt", hand(1))
    seen = []

    def look(doing, done):
        seen.append((column(store, "hands", "hand_id"), globbed(store, "hands", "hand_id")))

    add(store, "b.txt", hands(range(2, 22)), jobs=1, progress=look)
    assert seen == [(["1"], ["1"])] * 10


def refusing_at_first(function):
    """As Windows does with a file for the moment in which another process moves or reads it."""
    met = set()

    def refuse(path, *arguments):
        if path not in met:
            met.add(path)
            raise PermissionError(errno.EACCES, "The file is in use by another process")
        return function(path, *arguments)

    return refuse


def test_a_file_that_is_in_use_for_a_moment_is_waited_for(store, monkeypatch):
    add(store, "a.txt", hand(1))
    monkeypatch.setattr(folder, "_PAUSES", [0])
    monkeypatch.setattr(folder.pa, "OSFile", refusing_at_first(folder.pa.OSFile))
    monkeypatch.setattr(Path, "replace", refusing_at_first(Path.replace))
    assert importing.rebuild(store).problems == []
    assert column(store, "hands", "hand_id") == globbed(store, "hands", "hand_id") == ["1"]


@pytest.mark.slow
def test_a_reader_never_trips_over_imports_and_compactions(store):
    def play():
        for number in range(0, 40, 2):
            add(store, f"{number}.txt", hands([number, number + 1]))

    with ThreadPoolExecutor(1) as thread:
        writer = thread.submit(play)
        while not writer.done():
            snapshot = store.snapshot()
            ids = sorted(map(int, snapshot.read("hands", ["hand_id"])["hand_id"].to_pylist()))
            assert ids == list(range(len(ids)))
            assert len(ids) % 2 == 0
            assert len(snapshot.read("seats", ["player"])) == 3 * len(ids)
        writer.result()
