"""Expected gains are those of the heads-up table at 10 big blinds, from exact equities."""

import pytest

import handlab
from handlab.coaching.pushfold import kept
from handlab.coaching.pushfold.fitting import fit
from handlab.coaching.pushfold.review import review
from tests.corpus import CORPUS, needs_corpus
from tests.pushfold.hands import SHOWDOWN, hand, heads_up
from tests.typed import read_one

SHOVE = "Ann raises to 1000; Bo folds"
FACING = "Ann 1000, Bo 1000"
HANDS = [
    heads_up(1, "Ah 2s", "Ann folds"),
    heads_up(2, "7h 2s", SHOVE),
    heads_up(3, "Ah As", SHOVE),
    hand(4, FACING, "Ah As", "Bo raises to 1000; Ann folds"),
    hand(5, FACING, "Qh 2s", f"Bo raises to 1000; Ann calls; {SHOWDOWN}; Ann shows Qh 2s; Bo shows As Ad"),
    heads_up(6, "Kh 2s", "Ann raises to 200; Bo folds"),
    heads_up(7, "Kh 2s", "Ann folds", stack=2000),
]  # fmt: skip


def test_mistakes_are_ranked_by_what_they_cost(lab_of, cli):
    lab_of(*HANDS)
    run = cli("pushfold", "--format", "json")
    columns = ("hand_id", "position", "effective_bb", "action", "best", "model", "lost_prize")
    assert [tuple(row[name] for name in columns) for row in run.json] == [
        ("4", "BB", 10, "fold", "all-in", "chips", None),
        ("5", "BB", 10, "all-in", "fold", "chips", None),
        ("1", "SB", 10, "fold", "all-in", "chips", None),
        ("2", "SB", 10, "all-in", "fold", "chips", None),
        ("3", "SB", 10, "all-in", "all-in", "chips", None),
    ]
    gains = [7.924, -1.247, 0.823, -0.492, 3.478]
    assert [row["gain_bb"] for row in run.json] == pytest.approx(gains, abs=0.005)
    assert [row["lost_bb"] for row in run.json] == pytest.approx(
        [*map(abs, gains[:4]), 0], abs=0.005
    )
    assert "Judged 5 of 6 first decisions" in run.err
    assert "Not judged: 1 with a small raise." in run.err
    assert "shoves too tight 1 (0.82 bb), shoves too loose 1 (0.49 bb)" in run.err
    assert "calls too tight 1 (7.92 bb), calls too loose 1 (1.25 bb)" in run.err
    assert "simpler game" in run.err


@pytest.mark.slow
def test_totals_filters_and_depth(lab_of, cli):
    lab = lab_of(*HANDS)
    small, big = lab.pushfold(by=["position", "depth"]).to_dict("records")
    assert (small["position"], small["depth"], small["decisions"], small["mistakes"]) == ("SB", "8-12", 3, 2)  # fmt: skip
    assert (big["calls_too_tight"], big["lost_bb"]) == (1, pytest.approx(9.17, abs=0.01))
    assert lab.where(facing="raise", action="fold").pushfold()["hand_id"].tolist() == ["4"]
    assert "7" in lab.pushfold(up_to=20)["hand_id"].tolist()
    shown = cli("pushfold", "--top", 1).out
    assert "The 1 costliest of 4" in shown
    assert max(map(len, shown.splitlines())) <= 80
    for words in (["--up-to", 5], ["--up-to", 5, "--by", "depth", "--format", "csv"]):
        run = cli("pushfold", *words)
        assert run.code == 0
        assert "Nothing to judge" in run.err
    assert "above 0" in cli("pushfold", "--up-to", 0).err
    assert "did you mean 'depth'" in cli("pushfold", "--by", "dept").err


def test_the_pool_is_judged_only_where_its_cards_were_seen(lab_of):
    judged = lab_of(*HANDS).where(pool=True).pushfold()
    assert judged[["hand_id", "player", "best"]].values.tolist() == [["5", "Bo", "all-in"]]
    assert "3 with cards that were not seen" in repr(judged)


@pytest.mark.slow
def test_a_coachs_students_are_told_apart(lab_of, cli):
    lab_of(HANDS[0], owner="ben")
    lab = lab_of(HANDS[1], owner="mia")
    assert lab.pushfold(by="owner")["shoves_too_tight"].tolist() == [1, 0]
    assert "2 owners together; choose one with --owner" in cli("pushfold").err


def test_a_loss_within_the_error_is_no_mistake(lab_of):
    # T3s is a push up to 7.7 big blinds.
    judged = lab_of(heads_up(1, "Th 3h", "Ann raises to 780; Bo folds", stack=780)).pushfold()
    assert 0 < judged["lost_bb"].item() < 0.02
    assert not judged["mistake"].item()
    assert "No mistake: 1 loss within the method's error." in judged.attrs["notes"]


@pytest.mark.slow
def test_a_hand_is_solved_with_its_own_stacks_and_posts(lab_of):
    play = "Cy raises to 390; Ann folds; Bo folds"
    found = lab_of(
        hand(1, "Ann 500, Bo 700, Cy 400", "Kh 9h", play, ", ante 10"),
        hand(2, "Ann 500, Bo 700, Cy 390", "Kh 9h", play, ", big-blind ante 100", blinds="40/100"),
    ).pushfold()
    gains = found.set_index("hand_id")["gain_bb"]
    games = {
        "1": ([4, 5, 7], {"ante": 0.1}),
        "2": ([3.9, 5, 7], {"bb_ante": 1, "small_blind": 0.4}),
    }
    for id, (stacks, posts) in games.items():
        (expected,) = handlab.nash(stacks, **posts, position="SB", facing="BTN")["gain"]
        assert gains[id] == pytest.approx(expected["K9s"], abs=0.002)


def fitted(players, play, terms=""):
    outcome = read_one(hand(1, players, "Kh 9h", play, terms))
    assert outcome.counted, outcome.fault
    step = next(i for i, each in enumerate(outcome.decisions) if each.player.name == "Ann")
    found = fit(outcome, step)
    return found if isinstance(found, str) else (found.turn.all_in, found.went_in)


ON = "Bo folds; Cy folds"
CHECKED = "Flop 2c 7d 9c; Bo checks; Cy bets 100; Bo folds"


@pytest.mark.parametrize(
    ("players", "play", "expected"),
    [
        ("Bo 900, Cy 900, Ann 900", f"Ann raises to 500; {ON}", ((), True)),
        ("Bo 900, Cy 900, Ann 900", f"Ann raises to 400; {ON}", "with a small raise"),
        ("Bo 600, Cy 700, Ann 9000", f"Ann raises to 400; {ON}", ((), True)),
        ("Bo 900, Cy 900, Ann 900", "Ann calls; Bo folds; Cy raises to 900; Ann folds", "with a limp"),
        ("Ann 900, Bo 900, Cy 900", "Cy raises to 800; Ann folds; Bo folds", ((0,), False)),
        ("Ann 900, Bo 900, Cy 900", "Cy raises to 200; Ann folds; Bo folds", "after a small raise"),
        ("Ann 900, Bo 900, Cy 900", f"Cy calls; Ann folds; Bo checks; {CHECKED}", "after a limp"),
        ("Ann 900, Bo 900, Cy 200", f"Cy raises to 200; Ann calls; Bo folds; {SHOWDOWN}; Ann shows Kh 9h; Cy mucks", "with a flat call"),
        ("Bo 900, Ann 900, Cy 200", f"Cy raises to 200; Bo folds; Ann calls; {SHOWDOWN}; Ann shows Kh 9h; Cy mucks", ((0,), True)),
        ("Bo 50, Ann 900, Cy 900", f"Cy raises to 900; Ann folds; {SHOWDOWN}; Bo shows As Ad; Cy mucks", ((0, 1), False)),
        ("Bo 900, Cy 900, Di 900, Ann 900", f"Di straddles; Ann folds; {ON}", "with a straddle or other unusual money in the pot"),
        ("Bo, Cy 900, Ann 900", "Ann folds; Bo folds", "with a stack that is not known"),
        ("Bo 900, Ann 900, Cy 900, Di 900", f"Cy raises to 900; Di calls; Bo calls; Ann folds; {SHOWDOWN}; Bo shows As Ad; Cy, Di muck", "with over 3 players all-in"),
    ],
)  # fmt: skip
def test_what_fits_the_game(players, play, expected):
    assert fitted(players, play) == expected


STARS = """\
PokerStars Hand #1: Tournament #77, $4+$0.50 USD Hold'em No Limit - Level I (10/20) - 2024/03/09 14:00:00 ET
Table '77 1' 3-max Seat #1 is the button
Seat 1: Ann (200 in chips){seat}
Seat 2: Bo (200 in chips)
Ann: posts small blind 10
Bo: posts big blind 20
*** HOLE CARDS ***
Dealt to Ann [Ks Kh]
{before}Ann: folds
{after}Uncalled bet (10) returned to Bo
Bo collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0
Seat 1: Ann (button) (small blind) folded before Flop
Seat 2: Bo (big blind) collected (20)
"""


@pytest.mark.parametrize(
    ("lines", "is_judged"),
    [
        ({"seat": " is sitting out"}, False),
        ({"before": "Ann has timed out\n"}, False),
        ({"before": "Bo has timed out\n"}, True),
        ({"after": "Ann is sitting out\n"}, True),
    ],
)
def test_a_fold_by_the_room_is_no_decision(lines, is_judged):
    outcome = read_one(STARS.format(**{"seat": "", "before": "", "after": ""} | lines))
    assert outcome.verdict == "verified"
    assert (fit(outcome, 0) == "while sitting out or out of time") != is_judged


def test_a_deep_all_in_is_marked(lab_of, cli):
    play = "Cy raises to 4000; Ann folds; Bo folds"
    lab_of(hand(1, "Ann 500, Bo 4000, Cy 4000", "Ah As", play))
    run = cli("pushfold")
    assert "A loss in brackets" in run.out
    assert "Trust least the 1 mistake against an all-in for over 25" in run.err


@pytest.mark.slow
def test_solutions_are_kept_and_a_damaged_file_costs_only_time(lab_of, monkeypatch):
    lab = lab_of(*HANDS)
    assert not review(lab.query, most_new=0).rulings
    first = lab.pushfold()
    lab.rebuild(jobs=1)
    with monkeypatch.context() as patch:
        patch.setattr(kept, "solve", None)
        assert handlab.open().pushfold().equals(first)
    assert lab.store.verify() == []
    (file,) = lab.store.path.glob("*/pushfold.*")
    file.write_bytes(b"not a database" * 100)
    assert lab.pushfold().equals(first)
    assert len(review(lab.query, most_new=0).rulings) == len(first)
    file.unlink()
    file.mkdir()
    assert lab.pushfold().equals(first)


@pytest.mark.slow
def test_many_tables_are_solved_by_workers_with_progress(lab_of):
    lab = lab_of(*(heads_up(n, "Ah 2s", "Ann folds", stack=500 + 50 * n) for n in range(21)))
    told = []
    judged = lab.pushfold(jobs=2, progress=lambda _, done: told.append(done))
    assert (len(told), told[-1]) == (21, 1)
    gains = judged.set_index("effective_bb")["gain_bb"]
    assert gains[[5.0, 10.0, 15.0]].tolist() == pytest.approx([0.946, 0.823, 0.540], abs=0.005)


@pytest.mark.slow
@needs_corpus
def test_real_tournaments_account_for_every_short_first_decision():
    lab = handlab.load(CORPUS / "pokerstars" / "tournaments-2018", jobs=1)
    actions = lab.decisions("effective_bb")
    first = actions[actions["betting_round"] == 0].drop_duplicates("hand_key")
    found = review(lab.query, jobs=1, most_new=10)
    assert len(found.rulings) >= 10
    assert len(found.rulings) + found.not_judged.total() == (first["effective_bb"] <= 15).sum()
