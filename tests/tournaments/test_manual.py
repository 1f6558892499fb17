"""The examples on the page about tournaments run, in order, on the samples."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_every_example_runs(tmp_path, monkeypatch, cli):
    for folder in ("sample_histories/tournaments", "sample_histories/simulated/tournaments"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "tournaments.md").read_text("utf-8")
    for command in re.findall(r"(?m)^    handlab (.*)", page):
        run = cli(*shlex.split(command, comments=True))
        assert run.code == 0, (command, run.err)
    exec("".join(re.findall(r"(?s)```python\n(.*?)```", page)), {})
