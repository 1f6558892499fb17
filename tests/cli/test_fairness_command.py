from datetime import datetime, timedelta
from random import Random

import pytest

from handlab.model.cards import DECK
from handlab.simulation.shuffles import riffle, uniform

WALK = """PokerStars Hand #{id}:  Hold'em No Limit ($0.01/$0.02 USD) - {time:%Y/%m/%d %H:%M:%S} ET
Table 'Kitchen' 6-max Seat #1 is the button
Seat 1: Ann ($2 in chips)
Seat 2: Bob ($2 in chips)
Ann: posts small blind $0.01
Bob: posts big blind $0.02
*** HOLE CARDS ***
Dealt to Ann [{cards}]
Ann: folds
Uncalled bet ($0.01) returned to Bob
Bob collected $0.02 from pot
*** SUMMARY ***
Total pot $0.02 | Rake $0
Seat 1: Ann (button) (small blind) folded before Flop
Seat 2: Bob (big blind) collected ($0.02)

"""


@pytest.fixture
def play(cli, tmp_path):
    def play(shuffle, hands):
        random, start = Random(1), datetime(2026, 1, 5, 20)
        texts = [
            WALK.format(
                id=1000 + number,
                time=start + timedelta(minutes=number),
                cards=" ".join(shuffle(DECK, random)[1:4:2]),
            )
            for number in range(hands)
        ]
        (tmp_path / "hands.txt").write_text("".join(texts), encoding="utf-8")
        assert cli("import", tmp_path / "hands.txt", "--jobs", 1).code == 0

    return play


def test_a_poorly_riffled_deck_is_called_unusual(cli, play):
    play(riffle(3), 300)
    run = cli("fairness")
    assert run.code == 0
    assert "Unusual: ranks" in run.out
    assert "Too few hands for: starting hands" in run.out


def test_a_fair_deck_is_not(cli, play):
    play(uniform, 300)
    assert "No sign of an unfair deal" in cli("fairness").out
    rows = {row["test"]: row for row in cli("fairness", "--format", "json").json}
    assert rows["pocket pairs"]["expected"] == pytest.approx(300 / 17)
    assert (rows["all-in luck"]["p_value"], rows["all-in luck"]["finding"]) == (None, "too few")


def test_an_empty_choice_says_which_filter_emptied_it(cli, play):
    play(uniform, 3)
    run = cli("fairness", "--since", "2027")
    assert run.out == "There are too few hands to say anything.\n"
    assert "No hand that counts is left after --since 2027" in run.err


@pytest.mark.parametrize("flags", ["--cards AA", "--reached flop", "--outcome lost", "--pool"])
def test_filters_that_would_bias_the_tests_are_refused(cli, play, flags):
    play(uniform, 3)
    run = cli("fairness", *flags.split())
    assert run.code == 2
    assert f"cannot be tested with {flags}" in run.err


def test_the_help_lists_only_the_filters_that_it_takes(cli):
    text = cli("fairness", "--help").out
    assert "--position" in text
    assert not any(flag in text for flag in ("--cards", "--outcome", "--pool"))
