"""The README's examples run as they stand."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def beside_the_samples(tmp_path, monkeypatch):
    cash = Path("sample_histories", "simulated", "cash")
    shutil.copytree(ROOT / cash, tmp_path / cash)
    monkeypatch.chdir(tmp_path)


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.DOTALL)[1]


@pytest.mark.slow
def test_the_commands(cli):
    for line in block("console").splitlines():
        result = cli(*shlex.split(line)[1:])
        assert result.code == 0, result.err
    assert "Winnings" in Path("last-night.html").read_text("utf-8")


@pytest.mark.slow
def test_the_python():
    names = {}
    exec(block("python"), names)
    assert set(names["button"].results("position").position) == {"BTN"}


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^ {4}(.*pytest.*)$", README, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()
