"""The examples in the pages on coaching run, in order, on the samples."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from handlab.coaching.leaks.targets import read_targets
from handlab.coaching.leaks.wording import HABITS
from handlab.coaching.preflop_charts.chart_file import read_charts

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_coachs_week(tmp_path, monkeypatch, cli):
    for folder in ("sample_histories/simulated/students", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    # The Python example opens the same store, and so has nothing to import again.
    monkeypatch.setenv("HANDLAB_STORE", "club")
    text = "\n".join(map(page, ("coaching", "leaks", "charts")))
    for command in re.findall(r"^    handlab (.*)", text, re.M):
        run = cli(*shlex.split(command))
        assert run.code == 0, (command, run.err)
    (block,) = re.findall(r"```python\n(.*?)```", text, re.S)
    exec(block, {})


def test_the_files_shown_can_be_read(tmp_path):
    for name, read in (("charts", read_charts), ("leaks", read_targets)):
        (text,) = re.findall(r"```text\n(.*?)```", page(name), re.S)
        (tmp_path / "file.txt").write_text(text, encoding="utf-8")
        assert len(read(tmp_path / "file.txt")) == text.count("[")


def test_the_method_names_each_stat_that_is_compared():
    assert all(f"`{stat}`" in page("leaks") for stat in HABITS)
