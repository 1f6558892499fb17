import shutil

import pytest

from handlab.importing import intake, tasks
from handlab.store.store import Store
from tests.store.helpers import KEPT, hand


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
def released(store):
    """As release 0.1.0 wrote it. tests/stores/make.py shows what it holds."""
    shutil.copytree(KEPT / "release-0.1.0", store.path)
    return store


@pytest.fixture
def small_parts(monkeypatch):
    """A few dozen hands then go through all that a million would."""
    monkeypatch.setattr(tasks, "TASK_SIZE", int(1.5 * len(hand())))
    monkeypatch.setattr(intake, "PART_ROWS", 6)
