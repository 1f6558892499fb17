"""Sessions, players, rake, swings and the glossary, and the commands that print them."""

import csv
import io

import pandas as pd
import pytest

from handlab.analysis.glossary import explain
from handlab.analysis.stats.catalog import STATS
from tests.analysis.hands import hand, lab_of

STEALS, FOLDS_BLIND, LOSES = ("CO r6", "CO"), ("CO r6", "BB"), ("CO r10, BTN c", "CO")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """In big blinds, the graph runs 1.5, 3, -2, -3, -1.5 and then, after a break, 0, 1.5, 3, 2."""
    plays = [STEALS, STEALS, LOSES, FOLDS_BLIND, STEALS, STEALS, STEALS, STEALS, FOLDS_BLIND]
    minutes = [0, 5, 10, 30, 60, 91, 92, 93, 94]
    texts = [hand(*play, id=n, minute=at) for n, (play, at) in enumerate(zip(plays, minutes, strict=True), 1)]  # fmt: skip
    texts[1] = texts[1].replace("Kitchen", "Porch")
    return lab_of(tmp_path_factory.mktemp("views"), *texts)


@pytest.fixture
def run(lab, cli):
    return lambda *args: cli(*args, "--store", lab.store.path)


def test_sessions_run_across_tables_and_end_at_a_gap(lab):
    names = ["session", "minutes", "tables", "hands", "hands_per_hour", "net", "net_per_hour"]
    assert lab.sessions()[names].to_numpy().tolist() == [[1, 60, 2, 5, 5, -3, -3], [2, 3, 1, 4, 80, 7, 140]]  # fmt: skip


def test_a_session_keeps_its_number_under_any_filter(lab):
    assert lab.where(since="2026-03-02 21:30").sessions().session.tolist() == [2]
    assert lab.where(position="BB").sessions().session.tolist() == [1, 2]


def test_downswings(lab):
    falls = lab.downswings()
    assert falls[["depth_bb", "net", "hands"]].to_numpy().tolist() == [[6, -12, 2], [1, -2, 1]]
    assert falls.hands_to_recover.tolist() == [4, pd.NA]
    assert (falls.start[0].minute, falls.bottom[0].minute) == (10, 30)


def test_what_the_sample_says(lab):
    from scipy import stats

    results = [1.5] * 6 + [-5, -1, -1]
    row = lab.swings().iloc[0]
    assert (row.worst_downswing_bb, row.current_downswing_bb, row.longest_break_even) == (6, 1, 7)
    assert row.sd100 == pytest.approx(10 * stats.tstd(results))
    assert row.p_value == pytest.approx(stats.norm.sf(2 / 9, 0, stats.sem(results)))
    assert row.bb100_low == pytest.approx(lab.stats().bb100_low[0])
    assert 1.96 * row.sd100 / (row.hands_needed / 100) ** 0.5 == pytest.approx(2, rel=1e-3)


def test_rake_is_shared_three_ways(tmp_path):
    lab = lab_of(tmp_path, hand("CO r10, SB c", rake=2.2))
    names = ["weighted", "dealt", "taken", "rake_bb100", "net"]
    assert lab.rake()[names].iloc[0].tolist() == pytest.approx([1, 2.2 / 6, 2.2, 50, 9.8])
    assert lab.where(player="Bea").rake()[names].iloc[0].tolist() == pytest.approx([0.2, 2.2 / 6, 0, 10, -2])  # fmt: skip


def test_player_types(tmp_path):
    # In ten hands Ugo raises one, Hal two, Cora four and Bo all but one; Sam calls five.
    scripts = ["UTG r6, BTN r18", *["HJ r6, BTN r18"] * 2, *["CO r6, BTN r18, SB c"] * 4, "BTN r6, SB c", "BTN r6", ""]  # fmt: skip
    lab = lab_of(tmp_path, *(hand(script, "BB") for script in scripts * 3))
    assert lab.players().set_index("player").type.to_dict() == {
        "Ugo": "rock",
        "Hal": "tight-aggressive",
        "Cora": "loose-aggressive",
        "Bo": "maniac",
        "Sam": "calling station",
    }
    assert lab.where(pot_type="3-bet").players().type.isna().all()
    assert lab.players(min_hands=31).empty


def test_stats_as_json_are_unrounded_rows_with_every_stat(run):
    [row] = run("stats", "--format", "json").json
    assert {"hands", "net", "bb100", "ev_bb100", *STATS, *(f"{id}_n" for id in STATS)} <= set(row)
    assert (row["hands"], row["net"], row["vpip"], row["vpip_n"]) == (9, 4, 700 / 9, 9)
    assert (row["four_bet"], row["four_bet_n"]) == (None, 0)
    rows = run("stats", "--by", "position", "--player", "Bo", "--format", "json").json
    assert [(row["position"], row["hands"]) for row in rows] == [("BTN", 9)]


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("stats", "+$4.00"),
        ("stats --all", "fold_to_cbet_river"),
        ("stats --by position", "(100.0)"),
        ("stats rfi 3bet --by position,session", "Chances"),
        ("hands --sort lost --top 1", "r/x/x/x"),
        ("sessions", "1:00"),
        ("players", "Ugo"),
        ("rake --by stakes", "$1/$2"),
        ("swings", "too few"),
        ("downswings", "not yet"),
    ],
)
@pytest.mark.slow
def test_tables_fit_a_terminal_and_say_what_they_leave_out(run, command, text):
    shown = run(*command.split())
    assert shown.code == 0
    assert text in shown.out
    assert max(map(len, shown.out.splitlines())) <= 80
    assert "9 hands counted; none left out." in shown.err
    nothing = run(*command.split(), "--game", "razz")
    assert (nothing.code, nothing.out) == (0, "")
    assert "--game razz" in nothing.err
    assert run(*command.split(), "--game", "razz", "--format", "json").json == []


def test_hands_lists_the_latest_or_the_largest(run):
    def listed(*flags):
        return [row["hand_id"] for row in run("hands", *flags, "--format", "json").json]

    assert listed() == list("123456789")
    assert listed("--top", 2) == ["8", "9"]
    assert listed("--sort", "lost", "--top", 2) == ["3", "4"]


def test_a_hand_with_no_time_is_not_the_latest(tmp_path, cli):
    play = "Players: Ann, Bob\nAnn has AsKd\nBob folds\n"
    lab = lab_of(tmp_path, f"Hand 1: NLH 1/2\nDate: 2026-03-06\n{play}", f"Hand 2: NLH 1/2\n{play}")
    [latest] = cli("hands", "--store", lab.store.path, "--top", 1, "--format", "json").json
    assert latest["hand_id"] == "1"


def test_a_name_stays_text_in_a_spreadsheet(tmp_path, cli):
    lab = lab_of(tmp_path, hand("CO r6").replace("Ugo", "=1+1"))
    rows = csv.DictReader(io.StringIO(cli("players", "--store", lab.store.path, "--format", "csv").out))  # fmt: skip
    assert "'=1+1" in [row["player"] for row in rows]


def test_a_command_that_cannot_run_says_why_in_one_line(run, cli):
    for failed, why in (
        (run("stats", "--by", "postion"), "did you mean 'position'"),
        (run("stats", "vpp"), "did you mean 'vpip'"),
        (cli("stats"), "there is no store"),
        (cli("explain", "gutshoot"), "did you mean 'gutshot'"),
    ):
        assert (failed.code, failed.out, failed.err.count("\n")) == (2, "", 1)
        assert why in failed.err


PLAYERS_WORDS = """set, trips, top pair, overpair, overcards, aces up, kicker, nuts, wheel, Broadway,
flush draw, open-ended draw, gutshot, backdoor, outs, suited, premium hand, playing the board, limp,
flat call, re-raise, check-raise, cap, all-in, stand pat, muck, under the gun, bad beat, drawing dead,
double through, scoop, quartered, split pot, side pot, bubble, rock, calling station, loose,
short stack, heads-up, short-handed, buy-in, re-buy, add-on, freeroll, freeze-out, satellite,
final table, 3-bet, W$SD, bb/100"""


def test_every_stat_and_players_word_is_explained(cli):
    for word in [*STATS, *PLAYERS_WORDS.split(",")]:
        assert all(len(entry.meaning) > 15 for entry in explain(word))
    assert "--outcome bad-beat" in cli("explain", "bad", "beat").out
    assert "Fold to squeeze" in cli("explain", "stats").out
    assert "freeroll" in cli("explain").out
