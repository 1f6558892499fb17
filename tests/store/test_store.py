import gc
import json
import re
from pathlib import Path

import pyarrow.compute as pc
import pytest

from handlab import importing
from handlab.formats import registry
from handlab.importing import batch
from handlab.model.problem import HandlabError
from handlab.store import transaction
from handlab.store.notes import Note
from handlab.store.store import Store
from tests.store.helpers import add, column, cut, globbed, hand, hands, on_disk, write

ROOT = Path(__file__).parents[2]


def test_a_part_gives_chosen_columns_and_rows(store):
    add(store, "a.txt", hand(1), hand(2, to=10))
    [part] = store.snapshot().parts
    rows = part.read("seats", ["hand_id", "net"], pc.field("is_hero"))
    assert rows.to_pydict() == {"hand_id": ["1", "2"], "net": [6, 10]}
    assert (part.owner, part.verdicts, part.rows["seats"]) == ("me", {"verified": 2}, 6)


def test_a_hand_is_found_by_id_or_key_whatever_its_verdict(store, small_parts):
    add(store, "a.txt", hands(range(1, 14)), hand(14, to=3), jobs=1, tz="UTC")
    snapshot = store.snapshot()
    [illegal], [first] = snapshot.find("14"), snapshot.find("1")
    assert illegal.verdict == "illegal"
    assert snapshot.find(illegal.hand_key) == [illegal]
    assert snapshot.find("15") == snapshot.find("") == []
    sources = snapshot.sources([illegal.hand_key, "unknown", first.hand_key])
    assert [each.text.strip() for each in sources.values()] == [
        hand(14, to=3).strip(),
        hand(1).strip(),
    ]
    assert (sources[illegal.hand_key].line, sources[illegal.hand_key].tz) == (illegal.line, "UTC")


def test_a_store_is_not_made_by_looking_at_it(cli, store):
    assert store.snapshot().read("hands", ["pot"]).to_pydict() == {"pot": []}
    for command in ("verify", "rebuild", "problems"):
        run = cli(command, "--store", store.path)
        assert (run.code, "there is no store" in run.err) == (2, True)
    assert not store.path.exists()


def test_a_temporary_store_goes_with_its_last_reader(tmp_path):
    store = Store.temporary()
    importing.add(store, write(tmp_path / "a.txt", hand()))
    path, snapshot = store.path, store.snapshot()
    del store
    gc.collect()
    assert len(snapshot.read("hands")) == 1
    del snapshot
    gc.collect()
    assert not path.exists()


@pytest.mark.slow
def test_a_snapshot_outlives_replacement_compaction_and_rebuilding(store):
    add(store, "a.txt", cut(hand(1), "Lena: checks"))
    snapshot = store.snapshot()
    for number in range(1, 9):
        add(store, f"{number}.txt", hand(number))
    importing.rebuild(store)
    assert snapshot.read("hands")["verdict"].to_pylist() == ["incomplete"]
    assert globbed(store, "hands", "verdict") == ["verified"] * 8
    assert len(list(store.path.rglob("*hands*/*.parquet"))) == 1


def test_replaced_files_go_when_their_time_is_up(store, monkeypatch):
    monkeypatch.setattr(transaction, "GRACE_SECONDS", 0)
    add(store, "a.txt", hand())
    snapshot = store.snapshot()
    importing.rebuild(store)
    assert not list(store.path.rglob("*.spare"))
    with pytest.raises(HandlabError, match="changed while it was read"):
        snapshot.read("hands")


def test_notes_are_put_replaced_and_deleted(store):
    tag, goal = (
        Note("mia", "tag", "k1", "bluff"),
        Note("omar", "goal", name="vpip", value={"to": 24}),
    )
    store.put_notes([tag, goal])
    store.put_notes([Note("omar", "goal", name="vpip", value={"to": 22})])
    assert [note.value for note in store.notes("goal")] == [{"to": 22}]
    assert store.notes(owner="mia") == [tag]
    store.delete_notes([goal])
    add(store, "a.txt", hand(), owner="mia")
    importing.rebuild(store)
    assert store.notes() == [tag]


def test_a_rebuild_rescues_a_hand_and_its_notes_follow_it(store, monkeypatch):
    with monkeypatch.context() as older_release:
        older_release.setattr(batch, "read", lambda source: registry.read(_garbled(source)))
        assert add(store, "a.txt", hand()).verdicts == {"unreadable": 1}
    [old_key] = column(store, "hands", "hand_key")
    store.put_notes([Note("me", "note", old_key, value="thin value")])
    assert importing.rebuild(store).verdicts == {"verified": 1}
    [new_key] = column(store, "hands", "hand_key")
    assert new_key != old_key
    assert store.notes() == [Note("me", "note", new_key, value="thin value")]


def _garbled(source):
    return type(source)(source.format, source.text.replace("#1001:", "#1001;"))


def test_a_removed_owner_is_gone_from_the_disk(cli, store):
    add(store, "a.txt", hand(1), owner="mia")
    files_of_mia = on_disk(store).keys()
    add(store, "b.txt", cut(hand(2), "Lena: checks"), owner="quentin")
    add(store, "b.txt", hand(2), hand(3), owner="quentin")
    store.put_notes([Note("quentin", "note", value="calls too much")])
    assert cli("remove", "quentin", "--store", store.path).code == 2
    assert "it has: mia, quentin" in cli("remove", "quinten", "--yes", "--store", store.path).err
    assert "2 hands" in cli("remove", "quentin", "--yes", "--store", store.path).err
    assert on_disk(store).keys() == files_of_mia
    assert b"quentin" not in (store.path / "manifest.json").read_bytes()
    assert importing.add(store, store.path.parent / "b.txt", owner="quentin").duplicates == 0


@pytest.mark.parametrize("name", ["thesis.txt", "manifest.json", "hands/mine.parquet"])
def test_a_folder_that_holds_something_else_is_refused_and_untouched(cli, store, tmp_path, name):
    write(store.path / name, '{"name": "my web app"}')
    path = write(tmp_path / "a.txt", hand())
    before = sorted(store.path.rglob("*"))
    for command in (["import", path], ["rebuild", "--salvage"], ["verify"]):
        run = cli(*command, "--store", store.path)
        assert (run.code, "something other than a handlab store" in run.err) == (2, True)
    assert sorted(store.path.rglob("*")) == before
    assert "is a file" in cli("import", path, "--store", path).err


def test_files_that_are_not_ours_are_left_alone(store):
    add(store, "a.txt", hand())
    mine = [write(store.path / name, "mine") for name in ("hands/x.parquet", ".handlab/x", "x.txt")]
    importing.rebuild(store)
    store.remove("me")
    assert [path.read_text() for path in mine] == ["mine"] * 3


def test_a_newer_format_is_refused(cli, store):
    add(store, "a.txt", hand())
    path = store.path / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 2, "parts": "changed"}))
    before = on_disk(store)
    for command in (["import", store.path.parent / "a.txt"], ["rebuild", "--salvage"], ["verify"]):
        run = cli(*command, "--store", store.path)
        assert (run.code, "has format 2" in run.err, "upgrade" in run.err) == (2, True, True)
    assert on_disk(store) == before


@pytest.mark.slow
def test_the_duckdb_example_in_the_docs(tmp_path, monkeypatch):
    duckdb = pytest.importorskip("duckdb")
    store = Store(tmp_path / "club")
    add(store, "a.txt", hand(1), cut(hand(2, to=10), "Lena: checks"))
    add(store, "a.txt", hand(1), hand(2, to=10), hand(3, to=3))
    importing.rebuild(store)
    monkeypatch.chdir(tmp_path)
    [query] = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/store.md").read_text("utf-8"), re.S)
    # Mia wins $6 and $10, which is 8 big blinds in 2 hands.
    assert duckdb.sql(query).fetchall() == [("me", "USD", "BTN", 2, 16, 400.0)]
