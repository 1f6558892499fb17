import pytest

import handlab


@pytest.fixture
def lab_of(tmp_path):
    """The store that `cli` opens, with these hands added."""

    def add(*texts, owner="me"):
        lab = handlab.open()
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.txt"
        file.write_text("".join(texts), "utf-8")
        assert lab.add(file, owner=owner, jobs=1).problems == []
        return lab

    return add
