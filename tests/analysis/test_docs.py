"""The pages on stats, filters and Python say what the code does, and their examples run."""

import re
import shlex
from pathlib import Path

import pytest

import handlab
from handlab.analysis.filters.names import FILTERS, GROUPS
from handlab.analysis.filters.outcomes import OUTCOMES
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.stats.chances import CONTEXT
from handlab.store.tables import COLUMNS
from tests.analysis.hands import hand
from tests.analysis.manual import page


def test_the_stats_page_has_each_definition_and_no_other():
    stats = page("stats").partition("## Definitions")[2].partition("\n## ")[0]
    rows = [line for line in stats.splitlines() if line.startswith("| `")]
    assert rows == [f"| `{stat.id}` | {stat.label} | {stat.doc} |" for stat in STATS.values()]
    assert all(f"`{name}`" in page("stats") for name in CONTEXT)


def test_the_filters_page_has_each_filter_group_and_outcome():
    text = page("filters")
    for name, about in FILTERS.items():
        assert f"| `{name}` | {about.help} |" in text
    assert all(f"`{name}`" in text.partition("## Groups")[2] for name in GROUPS)
    assert all(f"| `{word}` |" in text for word in OUTCOMES)


def test_the_python_page_has_each_public_name_and_column():
    text = page("python")
    assert all(f"`handlab.{name}" in text for name in handlab.__all__)
    for table, columns in COLUMNS.items():
        section = page("tables").partition(f"## `{table}`")[2].partition("\n#")[0]
        rows = [line for line in section.splitlines() if line.startswith("| `")]
        assert rows == [f"| `{column.name}` | {column.doc} |" for column in columns]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stats", "filters", "views", "python"])
def test_the_examples_run(name, tmp_path, monkeypatch, cli):
    """On a few hands, which stand in for the samples to keep this quick."""
    monkeypatch.chdir(tmp_path)
    Path("sample_histories").mkdir()
    hands = [hand("BTN r6, BB c / BTN b8", "BTN"), hand("UTG r6, CO r18, UTG c / CO b20, UTG c")]
    Path("sample_histories/hands.txt").write_text("".join(hands), encoding="utf-8")
    assert cli("import", "sample_histories").code == 0

    commands = re.findall(r"^    handlab (.*)", page(name), re.M)
    blocks = re.findall(r"```python\n(.*?)```", page(name), re.S)
    assert commands or blocks
    for command in commands:
        run = cli(*shlex.split(command, comments=True))
        assert run.code == 0, run.err
    names = {}
    for block in blocks:
        exec(block, names)
