"""Each notebook runs to its end on other hands than its own, and advises no command-line flag."""

import ast
import json
import re
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib import pyplot

import handlab
from handlab.analysis.stats.catalog import STATS
from tests.corpus import CORPUS, needs_corpus

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "sample_histories"
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
# The first of each pattern's files, which keeps the sets small.
REAL = {
    "cash": ["pokerstars/cash-2024/*"],
    "omaha": ["ggpoker/omaha-2022/GG20221018-0811*"],
    "tournaments": ["ggpoker/tournaments-2026/*6b93*", "ggpoker/tournaments-2026/*d2cd*"],
    "no summaries": ["winamax/expresso-2026/mtt*"],
    "ignition": ["ignition/cash-2023/*"],
    "pokernow": ["pokernow/with-ledger/*logdata*"],
}
# None of these has a leak, and each lacks something: a hero, positions, times, any hand at all.
SPARSE = ["rooms/pokernow.csv", "games/stud.txt", "tournaments/winamax_summaries.txt"]

pytestmark = pytest.mark.slow


def run(notebook, folder, capsys):
    """All that it prints and displays, with `folder` in place of its samples."""
    formatter = DisplayFormatter()

    def display(thing):
        shown, _ = formatter.format(thing, include=["text/plain", "text/html"])
        words = re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", " ", shown.get("text/html", ""))
        print(shown.get("text/plain", ""), words)

    names = {"display": display, "__name__": "__main__"}
    for cell in json.loads(notebook.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            code = "".join(cell["source"]).replace("../examples", (ROOT / "examples").as_posix())
            code = re.sub(r'"\.\./sample_histories/[^"]*"', repr(folder.as_posix()), code)
            tree = ast.parse(code)
            last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, notebook.name, "exec"), names)
            if last:
                display(eval(compile(ast.Expression(last.value), notebook.name, "eval"), names))
    pyplot.close("all")
    return capsys.readouterr().out


def run_all(files, tmp_path, monkeypatch, capsys):
    folder = tmp_path / "students"
    (folder / "ben").mkdir(parents=True)
    for file in files:
        shutil.copy(file, folder / "ben")
    lab = handlab.load(folder, jobs=1)
    monkeypatch.setattr("handlab.lab.load", lambda *_, **__: lab)
    monkeypatch.chdir(tmp_path)
    # One notebook defines a stat, which must not outlive it.
    with patch.dict(STATS):
        said = {each.name[0]: run(each, folder, capsys) for each in NOTEBOOKS}
    assert {name: re.findall(r"(?<![\w-])--[a-z]+", text) for name, text in said.items()} == {
        name: [] for name in said
    }
    return said


@needs_corpus
@pytest.mark.parametrize("kind", REAL)
def test_on_real_hands(kind, tmp_path, monkeypatch, capsys):
    files = [min(CORPUS.glob(pattern)) for pattern in REAL[kind]]
    said = run_all(files, tmp_path, monkeypatch, capsys)
    assert ("the grid is for hold'em" in said["1"]) == (kind == "omaha")
    assert ("No seat is yours" in said["2"]) == (kind == "pokernow")


@pytest.mark.parametrize("file", SPARSE)
def test_on_hands_with_little_to_show(file, tmp_path, monkeypatch, capsys):
    said = run_all([SAMPLES / file], tmp_path, monkeypatch, capsys)
    assert "no lesson to make" in said["3"]
