from datetime import UTC, datetime

import pytest

from handlab.model.money import ONE, money
from tests.rooms.playing import nets, play, play_all


def start(brand="888poker", table="Table Elm 6 Max (Real Money)", stakes="$1/$2 Blinds No Limit"):
    return f"""#Game No : 1001
***** {brand} Hand History for Game 1001 *****
{stakes} Holdem - *** 09 03 2024 20:15:02
{table}
Seat 1 is the button
Total number of players : 3
Seat 1: Ann ( $1,200.50 )
Seat 2: Bo ( $200 )
Seat 4: Cy ( $200 )
"""


BLINDS = "Bo posts small blind [$1]\nCy posts big blind [$2]\n"
DEAL = "** Dealing down cards **\nDealt to Ann [ Js, Ac ]\n"
STEAL = "Ann raises [$4]\nBo folds\nCy folds\n** Summary **\nAnn did not show his hand\n"
REST = BLINDS + DEAL + STEAL + "Ann collected [ $5 ]\n"
STOLEN = {"Ann": 3, "Bo": -1, "Cy": -2}


@pytest.mark.parametrize("collected", [5, 7])
def test_the_award_may_or_may_not_hold_the_uncalled_bet(collected):
    outcome = play(start() + REST.replace("$5", f"${collected}"))
    assert nets(outcome) == STOLEN
    assert outcome.derived == ["uncalled bet", "rake"]
    assert outcome.hand.time == datetime(2024, 3, 9, 20, 15, 2, tzinfo=UTC)


def test_a_remainder_too_large_for_rake_is_a_mismatch_and_no_award_is_incomplete():
    play(start() + REST.replace("$5", "$4"), "mismatch")
    play(start() + BLINDS + DEAL + STEAL, "incomplete")


@pytest.mark.parametrize("stack", ["1.200,50 €", "1 200,50 €", "€ 1200.5"])
def test_local_numbers(stack):
    hand = play(start().replace("$1,200.50", stack) + REST).hand
    assert hand.seats[0].stack == money("1200.5")


def test_one_hands_cards_are_read_in_the_language_of_the_file():
    hands = [start() + REST.replace("Js, Ac", cards) for cards in ("7c, 7d", "2p, 3t")]
    first, _ = play_all("\n".join(hands))
    assert first.players[2].down == ["7h", "7d"]


def test_a_fixed_limit_header_gives_the_blinds():
    stakes = play(start(stakes="$1/$2 Blinds Fix Limit") + REST).hand.stakes
    assert (stakes.small_bet, stakes.big_bet) == (2 * ONE, 4 * ONE)


def test_the_header_halves_an_odd_big_blind():
    rest = BLINDS.replace("$1", "$0.10").replace("$2", "$0.25") + DEAL + STEAL
    outcome = play(start(stakes="$0.12/$0.25 Blinds No Limit") + rest + "Ann collected [ $0.60 ]")
    assert nets(outcome) == {"Ann": 0.35, "Bo": -0.1, "Cy": -0.25}


def test_a_dead_blind_is_dead_plus_live():
    text = start() + BLINDS + "Ann posts dead blind [$1 + $2]\n" + DEAL + STEAL
    assert nets(play(text + "Ann collected [ $6 ]")) == STOLEN


def test_a_fold_before_the_deal_is_sitting_out():
    text = start() + "Ann posts small blind [$1]\nBo folds\nCy posts big blind [$2]\n" + DEAL
    outcome = play(text + "Ann folds\n** Summary **\nCy collected [ $2 ]")
    assert [player.name for player in outcome.players] == ["Cy", "Ann"]
    assert "sitting out" in outcome.derived


def test_a_watched_hand_has_no_line_for_the_deal():
    text = start() + BLINDS + "Ann folds\nBo folds\n** Summary **\nCy collected [ $2 ]"
    assert nets(play(text)) == {"Bo": -1, "Cy": 1}


def test_a_lone_blind_that_is_collected_is_a_cancelled_hand():
    play(
        start() + "Bo posts small blind [$1]\nCy folds\n** Summary **\nBo collected [ $1 ]",
        "cancelled",
    )


def test_a_hand_that_is_called_mucked_can_win_the_side_pot():
    text = start().replace("Bo ( $200", "Bo ( $10") + BLINDS + DEAL + """Ann raises [$200]
Bo calls [$9]
Cy calls [$198]
** Dealing flop ** [ 2c, 7d, Th ]
** Dealing turn ** [ 8s ]
** Dealing river ** [ 3h ]
** Summary **
Bo shows [ Ks, Kd ]
Cy mucks [ Qs, Qd ]
Ann mucks [ Js, Ac ]
Bo collected [ $30 ]
Cy collected [ $376 ]
"""  # fmt: skip
    assert nets(play(text)) == {"Ann": -200, "Bo": 20, "Cy": 176}


def test_one_player_with_no_name_is_nobody():
    outcome = play((start() + REST).replace("Ann", ""))
    assert (nets(outcome)[""], outcome.players[2].seat.person) == (3, None)


def test_tournament_chips_carry_a_symbol_and_the_date_may_be_missing():
    table = "Tournament #77 4,50 € + 0,50 € - Table #1 9 Max (Real Money)"
    hand = play(start(table=table).replace(" 09 03 2024 20:15:02", "") + REST).hand
    event = hand.tournament
    assert (hand.currency, hand.time) == ("chips", None)
    assert (event.id, event.currency, event.buy_in, event.fee) == ("77", "EUR", 5 * ONE, ONE // 2)


def test_the_same_number_in_another_country_or_at_another_table_is_another_hand():
    starts = [start(), start("888poker.ca-on"), start(table="Table Oak (Real Money)")]
    assert len({play(each + REST).hand.id_scope for each in starts}) == 3
    assert play(start("888poker Snap Poker") + REST).hand.fast


SHOVE = start() + BLINDS + DEAL + "Ann raises [$200]\nBo folds\nCy calls [$198]\n"
FLOP_AND_TURN = "** Dealing flop ** [ 2c, 7d, Th ]\n** Dealing turn ** [ 8s ]\n"
BOARD = FLOP_AND_TURN + "** Dealing river ** [ 3h ]\n"
SHOWS = "** Summary **\nAnn shows [ Js, Ac ]\nCy shows [ Ks, Kd ]\n"


def test_newer_clients_call_a_lone_board_the_first_runout():
    text = SHOVE + "** First runout **\n" + BOARD + SHOWS + "First runout Cy collected [ $398 ]"
    assert nets(play(text)) == {"Ann": -200, "Bo": -1, "Cy": 198}


@pytest.mark.parametrize("repeated", ["", FLOP_AND_TURN])
def test_a_second_runout_may_repeat_the_streets_that_it_shares(repeated):
    second = f"** Second runout **\n{repeated}** Dealing river ** [ Ah ]\n"
    awards = "First runout Cy collected [ $199 ]\nSecond runout Ann collected [ $199 ]"
    outcome = play(SHOVE + "** First runout **\n" + BOARD + second + SHOWS + awards)
    assert nets(outcome) == {"Ann": -1, "Bo": -1, "Cy": -1}
    assert outcome.boards[1] == ["2c", "7d", "Th", "8s", "Ah"]


def test_portuguese_cards():
    assert play(start() + REST.replace("Js, Ac", "De, Ao")).players[2].down == ["Ts", "Ad"]


@pytest.mark.parametrize(
    ("awards", "verdict"),
    [
        ("Ann collected [ $199 ]\nCy collected [ $199 ]", "verified"),
        ("Ann collected [ $199 ]", "incomplete"),
        ("Ann collected [ $398 ]", "mismatch"),
        ("Ann collected [ $199 ]\nCy collected [ $99 ]", "mismatch"),
    ],
)
def test_a_hand_that_stops_between_two_awards_is_cut_off(awards, verdict):
    play(SHOVE + BOARD + SHOWS.replace("Ks, Kd", "Jd, Ad") + awards, verdict)


def test_a_small_side_pot_that_goes_unpaid_does_not_pass_for_rake():
    text = SHOVE.replace("Bo ( $200", "Bo ( $199").replace("Bo folds", "Bo calls [$198]")
    text += BOARD + SHOWS + "Bo shows [ As, Ad ]\nBo collected [ $594 ]\n"
    play(text, "incomplete")
    assert nets(play(text + "Cy collected [ $2 ]")) == {"Ann": -200, "Bo": 395, "Cy": -198}


def test_a_watched_hand_that_has_lost_its_big_blind_was_not_called_off():
    text = start() + "Bo posts small blind [$1]\nAnn raises [$4]\nBo folds\nCy folds\n"
    [outcome] = play_all(text + "** Summary **\nAnn collected [ $5 ]\n")
    assert outcome.verdict in ("illegal", "mismatch")
