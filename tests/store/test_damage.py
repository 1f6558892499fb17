import re

import pytest

import handlab
from handlab import importing
from handlab.model.problem import HandlabError
from handlab.store import folder
from handlab.store.notes import Note
from handlab.store.store import Store
from tests.store.helpers import add, column, contents, globbed, hand, hands, on_disk


def flip(path):
    """One bit, within the first column's first page."""
    data = bytearray(path.read_bytes())
    data[40] ^= 1
    path.write_bytes(data)


def truncate(path):
    path.write_bytes(path.read_bytes()[:-50])


def delete(path):
    path.unlink()


@pytest.fixture
def filled(store):
    add(store, "a.txt", hands(range(1, 7)))
    store.put_notes([Note("me", "tag", column(store, "hands", "hand_key")[0], "review")])
    return store


def only_file(store, table):
    [path] = store.path.glob(f"{table}/*.parquet")
    return path


@pytest.mark.slow
@pytest.mark.parametrize("harm", [flip, truncate, delete])
@pytest.mark.parametrize("table", ["hands", "seats", "files"])
def test_verify_names_a_harmed_table_and_rebuild_mends_it(cli, filled, table, harm):
    before = contents(filled)
    assert cli("verify", "--store", filled.path).code == 0
    harm(path := only_file(filled, table))
    run = cli("verify", "--store", filled.path)
    assert run.code == 1
    assert run.out == f"{table}/{path.name}: {'missing' if harm is delete else 'damaged'}\n"
    assert cli("rebuild", "--store", filled.path).code == 0
    assert filled.verify() == []
    assert contents(filled) == before
    assert len(globbed(filled, "seats", "player")) == 18


def rename_column(path):
    """In the footer, which no checksum of Parquet's own covers."""
    path.write_bytes(path.read_bytes().replace(b"net_bb", b"net_bc"))


@pytest.mark.parametrize("harm", [flip, rename_column, truncate, delete])
def test_a_harmed_table_gives_no_figures(filled, harm):
    harm(path := only_file(filled, "seats"))
    with pytest.raises(HandlabError, match=f"{path.name} is .*handlab verify"):
        Store(filled.path).snapshot().read("seats")


@pytest.mark.parametrize("table", ["record", "notes"])
def test_rebuild_does_not_quietly_drop_what_cannot_be_made_again(cli, filled, table):
    flip(path := only_file(filled, table))
    before = on_disk(filled)
    assert "backup" in cli("verify", "--store", filled.path).err
    run = cli("rebuild", "--store", filled.path)
    assert (run.code, path.name in run.err) == (2, True)
    assert on_disk(filled) == before


def test_salvage_keeps_what_is_readable_and_the_files_restore_the_rest(store, monkeypatch):
    monkeypatch.setattr(folder, "_RECORD_GROUP", 2)
    add(store, "a.txt", hands(range(1, 7)))
    before = contents(store)
    path = only_file(store, "record")
    data = bytearray(path.read_bytes())
    with store.snapshot().parts[0].parquet("record") as parquet:
        text = parquet.metadata.row_group(1).column(parquet.schema.names.index("text"))
        data[text.data_page_offset + text.total_compressed_size - 5] ^= 1
    path.write_bytes(data)

    receipt = importing.rebuild(store, salvage=True)
    assert [problem.kind for problem in receipt.problems] == ["damaged"]
    assert column(store, "hands", "hand_id") == ["1", "2", "5", "6"]
    assert [each.read_bytes() for each in store.path.glob("damaged/*")] == [data]
    assert importing.add(store, store.path.parent / "a.txt").verdicts == {"verified": 2}
    assert contents(store) == before
    store.remove("me")
    assert not list(store.path.glob("damaged/*"))


def miscount(path):
    path.write_text(path.read_text().replace('"verified": 6', '"verified": 7'))


@pytest.mark.parametrize("harm", [miscount, truncate, delete])
def test_a_lost_manifest_is_made_again_from_the_record(cli, filled, harm):
    add(filled, "b.txt", hand(9), owner="mia")
    before = contents(filled)
    harm(filled.path / "manifest.json")
    assert cli("verify", "--store", filled.path).out.startswith("manifest.json: ")
    assert "--salvage" in cli("rebuild", "--store", filled.path).err
    assert cli("rebuild", "--salvage", "--store", filled.path).code == 0
    assert contents(filled) == before
    assert len(globbed(filled, "hands", "hand_id")) == 7


@pytest.mark.slow
@pytest.mark.parametrize("rebuilt", [False, True])
def test_what_an_older_manifest_hides_is_noticed_and_salvaged(cli, filled, rebuilt):
    older = (filled.path / "manifest.json").read_bytes()
    add(filled, "b.txt", hand(8), hand(9))
    add(filled, "b.txt", hand(8), owner="mia")
    filled.put_notes([Note("me", "goal", name="vpip")])
    if rebuilt:
        importing.rebuild(filled)
    before = contents(filled)
    (filled.path / "manifest.json").write_bytes(older)

    run = cli("verify", "--store", filled.path)
    assert (run.code, "rebuild --salvage" in run.err) == (1, True)
    assert re.search(r"^record/.*: unlisted$", run.out, re.M)
    # Other writes point to it too, and leave the files alone.
    assert "--salvage" in cli("rebuild", "--store", filled.path).out
    assert cli("rebuild", "--salvage", "--store", filled.path).code == 0
    assert (contents(filled), filled.verify()) == (before, [])
    assert len(globbed(filled, "hands", "hand_id")) == 9


def test_python_can_verify_and_salvage_a_store_without_a_manifest(filled):
    delete(filled.path / "manifest.json")
    lab = handlab.open(filled.path)
    assert "salvage=True" in lab.verify().attrs["notes"][0]
    assert lab.rebuild(salvage=True).verdicts == {"verified": 6}
