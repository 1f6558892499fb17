import pytest

import handlab
from handlab.model.money import ONE
from tests.rooms.playing import nets, play, play_all

START = """\
Poker Hand #RC1: Hold'em No Limit ($1/$2) - 2025/03/09 20:15:02
Table 'RushAndCash1' 6-max Seat #1 is the button
Seat 1: Hero ($1,200.5 in chips)
Seat 2: b0b0 ($200 in chips)
Seat 3: 12345 ($50 in chips)
b0b0: posts small blind $1
12345: posts big blind $2
"""
DEAL = "*** HOLE CARDS ***\nDealt to Hero [As Ad]\nDealt to b0b0\nDealt to 12345\n"


def hero_wins(play_lines, won, total, posts=""):
    return f"""{START}{posts}{DEAL}{play_lines}
*** SHOWDOWN ***
Hero collected ${won} from pot
*** SUMMARY ***
Total pot {total}
Seat 1: Hero (button) won (${won})
Seat 2: b0b0 (small blind) folded before Flop
Seat 3: 12345 (big blind) folded before Flop
"""


STEAL = "Hero: raises $4 to $6\nb0b0: folds\n12345: folds\nUncalled bet ($4) returned to Hero"


def test_only_the_hero_is_a_person_and_the_time_is_assumed_without_a_zone():
    text = hero_wins(STEAL, 5, "$5")
    hand = play(text).hand
    assert [seat.person for seat in hand.seats] == ["Hero", None, None]
    assert hand.time_assumed
    tokyo = play(text, tz="Asia/Tokyo").hand
    assert (tokyo.time.hour, tokyo.time_assumed) == (11, False)


@pytest.mark.parametrize("won", [4.4, 4.5])
def test_the_tax_may_or_may_not_be_taken(won):
    total = "$5 | Rake $0.4 | Jackpot $0.1 | Bingo $0 | Fortune $0 | Tax $0.1"
    assert nets(play(hero_wins(STEAL, won, total)))["Hero"] == pytest.approx(won - 2)
    play(hero_wins(STEAL, 4.3, total), "mismatch")


def test_a_cash_drop_is_in_the_pot():
    outcome = play(hero_wins(STEAL, 25, "$25 | Rake $0", "Cash Drop to Pot : total $20\n"))
    assert nets(outcome) == {"Hero": 23, "b0b0": -1, "12345": -2}


def test_a_straddle_is_a_total_and_moves_the_first_turn():
    folds = "b0b0: folds\n12345: folds\nUncalled bet ($6) returned to Hero"
    outcome = play(hero_wins(folds, 5, "$5 | Rake $0", "Hero: straddle $4\nHero: straddle $8\n"))
    assert nets(outcome)["Hero"] == 3


def test_bet_and_muck_is_a_fold_once_it_is_raised():
    lines = "Hero: calls $2\nb0b0: Bet & Muck $4 to $6\n12345: folds\nHero: raises $14 to $20\nUncalled bet ($14) returned to Hero"
    outcome = play(hero_wins(lines, 14, "$14 | Rake $0"))
    assert nets(outcome) == {"Hero": 8, "b0b0": -6, "12345": -2}


def test_bet_and_muck_folds_in_its_turn_while_others_are_still_to_act():
    lines = "Hero: calls $2\nb0b0: calls $1\n12345: Bet & Muck $4 to $6\nHero: raises $14 to $20\nb0b0: folds\nUncalled bet ($14) returned to Hero"
    assert nets(play(hero_wins(lines, 14, "$14 | Rake $0"))) == {"Hero": 8, "b0b0": -2, "12345": -6}


def to_the_river(river, won, lost="folded on the River"):
    return f"""{START}{DEAL}\
Hero: calls $2
b0b0: calls $1
12345: checks
*** FLOP *** [2c 7d Th]
b0b0: checks
12345: checks
Hero: checks
*** TURN *** [2c 7d Th] [Js]
b0b0: checks
12345: checks
Hero: checks
*** RIVER *** [2c 7d Th Js] [3h]
{river}
*** SHOWDOWN ***
Hero collected ${won} from pot
*** SUMMARY ***
Total pot ${won} | Rake $0
Board [2c 7d Th Js 3h]
Seat 1: Hero (button) won (${won})
Seat 2: b0b0 (small blind) {lost}
Seat 3: 12345 (big blind) {lost}
"""


def river_decisions(outcome):
    return [(each.player.name, each.action) for each in outcome.decisions if each.street == 3]


def test_a_bet_that_is_called_and_mucked_loses_without_a_decision_to_fold():
    river = (
        "b0b0: bets $5\n12345: folds\nHero: calls $5\nb0b0: Bet & Muck folds\nHero: shows [As Ad]"
    )
    outcome = play(to_the_river(river, 16))
    assert nets(outcome) == {"Hero": 9, "b0b0": -7, "12345": -2}
    assert river_decisions(outcome) == [("b0b0", "bet"), ("12345", "fold"), ("Hero", "call")]


BACK = "Uncalled bet ($15) returned to Hero"


@pytest.mark.parametrize(
    ("river", "won"),
    [
        (f"b0b0: Bet & Muck $5|12345: calls $5|Hero: raises $15 to $20|12345: folds|{BACK}", 21),
        (f"b0b0: checks|12345: Bet & Muck $5|Hero: raises $15 to $20|b0b0: folds|{BACK}", 16),
        (f"b0b0: Bet & Muck $2|12345: Bet & Muck $3 to $5|Hero: raises $15 to $20|{BACK}", 18),
        (f"b0b0: bets $5|12345: calls $5|Hero: raises $15 to $20|b0b0: Bet & Muck folds|12345: folds|{BACK}", 21),
        (f"b0b0: Bet & Muck $5|12345: calls $5|Hero: raises $15 to $20|12345: folds|b0b0: Bet & Muck folds|{BACK}", 21),
    ],
)  # fmt: skip
def test_bet_and_muck_folds_to_a_raise_in_turn_with_or_without_a_line(river, won):
    outcome = play(to_the_river(river.replace("|", "\n"), won))
    assert river_decisions(outcome)[-2:] == [("b0b0", "fold"), ("12345", "fold")]


def test_an_all_in_bet_and_muck_has_no_turn_in_which_to_fold():
    river = "b0b0: checks\n12345: Bet & Muck $48 and is all-in\nHero: raises $52 to $100\nb0b0: folds\nUncalled bet ($52) returned to Hero\n12345: Bet & Muck folds"
    assert nets(play(to_the_river(river, 102)))["12345"] == -50


def showdown(cards, after, hero, other):
    return f"""{START}{DEAL}\
Hero: raises $48 to $50
b0b0: folds
12345: calls $48 and is all-in
Hero: shows [As Ad]
12345: shows [{cards}]
*** FLOP *** [2c 7d Th]
*** TURN *** [2c 7d Th] [Js]
*** RIVER *** [2c 7d Th Js] [3h]
{after}
*** SUMMARY ***
Total pot $101 | Rake $2 | Jackpot $1
Board [2c 7d Th Js 3h]
Seat 1: Hero (button) showed [As Ad] and {hero}
Seat 2: b0b0 (small blind) bought time bank card ($0.05), folded before Flop
Seat 3: 12345 (big blind) showed [{cards}] and {other}
"""


CHOICE = "Hero: Chooses to EV Cashout\n"
RISK = "Hero: Pays Cashout Risk ($19)\n"
PAID = "*** SHOWDOWN ***\nHero collected $98 from pot"


def test_an_ev_cash_out_changes_the_result_and_not_the_pot():
    outcome = play(showdown("Ks Kd", CHOICE + RISK + PAID, "won ($98), Cashout Risk ($19)", "lost"))
    assert nets(outcome) == {"Hero": 29, "b0b0": -1, "12345": -50}


@pytest.mark.parametrize(
    "lines", ["", RISK * 2, RISK.replace("19", "9"), RISK.replace("Hero", "12345")]
)
def test_the_summary_must_agree_with_a_cash_out(lines):
    text = showdown("Ks Kd", CHOICE + lines + PAID, "won ($98), Cashout Risk ($19)", "lost")
    assert "cash-out" in play(text, "mismatch").fault.message


@pytest.mark.parametrize(
    ("premium", "payout"),
    [
        ("Pays All-in Insurance premium", "Receives All-in Insurance compensation"),
        ("pay premium of all-in insurance", "get main compensation of all-in insurance"),
    ],
)
def test_insurance_in_both_wordings(premium, payout):
    after = f"Hero: {premium} ($4)\n12345: {payout} ($11)\n{PAID}"
    outcome = play(showdown("Ks Kd", after, "won ($98), AII Premium ($4)", "lost"))
    assert nets(outcome) == {"Hero": 44, "b0b0": -1, "12345": -39}


@pytest.mark.parametrize(
    ("hero", "verdict"), [(49, "verified"), (49.5, "verified"), (50, "mismatch")]
)
def test_the_jackpot_drop_and_no_more_may_fall_on_one_side_of_a_split(hero, verdict):
    after = (
        f"*** SHOWDOWN ***\nHero collected ${hero} from pot\n12345 collected ${98 - hero} from pot"
    )
    play(showdown("Ah Ac", after, f"won (${hero})", f"won (${98 - hero})"), verdict)


def test_a_tournament_header_may_name_the_next_level():
    header = "Poker Hand #TM1: Tournament #7, Daily $5 Hold'em No Limit - Level3(2/4) - 2025/03/09 20:15:02"
    body = hero_wins(STEAL, 5, "$5").replace("$", "").replace(".5 in", " in").partition("\n")[2]
    hand = play(f"{header}\n{body}").hand
    assert (hand.tournament.name, hand.stakes.big_blind) == ("Daily $5", 20_000)


def test_what_the_file_leaves_out_is_marked_in_the_store(tmp_path):
    lines = "Hero: calls $2\nb0b0: Bet & Muck $4 to $6\n12345: folds\nHero: raises $14 to $20\nUncalled bet ($14) returned to Hero"
    (tmp_path / "gg.txt").write_text(hero_wins(lines, 13.5, "$14"), encoding="utf-8")
    hands = handlab.load(tmp_path / "gg.txt").hands
    assert (hands.derived[0], hands.rake[0]) == ("rake, fold", 0.5)


def test_a_third_stake_is_a_straddle():
    folds = "b0b0: folds\n12345: folds\nUncalled bet ($2) returned to Hero"
    text = hero_wins(folds, 5, "$5", "Hero: straddle $4\n").replace("($1/$2)", "($1/$2/$4)")
    assert play(text).hand.stakes.big_blind == 20_000


FLIPOUT = """\
Poker Hand #TM1: Tournament #7, Noon Flipout Hold'em No Limit - Level1(500/1,000(2,000,000,000)) - 2025/03/09 20:15:02
Table '' 8-max Seat #1 is the button
Seat 1: Hero (10,000 in chips)
Seat 2: b0b0 (10,000 in chips)
Hero: posts the ante 10,000
b0b0: posts the ante 10,000
*** HOLE CARDS ***
Dealt to Hero [As Ad]
Dealt to b0b0
Hero: shows [As Ad]
b0b0: shows [Ks Kd]
*** FLOP *** [2c 7d Th]
*** TURN *** [2c 7d Th] [Js]
*** RIVER *** [2c 7d Th Js] [3h]
*** SHOWDOWN ***
Hero collected 20,000 from pot
*** SUMMARY ***
Total pot 20,000 | Rake 0
Board [2c 7d Th Js 3h]
Seat 1: Hero (button) showed [As Ad] and won (20,000)
Seat 2: b0b0 showed [Ks Kd] and lost
"""


def test_a_flipout_ante_puts_everyone_all_in_and_is_no_bomb_pot():
    outcome = play(FLIPOUT)
    assert (nets(outcome), outcome.bomb_pot) == ({"Hero": 10_000, "b0b0": -10_000}, False)


def test_a_flip_with_three_cards_is_unsupported():
    play(FLIPOUT.replace("Dealt to Hero [As Ad]", "Dealt to Hero [As Ad 4c]"), "unsupported")


def test_five_card_omaha_has_another_name_in_tournaments():
    text = FLIPOUT.replace("Noon Flipout Hold'em No Limit", "PLO-5 Classic $5 Omaha5 Pot Limit")
    hand = play(text.replace("As Ad", "As Ad 4c 4d 4h").replace("Ks Kd", "Ks Kd 5c 5d 5h")).hand
    assert (hand.game, hand.tournament.name) == ("omaha5", "PLO-5 Classic $5")


def test_a_file_that_ends_inside_an_amount_is_incomplete():
    [outcome] = play_all(
        FLIPOUT.partition("000 from pot")[0].replace("Hero collected", "Hero: bets")
    )
    assert outcome.verdict == "incomplete"


def test_the_play_is_right_where_the_summary_has_a_cash_out_of_nothing():
    lines = "12345: Chooses to EV Cashout\n12345: Receives Cashout ($19)\n"
    outcome = play(showdown("Ks Kd", lines + PAID, "won ($98)", "lost, EV Cashout ($0)"))
    assert nets(outcome) == {"Hero": 48, "b0b0": -1, "12345": -31}
    assert "cash-out unchecked" in outcome.derived


@pytest.mark.parametrize(
    ("name", "buy_in"),
    [
        ("Bounty Hunters $10.80", 10.8),
        ("$1,050 High Roller, $2M GTD", 1050),
        ("$5 Step to $150 Masters", 5),
        ("Daily Freeroll $100", 0),
        ("Sunday $25K", None),
        ("$3 or $6 Special", None),
    ],
)
def test_a_buy_in_is_taken_from_a_name_that_has_one_price(name, buy_in):
    title = f"Tournament #7, {name} Hold'em No Limit - Level1(1/2)"
    text = hero_wins(STEAL, 5, "$5").replace("$", "").replace("1,200.5", "1,200")
    outcome = play(text.replace("Hold'em No Limit (1/2)", title))
    assert outcome.hand.tournament.buy_in == (buy_in and round(buy_in * ONE))
    assert ("buy-in" in outcome.derived) == (buy_in is not None)
