import pytest

import handlab
from handlab.games.ranges import CLASSES


@pytest.mark.parametrize(
    ("stack", "percents", "pushes", "calls"),
    [
        (5, [71.5, 62.1], [2.994, 0.946, -0.395], [4.499, 0.163]),
        (10, [58.3, 37.4], [3.478, 0.823, -0.492], [7.924, -1.247]),
        (15, [45.7, 28.5], [3.719, 0.540, -0.692], [11.350, -2.970]),
    ],
)
def test_heads_up_as_worked_out_from_exact_equities(stack, percents, pushes, calls):
    found = handlab.nash([stack, stack])
    small, big = found["gain"]
    assert found["percent"].tolist() == pytest.approx(percents, abs=0.5)
    assert [small[each] for each in ("AA", "A2o", "72o")] == pytest.approx(pushes, abs=0.01)
    assert [big[each] for each in ("AA", "Q2o")] == pytest.approx(calls, abs=0.01)


@pytest.mark.parametrize(
    ("hand", "row", "goes_in", "folds"),
    [("T3s", 0, 7.7, 7.8), ("Q2o", 1, 5.6, 5.7), ("63s", 0, 7.1, 7.2), ("63s", 0, 5.1, 5.0), ("63s", 0, 2.3, 2.5)],
)  # fmt: skip
def test_the_thresholds_of_holdemresources_chart(hand, row, goes_in, folds):
    at, beyond = (handlab.nash([stack] * 2)["gain"][row][hand] for stack in (goes_in, folds))
    assert -0.002 < at < 0.02
    assert beyond < -0.002


def test_the_rows_as_json(cli):
    rows = cli("nash", 4, 3, 5, "--ante", 0.1, "--format", "json").json
    assert [(row["position"], row["all_in"]) for row in rows] == [
        ("BTN", []), ("SB", []), ("SB", ["BTN"]), ("BB", ["SB"]), ("BB", ["BTN"]), ("BB", ["BTN", "SB"]),
    ]  # fmt: skip
    for row in rows:
        assert list(row["gain"]) == list(CLASSES)
        held = handlab.hand_range(row["range"])
        assert 100 * sum(held.values()) / 1326 == pytest.approx(row["percent"], abs=0.001)
        assert all(row["gain"][name] > -0.02 for name in held.by_class())


def test_prizes_that_are_even_with_chips_only_change_the_unit():
    chips, prizes = handlab.nash([4, 3, 5]), handlab.nash([4, 3, 5], payouts=[120])
    for plain, paid in zip(chips["gain"], prizes["gain"], strict=True):
        assert paid["A5o"] == pytest.approx(10 * plain["A5o"], abs=0.1)


def test_the_bubble_makes_the_middle_stack_call_less():
    chips, bubble = (
        handlab.nash([2, 18, 10], payouts=payouts, position="BB", facing="sb")["percent"].item()
        for payouts in (None, [65, 35])
    )
    assert bubble < 0.7 * chips


def test_a_big_blind_who_is_all_in_has_no_row():
    found = handlab.nash([10, 10, 1], bb_ante=1)
    assert found["position"].tolist() == ["BTN", "SB", "SB"]
    assert "All-in by posting: BB." in found.attrs["notes"]


@pytest.mark.slow
def test_nine_players_have_a_row_for_each_set_of_up_to_two_all_ins():
    found = handlab.nash([8] * 9, bb_ante=1)
    assert len(found) == 8 + 36 + 84
    first_in = found[found["all_in"].map(len) == 0]
    assert " ".join(first_in["position"]) == "UTG UTG+1 UTG+2 LJ HJ CO BTN SB"
    assert first_in["percent"].is_monotonic_increasing


def test_one_row_shows_every_gain_in_the_terminal(cli):
    run = cli("nash", "10bb", "10BB", "--position", "BB")
    lines = run.out.splitlines()
    assert lines[-13].split()[:2] == ["A", "792"]
    assert max(map(len, lines)) <= 80


def test_ranges_draw_themselves_shaded_by_gain():
    html = handlab.nash([10, 10])._repr_html_()
    assert html.count('<table class="grid results"') == 2
    assert '<td class="shade-8"><b>AA</b><br>+3.48</td>' in html
    assert 'loss shade-4"><b>72o</b><br>−0.49' in html


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("10", "from 2 to 9 stacks, not 1"),
        ("5 " * 10, "from 2 to 9 stacks, not 10"),
        ("10 0", "a stack is given in big blinds"),
        ("5000 3000", "a stack is given in big blinds"),
        ("10 ten", "not a list of numbers"),
        ("10 -5", "-5"),
        ("10 10 --ante -1", "the ante is given in big blinds"),
        ("10 10 --bb-ante nan", "the big-blind ante"),
        ("10 10 10 --payouts 35,65", "from first place down"),
        ("10 10 --payouts 0", "above zero"),
        ("10 10 --payouts 50,50", "nothing is at stake"),
        ("0.5 1", "nobody has a decision"),
        ("9 9 0.3 0.6", "all-in by their posts"),
        ("10 10 --position CO", "no position is called 'CO'"),
        ("10 10 --position SB --facing BB", "the order of play is SB, BB"),
    ],
)
def test_what_is_impossible_is_refused_with_its_cause(cli, words, message):
    run = cli("nash", *words.split())
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("stacks", [10, "10 10", [10, None], [10, float("nan")]])
def test_stacks_must_be_a_list_of_numbers(stacks):
    with pytest.raises(handlab.HandlabError, match="a list of numbers"):
        handlab.nash(stacks)
