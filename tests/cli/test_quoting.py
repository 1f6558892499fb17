import sys

import pytest

from handlab.text.shell import command_line, unquoted


@pytest.mark.parametrize(
    ("word", "printed", "from_cmd"),
    [
        (r"C:\hands\a-1.txt", r"C:\hands\a-1.txt", r"C:\hands\a-1.txt"),
        ("Big Mia", '"Big Mia"', "Big Mia"),
        ("BTN,CO", '"BTN,CO"', "BTN,CO"),
        ("D:\\my hands\\", '"D:\\my hands\\\\"', "D:\\my hands\\"),
        ("'Mia'", "\"'Mia'\"", "'Mia'"),
        ("$0.25/$0.50", "'$0.25/$0.50'", "'$0.25/$0.50'"),
        ("o'Ca$$h", "'o''Ca$$h'", "'o''Ca$$h'"),
        ("$a & b", "'\"$a & b\"'", "'$a & b'"),
    ],
)
def test_a_printed_word_comes_back_whole_on_windows(monkeypatch, word, printed, from_cmd):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line([word]) == printed
    assert unquoted(from_cmd) == word


def test_other_systems_get_posix_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert command_line(["--stakes", "$1/$2"]) == "--stakes '$1/$2'"
    assert unquoted("'$1'") == "'$1'"
