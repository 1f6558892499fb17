"""The manual and the samples tell the truth."""

import re
from pathlib import Path

import pytest

from handlab.files import sources
from handlab.formats.notation import house, terms
from handlab.formats.registry import read
from handlab.games.catalog import GAMES
from handlab.model.money import ONE
from handlab.rules.replay import replay
from tests.typed import play, read_one

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "notation.md").read_text("utf-8")
EXAMPLES = re.findall(r"```hand\n(.*?)```", MANUAL, re.DOTALL)


def first_column(heading):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [
        each
        for cell in re.findall(r"(?m)^\| (`.*?) \|", section)
        for each in re.findall(r"`(.*?)`", cell)
    ]


@pytest.mark.parametrize("text", EXAMPLES, ids=lambda text: text.partition("\n")[0])
def test_an_example_has_the_result_in_its_last_comment(text):
    outcome = read_one(text)
    assert outcome.counted, outcome.fault
    stated = {
        name: float(net) for name, net in re.findall(r"(\w+) ([+-][\d.]+)", text.splitlines()[-1])
    }
    assert stated
    assert {each.name: each.net / ONE for each in outcome.players if each.name in stated} == stated


def test_the_mistakes_are_reported_as_shown():
    for old, new in (("Dee raises to 20", "Dee rases to 20"), ("Cy calls\nFlop", "#\nFlop")):
        assert f"friday.txt:{read_one(EXAMPLES[0].replace(old, new)).fault}\n" in MANUAL


@pytest.mark.parametrize("heading", ["Facts", "Forced bets", "Betting", "Cards", "The result"])
def test_every_line_in_a_table_is_understood(heading):
    lines = first_column(heading)
    assert lines
    for line in lines:
        players = (
            ""
            if line.startswith(("Players", "Seat"))
            else "Players: Ann 99, Bob 99, Cy 99, Dee 99; "
        )
        fault = play(f"Hand: NLH 1/2, ante 1, bring-in 1; {players}{line}").hand.fault
        assert fault is None or "does not come next" in fault.message, line


def test_every_term_and_house_rule_is_in_the_manual():
    for heading, phrases in (("The first line", terms.PHRASES), ("House rules", house.PHRASES)):
        assert {re.sub(r"\d+", "_", each) for each in first_column(heading)} == set(phrases)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_sample(game):
    outcomes = [
        replay(read(source))
        for source in sources(ROOT / "sample_histories" / "games" / f"{game}.txt")
    ]
    assert {(each.hand.game, each.verdict) for each in outcomes} == {(game, "verified")}
