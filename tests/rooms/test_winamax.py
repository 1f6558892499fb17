from datetime import UTC, datetime

import pytest

from handlab.model.money import ONE, money
from tests.rooms.every_room.test_scenarios import written
from tests.rooms.playing import nets, play
from tests.rooms.profiles import winamax


def cash(game="Holdem no limit (1€/2€)", pool="CashGame", button=" Seat #1 is the button"):
    return f"""Winamax Poker - {pool} - HandId: #41-7-1710015302 - {game} - 2024/03/09 20:15:02 UTC
Table: 'Cuisine' 5-max (real money){button}
"""


def tournament(price="4,50€ + 0,50€", level="3", stakes="15/30"):
    return f"""Winamax Poker - Tournament "Brunch" buyIn: {price} level: {level} - HandId: #9-7-1710015302 - Holdem no limit ({stakes}) - 2024/03/09 20:15:02 UTC
Table: 'Brunch(77)#004' 6-max (real money) Seat #1 is the button
"""


THREE = "Seat 1: Ann (200€)\nSeat 2: Bo (200€)\nSeat 3: Cy (200€)\n"
FOUR = THREE + "Seat 4: Di (200€)\n"
BLINDS = "*** ANTE/BLINDS ***\nBo posts small blind 1€\nCy posts big blind 2€\n"
STEAL = "*** PRE-FLOP ***\nAnn raises 4€ to 6€\nBo folds\nCy folds\n"
WALK = """Seat 1: Ann (500)
Seat 2: Bo (500)
*** ANTE/BLINDS ***
Ann posts small blind 15
Bo posts big blind 30
*** PRE-FLOP ***
Ann folds
"""


def won(player, amount, rake="No rake"):
    return f"""{player} collected {amount} from pot
*** SUMMARY ***
Total pot {amount} | {rake}
Seat 1: {player} won {amount}
"""


def test_the_uncalled_bet_is_inside_the_pot_and_the_award():
    outcome = play(cash() + THREE + BLINDS + STEAL + won("Ann", "9€"))
    assert nets(outcome) == {"Ann": 3, "Bo": -1, "Cy": -2}
    assert (outcome.pot, outcome.derived) == (5 * ONE, ["uncalled bet"])
    hand = outcome.hand
    assert (hand.hand_id, hand.currency) == ("41-7-1710015302", "EUR")
    assert hand.time == datetime(2024, 3, 9, 20, 15, 2, tzinfo=UTC)


@pytest.mark.parametrize("pool", ["Hold-up", "Escape"])
def test_a_drop_is_house_money_in_a_fast_pool(pool):
    head = cash(pool=f'{pool.upper()} "Oslo"')
    outcome = play(f"{head}{THREE}{pool} to Pot: total 20€\n{BLINDS}{STEAL}{won('Ann', '29€')}")
    assert nets(outcome) == {"Ann": 23, "Bo": -1, "Cy": -2}
    assert outcome.hand.fast


def test_whoever_never_acts_is_not_dealt_in_and_incognito_is_nobody():
    seats = THREE + "Seat 4: Incognito 4 (200€)\n"
    blinds = BLINDS + "Incognito 4 denies big blind\n"
    idle = play(cash() + seats + blinds + STEAL + won("Ann", "9€")).hand.seats[3]
    assert (idle.dealt_in, idle.person) == (False, None)


def test_a_dead_small_blind_is_counted_in_its_posters_raise():
    posts = "Di posts small blind 1€ out of position\nDi posts big blind 2€ out of position\n"
    action = "*** PRE-FLOP ***\nDi raises 5€ to 7€\nAnn raises 11€ to 18€\nBo folds\nCy folds\nDi folds\n"
    outcome = play(cash() + FOUR + BLINDS + posts + action + won("Ann", "28€"))
    assert nets(outcome) == {"Ann": 10, "Bo": -1, "Cy": -2, "Di": -7}


@pytest.mark.parametrize(
    "posts",
    [
        BLINDS + "Di posts small blind 3€ out of position\nDi posts big blind 0€ out of position\n",
        # Bo's small blind is not printed at all.
        "*** ANTE/BLINDS ***\nDi raises 1€ to 3€\nDi posts small blind 1€\nCy posts big blind 2€\n",
    ],
)
def test_garbled_posts_of_both_blinds(posts):
    action = "*** PRE-FLOP ***\nDi checks\nAnn raises 4€ to 6€\nBo folds\nCy folds\nDi folds\n"
    outcome = play(cash() + FOUR + posts + action + won("Ann", "12€"))
    assert nets(outcome) == {"Ann": 6, "Bo": -1, "Cy": -2, "Di": -3}


def test_a_raise_whose_two_amounts_disagree_is_illegal():
    text = cash() + THREE + BLINDS + STEAL.replace("4€ to", "3€ to") + won("Ann", "9€")
    assert play(text, "illegal").fault.line == 10


@pytest.mark.parametrize(
    ("price", "parts"),
    [
        ("4,50€ + 0,50€", ("5", "4.5", "0", "0.5")),
        ("2.25€ + 2.25€ + 0.50€", ("5", "2.25", "2.25", "0.5")),
        ("0.90-0.10", ("1", "0.9", "0", "0.1")),
        ("Free", ("0", "0", "0", "0")),
        ("Ticket only", (None, None, None, None)),
    ],
)
@pytest.mark.parametrize("level", ["", "-1"])
def test_buy_ins(price, parts, level):
    event = play(tournament(price, level) + WALK + won("Bo", 45)).hand.tournament
    assert (event.id, event.name, event.currency) == ("77", "Brunch", "EUR")
    expected = tuple(part and money(part) for part in parts)
    assert (event.buy_in, event.prize_part, event.bounty_part, event.fee) == expected


def test_a_bounty_on_a_seat_leaves_the_parts_of_a_two_part_price_unknown():
    hand = play(tournament() + WALK.replace("(500)", "(500, 2€ bounty)") + won("Bo", 45)).hand
    event = hand.tournament
    assert (hand.seats[0].bounty, event.knockout, event.prize_part) == (2 * ONE, True, None)


def test_a_newcomer_between_the_button_and_the_small_blind_plays_the_button():
    blinds = "*** ANTE/BLINDS ***\nCy posts small blind 1€\nDi posts big blind 2€\n"
    action = "*** PRE-FLOP ***\nAnn folds\nBo folds\nCy folds\n"
    outcome = play(cash() + FOUR + blinds + action + won("Di", "3€"))
    assert {p.name: p.position for p in outcome.players}["Bo"] == "BTN"


def test_an_early_tournament_with_half_chips_and_a_big_blind_that_bets():
    text = tournament() + """Seat 1: Ann (5000)
Seat 2: Bo (5000)
*** ANTE/BLINDS ***
Ann posts small blind 15
Bo posts big blind 30
*** PRE-FLOP ***
Ann calls 15
Bo bets 1200.50
Ann folds
Bo collected 1261 from pot
*** SUMMARY ***
Total pot 1.26k | No rake
Seat 2: Bo (big blind) won 1261
"""  # fmt: skip
    assert nets(play(text)) == {"Ann": -30, "Bo": 30}
    play(text.replace("1.26k", "1.36k"), "mismatch")


def test_the_bring_ins_raise_leaves_the_bring_in_out_and_hi_lo_is_summed_up_by_halves():
    text = cash("7-Card Stud Hi/Lo fixed limit (1€/10€/20€)", button="") + """Seat 1: Ann (14€)
Seat 2: Bo (200€)
*** ANTE/BLINDS ***
Ann posts ante 1€
Bo posts ante 1€
*** 3rd STREET ***
Dealt to Ann [As 2s 3d]
Dealt to Bo [X X Kc]
Ann brings in 4€
Bo raises 10€ to 10€
Ann raises -1€ to 9€
Bo calls 3€
*** 4th STREET ***
Dealt to Ann [As 2s 3d] [4d]
Dealt to Bo [X X Kc] [Qd]
*** 5th STREET ***
*** 6th STREET ***
*** 7th STREET ***
*** SHOW DOWN ***
Ann shows [As 2s 3d 4d 5h 9c 9d] (Straight 5 high)
Bo shows [Kd Kh Kc Qd 7h 8c Jd] (Trips of Kings)
Ann collected 13.50€ from pot(HI)
Ann collected 13.50€ from pot(LO)
*** SUMMARY ***
Total pot 27€ | Rake 1€
Seat 1: Ann showed [As 2s 3d 4d 5h 9c 9d] and won 13.50€ with HI : Straight 5 high
Seat 1: Ann showed [As 2s 3d 4d 5h 9c 9d] and won 13.50€ with LO : High card : 5
"""  # fmt: skip
    outcome = play(text)
    assert (nets(outcome), outcome.hand.hero) == ({"Ann": 13, "Bo": -14}, "Ann")


def test_triple_draw():
    text = cash("2-7 Triple Draw fixed limit (2€/4€)") + THREE + BLINDS + """*** FIRST-BET ***
Dealt to Ann [2h 3d 4c 7c 8s]
Dealt to Bo [X X X X X]
Ann calls 2€
Bo folds
Cy checks
*** FIRST-DRAW ***
Cy discard 2 cards
Ann stands pat [2h 3d 4c 7c 8s]
*** SECOND-BET ***
Cy checks
Ann bets 2€
Cy folds
"""  # fmt: skip
    assert nets(play(text + won("Ann", "6.75€", "Rake 0.25€"))) == {"Ann": 2.75, "Bo": -1, "Cy": -2}


def test_a_summary_that_disagrees_or_stops_short_is_flagged():
    text = cash() + THREE + BLINDS + STEAL + won("Ann", "9€")
    play(text.replace("won 9€", "won 8€"), "mismatch")
    play(text.replace("Seat 1: Ann won 9€", ""), "incomplete")


def test_a_game_that_we_do_not_play():
    play(cash("Floop no limit (1€/2€)") + THREE, "unsupported")


STOLEN = "Ann collected 9€ from pot\n*** SUMMARY ***\nTotal pot 9€ | No rake\nSeat 1: Ann (button) won 9€\n"


def test_an_incognito_table_lists_its_players_tokens():
    info = "Player Info: Seat2: P2-0a1b2c3d, Seat3: P3-4e5f6a7b\n"
    outcome = play(cash() + THREE + info + BLINDS + STEAL + STOLEN)
    assert nets(outcome) == {"Ann": 3, "Bo": -1, "Cy": -2}


@pytest.mark.parametrize("words", ["Ann collected", "Ann (button) won"])
def test_another_winner_in_one_line_is_a_mismatch_and_not_a_cut_off(words):
    ending = STOLEN.replace(words, words.replace("Ann", "Bo"))
    play(cash() + THREE + BLINDS + STEAL + ending, "mismatch")


def test_a_listed_player_who_is_never_heard_from_is_marked():
    steal = STEAL + won("Ann", "9€")
    assert "sitting out" in play(cash() + FOUR + BLINDS + steal).derived
    assert "sitting out" not in play(cash() + THREE + BLINDS + steal).derived


@pytest.mark.parametrize("ending", ["mucked", "mucked [Ks Kd]"])
def test_a_summary_line_may_end_in_mucked(ending):
    text = written(winamax.PROFILE, 1, edits={"<C> shows [Ks Kd] (One pair : Kings)\n": ""})
    outcome = play(text.partition("showed [Ks")[0] + ending)
    assert nets(outcome) == {"Ann": 14, "Bo": -1, "Cy": -14}
