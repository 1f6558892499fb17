import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from handlab.cli.output import Format, say, show, show_rows

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def frame():
    return pd.DataFrame(
        {
            "player": ["=1+1", "[red]\x1b[2J", None],
            "hands": pd.array([1200, 3, None], dtype="Int64"),
            "net": [-1 / 3, float("inf"), float("nan")],
            "time": pd.to_datetime(["2024-03-09 20:15:02", None, None], utc=True),
        }
    )


def test_json_is_unrounded_with_null_for_what_is_missing(frame, capsys):
    show(frame, Format.JSON)
    assert json.loads(capsys.readouterr().out) == [
        {"player": "=1+1", "hands": 1200, "net": -1 / 3, "time": "2024-03-09T20:15:02+00:00"},
        {"player": "[red]\x1b[2J", "hands": 3, "net": None, "time": None},
        {"player": None, "hands": None, "net": None, "time": None},
    ]
    show(frame[:0], Format.JSON)
    assert json.loads(capsys.readouterr().out) == []


def test_csv_holds_no_formula_and_leaves_negative_numbers_alone(capsys):
    show_rows(
        ["name", "net"],
        [(name, -2.5) for name in ("=1", "+x", "-x", "@x", " =1", "Mia", "")],
        Format.CSV,
    )
    rows = list(csv.reader(io.StringIO(capsys.readouterr().out)))[1:]
    assert [name for name, _ in rows] == ["'=1", "'+x", "'-x", "'@x", "' =1", "Mia", ""]
    assert {net for _, net in rows} == {"-2.5"}


def test_a_table_shows_markup_and_controls_as_text(frame, capsys):
    show(frame, Format.TABLE)
    say("\x1b]0;title\x07")
    out, err = capsys.readouterr()
    assert out.splitlines() == [
        "player        hands    net  time",
        "─" * 44,
        "=1+1          1,200  -0.33  2024-03-09 20:15",
        r"[red]\x1b[2J      3      ∞  -",
        "-                 -      -  -",
    ]
    assert err == "\\x1b]0;title\\x07\n"


def test_a_wide_table_fits_and_loses_nothing(capsys):
    columns = {f"column_{number}": [number + 0.5] for number in range(20)}
    frame = pd.DataFrame({**columns, "about": ["word " * 40]}, pd.Index(["BTN"], name="position"))
    show(frame, Format.TABLE, styles={"column_3": "+.1f"})
    out = capsys.readouterr().out
    assert max(map(len, out.splitlines())) <= 80
    assert set(columns) | {"+3.5", "19.50"} <= set(out.split())
    assert out.count("word") == 40
    assert out.count("BTN") == out.count("\n\n") + 1


@pytest.mark.parametrize("args", [["improt"], ["import"], ["check", "x", "--format", "xml"]])
def test_a_usage_error_is_one_line(cli, args):
    run = cli(*args)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert "--help" in run.err


def test_help_and_version(cli):
    assert cli("--version").out.startswith("handlab ")
    assert cli().code == 0
    page = cli("--help").out
    assert page.index("Start here") < page.index(" import ") < page.index("Keep the store")


def python(code, *args, **options):
    command = [sys.executable, "-c", f"import sys; from handlab.cli import main; {code}", *args]
    return subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, **options)


@pytest.mark.slow
def test_help_loads_nothing_heavy():
    heavy = "{'pandas', 'matplotlib', 'scipy', 'numpy', 'pyarrow'}"
    assert python(f"main(['--help']); assert not {heavy} & set(sys.modules)").stderr == b""


@pytest.mark.slow
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = python("sys.exit(main())", "--version", stdout=writer)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.slow
def test_output_is_utf8_whatever_the_code_page():
    done = python("main()", "é雪", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "é雪" in done.stderr.decode("utf-8")
