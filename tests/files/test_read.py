"""`handlab.read`: hands without a store."""

import re
from decimal import Decimal
from pathlib import Path

import pytest

from handlab import read
from handlab.model.problem import HandlabError
from tests.files.hands import GG, stars

ROOT = Path(__file__).parents[2]
SIDE_POT = """Hand: NLH $0.05/$0.10
Players: Ann 4, Bob 10, Cy 10
Cy is all-in
Ann, Bob call
Flop 2c 7d Th
Turn Js
River 3h
Ann shows As Ad
Bob shows Ks Kd
Cy shows 4s 4d
Rake: 1.20
"""


def test_a_hand_has_its_events_and_result():
    [hand] = read(text=stars())
    assert (hand.hand_id, hand.verdict, hand.problem) == ("1001", "verified", None)
    assert (hand.site, hand.currency, hand.hero) == ("pokerstars", "USD", "Ann")
    assert [(e.kind, e.player, e.amount, e.line) for e in hand.events] == [
        ("post", "Ann", 1, 5),
        ("post", "Bo", 2, 6),
        ("deal", "Ann", None, 8),
        ("raise", "Ann", 6, 9),
        ("fold", "Bo", None, 10),
        ("return", "Ann", 4, 11),
        ("award", "Ann", 4, 12),
    ]
    assert (hand.stacks, hand.nets) == ({"Ann": 200, "Bo": 200}, {"Ann": 2, "Bo": -2})
    assert "replayer" in hand._repr_html_()


def test_pots_and_nets_are_exact():
    [hand] = read(text=SIDE_POT)
    assert hand.pots == [
        (12, Decimal("0.6"), ("Ann", "Bob", "Cy"), ("Ann",)),
        (12, Decimal("0.6"), ("Bob", "Cy"), ("Bob",)),
    ]
    assert hand.nets == {"Ann": Decimal("7.4"), "Bob": Decimal("1.4"), "Cy": -10}
    assert {type(net) for net in hand.nets.values()} == {Decimal}


@pytest.mark.parametrize(
    ("wrong", "verdict"), [("Bo dances", "unreadable"), ("Bo: checks", "illegal")]
)
def test_a_bad_hand_comes_with_its_problem_and_no_result(wrong, verdict):
    bad, good = read(text=stars().replace("Bo: folds", wrong) + "\n" + GG)
    assert (bad.verdict, bad.problem.line, bad.nets, bad.pots) == (verdict, 10, {}, [])
    assert bad.events[-1].kind == "raise"
    assert good.verdict == "verified"


def test_files_are_opened_only_as_their_hands_are_asked_for(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(stars())
    hands = read(tmp_path, hero="Bo")
    assert next(hands).hero == "Bo"
    (tmp_path / "b").write_text(GG)
    assert [hand.site for hand in hands] == ["ggpoker"]


def test_summaries_are_counted_and_a_file_without_hands_is_warned_of(tmp_path):
    (tmp_path / "list.txt").write_text("eggs\n")
    (tmp_path / "summary.txt").write_text("PokerStars Tournament #5, No Limit Hold'em\n")
    hands = read(tmp_path)
    with pytest.warns(UserWarning, match="list.txt:1: no_hands"):
        assert list(hands) == []
    assert (hands.summaries, len(hands.problems)) == (1, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either"),
        ({"paths": ".", "text": GG}, "either"),
        ({"paths": GG}, "text="),
        ({"paths": "no/such/file"}, "no such file"),
        ({"text": GG, "tz": "Mars"}, "Mars"),
    ],
)
def test_a_wrong_call_is_refused_at_once(arguments, message):
    with pytest.raises(HandlabError, match=message):
        read(**arguments)


@pytest.mark.slow
def test_the_manuals_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(
        "".join(re.findall(r"(?s)```python\n(.*?)```", Path("docs/reading.md").read_text("utf-8")))
    )
    assert "verified" in capsys.readouterr().out


def test_a_hand_says_what_was_derived():
    text = "Hand: NLH 1/2\nPlayers: Ann 200, Bob 150\nBob folds\n"
    [hand] = read(text=text)
    assert sorted(hand.derived) == ["awards", "post"]
