import shlex

import pytest
from scipy import stats

import handlab
from handlab import HandlabError
from tests.analysis.hands import hand, lab_of

FOLDS, CALLS = "CO r6, BTN r18", "CO r6, BTN r18, CO c"


def three_bet_pots(folds, calls, hero="CO", **options):
    return [hand(script, hero, **options) for script in [FOLDS] * folds + [CALLS] * calls]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Mia folds to 36 of 40 3-bets, the cutoff in her other hands to 20 of 40, and Bo to 12 of 40."""
    folder = tmp_path_factory.mktemp("club")
    aces = hand(FOLDS, id=7, cards={"CO": "Ac Ad"})
    lab_of(folder, aces, *three_bet_pots(35, 4), *three_bet_pots(20, 20, "UTG"), owner="mia")
    return lab_of(folder, *three_bet_pots(12, 28), owner="bo")


def targets(tmp_path, text):
    (tmp_path / "targets.txt").write_text(text, encoding="utf-8")
    return tmp_path / "targets.txt"


def only(table):
    (row,) = table.to_dict("records")
    return row


def test_a_leak_against_the_pool_is_a_sentence_with_its_hands(club, cli):
    row = only(club.where(owner="mia").leaks("fold_to_three_bet"))
    assert row["finding"].startswith("mia folds to a 3-bet 90% of the time (36 of 40); for the pool it is 50% in the same spots. That is 40 points more")  # fmt: skip
    assert row["p_value"] == pytest.approx(stats.fisher_exact([[36, 4], [20, 20]]).pvalue)
    assert row["per_100_hands"] == pytest.approx(100 * 16 / 80)
    assert row["examples"][0] == "7"
    listed = cli(
        "hands", *shlex.split(row["flags"]), "--store", club.store.path, "--format", "json"
    )
    assert len(listed.json) == 36


def test_against_another_student_or_an_opponent(club):
    mia = club.where(owner="mia", since="2026")
    assert only(mia.leaks("fold_to_three_bet", against="bo"))["baseline"] == 30
    assert only(mia.leaks("fold_to_three_bet", against="Cora"))["baseline"] == 50
    assert club.leaks("fold_to_three_bet", against="bo")["owner"].tolist() == ["mia"]


def test_an_opponent_is_not_part_of_their_own_baseline(club):
    row = only(club.where(owner="mia", player="Cora").leaks("fold_to_three_bet"))
    assert (row["chances"], row["answer"]) == (40, "no baseline")


def test_playing_from_other_seats_is_no_leak(tmp_path):
    """Both always raise the button and never under the gun. Only their seats differ."""
    button, early = ("BTN r6", "BTN"), ("BTN r6", "UTG")
    lab_of(tmp_path, *(hand(*each) for each in [button] * 35 + [early] * 5), owner="mia")
    lab = lab_of(tmp_path, *(hand(*each) for each in [button] * 5 + [early] * 35), owner="bo")
    row = only(lab.where(owner="mia").leaks("pfr", against="bo"))
    assert (row["rate"], row["baseline"], row["p_value"]) == (87.5, 87.5, 1)


def test_another_depth_is_no_baseline(tmp_path):
    lab_of(tmp_path, *three_bet_pots(25, 0, stacks={"CO": 60}), owner="mia")
    lab = lab_of(tmp_path, *three_bet_pots(0, 25), owner="bo")
    table = lab.where(owner="mia").leaks("fold_to_three_bet", against="bo")
    assert only(table)["answer"] == "no baseline"
    assert "no hands of the same game" in table.attrs["notes"][-1]


def test_a_few_hands_are_too_few_however_they_went(tmp_path, cli):
    lab = lab_of(tmp_path, *three_bet_pots(8, 0), *three_bet_pots(0, 8, "UTG"))
    assert only(lab.leaks("fold_to_three_bet"))["answer"] == "too few hands"
    run = cli("leaks", "--store", lab.store.path)
    assert run.code == 0
    assert "too few hands" in run.out


def test_targets_are_tested_together_and_ranked_by_the_decisions_that_they_touch(club, tmp_path):
    file = targets(tmp_path, "[CO]\nfold_to_three_bet: 40-60%\nrfi: 20-30\n4-bet: <30\n[omaha]\nvpip: 1")  # fmt: skip
    table = club.where(owner="mia").leaks(targets=file)
    assert table["stat"].tolist() == ["rfi", "fold_to_three_bet", "four_bet"]
    assert table["answer"].tolist() == ["differs", "differs", "close"]
    p_values = [2 * 0.3**40, 2 * stats.binom.sf(35, 40, 0.6), 1]
    assert table["q_value"].tolist() == pytest.approx(stats.false_discovery_control(p_values))
    assert "the target is 40-60%. That is 30 points more" in table["finding"][1]
    assert "the target is 40-60%" in table._repr_html_()


def test_each_position_can_be_tested_on_its_own(club):
    table = club.where(owner="mia").leaks("vpip", by="position")
    assert sorted(table["spot"]) == ["CO", "UTG"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[BTN]\nrfi: 40-50\nthre_bet: 5", "3: no stat is called 'thre_bet'; did you mean 'three_bet'"),
        ("[BTN]\nrfi: 40-150", "2: a target is in percent"),
        ("[BTN]\nrfi: high", "2: a target takes a range such as"),
        ("[BTN]\nrfi: 40\nrfi: 50", "3: rfi has a target here already"),
        ("[deep]\nrfi: 40", "1: 'deep' is not a condition; write one such as"),
        ("rfi: 40", "1: put a heading in brackets"),
        ("[all]\naf: 3", "2: af counts several actions of one hand"),
    ],
)  # fmt: skip
def test_a_slip_in_a_targets_file_is_named_with_its_line(club, tmp_path, text, message):
    with pytest.raises(HandlabError, match=f"targets.txt:{message}"):
        club.leaks(targets=targets(tmp_path, text))


def test_a_baseline_that_would_mislead_is_refused(club):
    with pytest.raises(HandlabError, match="known only when shown"):
        club.where(cards="QQ+").leaks()
    with pytest.raises(HandlabError, match="pool cannot be its own baseline"):
        club.where(pool=True).leaks()
    with pytest.raises(HandlabError, match="bo cannot be their own baseline"):
        club.where(owner="bo").leaks(against="bo")


@pytest.mark.slow
def test_games_without_a_flop_or_a_button_can_be_compared(tmp_path, cli):
    for game in ("razz", "badugi", "holdem_bonus", "seven_twenty_seven"):
        assert cli("simulate", "--game", game, "--hands", 15, "-o", tmp_path / f"{game}.txt").code == 0  # fmt: skip
    table = handlab.load(tmp_path, jobs=1).leaks()
    assert {"razz", "badugi"} <= set(table["game"]) <= {"razz", "badugi", "seven_twenty_seven"}
    assert "cbet_flop" not in set(table["stat"])


def test_the_clearest_example_is_a_good_hand_folded_with_little_to_fear(tmp_path):
    kings = {"BTN": "Ks Jc"}
    hands = [
        hand("CO r6", "BTN", id=1, cards=kings),
        hand("HJ r6, CO r18", "BTN", id=2, cards=kings),
    ]
    hands += [hand("CO r6", "BTN", cards={"BTN": "9s 2c"}) for _ in range(25)]
    table = lab_of(tmp_path, *hands).leaks(targets=targets(tmp_path, "[BTN]\nvpip: 40+"))
    assert only(table)["examples"][:2] == ["1", "2"]


def test_hands_with_no_hero_are_no_part_of_the_pool(tmp_path):
    lab = lab_of(
        tmp_path, *three_bet_pots(1, 0), *three_bet_pots(1, 0, "UTG"), *three_bet_pots(0, 3, None)
    )
    row = only(lab.leaks("fold_to_three_bet"))
    assert (row["baseline"], row["baseline_chances"]) == (100, 1)


@pytest.fixture(scope="module")
def loose_table(tmp_path_factory):
    """Mia, the cutoff, never plays. Nor does Cora there, but for one raise in five; the rest limp."""
    limped = "UTG c, HJ c, BTN c, SB c"
    hands = [hand(limped, "CO") for _ in range(40)]
    hands += [hand("HJ c, CO r8, BTN c, SB c" if n % 5 == 0 else "HJ c, BTN c, SB c", "UTG") for n in range(40)]  # fmt: skip
    return lab_of(tmp_path_factory.mktemp("loose"), *hands)


@pytest.mark.slow
def test_being_tighter_than_a_loose_pool_never_leads(loose_table, cli):
    table = loose_table.leaks()
    found = table[table["answer"] == "differs"]
    assert {"vpip", "open_limp"} <= set(found["stat"]) and found["harmless"].all()
    assert table["answer"].iloc[0] != "differs"
    out = cli("leaks", "--store", loose_table.store.path).out
    assert out.startswith("No clear leak.") and "of the time" not in out


@pytest.mark.slow
def test_the_baseline_is_the_tight_aggressive_players_where_there_are_enough(loose_table, monkeypatch):  # fmt: skip
    monkeypatch.setattr("handlab.coaching.leaks.baselines.FEWEST_TIGHT_HANDS", 40)
    tight, whole = (only(loose_table.leaks("vpip", whole_pool=each)) for each in (False, True))
    # Only Cora is tight, and only the cutoff can be matched with her. Ugo always limps.
    assert (tight["against"], tight["baseline"]) == ("the pool's tight-aggressive players", 20)
    assert (whole["against"], whole["baseline"]) == ("the pool", 60)


def test_a_bluff_raise_over_a_tiny_bet_is_no_example_of_not_folding(tmp_path):
    river = "CO r6, BB c / / / CO"
    hands = [hand(f"{river} b10, BB c", "BB") for _ in range(20)]
    hands.append(hand(f"{river} b2, BB r30", "BB", id=1, cards={"BB": "4s 5h"}))
    table = lab_of(tmp_path, *hands).leaks(targets=targets(tmp_path, "[all]\nfold_to_bet_river: 50+"))  # fmt: skip
    assert len(examples := only(table)["examples"]) == 3 and "1" not in examples
