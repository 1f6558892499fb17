from collections import Counter
from datetime import UTC, datetime

import pytest

from handlab.model.money import ONE
from tests.corpus import CORPUS, needs_corpus
from tests.rooms.every_room.test_corpus import compare_stacks
from tests.rooms.playing import nets, play, play_files


def start(title="NLH (₮1/₮2)", zone="CET", table="Table '1204'"):
    return f"""CoinPoker Hand #1: {title} 2026/03/09 20:15:02 {zone}
{table} 6-max Seat #1 is the button
Seat 1: Hero (₮50 in chips)
Seat 2: aa11 (₮20 in chips)
Seat 3: bb22 (₮80 in chips)
"""


def summary(total, *lines):
    listed = [line.partition(" ")[0] for line in lines]
    folded = [
        f"{name} folded before Flop" for name in ("Hero", "aa11", "bb22") if name not in listed
    ]
    seats = "".join(f"Seat {at}: {line}\n" for at, line in enumerate([*lines, *folded], 1))
    return f"*** SUMMARY ***\nTotal pot {total}\nGame ended: 2026/03/09 20:16:00 CET\n{seats}"


BLINDS = "aa11: posts small blind ₮1\nbb22: posts big blind ₮2\n"
DEAL = "*** HOLE CARDS ***\nDealt to Hero [As Ad]\nDealt to aa11\nDealt to bb22\n"
STEAL = """Hero: ALLIN ₮50
aa11: folds
bb22: folds
Hero: RETURN ₮48
*** SHOWDOWN ***
Hero collected ₮5 from pot
""" + summary("₮5 | Rake ₮0", "Hero won (₮5)")
THREE_WAYS = """Hero: ALLIN ₮50
aa11: ALLIN ₮19
bb22: calls ₮48
*** FLOP *** [2c 7d Th]
*** TURN *** [2c 7d Th] [Js]
*** RIVER *** [2c 7d Th Js] [3h]
*** SHOWDOWN ***
Hero: shows [As Ad] (One Pair)
bb22: shows [Qs Qd] (One Pair)
"""


def test_opponents_are_nobody_and_the_money_is_tether():
    outcome = play(start() + BLINDS + DEAL + STEAL)
    assert nets(outcome) == {"Hero": 3, "aa11": -1, "bb22": -2}
    assert [seat.person for seat in outcome.hand.seats] == ["Hero", None, None]
    assert outcome.hand.currency == "USDT"


@pytest.mark.parametrize(
    ("zone", "time"), [("CET", (19, 15)), ("+00", (20, 15)), ("-03", (23, 15)), ("+0530", (14, 45))]
)
def test_zones(zone, time):
    hand = play(start(zone=zone) + BLINDS + DEAL + STEAL).hand
    assert (hand.time, hand.time_assumed) == (datetime(2026, 3, 9, *time, 2, tzinfo=UTC), False)


def test_the_splash_goes_with_the_main_pot_though_no_line_pays_it():
    paid = "aa11: shows [7s 7c] (Three Of A Kind)\naa11 collected ₮58 from pot\nHero collected ₮58.50 from pot\n"
    end = summary("₮130 | Rake ₮3 | Splash Fee ₮0.50", "aa11 won (₮58)", "Hero won (₮58.50)")
    outcome = play(start() + "MEGA SPLASH dropped ₮10\n" + BLINDS + DEAL + THREE_WAYS + paid + end)
    assert nets(outcome) == {"Hero": 8.5, "aa11": 48, "bb22": -50}


def test_the_summary_may_give_one_pot_of_two_but_not_another_amount():
    paid = (
        "aa11: shows [Ks Kd] (One Pair)\nHero collected ₮58 from pot\nHero collected ₮59 from pot\n"
    )
    text = start() + BLINDS + DEAL + THREE_WAYS + paid
    assert nets(play(text + summary("₮120 | Rake ₮3", "Hero won (₮58)")))["Hero"] == 67
    play(text + summary("₮120 | Rake ₮3", "Hero won (₮60)"), "mismatch")


def test_a_cash_out_that_is_printed_for_each_pot_counts_once():
    sold = "Hero cashed out the hand for ₮75 | Cash Out Fee ₮1\n" * 2
    end = summary("₮120 | Rake ₮3", "Hero showed [As Ad] and cashed out for ₮75 | Cash Out Fee ₮1")
    text = start() + BLINDS + DEAL + THREE_WAYS + "aa11: shows [Ks Kd] (One Pair)\n" + sold + end
    assert nets(play(text)) == {"Hero": 25, "aa11": -20, "bb22": -50}


@pytest.mark.parametrize(
    ("post", "action"),
    [
        ("STRADDLE ₮4", "aa11: folds\nbb22: folds\nHero: RETURN ₮2\n"),
        (
            "posts auto big blind ₮2",
            "Hero: raises ₮4 to ₮6\naa11: folds\nbb22: folds\nHero: RETURN ₮4\n",
        ),
    ],
)
def test_posts_may_follow_the_deal(post, action):
    end = "Hero collected ₮5 from pot\n" + summary("₮5 | Rake ₮0", "Hero won (₮5)")
    assert nets(play(f"{start()}{BLINDS}{DEAL}Hero: {post}\n{action}{end}"))["Hero"] == 3


def test_a_bomb_pot_on_two_boards():
    antes = "".join(f"{name}: posts ante ₮8\n" for name in ("Hero", "aa11", "bb22"))
    text = start("NLH BombPot (₮1/₮2/₮8)") + antes + DEAL + """*** FIRST FLOP *** [2c 7d Th]
*** SECOND FLOP *** [3c Kh 9s]
aa11: checks
bb22: checks
Hero: bets ₮10
aa11: folds
bb22: folds
Hero: RETURN ₮10
*** FIRST SHOWDOWN ***
Hero collected ₮11.50 from pot
*** SECOND SHOWDOWN ***
Hero collected ₮11.50 from pot
"""  # fmt: skip
    outcome = play(text + summary("₮24 | Rake ₮1", "Hero won (₮11.50), and won (₮11.50)"))
    assert (nets(outcome), outcome.bomb_pot) == ({"Hero": 15, "aa11": -8, "bb22": -8}, True)


def test_a_tournament_is_named_in_the_tables_line():
    text = start("NLH (1/2)", table="Tournament '₮5.50 Evening PKO' '77'") + BLINDS + DEAL + STEAL
    hand = play(text.replace("₮", "")).hand
    assert (hand.currency, hand.tournament.id, hand.tournament.knockout) == ("chips", "77", True)


STARS_WORDED = """Table 'Elm' 7-max Seat #1 is the button
Seat 1: Ann (50 in chips)
Seat 2: Bo (20 in chips)
Seat 3: Cy (80 in chips)
Seat 4: Di (80 in chips) out of hand
Bo: posts small blind 1
Cy: posts big blind 2
Ann: posts small blind (dead) 1
*** HOLE CARDS ***
Dealt to Ann [As Ad]
Ann activated time-bank (20 seconds)
Ann: raises 47 and is all-in
Bo: folds
Cy: folds
Uncalled bet (47) returned to Ann
Ann collected 6 from pot
Ann: doesn't show hand
*** SUMMARY ***
Total pot 6 | Rake 0
Board [ ]
Seat 1: Ann (button) collected (6)
Seat 2: Bo (small blind) folded before Flop
Seat 3: Cy (big blind) folded before Flop
Seat 4: Di folded before Flop (didn't bet)
"""


@pytest.mark.parametrize(
    "title",
    [
        "Hold'em No Limit (₮1/₮2) -",
        "Hold'em No Limit (1/2 )",
        "Tournament #77, Evening, 5 Seats GTD Hold'em No Limit (1/2 play)",
    ],
)
def test_the_exports_that_are_worded_like_pokerstars_have_real_names(title):
    outcome = play(f"CoinPoker Hand #1: {title} 2025/03/09 20:15:02 GMT\n{STARS_WORDED}")
    assert nets(outcome) == {"Ann": 3, "Bo": -1, "Cy": -2}
    assert (outcome.hand.hero, outcome.hand.seats[1].person) == ("Ann", "Bo")
    assert outcome.hand.stakes.big_blind == 2 * ONE


def test_hands_that_are_not_played():
    play(start() + BLINDS + "*** HAND CANCELLED ***\nAll bets returned (3)", "cancelled")
    play(start("OFC (₮1/₮2)") + BLINDS, "unsupported")


@pytest.mark.slow
@needs_corpus
def test_ending_stacks_are_the_starting_stacks_of_the_next_number():
    """A seat's player can change unseen, as the names do with every hand."""
    hands = {int(o.hand.hand_id): o for _, o in play_files(CORPUS / "coinpoker")}
    tally = Counter()
    for number, outcome in hands.items():
        if number + 1 in hands:
            tally.update(compare_stacks(outcome, hands[number + 1]))
    assert tally["same"] > 500
    assert tally["less"] <= tally["same"] / 200
    assert tally["more"] <= tally["same"] / 10
    sold = [number for number, outcome in hands.items() if "cash-out" in outcome.derived]
    assert len(sold) == 2
    for number in sold:
        [seller] = [player for player in hands[number].players if player.cashout]
        stacks = {seat.number: seat.stack for seat in hands[number + 1].hand.seats}
        assert stacks[seller.seat.number] == seller.seat.stack + seller.net


def test_an_all_in_for_less_may_be_printed_as_a_raise_by_nothing():
    text = start("Hold'em No Limit (₮1/₮2)") + """aa11: posts small blind ₮1
bb22: posts big blind ₮2
*** HOLE CARDS ***
Hero: raises ₮28 to ₮30
aa11: raises ₮0.00 to ₮20 and is all-in
bb22: folds
Uncalled bet (₮10) returned to Hero
*** FLOP *** [2c 7d Th]
*** TURN *** [2c 7d Th] [Js]
*** RIVER *** [2c 7d Th Js] [3h]
*** SHOW DOWN ***
Hero: shows [As Ad]
aa11: shows [Ks Kd]
Hero collected ₮42 from pot
*** SUMMARY ***
Total pot ₮42 | Rake ₮0
Seat 1: Hero (button) showed [As Ad] and won (₮42)
Seat 2: aa11 (small blind) showed [Ks Kd] and lost
Seat 3: bb22 (big blind) folded before Flop
"""  # fmt: skip
    outcome = play(text)
    assert nets(outcome) == {"Hero": 22, "aa11": -20, "bb22": -2}
    assert outcome.decisions[1].action == "call"


def test_a_raise_after_an_automatic_post_leaves_the_post_out_of_its_total():
    lines = "Hero: AUTOBB ₮2\nHero: raises ₮2 to ₮4\naa11: calls ₮5\nbb22: folds\n"
    flop = "*** FLOP *** [2c 7d Th]\naa11: folds\nHero collected ₮14 from pot\n"
    end = summary("₮14 | Rake ₮0", "Hero won (₮14)")
    outcome = play(start() + BLINDS + DEAL + lines + flop + end)
    assert nets(outcome) == {"Hero": 8, "aa11": -6, "bb22": -2}
    assert "raise total" in outcome.derived


HEADS_UP = """*** FLOP *** [2c 7d Th]
{flop}*** TURN *** [2c 7d Th] [Js]
*** RIVER *** [2c 7d Th Js] [3h]
*** SHOWDOWN ***
Hero: shows [As Ad] (One Pair)
aa11: shows [Ks Kd] (One Pair)
Hero collected ₮{won} from pot
"""


def test_a_post_may_be_all_in():
    posts = "aa11: posts small blind ₮0.50 ALLIN\nbb22: posts big blind ₮2\n"
    lines = "Hero: raises ₮4 to ₮6\nbb22: folds\nHero: RETURN ₮4\n"
    end = HEADS_UP.format(flop="", won=4.5) + summary("₮4.50 | Rake ₮0", "Hero won (₮4.50)")
    outcome = play(start().replace("₮20", "₮0.50") + posts + DEAL + lines + end)
    assert nets(outcome) == {"Hero": 2.5, "aa11": -0.5, "bb22": -2}


@pytest.mark.parametrize(
    ("won", "verdict"), [(36.5, "verified"), (33, "mismatch"), (40, "mismatch")]
)
def test_a_short_payout_is_a_cash_out_only_at_the_price_of_the_hand(won, verdict):
    """Aces beat kings on 907 of 990 turns and rivers: 37.56 of the 41 that is left after rake."""
    lines = "Hero: calls ₮2\naa11: calls ₮1\nbb22: checks\n"
    flop = "aa11: ALLIN ₮18\nbb22: folds\nHero: calls ₮18\n"
    end = HEADS_UP.format(flop=flop, won=won) + summary("₮42 | Rake ₮1", f"Hero won (₮{won})")
    outcome = play(start() + BLINDS + DEAL + lines + end, verdict)
    if outcome.counted:
        assert nets(outcome) == {"Hero": 16.5, "aa11": -20, "bb22": -2}
        assert "cash-out" in outcome.derived
