import pytest

import handlab
from tests.pushfold.hands import SHOWDOWN, bubble, hand, heads_up


def only(lab):
    (row,) = lab.pushfold().to_dict("records")
    return row


@pytest.mark.slow
def test_prizes_given_once_hold_for_the_format_and_outlive_a_rebuild(lab_of, cli):
    lab = lab_of(bubble(1, facts=", prize pool $30"))
    row = only(lab)
    assert (row["model"], row["best"]) == ("chips", "all-in")

    assert cli("payouts", "65%,35%", "--format", "json").json[0]["given"] == [65, 35]
    lab_of(bubble(2, id="B", facts=", prize pool $30")).rebuild(jobs=1)
    judged = lab.pushfold()
    (expected,) = handlab.nash([2, 18, 10], payouts=[19.5, 10.5], position="BB", facing="SB")[
        "gain"
    ]
    assert judged["model"].tolist() == ["icm", "icm"]
    # There are 30 big blinds and $30, so one is worth a dollar.
    assert judged["gain_bb"].tolist() == pytest.approx([expected["A9o"]] * 2, abs=0.002)
    assert judged["gain_bb"][0] < row["gain_bb"] - 1

    assert cli("payouts", "--delete").code == 0
    assert set(lab.pushfold()["model"]) == {"chips"}
    assert "no payouts were given" in cli("payouts", "--delete").err


@pytest.mark.slow
def test_a_loss_in_prizes_is_in_money_or_in_percent_of_an_unknown_pool(lab_of):
    lab = lab_of(heads_up(1, "Ah 2s", "Ann folds", event="Duel, buy-in $10, 2 entrants"))
    assert "Give prizes with `lab.payouts()`" in repr(lab.pushfold())
    # Heads-up, the gap between the prizes is spread evenly over the 20 big blinds.
    for given, currency, gap in (([70, 30], "percent", 40), ([12, 8], "USD", 4)):
        lab.payouts(given)
        row = only(lab)
        assert (row["model"], row["currency"]) == ("icm", currency)
        assert row["lost_prize"] == pytest.approx(0.823 * gap / 20, rel=0.01)
    assert only(lab.where(rate="USD=2EUR"))["lost_prize"] == pytest.approx(0.823 * 0.4, rel=0.01)
    for given, why in (([20], "the winner takes all"), ([10, 10], "wins the same")):
        lab.payouts(given)
        assert only(lab)["model"] == "chips"
        assert why in only(lab)["why_chips"]


def test_the_prizes_in_the_files_come_first(lab_of):
    event = "Duel, buy-in $10, prize pool $20, 4 entrants, prize part 5"
    ending = "Bo shows As Ad; Ann shows 7h 2s; Ann finishes 2nd, prize 6; Bo finishes 1st, prize 14"
    play = f"Ann raises to 1000; Bo calls; Flop Kd 9c 5h; Turn Jd; River 4s; {ending}"
    lab = lab_of(heads_up(1, "7h 2s", play, event=event))
    assert lab.payouts([20])["payouts"].item() == [14, 6]
    assert only(lab)["lost_prize"] == pytest.approx(0.492 * 8 / 20, rel=0.01)


def test_a_table_that_is_not_the_last_is_played_for_chips(lab_of):
    event = "Major, buy-in $10, 500 entrants, knockout"
    lab = lab_of(heads_up(1, "Ah 2s", "Ann folds", event=event))
    lab.payouts([50, 30, 20])
    assert "not known to hold everyone left" in only(lab)["why_chips"]
    assert "Bounties are not counted (1 decision in knockouts)" in repr(lab.pushfold())


def test_a_cash_hand_is_judged_in_chips(lab_of):
    play = f"Bo raises to 1000; Ann calls; {SHOWDOWN}; Ann shows Qh 2s; Bo shows As Ad"
    lab = lab_of(hand(1, "Ann 1000, Bo 1000", "Qh 2s", play, event=None))
    assert only(lab)["why_chips"] == "in cash games, with no rake counted"
    assert "hold no tournament of yours" in repr(lab.payouts())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("65,35", "there are 2 formats; choose with --tournament-name"),
        ("35,65 --tournament A", "from first place down"),
        ("40,30,20,10 --tournament A", "4 prizes are more than the 3 players of 'Trio'"),
        ("65,35 --delete", "either give payouts or delete them"),
        ("65,35 --buy-in 99", "hold no tournament"),
    ],
)
def test_impossible_payouts_are_refused(lab_of, cli, words, message):
    lab = lab_of(bubble(1), heads_up(2, "Ah 2s", "Ann folds"))
    assert message in cli("payouts", *words.split()).err
    assert lab.store.notes() == []
