"""What the command line does to paths on Windows, tried on any system."""

from pathlib import Path

import pytest

from handlab.cli.wildcards import expanded
from handlab.store.store import Store
from tests.store.helpers import column, hand, write

ODD = "HH $1-$2 [fast] 100%.txt"


@pytest.fixture(autouse=True)
def _in_a_club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLUB", "club")
    for number, name in enumerate(["a.txt", ODD]):
        write(Path("club", name), hand(number))


@pytest.mark.parametrize(
    "given, found",
    [
        ("club/*.txt", [f"club/{ODD}", "club/a.txt"]),
        ("%CLUB%/*[fast]*", [f"club/{ODD}"]),
        (f"club/{ODD}", [f"club/{ODD}"]),
        ("$CLUB", ["$CLUB"]),
        ("%NOWHERE%/*.csv", ["%NOWHERE%/*.csv"]),
        ("-", ["-"]),
    ],
)
def test_wildcards_and_variables_are_expanded(given, found):
    assert list(map(Path, expanded(None, None, (given,)))) == list(map(Path, found))


def test_on_windows_paths_are_expanded_and_names_are_not(cli, monkeypatch):
    monkeypatch.setattr("handlab.cli.wildcards.NEEDED", True)
    assert (
        cli("import", "club/*.txt", "--owner", "Ca$$h%CLUB%", "--store", "%CLUB%-store").code == 0
    )
    assert column(Store("club-store"), "hands", "owner") == ["Ca$$h%CLUB%"] * 2
