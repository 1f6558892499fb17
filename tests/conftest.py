import json
from dataclasses import dataclass

import pytest

from handlab.analysis.stats.catalog import STATS
from handlab.cli import main


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A notebook has nowhere to put a marker."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _own_store(tmp_path, monkeypatch):
    """No test may touch the user's real store."""
    monkeypatch.setenv("HANDLAB_STORE", str(tmp_path / "default-store"))


@pytest.fixture(autouse=True)
def _own_stats():
    """A stat that a test, a notebook or the manual adds is gone before the next test."""
    before = set(STATS)
    yield
    for id in set(STATS) - before:
        del STATS[id]


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `handlab ARGS...` in this process, on a terminal of 80 columns."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*args):
        capsys.readouterr()
        code = main([str(arg) for arg in args])
        return Run(code, *capsys.readouterr())

    return run
