"""Stats in games and deals other than plain hold'em."""

import pytest

import handlab
from handlab.analysis.stats.catalog import STATS
from handlab.display.layouts.stats import stats as stats_layout
from tests.analysis.hands import lab_of
from tests.rooms.profiles.ggpoker import PROFILE

STUD = """Hand: limit stud 2/4, ante 0.50, bring-in 1; Players: Ann 100, Bob 100, Cy 100; Hero: Ann
Ann has As Ad Kh; Bob has ?? ?? 9s; Cy has ?? ?? 2c; Cy brings in for 1; Ann completes; Bob calls; Cy folds
Fourth street; Ann gets 3d; Bob gets 4h; Ann bets; Bob folds"""
STRADDLE = """Hand: NLH 1/2; Players: Ann 200, Bob 200, Cy 200, Di 200; Button: Di; Hero: Cy
Cy straddles to 4; Di calls; Ann and Bob fold; Cy checks; Flop As Kd 2c; Cy bets 6; Di folds"""
BOMB = """Hand: NLH 1/2, bomb pot 10; Players: Ann 200, Bob 200, Cy 200; Button: Cy; Hero: Ann
Flop As Kd 2c; Ann bets 10; Bob and Cy fold"""
NO_STACKS = """Hand: NLH 1/2; Players: Ann, Bob, Cy; Button: Cy; Hero: Cy
Cy raises to 6; Ann and Bob fold"""
EARLY_FOLD = """Hand: NLH 1/2; Players: Ann 200, Bob 50, Cy 200, Di 200; Button: Di; Hero: Cy
Di folds out of turn; Ann folds out of turn; Cy raises to 6; Bob folds"""
QUARTERED = """Hand: pot-limit omaha hi-lo 1/2; Players: Ann 200, Bob 200; Button: Ann; Hero: Ann
Ann calls; Bob checks; Flop 4h 5s 8d; Bob checks; Ann checks; Turn Kc; Bob checks; Ann checks
River Kd; Bob checks; Ann checks; Bob shows Ac 2d Ks Kh; Ann shows Ad 2c Qs Jh"""
ANTES_ONLY = """Hand: no-limit five-card draw, ante 1; Players: Ann 100, Bob 100; Button: Bob; Hero: Ann
Ann bets 2; Bob folds"""
HOUSE = """Hand: hold'em bonus, ante 5; Players: Ann 100, House 1000; Button: House; Hero: Ann
Ann folds"""


@pytest.fixture
def typed(tmp_path):
    return lambda text: lab_of(tmp_path, text.replace("; ", "\n") + "\n")


def chances(lab):
    """The percentage of each stat that has a chance."""
    row = lab.stats().iloc[0]
    return {id: row[id] for id in STATS if row[f"{id}_n"]}


def test_a_row_of_starting_hands_leads_to_no_omaha_hand(typed):
    typed(QUARTERED)
    lab = typed(NO_STACKS.replace("Cy raises", "Cy has Ad Qs; Cy raises"))
    frame = lab.stats("vpip", by="cards", intervals=True, totals=True)
    (table,) = stats_layout(frame, ["cards"], named=True)
    row = next(row for row in table.rows if row.cells[0].text == "AQo")
    assert len(lab.where(cards="AQo").hands) == 2
    assert lab.where(**row.filters).hands.game.tolist() == ["holdem"]


def test_in_stud_the_first_round_stands_for_preflop(typed, cli):
    lab = typed(STUD)
    assert chances(lab) == {"vpip": 100, "pfr": 100, "rfi": 100, "open_limp": 0, "afq": 100, "wtsd": 0, "wwsf": 100}  # fmt: skip
    # She wins two antes, the bring-in and a small bet, which stands for the big blind.
    assert lab.stats().bb100.tolist() == [200]
    assert lab.results("cards", "starting_cards").iloc[0].tolist()[-2:] == ["As Ad Kh 3d", "As Ad Kh"]  # fmt: skip
    assert len(lab.where(reached="fourth street", line="fourth street:bet", cards="AA").hands) == 1
    assert lab.where(reached="flop").hands.empty
    shown = cli("stats", "--all", "--store", lab.store.path).out
    assert "VPIP" in shown
    assert "Steal" not in shown
    assert "flop" not in shown


def test_a_straddle_is_a_blind_and_its_check_is_not_voluntary(typed):
    found = chances(typed(STRADDLE))
    assert (found["vpip"], found["isolate"]) == (0, 0)
    assert not {"over_limp", "cbet_flop", "donk_flop"} & set(found)


def test_a_bomb_pot_is_left_out_of_preflop_stats(typed):
    lab = typed(BOMB)
    assert chances(lab) == {"afq": 100, "wtsd": 0, "wwsf": 100}
    assert lab.results("pot_type", "betting_line").iloc[0].tolist()[-2:] == ["bomb", "/b"]


def test_stacks_that_are_not_known_are_missing(typed):
    lab = typed(NO_STACKS)
    assert lab.seats[["stack", "effective_stack"]].isna().all(axis=None)
    assert lab.actions[["stack", "effective_stack"]].isna().all(axis=None)
    assert chances(lab)["steal"] == 100


def test_a_player_who_folds_out_of_turn_is_no_longer_in_the_way(typed):
    [steal] = typed(EARLY_FOLD).decisions().to_dict("records")
    assert (steal["effective_stack"], steal["in_position"], steal["response"]) == (50, True, "fold")


def test_quartered(typed):
    lab = typed(QUARTERED)
    assert len(lab.where(outcome=["quartered", "split pot", "lost"]).hands) == 1
    assert lab.where(player="Bob", outcome="scoop,quartered").hands.empty
    assert chances(lab)["wsd"] == 100


def test_with_neither_blind_nor_small_bet_there_is_no_win_rate(typed):
    table = typed(ANTES_ONLY).stats("pfr")
    assert (table.net[0], table.pfr[0], table.bb100.isna()[0]) == (1, 100, True)
    assert "Win rates leave out 1 hand with no big blind." in table.attrs["notes"]


def test_against_the_house_only_money_counts(typed):
    lab = typed(HOUSE)
    assert (lab.stats().net[0], chances(lab)) == (-5, {})


def test_anonymous_seats_are_never_one_player(tmp_path):
    names = {"<A>": "Hero", "<B>": "1a2b3c4d", "<C>": "5e6f7a8b", "<ID>": "1", "<CHAT>\n": ""}
    text = PROFILE.hand
    for mark, name in names.items():
        text = text.replace(mark, name)
    lab = lab_of(tmp_path, text)
    assert lab.seats.player_key.isna().tolist() == (~lab.seats.is_hero).tolist()
    assert lab.players()[["player", "hands"]].to_numpy().tolist() == [["(anonymous pool)", 2]]
    with pytest.raises(handlab.HandlabError, match="anonymous"):
        lab.where(player="1a2b3c4d")


BUST = """Hand: limit five_half_21_half 2/4, ante 1; Players: Ann 9, Bob 9, Cy 1; Hero: Bob
Ann has Tc Td; Bob has 9c 9d; Cy has 5c Kc; Ann bets; Bob calls; Round; Ann takes 8c; Bob takes 8d"""
ALL_IN_DRAW = """Hand: no-limit 2-7 single draw 1/2; Players: Ann 20, Bob 20; Ann has 7c 5d 4h 2s Kc
Bob is all-in; Ann calls; Draw; Ann discards Kc and gets 8d; Bob stands pat
Ann shows; Bob shows 9c 6d 4s 3h 2c"""


def test_an_all_in_before_a_draw_has_no_ev_and_the_note_says_why(typed):
    table = typed(ALL_IN_DRAW).stats("vpip")
    assert table.net[0] == 20
    assert table.ev_net.isna().all()
    assert "whose luck cannot be measured (1 here)" in table.attrs["notes"][-1]


def test_a_side_pot_kept_after_busting_is_won_without_a_showdown(typed):
    # Bob puts in 3, and is the last one left in the side pot of 4.
    row = typed(BUST).stats("wtsd", "wsd", "wwsf", intervals=True).iloc[0]
    assert (row.net, row.showdown_net, row.non_showdown_net, row.ev_net) == (1, 0, 1, 1)
    assert (row.wtsd, row.wsd_n, row.wwsf) == (0, 0, 100)
