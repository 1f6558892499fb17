from collections import Counter
from itertools import pairwise

import pytest

from handlab.model.money import ONE, money
from tests.corpus import CORPUS, needs_corpus
from tests.rooms.playing import nets, play, play_files
from tests.rooms.profiles.ignition import HAND

SOUND = HAND.replace("<ID>", "101")
SOUND_NETS = {"Dealer": 14, "Small Blind": -1, "Big Blind": -14}

WALK = """
    Bovada Hand #102  Zone Poker ID#9 HOLDEMZonePoker No Limit - 2019-03-09 20:15:02
    Seat 1: Dealer [ME] ($10 in chips)
    Seat 2: Small Blind ($10 in chips)
    Seat 3: Big Blind ($10 in chips)
    Dealer  [ME] : Set dealer [1]
    Small Blind : Small Blind $0.10
    Big Blind : Big blind $0.25
    *** HOLE CARDS ***
    Dealer  [ME] : Card dealt to a spot [7s 2d]
    Small Blind : Card dealt to a spot [9c 4h]
    Big Blind : Card dealt to a spot [Ks Kd]
    Small Blind : Leave(Auto)
    Dealer  [ME] : Folds (timeout)
    Small Blind : Folds
    Big Blind : Showdown(One pair)
    Big Blind : Hand result $0.35
    Enter(Auto)
    *** SUMMARY ***
"""

KNOCKOUT = """
    Ignition Hand #103: HOLDEM Tournament #55 TBL#4, Turbo- Level 5 (75/150) - 2024-03-09 20:15:02
    Seat 212: Big Blind (70 in chips)
    Seat 9: UTG (5 in chips)
    Seat 87: Dealer [ME] (2,000 in chips)
    Seat 14: Small Blind (900 in chips)
    Dealer [ME] : Set dealer [3]
    UTG : All-in 5
    Big Blind : Ante chip 10
    Dealer [ME] : Ante chip 10
    Small Blind : Ante chip 10
    Small Blind : Small blind 50
    Big Blind : All-in 60
    *** HOLE CARDS ***
    Big Blind : Card dealt to a spot [Ks Kd]
    UTG : Card dealt to a spot [8c 4d]
    Dealer [ME] : Card dealt to a spot [As Ad]
    Small Blind : Card dealt to a spot [9c 4h]
    Dealer [ME] : Call 100
    Small Blind : Folds
    Dealer [ME] : Return uncalled portion of bet 40
    *** FLOP *** [2c 7d Th]
    *** TURN *** [2c 7d Th] [Js]
    *** RIVER *** [2c 7d Th Js] [3h]
    Dealer [ME] : Showdown [As Ad Js Th 7d] (One pair)
    Big Blind : Showdown [Ks Kd Js Th 7d] (One pair)
    UTG : Showdown [Js Th 8c 7d 4d] (High Card)
    Dealer [ME] : Hand Result-Side Pot 185
    Dealer [ME] : Hand Result 20
    Dealer [ME] : BOUNTY PRIZE [$2]
    UTG : Ranking 10
    Big Blind : Ranking 9
    Big Blind : Prize Cash [$12.30]
    Small Blind : Addon 1500
    *** SUMMARY ***
    Total Pot(205)
    Board [2c 7d Th Js 3h]
    Seat+212: Big Blind lose with One pair [Ks Kd-Ks Kd Js Th 7d]
    Seat+9: UTG lose with High Card [8c 4d-Js Th 8c 7d 4d]
    Seat 87:Dealer 205  with One pair [As Ad-As Ad Js Th 7d]   BOUNTY awarded:$2
    Seat+14: Small Blind Folded before the FLOP
"""


def test_only_the_hero_is_a_person_and_everyones_cards_are_known():
    outcome = play(SOUND)
    assert outcome.hand.hero == "Dealer"
    assert [bool(seat.person) for seat in outcome.hand.seats] == [True, False, False]
    assert outcome.players[0].down == ["9c", "4h"]
    assert (outcome.rake, outcome.derived, outcome.hand.time_assumed) == (ONE, ["rake"], True)


def test_a_walk_keeps_the_whole_blind_in_the_pot_and_a_zone_summary_may_be_empty():
    outcome = play(WALK)
    assert nets(outcome) == {"Small Blind": -0.1, "Big Blind": 0.1}
    assert (outcome.pot, outcome.hand.fast) == (money("0.2"), True)


@pytest.mark.parametrize("last", ["*** SUMMARY ***\n", "Folded before the FLOP\n"])
def test_any_other_summary_must_be_whole(last):
    play(SOUND.partition(last)[0] + last, "incomplete")


def test_all_in_posts_entry_numbers_and_a_header_ahead_of_the_blinds():
    outcome = play(KNOCKOUT)
    # Antes of 35, and 60 + 60 + 50 bet.
    assert nets(outcome) == {"Dealer": 135, "Small Blind": -60, "Big Blind": -70, "UTG": -5}
    assert [pot.amount / ONE for pot in outcome.pots] == [20, 185]
    assert outcome.hand.stakes.big_blind == 100 * ONE


def test_finishes_bounties_and_add_ons():
    hand = play(KNOCKOUT).hand
    assert [(each.place, each.prize) for each in hand.finishes] == [(10, 0), (9, money("12.30"))]
    extras = [(e.kind, e.player, e.amount) for e in hand.events if e.kind in ("bounty", "rebuy")]
    assert extras == [("bounty", "Dealer", 2 * ONE), ("rebuy", "Small Blind", None)]
    assert (hand.tournament.id, hand.id_scope, hand.tournament.buy_in) == ("55", "55", None)


@pytest.mark.parametrize(("number", "price"), [(55, money("1,055")), (56, None)])
def test_the_file_name_gives_the_price_of_the_tournament_that_it_names(number, price):
    name = f"HH20240309-201502 - 7 - MTT - Late Owl - $1,000-$55 - HOLDEM - NL -Tourney No.{number}.txt"
    assert play(KNOCKOUT, name=name).hand.tournament.buy_in == price


def test_mvs_hands_are_in_utc_and_hide_folded_cards():
    text = SOUND.replace(
        " - 2024-03-09 20:15:02",
        " [MVS] - 2024-03-09 20:15:02 UTC\nTable Info: Version: 1, Type: MVS, Stakes: $1-$2, Table: 0A-0",
    ).replace("Small Blind : Card dealt to a spot [9c 4h]\n", "")
    outcome = play(text, tz="Asia/Tokyo")
    assert (nets(outcome), outcome.hand.time.hour) == (SOUND_NETS, 20)


def test_in_2012_a_raise_gives_its_total_and_only_the_summary_may_give_the_board():
    lines = [line for line in SOUND.split("\n") if not line.startswith(("*** F", "*** T", "*** R"))]
    text = "\n".join(lines).replace("$6 to $6", "$6").replace("Bets $8", "All-in $8")
    text = text.replace("[ME] ($200", "[ME] ($14").replace("Dealer  [ME] : Checks\n", "")
    text = text.replace("Calls $8\nBig Blind : Checks\nBig Blind : Checks", "Calls $8")
    outcome = play(text.replace("2024", "2012"))
    assert nets(outcome) == SOUND_NETS
    assert [e.derived for e in outcome.hand.events if e.kind == "street"] == [True] * 3
    play(text, "illegal")


def test_a_dead_post_and_an_empty_button():
    outcome = play("""
        Bodog.eu Hand #104 TBL#77 OMAHA Pot Limit - 2018-03-09 20:15:02
        Seat 1: UTG ($50 in chips)
        Seat 2: UTG+1 [ME] ($50 in chips)
        Seat 5: Small Blind ($50 in chips)
        Seat 6: Big Blind ($50 in chips)
        Set dealer
        Small Blind : Small Blind $0.50
        Big Blind : Big blind $1
        UTG : Posts dead chip $1.50
        UTG+1  [ME] : Sitout (wait for bb)
        *** HOLE CARDS ***
        UTG : Card dealt to a spot [As Ad Ks Kd]
        Small Blind : Card dealt to a spot [2s 3d 8s 9d]
        Big Blind : Card dealt to a spot [2c 3h 8c 9h]
        UTG : Raises $2 to $3
        Small Blind : Folds
        Big Blind : Folds & Shows [2c 3h 8c 9h] Show1 [2c]
        UTG : Return uncalled portion of bet $2
        UTG : Does not show [As Ad Ks Kd] (One pair)
        UTG : Hand result $3
        *** SUMMARY ***
        Total Pot($3)
        Seat+1: UTG $3 [Does not show]
        Seat+5: Small Blind Folded before the FLOP
        Seat+6: Big Blind Folded before the FLOP
    """)
    assert nets(outcome) == {"UTG": 1.5, "Small Blind": -0.5, "Big Blind": -1}
    assert len(outcome.players) == 3


def test_stud_with_no_headings_and_no_stakes():
    outcome = play("""
        Bovada Hand #105 TBL#77 7CARD Fixed Limit - 2012-09-09 20:15:02
        Seat+2: $40 in chips
        Seat+5 [ME]: $40 in chips
        Seat+2 : Ante chip $0.25
        Seat+5 [ME] : Ante chip $0.25
        *** HOLE CARDS ***
        Seat+2 : Card dealt to a spot [7h 8c 3c]
        Seat+5 [ME] : Card dealt to a spot [Jh Qh Th]
        Seat+2 : Bring_in chip $0.50
        Seat+5 [ME] : Raises $2 to $2
        Seat+2 : Calls $1.50
        Seat+2 : Card dealt to a spot [9c]
        Seat+5 [ME] : Card dealt to a spot [Td]
        Seat+5 [ME] : Double bets $4
        Seat+2 : Folds
        Seat+5 [ME] : Return uncalled portion of bet $4
        Seat+5 [ME] : Hand result $4.30
        *** SUMMARY ***
        Total Pot($4.50) | Rake ($0.20)
        Seat 2:  Folded on the 4TH STREET
        Seat 5:  $4.30 [Does not show]
    """)
    assert nets(outcome) == {"Seat+2": -2.25, "Seat+5": 2.05}
    assert (outcome.hand.stakes.small_bet, outcome.hand.stakes.big_bet) == (2 * ONE, 4 * ONE)


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("Dealer $28", "Dealer $27", "mismatch"),
        ("Total Pot($29)", "Total Pot($30)", "mismatch"),
        ("$28", "$26", "mismatch"),
        ("Board [2c", "Board [2d", "mismatch"),
        ("[2c 7d Th] [Js]", "[2c 7d Tc] [Js]", "illegal"),
        ("Showdown [As Ad", "Showdown [As Ah", "illegal"),
        ("[Ks Kd-", "[Ks Kh-", "illegal"),
        ("$6 to $6", "$5 to $6", "illegal"),
        ("HOLDEM", "BADACEY", "unsupported"),
    ],
)
def test_whatever_a_hand_repeats_is_checked(old, new, verdict):
    play(SOUND.replace(old, new), verdict)


@needs_corpus
@pytest.mark.slow
def test_the_heros_ending_stack_is_their_next_starting_stack():
    """Nobody else can be followed from hand to hand."""
    tally = Counter()
    sets = [CORPUS / "ignition" / name for name in ("cash-2017", "cash-2023", "tournaments-2020")]
    for (source, first), (other, second) in pairwise(play_files(*sets)):
        before, after = (
            next((p for p in each.players if p.name == each.hand.hero), None)
            for each in (first, second)
        )
        if source.file == other.file and before and after:
            change = after.seat.stack - before.seat.stack - before.net
            tally["same" if not change else "more" if change > 0 else "less"] += 1
    assert tally["same"] > 1000
    assert tally["less"] <= tally["same"] / 1000, tally
    assert tally["more"] <= tally["same"] / 4, tally


def test_a_hand_that_goes_from_the_posts_to_the_summary_was_called_off():
    start = WALK.partition("Big Blind : Big blind")[0]
    play(start + "Small Blind : Return uncalled blind $0.10\n*** SUMMARY ***", "cancelled")


def test_a_header_may_say_just_limit():
    assert play(WALK.replace("No Limit", "Limit")).hand.limit == "FL"


def test_the_summary_of_a_player_who_wins_only_the_low():
    checks = "Big Blind : Checks\nDealer : Checks"
    outcome = play(f"""
        Bovada Hand #104 TBL#7 OMAHA HiLo Pot Limit - 2024-03-09 20:15:02
        Seat 1: Dealer ($50 in chips)\nSeat 2: Big Blind ($50 in chips)
        Dealer : Set dealer [1]\nDealer : Small Blind $1\nBig Blind : Big blind $2
        *** HOLE CARDS ***
        Dealer : Card dealt to a spot [As 3d 9c 9d]
        Big Blind : Card dealt to a spot [Ks Kd Qc Qd]
        Dealer : Calls $1\nBig Blind : Checks
        *** FLOP *** [2c 7d 8h]\n{checks}
        *** TURN *** [2c 7d 8h] [Js]\n{checks}
        *** RIVER *** [2c 7d 8h Js] [Kh]\n{checks}
        Big Blind : Showdown [Ks Kd Kh Js 8h] (Three of a kind)
        Dealer : Showdown [9c 9d Kh Js 8h] (One pair)
        Big Blind : Hand result $1.90\nDealer : Hand result $1.90
        *** SUMMARY ***\nTotal Pot($4)\nBoard [2c 7d 8h Js Kh]
        Seat+1: Dealer LO $1.90 [As 3d 9c 9d-As 3d 2c 7d 8h]
        Seat+2: Big Blind HI $1.90  with Three of a kind [Ks Kd Qc Qd-Ks Kd Kh Js 8h]
    """)
    assert nets(outcome) == {"Dealer": -0.1, "Big Blind": -0.1}
