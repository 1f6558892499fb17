from datetime import UTC, datetime

import pytest

from handlab.files import sources_in
from handlab.formats.registry import read
from handlab.model.money import ONE
from handlab.rules.replay import replay
from tests.rooms.playing import nets, play, play_all

CASH = "PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2024/07/09 20:15:02 CET [2024/07/09 14:15:02 ET]"
TOURNAMENT = "PokerStars Hand #1: Tournament #7, $4+$5+$1 USD Hold'em No Limit - Level II (15/30) - 2024/03/09 4:15:02 ET"

WALK = """
Table 'Kitchen' 6-max Seat #1 is the button
Seat 1: Ann ($200 in chips)
Seat 2: Bo ($200 in chips)
Ann: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [7s 2d]
Ann: folds
Uncalled bet ($1) returned to Bo
Bo collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0
Seat 1: Ann (button) (small blind) folded before Flop
Seat 2: Bo (big blind) collected ($2)
"""

ALL_IN = f"""{CASH}
Table 'Kitchen' 6-max Seat #1 is the button
Seat 1: Ann ($50 in chips)
Seat 2: Bo ($200 in chips)
Ann: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [As Ad]
Ann: raises $48 to $50 and is all-in
Bo: calls $48
*** FLOP *** [2c 7d Th]
"""


def test_the_header_gives_eastern_time_in_utc_the_stakes_and_the_hero():
    hand = play(CASH + WALK).hand
    assert hand.time == datetime(2024, 7, 9, 18, 15, 2, tzinfo=UTC)
    assert (hand.kind, hand.currency, hand.stakes.big_blind, hand.hero) == (
        "cash",
        "USD",
        2 * ONE,
        "Ann",
    )


@pytest.mark.parametrize(
    "header",
    [
        "PokerStars Zoom Hand #1:  Hold'em No Limit ($1/$2) - 2024/07/09 14:15:02 ET",
        "PokerStars Home Game Hand #1: {Club #2}  Hold'em No Limit ($1/$2 USD) - 2024/07/09 14:15:02 ET",
        "PokerStars Hand #1:  Hold'em No Limit ($1/$2 - $80 Cap -  USD) - 2024/07/09 14:15:02 ET",
        "PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) [ADM ID: M5A1] - 2024/07/09 20:15:02 CET",
        "PokerStars Hand #1:  HORSE (Hold'em Limit, $2/$4 USD) - 2024/07/09 14:15:02 ET",
        "POKERSTARS GAME #1:  HOLD'EM NO LIMIT ($1/$2) - 2024/07/09 - 14:15:02 (ET)",
    ],
)
def test_headers(header):
    outcome = play(header + WALK)
    assert nets(outcome) == {"Ann": -1, "Bo": 1}
    assert (outcome.hand.time.hour, outcome.hand.stakes.big_blind) == (18, 2 * ONE)


def test_chips_without_a_symbol_are_play_money():
    hand = play((CASH + WALK).replace("$", "").replace(" USD", "")).hand
    assert (hand.kind, hand.currency) == ("play", "play")


def test_a_game_that_we_do_not_play_is_unsupported():
    play(CASH.replace("Hold'em", "Fusion") + WALK, "unsupported")


def test_an_uncalled_bet_may_go_unprinted_only_in_old_hands():
    silent = WALK.replace("Uncalled bet ($1) returned to Bo\n", "")
    play(CASH + silent, "mismatch")
    assert play(CASH.replace("2024", "2006") + silent).derived == ["uncalled bet"]


def test_the_summary_must_agree_with_the_awards():
    outcome = play(CASH + WALK.replace("collected ($2)", "collected ($3)"), "mismatch")
    assert outcome.fault.line == 15


def test_a_cut_off_or_unknown_summary_line_is_not_passed_over():
    play(CASH + WALK.replace("Seat 2: Bo (big blind) collected ($2)\n", ""), "incomplete")
    play(
        CASH + WALK.replace("(button) (small blind) folded before Flop", "wins a car"), "unreadable"
    )


def test_a_cancelled_hand():
    play(
        CASH
        + WALK.partition("Bo: posts")[0]
        + "Bo: is sitting out\nHand cancelled\n*** SUMMARY ***",
        "cancelled",
    )


def test_a_winner_who_cashed_out_gets_the_price_and_not_the_pot():
    outcome = play(f"""{ALL_IN}\
*** TURN *** [2c 7d Th] [Js]
*** RIVER *** [2c 7d Th Js] [3h]
*** SHOW DOWN ***
Bo: shows [Ks Kd] (a pair of Kings)
Ann: shows [As Ad] (a pair of Aces)
Ann cashed out the hand for $79.20 | Cash Out Fee $0.80
*** SUMMARY ***
Total pot $100 | Rake $2
Board [2c 7d Th Js 3h]
Seat 1: Ann (button) (small blind) showed [As Ad] and won ($98) with a pair of Aces (pot not awarded as player cashed out)
Seat 2: Bo (big blind) showed [Ks Kd] and lost with a pair of Kings
""")
    assert nets(outcome) == {"Ann": 29.2, "Bo": -50}
    assert outcome.players[1].cashout == -188_000


def test_run_twice():
    outcome = play(f"""{ALL_IN}\
*** FIRST TURN *** [2c 7d Th] [Js]
*** FIRST RIVER *** [2c 7d Th Js] [3h]
*** SECOND TURN *** [2c 7d Th] [Kh]
*** SECOND RIVER *** [2c 7d Th Kh] [4h]
*** FIRST SHOW DOWN ***
Bo: shows [Ks Kd] (a pair of Kings)
Ann: shows [As Ad] (a pair of Aces)
Ann collected $49 from pot
*** SECOND SHOW DOWN ***
Bo collected $49 from pot
*** SUMMARY ***
Total pot $100 | Rake $2
Hand was run twice
FIRST Board [2c 7d Th Js 3h]
SECOND Board [2c 7d Th Kh 4h]
Seat 1: Ann (button) (small blind) showed [As Ad] and won ($49) with a pair of Aces, and lost with a pair of Aces
Seat 2: Bo (big blind) showed [Ks Kd] and lost with a pair of Kings, and won ($49) with three of a kind, Kings
""")
    assert nets(outcome) == {"Ann": -1, "Bo": -1}


def test_dead_and_live_posts_and_a_seat_that_sits_out():
    outcome = play(f"""{CASH}
Table 'Kitchen' 6-max Seat #1 is the button
Seat 1: Ann ($200 in chips)
Seat 2: Bo ($200 in chips)
Seat 3: Cy ($200 in chips)
Seat 4: Di ($200 in chips)
Seat 5: Ed ($200 in chips) is sitting out
Bo: posts small blind $1
Cy: posts big blind $2
Di: posts small & big blinds $3
*** HOLE CARDS ***
Di: raises $4 to $6
Ann: folds
Bo: folds
Cy: folds
Uncalled bet ($4) returned to Di
Di collected $6 from pot
*** SUMMARY ***
Total pot $6 | Rake $0
Seat 1: Ann (button) folded before Flop (didn't bet)
Seat 2: Bo (small blind) folded before Flop
Seat 3: Cy (big blind) folded before Flop
Seat 4: Di collected ($6)
""")
    assert nets(outcome) == {"Bo": -1, "Cy": -2, "Di": 3}
    assert len(outcome.players) == 4


def test_an_absent_player_is_folded_though_all_in_and_the_bounty_is_no_chips():
    outcome = play(f"""{TOURNAMENT}
Table '7 1' 6-max Seat #1 is the button
Seat 1: Ann (900 in chips, $5 bounty)
Seat 2: Bo (590 in chips, $5 bounty)
Seat 3: Cy (10 in chips, $5 bounty) is sitting out
Bo: posts small blind 15
Cy: posts big blind 10 and is all-in
*** HOLE CARDS ***
Ann: folds
Cy: folds
Uncalled bet (5) returned to Bo
Bo collected 20 from pot
Bo wins $2.50 for eliminating Cy and their own bounty increases by $2.50 to $7.50
Cy finished the tournament in 3rd place and received $4.10.
*** SUMMARY ***
Total pot 20 | Rake 0
Seat 1: Ann (button) folded before Flop (didn't bet)
Seat 2: Bo (small blind) collected (20)
Seat 3: Cy (big blind) folded before Flop
""")
    hand = outcome.hand
    assert nets(outcome) == {"Bo": 10, "Cy": -10}
    assert (hand.tournament.buy_in, hand.tournament.bounty_part) == (10 * ONE, 5 * ONE)
    assert [(each.player, each.place, each.prize) for each in hand.finishes] == [("Cy", 3, 41_000)]


def test_razz():
    outcome = play("""
        PokerStars Hand #1:  Razz Limit ($2/$4 USD) - 2024/07/09 14:15:02 ET
        Table 'Kitchen' 8-max
        Seat 1: Ann ($200 in chips)
        Seat 2: Bo ($200 in chips)
        Ann: posts the ante $0.25
        Bo: posts the ante $0.25
        *** 3rd STREET ***
        Dealt to Ann [As 2d 3c]
        Dealt to Bo [Kh]
        Bo: brings in for $1
        Ann: raises $1 to $2
        Bo: calls $1
        *** 4th STREET ***
        Dealt to Ann [As 2d 3c] [4c]
        Dealt to Bo [Kh] [Qh]
        Ann: bets $2
        Bo: folds
        Uncalled bet ($2) returned to Ann
        Ann collected $4.50 from pot
        *** SUMMARY ***
        Total pot $4.50 | Rake $0
        Seat 1: Ann collected ($4.50)
        Seat 2: Bo folded on the 4th Street
    """)
    assert nets(outcome) == {"Ann": 2.25, "Bo": -2.25}
    assert outcome.hand.hero == "Ann"


def test_a_single_draw_has_no_heading():
    outcome = play("""
        PokerStars Hand #1:  Single Draw 2-7 Lowball No Limit ($1/$2 USD) - 2024/07/09 14:15:02 ET
        Table 'Kitchen' 7-max Seat #1 is the button
        Seat 1: Ann ($200 in chips)
        Seat 2: Bo ($200 in chips)
        Ann: posts small blind $1
        Bo: posts big blind $2
        *** DEALING HANDS ***
        Dealt to Ann [7s 5d 4c 3h Kd]
        Ann: calls $1
        Bo: checks
        Bo: stands pat
        Ann: discards 1 card [Kd]
        Dealt to Ann [7s 5d 4c 3h] [2s]
        Bo: checks
        Ann: checks
        *** SHOW DOWN ***
        Bo: shows [9s 8d 6c 3d 2h] (Lo: 9,8,6,3,2)
        Ann: shows [7s 5d 4c 3h 2s] (Lo: 7,5,4,3,2)
        Ann collected $4 from pot
        *** SUMMARY ***
        Total pot $4 | Rake $0
        Seat 1: Ann (button) (small blind) showed [7s 5d 4c 3h 2s] and won ($4) with Lo: 7,5,4,3,2
        Seat 2: Bo (big blind) showed [9s 8d 6c 3d 2h] and lost with Lo: 9,8,6,3,2
    """)
    assert nets(outcome) == {"Ann": 2, "Bo": -2}


SITTING_OUT = f"""{TOURNAMENT}
Table '7 1' 9-max Seat #1 is the button
Seat 1: Ann (500 in chips) is sitting out
Seat 2: Bo (500 in chips)
Seat 3: Cy (500 in chips)
Bo: posts small blind 15
Cy: posts big blind 30
*** HOLE CARDS ***
Ann: folds
Bo: raises 30 to 60
Cy: folds
Uncalled bet (30) returned to Bo
Bo collected 60 from pot
*** SUMMARY ***
Total pot 60 | Rake 0
Seat 1: Ann (button) folded before Flop (didn't bet)
Seat 2: Bo (small blind) collected (60)
Seat 3: Cy (big blind) folded before Flop
"""


@pytest.mark.parametrize(
    "line",
    [
        "All players have agreed to skip the break. Game resuming.",
        "Di adds 500 chips (1 stack(s) of 500 chips). Di has 2 stack(s) remaining.",
        'Di [observer] said, "Bo: folds"',
    ],
)
def test_more_table_noise(line):
    outcome = play(SITTING_OUT.replace("Ann: folds", f"{line}\nAnn: folds"))
    assert nets(outcome) == {"Bo": 30, "Cy": -30}


@pytest.mark.parametrize(
    ("line", "instead", "message"),
    [
        ("Ann: folds\n", "", "it is Ann's turn"),
        ("Bo: posts small blind 15\n", "", "Bo posts no small blind"),
        ("Cy: posts big blind 30\n", "", "nobody posts the big blind"),
        ("Cy: posts big blind 30\n", "Cy: posts big blind 30\n" * 2, "the big blind twice"),
        ("Cy: posts big", "Bo: posts big", "Bo posts both blinds"),
    ],
)
def test_a_lost_or_doubled_line_that_moves_no_money_is_still_caught(line, instead, message):
    assert message in play(SITTING_OUT.replace(line, instead), "illegal").fault.message


def test_a_dead_small_blind_may_be_posted_when_there_is_no_live_one():
    text = f"""{CASH}
Table 'Kitchen' 6-max Seat #1 is the button
Seat 1: Ann ($200 in chips)
Seat 3: Bo ($200 in chips)
Seat 4: Cy ($200 in chips)
Bo: posts big blind $2
Cy: posts small blind $1
*** HOLE CARDS ***
Cy: folds
Ann: folds
Uncalled bet ($2) returned to Bo
Bo collected $1 from pot
*** SUMMARY ***
Total pot $1 | Rake $0
Seat 1: Ann (button) folded before Flop (didn't bet)
Seat 3: Bo (big blind) collected ($1)
Seat 4: Cy folded before Flop
"""
    assert nets(play(text)) == {"Bo": 1, "Cy": -1}


SHOWN_DOWN = f"""{ALL_IN}\
*** TURN *** [2c 7d Th] [Js]
*** RIVER *** [2c 7d Th Js] [3h]
*** SHOW DOWN ***
Bo: shows [Ks Kd]
Ann: shows [As Ad]
Ann collected $100 from pot
*** SUMMARY ***
Total pot $100 | Rake $0
Seat 2: Bo (big blind) showed [Ks Kd] and lost with a pair of Kings
Seat 1: Ann (button) showed [As Ad] and won ($100) with a pair of Aces
"""


def test_a_cash_out_that_only_the_summary_mentions_is_a_mismatch():
    play(SHOWN_DOWN)
    play(SHOWN_DOWN.replace("of Kings", "of Kings (cashed out)."), "mismatch")


def test_a_last_line_that_is_torn_before_its_amount_is_incomplete():
    [outcome] = play_all(SHOWN_DOWN.partition(" ($100)")[0])
    assert outcome.verdict == "incomplete"


def test_an_archive_may_number_its_hands():
    text = "".join(f"Hand #{n}:\n\n{CASH.replace('#1', f'#{n}')}{WALK}\n\n" for n in (1, 2))
    found = list(sources_in(text))
    assert [replay(read(source)).verdict for source in found] == ["verified", "verified"]


@pytest.mark.parametrize(("year", "fast"), [("2012", True), ("2020", False)])
def test_early_zoom_tables_are_told_by_their_names(year, fast):
    text = (CASH + WALK).replace("2024", year).replace("Kitchen", "Kitchen Zoom 40-100 bb")
    assert play(text).hand.fast is fast


@pytest.mark.parametrize(
    ("winners", "verdict"), [("Bo", "verified"), ("Bo Bo", "mismatch"), ("Ann", "mismatch")]
)
def test_a_bounty_is_paid_once_and_to_a_winner_of_the_pot(winners, verdict):
    lines = "".join(f"{name} wins the $5 bounty for eliminating Cy\n" for name in winners.split())
    play(SITTING_OUT.replace("*** SUMMARY", lines + "*** SUMMARY"), verdict)


def test_a_name_may_stand_alone_on_a_line_but_only_a_players():
    assert nets(play(CASH + WALK.replace("Ann: folds", "Bo: \nAnn: folds"))) == {"Ann": -1, "Bo": 1}
    play(CASH + WALK.replace("Ann: folds", "Jackpot:\nAnn: folds"), "unreadable")


def test_a_lost_small_blind_is_marked_where_the_header_does_not_give_it():
    header = CASH.replace("No Limit ($1/$2", "Limit ($2/$4")
    text = header + WALK.replace("Ann: folds", "Ann: raises $2 to $4\nBo: folds")
    text = text.replace("($1) returned to Bo", "($2) returned to Ann").partition("Bo collected")[0]
    text += """Ann collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
Seat 1: Ann (button) collected ($4)
Seat 2: Bo (big blind) folded before Flop
"""
    assert play(text).derived == []
    assert play(text.replace("Ann: posts small blind $1\n", "")).derived == ["missing blind"]
