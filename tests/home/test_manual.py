"""The page on home games is run in order, on a small season, and prints the tables that it shows."""

import re
import shlex
from pathlib import Path

import pytest

from tests.home.games import Night

pytestmark = pytest.mark.slow
DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "home-games.md").read_text("utf-8")
*SEASON_TABLES, TYPED_TABLE = re.findall(r"(?s)```text\n(.*?)```", PAGE)


def test_the_season(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    (logs := tmp_path / "poker_logs").mkdir()
    stacks = {"Ann": 200, "Bo": 200, "Mia": 200}
    Night("2026-03-06", **stacks).pot("Ann", Bo=30, Mia=30).pot("Mia", Ann=10.25).save(logs)
    Night("2026-03-13", {"Mia": "mia2"}, **stacks).pot("Bo", Ann=25, Mia=25).save(logs)
    freezeout = Night("2026-03-20", **stacks).pot("Ann", Bo=200)
    freezeout.blinds(4).pot("Ann", Mia=200).save(logs)
    printed = []
    for command in re.findall(r"(?m)^    handlab (.*)", PAGE):
        run = cli(*shlex.split(command, comments=True))
        assert run.code == 0, (command, run.err)
        printed.append(run.out)
    assert [table for table in SEASON_TABLES if table not in printed] == []
    (block,) = re.findall(r"(?s)```python\n(.*?)```", PAGE)
    exec(block, {})


def test_the_typed_night(tmp_path, cli):
    worked = (DOCS / "notation.md").read_text("utf-8").split("## A home game")[1].split("\n## ")[0]
    (tmp_path / "night.txt").write_text("\n".join(re.findall(r"(?s)```hand\n(.*?)```", worked)))
    cli("import", str(tmp_path / "night.txt"))
    assert cli("ledger").out == TYPED_TABLE
