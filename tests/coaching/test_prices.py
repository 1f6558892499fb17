"""Plays that lose against folding. Figures are in big blinds of $2."""

import shlex
from dataclasses import replace
from random import Random

import pytest

import handlab
from benchmarks.prices import at_break_even, false_findings, plays_in
from handlab.analysis.evidence import FALSE_DISCOVERY_RATE
from handlab.analysis.records import records
from handlab.formats.notation.writer import write
from handlab.simulation.session import simulate
from handlab.simulation.styles import REGULAR
from tests.analysis.hands import hand, lab_of
from tests.corpus import CORPUS, needs_corpus

pytestmark = pytest.mark.slow

HANDS, PAYS_OFF, IS_GOOD = 400, 0.3, 0.1
# Mia's fives call $20 into $13. They beat only the bluff, and then win the $33 that is there.
CALL, BLUFF = "CO r6, BB c / / / CO b20, BB c", {"CO": "Ac Kd"}
TRUE_COST = -100 * PAYS_OFF * (IS_GOOD * 16.5 - (1 - IS_GOOD) * 10)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """In her other hands she wins the same pot by betting, so the call before the flop pays."""
    random = Random(1)

    def dealt():
        if random.random() >= PAYS_OFF:
            return hand("CO r6, BB c / BB b8", "BB")
        return hand(CALL, "BB", cards=BLUFF if random.random() < IS_GOOD else {})

    return lab_of(tmp_path_factory.mktemp("prices"), *(dealt() for _ in range(HANDS)))


def test_a_planted_losing_call_is_first_with_its_true_cost_inside_the_interval(lab):
    first, *others = records(lab.leaks())
    assert (first["answer"], first["stat"]) == ("loses", "river_call")
    assert 0 < first["cost_bb100_low"] < TRUE_COST < first["cost_bb100_high"] < 2 * TRUE_COST
    assert "loses" not in {row["answer"] for row in others}


def test_the_cost_is_that_of_the_hands_that_a_finding_lists(lab, cli):
    first = records(lab.leaks())[0]
    store = ("--store", lab.store.path)
    listed = cli("hands", *shlex.split(first["flags"]), *store, "--format", "json").json
    profits = {row["hand_id"]: 16.5 if row["net"] > 0 else -10 for row in listed}
    assert first["hits"] == len(profits)
    assert first["cost_bb100"] == pytest.approx(-100 * sum(profits.values()) / HANDS)
    assert [profits[id] for id in first["examples"]] == [-10] * 3
    assert cli("leaks", *store).out.startswith(f"1. The hero loses {first['cost_bb100']:.1f} bb/100")  # fmt: skip


def test_hands_chosen_by_how_they_ended_are_not_priced(lab):
    table = lab.where(outcome="lost").leaks()
    assert "loses" not in set(table["answer"])
    assert "No play was priced" in " ".join(table.attrs["notes"])


def test_a_simulated_student_who_calls_every_raise_and_gives_up_is_told_so_first(tmp_path):
    style = replace(REGULAR, three_bet=0, cold_call=1, fold_to_bet=1, aggression=0, bluff=0)
    text = "\n".join(map(write, simulate(hands=1500, seed=1, style=style)))
    (tmp_path / "hands.txt").write_text(text, encoding="utf-8")
    first = records(handlab.load(tmp_path, jobs=1).leaks())[0]
    assert (first["answer"], first["stat"]) == ("loses", "preflop_call")


@needs_corpus
def test_real_profits_shifted_to_a_mean_of_0_are_priced_no_more_often_than_stated():
    lab = handlab.load(CORPUS / "pokerstars" / "zoom-2021", jobs=1)
    plays = plays_in(lab)
    even = at_break_even(plays)
    assert false_findings(even, 5, 5 * lab.coverage().hands, 100) <= FALSE_DISCOVERY_RATE
    # The same draws do show plays that lose a big blind each time.
    lower = even["total"] - 1
    losing = even.assign(total=lower, squares=lower**2, cubes=lower**3)
    assert false_findings(losing, 5, 5 * lab.coverage().hands, 5) == 1
