"""No output lands in a store, or on what the command reads."""

import contextlib

import pytest

import handlab
from handlab.files.outputs import safe_output, safe_page, writing
from handlab.model.problem import HandlabError
from tests.files.hands import stars


@pytest.fixture
def store(tmp_path):
    (tmp_path / "store/record").mkdir(parents=True)
    (tmp_path / "store/.handlab").mkdir()
    (tmp_path / "store/manifest.json").write_text("{}")
    return tmp_path / "store"


@pytest.mark.parametrize(
    "name", ["", "manifest.json", "new.html", "record/a.parquet", "new/a.txt", "../store/a.txt"]
)
def test_nothing_is_written_into_a_store(store, name):
    with pytest.raises(HandlabError, match="is a store"), writing(store / name) as file:
        file.write("hands")
    assert (store / "manifest.json").read_text() == "{}"


def test_a_store_that_lost_its_manifest_is_still_a_store(store):
    (store / "manifest.json").unlink()
    with pytest.raises(HandlabError, match="is a store"):
        safe_output(store / "manifest.json")


def test_a_link_does_not_lead_past_the_guard(store, tmp_path):
    with contextlib.suppress(OSError):
        (tmp_path / "out.txt").symlink_to(store / "manifest.json")
    if not (tmp_path / "out.txt").is_symlink():
        pytest.skip("this account may not make links")
    with pytest.raises(HandlabError, match="is a store"):
        safe_output(tmp_path / "out.txt")


def test_a_file_beside_a_store_may_be_written(store, tmp_path):
    with writing(tmp_path / "store.txt") as file:
        file.write("hands")
    assert (tmp_path / "store.txt").read_text() == "hands"


@pytest.mark.parametrize("given", ["hands", "hands/friday.txt", "hands/../hands"])
def test_an_input_is_not_overwritten(tmp_path, given):
    (tmp_path / "hands").mkdir()
    (tmp_path / "hands/friday.txt").write_text(stars())
    with pytest.raises(HandlabError, match="one of the files to read"):
        safe_output(tmp_path / "hands/friday.txt", ["-", tmp_path / given])


def test_a_report_beside_its_hands_may_be_written_again(tmp_path):
    page = tmp_path / "report.html"
    assert safe_output(page, [tmp_path]) == page
    page.write_text('<!doctype html>\n<meta name="generator" content="handlab">')
    assert safe_output(page, [tmp_path]) == page


def test_a_page_never_replaces_hands(tmp_path):
    (tmp_path / "friday.txt").write_text(stars())
    with pytest.raises(HandlabError, match="holds hands"):
        safe_page(tmp_path / "friday.txt")


@pytest.mark.slow
def test_an_export_leaves_its_store_and_the_files_of_its_hands_alone(tmp_path):
    (tmp_path / "friday.txt").write_text(stars())
    lab = handlab.load(tmp_path / "friday.txt", jobs=1)
    for path in (tmp_path / "friday.txt", lab.store.path / "manifest.json"):
        before = path.read_bytes()
        with pytest.raises(HandlabError, match="cannot write"):
            lab.export(path, to="phh")
        assert path.read_bytes() == before
