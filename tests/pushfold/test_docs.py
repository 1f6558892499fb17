"""The examples in the page on push or fold run, in order, on the samples."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import handlab
from tests.pushfold.hands import heads_up

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "pushfold.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_examples_run(tmp_path, monkeypatch, cli):
    folder = "sample_histories/simulated/tournaments"
    shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"^    handlab (.*)", PAGE, re.M):
        run = cli(*shlex.split(command))
        assert run.code == 0, (command, run.err)
    (block,) = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    exec(block, {})


def test_every_column_is_described(lab_of):
    judged = lab_of(heads_up(1, "Ah 2s", "Ann folds")).pushfold()
    assert [name for name in [*judged, *handlab.nash([2, 2])] if f"`{name}`" not in PAGE] == []
