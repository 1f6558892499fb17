"""The manual's recipes run, and answer their questions."""

import re
import shlex
from pathlib import Path

import pytest

from tests.corpus import CORPUS, needs_corpus

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.slow


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def commands(text):
    return [shlex.split(each) for each in re.findall(r"^    handlab (.*)", text, re.M)]


def test_every_recipe_gives_an_answer_on_the_samples(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    said = []
    for words in dict.fromkeys(map(tuple, commands(page("spots") + page("recipes")))):
        run = cli(*(ROOT / word if word.startswith("sample_") else word for word in words))
        assert run.code == 0, (words, run.err)
        assert Path(words[-1]).stat().st_size if "-o" in words else run.out, (words, run.err)
        said.append(run.out)
    (table,) = re.findall(r"```\n(.*?)```", page("spots"), re.S)
    assert table in "".join(said)


@needs_corpus
def test_a_regulars_questions_on_real_hands(cli):
    """The figures are from a count by line arithmetic."""

    def ask(question, **instead):
        words = commands(page("recipes").partition(f"**{question}")[2])[0]
        run = cli(*(instead.get(word, word) for word in words), "--format", "json")
        assert run.code == 0, run.err
        return run.json

    def total(rows, name="decisions", **among):
        return sum(row[name] for row in rows if among.items() <= row.items())

    assert cli("import", CORPUS / "ggpoker" / "rush-2025", "--jobs", 1).code == 0
    endings = ask("Why is my red line")
    assert total(endings, "bb100") == pytest.approx(1.6997, abs=1e-4)
    assert total(endings, "hands", ending="showdown") == 713
    river = ask("Do my river calls and bluffs pay")
    calls = [row["profit_bb"] * row["decisions"] for row in river if row["action"] == "call"]
    assert (total(river, action="call"), total(river, action="bet")) == (139, 296)
    assert sum(calls) / 139 == pytest.approx(8.6043, abs=1e-4)
    assert {row["vs"] for row in ask("Which opener beats")} == {"UTG", "HJ", "CO", "BTN", "SB"}
    assert total(ask("How do my c-bets do")) == 375
    assert total(ask("What does the pool raise rivers with")) == 97
    assert ask("Did I change from", **{"2026-01": "2025-08", "2026-02": "2025-09"})
