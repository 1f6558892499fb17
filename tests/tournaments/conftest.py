import pytest

import handlab


@pytest.fixture
def lab_of(tmp_path_factory):
    """A new store, with each text imported on its own."""

    def make(*texts):
        folder = tmp_path_factory.mktemp("tournaments")
        lab = handlab.open(folder / "store")
        for number, text in enumerate(texts):
            (folder / f"{number}.txt").write_text(text, "utf-8")
            assert lab.add(folder / f"{number}.txt").problems == []
        return lab

    return make
