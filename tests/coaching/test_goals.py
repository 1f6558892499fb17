import pytest

from handlab import HandlabError
from tests.analysis.hands import hand, lab_of

START = "2026-03-03"


def opens(raises, folds, later=False, seat="CO"):
    scripts = [f"{seat} r6"] * raises + [f"{seat} f"] * folds
    return [hand(script, seat, minute=24 * 60 * later) for script in scripts]


def only(table):
    (row,) = table.to_dict("records")
    return row


@pytest.mark.parametrize(
    ("raises", "folds", "answer"),
    [(18, 12, "met"), (2, 28, "not met"), (10, 20, "close"), (10, 0, "too few hands")],
)
def test_a_goal_is_judged_on_the_later_hands_only(tmp_path, raises, folds, answer):
    lab = lab_of(tmp_path, *opens(4, 36), *opens(raises, folds, later=True))
    row = only(lab.goal("rfi", 40, start=START))
    assert (row["target"], row["answer"]) == ("at least 40%", answer)
    assert (row["before"], row["before_n"], row["after_n"]) == (10, 40, raises + folds)
    assert row["change"] == pytest.approx(100 * raises / (raises + folds) - 10)
    assert row["after_low"] < row["after"] <= row["after_high"]


def test_it_says_how_many_more_chances_it_takes(tmp_path):
    lab = lab_of(tmp_path, *opens(10, 10), *opens(0, 25, seat="UTG"), *opens(3, 2, later=True))
    row = only(lab.where(position="CO").goal("rfi", "60-70", start=START))
    # (1.96 * 0.5 + 0.8416 * 0.49) squared, over 0.1 squared, is 194. Every other hand is a chance.
    assert (row["chances_needed"], row["hands_needed"]) == (189, 378)
    assert "189 more chances, or about 380 hands" in row["summary"]


def test_a_goal_keeps_its_spot_through_imports_and_rebuilds(tmp_path):
    lab = lab_of(tmp_path, *opens(1, 1))
    spot = lab.where(position="CO", effective_stack=(80, 120))
    spot.goal("rfi", "10-20", start=START)
    spot.goal("rfi", "20-30", start=START)
    lab_of(tmp_path, *opens(1, 2, later=True), *opens(4, 0, later=True, seat="BTN"))
    lab.rebuild(jobs=1)
    row = only(lab.goals())
    assert (row["target"], row["after_n"]) == ("20-30%", 3)
    assert "20-30%" in lab.goals()._repr_html_()


def test_the_commands_set_list_and_delete(tmp_path, cli, monkeypatch):
    lab_of(tmp_path, *opens(1, 1), owner="bo")
    monkeypatch.setenv("HANDLAB_STORE", str(lab_of(tmp_path, *opens(2, 0), owner="mia").store.path))
    assert "choose with --owner from bo, mia" in cli("goal", "rfi", "30").err
    assert "give its date as --start" in cli("goal", "rfi", "30", "--session", "last").err
    assert "at most 30%" in cli("goal", "rfi", "30", "--owner", "mia", "--position", "CO").out
    assert cli("goals", "--owner", "bo", "--format", "json").json == []
    assert "--owner mia --position CO" in cli("goal", "rfi", "--delete").err
    assert cli("goal", "rfi", "--delete", "--position", "CO").code == 0
    assert "no goals" in cli("goals").err


def test_one_number_needs_earlier_hands_to_give_it_a_direction(tmp_path):
    with pytest.raises(HandlabError, match=r"give 30\+ or 0-30"):
        lab_of(tmp_path, *opens(1, 1, later=True)).goal("rfi", 30, start=START)


def test_a_goal_whose_tag_is_gone_does_not_hide_the_others(tmp_path, cli):
    lab = lab_of(tmp_path, *opens(1, 1))
    lab.note(player="Bea", tag="fish")
    lab.where(player_tag="fish").goal("rfi", "30+")
    lab.goal("vpip", "30+")
    lab.note(player="Bea", delete=True)
    out = cli("goals", "--store", lab.store.path).out
    assert "cannot be judged: no player tag is called 'fish'" in out
    assert "Too few hands yet" in out


def test_a_target_of_nought_is_a_ceiling(tmp_path):
    assert only(lab_of(tmp_path, *opens(1, 1)).goal("open_limp", 0))["target"] == "0%"


def test_a_findings_filters_give_a_goal_for_its_spot(tmp_path):
    lab = lab_of(tmp_path, hand("CO r6", id=1), hand("CO f", id=2), hand("BTN r6", "BTN", id=3))
    finding = lab.where(position="CO", missed="rfi", until="2030")
    (goal,) = finding.goal("rfi", "20-30", start="2030").to_dict("records")
    assert (goal["spot"], goal["before"], goal["before_n"]) == ("--position CO", 50, 2)
    assert finding.goal("rfi", delete=True).empty
