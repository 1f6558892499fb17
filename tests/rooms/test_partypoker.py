import pytest

from handlab.model.money import ONE, money
from tests.rooms.playing import nets, play, play_all
from tests.rooms.profiles import partypoker, partypoker_export


def written(profile):
    text = profile.HAND.replace("<ID>", "101").replace("<CHAT>\n", "")
    return text.replace("<A>", "Ann").replace("<B>", "Bo").replace("<C>", "Cy")


SOUND, EXPORT = written(partypoker), written(partypoker_export)
SOUND_NETS = {"Ann": 14, "Bo": -1, "Cy": -14}
TO_THE_DEAL = SOUND.partition("Ann raises")[0]
RUN_OUT = """** Dealing Flop ** [ 2c, 7d, Th ]
** Dealing Turn ** [ Js ]
** Dealing River ** [ 3h ]
Ann shows [ As, Ad ]a pair of Aces.
Cy doesn't show [ Ks, Kd ]a pair of Kings.
"""
TOURNAMENT = """\
***** Hand History for Game 102 *****
NL Texas Hold'em €5 EUR Buy-in Trny:77 Level:9  Blinds-Antes(1K/2K -100) - Friday, March 9, 20:15:02 CET 2012
Table Late Owl (4001) Table #3 (Real Money)
Seat 1 is the button
Total number of players : 4/6
Seat 1: Ann ( 30,000 )
Seat 2: Bo ( 30,000 )
Seat 3: Cy ( 9,100 )
Seat 5: Di ( 30,000 )
Trny:77 Level:10
Blinds-Antes(1 500/3 000 -0)
** Dealing down cards **
Dealt to Ann [  As Ad ]
"""


def test_a_lone_amount_in_the_header_is_the_buy_in_and_not_the_stakes():
    hand = play(SOUND.replace("$1/$2 USD", "$200 USD")).hand
    assert (hand.stakes.small_blind, hand.stakes.big_blind) == (ONE, 2 * ONE)


@pytest.mark.parametrize(
    "wins",
    [
        "Ann wins $250 USD",
        "Ann wins $150 USD from the side pot 1 with a pair of Aces.\nAnn wins $100 USD from the main pot with a pair of Aces.",
        "Ann wins $100 USD from the main pot with a pair of Aces.",
    ],
)
def test_the_excess_of_an_all_in_is_in_the_win_or_a_side_pot_or_no_line(wins):
    shove = "Ann is all-In  [$200 USD]\nBo folds\nCy is all-In  [$48 USD]\n"
    outcome = play(TO_THE_DEAL.replace("Cy ( $200", "Cy ( $50") + shove + RUN_OUT + wins)
    assert (nets(outcome), outcome.rake) == ({"Ann": 50, "Bo": -1, "Cy": -50}, ONE)


def test_a_post_with_a_dead_part_in_its_own_locale():
    text = TO_THE_DEAL.replace("** Dealing", "Ann posts big blind + dead [3,00 $].\n** Dealing")
    outcome = play(text + "Ann raises [$4 USD]\nBo folds\nCy folds\nAnn wins $10 USD")
    assert nets(outcome) == {"Ann": 3, "Bo": -1, "Cy": -2}


def test_a_player_may_be_missing_from_the_seats_or_listed_with_no_chips():
    text = SOUND.replace("Seat 3: Cy ( $200 USD )\n", "").replace("Bo ( $200", "Bo ( $0")
    outcome = play(text.replace("Cy posts", "Cy has joined the table.\nCy posts"))
    assert nets(outcome) == SOUND_NETS
    assert [player.seat.stack for player in outcome.players] == [None, None, 200 * ONE]


def test_a_stranger_does_not_stand_in_for_a_listed_player():
    text = SOUND.replace("Seat 2:", "Seat 4: Di ( $200 USD )\nSeat 2:")
    assert len(play(text).players) == 3
    play(text.replace("Ann raises", "Zed folds\nAnn raises"), "illegal")


def test_a_damaged_seat_line_is_not_chat():
    play(SOUND.replace("Bo ( $200 USD )", "Bo ( $2"), "unreadable")


def test_anonymous_seats_whose_actions_use_real_names_with_one_sitting_out():
    text = SOUND.replace("Seat 2: Bo", "Seat 5: Player5 ( $9 USD )\nSeat 2: Player2")
    text = text.replace("Bo posts", "Player2 posts").replace("Seat 1: Ann", "Seat 1: Player1")
    outcome = play(text.replace("Dealt to Ann [  As Ad ]", "Dealt to Cy [  Ks Kd ]"))
    assert nets(outcome) == {"Player1": 14, "Player2": -1, "Cy": -14}
    assert [player.seat.person for player in outcome.players] == [None, "Cy", None]


def test_the_mac_client_runs_lines_together():
    text = TO_THE_DEAL.replace("Cy posts", "Di is sitting outCy posts").replace(
        "Seat 2:", "seat 2:"
    )
    ending = (
        "Ann raises [ $6,50 USD ]\nBo folds\nCy folds\nAnn does not show cards.Ann wins $9,50 USD"
    )
    assert nets(play(text + ending)) == {"Ann": 3, "Bo": -1, "Cy": -2}


@pytest.mark.parametrize("win", [9, 10])
def test_a_converter_leaves_out_a_newcomers_post(win):
    ending = f"Ann checks.\nBo folds.\nCy raises [$4 USD].\nAnn folds.\nCy wins ${win} USD"
    outcome = play(TO_THE_DEAL + ending)
    # With the second win, the pot must have held a dead small blind as well.
    assert nets(outcome) == {"Cy": win - 6, "Bo": -1, "Ann": 7 - win}
    play(TO_THE_DEAL + ending.replace("checks.", "checks"), "illegal")


def test_a_tournament_with_unprinted_blinds_a_knockout_and_a_finish():
    outcome = play(
        TOURNAMENT
        + "Di folds\nAnn raises [9,100]\nBo folds\nCy is all-In  [6,100]\n"
        + RUN_OUT
        + "Ann wins 19,700 chips from the main pot with a pair of Aces.\n"
        + "Player Cy finished in 1 204 place and received €7.50 EUR\n"
        + "Ann has knocked out Cy and won a €1 EUR bounty prize."
    )
    hand = outcome.hand
    assert nets(outcome) == {"Ann": 10_600, "Bo": -1_500, "Cy": -9_100}
    assert [event.derived for event in hand.events if event.kind == "post"] == [True, True]
    assert (hand.tournament.id, hand.tournament.name, hand.tournament.buy_in) == ("77", "Late Owl", 5 * ONE)  # fmt: skip
    assert [(each.place, each.prize) for each in hand.finishes] == [(1204, money("7.5"))]
    assert [event.amount for event in hand.events if event.kind == "bounty"] == [ONE]


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        # The small blind is dead.
        ("Cy raises [6,000]\nDi folds\nAnn folds\nBo folds\nCy wins 9,000 chips", {"Cy": 3000, "Bo": -3000}),
        # Bo has just been moved in, and waits a hand.
        ("Ann folds\nCy folds\nDi wins 4,500 chips", {"Di": 1500, "Cy": -1500}),
    ],
)  # fmt: skip
def test_unprinted_blinds_follow_from_who_acts(actions, expected):
    assert nets(play(TOURNAMENT + actions)) == expected


def test_stud_hi_lo():
    checks = "Ann opens\nAnn checks\nBo checks\n"
    streets = "".join(f"** Dealing {name} **\n{checks}" for name in ("Fourth street", "Fifth street", "Sixth street", "River"))  # fmt: skip
    outcome = play(f"""\
***** Hand History for Game 103 *****
$4/$8 USD 7 Card Stud Hi-Lo - Friday, March 9, 20:15:02  2012
Table Kitchen (Real Money)
Seat 0 is the button
Total number of players : 2/8
Seat 1: Ann ( $90 USD )
Seat 3: Bo ( $90 USD )
Ann posts ante [$1 USD]
Bo posts ante [$1 USD]
** Dealing **
Dealt to Bo [  Ah 4h 2d ]
Bo bring-ins [$2 USD]
Ann completes [$4 USD]
Bo calls [$2 USD]
{streets}Ann shows [ Kc, Kd, Qc, Jh, 9s, 9h, Ts ]a straight, Nine to King.
Bo shows [ Ah, 4h, 2d, 7d, 8s, Qd, Js ]high card Ace.
Bo shows8,7,4,2,A  for low.
Ann wins $4.75 USD from the main pot with a straight, Nine to King.
Bo wins Lo ($4.75 USD) from the main pot with 8,7,4,2,A.
""")
    assert nets(outcome) == {"Ann": -0.25, "Bo": -0.25}
    assert (outcome.hand.limit, outcome.hand.time_assumed) == ("FL", True)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (SOUND.partition("00 USD )")[0], "incomplete"),
        (SOUND.partition("8 USD from")[0], "incomplete"),
        (SOUND.replace("$28", "$14").removesuffix(" of Aces.\n"), "incomplete"),
        (SOUND.partition(" from the main")[0], "verified"),
    ],
    ids=["in a seat", "in the amount", "before another win", "after the unit"],
)  # fmt: skip
def test_a_file_that_stops_in_mid_line(text, verdict):
    assert [outcome.verdict for outcome in play_all(text)] == [verdict]


def test_a_converters_ids_are_not_trusted():
    text = SOUND.replace("101 *****", "1111111111 ***** (PokerBros)")
    text = text.replace("Bo ( $200 USD )", "Bo ( $200 USD ) - VPIP: 21, PFR: 14, Hands: 139")
    assert play(text).hand.id_scope is None


def test_an_export_names_nobody_but_the_hero():
    text = EXPORT.replace("Ann", "Hero").replace("Bo ", "Player2 ").replace("Cy", "Player3")
    assert [seat.person for seat in play(text).hand.seats] == ["Hero", None, None]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("balance $199", "balance $198", "mismatch"),
        ("Main Pot: $28", "Main Pot: $29", "mismatch"),
        ("Board: [ 2c", "Board: [ 2d", "mismatch"),
        ("raises 6 to 6", "raises 4 to 6", "illegal"),
        ("Ann bets (8)", "Ann bets (8)\nAnn is all-In.", "illegal"),
        ("Bo balance $199, lost $1 (folded)\n", "", "incomplete"),
    ],
)
def test_whatever_an_export_repeats_is_checked(old, new, verdict):
    play(EXPORT.replace(old, new), verdict)


def test_a_cash_out_is_shown_as_collected_but_is_not_from_the_pot():
    outcome = play(
        EXPORT.partition("Ann raises")[0].replace("Cy ($200)", "Cy ($50)")
        + """\
Ann raises 60 to 60
Bo folds
Cy calls (48)
Cy is all-In.
Creating Main Pot with $ 100 with Ann, Cy
Cy Cash-out Premium % is 1.0
Cy opted for cash-out
Cy probabilty is 18.18
Cy Cashout Amount is 18
** Dealing Flop ** :  [ 2c, 7d, Th ]
** Dealing Turn ** :  [ Js ]
** Dealing River ** :  [ 3h ]
** Summary **
Main Pot: $100 Rake: $1.0
Board: [ 2c, 7d, Th, Js, 3h ]
Ann balance $250, bet $60, collected $110, net +$50[ As, Ad ] [ a pair of aces -- As,Ad,Js,Th,7d ]
Bo balance $199, lost $1 (folded)
Cy Cashed out  balance $18, bet $50, collected $18, lost -$32[ Ks, Kd ] [ a pair of kings -- Ks,Kd,Js,Th,7d ]
"""
    )
    assert nets(outcome) == {"Ann": 50, "Bo": -1, "Cy": -32}
    assert outcome.players[1].cashout == 18 * ONE


def test_blinds_that_the_header_gives_are_held_against_the_posts():
    play(SOUND.replace("small blind [$1 ", "small blind [$1.50 "), "illegal")


def test_a_hand_that_stops_after_the_uncalled_side_pot_is_cut_off():
    shove = "Ann is all-In  [$200 USD]\nBo folds\nCy is all-In  [$48 USD]\n"
    text = TO_THE_DEAL.replace("Cy ( $200", "Cy ( $50") + shove + RUN_OUT
    play(text + "Ann wins $150 USD from the side pot 1 with a pair of Aces.", "incomplete")


def test_a_stud_hand_in_which_one_player_antes_has_lost_a_line():
    start = SOUND.partition("Seat 3")[0].replace("NL Texas Hold'em", "7 Card Stud")
    text = f"""{start}Seat 1: Ann ( $90 USD )\nSeat 3: Bo ( $90 USD )
        Ann posts ante [$0.10 USD]\nBo posts ante [$0.10 USD]
        ** Dealing **\nBo bring-ins [$0.50 USD]\nAnn completes [$1 USD]\nBo folds
        Ann wins $1.60 USD"""
    play(text)
    play(text.replace("Bo posts ante [$0.10 USD]", ""), "illegal")


def test_an_export_that_gives_one_player_two_balances_is_not_cut_off():
    play(
        EXPORT.replace("Bo balance $199, lost $1 (folded)", "Cy balance $186, lost $14"), "mismatch"
    )


def test_an_all_in_winners_balance_may_be_from_before_the_pot_is_paid():
    text = EXPORT.replace("Ann ($200)", "Ann ($14)").replace("balance $214", "balance $0")
    text = text.replace("Cy checks\nAnn checks\n", "")
    text = text.replace("** Dealing Turn", "Creating Main Pot with  28 with Ann\n** Dealing Turn")
    assert nets(play(text)) == SOUND_NETS
    play(text.replace("Ann balance $0", "Ann balance $1"), "mismatch")


def test_the_blinds_may_be_listed_in_either_order():
    small, big = "Bo posts small blind [$1 USD].\n", "Cy posts big blind [$2 USD].\n"
    outcome = play(SOUND.replace(small + big, big + small))
    assert [(p.name, p.position) for p in outcome.players][:2] == [("Bo", "SB"), ("Cy", "BB")]


def test_a_listed_player_who_is_never_heard_from_is_marked_unless_a_line_says_why():
    text = SOUND.replace("Bo posts", "Seat 5: Di ( $200 USD )\nBo posts")
    assert "sitting out" in play(text).derived
    assert (
        "sitting out" not in play(text.replace("Bo posts", "Di is sitting out\nBo posts")).derived
    )


def test_absent_players_fold_ahead_of_their_turn_in_older_tournaments():
    notices = "Bo did not respond in time\nAnn Forward Folds\n"
    lines = "Bo folds\nDi raises [6,000]\nAnn folds\nCy folds\nDi wins 10,500 chips\n"
    outcome = play(TOURNAMENT + notices + lines)
    assert nets(outcome) == {"Di": 4500, "Bo": -1500, "Cy": -3000}
    assert "early folds" in outcome.derived


@pytest.mark.parametrize(
    ("prize", "cash", "ticket"),
    [("€30 EUR", 30 * ONE, None), ("a Step 2 Ticket (€11)", 0, "a Step 2 Ticket (€11)")],
)
def test_a_prize_is_an_amount_or_a_ticket_and_takes_no_tail(prize, cash, ticket):
    text = TOURNAMENT + "Di folds\nAnn folds\nBo folds\nCy wins 4,500 chips\n"
    text += "Player Bo finished in 4 place and received "
    [finish] = play(text + prize).hand.finishes
    assert (finish.prize, finish.ticket) == (cash, ticket)
    play(text + "€30 EUR and pays a fee of €5", "unreadable")
