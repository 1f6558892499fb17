import io
import socket
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import handlab
from handlab import importing
from handlab.importing import adding, pipeline, tasks
from handlab.model.problem import HandlabError
from handlab.store.folder import Folder
from handlab.store.store import Store
from tests.store.helpers import (
    LINES,
    SUMMARY,
    add,
    column,
    contents,
    cut,
    globbed,
    hand,
    hands,
    on_disk,
    watched,
    write,
)

ROOT = Path(__file__).parents[2]


@pytest.fixture
def club(tmp_path):
    """Five hands, of which one is illegal and one a repeat; a summary; and a shopping list."""
    write(tmp_path / "club/friday.txt", hand(1), hand(2, to=3), hand(3))
    write(tmp_path / "club/list.txt", "milk\neggs\n")
    with zipfile.ZipFile(tmp_path / "club/march.zip", "w") as archive:
        archive.writestr("saturday.txt", hands([3, 4]))
        archive.writestr("summary.txt", SUMMARY)
    return tmp_path / "club"


def test_the_receipt_accounts_for_every_hand_and_file(cli, club):
    run = cli("import", club, "--format", "json")
    illegal, no_hands = run.json["problems"]
    assert run.code == 0
    assert run.json == {
        "files": 4,
        "found": 5,
        "duplicates": 1,
        "verdicts": {"verified": 3, "illegal": 1},
        "summaries": 1,
        "replaced": 0,
        "problems": [illegal, no_hands],
    }
    assert list(illegal.values())[:3] == [str(club / "friday.txt"), LINES + 10, "illegal"]
    assert (no_hands["file"], no_hands["kind"]) == (str(club / "list.txt"), "no_hands")
    listed = cli("problems", "--format", "json").json
    assert [{key: row[key] for key in illegal} for row in listed] == [illegal, no_hands]
    assert f"friday.txt:{LINES + 10}: illegal: Mia" in cli("problems").out


def test_check_gives_the_same_receipt_and_stores_nothing(cli, club):
    checked = cli("check", club, "--format", "json")
    assert checked.code == 1
    assert not Store().path.exists()
    assert checked.json == cli("import", club, "--format", "json").json
    assert cli("check", club / "march.zip").code == 0


def test_the_receipt_says_where_a_hero_or_a_zone_is_missing(cli, tmp_path):
    path = write(tmp_path / "a.txt", hand(1, zone=""), watched(hand(2)), hand(3), hand(3))
    assert cli("import", path).out.splitlines() == [
        "Found 4 hands in 1 file.",
        "  3 verified",
        "  1 duplicate",
        "No hero in 1 hand; if you played there, give --hero NAME as printed.",
        "No time zone in 1 hand, so UTC is assumed; --tz ZONE sets it.",
        "No problems.",
    ]


def test_as_csv_the_problems_are_the_data(cli, club):
    run = cli("check", club, "--format", "csv")
    assert run.out.splitlines()[0] == "file,line,kind,message"
    assert len(run.out.splitlines()) == 3
    assert "Found 5 hands and 1 tournament summary in 4 files." in run.err


@pytest.mark.parametrize("command", ["import", "check"])
@pytest.mark.parametrize(
    "path, options, reason",
    [
        ("list.txt", [], "no hands found"),
        ("nowhere", [], "no such file"),
        ("friday.txt", ["--tz", "Mars/Olympus"], "unknown time zone"),
        ("friday.txt", ["--jobs", "0"], "--jobs"),
    ],
)
def test_what_cannot_run_gets_one_line(cli, club, command, path, options, reason):
    run = cli(command, club / path, *options)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert reason in run.err
    assert not Store().exists


def test_standard_input_is_read_every_time(cli, monkeypatch):
    for number in (1, 2):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(hand(number).encode())))
        assert cli("import", "-", "--format", "json").json["verdicts"] == {"verified": 1}


def test_an_unchanged_folder_is_neither_read_nor_written_again(store, club, monkeypatch):
    importing.add(store, club)
    before = on_disk(store)
    monkeypatch.setattr(tasks, "sources_of", None)
    receipt = importing.add(store, club)
    assert (receipt.files, receipt.found, receipt.duplicates, receipt.summaries) == (4, 5, 5, 1)
    assert [problem.kind for problem in receipt.problems] == ["no_hands"]
    assert on_disk(store) == before


def test_a_store_inside_the_folder_is_not_imported(club):
    store = Store(club / "store")
    assert [importing.add(store, club).files for _ in range(2)] == [4, 4]


def test_a_changed_file_is_read_again_and_its_old_problem_goes(store, club):
    importing.add(store, club)
    write(club / "list.txt", hand(9))
    receipt = importing.add(store, club)
    assert (receipt.found, receipt.verdicts, receipt.problems) == (6, {"verified": 1}, [])
    assert store.snapshot().problems()["kind"].to_pylist() == ["illegal"]


def test_a_new_session_reads_no_old_part(store, small_parts, monkeypatch):
    add(store, "year.txt", hands(range(100, 124)))
    old = {part.name for part in store.snapshot().parts}
    opened, parquet = [], Folder.parquet
    monkeypatch.setattr(
        Folder, "parquet", lambda *args: opened.append(args[1].name) or parquet(*args)
    )
    assert add(store, "today.txt", hands([124, 125])).verdicts == {"verified": 2}
    assert len(old) == 4
    assert not old & set(opened)
    assert add(store, "again.txt", hand(107)).duplicates == 1
    assert len(old & set(opened)) == 1


@pytest.mark.slow
def test_many_small_imports_are_compacted(store):
    for number in range(25):
        add(store, f"{number}.txt", hand(number))
    assert len(store.snapshot().parts) <= 6
    assert sorted(map(int, globbed(store, "hands", "hand_id"))) == list(range(25))
    assert len(globbed(store, "seats", "player")) == 75


def test_watching_picks_up_a_half_written_hand_once_it_is_finished(store, tmp_path, monkeypatch):
    monkeypatch.setattr(adding, "WATCH_SECONDS", 0)
    (room := tmp_path / "room").mkdir()
    rounds = importing.watch(store, [room])
    assert next(rounds).found == 0
    write(room / "table.txt", hand(1), cut(hand(2), "Lena: checks"))
    assert next(rounds).verdicts == {"verified": 1, "incomplete": 1}
    # The lock is free between rounds.
    add(store, "other.txt", hand(7))
    write(room / "table.txt", hand(1), hand(2), hand(3))
    assert next(rounds).verdicts == {"verified": 2}
    assert sorted(column(store, "hands", "hand_id")) == ["1", "2", "3", "7"]
    assert not store.snapshot().problems()


def test_the_watch_command_reports_new_hands_until_ctrl_c(cli, tmp_path, monkeypatch):
    path = write(tmp_path / "room/table.txt", hand(1))
    play = [hands([1, 2, 3]) + "\n\n" + cut(hand(4), "Lena: checks")]

    def meanwhile(seconds):
        if not play:
            raise KeyboardInterrupt
        write(path, play.pop())

    monkeypatch.setattr(adding.time, "sleep", meanwhile)
    run = cli("import", path.parent, "--watch")
    assert run.code == 0
    assert run.out.endswith("  2 hands\n")


@pytest.fixture
def season(tmp_path, small_parts):
    """A folder with repeats and cut-off copies, and what it gives when read in this process."""
    write(
        tmp_path / "season/a.txt", cut(hand(40), "Lena: checks"), hands(range(1, 15)), hand(3, to=7)
    )
    for number in [*range(12, 22), 40]:
        write(tmp_path / f"season/b{number}.txt", hand(number))
    alone = Store(tmp_path / "alone")
    receipt = importing.add(alone, tmp_path / "season", jobs=1)
    assert (receipt.found, receipt.verdicts) == (27, {"verified": 22})
    return tmp_path / "season", receipt, contents(alone)


@pytest.mark.slow
def test_worker_processes_give_the_same_store(store, season, monkeypatch):
    folder, receipt, rows = season
    monkeypatch.setattr(pipeline, "WORTH_WORKERS", 10_000)
    started, local = [], pipeline.workers.local
    monkeypatch.setattr(pipeline.workers, "local", lambda jobs: started.append(jobs) or local(jobs))
    assert importing.add(store, folder, jobs=2) == receipt
    assert contents(store) == rows
    add(store, "session.txt", hand(50), jobs=2)
    assert started == [2]


@pytest.mark.slow
def test_any_executor_gives_the_same_store(store, season):
    folder, receipt, rows = season
    with ThreadPoolExecutor(3) as executor:
        assert importing.add(store, folder, executor=executor) == receipt
    assert contents(store) == rows


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_store(cli, season):
    distributed = pytest.importorskip("distributed")
    folder, receipt, rows = season
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        run = cli("import", folder, "--scheduler", cluster.scheduler_address, "--format", "json")
    assert run.json == receipt.to_dict()
    assert contents(Store()) == rows


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer_gets_one_line(cli, club, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pipeline.workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "nonsense://x"):
            run = cli("import", club, "--scheduler", address)
            assert (run.code, run.err.count("\n")) == (2, 1)
            assert "cannot reach a Dask scheduler" in run.err


@pytest.mark.slow
def test_workers_start_from_a_script_without_a_main_guard(tmp_path):
    path = write(tmp_path / "a.txt", hands(range(20)))
    script = write(
        tmp_path / "script.py",
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from handlab import importing\n"
        "importing.pipeline.WORTH_WORKERS = 1\n"
        f"print(importing.check({str(path)!r}, jobs=2).verdicts)\n",
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("{'verified': 20}\n", "")


@pytest.mark.slow
def test_importing_does_not_load_pandas(tmp_path):
    path = write(tmp_path / "a.txt", hand(), hand(to=7), SUMMARY)
    code = (
        "import sys; from handlab.cli import main; assert main(sys.argv[1:]) == 0;"
        "assert not {'pandas', 'matplotlib', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, "import", path], cwd=ROOT, check=True)


def test_progress_rises_to_the_end(store, small_parts):
    seen = []
    add(store, "a.txt", hands(range(6)), progress=lambda doing, done: seen.append((doing, done)))
    assert [doing for doing, _ in seen] == ["2 hands", "4 hands", "6 hands"]
    assert [done for _, done in seen] == pytest.approx([1 / 3, 2 / 3, 1], abs=0.02)


@pytest.mark.parametrize("owner", ["", " mia", "a\nb"])
def test_an_owner_needs_a_plain_name(store, owner):
    with pytest.raises(HandlabError, match="owner's name"):
        add(store, "a.txt", hand(), owner=owner)


def test_capitals_make_no_second_owner(cli, tmp_path):
    cli("import", write(tmp_path / "a.txt", hand(1)))
    run = cli(
        "import", write(tmp_path / "b.txt", hand(1), hand(2)), "--owner", "Me", "--format", "json"
    )
    assert (run.json["duplicates"], Store().owners()) == (1, ["me"])
    assert "Added to 'me'" in run.err


@pytest.mark.parametrize("command", ["import", "check"])
@pytest.mark.parametrize(
    "heroes, hint",
    [
        (["mia"], "Nobody in these hands is called 'mia'; did you mean --hero Mia?"),
        (["Mia", "Omarr"], "Nobody in these hands is called 'Omarr'; did you mean --hero Omar?"),
        (["Zed"], "Nobody in these hands is called 'Zed'."),
        (["Mia", "Zed"], None),
    ],
)
def test_a_hero_that_nobody_is_called_gets_a_hint(cli, tmp_path, command, heroes, hint):
    options = [word for hero in heroes for word in ("--hero", hero)]
    lines = cli(command, write(tmp_path / "a.txt", hand()), *options).out.splitlines()
    assert [line for line in lines if "Nobody" in line] == [hint] * bool(hint)


def test_python_can_check_and_watch(store, club):
    checked = handlab.check(club)
    assert not Store().path.exists()
    assert next(handlab.open(store.path).watch(club)) == checked
